"""Queries on the cards that are still to be posted."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import bindparam, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.prepared import Prepared
from bot.store.store import Shards
from bot.store.tables import journal, parties

_c = journal.c
_waiting = _c.post_after.is_not(None)
_in_channel = (_c.channel_id == bindparam("channel")) & _waiting
_WAITING = Prepared(select(_c.number, _c.post, _c.replied, _c.post_after).where(_in_channel))
_DELIVERED = Prepared(
    update(journal)
    .where(_c.channel_id == bindparam("channel"), _c.number == bindparam("entry"))
    .values(post=None, post_after=None)
)

# The `post_after` of cards for a channel that refuses them. They wait for someone to use a command there.
PARKED = 2**62
# A card that has waited so many seconds is overdue. Its party then has no tick, reminder or deadline.
# It is half of the shortest deadline, so that none can pass before its card is seen.
OVERDUE_AFTER = 30


@dataclass(frozen=True, slots=True)
class Post:
    number: int
    card: str
    replied: bool
    due_at: int

    @property
    def parked(self) -> bool:
        return self.due_at == PARKED

    def is_overdue(self, now: float) -> bool:
        return now - self.due_at > OVERDUE_AFTER


@dataclass(frozen=True, slots=True)
class Address:
    """Where a party's cards go. `parent` is the channel that a thread is in."""

    channel: int
    server: int
    parent: int | None


async def waiting(connection: AsyncConnection, channel: int) -> list[Post]:
    """Return a channel's cards in order."""
    # Sorted here: asked for an order, the database would walk the party's whole journal to get it.
    rows = await _WAITING.run(connection, channel=channel)
    posts = [Post(number, card, bool(replied), after) for number, card, replied, after in rows]
    return sorted(posts, key=lambda post: post.number)


async def address(connection: AsyncConnection, channel: int) -> Address | None:
    query = select(parties.c.guild_id, parties.c.parent_id).where(parties.c.channel_id == channel)
    row = (await connection.execute(query)).first()
    return Address(channel, *row) if row else None


async def delivered(connection: AsyncConnection, channel: int, number: int) -> None:
    await _DELIVERED.run(connection, channel=channel, entry=number)


async def mark_replied(connection: AsyncConnection, channel: int, number: int) -> None:
    await connection.execute(
        update(journal).where(_c.channel_id == channel, _c.number == number).values(replied=True)
    )


async def park(connection: AsyncConnection, channel: int) -> None:
    await connection.execute(
        update(journal).where(_in_channel).values(post_after=PARKED), {"channel": channel}
    )


async def channels(connection: AsyncConnection, shards: Shards, most: int) -> Sequence[tuple[int, int]]:
    """Return channels that have cards waiting, each with the time to try it, soonest first."""
    soonest = func.min(_c.post_after)
    live = (
        select(parties.c.channel_id)
        .where(parties.c.channel_id == _c.channel_id, shards.live_parties)
        .exists()
    )
    query = (
        select(_c.channel_id, soonest).where(_waiting, _c.post_after < PARKED, live).group_by(_c.channel_id)
    )
    return [
        (channel, after) for channel, after in await connection.execute(query.order_by(soonest).limit(most))
    ]
