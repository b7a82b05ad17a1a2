"""Bringing the schema up to date at start-up, however many processes start together."""

import asyncio
import logging
import time
from pathlib import Path

from sqlalchemy import Connection, false, func, inspect, select, text, update
from sqlalchemy.ext.asyncio import AsyncConnection

import migrations
from bot.rules.refusal import Refusal
from bot.store.database import describe, file_of
from bot.store.errors import DatabaseUnavailable
from bot.store.files import BACKUPS, backup_name, copy_sqlite, create_privately
from bot.store.store import Store
from bot.store.tables import facts

log = logging.getLogger(__name__)

SCRIPTS = Path(migrations.__file__).parent
# How long to wait for another process's migration.
PATIENCE_SECONDS = 120
_ADVISORY_LOCK = int.from_bytes(b"hardtack")


def revisions() -> list[str]:
    """Return the schema's revisions, newest first. Each script's name starts with its revision."""
    return sorted((script.stem.split("_")[0] for script in SCRIPTS.glob("versions/*.py")), reverse=True)


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    where = describe(connection.engine.url.render_as_string())
    if revision and revision not in revisions():
        raise Refusal(
            f"{where} is from a newer version of Hardtack, or from another program (schema {revision}), "
            "so it was left untouched. Upgrade Hardtack, or use an older backup."
        )
    return revision


async def revision_of(connection: AsyncConnection) -> str | None:
    """Return a database's revision, if it has one yet. Refuse one that this version does not know."""
    return await connection.run_sync(_revision)


async def stored_revision(store: Store) -> str | None:
    """As `revision_of`, but without connecting to a missing SQLite file, which would create it."""
    if (file := file_of(store.url)) and not file.is_file():
        return None
    async with store.read() as connection:
        return await revision_of(connection)


async def upgrade(connection: AsyncConnection, to: str = "head") -> None:
    # Imported only when there is work for it, since it would hold 10 MB for as long as the bot runs.
    from alembic import command
    from alembic.config import Config

    def run(plain: Connection) -> None:
        config = Config(attributes={"connection": plain})
        config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
        command.upgrade(config, to)

    await connection.run_sync(run)


async def prove_writable(connection: AsyncConnection) -> None:
    await connection.execute(update(facts).where(false()).values(value=""))


async def migrate(store: Store) -> None:
    """Create or upgrade the database, first backing up a SQLite file that has data to lose."""
    if file := file_of(store.url):
        create_privately(file)
    give_up = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return await _migrate(store, file)
        except DatabaseUnavailable as trouble:
            if trouble.kind != "locked" or time.monotonic() > give_up:
                raise
            log.warning("Waiting for the database, which something else has locked")
            await asyncio.sleep(0.2)


async def _migrate(store: Store, file: Path | None) -> None:
    async with store.read() as connection:
        await revision_of(connection)  # before a writer connects, which alone can change a SQLite file
    async with store.write() as connection:
        if not file:  # SQLite's transaction has locked everything already
            await connection.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
        revision, head = await revision_of(connection), revisions()[0]
        if revision != head:
            if revision and file:
                copy = backup_name(file.parent / BACKUPS, f"before-{head}")
                await asyncio.to_thread(copy_sqlite, file, copy)
                log.info("Backed up the database to %s", copy)
            await upgrade(connection)
            log.info("Brought the database's schema to revision %s", head)
        await prove_writable(connection)
