"""Unbroken play, with nothing put back: its tail, and what running odds do to it."""

import asyncio
from collections.abc import Callable

from benchmarks.cases import ODDS
from benchmarks.commands import MOST_P99
from benchmarks.parties import ROUND, SMALL
from benchmarks.report import Report
from benchmarks.rig import GAP_SECONDS, floor_bot, rigged
from benchmarks.sizes import Sizes
from benchmarks.steps import Result, Table

MOST_DURING_ODDS = 1.5


async def play_while(
    table: Table, going: Callable[[list[float]], bool], gap: float = GAP_SECONDS
) -> list[float]:
    """Play whole rounds for as long as a condition of the times so far holds, and return the times."""
    seconds: list[float] = []
    while going(seconds):
        seconds += [(await table.time(step, gap)).reply.seconds for step in ROUND]
    return seconds


async def measure(sizes: Sizes, report: Report) -> None:
    """Measure a tail that includes SQLite's checkpoints, which the cases' resets take off the bot."""
    report.section("Unbroken play against the floor, with 6 members")
    async with rigged() as rig, floor_bot() as floor:
        await SMALL.gather(table := Table(rig, rig.channels[0]))
        await table.play(*ROUND)
        seconds, floors = [], []
        for _ in range(sizes.steady):
            for step in ROUND:
                seconds.append((await table.time(step)).reply.seconds)
                floors.append(await floor.time())
    report.medians("Advance, weather, undo, journal", seconds, floors)
    report.tails("Advance, weather, undo, journal", seconds, floors, MOST_P99)


async def _play_during(table: Table, task: asyncio.Task[Result]) -> list[float]:
    seconds = await play_while(table, lambda _: not task.done())
    await task
    return seconds


async def measure_during_odds(sizes: Sizes, report: Report) -> None:
    """Alternate spells of play with and without another party's odds being worked out."""
    report.section("While odds are running")
    async with rigged(channels=2) as rig:
        await SMALL.gather(table := Table(rig, rig.channels[0]))
        await SMALL.gather(asker := Table(rig, rig.channels[1]))
        await table.play(*ROUND)
        idle: list[float] = []
        busy: list[float] = []
        while len(busy) < sizes.steady * len(ROUND):
            busy += await _play_during(table, asyncio.create_task(asker.time(ODDS)))
            while len(idle) < len(busy):
                idle += [(await table.time(step)).reply.seconds for step in ROUND]
            rig.discord.forget()
    report.medians("Other commands, against idle", busy, idle, MOST_DURING_ODDS)
