"""The commands that need no Discord, and how each says that it cannot do its job."""

import asyncio
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pytest
from sqlalchemy import make_url, text, update

from bot import cli
from bot.store import departures, failures, outbox, parties, tables, worlds
from bot.store.database import url_of
from bot.store.store import Store
from tests.databases import all_rows


@dataclass
class Ran:
    failed: bool
    text: str


@pytest.fixture
def hardtack(database_url, tmp_path, monkeypatch, capsys):
    """Return a function that runs the command in an empty folder, with any settings given to it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli, "start_logging", lambda *_: None)  # pytest has the logs

    def main():
        try:
            cli.main()
        except SystemExit as stop:
            return Ran(True, capsys.readouterr().out + (stop.code if isinstance(stop.code, str) else ""))
        return Ran(False, capsys.readouterr().out)

    async def run(*arguments, **settings):
        usual = {"DISCORD_TOKEN": "a.b.c", "DATABASE_URL": database_url, "XDG_DATA_HOME": str(tmp_path)}
        with monkeypatch.context() as patch:
            for name, value in (usual | settings).items():
                patch.setenv(name, value)
            patch.setattr(sys, "argv", ["hardtack", *map(str, arguments)])
            return await asyncio.to_thread(main)

    return run


@pytest.mark.both_databases
async def test_backup_and_restore_say_where_everything_went(table, hardtack, database_url, tmp_path):
    await table.party("Mira")
    files = [Path((await hardtack("backup")).text.removeprefix("Backed up to ").strip()) for _ in range(2)]
    assert files[0] != files[1] and files[0].parent.name == "backups"

    elsewhere = url_of(tmp_path / "new" / "game.db")
    assert "Restored 1 party to" in (await hardtack("restore", files[0], DATABASE_URL=elsewhere)).text
    assert await all_rows(elsewhere) == await all_rows(database_url)
    assert "is running on" in (await hardtack("restore", files[0], "--replace")).text
    await table.bot.release()
    assert "already has parties" in (await hardtack("restore", files[0])).text
    assert "What was there before is in" in (await hardtack("restore", files[0], "--replace")).text


async def test_a_database_is_not_restored_from_itself(table, hardtack):
    assert "is the database itself" in (await hardtack("restore", "hardtack.db", "--replace")).text


async def test_neither_backup_nor_doctor_creates_a_database(hardtack, tmp_path):
    assert "There is no Hardtack database" in (await hardtack("backup")).text
    doctor = await hardtack("doctor")
    assert not doctor.failed and "The database is new" in doctor.text
    assert not list(tmp_path.iterdir())


@pytest.mark.both_databases
async def test_doctor_counts_the_backlog_and_names_unreadable_parties(table, hardtack):
    await table.party("Mira")
    well = await hardtack("doctor")
    assert not well.failed and "No tick or card is late" in well.text

    document = await table.document()
    async with table.bot.store.write() as connection:
        for channel, stored in ((1, "{"), (2, document), (3, document), (4, document)):
            await parties.create(connection, channel, 9, None, stored)
        await worlds.create(connection, 4, "{")
        for channel in (2, table.channel.id):  # the second's tick only waits for its card
            await parties.postpone(connection, channel, int(time.time()) - 3600)
        await failures.save(connection, 2, failures.FailureRow(None, tries=1))
        await departures.channel_deleted(connection, 3, 1)
        await connection.execute(update(tables.journal).values(post_after=1))
    ill = await hardtack("doctor", DISCORD_TOKEN="a-client-secret")
    assert ill.failed and "a-client-secret" not in ill.text
    assert [
        line.removeprefix("problem").strip() for line in ill.text.splitlines() if line.startswith("problem")
    ] == [
        "DISCORD_TOKEN is not a bot token, which has three parts joined by dots.",
        "These channels' parties cannot be read: 1 and 4.",
        "Parties with a tick over 5 minutes late: 1. Is every shard running?",
        "Parties with a failing tick: 1. The log says why.",
        "Parties with a card over 5 minutes late: 1. The log says why.",
    ]
    assert "Parties: 4." in ill.text and "channel went: 1." in ill.text

    async with table.bot.store.write() as connection:
        await outbox.park(connection, table.channel.id)
    assert "refuse posts: 1." in (await hardtack("doctor")).text


def assert_one_line(ran, because):
    assert ran.failed and because in ran.text and "\n" not in ran.text and "hunter2" not in ran.text


async def test_an_unreachable_server_gets_one_line(hardtack, closed_port):
    url = f"postgresql://gm:hunter2@127.0.0.1:{closed_port}/game"
    assert_one_line(await hardtack("backup", DATABASE_URL=url), "cannot be reached")
    doctor = await hardtack("doctor", DATABASE_URL=url)
    assert doctor.failed and "cannot be reached" in doctor.text and "hunter2" not in doctor.text


@pytest.mark.parametrize(
    ("change", "because"),
    [({"password": "hunter2"}, "password authentication failed"), ({"database": "typo"}, "does not exist")],
)
async def test_a_server_that_says_no_gets_one_line(hardtack, postgres_url, change, because):
    url = make_url(postgres_url).set(**change).render_as_string(hide_password=False)
    assert_one_line(await hardtack("backup", DATABASE_URL=url), because)


async def test_a_read_only_server_gets_one_line(hardtack, table, postgres_url):
    async with Store(postgres_url) as store, store.write() as connection:
        name = make_url(postgres_url).database
        await connection.execute(text(f"ALTER DATABASE {name} SET default_transaction_read_only = on"))
    assert_one_line(
        await hardtack("restore", "hardtack.db", DATABASE_URL=postgres_url), "cannot be written to"
    )


async def test_a_missing_postgres_extra_gets_one_line(hardtack, monkeypatch, closed_port):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    url = f"postgresql://gm:hunter2@127.0.0.1:{closed_port}/game"
    assert_one_line(await hardtack("doctor", DATABASE_URL=url), "DATABASE_URL needs the postgres extra")


async def test_a_dotenv_file_in_another_encoding_gets_one_line(hardtack, tmp_path):
    (tmp_path / ".env").write_text("LOG_LEVEL=INFO", encoding="utf-16")
    assert_one_line(await hardtack("doctor"), "Save it again as UTF-8")
