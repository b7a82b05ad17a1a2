"""Heavy work, done in other processes so that it holds up nobody's commands."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import TypeVar, TypeVarTuple

from bot.rules.refusal import Refusal
from bot.workers.child import JobLimits
from bot.workers.pool import WorkerPool
from bot.workers.process import OverLimit, WorkerDied
from bot.workers.together import together
from bot.workers.turns import Asker, RecentUse

__all__ = [
    "MOST_PROCESSES",
    "Asker",
    "Busy",
    "JobLimits",
    "OverLimit",
    "Worker",
    "WorkerDied",
    "Workers",
    "together",
]

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

# How many requests of one kind a user, and a server, may have under way.
USER_PLACES, SERVER_PLACES = 2, 8
PICTURE_PLACES = SERVER_PLACES
MOST_PROCESSES = 4  # in each pool
KEPT_READY = 2  # for odds and pictures, since starting a process takes longer than most of those do

ORDER_LIMITS = JobLimits(seconds=60, megabytes=500)
UPLOAD_LIMITS = JobLimits(seconds=2, library="openpyxl")
TABLE_LIMITS = JobLimits(seconds=30, megabytes=500)  # one file may hold a whole world's 200,000 rows
ODDS_LIMITS = JobLimits(seconds=5)
PICTURE_LIMITS = JobLimits(seconds=10, library="PIL.ImageFont")
JOURNAL_LIMITS = MAP_LIMITS = JobLimits(seconds=10)

# The workers at which the running task has a place. The tasks that it starts share those places.
_PLACED: ContextVar[tuple["Worker", ...]] = ContextVar("placed", default=())
_THE_BOT = Asker(server=0, user=None)


class Busy(Refusal):
    """The asker, or their server, has too many requests under way."""

    # By which the benchmark knows these answers.
    WORDS = OWN, SERVER = "I am still working on your earlier", "I am busy with other"


class Worker:
    """One kind of job: its limits, the pool that runs it, and how many requests one server may have."""

    def __init__(
        self,
        kind: str = "requests",
        limits: JobLimits = ORDER_LIMITS,
        pool: WorkerPool | None = None,
        places: int = SERVER_PLACES,
    ) -> None:
        self._kind = kind
        self._limits = limits
        self._pool = pool or WorkerPool(1)
        self._places = places
        self._requests: list[Asker] = []

    @contextmanager
    def place(self, asker: Asker) -> Iterator[None]:
        """Count a block as one request, so that none of its jobs is refused once it has begun."""
        if self in _PLACED.get() or asker.user is None:  # the bot's own work is never refused
            yield
            return
        others = self._requests
        if sum(other.user == asker.user for other in others) >= USER_PLACES:
            raise Busy(f"{Busy.OWN} {self._kind}. Try again when those are answered.")
        if sum(other.server == asker.server for other in others) >= self._places:
            raise Busy(f"{Busy.SERVER} {self._kind} in this server. Please try again in a minute.")
        self._requests.append(asker)
        placed = _PLACED.set((*_PLACED.get(), self))
        try:
            yield
        finally:
            _PLACED.reset(placed)
            self._requests.remove(asker)

    async def run(
        self,
        asker: Asker,
        job: Callable[[*_Arguments], _Result],
        *arguments: *_Arguments,
        brief: bool = False,
    ) -> _Result:
        """Return a job's result. The job, its arguments and its result are pickled.

        A `brief` job takes about a twentieth of a second, and may run on any process that is idle.
        """
        with self.place(asker):
            result: _Result = await self._pool.run(asker, self._limits, job, arguments, brief)
        return result

    def stop(self) -> None:
        self._pool.stop()


class Workers:
    """The workers of one bot, by the kind of job that they take."""

    def __init__(self) -> None:
        cores = os.cpu_count() or 1
        size, every_core = (max(2, min(count, MOST_PROCESSES)) for count in (cores - 1, cores))
        # Jobs share a pool only with others of about their length, since a running job is never interrupted.
        # Use of any pool counts in all, so a server that loads each of them comes last in each.
        use = RecentUse()
        short, long = WorkerPool(size, use), WorkerPool(size, use)
        shared = WorkerPool(every_core, use, kept=KEPT_READY)
        self.orders = Worker("orders", ORDER_LIMITS, short)
        self.journals = Worker("journal requests", JOURNAL_LIMITS, short)
        self.journal_files = Worker("journal files", JOURNAL_LIMITS, shared)
        self.files = Worker("files", UPLOAD_LIMITS, shared)
        self.maps = Worker("maps", MAP_LIMITS, shared)
        self.odds = Worker("odds", ODDS_LIMITS, shared)
        self.pictures = Worker("pictures", PICTURE_LIMITS, shared, PICTURE_PLACES)
        self.tables = Worker("tables", TABLE_LIMITS, long)
        self.long_orders = Worker("long orders", ORDER_LIMITS, long)

    async def start(self, warm_up: Callable[[], None]) -> None:
        """Start the workers that are kept ready, with a job for each. One that fails starts when needed."""
        with suppress(OverLimit, WorkerDied):
            await together(*(self.pictures.run(_THE_BOT, warm_up, brief=True) for _ in range(KEPT_READY)))

    def stop(self) -> None:
        for worker in (self.orders, self.journals, self.files, self.odds, self.pictures, self.long_orders):
            worker.stop()
