"""Finding the parties that have something due, and erasing those that have long been gone."""

import logging
from collections.abc import Callable

from sqlalchemy.exc import DBAPIError

from bot.play.alarm import Alarm
from bot.play.desk import Desk, NoParty
from bot.play.schedule import Due, NothingDue
from bot.play.turn import Call, Present
from bot.store import departures, parties
from bot.store.store import Shards

log = logging.getLogger(__name__)

BATCH = 200
RETRY_SECONDS = 600
SWEEP_SECONDS = 3600


class Ticker:
    def __init__(
        self,
        desk: Desk,
        shards: Shards,
        present: Present,
        clock: Callable[[], float],
        posted: Callable[[], None],
    ) -> None:
        self.alarm = Alarm(self.run_due, clock)
        self._desk = desk
        self._shards = shards
        self._present = present
        self._clock = clock
        self._posted = posted
        self._swept_at = 0

    async def run_due(self) -> int | None:
        """Attend to a batch of the parties that are due, and return when the next will be."""
        store, now = self._desk.store, int(self._clock())
        async with store.read() as connection:
            channels = await parties.due(connection, self._shards, now, BATCH)
        for channel in channels:
            await self._attend(channel)
        if now >= self._swept_at + SWEEP_SECONDS:
            await self._sweep(now)
        async with store.read() as connection:
            return await parties.next_due(connection, self._shards)

    async def _attend(self, channel: int) -> None:
        now = int(self._clock())
        try:
            await self._desk.act(Call(channel, now), Due(), self._present)
        except (NothingDue, NoParty):
            return
        except (DBAPIError, OSError):
            raise  # the database is at fault, not the party
        except Exception:
            log.exception("The tick in channel %d failed, and will be tried again in 10 minutes", channel)
            async with self._desk.store.write() as connection:
                await parties.postpone(connection, channel, now + RETRY_SECONDS)
        self._posted()

    async def _sweep(self, now: int) -> None:
        store = self._desk.store
        async with store.read() as connection:
            channels = await departures.expired(connection, self._shards, now)
        for channel in channels:
            async with store.write() as connection:
                await parties.erase(connection, channel)
            log.info("Erased the party of channel %d, which has been gone for 30 days", channel)
        self._swept_at = now
