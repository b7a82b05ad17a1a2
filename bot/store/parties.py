"""Queries on parties, and on the people in them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import BigInteger, bindparam, delete, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import insert_if_new
from bot.store.outbox import OVERDUE_AFTER
from bot.store.prepared import Prepared
from bot.store.rows import WorldRow
from bot.store.store import Shards
from bot.store.tables import failures, journal, parties, people
from bot.store.worlds import OF_THE_PARTY

_this_party = parties.c.channel_id == bindparam("channel")
_READ = Prepared(select(parties.c.document).where(_this_party))
_READ_WITH_WORLD = Prepared(select(parties.c.document, *OF_THE_PARTY).where(_this_party))
_at_first = parties.alias()
_LOCK = Prepared(
    select(
        select(_at_first.c.document).where(_at_first.c.channel_id == bindparam("channel")).scalar_subquery()
        == parties.c.document,
        parties.c.document,
        exists().where(journal.c.interaction_id == bindparam("interaction")),
        exists().where(journal.c.channel_id == bindparam("channel"), journal.c.post_after.is_not(None)),
        *OF_THE_PARTY,
    )
    .where(_this_party)
    .with_for_update(of=parties)
)
_SAVE = Prepared(
    update(parties).where(_this_party).values(document=bindparam("text"), due_at=bindparam("due"))
)
_person = bindparam("user", type_=BigInteger), bindparam("channel", type_=BigInteger)
_ENROL = Prepared(
    insert(people).from_select(
        list(people.c),
        select(*_person).where(
            ~exists().where(people.c.user_id == _person[0], people.c.channel_id == _person[1])
        ),
    )
)
_ERASE = [
    Prepared(delete(table).where(table.c.channel_id == bindparam("channel")))
    for table in (parties, journal, people, failures)
]


@dataclass(frozen=True, slots=True)
class Locked:
    document: str
    repeated: bool  # this interaction has been applied before
    backlog: bool  # cards are waiting to be posted
    world: WorldRow


@dataclass(frozen=True, slots=True)
class DueParty:
    channel: int
    guild: int
    failing: bool  # its last try failed


async def read(connection: AsyncConnection, channel: int) -> str | None:
    rows = await _READ.run(connection, channel=channel)
    return rows[0][0] if rows else None


async def read_with_world(connection: AsyncConnection, channel: int) -> tuple[str, WorldRow] | None:
    rows = await _READ_WITH_WORLD.run(connection, channel=channel)
    return (rows[0][0], WorldRow(*rows[0][1:])) if rows else None


async def lock(connection: AsyncConnection, channel: int, interaction: int | None = None) -> Locked | None:
    """Load a party for changing. Nobody else can change it until the transaction ends."""
    if not (rows := await _LOCK.run(connection, channel=channel, interaction=interaction)):
        return None
    unchanged, document, repeated, backlog, *world = rows[0]
    # After waiting for a row, PostgreSQL returns that row as it is now, but the journal as it was before.
    if not unchanged:
        return await lock(connection, channel, interaction)
    return Locked(document, bool(repeated), bool(backlog), WorldRow(*world))


async def create(
    connection: AsyncConnection, channel: int, guild: int, parent: int | None, document: str
) -> bool:
    """Store a new party, and return False instead if the channel has one."""
    row = {"channel_id": channel, "guild_id": guild, "parent_id": parent, "document": document}
    return (await connection.execute(insert_if_new(connection, parties), row)).rowcount == 1


async def save(connection: AsyncConnection, channel: int, document: str, due_at: int | None) -> None:
    await _SAVE.run(connection, channel=channel, text=document, due=due_at)


async def erase(connection: AsyncConnection, channel: int) -> None:
    for statement in _ERASE:
        await statement.run(connection, channel=channel)


async def due(connection: AsyncConnection, shards: Shards, now: int, most: int) -> list[DueParty]:
    """Return the parties with something due, the longest overdue first. Not those with an overdue card."""
    failing = exists().where(failures.c.channel_id == parties.c.channel_id)
    unheard = exists().where(
        journal.c.channel_id == parties.c.channel_id,
        journal.c.post_after.is_not(None),
        journal.c.post_after < now - OVERDUE_AFTER,
    )
    query = select(parties.c.channel_id, parties.c.guild_id, failing).where(
        parties.c.due_at <= now, shards.live_parties, ~unheard
    )
    return [DueParty(*row) for row in await connection.execute(query.order_by(parties.c.due_at).limit(most))]


async def next_due(connection: AsyncConnection, shards: Shards, after: int) -> int | None:
    query = select(func.min(parties.c.due_at)).where(parties.c.due_at > after, shards.live_parties)
    moment: int | None = await connection.scalar(query)
    return moment


async def postpone(connection: AsyncConnection, channel: int, until: int | None) -> None:
    await connection.execute(update(parties).where(parties.c.channel_id == channel).values(due_at=until))


async def enrol(connection: AsyncConnection, channel: int, users: Collection[int]) -> None:
    """Record that these users have a part in a party."""
    for user in users:
        await _ENROL.run(connection, user=user, channel=channel)


async def channels_of(connection: AsyncConnection, user: int) -> Sequence[int]:
    query = select(people.c.channel_id).where(people.c.user_id == user).order_by(people.c.channel_id)
    return (await connection.scalars(query)).all()


async def disenrol(connection: AsyncConnection, channel: int, user: int) -> None:
    await connection.execute(delete(people).where(people.c.user_id == user, people.c.channel_id == channel))
