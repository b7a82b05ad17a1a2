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
from bot.files.saved_world import read_world
from bot.play.documents import load_events
from bot.play.record import FORMAT
from bot.store import journal
from bot.store.backup import restore
from bot.store.database import file_of
from bot.store.store import Store
from tests.campaigns.playing import travel_until
from tests.stored_shape import part_classes, stored_shape, tagged_classes
from tests.uploads import exported, send

FIXTURES = Path(__file__).parent / "fixtures"
SHAPE = FIXTURES / f"format-{FORMAT}.shape.json"
FORMATS = range(1, FORMAT + 1)
FORMATS_WITH_WORLDS = FORMATS[1:]
ALWAYS_TOLD = {"time-passed", "environment-rolled", "hazard-struck", "rolled", "harmed", "protected"}
TABLES = """\
# Plains
| d4 | Encounter | Note |
|---|---|---|
| 1-4 | 2d6 wolves | They are starving |

# Swamp at night
| d6 | Encounter |
|---|---|
| 1-5 | 1d4 zombies |
| 6 | [[Restless dead]] |

# Restless dead
| d2 | Encounter |
|---|---|
| 1-2 | A wight |
"""

writes = pytest.mark.skipif(not os.environ.get("WRITE_FIXTURES"), reason="needs WRITE_FIXTURES=1")


pytestmark = pytest.mark.usefixtures("released_ids")


@pytest.fixture
async def seated(table):
    """The simulated server hands out the same ids each time, so these are the fixtures' own people."""
    table.player("Mira"), table.player("Tam")
    table.north = table.guild.create_text_channel("north")
    await table.bot.tree.sync()
    return table


async def put_in_place(fixture, database_url):
    """On SQLite a database opens as the file that it was, and otherwise as a backup."""
    if file := file_of(database_url):
        shutil.copy(fixture, file)
    else:
        async with Store(database_url) as store:
            await restore(store, fixture)


def keep_database(table, fixture):
    fixture.unlink(missing_ok=True)
    with closing(sqlite3.connect(file_of(table.bot.store.url))) as database:
        database.execute("DELETE FROM facts")  # or the commands would never be synced to a new server
        database.commit()
        database.execute("VACUUM INTO ?", [str(fixture)])


@pytest.fixture(params=FORMATS)
async def stored_format(request, database_url):
    await put_in_place(FIXTURES / f"format-{request.param}.sqlite", database_url)
    return request.param


@pytest.fixture(params=FORMATS_WITH_WORLDS)
async def stored_world(request, database_url):
    await put_in_place(FIXTURES / f"format-{request.param}-world.sqlite", database_url)
    return request.param


@writes
async def test_write_the_party(seated, table, worker_in_process):
    """Play up to a paused march with undo history, a schedule, a pin and house rules, and save it twice."""
    await table.party("Mira", "Tam", name="The Salt Road")
    await table.press(await send(table, "rules.toml", "[foraging]\nharm_on_miss_by = 5"), "Apply")
    await table.do("party add", name="Camel", con=14, hp=60)
    await table.do("party edit", who="Mira, Tam", hp=60)
    await table.do("travel route", legs="road 12, desert 60 km to Qasr Well")
    await table.do("weather set", day="9", sky="sandstorm")
    await table.do("travel schedule", at="18:00", timezone="Europe/London", days="weekdays")
    await table.do("party gear", who="Mira", add="desert gear")
    await table.settle_checks(await table.do("travel hazard", roll=6))
    await table.settle_checks(await table.do("travel advance", until="camp"))
    await table.do("travel push", hours=3)
    await table.do("check", by="Mira", die=2)
    (FIXTURES / f"format-{FORMAT}.json").write_bytes(await exported(table, "party"))
    keep_database(table, FIXTURES / f"format-{FORMAT}.sqlite")
    assert (await table.journey()).checks


