"""Outfit puts right what a route's card warns of, with no sums to do."""

import re

import pytest


async def on_the_road(table, legs, **options):
    await table.party("Mira", "Tam", **options)
    await table.do("travel advance")
    return await table.do("travel route", legs=legs)


@pytest.mark.parametrize("units", ["imperial", "metric"])
@pytest.mark.parametrize(
    "legs",
    ["road 24 mi, desert 80 mi to Qasr Well", "desert 30 mi, plains 48 mi, desert 40 mi", "forest 200 mi"],
)
async def test_stocking_up_ends_the_warnings_of_want(table, legs, units):
    routed = await on_the_road(table, legs, units=units)
    assert "runs out" in routed and {"Outfit", "Odds"} <= set(routed.buttons)
    outfit = await table.press(routed, "Outfit")
    await table.press(outfit, "Stock up")
    status = await table.do("party status")
    assert "runs out" not in status and "Dry country" not in status
    assert "Stock up" not in (await table.press(routed, "Outfit")).offers
    assert "nothing lacking" in await table.press(outfit, "Stock up")


async def test_water_is_for_the_dry_days_and_a_pool_that_has_enough_is_left_alone(table):
    await table.party("Mira", "Tam")
    await table.do("survival supplies", food=90)
    outfit = await table.press(await table.do("travel route", legs="road 96, desert 36"), "Outfit")
    assert "takes **16 gal of water**" in outfit  # 2 gal each for three days, and one more
    await table.press(outfit, "Stock up")
    status = await table.do("party status")
    assert "**Food** 90 lb" in status and "**Water** 16 gal" in status


async def test_a_player_reads_what_is_needed_and_only_a_gm_stocks_up(table):
    routed = await on_the_road(table, "desert 80")
    outfit = await table.press(routed, "Outfit", by="Mira")
    assert "gal of water" in outfit and not outfit.buttons
    await table.do("party gm", user=table.player("Tam"))
    outfit = await table.press(routed, "Outfit", by="Tam")
    await table.do("party gm", user=table.player("Tam"), remove=True)
    assert "Only a GM" in await table.press(outfit, "Stock up", by="Tam")


async def test_outfit_is_offered_on_the_road_only_beside_a_warning(table):
    assert "Outfit" not in (await on_the_road(table, "road 48")).offers
    assert "Outfit" in (await table.do("survival supplies", food=1)).more


async def outfit_for(table, legs):
    return await table.press(await table.do("travel route", legs=legs), "Outfit")


@pytest.mark.parametrize(
    ("spell", "legs"), [("goodberry", "plains 400"), ("create food and water", "desert 100")]
)
async def test_nothing_is_stocked_that_a_daily_spell_provides(table, spell, legs):
    await table.party("Mira", "Tam")
    assert "Stock up" in (await outfit_for(table, legs)).buttons
    await table.do("survival cast", by="Mira", spell=spell, daily=True)
    assert not (await outfit_for(table, legs)).buttons


async def test_living_off_the_land_counts_only_if_the_whole_route_allows_it(table):
    await table.party("Mira", "Tam")
    await table.do("party gear", who="Mira", add="Outlander")
    assert "of food" not in await outfit_for(table, "plains 400")
    assert "of food" in await outfit_for(table, "plains 24, desert 120")


async def test_conjured_food_is_no_stock_for_a_route_and_is_not_thrown_out(table):
    await table.party("Mira", "Tam")
    await table.do("survival supplies", food=1)
    await table.do("survival cast", by="Mira", spell="create food and water")
    card = await table.press(await outfit_for(table, "plains 200"), "Stock up")
    assert "Food: 46 → 65 lb" in card and "runs out" not in card
    assert (await table.journey()).food.perishables


@pytest.mark.parametrize(("last", "gallons"), [(10, None), (30, 24)])
async def test_water_is_stocked_only_as_far_as_wells_and_skins_fall_short(table, last, gallons):
    await table.party("Mira", "Tam")
    outfit = await outfit_for(table, f"desert 10 to Qasr Well, desert 10 to Bir Spring, desert {last}")
    assert f"**{gallons} gal of water**" in outfit if gallons else not outfit.buttons


@pytest.mark.parametrize("units", ["imperial", "metric"])
async def test_an_overload_is_told_before_stocking_up_as_it_is_after(table, units):
    await table.party("Mira", "Tam", units=units)
    assert "can carry" not in await outfit_for(table, "plains 200 mi")
    outfit = await outfit_for(table, "desert 100 mi")
    over = re.search(r"be (.+) more than the party can carry", outfit.text)[1]
    assert f"weigh {over} more" in await table.press(outfit, "Stock up")
