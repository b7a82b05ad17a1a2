import re

import pytest


async def test_a_300d6_fall_fits_and_details_has_every_die(table):
    await table.party("Mira")
    card = await table.do("survival fall", feet=240, who="Mira")
    total = int(re.search(r"takes \*\*(\d+)\*\* damage \(fall; 300d6\)", card.text)[1])
    faces = re.search(r"300d6: ([\d, ]+)", (await table.press(card, "Details", by="Mira")).text)[1].split(",")
    assert (len(faces), sum(map(int, faces))) == (300, total)


async def test_a_caravan_of_100_fits_and_nobody_is_lost(table):
    await table.do("party create")
    await table.do(
        "party add", name="A drover with a very long name, as such people have", con=12, hp=200, count=100
    )
    await table.refused("party add", "at most 100 members", name="One more", con=12, hp=9)
    card = await table.do("travel push", hours=10)
    assert "This is a summary" in card and len(card.text) < 1800
    for page in (await table.press(card, "Details"), await table.do("party status")):
        text = (await table.whole(page)).text
        assert text.count("✅") + text.count("❌") == 200 or "100**" in text


async def test_a_fall_in_metres_and_what_eases_it(table):
    await table.party("Mira", units="metric")
    await table.do("party gear", by="Mira", add="Climbing Gear")
    card = await table.do("survival fall", metres=6, who="mira")
    assert "A fall of 6 m" in card and "3d6" in card and "halved by climbing gear" in card
    await table.refused("survival fall", "either feet or metres", who="Mira")
    await table.refused("survival fall", "who option", feet=10)


async def test_drowning_runs_by_round_until_the_rescue(table):
    await table.party("Mira")
    card = await table.do("survival drown", who="Mira")
    assert "breath for 28 more rounds" in card
    card = await table.press(card, "Next round")
    assert "breath for 27 more rounds" in card
    assert "**Drowning:** Con check, DC 10, or fall unconscious" in await table.press(card, "Next check")
    assert "collapses" in await table.do("check", by="Mira", die=1)
    assert "is dying" in await table.do("survival wait", rounds=1)
    assert "is rescued" in await table.do("survival rescue")
    assert (await table.member("Mira")).hp == -1
    await table.refused("survival wait", "No scene is running")


async def test_a_rescue_drops_the_open_breath_check(table):
    await table.party("Mira")
    await table.do("survival drown", who="Mira")
    await table.do("survival wait")
    assert "Advance" in (await table.do("survival rescue", who="Mira")).buttons


async def test_suffocation_and_cold_water(table):
    await table.party("Mira", "Oskar", units="metric")
    await table.do("survival suffocate", who="Oskar")
    assert "(suffocation; 1d10)" in await table.do("survival wait")
    await table.do("survival rescue")
    await table.refused("survival immerse", "from −7 °C to 49 °C", temperature=60, who="Mira")
    assert "a check in 15 min" in await table.do("survival immerse", temperature=8, who="Mira")
    assert "**Cold water:** Fortitude save" in await table.do("survival wait", minutes=20)


@pytest.mark.parametrize(
    ("pool", "hours", "asks"), [("food", 96, "**Hunger:** Con check"), ("water", 39, "**Thirst:** Con check")]
)
async def test_an_empty_pool_is_warned_of_and_then_calls_for_checks(table, pool, hours, asks):
    await table.party("Mira", terrain="underground")
    await table.do("survival supplies", food=50, water=50)
    assert f"There is no {pool} left" in await table.do("survival supplies", **{pool: 0})
    assert asks in await table.do("travel camp", hours=hours)


async def test_the_risk_comes_before_the_roll_and_the_food_goes_to_the_pool(table):
    await table.party("Mira", "Oskar")
    before = await table.document()
    risk = await table.do("survival forage", by="Mira", method="gather")
    assert risk.private and "1d8 damage and 24 h of sickness" in risk and await table.document() == before
    card = await table.press(risk, "Roll", by="Mira")
    assert not card.private and "**Gathering:**" in card
    assert "already foraged" in await table.press(risk, "Roll", by="Mira")
    food = (await table.journey()).food.amount
    assert "finds" in await table.do("survival forage", by="Oskar", method="hunt", die=20)
    assert (await table.journey()).food.amount > food


