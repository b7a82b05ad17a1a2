"""Answering one question by many short jobs in the worker, so that others can get a turn between them.

Budgets are counted in the engine's units of work, which makes the number of runs, and so the answer, the
same on any machine. The clock is only a backstop. The engine is run in the worker and never here.
"""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.odds.advice import Advice, Tip, goes_short, in_danger, ranked
from bot.odds.changes import Change, overlap, worth_trying
from bot.odds.figures import is_safer
from bot.odds.scenario import Scenario
from bot.odds.stocking import StockUp, a_tenth_more
from bot.odds.trial import TooBig, Trial, imagine_some
from bot.rules.context.pace import going
from bot.rules.engine import Order
from bot.rules.facts import PACES, PaceName, Supply
from bot.rules.forecast.warnings import legs_ahead
from bot.rules.orders.pace import SetPace
from bot.rules.refusal import Refusal
from bot.workers import Asker, Worker

RUNS, FEWEST_RUNS = 1000, 20
REGARDLESS_RUNS = 500
PACE_RUNS = 250
ADVICE_RUNS, FEWEST_ADVICE_RUNS = 250, 40
JOB_WORK = 150_000  # about a quarter of a second
ODDS_WORK = 20 * JOB_WORK
CHANGE_WORK = 5 * JOB_WORK
SECONDS = 60

# The search for supplies aims high, since it stops at the first amount that looks good enough.
SHORTAGES_ALLOWED = 0.03


class _OutOfTime(Exception):
    """The study has had its share of the worker."""


def _first_to_run_out(trials: Sequence[Trial]) -> Counter[Supply]:
    """Count only the first pool to go: a party that thirst has felled then eats all its food too."""
    return Counter(next(iter(trial.ran_out)) for trial in trials if trial.ran_out)


def _changes(scenario: Scenario, trials: list[Trial]) -> list[Change]:
    return list(worth_trying(scenario, trials))


def _pace_to_compare(scenario: Scenario) -> PaceName | None:
    """Return the party's pace, if any of its route is travelled at one."""
    ctx = scenario.context()
    return ctx.journey.pace if any(going(ctx, leg.ground) for leg in legs_ahead(ctx)) else None


