"""The cost of one imagined journey, in calls of the d20 library, and how it grows."""

import gc
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import fmean, median

import d20  # type: ignore[import-untyped]

from benchmarks.report import Report, ms
from benchmarks.rig import WrongResult
from benchmarks.sizes import Sizes
from bot.odds.scenario import Scenario
from bot.odds.trial import imagine
from bot.rules.clock import DAY, START
from bot.rules.context import Context
from bot.rules.dice import LooseDice
from bot.rules.engine import play
from bot.rules.orders.members import Enlist, Recruit
from bot.rules.orders.stats import Stats
from bot.rules.orders.survival import SetSupplies
from bot.rules.orders.travel import SetRoute
from bot.rules.state import Party, PartySettings

MOST_ROLLS = 250
# Ten times the days or the members may cost ten times as much, and this much more for noise.
MOST_GROWTH = 10 * 1.1
FORTNIGHT = "3 days road, 3 days forest, 2 days hills, 2 days mountains, 3 days desert, 1 day plains"
BATCHES = 10


@dataclass(slots=True)
class Journeys:
    """A party on a route, and what its journeys have cost."""

    days: int
    members: int
    settings: PartySettings = field(default_factory=PartySettings)
    seconds: list[float] = field(default_factory=list)

    def scenario(self) -> Scenario:
        ctx = Context(Party("The Company", "", [1], settings=self.settings), LooseDice(1))
        play(ctx, Enlist((Recruit(Stats("Walker", 14, 30, level=4), "character", self.members),)))
        rations = 1.5 * self.days * self.members
        play(ctx, SetSupplies(rations, rations))
        play(ctx, SetRoute(", ".join([FORTNIGHT] * (self.days // 14))))
        return Scenario.of(ctx.party)

    def time(self, numbers: range) -> None:
        """Play journeys as the odds do, but stop them on their last day, so that the length is as stated."""
        scenario = self.scenario()
        until = START + self.days * DAY
        trials = []
        self.seconds.append(_each(lambda number: trials.append(imagine(scenario, number, until)), numbers))
        lasted = sum(trial.ended - START for trial in trials) / len(trials) / DAY
        if lasted < 0.85 * self.days:
            raise WrongResult(f"A journey of {self.days} days lasted only {lasted:.1f}.")


def _temperate(days_later: int = 0) -> PartySettings:
    return PartySettings(climate="temperate", season_day=PartySettings().season_day + days_later)


def _each(job: Callable[[int], object], numbers: range) -> float:
    """Return the mean time of a job, with garbage collected as it would be in the worker."""
    gc.enable()
    try:
        started = time.perf_counter()
        for number in numbers:
            job(number)
        return (time.perf_counter() - started) / len(numbers)
    finally:
        gc.disable()


async def measure(sizes: Sizes, report: Report) -> None:
    """Time batches of each journey and of the yardstick by turns."""
    report.section("The engine")
    usual, crowded = Journeys(14, 6), Journeys(14, 60)
    # Heat calls for more checks, so the long journey is compared with fortnights in the same weather.
    long = Journeys(140, 6, _temperate())
    fortnights = [Journeys(14, 6, _temperate(days_later)) for days_later in range(0, 140, 14)]
    rolls, batch = [], sizes.journeys // BATCHES
    for first in range(0, sizes.journeys, batch):
        rolls.append(_each(lambda _: d20.roll("1d20+3"), range(100 * batch)))
        usual.time(range(first, first + batch))
        for other in (long, *fortnights, crowded):
            other.time(range(first, first + max(1, batch // 5)))
    detail = f"{ms(median(usual.seconds))} against {median(rolls) * 1e6:.1f} µs"
    report.ratio(
        "14 days of 6 members, against d20.roll", median(usual.seconds) / median(rolls), detail, MOST_ROLLS
    )
    a_fortnight = [fmean(batch) for batch in zip(*(each.seconds for each in fortnights), strict=True)]
    report.medians("140 days, against 14", long.seconds, a_fortnight, MOST_GROWTH)
    report.medians("60 members, against 6", crowded.seconds, usual.seconds, MOST_GROWTH)
