"""Queries on the journal: its entries, and the undo history that they carry."""

import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Boolean, bindparam, case, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.prepared import Prepared
from bot.store.rows import Entry, Row
from bot.store.tables import journal

_c = journal.c
_this_party = _c.channel_id == bindparam("channel")
_has_snapshot = _this_party & _c.before.is_not(None)
_APPEND = Prepared(insert(journal))

_REVISE = Prepared(
    update(journal)
    .where(_this_party, _c.number == bindparam("entry"))
    .values(events=bindparam("new_events"), at=bindparam("now"))
)

_earlier = journal.alias("earlier")
_moment_before = (
    select(_earlier.c.moment)
    .where(_earlier.c.channel_id == _c.channel_id, _earlier.c.number < _c.number)
    .order_by(_earlier.c.number.desc())
    .limit(1)
    .scalar_subquery()
)
# An answer may set the march going, and have a second entry for that. Both are stored with its end.
_moment = case((_c.undo_kind == "answer", func.coalesce(_moment_before, _c.moment)), else_=_c.moment)
_READABLE = select(
    _c.number, _c.card, _moment, _c.label, _c.undo_kind, _c.undone, _c.secret, _c.events
).where(_this_party)
in_range = (
    _this_party
    & (_c.number > bindparam("above"))
    & (_c.number < bindparam("below"))
    & (~_c.secret | bindparam("secrets", type_=Boolean))
)
_PAGE = Prepared(_READABLE.where(in_range).order_by(_c.number.desc()).limit(bindparam("most")))
_OF_CARD = Prepared(
    _READABLE.where(~_c.secret, _c.card == bindparam("first"), _c.number >= bindparam("first")).order_by(
        _c.number
    )
)

_is_edit = (_c.undo_kind == "edit") | (_c.undo_kind == "aside")
_latest = (
    select(
        _c.number,
        _c.moment,
        _c.user_id,
        _c.undo_kind,
        case((_is_edit & _c.events.contains(bindparam("tag")), _c.events)).label("events"),
    )
    .where(_this_party, ~_c.secret)
    .order_by(_c.number.desc())
    .limit(bindparam("most"))
    .subquery()
)
_ACTS = Prepared(
    select(_latest)
    .where((_latest.c.user_id == bindparam("user")) | _latest.c.events.is_not(None))
    .order_by(_latest.c.number)
)

_last_step = select(func.max(_c.number)).where(_has_snapshot).scalar_subquery()
_standing = _this_party & (_c.undo_kind != "aside") & ~_c.undone
_SINCE_LAST_STEP = Prepared(
    select(_c.number, _c.label, _c.undo_kind, _c.before).where(_standing, _c.number >= _last_step)
)
_MARK_UNDONE = Prepared(
    update(journal).where(_standing, _c.number >= bindparam("first")).values(undone=True, before=None)
)
_newest_spare = (
    select(_c.number).where(_has_snapshot).order_by(_c.number.desc()).offset(bindparam("keep")).limit(1)
)
_PRUNE = Prepared(
    update(journal).where(_has_snapshot, _c.number <= _newest_spare.scalar_subquery()).values(before=None)
)

FIRST, LAST = -1, 2**63 - 1  # below and above every entry's number


@dataclass(frozen=True, slots=True)
class Act:
    """Who made an entry, and the game time at which their action ended."""

    number: int
    moment: int
    user: int | None
    undo_kind: str
    events: str | None


@dataclass(frozen=True, slots=True)
class UndoStep:
    """The latest order that undo can take back."""

    number: int
    label: str
    before: str
    undo_kind: str
    since: Counter[str]  # how many entries of each kind came after it


def _pack(document: str) -> bytes:
    return zlib.compress(document.encode(), 1)


def _unpack(snapshot: bytes) -> str:
    """Return a snapshot's document, or no text if it is damaged."""
    try:
        return zlib.decompress(snapshot).decode()
    except zlib.error:
        return ""


async def append(connection: AsyncConnection, entry: Entry, **columns: object) -> None:
    await _APPEND.run(
        connection,
        number=entry.number,
        card=entry.card,
        moment=entry.moment,
        label=entry.label,
        undo_kind=entry.undo_kind,
        secret=entry.secret,
        undone=False,
        events=entry.events,
        post=None if entry.secret else entry.post,
        before=_pack(entry.before) if entry.before else None,
        **columns,
    )


