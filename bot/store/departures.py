"""Parties whose server or channel has gone. Their data is kept for a while in case it was a mistake."""

from collections.abc import Sequence

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.store import Shards
from bot.store.tables import parties

KEPT_SECONDS = 30 * 86_400

_c = parties.c


async def left_guild(connection: AsyncConnection, guild: int, now: int) -> None:
    await connection.execute(
        update(parties).where(_c.guild_id == guild, _c.left_at.is_(None)).values(left_at=now)
    )


async def rejoined_guild(connection: AsyncConnection, guild: int) -> None:
    await connection.execute(
        update(parties).where(_c.guild_id == guild, _c.left_at.is_not(None)).values(left_at=None)
    )


async def channel_deleted(connection: AsyncConnection, channel: int, now: int) -> None:
    gone = (_c.channel_id == channel) | (_c.parent_id == channel)
    await connection.execute(update(parties).where(gone, _c.deleted_at.is_(None)).values(deleted_at=now))


async def guilds(connection: AsyncConnection, shards: Shards) -> Sequence[tuple[int, bool]]:
    """Return each server that has a party, and whether the bot is recorded as having left it."""
    query = select(_c.guild_id, _c.left_at.is_not(None)).where(shards.own_parties).distinct()
    return [(guild, bool(left)) for guild, left in await connection.execute(query)]


async def places(connection: AsyncConnection, shards: Shards) -> Sequence[tuple[int, int, int | None]]:
    """Return the server, channel and parent channel of each party that is not known to have gone."""
    query = select(_c.guild_id, _c.channel_id, _c.parent_id).where(shards.live_parties)
    return [(guild, channel, parent) for guild, channel, parent in await connection.execute(query)]


async def expired(connection: AsyncConnection, shards: Shards, now: int) -> Sequence[int]:
    limit = now - KEPT_SECONDS
    query = select(_c.channel_id).where(shards.own_parties, (_c.left_at <= limit) | (_c.deleted_at <= limit))
    return (await connection.scalars(query)).all()
