"""Add worlds, count each party's failed ticks, index departed parties, and give a column its plain name."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "failures",
        sa.Column("channel_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("due_at", sa.BigInteger),
        sa.Column("tries", sa.BigInteger, nullable=False),
        sa.Column("notice", sa.BigInteger),
    )
    where = sa.column("left_at").is_not(None) | sa.column("deleted_at").is_not(None)
    op.create_index("parties_departed", "parties", ["channel_id"], sqlite_where=where, postgresql_where=where)
    op.alter_column("journal", "nature", new_column_name="undo_kind")
    op.create_table(
        "worlds",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("document", sa.Text, nullable=False),
    )
    op.create_table(
        "world_parts",
        sa.Column("world_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("length", sa.BigInteger, nullable=False),
        sa.Column("packed", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "world_parties",
        sa.Column("channel_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("world_id", sa.BigInteger, nullable=False),
        sa.Column("discovered", sa.Text, nullable=False),
    )
    op.create_index("world_parties_world", "world_parties", ["world_id"])
