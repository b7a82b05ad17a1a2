"""Two copies of a party give the same ids to different newcomers. One journal must still tell them apart."""

import pytest

from tests.stored import erase, everything_stored
from tests.uploads import exported, send

pytestmark = pytest.mark.usefixtures("worker_in_process")


@pytest.fixture
async def copy(table):
    """Mira's party, copied to another channel. Annika then joins the original, and Bertil the copy."""
    copy = table.guild.create_text_channel("copy")
    await table.party("Mira")
    await send(table, "party.json", await exported(table, "party"), channel=copy)
    await table.do("party join", "Annika", name="Annika", con=14, hp=20)
    await table.do("survival fall", who="Annika", feet=10)
    await table.do("party join", "Bertil", copy, name="Bertil", con=14, hp=20)
    return copy


async def bring_back(table, copy):
    preview = await send(table, "party.json", await exported(table, "party", channel=copy))
    return await table.press(preview, "Replace the party")


@pytest.mark.parametrize(("leaver", "stayer"), [("Annika", "Bertil"), ("Bertil", "Annika")])
async def test_each_player_erases_their_own_character_and_no_other(table, copy, database_url, leaver, stayer):
    await bring_back(table, copy)
    await table.do("survival fall", who="Bertil", feet=10)
    await erase(table, leaver)
    assert leaver.lower() not in everything_stored(database_url).lower()
    assert f"**{stayer}** takes" in await table.read("travel journal")


async def test_a_hireling_does_not_take_over_the_history_of_a_character(table, copy, database_url):
    await table.do("party join", "Cecily", name="Cecily", con=14, hp=20)
    await table.do("party add", channel=copy, name="Porter", con=14, hp=20)
    await bring_back(table, copy)
    await erase(table, "Cecily")
    assert "Cecily" not in everything_stored(database_url)
    assert [member.name for member in (await table.journey()).members] == ["Mira", "Bertil", "Porter"]


async def test_a_renumbered_member_keeps_their_mount_post_and_open_check(table, copy):
    await table.do("party add", name="Dog", con=14, hp=9)
    await table.do("party add", channel=copy, name="Horse", kind="mount", con=14, hp=99, count=2)
    await table.do("party edit", channel=copy, who="Mira", mount="none")
    await table.do("party edit", channel=copy, who="Bertil", mount="Horse 1")
    await table.do("party settings", channel=copy, navigator="Bertil")
    await table.do("travel hazard", channel=copy, roll=6)
    card = await bring_back(table, copy)
    mira, bertil, horse = [await table.member(name) for name in ("Mira", "Bertil", "Horse 1")]
    assert (mira.id, bertil.id, horse.id) == (1, 5, 6)
    assert (bertil.mount, (await table.record()).party.settings.navigator) == (horse.id, bertil.id)
    assert "Bertil rolls **" in await table.press(card, "Roll", by="Bertil")

    await table.do("travel hazard", dismiss=True)  # which goes back to a journey inside the file
    assert ((await table.member("Bertil")).id, (await table.member("Bertil")).mount) == (bertil.id, horse.id)
    third = table.guild.create_text_channel("third")
    assert "is imported" in await send(table, "party.json", await exported(table, "party"), channel=third)


async def test_a_renumbered_member_is_still_at_deaths_door(table, copy):
    await table.do("survival damage", channel=copy, who="Bertil", amount=99)
    assert "dies" in await table.press(await bring_back(table, copy), "Bertil dies")


async def test_a_renumbered_member_who_had_left_returns_as_themselves(table, copy, database_url):
    await table.do("travel advance", channel=copy)
    await table.confirm("party remove", "Bertil", channel=copy, who="Bertil")
    await bring_back(table, copy)
    await erase(table, "Annika")
    (departed,) = (await table.journey()).departed
    await table.do("party join", "Bertil", name="Bertil", con=14, hp=20)
    assert (await table.member("Bertil")).id == departed.id == 3
    await erase(table, "Bertil")
    assert "Bertil" not in everything_stored(database_url)


async def test_renumbered_members_keep_their_spells_and_their_vehicle(table, copy):
    await table.do("party add", name="Dog", con=14, hp=9)
    await table.do("party add", channel=copy, name="Mule", con=13, hp=11)
    await table.do("party vehicle", channel=copy, add="cart")
    await table.do("survival cast", "Bertil", copy, spell="goodberry", daily=True)
    await bring_back(table, copy)
    journey, bertil, mule = await table.journey(), await table.member("Bertil"), await table.member("Mule")
    assert (bertil.id, mule.id) == (4, 5)
    assert (journey.castings[0].caster, journey.vehicles[0].team) == (bertil.id, (mule.id,))
