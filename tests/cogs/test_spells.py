"""Spells, by command and by menu."""

import pytest


async def test_a_player_casts_daily_and_later_cards_say_only_where_the_food_comes_from(table):
    await table.party("Ada", "Bran")
    card = await table.do("survival cast", by="Ada", spell="Goodberry", daily=True)
    assert "**Ada** casts goodberry, now and each day: 10 lb of food, which feeds 10 for a day" in card
    await table.do("travel advance", until="camp")
    card = await table.do("travel advance")
    assert "Food from goodberry" in card and card.text.count("goodberry") == 1
    assert "**Daily spells** goodberry (Ada)" in await table.do("party status")


async def test_spells_are_under_more_once_someone_has_one_and_their_menus_cast_and_stop(table):
    await table.party("Ada", "Bran")
    assert "Spells" not in (await table.do("travel advance")).options("More…")
    card = await table.do("survival cast", by="Ada", spell="create water", level=2)
    assert "20 gal of water" in card
    spells = await table.press(card, "Spells", by="Bran")
    assert spells.private and list(spells.menus) == ["Cast now…", "Cast now and each day…"]
    card = await table.choose(spells, "Tiny hut", menu="Cast now and each day…", by="Bran")
    assert "**Bran** casts tiny hut, now and each day: 10 can rest out of the weather" in card
    spells = await table.press(card, "Spells", by="Bran")
    card = await table.choose(spells, "Tiny hut", menu="Stop a daily spell…", by="Bran")
    assert "**Bran** stops casting tiny hut each day" in card


async def test_only_a_gm_forbids_a_spell_and_then_nobody_casts_it(table):
    await table.party("Ada")
    await table.refused("survival spells", "Only a GM", by="Ada", forbid="goodberry")
    card = await table.press(await table.do("survival spells"), "Forbid goodberry")
    assert "The GM forbids goodberry." in card
    await table.refused("survival cast", "The GM has forbidden goodberry", by="Ada", spell="goodberry")
    assert "forbidden by the GM" in await table.read("rules", topic="spells")
    await table.do("survival spells", allow="goodberry")
    assert "casts goodberry" in await table.do("survival cast", by="Ada", spell="goodberry")


@pytest.mark.parametrize(
    ("options", "because"),
    [
        ({"spell": "tinyhat of doom"}, "There is no spell called “tinyhat of doom”"),
        ({"spell": "tiny hut", "level": 1}, "The level of tiny hut must be from 3 to 9, not 1."),
        ({"spell": "goodberry", "who": "Bran"}, "Bran is not your character"),
    ],
)
async def test_a_bad_casting_gets_a_private_message_with_its_cause(table, options, because):
    await table.party("Ada", "Bran")
    await table.refused("survival cast", because, by="Ada", **options)


async def test_undo_takes_a_casting_back_with_its_food(table):
    await table.party("Ada")
    before = await table.journey()
    await table.do("survival cast", by="Ada", spell="goodberry", daily=True)
    await table.do("travel undo")
    assert await table.journey() == before


async def test_a_natural_explorer_with_no_terrain_is_asked_which(table):
    await table.party("Ada")
    card = await table.refused("party gear", "Say which", by="Ada", add="Natural Explorer")
    guesses = card.options("I meant…")
    assert len(guesses) == 9 and all(guess.startswith("natural explorer ") for guess in guesses)
    assert "Natural Explorer (forest)" in await table.choose(card, "natural explorer forest", by="Ada")
