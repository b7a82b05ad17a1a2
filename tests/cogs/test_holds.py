"""No hold goes untold, and no player can put off a deadline."""

import pytest


def pings_of(table, name, since):
    return sum(str(table.player(name).id) in card.pings for card in table.history()[since:])


@pytest.fixture
async def scheduled(table):
    await table.party("Mira", "Tam")
    await table.do("travel schedule", at="18:00", timezone="UTC")


async def test_a_hold_is_told_again_when_its_ruling_goes_with_an_erased_character(table, scheduled):
    await table.do("survival damage", by="Mira", amount=40)
    await table.press(await table.do("privacy", by="Mira"), "Erase my data", by="Mira")
    before = len(table.history())
    await table.wait(days=3)
    assert pings_of(table, "gm", before) == 1 and "Resume" in table.latest().buttons


async def test_a_hold_is_told_to_the_gm_who_remains(table, scheduled):
    await table.do("party gm", user=table.player("Ann"))
    await table.do("survival damage", who="Mira", amount=21)
    await table.confirm("party gm", remove=True)
    before = len(table.history())
    await table.wait(days=3)
    assert pings_of(table, "Ann", before) == 1


async def test_a_hold_with_nobody_on_their_feet_says_to_camp_or_heal(table, scheduled):
    card = await table.do("survival damage", who="all", amount=21)
    assert "Camp, or heal someone" in card and "resumes" not in card


async def test_a_player_cannot_put_off_the_deadline_by_changing_who_rolls(table):
    await table.party("Mira", "Tam")
    await table.do("party settings", deadline="12h")
    await table.do("party edit", by="Tam", stand_in=table.player("Odo"))
    await table.do("travel push", hours=9)
    for away in (True, False):
        await table.wait(hours=5)
        await table.do("party edit", by="Tam", away=away)
    await table.wait(hours=2, seconds=5)
    assert not (await table.journey()).checks


async def test_a_player_cannot_walk_out_of_a_scene(table, scheduled):
    await table.do("survival drown", who="Mira")
    await table.refused("party remove", "/survival rescue", by="Mira")
