"""Each case against the floor.

Every case has a channel of its own. A round puts all their parties back as they were, shows each a card as
play would have, and then takes the cases in a shuffled order, each beside one command of the floor bot.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median

from benchmarks import coverage
from benchmarks.cases import CASES, Case
from benchmarks.parties import LARGE, ROUND, SMALL, Party
from benchmarks.records import Rows
from benchmarks.report import SAMPLES_FOR_P99, Report, chosen, ms
from benchmarks.rig import Floor, Rig, WrongResult, floor_bot, rigged
from benchmarks.sizes import Sizes
from benchmarks.steps import Table, slash

MOST_CORE, MOST_SMALL, MOST_LARGE, MOST_P99, MOST_AUTOCOMPLETE = 1.5, 2, 5, 2, 1
CORE = ("/travel advance", "Advance", "Roll")
LAST_CARD = slash("weather now")  # which needs the party's forecast, as the card before any action did


@dataclass(slots=True)
class Timing:
    """A case that is ready to be timed, and its samples."""

    case: Case
    table: Table
    start: Rows
    seconds: list[float] = field(default_factory=list)
    complete_seconds: list[float] = field(default_factory=list)
    requests: int = 0
    reached: str = ""

    async def sample(self) -> None:
        if self.case.led_up_to:
            await self.table.play(*self.case.given)
        result = await self.table.time(self.case.step)
        self.seconds.append(result.reply.seconds)
        self.complete_seconds.append(result.complete_seconds)
        self.requests = max(self.requests, result.reply.requests)
        self.reached = coverage.reached(result.exchange.payload["data"])

    def discard(self) -> None:
        self.seconds.clear()
        self.complete_seconds.clear()
        self.requests = 0


async def prepare(rig: Rig, party: Party, cases: Sequence[Case]) -> tuple[Table, list[Timing]]:
    """Return a table with the party, and each case at the point just before its last step."""
    home = Table(rig, rig.discord.world.create_channel())
    await party.gather(home)
    original, guild, timings = rig.records.rows(home.channel), rig.discord.world.guild_of(home.channel), []
    for case in cases:
        table = home.at(rig.discord.world.create_channel(guild))
        if case.has_party:
            rig.records.copy(original, {table.channel: guild})
        if not case.led_up_to:
            await table.play(*case.given)
        timings.append(Timing(case, table, rig.records.rows(table.channel)))
    return home, timings


async def _rounds(home: Table, floor: Floor, timings: list[Timing], wanted: list[int]) -> list[float]:
    """Take so many samples of each case, spread evenly over the run, and return the floor's."""
    rig, rounds, shuffler = home.rig, max(wanted), random.Random(0)
    cards = {card for each in timings for card in each.table.cards}
    floors = []
    for number in range(rounds):
        due = [each for each, count in zip(timings, wanted, strict=True) if number * count % rounds < count]
        shuffler.shuffle(due)
        rig.records.put_back({each.table.channel: each.start for each in due})
        floor.rig.records.empty_log()  # as that did for Hardtack
        rig.discord.forget(cards)
        floor.rig.discord.forget()
        for timing in due:
            await timing.table.answer(LAST_CARD)
        # A write from outside empties SQLite's cache, and the first command would pay for filling it.
        await home.play(*ROUND)
        await floor.time()
        for timing in due:
            if floor_first := shuffler.random() < 0.5:
                floors.append(await floor.time())
            await timing.sample()
            if not floor_first:
                floors.append(await floor.time())
    return floors


def _samples(case: Case, small: bool, sizes: Sizes) -> int:
    if case.kind == "heavy":
        return sizes.heavy if small else sizes.heavy_large
    if case.step.complete:
        return sizes.pictured if small else math.ceil(sizes.large / 3)
    return sizes.small if small else sizes.large


async def _measure(party: Party, sizes: Sizes, cases: Sequence[Case], report: Report) -> set[str]:
    """Report the cases with one party, and return what they reached."""
    small = party is SMALL
    if not (cases := [case for case in cases if _samples(case, small, sizes)]):
        return set()
    report.section(f"Against the floor, with {party.name}")
    async with rigged() as rig, floor_bot() as floor:
        home, timings = await prepare(rig, party, cases)
        await _rounds(home, floor, timings, [int(case.kind != "heavy") for case in cases])
        for timing in timings:
            timing.discard()  # a first call compiles its SQL and fills caches
        floors = await _rounds(home, floor, timings, [_samples(case, small, sizes) for case in cases])

    for timing in timings:
        _report_case(timing, floors, small, report)
    ordinary = [each for each in timings if each.case.kind == "ordinary"]
    if small and ordinary:
        report.tails("All ordinary cases", [s for each in ordinary for s in each.seconds], floors, MOST_P99)
        most = max(ordinary, key=lambda each: each.requests)
        detail = most.case.name if most.requests > 1 else ""
        report.row("Most requests before a result", str(most.requests), detail, "1", most.requests == 1)
    return {timing.reached for timing in timings}


def _report_case(timing: Timing, floors: list[float], small: bool, report: Report) -> None:
    case = timing.case
    limits = {"ordinary": MOST_CORE if case.name in CORE else MOST_SMALL, "autocomplete": MOST_AUTOCOMPLETE}
    most = None if case.kind == "heavy" else limits[case.kind] if small else MOST_LARGE
    more = f", complete in {ms(median(timing.complete_seconds))}" if case.step.complete else ""
    report.medians(case.name, timing.seconds, floors, most, more)
    if small and case.kind == "ordinary" and len(timing.seconds) >= SAMPLES_FOR_P99:
        report.tails(case.name, timing.seconds, floors, MOST_P99)


async def measure(sizes: Sizes, report: Report, matching: str = "") -> None:
    """Measure the cases whose names contain `matching`, with both parties."""
    names = chosen((case.name for case in CASES), matching)
    cases = [case for case in CASES if case.name in names]
    reached = await _measure(SMALL, sizes, cases, report)
    if not matching and (left_out := await coverage.answered() - reached):
        raise WrongResult(f"These have no case in benchmarks/cases.py: {', '.join(sorted(left_out))}")
    await _measure(LARGE, sizes, cases, report)
