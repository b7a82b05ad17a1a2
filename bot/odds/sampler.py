"""Playing journeys in short jobs, on as many workers as are idle. The engine is never run here."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from typing import TypeVar, TypeVarTuple

from bot.odds.scenario import Scenario
from bot.odds.tally import Tally, tally_some
from bot.odds.trial import Enough
from bot.rules.engine import Order
from bot.rules.rulebook import rulebook
from bot.workers import MOST_PROCESSES, Asker, Worker, together

JOB_WORK = 30_000  # about a twentieth of a second, which is how long anyone waits for a borrowed worker
SECONDS = 60

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


class OutOfTime(Exception):
    """The question has had its share of the workers."""


def _load_the_rules(scenario: Scenario) -> None:
    rulebook(scenario.context().settings)


def _batches(numbers: range, most: int) -> Iterator[range]:
    """Cut journeys into jobs, which shrink toward the end so that no worker waits long for another."""
    while numbers:
        size = min(most, max(1, most // 4, len(numbers) // 3))
        yield numbers[:size]
        numbers = numbers[size:]


class Sampler:
    """The jobs of one question. `progress` is told how many journeys have been played so far."""

    def __init__(self, worker: Worker, asker: Asker, progress: Callable[[int], Awaitable[None]]) -> None:
        self._worker = worker
        self._asker = asker
        self._progress = progress
        self._played = 0
        self._clock = asyncio.get_running_loop().time
        self._deadline = self._clock() + SECONDS

    @property
    def is_late(self) -> bool:
        return self._clock() > self._deadline

    async def warm_up(self, scenario: Scenario) -> None:
        """Have idle workers load the rules, so that no journeys wait on one that is only starting."""
        jobs = (
            self._worker.run(self._asker, _load_the_rules, scenario, brief=True)
            for _ in range(MOST_PROCESSES)
        )
        await together(*jobs)

    async def run(self, job: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        if self.is_late:
            raise OutOfTime
        return await self._worker.run(self._asker, job, *arguments)

    async def play(
        self,
        scenario: Scenario,
        numbers: range,
        work_each: float | None,
        plan: tuple[Order, ...] = (),
        tracked: int = 0,
        enough: Enough | None = None,
    ) -> Tally:
        """Return the tally of these journeys, or if time runs out, of the first one or more.

        They are shared among the workers only if their `work_each` is known, and is small.
        """
        brief = work_each is not None and work_each <= JOB_WORK
        batches = _batches(numbers, int(JOB_WORK / work_each)) if work_each and brief else iter([numbers])
        parts: dict[int, Tally] = {}  # by the number of the first journey

        async def play_batches() -> None:
            for batch in batches:
                while batch:  # a job stops early if its journeys prove long
                    parts[batch.start] = part = await self._worker.run(
                        self._asker,
                        tally_some,
                        scenario,
                        batch,
                        2 * JOB_WORK,
                        plan,
                        tracked,
                        enough,
                        brief=brief,
                    )
                    batch = batch[part.runs :]
                    self._played += part.runs
                    await self._progress(self._played)
                    if self.is_late:
                        return

        await together(*(play_batches() for _ in range(MOST_PROCESSES)))
        unbroken, start = [], numbers.start
        while start in parts:
            unbroken.append(parts[start])
            start += parts[start].runs
        return Tally.joined(unbroken)

    async def extend(
        self, tally: Tally, scenario: Scenario, runs: int, like: Tally, enough: Enough | None = None
    ) -> Tally:
        """Return a tally with its next journeys added, up to `runs`. `like` shows what the first may cost."""
        if tally.runs < runs and not self.is_late:
            work_each = (tally if tally.runs else like).work_each
            more = await self.play(scenario, range(tally.runs, runs), work_each, enough=enough)
            tally = Tally.joined([tally, more])
        if tally.runs < runs:
            raise OutOfTime
        return tally
