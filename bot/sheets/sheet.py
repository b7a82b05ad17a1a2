"""What a file says about its characters. This module is light enough for the main process to import."""

import unicodedata
from dataclasses import dataclass

from bot.rules.refusal import Refusal

MAX_MEMBERS = 100
MAX_NAME = 60


@dataclass(frozen=True, slots=True)
class Sheet:
    """One character, or `count` alike. None marks what the file does not settle, and `notes` says why."""

    name: str
    race: str = ""
    level: int | None = None
    con: int | None = None
    wis: int | None = None
    max_hp: int | None = None
    hp: int | None = None
    speed: int | None = None
    """Walking speed in feet."""
    save: int | None = None
    """The bonus to Fortitude or Con saves."""
    survival: int | None = None
    kind: str = ""
    count: int = 1
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Reading:
    """The characters in one file, and the name of its format, such as "D&D Beyond"."""

    source: str
    sheets: list[Sheet]


@dataclass(frozen=True, slots=True)
class Stat:
    """A number on a sheet: what users call it, and the values that are believable."""

    label: str
    lowest: int
    highest: int


STATS = {
    "level": Stat("Level", 0, 100),
    "con": Stat("Con", 1, 99),
    "wis": Stat("Wis", 1, 99),
    "max_hp": Stat("Max hp", 1, 9999),
    "hp": Stat("Current hp", -9999, 9999),
    "speed": Stat("Speed", 0, 1000),
    "save": Stat("Save", -20, 99),
    "survival": Stat("Survival", -20, 99),
    "count": Stat("Count", 1, MAX_MEMBERS),
}


def tidy(text: str) -> str:
    """Return text as one line, with composed accents and nothing that cannot be shown or stored."""
    # Nothing that we keep is this long, and a file may hold megabytes in one cell.
    line = " ".join(text[:500].split())
    # The joiners are invisible too, but emoji and Persian names need them.
    visible = (c for c in line if unicodedata.category(c) not in {"Cc", "Cf", "Cs"} or c in "\u200c\u200d")
    return " ".join(unicodedata.normalize("NFC", "".join(visible)).split())


def check_name(name: str, place: str) -> str:
    """Return a name that a member may have. `place` says where it was found, such as "Row 3"."""
    if not name:
        raise Refusal(f"{place} has no name. Give it one and try again.")
    if len(name) > MAX_NAME:
        raise Refusal(f'{place} has a name of over {MAX_NAME} characters, "{name[:20]}…". Shorten it.')
    return name
