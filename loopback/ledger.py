"""A running bot's database, seen from outside: for bringing ticks forward, and for checking the results."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, Self

from sqlalchemy import ColumnElement, Row, func, select

from bot.play.documents import dump, load
from bot.play.record import PartyRecord, Schedule
from bot.play.schedule.timetable import read_timetable
from bot.store import outbox, parties, tables
from bot.store.store import Shards, Store
from bot.store.tables import journal

_parties = tables.parties
_HAS_CARDS = _parties.c.channel_id.in_(
    select(journal.c.channel_id).where(journal.c.post_after < outbox.PARKED)
)


class Ledger:
    """The database, open for the length of an `async with`."""

    def __init__(self, url: str) -> None:
        self.store = Store(url)

    async def __aenter__(self) -> Self:
        """Connections open when they are first needed."""
        return self

    async def __aexit__(self, *_: object) -> None:
        """Close them."""
        await self.store.close()

    async def record(self, channel: int) -> PartyRecord:
        """Return a channel's stored record."""
        async with self.store.read() as connection:
            return load(await parties.read(connection, channel) or "")

    @asynccontextmanager
    async def rigged(self, channel: int) -> AsyncIterator[PartyRecord]:
        """Change a stored record under its lock."""
        async with self.store.write() as connection:
            locked = await parties.lock(connection, channel)
            assert locked
            yield (record := load(locked.document))
            await parties.save(connection, channel, dump(record), record.due_at)

    async def make_due(self, channel: int, seconds: int = 0) -> bool:
        """Give a party a tick that is due so soon, and no other for a day. Return False if it has one.

        The bot sees it on starting, within a minute, or just after an action on this party.
        """
        now = int(time.time())
        async with self.rigged(channel) as record:
            if record.schedule and record.schedule.next_tick <= now + seconds:
                record.schedule.paused = False
                return False
            record.schedule = Schedule(
                read_timetable("every 24h", "UTC", None, now - 60), "period", now + seconds
            )
        return True

    async def entries(self, channel: int, *labels: str) -> Sequence[Row[Any]]:
        """Return a party's journal in order, or only the entries with these labels."""
        query = select(journal).where(journal.c.channel_id == channel).order_by(journal.c.number)
        async with self.store.read() as connection:
            return [row for row in await connection.execute(query) if not labels or row.label in labels]

    async def published(self, channel: int) -> str | None:
        """Return the discoveries that a party's world has from it."""
        rows = tables.world_parties
        async with self.store.read() as connection:
            return await connection.scalar(select(rows.c.discovered).where(rows.c.channel_id == channel))

    async def until_none(self, condition: ColumnElement[bool], patience: float = 90) -> None:
        """Wait until no party meets a condition, or raise `TimeoutError`."""
        async with asyncio.timeout(patience):
            while True:
                async with self.store.read() as connection:
                    if not await connection.scalar(
                        select(func.count()).select_from(_parties).where(condition)
                    ):
                        return
                await asyncio.sleep(0.02)

    async def until_quiet(self) -> None:
        """Wait until no tick is due and no card is waiting, but for those that are parked or have gone."""
        await self.until_none(Shards().live_parties & ((_parties.c.due_at <= int(time.time())) | _HAS_CARDS))

    async def until_delivered(self, channel: int) -> None:
        """Wait until the bot has recorded that one channel's cards have arrived."""
        await self.until_none((_parties.c.channel_id == channel) & _HAS_CARDS)
