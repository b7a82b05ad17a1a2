"""Travel on a map: the steps for `cases`, and an advance on 40,000 hexes against one on a typed route."""

from benchmarks.parties import PLAYERS, SMALL, pictured
from benchmarks.report import Report
from benchmarks.rig import rigged
from benchmarks.sizes import Sizes
from benchmarks.steps import Press, Table, slash

MOST_ADVANCE = 1.2
_TERRAINS = ("plains", "forest", "hills", "plains", "swamp")
_HEXES = "".join(
    f"{column:03}.{row:03} {_TERRAINS[(column // 4 + row // 3) % len(_TERRAINS)]}\n"
    for column in range(1, 201)
    for row in range(1, 201)
)

ON_A_MAP = (
    slash(
        "map import",
        file=("map.csv", b"hex,terrain,name\n0101,plains,\n0102,plains,\n0103,hills,Tor\n"),
        start="0101",
        reveal=True,
    ).until(pictured),
    Press("Use this map").until(pictured),
    slash("party edit", who=", ".join(PLAYERS), rolls="never", survival=30),
)
NO_COURSE = (*ON_A_MAP, slash("travel route", legs="clear"))
GO = slash("travel go", to="Tor").says("A course to Tor").until(pictured)
LOST = (
    *ON_A_MAP,
    GO,
    slash("party edit", who=", ".join(PLAYERS), rolls="once", survival=0),
    slash("travel hazard", roll=16),
    slash("travel push", hours=1).says("⏳"),
    slash("check", who="all", die=1),
)
SECRET_MAP = slash("map show", secret=True).says("for GMs only").until(pictured)
ON_THE_LARGEST_MAP = (
    slash("map import", file=("map.txt", _HEXES.encode()), start="100.100", reveal=True).until(pictured),
    *ON_A_MAP[1:],
)
LONGEST_COURSE = slash("travel go", to="1.1, 200.200").says("A course to").until(pictured)


async def measure(sizes: Sizes, report: Report) -> None:
    """Time the same three hours on a course of 30 hexes, and on its legs as a route with no map."""
    report.section("Travel on a map")
    advance = slash("travel advance", hours=3).says(" miles")
    async with rigged() as rig:
        mapped = Table(rig, rig.discord.world.create_channel())
        await SMALL.gather(mapped)
        await mapped.play(*ON_THE_LARGEST_MAP, slash("travel go", to="130.110").until(pictured))
        await mapped.play(slash("travel advance", hours=1))  # with the navigator's roll for the day
        (typed,) = mapped.copies(1)
        with rig.records.editing(typed.channel) as record:
            journey = record.party.journey
            assert journey.route
            journey.exploration = journey.route.course = None

        starts = {table.channel: rig.records.rows(table.channel) for table in (mapped, typed)}
        seconds: dict[Table, list[float]] = {mapped: [], typed: []}
        for sample in range(sizes.small):
            rig.records.put_back(starts)
            await typed.play(slash("weather now"))  # a write from outside has emptied SQLite's cache
            for table in (mapped, typed) if sample % 2 else (typed, mapped):
                step = advance.until(pictured) if table is mapped else advance
                seconds[table].append((await table.time(step)).reply.seconds)
    report.medians(
        "An advance on 40,000 hexes, against a route", seconds[mapped], seconds[typed], MOST_ADVANCE
    )
