"""Queries on the health of the whole database."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.outbox import PARKED
from bot.store.store import Shards
from bot.store.tables import failures, journal, parties, world_parties, worlds

BATCH = 500


@dataclass(frozen=True, slots=True)
class Survey:
    """Counts of parties."""

    live: int
    gone: int  # their server or channel has gone, and they are waiting to be erased
    overdue: int  # with a late tick, reminder or deadline that is not waiting for a late card
    failing: int  # whose tick is being tried again
    unposted: int  # with a late card
    parked: int  # whose channel refuses cards


async def survey(connection: AsyncConnection, late_before: int) -> Survey:
    live, after = Shards().live_parties, journal.c.post_after

    def has_card(condition: ColumnElement[bool]) -> ColumnElement[bool]:
        return live & parties.c.channel_id.in_(
            select(journal.c.channel_id).where(after.is_not(None), condition)
        )

    conditions = (
        live,
        ~live,
        live & (parties.c.due_at < late_before) & ~has_card(after < late_before),
        live & parties.c.due_at.is_not(None) & parties.c.channel_id.in_(select(failures.c.channel_id)),
        has_card(after < late_before),
        has_card(after == PARKED),
    )
    query = select(*(func.count().filter(condition) for condition in conditions)).select_from(parties)
    counts: list[int] = list((await connection.execute(query)).one())
    return Survey(*counts)


async def damage(connection: AsyncConnection) -> str | None:
    """Return the first fault in a SQLite file, if it has one. PostgreSQL's server minds its own files."""
    if connection.dialect.name != "sqlite":
        return None
    verdict = str((await connection.exec_driver_sql("PRAGMA integrity_check(1)")).scalar())
    return None if verdict == "ok" else " ".join(verdict.split())


async def documents(connection: AsyncConnection) -> AsyncIterator[tuple[int, str, str | None]]:
    """Yield every party's channel, its document and its world's."""
    channel, last = parties.c.channel_id, -1
    query = (
        select(channel, parties.c.document, worlds.c.document)
        .outerjoin_from(parties, world_parties, world_parties.c.channel_id == channel)
        .outerjoin(worlds, worlds.c.id == world_parties.c.world_id)
        .order_by(channel)
        .limit(BATCH)
    )
    while rows := (await connection.execute(query.where(channel > last))).all():
        for last, document, world in rows:
            yield last, document, world
