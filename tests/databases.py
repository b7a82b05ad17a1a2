"""Throw-away PostgreSQL databases, on the server that scripts/with-postgres starts."""

import asyncio
import os
import secrets
from contextlib import contextmanager

from sqlalchemy import make_url
from sqlalchemy.ext.asyncio import create_async_engine

POSTGRES = os.environ.get("HARDTACK_TEST_POSTGRES")


async def _administer(statement):
    engine = create_async_engine(POSTGRES, isolation_level="AUTOCOMMIT")
    async with engine.connect() as connection:
        await connection.exec_driver_sql(statement)
    await engine.dispose()


@contextmanager
def postgres_database():
    """Yield the URL of a new, empty database."""
    name = f"test_{secrets.token_hex(8)}"
    # A loop of its own, so that the test's loop stays the current one.
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(_administer(f"CREATE DATABASE {name}"))
        try:
            yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
        finally:
            runner.run(_administer(f"DROP DATABASE {name} WITH (FORCE)"))
