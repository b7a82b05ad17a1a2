"""The connection settings that make a commit durable and a read-then-write safe."""

from typing import Any

from sqlalchemy import Connection, event, make_url
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

# A locked database must fail soon enough for the user to be told so.
BUSY_SECONDS = 2


def connect(url: str) -> AsyncEngine:
    """Return an engine whose transactions queue for the write lock and survive a power cut."""
    if make_url(url).get_backend_name() != "sqlite":
        return create_async_engine(url, pool_pre_ping=True, hide_parameters=True)

    # SQLite has one write lock. With one connection, transactions wait their turn in the pool,
    # in order, instead of polling for the lock.
    engine = create_async_engine(
        url, pool_size=1, max_overflow=0, connect_args={"timeout": BUSY_SECONDS}, hide_parameters=True
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        connection.isolation_level = None
        cursor = connection.cursor()
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    @event.listens_for(engine.sync_engine, "begin")
    def take_the_write_lock(connection: Connection) -> None:
        # The driver would begin at the first write, too late to protect what was read before it.
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine


def connect_for_reading(url: str) -> AsyncEngine:
    """Return an engine for single queries, which need no transaction."""
    return create_async_engine(
        url,
        isolation_level="AUTOCOMMIT",
        skip_autocommit_rollback=True,
        pool_size=2,
        max_overflow=0,
        pool_pre_ping=make_url(url).get_backend_name() != "sqlite",
        hide_parameters=True,
    )
