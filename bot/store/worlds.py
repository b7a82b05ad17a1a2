"""Queries on worlds. A party has no rows here until its world is first changed or shared."""

import secrets
from collections.abc import Collection, Sequence

from sqlalchemy import bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.prepared import Prepared
from bot.store.store import Shards
from bot.store.tables import parties, people, world_parties, world_parts, worlds

HEAD = 1200  # characters, which hold the longest name and seed and the most GMs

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
_this_world = worlds.c.id == bindparam("world")
_CREATE = Prepared(insert(worlds).values(id=bindparam("world"), document=bindparam("text")))
_ADD_PARTY = Prepared(
    insert(world_parties).values(channel_id=bindparam("channel"), world_id=bindparam("world"), discovered="")
)
_LOCK = Prepared(select(worlds.c.document).where(_this_world).with_for_update())
_SAVE = Prepared(update(worlds).where(_this_world).values(document=bindparam("text")))
_its_parts = world_parts.c.world_id == bindparam("world")
_ADD_PART = Prepared(
    insert(world_parts).values(
        world_id=bindparam("world"), id=bindparam("part"), length=bindparam("size"), packed=bindparam("data")
    )
)
_DROP_PART = Prepared(delete(world_parts).where(_its_parts, world_parts.c.id == bindparam("part")))
_SIZES = Prepared(
    select(func.sum(world_parts.c.length), func.sum(func.length(world_parts.c.packed))).where(_its_parts)
)


async def create(connection: AsyncConnection, channel: int, document: str) -> int:
    """Store a party's own world, and return its id."""
    id = secrets.randbits(63)
    await _CREATE.run(connection, world=id, text=document)
    await add_party(connection, id, channel)
    return id


async def add_party(connection: AsyncConnection, id: int, channel: int) -> None:
    await _ADD_PARTY.run(connection, channel=channel, world=id)


async def lock(connection: AsyncConnection, id: int) -> str | None:
    """Load a world for changing. A party's row is always locked before its world's."""
    rows = await _LOCK.run(connection, world=id)
    return rows[0][0] if rows else None


async def save(connection: AsyncConnection, id: int, document: str) -> None:
    await _SAVE.run(connection, world=id, text=document)


async def publish(connection: AsyncConnection, channel: int, discovered: str) -> None:
    """Store what a party has discovered, for the others in its world to read."""
    await _PUBLISH.run(connection, channel=channel, text=discovered)


async def read_parts(connection: AsyncConnection, id: int, wanted: Collection[str]) -> dict[str, bytes]:
    c = world_parts.c
    query = select(c.id, c.packed).where(c.world_id == id, c.id.in_(wanted))
    return dict((await connection.execute(query)).all())


async def add_part(connection: AsyncConnection, id: int, part: str, length: int, packed: bytes) -> None:
    await _ADD_PART.run(connection, world=id, part=part, size=length, data=packed)


async def drop_part(connection: AsyncConnection, id: int, part: str) -> None:
    await _DROP_PART.run(connection, world=id, part=part)


async def sizes(connection: AsyncConnection, id: int) -> tuple[int, int]:
    """Return the length of all a world's parts, and their length as packed."""
    ((length, packed),) = await _SIZES.run(connection, world=id)
    return length or 0, packed or 0


async def channels_in(connection: AsyncConnection, id: int) -> Sequence[int]:
    query = select(world_parties.c.channel_id).where(world_parties.c.world_id == id)
    return (await connection.scalars(query.order_by(world_parties.c.channel_id))).all()


async def documents_of_others(connection: AsyncConnection, channel: int) -> list[str]:
    """Return the document of each other party in a party's world."""
    query = (
        select(parties.c.document)
        .join(_others, _others.c.channel_id == parties.c.channel_id)
        .where(_others.c.world_id == _own_id, _others.c.channel_id != bindparam("channel"))
        .order_by(parties.c.channel_id)
    )
    return list(await connection.scalars(query, {"channel": channel}))


async def remove_party(connection: AsyncConnection, id: int, channel: int) -> str:
    """Take a party out of a locked world, which goes with its last. Return what the party had published."""
    removal = delete(world_parties).where(_own_row).returning(world_parties.c.discovered)
    published: str = (await connection.execute(removal, {"channel": channel})).scalar_one()
    if not await channels_in(connection, id):
        await connection.execute(delete(world_parts).where(world_parts.c.world_id == id))
        await connection.execute(delete(worlds).where(worlds.c.id == id))
    return published


async def parties_of(connection: AsyncConnection, guild: int, user: int, most: int) -> list[tuple[int, str]]:
    """Return each party on a server in which a user has had a part: its channel, and its document's head."""
    query = (
        select(parties.c.channel_id, func.substr(parties.c.document, 1, HEAD))
        .join(people, people.c.channel_id == parties.c.channel_id)
        .where(people.c.user_id == user, parties.c.guild_id == guild, Shards().live_parties)
        .order_by(parties.c.channel_id.desc())
        .limit(most)
    )
    return [(channel, document) for channel, document in await connection.execute(query)]
