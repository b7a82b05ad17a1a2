"""The 5e rule sets through the commands: pace, exhaustion, and changing rule set on the road."""

import pytest

from bot.odds import study

pytestmark = pytest.mark.usefixtures("worker_in_process")


async def test_the_pace_is_on_the_card_and_a_gm_changes_it_there_or_by_command(table):
    await table.party("Ann", rules="5e-2024")
    card = await table.do("travel advance")
    assert "12 miles" in card and "Normal pace, 24 miles a day" in card and "Gallop" not in card.offers
    assert "Only a GM" in await table.press(card, "Fast pace", by="Ann")
    card = await table.press(card, "Fast pace")
    assert "Fast pace, 30 miles a day: disadvantage on Perception, Survival and Stealth" in card
    card = await table.do("travel terrain", terrain="swamp")
    assert "Slow pace, 18 miles a day, since this terrain allows no more" in card
    await table.do("travel pace", pace="slow")
    await table.do("travel undo")
    assert (await table.journey()).pace == "fast"


async def test_riders_gallop_for_an_hour_a_day(table):
    await table.party("Ann", rules="5e-2014")
    await table.refused("travel pace", "leave Ann behind", pace="gallop")
    await table.do("party add", name="Horse", con=12, hp=13, kind="mount")
    card = await table.press(await table.do("travel pace", pace="fast"), "Gallop")
    assert "gallop" in card and "7.5 miles" in card and "Gallop" not in card.offers
    await table.refused("travel hustle", "only 1 h in a day", hours=1)


async def test_a_party_without_paces_sees_none(table):
    await table.party("Ann")
    card = await table.do("travel advance")
    assert "pace" not in f"{card}".lower()
    await table.refused("travel pace", "gritty rules have no paces", pace="fast")


@pytest.mark.parametrize(
    ("rules", "added", "in_all"),
    [
        ("5e-2014", "speed halved", "disadvantage on ability checks and speed halved"),
        ("5e-2024", "−4 on d20 rolls and speed −10 ft", "−4 on d20 rolls and speed −10 ft"),
    ],
)
async def test_a_card_says_what_a_new_level_does_and_status_what_they_all_do(table, rules, added, in_all):
    await table.party("Ann", rules=rules)
    await table.do("survival condition", by="Ann", exhaustion=1)
    card = await table.do("travel push", hours=9)
    assert "Con save, DC 11, or a level of exhaustion" in card
    await table.do("check", by="Ann", die=1)
    assert f"exhaustion 1 → 2: {added}" in table.latest()
    assert f"exhaustion 2 ({in_all})" in await table.do("party status")
    assert "exhaustion 2 → 1" in await table.do("travel camp")
    await table.refused("survival condition", "levels from 0 to 6, not 9", who="Ann", exhaustion=9)


async def test_exhaustion_from_thirst_is_warned_of_before_it_comes(table):
    await table.party("Ann", rules="5e-2014", terrain="underground")
    card = await table.do("survival supplies", water=0)
    assert "Exhaustion from thirst threatens on day 2 at 08:00 for Ann" in card
    card = await table.do("travel advance", until="event")
    assert "Thirst is about to do harm" in card and not (await table.member("Ann")).body.exhaustion


async def test_a_change_of_rule_set_that_converts_harm_is_asked_about_first(table):
    await table.party("Ann", "Bob")
    await table.do("survival damage", who="Ann", amount=12, subdual=True)
    card = await table.refused("party settings", "**Ann** then has exhaustion 2", rules="5e-2024")
    assert "Bob" not in card
    card = await table.press(card, "Change the rules")
    assert not card.private and "5e-2024" in card and "has exhaustion 2" in card
    # Undo brings back a journey of the old rules, whose harm is converted again.
    await table.do("travel advance")
    await table.do("travel undo")
    body = (await table.member("Ann")).body
    assert (body.subdual, body.exhaustion) == ({}, {"injury": 2})


async def test_the_odds_compare_the_paces(table, monkeypatch):
    monkeypatch.setattr(study, "RUNS", 60)
    await table.party("Ann", rules="5e-2014")
    await table.do("travel route", legs="road 85")
    card = await table.whole(await table.press(await table.do("travel odds"), "Details"))
    for pace, day in (("Slow", 5), ("Normal (now)", 4), ("Fast", 3)):
        assert f"{pace}: arrives on day {day}" in card


async def test_several_levels_in_one_order_are_told_as_one_change(table):
    await table.party(rules="5e-2024")
    await table.do("party settings", stop_for_hirelings=False)
    await table.do("party add", name="Porter", con=1, hp=9, save=-20, count=3)
    card = await table.do("travel push", hours=12)
    assert "4 Con saves, DC 11, 12, 13 and 14" in card and card.text.count("exhaustion 0 → 4") == 3


async def test_a_player_sets_their_perception(table):
    await table.party("Ann")
    assert "Perception 5" in await table.do("party edit", by="Ann", perception=5)
    assert (await table.member("Ann")).perception == 5