async def test_the_forage_button_offers_what_is_open_and_leaves_the_frail_behind(table):
    await table.party("Mira", terrain="underground")
    await table.do("party join", by="Tam", name="Tam", con=10, hp=6)
    card = await table.do("travel advance")
    assert "One failure could drop Tam" in await table.press(card, "Forage", by="Tam")
    offer = await table.press(card, "Forage")
    assert offer.buttons == ["Hunt", "Gather", "Find water"]
    assert "Tam" not in await table.press(offer, "Hunt")


async def test_each_member_needs_their_own_amount(table):
    await table.party("A", "B", "C", "D", terrain="desert")
    await table.do("party add", name="Guide", con=12, hp=8, race="Lightfoot Halfling")
    await table.do("party add", name="Camel", con=14, hp=19, count=3)
    card = await table.do("survival supplies", by="A")
    assert "**A** 1 lb · 2 gal" in card and "**Guide** 0.5 lb · 1 gal" in card
    assert "**Camel 1–3** 4 lb · 8 gal, from day 8 at 08:00" in card


async def test_the_last_gallon_costs_nothing(table):
    await table.party("Mira", terrain="underground")
    await table.do("survival supplies", water=1)
    await table.do("travel advance", until="camp")
    assert "The last of the water is gone" in await table.do("travel camp")
    body = (await table.member("Mira")).body
    assert (body.clocks, body.fatigue, body.subdual) == ({}, 0, {})


async def test_supplies_are_typed_and_shown_in_the_partys_units(table):
    await table.party("Mira", terrain="cave", units="metric")
    await table.do("survival supplies", food=10, water=20.5)
    await table.do("survival supplies", food=-2.5, add=True, rations="half", of="water")
    card = await table.do("survival supplies", by="Mira")
    assert "**Food** 7.5 kg" in card and "**Water** 20.5 L · 8.6 days · 50% rations" in card
    await table.refused("survival supplies", "between 0 and", food=-1)
    await table.refused("survival supplies", "Only a GM", by="Mira", food=99)


async def test_supplies_can_be_set_in_days_for_the_worst_country_ahead(table):
    await table.party("Mira")
    await table.do("party add", name="Camel", con=14, hp=19)
    await table.do("travel route", legs="road 9, desert 200")
    card = await table.do("survival supplies", days=10)
    assert "→ 50 lb" in card and "→ 44 gal" in card


async def test_players_bring_in_damage_and_healing_for_their_own(table):
    await table.party("Mira", "Oskar")
    await table.do("survival damage", by="Mira", amount=7)
    await table.do("survival damage", by="Mira", amount=3, subdual=True)
    assert "heals 5 hp and 3 subdual damage, and is at 18/20 hp" in await table.do(
        "survival heal", by="Mira", amount=5
    )
    await table.refused("survival damage", "not your character", by="Mira", amount=1, who="Oskar")


async def test_once_the_journey_has_begun_only_a_gm_changes_clocks_and_traits(table):
    await table.party("Mira")
    await table.do("party gear", by="Mira", add="poison-immune")
    await table.do("travel advance")
    await table.refused("survival condition", "only a GM", by="Mira", clock="thirst", hours=0)
    await table.refused("party gear", "only a GM", by="Mira", add="needs no food")
    await table.refused("party edit", "only a GM", by="Mira", race="Hellion")
    assert "now has mask and poison-immune" in await table.do("party gear", by="Mira", add="mask")
    await table.do("survival condition", by="Mira", fatigue=3, sick=True)
    assert "sick · 3 fatigue points" in await table.do("party status")


async def test_a_risk_that_was_shown_before_the_party_moved_cannot_be_taken(table):
    await table.party("Mira")
    risk = await table.do("survival forage", by="Mira", method="hunt")
    await table.do("travel advance")
    assert "out of date" in await table.press(risk, "Roll", by="Mira")
    await table.refused("survival forage", "too long", method="hunt", who="Mira, " * 20)
