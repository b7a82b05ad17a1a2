"""What a player has entered under Customize, for a save or a skill on D&D Beyond."""

from dataclasses import dataclass

from bot.files.characters.settle import Unsettled
from bot.files.node import Node

# D&D Beyond's own ids, in the order: override, two kinds of bonus, level of proficiency, and ability.
SKILL = (23, 24, 25, 26, 27)
SAVE = (38, 39, 40, 41, None)
UNKNOWN = "it was customised on D&D Beyond in a way that I do not know"

_SHARES = {1: 0, 2: 0.5, 3: 1, 4: 2}


@dataclass(frozen=True, slots=True)
class Custom:
    """None marks what is left to the site to work out."""

    override: int | None
    bonus: int
    share: float | None
    """How many times the proficiency bonus is added."""
    ability: int | None


def customised(character: Node, types: tuple[int | None, ...], subject: int) -> Custom:
    """Return the entries for one ability's save or one skill, by its id."""
    entered: dict[int | None, int | None] = {}
    for entry in character["characterValues"]:
        kind, value = entry["typeId"].whole, entry["value"]
        if kind and kind in types and entry["valueId"].whole == subject and value.raw not in (None, ""):
            if value.whole is None:
                raise Unsettled(UNKNOWN)
            entered[kind] = value.whole
    override, misc, magic, level, ability = map(entered.get, types)
    if level is not None and level not in _SHARES:
        raise Unsettled(UNKNOWN)
    return Custom(override, (misc or 0) + (magic or 0), None if level is None else _SHARES[level], ability)
