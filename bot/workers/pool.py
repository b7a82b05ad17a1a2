"""A few worker processes, shared fairly."""

from collections.abc import Callable
from typing import Any

from bot.workers.child import JobLimits
from bot.workers.process import NoRoomLeft, WorkerDied, WorkerProcess
from bot.workers.turns import Asker, FairTurns, RecentUse


class WorkerPool:
    """Up to `size` processes, each started when first needed. All but the first `kept` are spares."""

    def __init__(self, size: int, use: RecentUse | None = None, kept: int = 1) -> None:
        self._kept = kept
        self._turns = FairTurns(size, use or RecentUse())
        self._processes: dict[int, WorkerProcess] = {}

    async def run(
        self,
        asker: Asker,
        limits: JobLimits,
        job: Callable[..., Any],
        arguments: tuple[Any, ...],
        brief: bool = False,
    ) -> Any:
        """Return a job's result. Jobs have no side effects, so one that was unlucky is tried once more."""
        try:
            return await self._run(asker, limits, job, arguments, brief, fresh=False)
        except NoRoomLeft:  # in a new turn, so that nobody waits for both tries
            return await self._run(asker, limits, job, arguments, brief, fresh=True)

    async def _run(
        self,
        asker: Asker,
        limits: JobLimits,
        job: Callable[..., Any],
        arguments: tuple[Any, ...],
        brief: bool,
        fresh: bool,
    ) -> Any:
        async with self._turns.turn(asker, brief=brief) as slot:
            process = self._process_in(slot, fresh)
            try:
                return await process.run(limits, job, arguments)
            except WorkerDied:
                if process.stopped:
                    raise
            return await self._process_in(slot, fresh).run(limits, job, arguments)

    def _process_in(self, slot: int, fresh: bool) -> WorkerProcess:
        if process := self._processes.get(slot):
            if process.usable and not (fresh and process.used):
                return process
            process.stop()
        process = self._processes[slot] = WorkerProcess(spare=slot >= self._kept)
        return process

    def stop(self) -> None:
        """End the processes, whatever they are doing. The next job starts another."""
        for process in self._processes.values():
            process.stop()
