"""An erasure reaches unposted cards and damaged parties, and takes nothing from anyone else."""

import pytest
from sqlalchemy import update

from bot.delivery import outbox_sender
from bot.play import privacy
from bot.store.tables import journal
from tests.stored import DAMAGE, damage, erase, everything_stored


@pytest.fixture
def traces(table):
    """A character, a display name and an id. Made first, so that no journal number can equal the id."""
    return "Zephyrine", "zephyrine", str(table.player("Zephyrine").id)


@pytest.mark.both_databases
@pytest.mark.parametrize("batch", [2, 100])
async def test_unposted_cards_are_drawn_again_without_the_erased_player(table, traces, monkeypatch, batch):
    monkeypatch.setattr(privacy, "BATCH", batch)
    monkeypatch.setattr(outbox_sender, "FIRST_RETRY_SECONDS", 60)  # simcord sits out any sooner retry
    await table.party("Zephyrine", "Oskar")
    await table.do("travel schedule", at="00:01", timezone="UTC")
    posted = len(table.history())
    table.env.inject_error("POST", f"/channels/{table.channel.id}/messages", status=503, times=None)
    await table.wait(seconds=61)
    await table.do("survival damage", who="Zephyrine", amount=2)
    await table.do("survival damage", who="all", amount=3)
    await table.do("travel hazard", roll=6)
    await erase(table, "Zephyrine")
    assert len(table.history()) == posted
    table.env.backend.faults.clear()
    await table.wait(seconds=600)

    tick, damaged, hazard = cards = table.history()[posted:]
    assert not any(trace in repr(card) for card in cards for trace in traces)
    assert "08:00 to 12:00" in tick and "**12 miles**" in tick
    assert "**Oskar** takes **3**" in damaged
    assert "Rockfall" in hazard and hazard.pings == f"<@{table.player('Oskar').id}>"
    assert "Oskar rolls **" in await table.press(hazard, "Roll", by="Oskar")


@pytest.mark.parametrize("how", DAMAGE)
@pytest.mark.parametrize("has_marched", [True, False])
async def test_a_player_is_erased_from_a_damaged_party_and_from_those_beside_it(
    table, traces, database_url, how, has_marched
):
    await table.party("Zephyrine", "Oskar")
    if has_marched:
        await table.do("party add", name="Zephyrine's aunt", con=14, hp=9, player=table.player("Zephyrine"))
        await table.do("travel advance")
    await damage(table, DAMAGE[how])
    broken, table.channel = table.channel, table.guild.create_text_channel("beside")
    await table.party("Zephyrine")

    card = await table.do("privacy", by="Zephyrine")
    assert f"<#{broken.id}>: a damaged party" in card and "plays Zephyrine" in card
    card = await table.press(card, "Erase my data", by="Zephyrine")
    assert "from 2 parties" in card and f"<#{broken.id}> is damaged" in card
    stored = everything_stored(database_url)
    assert not any(trace in stored for trace in traces)
    assert '"name":"Oskar"' in await table.document(broken) and stored.count('"name":"Oskar"') > 1
    assert "nothing about you" in await table.do("privacy", by="Zephyrine")


async def test_damaged_journal_entries_and_snapshots_do_not_stop_an_erasure(table, traces, database_url):
    await table.party("Zephyrine", "Oskar")
    await table.do("survival damage", who="all", amount=3)
    async with table.bot.store.write() as connection:
        await connection.execute(update(journal).values(events="?" + journal.c.events))
        await connection.execute(update(journal).where(journal.c.before.is_not(None)).values(before=b"junk"))
    assert "I hold nothing about you now" in await erase(table, "Zephyrine")
    assert not any(trace in everything_stored(database_url) for trace in traces)
    assert [member.name for member in (await table.journey()).members] == ["Oskar"]


async def test_a_party_from_a_newer_version_is_left_whole_and_the_user_is_told(table):
    await table.party("Mira")
    await damage(table, lambda document: '{"format":999,"novelty":1}')
    newer, table.channel = table.channel, table.guild.create_text_channel("beside")
    await table.party("Mira")
    card = await erase(table, "Mira")
    assert "from 1 party" in card and f"could not erase you from <#{newer.id}>" in card
    assert await table.document(newer) == '{"format":999,"novelty":1}'
    assert "a party from a newer version" in await table.do("privacy", by="Mira")


async def test_an_erasure_reaches_a_departed_character_and_the_story_of_a_waiting_card(
    table, traces, database_url
):
    await table.party("Zephyrine", "Oskar")
    await table.do("party join", "Zephyrine", name="Zephyrine's aunt", con=14, hp=20)
    await table.do("travel advance")
    await table.confirm("party remove", "Zephyrine", who="Zephyrine's aunt")
    await table.press(await table.do("travel hazard", roll=6), "Roll", by="Zephyrine")
    record = await table.record()
    assert record.party.journey.departed and "Zephyrine" in repr(record.open_events)
    assert "Zephyrine's aunt" in await table.do("privacy", by="Zephyrine")
    await erase(table, "Zephyrine")
    assert not any(trace in everything_stored(database_url) for trace in traces)
    assert "Oskar rolls **" in await table.do("check", by="Oskar")


async def test_an_erased_navigator_leaves_the_settings_and_their_history(table, database_url):
    await table.party("Zephyrine", "Oskar")
    await table.do("party settings", navigator="Zephyrine")
    await table.do("party settings", period=2)
    assert '"navigator":1' in everything_stored(database_url)
    await erase(table, "Zephyrine")
    assert '"navigator":1' not in everything_stored(database_url)
    assert "Period: 2 h" in await table.read("travel journal")


async def test_a_march_that_waited_only_for_an_erased_player_stops_for_the_gm(table):
    await table.party("Zephyrine", "Oskar")
    await table.do("travel advance", until="camp")
    await table.press(await table.do("travel push", hours=2), "Roll", by="Oskar")
    await erase(table, "Zephyrine")
    assert (await table.journey()).stop.reason == "member-left"
