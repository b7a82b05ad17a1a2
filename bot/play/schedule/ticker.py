"""Finding the parties that have something due, and attending to each in a task of its own."""

import asyncio
import logging
from collections.abc import Callable

from bot.play.alarm import RETRY_SECONDS, Alarm, wind_up
from bot.play.call import Call, WriteConflict
from bot.play.documents import load
from bot.play.entries import Present
from bot.play.schedule.actions import Due, NothingDue
from bot.play.schedule.retries import DrawNotice, record_failure
from bot.play.service import NoParty, PartyService
from bot.store import failures, parties
from bot.store.errors import DatabaseUnavailable
from bot.store.parties import DueParty
from bot.store.store import BackgroundStore, Shards

log = logging.getLogger(__name__)

BATCH = 200


class Ticker:
    """Ticks take turns at the database, so that a command never queues behind many of them.

    A tick that is in a worker holds no turn, so no other waits for it.
    """

    def __init__(
        self,
        service: PartyService,
        shards: Shards,
        present: Present,
        draw_notice: DrawNotice,
        clock: Callable[[], float],
        posted: Callable[[], None],
    ) -> None:
        self.alarm = Alarm(self.run_due, clock)
        self.followers: list[Alarm] = []  # rung after each run, so that they need no timers of their own
        self._store = BackgroundStore(service.store)
        self._service = service.using(self._store)
        self._shards = shards
        self._present = present
        self._draw_notice = draw_notice
        self._clock = clock
        self._posted = posted
        self._in_hand: dict[int, asyncio.Task[None]] = {}
        self._database_failed = False

    async def stop(self) -> None:
        await asyncio.gather(*(alarm.stop() for alarm in (self.alarm, *self.followers)))
        await wind_up(list(self._in_hand.values()))

    async def run_due(self) -> float | None:
        """Start on a batch of the parties that are due, and return when the next will be."""
        now, in_hand = int(self._clock()), set(self._in_hand)
        self._database_failed = False
        async with self._store.read() as connection:
            found = await parties.due(connection, self._shards, now, BATCH + len(in_hand))
        waiting = [party for party in found if party.channel not in in_hand]
        for party in waiting:
            if self.alarm.stopped or self._database_failed:
                break
            self._in_hand[party.channel] = asyncio.create_task(self._attend(party))
            await self._store.until_free()
        for follower in self.followers:
            follower.ring_by(self._clock())
        if self._database_failed:
            return self._clock() + RETRY_SECONDS
        if len(waiting) >= BATCH:
            return now
        async with self._store.read() as connection:
            return await parties.next_due(connection, self._shards, after=now)

    async def _attend(self, party: DueParty) -> None:
        again: float | None
        try:
            again = await self._try(party)
        except DatabaseUnavailable as trouble:
            log.error("%s The tick in channel %d will be tried again", trouble, party.channel)
            self._database_failed, again = True, self._clock() + RETRY_SECONDS
        except Exception:
            log.exception("The failure of the tick in channel %d could not be recorded", party.channel)
            again = None  # it is still due, so the alarm's next run finds it
        finally:
            del self._in_hand[party.channel]
        self.alarm.ring_by(again)

    async def _try(self, party: DueParty) -> int | None:
        """Do what is due for a party, and return when it next needs attention."""
        call = Call(party.channel, int(self._clock()), server=party.guild)
        try:
            again = await self._act(call)
        except NoParty:
            return None
        except WriteConflict:
            return call.now
        except DatabaseUnavailable:
            raise  # the database is at fault, not the party
        except Exception as error:
            again = await record_failure(
                self._store, call.channel, int(self._clock()), error, self._draw_notice
            )
        else:
            log.debug("Attended to channel %d", call.channel)
            if party.failing:
                async with self._store.write() as connection:
                    await failures.clear(connection, call.channel)
        self._posted()
        return again

    async def _act(self, call: Call) -> int | None:
        try:
            return (await self._service.act(call, Due(), self._present)).decision.due_at
        except NothingDue:
            # File the party under the time that its document gives, or it could come up as due for ever.
            async with self._store.write() as connection:
                if (locked := await parties.lock(connection, call.channel)) is None:
                    raise NoParty from None
                await parties.postpone(connection, call.channel, due_at := load(locked.document).due_at)
            return due_at