class Study:
    """`progress` is called after each job, with the number of journeys played so far."""

    def __init__(self, worker: Worker, asker: Asker, progress: Callable[[int], Awaitable[None]]) -> None:
        self._worker = worker
        self._asker = asker
        self._progress = progress
        self._played = 0
        self._clock = asyncio.get_running_loop().time
        self._deadline = self._clock() + SECONDS

    async def odds(self, scenario: Scenario, plan: tuple[Order, ...] = ()) -> list[Trial]:
        """Return as many trials as the budget allows, and always at least one."""
        return await self._sample(scenario, RUNS, ODDS_WORK, plan)

    async def regardless(self, scenario: Scenario, trials: list[Trial]) -> list[Trial]:
        """Return trials of pressing on regardless, on the same seeds as `trials`, or none if cut short."""
        if self._clock() > self._deadline:
            return []
        runs = min(REGARDLESS_RUNS, len(trials))
        try:
            return await self._sample(replace(scenario, way="regardless"), runs, ODDS_WORK // 2, ())
        except Refusal:
            return []

    async def paces(self, scenario: Scenario, trials: list[Trial]) -> dict[PaceName, list[Trial]]:
        """Return trials at each pace, on the same seeds, or none if there are no paces or no time."""
        chosen = await self._worker.run(self._asker, _pace_to_compare, scenario)
        if chosen is None or self._clock() > self._deadline:
            return {}
        found, runs = {}, min(PACE_RUNS, len(trials))
        try:
            for pace in PACES:
                if pace == chosen:
                    found[pace] = trials
                else:
                    changed = await self._worker.run(self._asker, Scenario.after, scenario, SetPace(pace))
                    found[pace] = await self._sample(changed, runs, CHANGE_WORK, ())
        except Refusal:
            return {}
        return found

    async def _sample(
        self, scenario: Scenario, runs: int, work: float, plan: tuple[Order, ...]
    ) -> list[Trial]:
        trials: list[Trial] = []
        while len(trials) < runs and (work > 0 or len(trials) < FEWEST_RUNS):
            batch = await self._job(scenario, range(len(trials), runs), plan)
            trials += batch
            work -= sum(trial.work for trial in batch)
            if self._clock() > self._deadline:
                break
        return trials

    async def advise(self, scenario: Scenario, trials: list[Trial]) -> Advice:
        """Try changes on the same seeds as `trials`. If the study is cut short, keep what was found."""
        each = sum(trial.work for trial in trials) / len(trials)
        runs = min(ADVICE_RUNS, len(trials), int(CHANGE_WORK / each))
        if runs < FEWEST_ADVICE_RUNS:
            return Advice()
        advice = Advice(runs)
        if not (in_danger(trials) or goes_short(trials)):
            return advice
        tried: list[Tip] = []
        try:
            stock = await self._enough_supplies(scenario, trials, advice) if goes_short(trials) else []
            for change in [*stock, *await self._worker.run(self._asker, _changes, scenario, trials)]:
                with suppress(TooBig):  # more animals can make it so, and the other changes still count
                    tried.append(Tip((change,), await self._play(await self._after(scenario, change), runs)))
            if (tips := ranked(tried, trials)) and in_danger(tips[0].trials):
                await self._add_to(tips[0], scenario, stock, tried)
        except (_OutOfTime, Refusal):
            advice.finished = False
        advice.tips = ranked(tried, trials)
        return advice

    async def _add_to(self, best: Tip, scenario: Scenario, stock: list[StockUp], tried: list[Tip]) -> None:
        """Try second changes. Gear can be no use to a party that dies of thirst, and save a watered one."""
        (first,) = best.changes
        changed = await self._after(scenario, first)
        for second in [*stock, *await self._worker.run(self._asker, _changes, changed, best.trials)]:
            if not overlap(first, second):
                with suppress(TooBig):
                    trials = await self._play(await self._after(changed, second), len(best.trials))
                    if is_safer(trials, best.trials):
                        tried.append(Tip((first, second), trials))

    async def _enough_supplies(
        self, scenario: Scenario, trials: list[Trial], advice: Advice
    ) -> list[StockUp]:
        """Raise whichever pool tends to run out first, until hardly any journey goes short or no more fits.

        Too little is found out within a few journeys, so climbing costs less than bisecting would.
        """
        stock, short = StockUp({}), _first_to_run_out(trials)
        most_on_hand = stock  # the last that needed no more animals
        with suppress(TooBig):
            while more := await self._worker.run(
                self._asker, a_tenth_more, scenario, stock, max(short, key=short.__getitem__)
            ):
                stock = more
                most_on_hand = most_on_hand if stock.animals else stock
                if not (short := await self._shortages(await self._after(scenario, stock), advice.runs)):
                    return [stock]
        advice.too_heavy = True
        return [most_on_hand] if most_on_hand.amounts else []

    async def _shortages(self, scenario: Scenario, runs: int) -> Counter[Supply]:
        """Return which pools ran out as soon as that is too often, or nothing if it never is."""
        allowed, played, short = int(runs * SHORTAGES_ALLOWED), 0, Counter[Supply]()
        while short.total() <= allowed:
            if played == runs:
                return Counter()
            # These are not the seeds on which the answer is then tested.
            numbers = range(RUNS + played, RUNS + min(runs, 2 * played + allowed + 1))
            batch = await self._job_in_time(scenario, numbers)
            short += _first_to_run_out(batch)
            played += len(batch)
        return short

    async def _after(self, scenario: Scenario, change: Change) -> Scenario:
        return await self._worker.run(self._asker, Scenario.after, scenario, change.order)

    async def _play(self, scenario: Scenario, runs: int) -> list[Trial]:
        trials: list[Trial] = []
        while len(trials) < runs:
            trials += await self._job_in_time(scenario, range(len(trials), runs))
        return trials

    async def _job_in_time(self, scenario: Scenario, numbers: range) -> list[Trial]:
        if self._clock() > self._deadline:
            raise _OutOfTime
        return await self._job(scenario, numbers, ())

    async def _job(self, scenario: Scenario, numbers: range, plan: tuple[Order, ...]) -> list[Trial]:
        trials = await self._worker.run(self._asker, imagine_some, scenario, numbers, JOB_WORK, plan)
        self._played += len(trials)
        await self._progress(self._played)
        return trials
