"""The open database, and which part of it this process looks after."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, insert, select, true
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import connect, connect_for_reading
from bot.store.tables import facts, parties


@dataclass(frozen=True, slots=True)
class Shards:
    """The Discord shards that a process runs. It ticks and delivers for their servers alone."""

    count: int = 1
    ids: tuple[int, ...] = (0,)

    @property
    def share(self) -> float:
        return len(self.ids) / self.count

    @property
    def own_parties(self) -> ColumnElement[bool]:
        """The condition for the parties of these shards."""
        return (
            true() if self.share == 1 else (parties.c.guild_id.bitwise_rshift(22) % self.count).in_(self.ids)
        )

    @property
    def live_parties(self) -> ColumnElement[bool]:
        return self.own_parties & parties.c.left_at.is_(None) & parties.c.deleted_at.is_(None)


class Store:
    def __init__(self, url: str) -> None:
        self.url = url
        self._writer = connect(url)
        self._reader = connect_for_reading(url)

    def write(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """Begin a transaction, which commits when the block ends."""
        return self._writer.begin()

    def read(self) -> AsyncConnection:
        """Return a connection that takes no lock and waits for no writer."""
        return self._reader.connect()

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()

    async def recall(self, name: str) -> str | None:
        async with self.read() as connection:
            value: str | None = await connection.scalar(select(facts.c.value).where(facts.c.name == name))
        return value

    async def remember(self, name: str, value: str) -> None:
        async with self.write() as connection:
            await connection.execute(delete(facts).where(facts.c.name == name))
            await connection.execute(insert(facts).values(name=name, value=value))
