"""Bringing the schema up to date at start-up."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection, make_url

from bot.store.store import Store


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:")
    command.upgrade(config, "head")


def _create_privately(file: Path) -> None:
    """The file holds every party's secret seed, so only its owner may read it."""
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(0o600)


async def migrate(store: Store) -> None:
    url = make_url(store.url)
    if url.get_backend_name() == "sqlite" and url.database:
        _create_privately(Path(url.database))
    async with store.write() as connection:
        await connection.run_sync(_upgrade)
