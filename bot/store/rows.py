"""The rows that workers handle. They are apart from their queries, so that no worker loads SQLAlchemy."""

from dataclasses import dataclass


@dataclass(slots=True)
class Entry:
    """An entry to write. `before` is the document that undo would restore."""

    number: int
    card: int
    moment: int
    label: str
    undo_kind: str
    events: str
    post: str | None
    secret: bool = False
    before: str | None = None


@dataclass(frozen=True, slots=True)
class Row:
    """An entry as it is read back."""

    number: int
    card: int
    moment: int  # its game time, unless its events give their own
    label: str
    undo_kind: str
    undone: bool
    secret: bool
    events: str


@dataclass(frozen=True, slots=True)
class Batch:
    rows: list[Row]  # newest first
    more: bool  # earlier entries were left unread


@dataclass(frozen=True, slots=True)
class WorldRow:
    id: int | None = None
    document: str | None = None
    discovered_by_others: str | None = None  # with spaces between, and None if there is no other party
