"""A roster's header: which row it is, and what each of its columns holds."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from bot.files.characters.sheet import HOW_TO_EXPORT, STATS
from bot.files.sheet_row import SheetRow
from bot.rules.refusal import Refusal

# Where a roster has two headings for a column of text, the one that comes first here is used.
HEADINGS = {
    "name": ("character name", "character", "char name", "pc name", "name", "pc", "member", "hero"),
    "race": ("race", "species", "ancestry", "lineage"),
    "kind": ("kind", "type"),
    "size": ("size",),
    "class": ("class", "classes", "class level", "class and level", "class levels"),
    "level": ("level", "lvl", "lv", "lev", "levels", "total level", "character level"),
    "con": ("con", "constitution", "con score", "constitution score"),
    "wis": ("wis", "wisdom", "wis score", "wisdom score"),
    "con_modifier": ("con mod", "con modifier", "con bonus", "constitution mod", "constitution modifier"),
    "wis_modifier": ("wis mod", "wis modifier", "wis bonus", "wisdom mod", "wisdom modifier"),
    "hit_points": ("hp", "hit points", "health"),
    "max_hp": ("max hp", "hp max", "maximum hp", "total hp", "max health", "max hit points", "hit points max",
               "maximum hit points", "hit point maximum"),
    "hp": ("current hp", "hp current", "cur hp", "hp now", "hp left", "current health", "current hit points",
           "hit points current"),
    "speed": ("speed", "spd", "move", "movement", "walk", "walk speed", "walking speed", "base speed"),
    "save": ("save", "fort", "fortitude", "fort save", "fortitude save", "con save", "constitution save",
             "con saving throw", "save bonus"),
    "survival": ("survival", "surv", "survival bonus", "survival mod"),
    "perception": ("perception", "perc", "perception bonus", "perception mod"),
    "passive_perception": ("passive perception", "passive perc", "passive wisdom"),
    "armour": ("armour", "armor", "armour worn", "armor worn", "armour type", "armor type"),
    "resistances": ("resistances", "resistance", "resists", "damage resistances"),
    "features": ("features", "traits", "features and traits", "features traits", "background"),
    "spells": ("spells", "spells known", "prepared spells"),
    "count": ("count", "qty", "quantity", "how many"),
}  # fmt: skip

_TEXT_FIELDS = {"name", "race", "kind", "size", "class", "armour", "features"}
_FIELDS = {
    heading.replace(" ", ""): (field, rank)
    for field, headings in HEADINGS.items()
    for rank, heading in enumerate(headings)
}
_UNIT = re.compile(r"(?<![a-z])(?:in )?(?:(m|met(?:er|re)s?)|ft|feet)\W*$")


@dataclass(frozen=True, slots=True)
class Header:
    """The row that names the columns, and the position of each field that it has."""

    row: SheetRow
    columns: dict[str, int]

    @property
    def unread(self) -> list[str]:
        """The headings of the columns that give no field."""
        used = set(self.columns.values())
        return [cell for column, cell in enumerate(self.row.cells) if cell and column not in used]


def recognised(row: SheetRow) -> int:
    """Return how many fields a row would name as a header, or 0 if it could not be one."""
    named, fields = likeness(row)
    return fields if named else 0


def likeness(row: SheetRow) -> tuple[bool, int]:
    """Rank a row as a header: by having a Name and another field, and then by its number of fields."""
    fields = {known[0] for cell in row.cells if (known := _look_up(cell))}
    return "name" in fields and len(fields) > 1, len(fields)


def find_header(rows: Sequence[SheetRow]) -> Header:
    """Return the header among a roster's first rows."""
    row = max(rows, key=likeness, default=SheetRow(0, ()))
    if not recognised(row):
        if likeness(row)[1] > 1:
            raise Refusal(f"The header in row {row.number} has no Name column. Add one, or rename one.")
        raise Refusal(
            "I found no header row in that file. A roster needs a row that names its columns, "
            f"such as: Name, Race, Level, Con, Wis, HP.\n{HOW_TO_EXPORT}"
        )
    columns: dict[str, int] = {}
    known = sorted((found, column) for column, cell in enumerate(row.cells) if (found := _look_up(cell)))
    for (field, _), column in known:
        if field in columns and field not in _TEXT_FIELDS:
            label = STATS[field].label if field in STATS else row.cells[column]
            raise Refusal(
                f"Row {row.number}: columns {columns[field] + 1} and {column + 1} both give {label}. "
                "Rename or remove one."
            )
        columns.setdefault(field, column)
    if "hit_points" in columns:
        # Beside "Max HP", a plain "HP" is what is left. On its own it is the maximum.
        columns.setdefault("hp" if "max_hp" in columns else "max_hp", columns.pop("hit_points"))
    for ability in ("con", "wis"):
        if ability in columns:
            columns.pop(f"{ability}_modifier", None)
    return Header(row, columns)


def unit_in(heading: str) -> str:
    """Return "m" or "ft" if a heading such as "Speed (m)" names one."""
    found = _UNIT.search(heading.casefold())
    return "" if found is None else "m" if found[1] else "ft"


def _look_up(heading: str) -> tuple[str, int] | None:
    plain = _UNIT.sub("", unicodedata.normalize("NFKC", heading[:60]).casefold())
    return _FIELDS.get(re.sub(r"[\W_]", "", plain))
