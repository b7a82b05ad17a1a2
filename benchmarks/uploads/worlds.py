"""The costliest saved worlds."""

import math
from dataclasses import replace

from bot.files.saved_world import SavedWorld, write_world
from bot.play.world import LONGEST_WORLD, StoredParts
from bot.rules.state.encounters import MOST_ROWS, MOST_TABLES, EncounterTable, Row, TableHeading
from bot.rules.state.world import World
from bot.rules.travel.encounters.links import MOST_OPENINGS, outline


def _of_tables(words: str, count: int, dice: int = 1) -> bytes:
    """Return a full world whose tables each have `count` rows, which repeat these words to fill it."""
    width = min(LONGEST_WORLD // (MOST_TABLES * count) - 16, 1500)
    apart = math.ceil(width / (MOST_OPENINGS // count))  # or a table would have too many links
    words = f"{words.rstrip():x<{apart - 1}} "
    rows = [Row(total, total, f"{(words * width)[: width - 1]}]") for total in range(dice, count + dice)]
    parts, shape, headings = StoredParts(), outline("T", rows), []
    for n in range(MOST_TABLES):
        table = EncounterTable.of(f"{dice}d{3300 - n}", rows)
        headings.append(TableHeading(replace(shape, name=f"T{n}"), parts.add(table)))
    return write_world(SavedWorld(World(tables=tuple(headings)), parts.packed), None)


def worlds() -> dict[str, bytes]:
    files = {
        "rows": _of_tables("2d6 orcs ", MOST_ROWS),
        "links": _of_tables("[[Omens]] and some more of the same ", MOST_ROWS),
        "unfinished-links": _of_tables("roll on the very long way round by the far side of it ", 100),
        "large-dice": _of_tables("orcs ", 2, dice=3),
    }
    return {f"world-{name}.zip": data for name, data in files.items()}
