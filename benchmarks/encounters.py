"""Steps for the cases of /encounter, and what the largest set of tables adds to an advance."""

from benchmarks.parties import ADVANCE, SMALL, UNDO
from benchmarks.report import Report
from benchmarks.rig import rigged
from benchmarks.sizes import Sizes
from benchmarks.steps import Press, Table, slash
from bot.files.tables.read import MOST_ROWS_AT_ONCE
from bot.rules.state.encounters import MOST_ROWS, MOST_TABLES

MOST_WITH_TABLES = 1.2
IN_A_FILE = MOST_ROWS_AT_ONCE // MOST_ROWS  # tables
ROWS = "01-07 2d6 zombies\n08-20 A lost pilgrim"


def largest_files() -> list[bytes]:
    """Return as many tables as a world can have, each with as many rows. The first is for the plains."""
    names = ["Plains", *(f"Region {number}" for number in range(1, MOST_TABLES))]
    rows = range(1, MOST_ROWS + 1)
    tables = [
        f"# {name}\n" + "".join(f"{row} 2d6 orcs of {at}\n" for row in rows) for at, name in enumerate(names)
    ]
    return ["".join(tables[at : at + IN_A_FILE]).encode() for at in range(0, MOST_TABLES, IN_A_FILE)]


FILE = slash("encounter table", file=("plains.txt", ROWS.encode())).says("Add this table?")
ADDED = (FILE, Press("Add").says("Added 1 encounter table"))
SHOWN = (*ADDED, slash("encounter table", show="Plains").says("2 rows on 1d20"))
LIST = slash("encounter table", show="all").says("Encounter tables")
PASTE = slash("encounter table").says("An encounter table")
CERTAIN = slash("encounter checks", chance="100%", times="afternoon").says("Encounter checks")
STIRS = (CERTAIN, slash("travel advance").says("Something stirs"))
SEEN = (*STIRS, Press("Encounter (GM)").says("Noticed by"))
PREVIEW = slash("encounter preview", days=10).says("The days ahead")
BLIND = (slash("party watch", lookout="blind"), *STIRS, Press("Roll for the rest").says("rolls blind"))


async def measure(sizes: Sizes, report: Report) -> None:
    """Alternate between two parties that differ only in their tables."""
    report.section(f"An advance with {MOST_TABLES} tables of {MOST_ROWS:,} rows, against none")
    async with rigged(channels=2) as rig:
        full, bare = tables = [Table(rig, channel) for channel in rig.channels]
        for table in tables:
            await SMALL.gather(table)
        for data in largest_files():
            await full.play(
                slash("encounter table", file=("world.md", data)).says(f"these {IN_A_FILE} tables"),
                Press("Add").says(f"Added {IN_A_FILE}"),
            )
        for name, setting in (("Advance", ()), ("Advance into an encounter", (CERTAIN,))):
            seconds: dict[Table, list[float]] = {full: [], bare: []}
            for table in tables:
                await table.play(*setting, ADVANCE, UNDO)
            for _ in range(sizes.steady):
                for table in tables:
                    seconds[table].append((await table.time(ADVANCE)).reply.seconds)
                    await table.play(UNDO)
            report.medians(name, seconds[full], seconds[bare], MOST_WITH_TABLES)
