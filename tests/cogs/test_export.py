"""A party or its roster can leave a channel and come back the same."""

import csv
import io
import json
from dataclasses import replace

import pytest

from tests.uploads import exported, send

pytestmark = pytest.mark.usefixtures("worker_in_process")


async def party_in(table, channel=None):
    return replace((await table.record(channel)).party, last_prompt=0)  # an import numbers its prompts anew


@pytest.fixture
async def underway(table):
    """A party with house rules, a route, a pin, a schedule, and checks open against a hazard."""
    await table.party("Mira", "Oskar", name="The Lost", rules="simple", units="metric")
    await table.do("party add", name="Camel", con=14, hp=19, kind="mount")
    await table.press(await send(table, "h.toml", '[terrains.ash]\nname = "Ash"\nspeed = 0.4'), "Apply")
    await table.do("travel route", legs="ash 30, desert 60 to Qasr Well")
    await table.do("weather set", day="9", wind="storm")
    await table.do("travel schedule", at="18:00", timezone="Europe/London")
    await table.do("travel advance")
    return await table.do("travel hazard", roll=6)


async def test_a_party_moves_to_an_empty_channel_and_its_open_checks_roll_the_same(table, underway):
    other = table.guild.create_text_channel("other")
    card = await send(table, "party.json", await exported(table, "party"), channel=other)
    assert len((await table.journey(other)).checks) == 2
    assert await party_in(table, other) == await party_in(table)
    assert (await table.record(other)).schedule == replace((await table.record()).schedule, paused=True)
    assert not card.private and (await table.record()).party.seed not in card

    for name in ("Mira", "Oskar"):
        await table.press(card, "Roll", by=name)
        await table.press(underway, "Roll", by=name)
    assert not (await table.journey(other)).checks
    assert await party_in(table, other) == await party_in(table)


async def test_whoever_imports_a_party_becomes_one_of_its_gms(table):
    await table.party("Mira")
    other = table.guild.create_text_channel("other")
    await send(table, "party.json", await exported(table, "party"), by="Ann", channel=other)
    assert (await party_in(table, other)).gms == [table.player("Ann").id, table.gm.id]


async def test_replacing_a_party_asks_first_and_ends_its_buttons(table):
    await table.party("Mira")
    data, saved = await exported(table, "party"), await party_in(table)
    old = await table.do("travel advance")
    await table.refused("party import", "Only a GM", by="Mira", file=("party.json", data))

    outdated = await send(table, "party.json", data)
    assert outdated.private and await party_in(table) != saved
    old = await table.press(old, "Advance")
    assert "out of date" in await table.press(outdated, "Replace the party")

    await table.press(await send(table, "party.json", data), "Replace the party")
    assert await party_in(table) == saved
    assert "out of date" in await table.press(old, "Advance")


async def test_a_player_gets_the_roster_and_never_the_secrets(table):
    await table.party("Mira")
    await table.refused("party export", "Only a GM", by="Mira", what="party")
    assert [file.filename for file in (await table.do("party export", by="Mira")).files] == ["roster.csv"]


async def test_the_largest_party_comes_back_equal(table):
    await table.party("Mira")
    await table.do("party add", name="Guard", con=10, hp=30, count=99)
    await table.do("travel route", legs=", ".join(["plains 5"] * 200))
    await table.do("weather set", temperature=70, days=365)
    await table.do("travel hazard", roll=6)
    other = table.guild.create_text_channel("other")
    await send(table, "party.json", await exported(table, "party"), channel=other)
    assert await party_in(table, other) == await party_in(table)


async def test_a_newer_or_damaged_file_is_refused_with_the_cause(table):
    await table.party("Mira")
    data = await exported(table, "party")
    newer = json.dumps(json.loads(data) | {"format": 999, "novelty": 1}).encode()
    for content, because in (
        (newer, "newer version"),
        (data.replace(b'"gms": [', b'"gms": [' + b'"x",' * 100_000), "far more than"),
        (data.replace(b'"Mira"', rb'"\ud800"'), "not Unicode"),
        (data[:-40], "cut short"),
        (data.replace(b'"con": 14', b'"con": 51'), "con: expected at most 50"),
        (data.replace(b'"fatigue": 0', b'"fatigue": 1000000000000'), "fatigue: expected at most"),
        (data.replace(b'"now": 28800', b'"now": 10000000000'), "now: expected at most"),
        (data.replace(b'"wis"', b'"wiss"'), "Did you mean wis?"),
        (data.replace(b'"plains"', b'"moon"'), "terrains.moon"),
    ):
        await table.refused("party import", because, file=("party.json", content))


async def test_a_roster_keeps_names_as_text_and_imports_unchanged(table):
    await table.party()
    names = ["=1+1", "@everyone", "**x**", "'=2", "-3", "Total", '\'Tis; "Zoë"', "+" * 60]
    for name in names:
        await table.do("party add", name=name, con=12, hp=9, race="=gnome", size="tiny", speed=23, save=-1)
    await table.do("survival damage", who="Total", amount=4)
    data = await exported(table, "roster", by="Ann")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    assert not any(cell.startswith(("=", "+", "-", "@")) for row in rows for cell in row[:4])

    other = table.guild.create_text_channel("other")
    await table.do("party create", channel=other)
    await table.press(await send(table, "roster.csv", data, channel=other), "Import")
    assert [member.name for member in (await table.journey(other)).members] == names
    assert await exported(table, "roster", channel=other) == data


async def test_a_saved_party_does_not_go_over_a_different_one(table):
    await table.party("Mira")
    data = await exported(table, "party")
    async with table.rigged() as record:
        record.party.seed = "another party's"
    await table.refused("party import", "a different party", file=("party.json", data))
