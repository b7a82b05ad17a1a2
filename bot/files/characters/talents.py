"""What a character has besides numbers: resistances, features, armour and spells, as a file names them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from bot.rules.rulebook import Rulebook
from bot.rules.rulebook.row_names import names_of
from bot.rules.words import LONGEST_NAME, look_up, spellings

MOST_NAMES = 300
NO_ARMOUR = "none"


@dataclass(frozen=True, slots=True)
class Talents:
    """Most of these names mean nothing to a journey. With no `armour`, the file does not say."""

    traits: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    armour: str = ""


def names(found: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name[:LONGEST_NAME] for name in found if name))[:MOST_NAMES]


def names_in(cell: str) -> tuple[str, ...]:
    """Return the items of a typed list. "And" is part of some spells' names, and so parts nothing."""
    return names(part.strip() for part in re.split(r"[,;/|]", cell))


def defence(damage: str, *, immune: bool = False) -> str:
    """Return the trait for a resistance or an immunity. Only poison has one for being immune."""
    kind = re.sub(r"resist\w*|damage|\bto\b|\W", "", damage.lower())
    return f"{kind}-immune" if immune and kind == "poison" else f"{kind}-resistant"


@dataclass(frozen=True, slots=True)
class KnownTalents:
    """The ids of those that a party's rules have. `armour` is None if it is to be left as it is."""

    traits: tuple[str, ...]
    spells: tuple[str, ...]
    armour: tuple[str, ...] | None


def armours(rules: Rulebook) -> set[str]:
    """Return the gear that hinders anyone under these rules. Other rules have no use for armour."""
    hindering = {id for ordeal in rules.ordeals.values() for id in ordeal.rule.hindered_by}
    return hindering & rules.tables.gear.keys()


def known_talents(talents: Talents, rules: Rulebook) -> KnownTalents:
    """Look each name up exactly, since a near miss among hundreds of names would be a false one."""
    tables = rules.tables

    def ids(said: Iterable[str], rows: dict[str, tuple[str, ...]]) -> tuple[str, ...]:
        known = spellings(rows) if said else {}
        return tuple(dict.fromkeys(filter(None, (look_up(name, known) for name in said))))

    worn = names_of({id: tables.gear[id] for id in armours(rules)})
    armour = talents.armour
    return KnownTalents(
        ids(talents.traits, names_of(tables.traits)),
        ids(talents.spells, names_of(tables.spells)),
        ids((armour, f"{armour} armour", armour.rpartition(" ")[0]), worn)[:1] if armour and worn else None,
    )
