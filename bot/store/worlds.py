"""Queries on worlds. A party has no rows here until its world is first changed or shared."""

import secrets
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.prepared import Prepared
from bot.store.store import Shards
from bot.store.tables import parties, people, world_parties, world_parts, worlds

_others = world_parties.alias()
_own_row = world_parties.c.channel_id == bindparam("channel")
_own_id = select(world_parties.c.world_id).where(_own_row).scalar_subquery()
# Columns for the statement that loads a party, so that its world costs no statement of its own.
OF_THE_PARTY = (
    _own_id,
    select(worlds.c.document).where(worlds.c.id == _own_id).scalar_subquery(),
    select(func.aggregate_strings(_others.c.discovered, " "))
    .where(_others.c.world_id == _own_id, _others.c.channel_id != bindparam("channel"))
    .scalar_subquery(),
)
_PUBLISH = Prepared(update(world_parties).where(_own_row).values(discovered=bindparam("text")))


@dataclass(frozen=True, slots=True)
class WorldRow:
    id: int | None = None
    document: str | None = None
    discovered_by_others: str | None = None  # with spaces between, and None if there is no other party


async def create(connection: AsyncConnection, channel: int, document: str) -> int:
    """Store a party's own world, and return its id."""
    id = secrets.randbits(63)
    await connection.execute(insert(worlds).values(id=id, document=document))
    await add_party(connection, id, channel)
    return id


async def add_party(connection: AsyncConnection, id: int, channel: int) -> None:
    await connection.execute(insert(world_parties).values(channel_id=channel, world_id=id, discovered=""))


async def lock(connection: AsyncConnection, id: int) -> str | None:
    """Load a world for changing. A party's row is always locked before its world's."""
    query = select(worlds.c.document).where(worlds.c.id == id).with_for_update()
    document: str | None = await connection.scalar(query)
    return document


async def save(connection: AsyncConnection, id: int, document: str) -> None:
    await connection.execute(update(worlds).where(worlds.c.id == id).values(document=document))


async def publish(connection: AsyncConnection, channel: int, discovered: str) -> None:
    """Store what a party has discovered, for the others in its world to read."""
    await _PUBLISH.run(connection, channel=channel, text=discovered)


async def read_parts(connection: AsyncConnection, id: int, wanted: Collection[str]) -> dict[str, bytes]:
    c = world_parts.c
    query = select(c.id, c.packed).where(c.world_id == id, c.id.in_(wanted))
    return dict((await connection.execute(query)).all())


async def keep_parts(
    connection: AsyncConnection, id: int, kept: Collection[str], new: Mapping[str, tuple[int, bytes]]
) -> tuple[int, int]:
    """Add the new parts and delete any that are not kept. Return the size of them all, and as packed."""
    c = world_parts.c
    await connection.execute(delete(world_parts).where(c.world_id == id, c.id.not_in(kept)))
    if new:
        rows = [{"id": part, "length": length, "packed": packed} for part, (length, packed) in new.items()]
        await connection.execute(insert(world_parts).values(world_id=id), rows)
    sizes = select(func.sum(c.length), func.sum(func.length(c.packed))).where(c.world_id == id)
    length, packed_length = (await connection.execute(sizes)).one()
    return length or 0, packed_length or 0


async def channels_in(connection: AsyncConnection, id: int) -> Sequence[int]:
    query = select(world_parties.c.channel_id).where(world_parties.c.world_id == id)
    return (await connection.scalars(query.order_by(world_parties.c.channel_id))).all()


async def remove_party(connection: AsyncConnection, id: int, channel: int) -> str:
    """Take a party out of a locked world, which goes with its last. Return what the party had published."""
    removal = delete(world_parties).where(_own_row).returning(world_parties.c.discovered)
    published: str = (await connection.execute(removal, {"channel": channel})).scalar_one()
    if not await channels_in(connection, id):
        await connection.execute(delete(world_parts).where(world_parts.c.world_id == id))
        await connection.execute(delete(worlds).where(worlds.c.id == id))
    return published


async def parties_of(connection: AsyncConnection, guild: int, user: int, most: int) -> list[tuple[int, str]]:
    """Return the channel and document of each party on a server in which a user has had a part."""
    query = (
        select(parties.c.channel_id, parties.c.document)
        .join(people, people.c.channel_id == parties.c.channel_id)
        .where(people.c.user_id == user, parties.c.guild_id == guild, Shards().live_parties)
        .order_by(parties.c.channel_id.desc())
        .limit(most)
    )
    return [(channel, document) for channel, document in await connection.execute(query)]
