"""Trying out changes side by side, on the unchanged party's seeds, and dropping those that are losing."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from bot.odds.advice import Advice, Tip, goes_short, in_danger, may_help, ranked
from bot.odds.changes import Change, overlap, worth_trying
from bot.odds.comparing import HEADLINES, gain, is_safer, may_yet_beat, plainly_harms
from bot.odds.sampler import JOB_WORK, OutOfTime, Sampler
from bot.odds.scenario import Scenario
from bot.odds.stocking import StockSearch, search_on
from bot.odds.study import VARIANT_WORK, variant_runs
from bot.odds.tally import Tally
from bot.odds.trial import TooBig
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


def _candidates(scenario: Scenario, changes: Sequence[Change]) -> list[_Candidate]:
    return [_Candidate(change, scenario.after(change.order)) for change in changes]


def _first_candidates(scenario: Scenario, tally: Tally) -> list[_Candidate]:
    return _candidates(scenario, list(worth_trying(scenario, tally)))


def _second_candidates(scenario: Scenario, best: Tip, stock: list[Change]) -> list[_Candidate]:
    (first,) = best.changes
    changed = scenario.after(first.order)
    changes = [*stock, *worth_trying(changed, best.tally)]
    return _candidates(changed, [change for change in changes if not overlap(first, change)])


async def advise(sampler: Sampler, scenario: Scenario, tally: Tally) -> Advice:
    """Return what would help. If the search is cut short, keep what was found."""
    if min(tally.runs, VARIANT_WORK / tally.work_each) < FEWEST_RUNS:
        return Advice(finished=not sampler.is_late)
    return await _Adviser(sampler, scenario, tally).advise()


class _Adviser:
    def __init__(self, sampler: Sampler, scenario: Scenario, before: Tally) -> None:
        self._sampler = sampler
        self._scenario = scenario
        self._before = before
        self._runs = runs = variant_runs(before)
        self._looks = [max(FEWEST_TO_DROP, runs // part) for part in (5, 2)]
        self._advice = Advice(runs)
        # These are kept in the order in which they were thought of, whichever finishes first.
        self._stocked: list[_Candidate] = []
        self._others: list[_Candidate] = []

    async def advise(self) -> Advice:
        before, pairs = self._before, []
        if not (in_danger(before) or goes_short(before)):
            return self._advice
        try:
            await together(self._try_more_supplies(), self._try_other_changes())
            if (tips := ranked(self._singles(), before)) and in_danger(tips[0].tally):
                pairs = await self._add_to(tips[0])
        except (OutOfTime, Refusal):
            self._advice.finished = False
        self._advice.tips = ranked([*self._singles(), *pairs], before)
        return self._advice

    def _singles(self) -> list[Tip]:
        tried = [*self._stocked, *self._others]
        return [Tip((each.change,), each.tally) for each in tried if each.tally.runs == self._runs]

    async def _play(self, candidates: list[_Candidate], runs: int) -> list[_Candidate]:
        """Bring each up to so many runs, and return those that could be."""

        async def play(each: _Candidate) -> None:
            with suppress(TooBig):  # more animals can make it so, and the other changes still count
                each.tally = await self._sampler.extend(each.tally, each.scenario, runs, self._before)

        await together(*map(play, candidates))
        return [each for each in candidates if each.tally.runs == runs]

    async def _play_while_they_may_help(self, running: list[_Candidate]) -> None:
        for look in self._looks:
            running = await self._play(running, look)
            running = [each for each in running if may_help(each.tally, self._before, self._runs)]
        await self._play(running, self._runs)

    async def _try_other_changes(self) -> None:
        self._others = await self._sampler.run(_first_candidates, self._scenario, self._before)
        await self._play_while_they_may_help(self._others)

    async def _try_more_supplies(self) -> None:
        if not goes_short(self._before):
            return
        search = StockSearch(self._runs, self._before.first_to_run_out)
        while not search.is_over:
            search = await self._sampler.run(search_on, self._scenario, search, 2 * JOB_WORK)
        self._advice.too_heavy = search.too_heavy
        if search.stock.amounts:
            self._stocked = await self._sampler.run(_candidates, self._scenario, [search.stock])
            await self._play_while_they_may_help(self._stocked)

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
