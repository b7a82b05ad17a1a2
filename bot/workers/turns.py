"""Whose job runs next."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass

HALF_LIFE_SECONDS = 30
_NEGLIGIBLE_SECONDS = 0.001


@dataclass(frozen=True, slots=True)
class Asker:
    """Whom a job is for. With no user, it is the bot's own work for that server."""

    server: int
    user: int | None


class RecentUse:
    """The seconds for which each server and each user has lately kept workers.

    An asker's use is their server's plus their own, so neither many users in one server nor one user in many
    servers gains by it.
    """

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock = clock
        self._used: dict[tuple[str, int], float] = {}
        self._halved_at = clock()

    def of(self, asker: Asker) -> float:
        self._forget_old_use()
        return sum(self._used.get(account, 0) for account in _accounts(asker))

    @contextmanager
    def charging(self, asker: Asker) -> Iterator[None]:
        started = self._clock()
        try:
            yield
        finally:
            self._forget_old_use()
            for account in _accounts(asker):
                self._used[account] = self._used.get(account, 0) + self._clock() - started

    def _forget_old_use(self) -> None:
        if halvings := (self._clock() - self._halved_at) // HALF_LIFE_SECONDS:
            self._halved_at += halvings * HALF_LIFE_SECONDS
            kept = 0.5**halvings
            self._used = {
                account: seconds * kept
                for account, seconds in self._used.items()
                if seconds * kept > _NEGLIGIBLE_SECONDS
            }


@dataclass(frozen=True, slots=True)
class _Job:
    asker: Asker
    brief: bool


class FairTurns:
    """Hands out numbered slots, first to whoever has lately used workers least.

    A user's share is one slot at a time, and a server's is all but one. A brief job may borrow a slot beyond
    that, if nobody within their share is waiting. So a neighbour waits no longer than one brief job for it.
    """

    def __init__(self, slots: int, use: RecentUse) -> None:
        self._slots = slots
        self._use = use
        self._holders: dict[int, _Job] = {}
        self._waiting: dict[asyncio.Future[int], _Job] = {}

    @asynccontextmanager
    async def turn(self, asker: Asker, *, brief: bool = False) -> AsyncIterator[int]:
        """Wait for a slot, and hold it for the block. The lowest free slot is the one given."""
        loop = asyncio.get_running_loop()
        granted: asyncio.Future[int] = loop.create_future()
        self._waiting[granted] = _Job(asker, brief)
        self._grant()
        try:
            slot = await granted
            with self._use.charging(asker):
                yield slot
        finally:
            self._waiting.pop(granted, None)
            if granted.done() and not granted.cancelled():
                del self._holders[granted.result()]
                # Not at once: work that is cut into short jobs must be able to ask for its next one first,
                # or it would wait behind one long job for each of its own.
                loop.call_soon(self._grant)

    def _grant(self) -> None:
        for slot in range(self._slots):
            if slot in self._holders:
                continue
            ready = [each for each, job in self._waiting.items() if not each.done() and self._may_run(job)]
            if not ready:
                return
            first = min(ready, key=lambda each: self._rank(self._waiting[each]))
            self._holders[slot] = self._waiting.pop(first)
            first.set_result(slot)

    def _may_run(self, job: _Job) -> bool:
        longer = [each for each in self._holders.values() if not each.brief]
        return job.brief or self._is_in_share(job.asker, longer)

    def _rank(self, job: _Job) -> tuple[bool, float, bool]:
        """Of one asker's jobs the brief go last, since they come in long runs."""
        return not self._is_in_share(job.asker, self._holders.values()), self._use.of(job.asker), job.brief

    def _is_in_share(self, asker: Asker, running: Iterable[_Job]) -> bool:
        holders = [job.asker for job in running]
        if asker.user is not None and any(holder.user == asker.user for holder in holders):
            return False
        return sum(holder.server == asker.server for holder in holders) < max(1, self._slots - 1)


def _accounts(asker: Asker) -> list[tuple[str, int]]:
    if asker.user is None:
        return [("server", asker.server)]
    return [("server", asker.server), ("user", asker.user)]
