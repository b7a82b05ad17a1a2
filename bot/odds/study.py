"""How many journeys each part of an answer gets.

Budgets are counted in the engine's units of work, and each choice is made after a fixed number of runs. So
the answer is the same on any machine, whatever its cores. The clock is only a backstop.
"""

from dataclasses import replace

from bot.odds.comparing import end_alike
from bot.odds.margins import EARLY_STOPS, is_settled, likely_stops
from bot.odds.sampler import OutOfTime, Sampler
from bot.odds.scenario import Scenario
from bot.odds.tally import Tally
from bot.rules.context.pace import going
from bot.rules.engine import Order
from bot.rules.facts import PACES, PaceName
from bot.rules.forecast.way_ahead import legs_ahead
from bot.rules.orders.pace import SetPace
from bot.rules.refusal import Refusal
from bot.workers import together

RUNS, FEWEST_RUNS = 1100, 20
PILOT_RUNS = 6  # which show what a journey costs
FIRST_RUNS = min(EARLY_STOPS)
ODDS_WORK, FIRST_WORK = 3_300_000, 900_000
CHARTED_RUNS = 100  # only these keep their pools, since that takes a look after every step
# A variant is the same journey with something changed.
VARIANT_RUNS, VARIANT_WORK = 270, 810_000
ALIKE_RUNS = 60  # after which a variant that has made no difference is given up


def _affordable(tally: Tally, runs: int, work: int) -> int:
    """Return how many of these runs a budget allows, if they cost what those so far did."""
    return min(runs, max(FEWEST_RUNS, int(work / tally.work_each)))


def variant_runs(tally: Tally) -> int:
    return _affordable(tally, min(VARIANT_RUNS, tally.runs), VARIANT_WORK)


class Study:
    """The odds of one scenario. `tally` holds the runs so far."""

    def __init__(
        self, sampler: Sampler, scenario: Scenario, plan: tuple[Order, ...] = (), *, charted: bool = False
    ) -> None:
        self._sampler = sampler
        self._scenario = scenario
        self._plan = plan
        self._tracked = CHARTED_RUNS if charted else 0
        self.tally = Tally()

    @property
    def is_done(self) -> bool:
        return self._sampler.is_late or is_settled(self.tally) or self.tally.runs >= self._most_runs()

    async def first_look(self) -> Tally:
        """Play about a quarter of the runs that the journey may need, and always at least one."""
        await self._play_up_to(PILOT_RUNS)
        await self._play_up_to(_affordable(self.tally, min(FIRST_RUNS, RUNS), FIRST_WORK))
        return self.tally

    async def finish(self) -> Tally:
        """Play until every figure has the margin, or the budget is spent."""
        if not self.tally.runs:
            await self.first_look()
        while not self.is_done:
            await self._play_up_to(min([*likely_stops(self.tally), self._most_runs()]))
        return self.tally

    def _most_runs(self) -> int:
        return _affordable(self.tally, RUNS, ODDS_WORK)

    async def _play_up_to(self, runs: int) -> None:
        so_far = self.tally
        if so_far.runs and self._sampler.is_late:
            return
        numbers, work_each = range(so_far.runs, runs), so_far.work_each if so_far.runs else None
        more = await self._sampler.play(self._scenario, numbers, work_each, self._plan, self._tracked)
        self.tally = Tally.joined([so_far, more])

    async def regardless(self) -> Tally | None:
        """Return the odds of pressing on regardless, unless that changes nothing or they are cut short."""
        usual, pressing_on = self.tally, replace(self._scenario, way="regardless")
        runs = variant_runs(usual)
        try:
            first = await self._sampler.extend(Tally(), pressing_on, min(ALIKE_RUNS, runs), usual)
            if end_alike(first, usual):
                return None
            return await self._sampler.extend(first, pressing_on, runs, usual)
        except (OutOfTime, Refusal):
            return None

    async def paces(self) -> dict[PaceName, Tally]:
        """Return the odds at each pace, or none if there are no paces or they are cut short."""

        async def at(scenario: Scenario | None) -> Tally:
            if scenario is None:
                return self.tally
            return await self._sampler.extend(Tally(), scenario, variant_runs(self.tally), self.tally)

        try:
            scenarios = await self._sampler.run(_at_each_pace, self._scenario)
            return dict(zip(scenarios, await together(*map(at, scenarios.values())), strict=True))
        except (OutOfTime, Refusal):
            return {}


def _at_each_pace(scenario: Scenario) -> dict[PaceName, Scenario | None]:
    """Return the scenario at each pace, with None for its own, if any of its route is travelled at one."""
    ctx = scenario.context()
    if not any(going(ctx, leg.ground) for leg in legs_ahead(ctx)):
        return {}
    return {pace: None if pace == ctx.journey.pace else scenario.after(SetPace(pace)) for pace in PACES}