async def revise(connection: AsyncConnection, channel: int, number: int, events: str, at: int) -> None:
    """Replace an entry's events. It is dated anew, since a wrong clock is found by the dates of entries."""
    await _REVISE.run(connection, channel=channel, entry=number, new_events=events, now=at)


def _read_rows(rows: Sequence[Sequence[Any]]) -> list[Row]:
    return [
        Row(number, card, moment, label, undo_kind, bool(undone), bool(secret), events)
        for number, card, moment, label, undo_kind, undone, secret, events in rows
    ]


async def page(
    connection: AsyncConnection, channel: int, below: int, most: int, secrets: bool, above: int = FIRST
) -> list[Row]:
    """Return the latest entries between two numbers, newest first."""
    return _read_rows(
        await _PAGE.run(connection, channel=channel, above=above, below=below, most=most, secrets=secrets)
    )


async def of_card(connection: AsyncConnection, channel: int, card: int) -> list[Row]:
    """Return the public entries that one card tells of, in order."""
    return _read_rows(await _OF_CARD.run(connection, channel=channel, first=card))


async def acts(connection: AsyncConnection, channel: int, user: int, tag: str, among: int) -> list[Act]:
    """Return in order, from among the latest public entries, a user's own and those that are wanted.

    Edits and asides whose events mention a tag are wanted, and only they come with their events.
    """
    rows = await _ACTS.run(connection, channel=channel, user=user, tag=tag, most=among)
    return [Act(*row) for row in rows]


async def count_by(connection: AsyncConnection, channel: int, user: int) -> int:
    query = select(func.count()).where(_c.channel_id == channel, _c.user_id == user)
    return await connection.scalar(query) or 0


async def events_by(connection: AsyncConnection, channel: int, user: int, label: str, most: int) -> list[str]:
    """Return the events of a user's latest entries of one kind, oldest first."""
    theirs = select(_c.events).where(_c.channel_id == channel, _c.user_id == user, _c.label == label)
    return [*await connection.scalars(theirs.order_by(_c.number.desc()).limit(most))][::-1]


async def last_step(connection: AsyncConnection, channel: int) -> UndoStep | None:
    rows = await _SINCE_LAST_STEP.run(connection, channel=channel)
    for number, label, undo_kind, before in rows:
        if before:
            since = Counter(kind for later, _, kind, _ in rows if later > number)
            return UndoStep(number, label, _unpack(before), undo_kind, since)
    return None


async def mark_undone(connection: AsyncConnection, channel: int, first: int) -> None:
    await _MARK_UNDONE.run(connection, channel=channel, first=first)


async def prune(connection: AsyncConnection, channel: int, keep: int) -> None:
    """Drop all but the latest `keep` undo snapshots. The entries themselves stay."""
    await _PRUNE.run(connection, channel=channel, keep=keep)


@dataclass(slots=True)
class Contents:
    """The parts of an entry that can hold someone's data."""

    number: int
    card: int
    moment: int
    user: int | None
    events: str
    post: str | None
    before: str | None


async def contents(connection: AsyncConnection, channel: int, above: int, most: int) -> Sequence[Contents]:
    query = select(_c.number, _c.card, _c.moment, _c.user_id, _c.events, _c.post, _c.before).where(
        _c.channel_id == channel, _c.number > above
    )
    rows = await connection.execute(query.order_by(_c.number).limit(most))
    return [
        Contents(number, card, moment, user, events, post, before and _unpack(before))
        for number, card, moment, user, events, post, before in rows
    ]


async def newest_unposted(connection: AsyncConnection, channel: int) -> int | None:
    query = select(_c.number).where(_c.channel_id == channel, _c.post_after.is_not(None))
    return max(await connection.scalars(query), default=None)


async def rewrite(connection: AsyncConnection, channel: int, entry: Contents) -> None:
    """Store an entry's changed contents. One that is left with no card leaves the outbox."""
    values = {"user_id": entry.user, "events": entry.events, "post": entry.post}
    if entry.post is None:
        values["post_after"] = None
    await connection.execute(
        update(journal)
        .where(_c.channel_id == channel, _c.number == entry.number)
        .values(before=_pack(entry.before) if entry.before else None, **values)
    )
