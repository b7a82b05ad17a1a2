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
_POSTGRES = {"timeout": 10, "server_settings": {"application_name": "hardtack"}}
# Sent as a statement, since PgBouncer refuses it as a start-up parameter.
_LOCK_TIMEOUT = "SET lock_timeout = '5s'"
# On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore this.
_FLUSH_THE_DRIVE = "fullfsync=ON"
# Each write by another connection empties a reader's cache, so the usual 2 MB would be held for nothing.
_SMALL_CACHE = "cache_size=-256"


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


def _engine(url: str, pragmas: tuple[str, ...], **options: Any) -> AsyncEngine:
    on_sqlite = file_of(url) is not None
    engine = create_async_engine(
        url,
        connect_args={"timeout": BUSY_SECONDS} if on_sqlite else _POSTGRES,
        pool_pre_ping=not on_sqlite,
        hide_parameters=True,
        **options,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        if not on_sqlite:
            connection.run_async(lambda driver: driver.execute(_LOCK_TIMEOUT))
            return
        connection.isolation_level = None
        cursor = connection.cursor()
        for pragma in (_FLUSH_THE_DRIVE, *pragmas):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def connect(url: str) -> AsyncEngine:
    """Return an engine whose commits survive a power cut. On SQLite, start a transaction with `BEGIN`."""
    # SQLite has one write lock. With one connection, transactions wait their turn in the pool,
    # in order, instead of polling for the lock.
    pool = {"pool_size": 1, "max_overflow": 0} if file_of(url) else {}
    return _engine(url, ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON"), **pool)


def connect_for_reading(url: str) -> AsyncEngine:
    """Return an engine for single queries, which need no transaction."""
    return _engine(
        url,
        (_SMALL_CACHE,),
        isolation_level="AUTOCOMMIT",
        skip_autocommit_rollback=True,
        pool_size=2,
        max_overflow=0,
    )


def insert_if_new(connection: AsyncConnection, table: Table) -> Insert:
    """Return an insert that does nothing if the key is taken, even by a transaction still under way."""
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table).on_conflict_do_nothing()
    return postgresql.insert(table).on_conflict_do_nothing()
