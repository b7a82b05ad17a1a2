import shutil
from pathlib import Path

import pytest

import migrations
from bot.store import migrate
from bot.store.store import Store

SECOND = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "later", "{head}"


def upgrade():
    op.add_column("parties", sa.Column("motto", sa.Text))
    {then}
"""


@pytest.fixture
async def store(database_url):
    async with Store(database_url) as store:
        await migrate.migrate(store)
        yield store


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Return a function that turns this into a later version of Hardtack, with one more migration."""

    def add_migration(then="pass"):
        scripts = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "migrations")
        (scripts / "versions" / "later.py").write_text(SECOND.format(head=migrate.revisions()[0], then=then))
        monkeypatch.setattr(migrate, "SCRIPTS", scripts)

    return add_migration
