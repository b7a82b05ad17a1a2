"""Hardtack's own tables, fitted to the hour and the weather."""

import zlib
from dataclasses import dataclass
from functools import cache

from bot.rules.packaged import packaged_toml
from bot.rules.rulebook.schema.travel import Terrain
from bot.rules.state.encounters import EncounterTable, Row


@dataclass(frozen=True, slots=True)
class StandardRow:
    beast: bool
    needs: frozenset[str]  # such as night, or warm
    text: str
    note: str


@dataclass(frozen=True, slots=True)
class StandardTable:
    name: str
    distance: str  # dice, for feet
    rows: tuple[StandardRow, ...]


@cache
def built_in_tables() -> dict[str, StandardTable]:
    written = packaged_toml("bot.rules.travel.encounters", "standard.toml")
    return {
        id: StandardTable(table["name"], table["distance"], tuple(_row(*row) for row in table["rows"]))
        for id, table in written.items()
    }


def _row(tags: str, text: str, note: str) -> StandardRow:
    return StandardRow("beast" in tags, frozenset(tags.split()) - {"beast"}, text, note)


def standard_for(id: str, terrain: Terrain) -> StandardTable:
    """Return a terrain's table. One from the house rules has that of the nearest kind of place."""
    afloat = "ocean" if terrain.open_sea else "river"
    nearest = {"water": afloat, "underground": "underground"}.get(terrain.place, "plains")
    return built_in_tables().get(id) or built_in_tables()[nearest]


def checksum(text: str) -> int:
    """Return a number that stands for a row, as it is written or as a card shows it."""
    return zlib.crc32(text.replace("**", "").encode())


def fitted(
    table: StandardTable, holds: frozenset[str], beasts_only: bool, without: tuple[int, ...] = ()
) -> EncounterTable:
    rows = [row for row in table.rows if row.needs <= holds and (row.beast or not beasts_only)]
    rows = [row for row in rows if checksum(row.text) not in without] or rows
    return equally_likely([(row.text, row.note) for row in rows])


def equally_likely(rows: list[tuple[str, str]]) -> EncounterTable:
    return EncounterTable.of(f"1d{len(rows)}", [Row(face, face, *row) for face, row in enumerate(rows, 1)])
