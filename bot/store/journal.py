"""Queries on the journal: its entries, and the undo history that they carry."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, bindparam, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.tables import journal

_c = journal.c
_this_party = _c.channel_id == bindparam("channel")
_APPEND = insert(journal)
_READABLE = select(_c.number, _c.user_id, _c.moment, _c.label, _c.undone, _c.secret, _c.events)
_PAGE = (
    _READABLE.where(_this_party, _c.number < bindparam("below"), ~_c.secret | bindparam("secrets"))
    .order_by(_c.number.desc())
    .limit(bindparam("most"))
)
_LAST_STEP = select(func.max(_c.number)).where(_this_party, _c.before.is_not(None)).scalar_subquery()
_SINCE_LAST_STEP = select(_c.number, _c.label, _c.nature, _c.before).where(
    _this_party, _c.number >= _LAST_STEP, _c.nature != "aside", ~_c.undone
)
_MARK_UNDONE = (
    update(journal)
    .where(_this_party, _c.number >= bindparam("first"), _c.nature != "aside", ~_c.undone)
    .values(undone=True, before=None)
)
LAST = 2**63 - 1


@dataclass(slots=True)
class Entry:
    """An entry to write. `before` is the document that undo would restore."""

    number: int
    card: int
    moment: int
    label: str
    nature: str
    events: str
    post: str | None
    secret: bool = False
    before: str | None = None


@dataclass(frozen=True, slots=True)
class Record:
    """An entry as it is read back."""

    number: int
    user: int | None
    moment: int
    label: str
    undone: bool
    secret: bool
    events: str


@dataclass(frozen=True, slots=True)
class Step:
    """The latest order that undo can take back."""

    number: int
    label: str
    before: str
    edits_since: int


def _pack(document: str) -> bytes:
    return zlib.compress(document.encode(), 1)


def _unpack(snapshot: bytes) -> str:
    return zlib.decompress(snapshot).decode()


async def append(connection: AsyncConnection, entry: Entry, **columns: Any) -> None:
    await connection.execute(
        _APPEND,
        {
            "number": entry.number,
            "card": entry.card,
            "moment": entry.moment,
            "label": entry.label,
            "nature": entry.nature,
            "secret": entry.secret,
            "undone": False,
            "events": entry.events,
            "post": None if entry.secret else entry.post,
            "before": _pack(entry.before) if entry.before else None,
            **columns,
        },
    )


async def page(
    connection: AsyncConnection, channel: int, below: int, most: int, secrets: bool
) -> list[Record]:
    """Return the entries before a number, newest first."""
    rows = await connection.execute(
        _PAGE, {"channel": channel, "below": below, "most": most, "secrets": secrets}
    )
    return [Record(*row) for row in rows]


async def _matching(
    connection: AsyncConnection, channel: int, condition: ColumnElement[bool]
) -> list[Record]:
    rows = await connection.execute(_READABLE.where(_c.channel_id == channel, condition).order_by(_c.number))
    return [Record(*row) for row in rows]


async def of_card(connection: AsyncConnection, channel: int, card: int) -> list[Record]:
    """Return the public entries that one card tells of, in order."""
    return await _matching(connection, channel, (_c.number >= card) & (_c.card == card) & ~_c.secret)


async def since_last_act(connection: AsyncConnection, channel: int, user: int) -> list[Record]:
    """Return the public entries that still stand, from a user's latest action on."""
    latest = select(func.max(_c.number)).where(_c.channel_id == channel, _c.user_id == user).scalar_subquery()
    return await _matching(
        connection, channel, (_c.number > func.coalesce(latest, 0)) & ~_c.secret & ~_c.undone
    )


async def count_by(connection: AsyncConnection, channel: int, user: int) -> int:
    query = select(func.count()).where(_c.channel_id == channel, _c.user_id == user)
    return await connection.scalar(query) or 0


async def last_step(connection: AsyncConnection, channel: int) -> Step | None:
    rows = (await connection.execute(_SINCE_LAST_STEP, {"channel": channel})).all()
    for row in rows:
        if row.before:
            edits = sum(later.nature == "edit" for later in rows)
            return Step(row.number, row.label, _unpack(row.before), edits)
    return None


async def mark_undone(connection: AsyncConnection, channel: int, first: int) -> None:
    await connection.execute(_MARK_UNDONE, {"channel": channel, "first": first})


async def prune(connection: AsyncConnection, channel: int, keep: int) -> None:
    """Drop all but the latest `keep` undo snapshots. The entries themselves stay."""
    snapshots = (_c.channel_id == channel) & _c.before.is_not(None)
    newest_spare = select(_c.number).where(snapshots).order_by(_c.number.desc()).offset(keep).limit(1)
    await connection.execute(
        update(journal).where(snapshots, _c.number <= newest_spare.scalar_subquery()).values(before=None)
    )


@dataclass(slots=True)
class Contents:
    """The parts of an entry that can hold someone's data."""

    number: int
    user: int | None
    events: str
    post: str | None
    before: str | None


async def contents(connection: AsyncConnection, channel: int, above: int, most: int) -> Sequence[Contents]:
    query = select(_c.number, _c.user_id, _c.events, _c.post, _c.before).where(
        _c.channel_id == channel, _c.number > above
    )
    rows = await connection.execute(query.order_by(_c.number).limit(most))
    return [
        Contents(number, user, events, post, before and _unpack(before))
        for number, user, events, post, before in rows
    ]


async def rewrite(connection: AsyncConnection, channel: int, entry: Contents) -> None:
    values = {"user_id": entry.user, "events": entry.events, "post": entry.post}
    await connection.execute(
        update(journal)
        .where(_c.channel_id == channel, _c.number == entry.number)
        .values(before=_pack(entry.before) if entry.before else None, **values)
    )
