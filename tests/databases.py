"""Throw-away PostgreSQL databases and servers, and ways to look inside a database."""

import asyncio
import os
import secrets
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path
from subprocess import PIPE

from sqlalchemy import make_url, select
from sqlalchemy.ext.asyncio import create_async_engine

from bot.store import tables
from bot.store.store import Store

WITH_POSTGRES = Path(__file__).parents[1] / "scripts" / "with-postgres"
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


@asynccontextmanager
async def postgres_server():
    """Start a server for one test alone. Yield its URL, and a function that takes stop, start or restart."""
    script = 'echo "$HARDTACK_TEST_POSTGRES" "$HARDTACK_TEST_POSTGRES_CTL"; cat'
    keeper = await asyncio.create_subprocess_exec(WITH_POSTGRES, "sh", "-c", script, stdin=PIPE, stdout=PIPE)
    try:
        url, program = (await keeper.stdout.readline()).decode().split()

        async def control(*arguments):
            assert await (await asyncio.create_subprocess_exec(program, *arguments)).wait() == 0

        yield url, control
    finally:
        keeper.stdin.close()
        await keeper.wait()


def run_sql(file, statement):
    """Run one statement on a SQLite file, and return its rows."""
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchall()


async def all_rows(url):
    """Return everything about every party, for comparing two databases."""
    async with Store(url) as store, store.read() as connection:
        return {
            table.name: [
                tuple(row) for row in await connection.execute(select(table).order_by(*table.primary_key))
            ]
            for table in (tables.parties, tables.journal, tables.people)
        }
