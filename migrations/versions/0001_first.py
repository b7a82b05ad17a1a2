"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _id(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def upgrade() -> None:
    op.create_table(
        "parties",
        _id("channel_id"),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("parent_id", sa.BigInteger),
        sa.Column("due_at", sa.BigInteger),
        sa.Column("left_at", sa.BigInteger),
        sa.Column("deleted_at", sa.BigInteger),
        sa.Column("document", sa.Text, nullable=False),
    )
    op.create_index("parties_guild", "parties", ["guild_id"])
    op.create_index("parties_parent", "parties", ["parent_id"])
    op.create_index("parties_due", "parties", ["due_at"])

    op.create_table(
        "journal",
        _id("channel_id"),
        _id("number"),
        sa.Column("interaction_id", sa.BigInteger),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("moment", sa.BigInteger, nullable=False),
        sa.Column("card", sa.BigInteger, nullable=False),
        sa.Column("label", sa.String(60), nullable=False),
        sa.Column("nature", sa.String(10), nullable=False),
        sa.Column("secret", sa.Boolean, nullable=False),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("replied", sa.Boolean, nullable=False),
        sa.Column("post_after", sa.BigInteger),
        sa.Column("events", sa.Text, nullable=False),
        sa.Column("post", sa.Text),
        sa.Column("before", sa.LargeBinary),
    )
    op.create_index("journal_interaction", "journal", ["interaction_id"], unique=True)
    for name, column, filled in (("outbox", "post_after", "post_after"), ("undo", "number", "before")):
        where = sa.column(filled).is_not(None)
        op.create_index(
            f"journal_{name}", "journal", ["channel_id", column], sqlite_where=where, postgresql_where=where
        )

    op.create_table("people", _id("user_id"), _id("channel_id"))
    op.create_index("people_channel", "people", ["channel_id"])

    op.create_table(
        "facts",
        sa.Column("name", sa.String(60), primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
