"""The schema. Times are whole seconds since the epoch."""

from sqlalchemy import BigInteger, Boolean, Column, Index, LargeBinary, MetaData, String, Table, Text

metadata = MetaData()

parties = Table(
    "parties",
    metadata,
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("parent_id", BigInteger),  # of a thread, which goes when its channel does
    Column("due_at", BigInteger),  # the next tick, reminder or deadline
    Column("left_at", BigInteger),  # when the bot left the server
    Column("deleted_at", BigInteger),  # when the channel was deleted
    Column("document", Text, nullable=False),  # last, or SQLite would read through it to reach the others
    Index("parties_guild", "guild_id"),
    Index("parties_parent", "parent_id"),
    Index("parties_due", "due_at"),
)
departed = parties.c.left_at.is_not(None) | parties.c.deleted_at.is_not(None)
Index("parties_departed", parties.c.channel_id, sqlite_where=departed, postgresql_where=departed)

# One row for each party whose latest tick, reminder or deadline failed.
failures = Table(
    "failures",
    metadata,
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    Column("due_at", BigInteger),  # when what failed was due, unless the document cannot be read
    Column("tries", BigInteger, nullable=False),
    Column("notice", BigInteger),  # the number of the journal entry whose card tells the GMs
)

# One row for each action: what happened, how to undo it, and the card that is still to be posted.
# Each statement costs a tenth of a command's time, so the three share a row and a single insert.
journal = Table(
    "journal",
    metadata,
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("interaction_id", BigInteger),
    Column("user_id", BigInteger),
    Column("at", BigInteger, nullable=False),
    Column("moment", BigInteger, nullable=False),  # game time
    Column("card", BigInteger, nullable=False),  # the number of the entry that began its card
    Column("label", String(60), nullable=False),
    Column("undo_kind", String(10), nullable=False),
    Column("secret", Boolean, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("replied", Boolean, nullable=False),  # the card went as a reply, which may have arrived
    Column("post_after", BigInteger),
    Column("events", Text, nullable=False),
    Column("post", Text),  # the outbox: cleared on delivery
    Column("before", LargeBinary),  # the undo history: the compressed document, until it is pruned
    Index("journal_interaction", "interaction_id", unique=True),
)
_unposted, _undoable = journal.c.post_after.is_not(None), journal.c.before.is_not(None)
Index(
    "journal_outbox",
    journal.c.channel_id,
    journal.c.post_after,
    sqlite_where=_unposted,
    postgresql_where=_unposted,
)
Index(
    "journal_undo", journal.c.channel_id, journal.c.number, sqlite_where=_undoable, postgresql_where=_undoable
)

# Everyone who has ever had a part in a party, so that /privacy can find them.
people = Table(
    "people",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    Index("people_channel", "channel_id"),
)

worlds = Table(
    "worlds",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("document", Text, nullable=False),
)

# What is too large to read with every action, such as one table or the map.
world_parts = Table(
    "world_parts",
    metadata,
    Column("world_id", BigInteger, primary_key=True, autoincrement=False),
    Column("id", String(32), primary_key=True),  # a hash of the document
    Column("length", BigInteger, nullable=False),  # of the document
    Column("packed", LargeBinary, nullable=False),  # the document, compressed
)

# Each party writes only its own row, so parties that act at once lose nothing of each other's.
world_parties = Table(
    "world_parties",
    metadata,
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    Column("world_id", BigInteger, nullable=False),
    Column("discovered", Text, nullable=False),
    Index("world_parties_world", "world_id"),
)

facts = Table(
    "facts",
    metadata,
    Column("name", String(60), primary_key=True),
    Column("value", Text, nullable=False),
)
