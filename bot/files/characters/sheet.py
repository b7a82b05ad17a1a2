"""What a file says about its characters. This module is light enough for the main process to import."""

from dataclasses import dataclass, field

from bot.files.characters.talents import Talents
from bot.rules import bounds
from bot.rules.refusal import Refusal
from bot.rules.words import tidy_name

ROSTER = "Roster"
# The address has no "https://", into which a refusal would put an invisible character that spoils a copy.
HOW_TO_EXPORT = (
    "D&D Beyond: make the character public. Open "
    "character-service.dndbeyond.com/character/v5/character/NUMBER with the number from the "
    "address of its sheet, and save that page as a .json file.\n"
    "Foundry: right-click the character in the Actors tab, and choose Export Data."
)
ACCEPTED = (
    "Send a character as JSON from D&D Beyond or Foundry (dnd5e or D35E), a roster as CSV, TSV or xlsx, "
    f"or a file from /party export.\n{HOW_TO_EXPORT}"
)


@dataclass(frozen=True, slots=True)
class Sheet:
    """One character, or `count` alike. None marks what the file does not settle."""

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
    perception: int | None = None
    talents: Talents = field(default_factory=Talents)
    kind: str = ""
    count: int = 1
    size: str = ""
    doubts: dict[str, str] = field(default_factory=dict)
    """Why the file does not settle a value, as a clause, by the value's field."""
    likely: dict[str, int] = field(default_factory=dict)
    """What a doubtful number is taken to be if the question about it is left blank."""
    uncounted: list[str] = field(default_factory=list)
    """What the file holds that would change a number, each with the reason why it does not."""


@dataclass(frozen=True, slots=True)
class Reading:
    """The characters in one file, and the name of its format, such as "D&D Beyond"."""

    source: str
    sheets: list[Sheet]
    unread: list[str] = field(default_factory=list)
    """The columns, rows and tabs that were passed over."""


@dataclass(frozen=True, slots=True)
class Stat:
    """A number on a sheet: what users call it, and the values that a member may have."""

    label: str
    bound: bounds.Bound


STATS = {
    "level": Stat("Level", bounds.LEVEL),
    "con": Stat("Con", bounds.SCORE),
    "wis": Stat("Wis", bounds.SCORE),
    "max_hp": Stat("Max hp", bounds.HIT_POINTS),
    "speed": Stat("Speed", bounds.SPEED),
    "save": Stat("Save", bounds.BONUS),
    "survival": Stat("Survival", bounds.BONUS),
    "perception": Stat("Perception", bounds.BONUS),
    "hp": Stat("Current hp", bounds.Bound(-bounds.HIT_POINTS.most, bounds.HIT_POINTS.most)),
    "count": Stat("Count", bounds.Bound(1, bounds.MOST_MEMBERS)),
}


def check_name(name: str, place: str) -> str:
    """Return a name that a member may have. `place` says where it was found, such as "Row 3"."""
    try:
        return tidy_name(name)
    except Refusal as refusal:
        raise Refusal(f"{place} needs another name. {refusal}") from None
