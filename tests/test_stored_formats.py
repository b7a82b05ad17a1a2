"""What a release has stored opens, whole, in every later version.

A released format's files in fixtures/ are never rewritten. The present format's are written by

    WRITE_FIXTURES=1 pytest tests/test_stored_formats.py -k write
"""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.files.saved_party import read_saved
from bot.play.documents import load_events
from bot.play.record import FORMAT
from bot.store import journal
from bot.store.backup import restore
from bot.store.database import file_of
from bot.store.store import Store
from tests.stored_shape import stored_shape, tagged_classes
from tests.uploads import exported, send

FIXTURES = Path(__file__).parent / "fixtures"
SHAPE = FIXTURES / f"format-{FORMAT}.shape.json"
FORMATS = range(1, FORMAT + 1)
ALWAYS_TOLD = {"time-passed", "environment-rolled", "hazard-struck", "rolled", "harmed", "protected"}

writes = pytest.mark.skipif(not os.environ.get("WRITE_FIXTURES"), reason="needs WRITE_FIXTURES=1")


@pytest.fixture
def seated(table):
    """The simulated server hands out the same ids each time, so these are the fixtures' own people."""
    table.player("Mira"), table.player("Tam")
    return table


@pytest.fixture(params=FORMATS)
async def stored_format(request, database_url):
    """Put a format's database in place: on SQLite as the file that it was, and otherwise as a backup."""
    fixture = FIXTURES / f"format-{request.param}.sqlite"
    if file := file_of(database_url):
        shutil.copy(fixture, file)
    else:
        async with Store(database_url) as store:
            await restore(store, fixture)
    return request.param


@writes
async def test_write_the_party(seated, table, worker_in_process):
    """Play up to a paused march with undo history, a schedule, a pin and house rules, and save it twice."""
    await table.party("Mira", "Tam", name="The Salt Road")
    await table.press(await send(table, "rules.toml", "[foraging]\nharm_on_miss_by = 5"), "Apply")
    await table.do("party add", name="Camel", con=14, hp=60)
    await table.do("party edit", who="all", hp=60)
    await table.do("travel route", legs="road 12, desert 60 km to Qasr Well")
    await table.do("weather set", day="9", sky="sandstorm")
    await table.do("travel schedule", at="18:00", timezone="Europe/London", days="weekdays")
    await table.do("party gear", who="Mira", add="desert gear")
    await table.settle_checks(await table.do("travel hazard", roll=6))
    await table.settle_checks(await table.do("travel advance", until="camp"))
    await table.do("travel push", hours=3)
    await table.do("check", by="Mira", die=2)
    (FIXTURES / f"format-{FORMAT}.json").write_bytes(await exported(table, "party"))
    (copy := FIXTURES / f"format-{FORMAT}.sqlite").unlink(missing_ok=True)
    with closing(sqlite3.connect(file_of(table.bot.store.url))) as database:
        database.execute("DELETE FROM facts")  # or the commands would never be synced to a new server
        database.commit()
        database.execute("VACUUM INTO ?", [str(copy)])
    assert (await table.journey()).checks


@writes
def test_write_the_shape():
    assert SHAPE.write_text(json.dumps(stored_shape(), indent=0, sort_keys=True) + "\n", "utf-8")


def test_no_stored_key_default_tag_or_choice_changes_within_a_format():
    """Once a format is released, such a change needs a new one: see bot/play/upgrade."""
    pinned, shape = json.loads(SHAPE.read_bytes()), stored_shape()
    assert {key: shape.get(key, "gone") for key in pinned} == pinned


def test_all_that_is_stored_is_pinned():
    """A new event, choice, or key with a default needs no new format. Write the shape again."""
    assert stored_shape().keys() - json.loads(SHAPE.read_bytes()).keys() == set()


def test_a_process_that_only_reads_documents_knows_every_tag():
    """A worker imports little, and a class that has not been imported cannot be read back."""
    code = "import bot.play.documents, bot.rules.tagged as t; print(*t._CLASSES)"
    known = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert set(known.split()) == tagged_classes().keys()


@pytest.mark.both_databases
async def test_a_database_opens_whole_and_plays_on(stored_format, seated):
    table, record = seated, await seated.record()
    # The export spells out every field and the database leaves defaults out, so this catches a changed one.
    saved = read_saved(json.loads((FIXTURES / f"format-{stored_format}.json").read_bytes()))
    assert (record.party, record.schedule) == (saved.party, saved.schedule)
    async with table.bot.store.read() as connection:
        rows = await journal.page(connection, table.channel.id, journal.LAST, 99, secrets=True)
    assert {event.tag for row in rows for event in load_events(row.events)} > ALWAYS_TOLD

    await table.wait(seconds=60)  # so that new interactions do not get the ids of those in the journal
    card = await table.do("check", by="Tam")
    assert "(own die)" in card and card.text.count("Con check, DC 10") == 1
    assert json.loads(await table.document())["format"] == FORMAT
    await table.do("check", by="Mira")
    assert (await table.journey()).travelled == 11 * 3600
    await table.do("travel undo")
    await table.do("travel undo")
    assert "Undone: force a hazard" in await table.do("travel undo")
    await table.wait(days=1)
    assert "Day 1, 08:00 to 12:00" in table.latest()


@pytest.mark.parametrize("number", FORMATS)
async def test_an_export_imports_and_plays_on(seated, worker_in_process, number):
    card = await send(seated, "party.json", (FIXTURES / f"format-{number}.json").read_bytes())
    assert "The Salt Road is imported, with 3 members" in card
    assert (await seated.press(card, "Roll", by="Tam")).text.startswith("Day 1, 17:00")
    assert "17:00 to 19:00" in await seated.do("check", by="Mira")
    assert (await seated.record()).schedule.timetable.zone == "Europe/London"