@writes
async def test_write_the_world(seated, table, worker_in_process):
    """Two parties share a world. One is on a course by wagon, stopped at an encounter not yet revealed."""
    await table.party("Mira", "Tam", name="The Lantern Company", rules="5e-2024")
    await table.do("calendar", kind="Harptos", date="14 Mirtul 1492")
    await table.do("map create", blank=True)
    await table.do("map hex", at="here", name="Ashford", site="town")
    await table.do("map hex", at="1305", terrain="hills", name="Old Tor", note="A wight sleeps here")
    await table.do("map hex", at="1311-1305", road=True)
    await table.do("map hex", at="0303-0305", river=True)
    await table.press(await table.do("encounter table", file=("wilds.md", TABLES.encode())), "Add")
    await table.do("party add", name="Mule", con=13, hp=11, count=2)
    await table.do("party vehicle", add="wagon")
    await table.do("survival cast", by="Mira", spell="goodberry", daily=True)

    await table.do("party create", channel=table.north, name="The Scouts", world="The Lantern Company")
    await table.do("party join", "Tam", table.north, name="Wren", con=12, hp=18)
    await table.do("map hex", at="0303", name="Far Camp")
    await table.do("map move", channel=table.north, to="0303")

    await table.do("travel go", to="1305")
    await table.do("encounter checks", chance="100%", times="afternoon")
    card = await table.do("travel advance", until="arrival")
    (FIXTURES / f"format-{FORMAT}-world.zip").write_bytes(await exported(table, "party"))
    keep_database(table, FIXTURES / f"format-{FORMAT}-world.sqlite")
    assert "Encounter (GM)" in card.buttons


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


@pytest.mark.parametrize("number", FORMATS_WITH_WORLDS)
def test_the_shape_covers_every_kind_of_part(number):
    world, _ = read_world((FIXTURES / f"format-{number}-world.zip").read_bytes())
    assert set(world.index.parts.values()) == set(part_classes().values())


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


async def the_world_plays_on(table):
    """Use each thing that `test_write_the_world` left in the Lantern Company and its world."""
    status = await table.do("party status")
    assert "14 Mirtul" in status and "1 wagon" in status and "goodberry" in status and "Normal pace" in status
    assert "14 Mirtul 1492 DR" in await table.do("calendar")
    tor = await table.do("map hex", at="Old Tor")
    assert "Hex 1305" in tor and "hills" in tor and "**Road:** south" in tor and "A wight sleeps here" in tor
    assert "from the north to the south" in await table.do("map hex", at="0304")
    swamp = await table.do("encounter table", show="Swamp at night")
    assert "at night, for swamp" in swamp and "`1–5` 1d4 zombies" in swamp

    assert "wolves" not in await table.read("travel journal", by="Mira")
    secret = await table.press(status, "Encounter (GM)")
    assert "wolves" in secret and "They are starving" in secret
    await table.press(secret, "Reveal")
    assert "wolves" in table.latest() and "starving" not in table.latest()

    card, _ = await travel_until(table, "reaches Old Tor")
    assert card.text.startswith("14 Mirtul") and "15 Mirtul" in card and "Food from goodberry" in card
    assert "A course to Far Camp" in await table.do("travel go", to="Far Camp")  # which the Scouts found


@pytest.mark.both_databases
async def test_a_database_with_a_world_opens_whole_and_plays_on(stored_world, seated, worker_in_process):
    table = seated
    await table.wait(seconds=60)  # so that new interactions do not get the ids of those in the journal
    world, party = read_world((FIXTURES / f"format-{stored_world}-world.zip").read_bytes())
    assert (await table.record()).party == read_saved(json.loads(party)).party
    assert read_world(await exported(table, "party"))[0] == world

    await the_world_plays_on(table)
    assert "A course to Old Tor" in await table.do("travel go", channel=table.north, to="Old Tor")
    assert "Wren" in (scouts := await table.do("party status", channel=table.north))
    assert "14 Mirtul, 08:00" in scouts and "Hex 0303" in scouts


@pytest.mark.both_databases
@pytest.mark.parametrize("number", FORMATS_WITH_WORLDS)
async def test_an_export_with_a_world_imports_whole_and_plays_on(seated, worker_in_process, number):
    file = (FIXTURES / f"format-{number}-world.zip").read_bytes()
    assert "The Lantern Company is imported, with 4 members" in await send(seated, "party.zip", file)
    assert read_world(await exported(seated, "party"))[0] == read_world(file)[0]
    await the_world_plays_on(seated)
