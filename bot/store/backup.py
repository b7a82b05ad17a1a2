"""Backups. Each is one SQLite file, whichever database it came from and whichever it goes back into."""

import asyncio
import tempfile
from collections.abc import Iterable
from pathlib import Path

from sqlalchemy import MetaData, Table, delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.rules.refusal import Refusal
from bot.store.database import describe, file_of, url_of
from bot.store.errors import DatabaseUnavailable
from bot.store.files import backup_name, copy_sqlite, drafted, same_file
from bot.store.migrate import migrate, revisions, stored_revision, upgrade
from bot.store.running import no_bot_running
from bot.store.store import Store
from bot.store.survey import damage
from bot.store.tables import facts, metadata, parties

ROWS_AT_ONCE = 1000


async def _existing_revision(store: Store) -> str:
    if (revision := await stored_revision(store)) is None:
        raise Refusal(f"There is no Hardtack database at {describe(store.url)}.")
    return revision


async def _copy_rows(source: AsyncConnection, target: AsyncConnection, tables: Iterable[Table]) -> None:
    for table in tables:
        async with source.stream(select(table)) as result:
            async for rows in result.mappings().partitions(ROWS_AT_ONCE):
                await target.execute(insert(table), [dict(row) for row in rows])


async def _count_parties(connection: AsyncConnection) -> int:
    return await connection.scalar(select(func.count()).select_from(parties)) or 0


async def back_up(store: Store, target: Path) -> None:
    """Write one moment of the database to a new file. The bot can go on running."""
    revision = await _existing_revision(store)
    if file := file_of(store.url):
        await asyncio.to_thread(copy_sqlite, file, target)
        return
    with drafted(target) as draft:
        async with Store(url_of(draft)) as copy, copy.write() as writing, store.read() as reading:
            await reading.execution_options(isolation_level="REPEATABLE READ")
            # The database may not have been migrated to this version yet, so its own tables are the guide.
            await upgrade(writing, to=revision)
            schema = MetaData()
            await writing.run_sync(schema.reflect, only=lambda name, _: name != "alembic_version")
            await _copy_rows(reading, writing, schema.sorted_tables)


async def restore(store: Store, source: Path, keep_in: Path | None = None) -> tuple[int, Path | None]:
    """Fill the database from a backup, all or nothing. Return how many parties it has, and any safety copy.

    A database that a bot is running on is refused. So is one that has parties, unless `keep_in` names a
    folder to back it up to first.
    """
    if same_file(file_of(store.url), source):
        raise Refusal(f"{source} is the database itself. Set DATABASE_URL to where the data should go.")
    async with Store(url_of(source)) as backup:
        if await _sound_revision(backup) == revisions()[0]:
            return await _replace(store, backup, keep_in)
    with tempfile.TemporaryDirectory() as folder:  # an older backup is migrated, but only in a copy
        await asyncio.to_thread(copy_sqlite, source, copy := Path(folder, "copy.db"))
        async with Store(url_of(copy)) as backup:
            async with backup.write() as connection:
                await upgrade(connection)
            return await _replace(store, backup, keep_in)


async def _sound_revision(backup: Store) -> str:
    try:
        revision = await _existing_revision(backup)
        async with backup.read() as connection:
            if fault := await damage(connection):
                raise DatabaseUnavailable("damaged", fault)
    except DatabaseUnavailable as trouble:
        raise Refusal(f"The backup {describe(backup.url)} {trouble.words} ({trouble.detail}).") from None
    return revision


async def _replace(store: Store, backup: Store, keep_in: Path | None) -> tuple[int, Path | None]:
    async with no_bot_running(store):
        await migrate(store)
        return await _replace_rows(store, backup, keep_in)


async def _replace_rows(store: Store, backup: Store, keep_in: Path | None) -> tuple[int, Path | None]:
    kept = None
    async with store.write() as writing, backup.read() as reading:
        if not file_of(store.url):  # as on SQLite: others may read, but not write
            await writing.exec_driver_sql(f"LOCK TABLE {', '.join(metadata.tables)} IN EXCLUSIVE MODE")
        if await _count_parties(writing):
            if keep_in is None:
                raise Refusal(
                    f"{describe(store.url)} already has parties, so nothing was changed. "
                    "Add --replace to back them up and then replace them."
                )
            await back_up(store, kept := backup_name(keep_in, "replaced"))
        for table in metadata.sorted_tables:
            await writing.execute(delete(table))
        await reading.exec_driver_sql("BEGIN")  # one moment of the file, even if a bot is using it
        # The facts record which commands Discord had back then. Without them, the bot syncs afresh.
        await _copy_rows(reading, writing, [table for table in metadata.sorted_tables if table is not facts])
        await reading.exec_driver_sql("ROLLBACK")
        return await _count_parties(writing), kept
