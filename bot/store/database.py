"""The connection settings that make a commit durable and a read-then-write safe."""

from pathlib import Path
from typing import Any

from sqlalchemy import URL, Insert, Table, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

# A locked database must fail soon enough for the user to be told so.
BUSY_SECONDS = 2
# The driver would begin at the first write, too late to protect what was read before it.
BEGIN = "BEGIN IMMEDIATE"
_POSTGRES = {"timeout": 10, "server_settings": {"lock_timeout": "5s", "application_name": "hardtack"}}


def file_of(url: str) -> Path | None:
    """Return the file of a SQLite database, or None for PostgreSQL."""
    parsed = make_url(url)
    return Path(parsed.database or "") if parsed.get_backend_name() == "sqlite" else None


def url_of(file: Path) -> str:
    return URL.create("sqlite+aiosqlite", database=str(file)).render_as_string()


def describe(url: str) -> str:
    """Say where a database is, without its password."""
    if file := file_of(url):
        return str(file.absolute())
    return make_url(url).set(drivername="postgresql", query={}).render_as_string(hide_password=True)


def connect(url: str) -> AsyncEngine:
    """Return an engine whose commits survive a power cut. On SQLite, start a transaction with `BEGIN`."""
    if not file_of(url):
        return create_async_engine(url, pool_pre_ping=True, connect_args=_POSTGRES, hide_parameters=True)

    # SQLite has one write lock. With one connection, transactions wait their turn in the pool,
    # in order, instead of polling for the lock.
    engine = create_async_engine(
        url, pool_size=1, max_overflow=0, connect_args={"timeout": BUSY_SECONDS}, hide_parameters=True
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        connection.isolation_level = None
        cursor = connection.cursor()
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def connect_for_reading(url: str) -> AsyncEngine:
    """Return an engine for single queries, which need no transaction."""
    return create_async_engine(
        url,
        isolation_level="AUTOCOMMIT",
        skip_autocommit_rollback=True,
        pool_size=2,
        max_overflow=0,
        pool_pre_ping=not file_of(url),
        connect_args={"timeout": BUSY_SECONDS} if file_of(url) else _POSTGRES,
        hide_parameters=True,
    )


def insert_if_new(connection: AsyncConnection, table: Table) -> Insert:
    """Return an insert that does nothing if the key is taken, even by a transaction still under way."""
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table).on_conflict_do_nothing()
    return postgresql.insert(table).on_conflict_do_nothing()
