"""Undoing an import brings back the whole party. Any other undo restores only its journey."""

import pytest

from tests.stored import erase, everything_stored
from tests.uploads import exported, send

pytestmark = pytest.mark.usefixtures("worker_in_process")


async def replace_with(table, save):
    return await table.press(await send(table, "party.json", save), "Replace the party")


@pytest.fixture
async def save(table):
    """A save of Mira's party, which has since changed in every part."""
    await table.party("Mira")
    save = await exported(table, "party")
    await table.do("party join", by="Tamsin", name="Tamsin", con=14, hp=20)
    await table.press(await send(table, "h.toml", '[terrains.ash]\nname = "Ash"\nspeed = 0.5'), "Apply")
    await table.do("travel terrain", terrain="ash")
    await table.do("party settings", name="Later", period=2)
    await table.do("party edit", who="Mira", stand_in=table.player("Tamsin"))
    await table.do("party gm", user=table.player("Ann"))
    await table.do("weather set", day="9", sky="fog")
    await table.do("travel schedule", at="18:00", timezone="UTC")
    await table.do("travel advance")
    return save


@pytest.mark.both_databases
async def test_undo_brings_back_the_replaced_party_whole_and_then_goes_on_through_its_history(table, save):
    before, status = await exported(table, "party"), (await table.do("party status")).text
    card = await replace_with(table, save)
    assert await exported(table, "party") != before
    assert "Undone: import a whole party" in await table.press(card, "Undo")
    assert await exported(table, "party") == before
    assert (await table.do("party status")).text == status

    await table.do("party settings", period=3)
    assert "Undone: advance" in await table.do("travel undo")
    record = await table.record()
    assert (record.party.settings.period, bool(record.schedule), len(record.party.gms)) == (3 * 3600, True, 2)


async def test_open_checks_come_back_with_the_party(table, save):
    await table.do("travel hazard", roll=6)
    await replace_with(table, save)
    assert "Tamsin rolls **" in await table.press(await table.do("travel undo"), "Roll", by="Tamsin")


async def test_an_order_after_the_import_is_undone_alone_and_undoing_the_import_then_asks(table, save):
    await replace_with(table, save)
    await table.do("travel advance")
    await table.do("party settings", period=6)
    await table.do("travel undo")
    assert (await table.record()).party.settings.period == 6 * 3600
    question = await table.refused("travel undo", "since the import")
    await table.press(question, "Undo anyway")
    assert (await table.record()).party.settings.period == 2 * 3600


async def test_a_schedule_that_comes_back_makes_up_no_tick(table, save):
    await replace_with(table, save)
    await table.wait(days=1)
    await table.do("travel undo")
    await table.wait(hours=17)
    assert "Undone" in table.latest()
    await table.wait(hours=2)
    assert "10:00 to 12:00" in table.latest()


async def test_whoever_joined_after_an_undone_import_can_be_erased(table, save, database_url):
    await replace_with(table, save)
    await table.do("party join", by="Zephyrine", name="Zephyrine", con=14, hp=20)
    await table.press(await table.do("travel undo"), "Undo anyway")
    await table.do("party join", by="Oskar", name="Oskar", con=14, hp=20)
    await erase(table, "Zephyrine")
    assert "Zephyrine" not in everything_stored(database_url)
    assert "Oskar" in await table.do("party status")


async def test_undoing_an_import_does_not_bring_back_an_erased_player(table, save, database_url):
    await replace_with(table, save)
    await erase(table, "Tamsin")
    assert "Undone: import" in await table.do("travel undo")
    assert "tamsin" not in everything_stored(database_url).lower()


async def test_an_import_into_an_empty_channel_leaves_nothing_to_undo(table, save):
    table.channel = table.guild.create_text_channel("other")
    await send(table, "party.json", save)
    await table.refused("travel undo", "nothing to undo")
