"""Trying out changes side by side, on the unchanged party's seeds, and dropping those that are losing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from bot.odds.advice import Advice, Tip, calls_for_advice, goes_short, in_danger, may_help, ranked, trails
from bot.odds.changes import Change, overlap, worth_trying
from bot.odds.comparing import HEADLINES, gain, is_safer, may_yet_beat, plainly_harms
from bot.odds.sampler import JOB_WORK, OutOfTime, Sampler
from bot.odds.scenario import Scenario
from bot.odds.stocking import StockSearch, commonest, search_on
from bot.odds.study import VARIANT_WORK, variant_runs
from bot.odds.tally import Tally
from bot.odds.trial import TooBig, has_missed_every_aim
from bot.rules.refusal import Refusal
from bot.workers import together

FEWEST_RUNS = 40
FEWEST_TO_DROP = 20  # runs
SECOND_CHANGES_KEPT = 3, 1  # at each look


@dataclass(slots=True)
class _Candidate:
    change: Change
    scenario: Scenario  # with the change made
    tally: Tally = field(default_factory=Tally)
    dropped: bool = False


def _candidates(scenario: Scenario, changes: Sequence[Change]) -> list[_Candidate]:
    return [_Candidate(change, scenario.after(change.order)) for change in changes]


def _first_candidates(scenario: Scenario, tally: Tally) -> list[_Candidate]:
    return _candidates(scenario, list(worth_trying(scenario, tally)))


def _second_candidates(scenario: Scenario, best: Tip, stock: list[Change]) -> list[_Candidate]:
    (first,) = best.changes
    changed = scenario.after(first.order)
    changes = [*stock, *worth_trying(changed, best.tally)]
    return _candidates(changed, [change for change in changes if not overlap(first, change)])


class Adviser:
    """The search for what would help one party. If it is cut short, it keeps what was found."""

    def __init__(self, sampler: Sampler, scenario: Scenario, before: Tally) -> None:
        self._sampler = sampler
        self._scenario = scenario
        self._before = before
        self._runs = runs = variant_runs(before)
        self._looks = [min(runs, max(FEWEST_TO_DROP, runs // part)) for part in (5, 2)]
        self._advice = Advice(runs)
        # These are kept in the order in which they were thought of, whichever finishes first.
        self._stocked: list[_Candidate] = []
        self._others: list[_Candidate] = []
        self._paired: list[tuple[Change, ...]] = []  # those to which second changes have been added
        self._pairs: list[Tip] = []

    async def best(self) -> Advice:
        """Return the advice that comes first. Changes that trail it are left for `rest`."""
        before = self._before
        if min(before.runs, VARIANT_WORK / before.work_each) < FEWEST_RUNS:
            self._advice = Advice(finished=not self._sampler.is_late)
        elif calls_for_advice(before):
            with self._keeping_what_was_found():
                await together(self._begin_with_supplies(), self._begin_with_others())
                await self._race(leaders_only=True)
        return self._so_far() if self._tips() else await self.rest()

    async def rest(self) -> Advice:
        """Return all the advice, once `best` has been found."""
        if self._advice.finished:
            with self._keeping_what_was_found():
                await self._race(leaders_only=False)
        return self._so_far()

    @contextmanager
    def _keeping_what_was_found(self) -> Iterator[None]:
        try:
            yield
        except (OutOfTime, Refusal):
            self._advice.finished = False

    def _so_far(self) -> Advice:
        return replace(self._advice, tips=self._tips())

    def _tips(self) -> list[Tip]:
        return ranked([*self._singles(), *self._pairs], self._before)

    def _singles(self) -> list[Tip]:
        tried = [*self._stocked, *self._others]
        return [Tip((each.change,), each.tally) for each in tried if each.tally.runs == self._runs]

    async def _play(self, candidates: list[_Candidate], runs: int) -> list[_Candidate]:
        """Bring each up to so many runs, and return those that have just that many."""

        async def play(each: _Candidate) -> None:
            try:
                each.tally = await self._sampler.extend(
                    each.tally, each.scenario, runs, self._before, has_missed_every_aim
                )
            except TooBig:  # more animals can make it so, and the other changes still count
                each.dropped = True

        await together(*(play(each) for each in candidates if not each.dropped))
        return [each for each in candidates if each.tally.runs == runs and not each.dropped]

    async def _begin_with_others(self) -> None:
        self._others = await self._sampler.run(_first_candidates, self._scenario, self._before)
        await self._play(self._others, self._looks[0])

    async def _begin_with_supplies(self) -> None:
        if not goes_short(self._before):
            return
        search = StockSearch(self._runs, commonest(self._before.first_to_run_out))
        while not search.is_over:
            search = await self._sampler.run(search_on, self._scenario, search, JOB_WORK)
        self._advice.too_heavy = search.too_heavy
        if stocks := search.worth_trying():
            self._stocked = await self._sampler.run(_candidates, self._scenario, stocks)
            await self._play(self._stocked, self._looks[0])

    async def _race(self, *, leaders_only: bool) -> None:
        """Play each change for as long as it may help, then try adding to the best."""
        before, runs, running = self._before, self._runs, [*self._stocked, *self._others]
        for look in self._looks:
            for each in await self._play(running, look):
                each.dropped = not may_help(each.tally, before, runs)
            running = [each for each in running if not each.dropped]
            if leaders_only:
                rivals = [each.tally for each in running]
                running = [each for each in running if not trails(each.tally, rivals, before, runs)]
        await self._play(running, runs)
        tips = ranked(self._singles(), before)
        if tips and in_danger(tips[0].tally) and tips[0].changes not in self._paired:
            self._paired.append(tips[0].changes)
            self._pairs += await self._add_to(tips[0])

    async def _add_to(self, best: Tip) -> list[Tip]:
        """Try second changes. Gear can be no use to a party that dies of thirst, and save a watered one.

        Only one can be told, so each look keeps fewer of the leaders.
        """
        before, stock = best.tally, [each.change for each in self._stocked]
        running = await self._sampler.run(_second_candidates, self._scenario, best, stock)
        for look, kept in zip(self._looks, SECOND_CHANGES_KEPT, strict=True):
            running = [
                each
                for each in await self._play(running, look)
                if any(may_yet_beat(each.tally, before, aim, self._runs) for aim in HEADLINES)
                and not plainly_harms(each.tally, before)
            ]
            running.sort(key=lambda each: [-gain(each.tally, before, aim) for aim in HEADLINES])
            del running[kept:]
        safer = [each for each in await self._play(running, self._runs) if is_safer(each.tally, before)]
        return [Tip((*best.changes, each.change), each.tally) for each in safer]
