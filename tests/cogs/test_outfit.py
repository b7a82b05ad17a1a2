"""Outfit puts right what a route's card warns of, with no sums to do."""

import re

import pytest

from bot.cards.journey.travel import present_briefly
from bot.play.call import Call
from bot.rules.orders.survival import SetSupplies
from bot.rules.state import WHOLE
from cogs.first_steps import FirstSteps

pytestmark = pytest.mark.usefixtures("worker_in_process")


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
    assert "Food: 46 → 62 lb" in card and "runs out" not in card
    assert (await table.journey()).food.perishables


@pytest.mark.parametrize(("last", "gallons"), [(10, None), (30, 21)])
async def test_water_is_stocked_only_as_far_as_wells_and_skins_fall_short(table, last, gallons):
    await table.party("Mira", "Tam")
    outfit = await outfit_for(table, f"desert 10 to Qasr Well, desert 10 to Bir Spring, desert {last}")
    assert f"**{gallons} gal of water**" in outfit if gallons else not outfit.buttons


@pytest.mark.parametrize("units", ["imperial", "metric"])
async def test_an_overload_is_told_before_stocking_up_as_it_is_after(table, units):
    await table.party("Mira", "Tam", units=units)
    assert "can carry" not in await outfit_for(table, "plains 200 mi")
    outfit = await outfit_for(table, "desert 100 mi")
    over = re.search(r"up to (.+) more than the party can carry", outfit.text)[1]
    assert f"weigh {over} more" in await table.press(outfit, "Stock up")


async def test_stocking_up_does_not_overwrite_an_order_given_while_it_was_worked_out(table, monkeypatch):
    outfit = await table.press(await on_the_road(table, "desert 80"), "Outfit")
    needs = FirstSteps._needs

    async def overtaken(*arguments):
        found, call = await needs(*arguments), Call(table.channel.id, 0)
        await table.bot.service.act(call, SetSupplies(water=900), present_briefly)
        return found

    monkeypatch.setattr(FirstSteps, "_needs", overtaken)
    await table.press(outfit, "Stock up")
    assert (await table.journey()).water.amount == 900 * WHOLE


async def caravan(table, animal=None, count=4, **options):
    await table.party("Mira", "Tam", "Bran", "Kara", **options)
    if animal:
        await table.do("party add", name=animal, con=13, hp=15, count=count, kind="pack")
    await table.do("party gear", who="all", add="desert gear, cold-weather gear")


@pytest.mark.parametrize(
    ("animal", "start", "weather", "legs"),
    [
        (None, "mountains", {"climate": "arid", "season": "summer"}, "mountains 12, dry plains 200"),
        ("Mule", "plains", {"season": "late autumn"}, "hills 500"),
        ("Camel", "plains", {"season": "spring"}, "desert 100 to Qasr Well, desert 130"),
    ],
    ids=["heat ahead", "frost ahead", "camels and a well"],
)
async def test_what_is_stocked_lasts_the_route_and_a_fifth_less_does_not(table, animal, start, weather, legs):
    await caravan(table, animal, terrain=start)
    await table.do("weather climate", **weather)
    before = await table.journey()
    await table.press(await outfit_for(table, legs), "Stock up")
    assert not re.search("runs out|Dry country", (await table.read("party status")).text)
    stocked = await table.journey()
    for supply in ("food", "water"):
        if (amount := stocked.pool(supply).amount) != before.pool(supply).amount:
            card = await table.do("survival supplies", **{supply: 0.8 * amount / WHOLE})
            assert re.search("runs out|Dry country", card.text), supply
            await table.do("travel undo")


async def test_mules_that_graze_for_most_of_the_way_need_no_stock(table):
    await caravan(table, "Mule")
    assert not (await outfit_for(table, "plains 240, desert 12")).buttons


async def test_nothing_is_stocked_only_to_be_left_with_a_wagon(table):
    await caravan(table, "Mule", 2)
    await table.do("party vehicle", add="wagon")
    outfit = await outfit_for(table, "road 24, desert 48, hills 18, underground 100")
    assert "cannot cross the hills" in outfit and "cannot carry what" in outfit and not outfit.buttons


async def test_a_load_that_only_a_boat_can_carry_is_told_before_the_landing(table):
    await caravan(table, terrain="lake")
    await table.do("party vehicle", add="keelboat")
    assert "more than the party can carry" in await outfit_for(table, "lake 16, desert 100")


@pytest.mark.parametrize(
    ("terrain", "animals", "vehicle", "legs"),
    [("plains", 2, "wagon", "desert 70, hills 6"), ("sea", 0, "keelboat", "sea 400, road 3 to Ashford")],
)
async def test_what_is_used_up_before_a_vehicle_is_left_is_no_load(table, terrain, animals, vehicle, legs):
    await table.party("Mira", "Tam", terrain=terrain)
    if animals:
        await table.do("party add", name="Mule", con=13, hp=15, count=animals, kind="pack")
    await table.do("party vehicle", add=vehicle)
    outfit = await outfit_for(table, legs)
    assert "Stock up" in outfit.buttons and "can carry" not in outfit


async def test_skins_that_only_just_last_a_dry_leg_leave_no_day_to_spare(table):
    await caravan(table)
    assert "gal of water" in await outfit_for(table, "road 120, dry plains 96")


async def test_a_party_on_half_rations_is_stocked_for_its_slower_march(table):
    await table.party("Mira", "Tam")
    await table.do("survival supplies", rations="half")
    outfit = await outfit_for(table, "road 400")
    assert "on present rations" in outfit and "runs out" not in await table.press(outfit, "Stock up")


async def test_outfit_says_how_long_a_route_lasts_and_when_it_cannot_tell(table):
    await caravan(table)
    assert "the route lasts 8.1 days and takes" in await outfit_for(table, "plains 200")
    assert "cannot see to the end" in await outfit_for(table, "plains 9000")
    assert "fills only the skins, which hold 16 gal" in await outfit_for(
        table, "desert 60 to Qasr Well, desert 60"
    )


async def test_a_load_afloat_calls_for_another_boat(table):
    await table.party("Mira", "Tam", terrain="lake")
    await table.do("party vehicle", add="canoe")
    boats = re.search(
        r"(\d+) more canoes? would carry it", (await table.do("survival supplies", food=900)).text
    )
    await table.do("party vehicle", add=f"{boats[1]} canoes")
    assert "can carry" not in await table.read("party status")


@pytest.mark.parametrize(
    ("legs", "season"),
    [("desert 40", "spring"), ("desert 90", "spring"), ("desert 150", "spring"), ("hills 400", "winter")],
)
async def test_the_animals_that_a_warning_names_carry_their_own_supplies_too(table, legs, season):
    await caravan(table)
    await table.do("weather climate", season=season)
    await table.do("party edit", who="all", load=10)
    await table.press(await outfit_for(table, legs), "Stock up")
    count, animal = re.search(r"(\d+) more (mule|camel)", (await table.read("party status")).text).groups()
    await table.do("party add", name=animal.title(), con=13, hp=15, count=int(count), kind="pack")
    await table.do("party gear", who="all", add="cold-weather gear")
    if "Stock up" in (outfit := await outfit_for(table, legs)).buttons:
        await table.press(outfit, "Stock up")
    assert not re.search("can carry|runs out|Dry country", (await table.read("party status")).text)


async def test_no_animal_is_advised_that_would_need_all_it_carries(table):
    await caravan(table)
    card = await table.press(await outfit_for(table, "desert 220, forest 1"), "Stock up")
    assert "a pack animal needs all that it can carry" in card
