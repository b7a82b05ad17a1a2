"""What a card says is so, where two rules meet."""

import re

import pytest

from bot.rules.clock import DAY
from bot.rules.forecast.calm import Forecast
from bot.rules.forecast.lasting import lasting
from bot.rules.rulebook.house_rules import house_rules


async def test_a_collapse_during_an_open_check_is_blamed_on_the_damage(table):
    await table.party("Mira", "Tam")
    await table.do("travel push", hours=9)
    card = await table.do("survival damage", who="Mira", amount=25)
    assert (
        "**Mira** takes **25** damage, down to −5 hp, collapses" in card and card.text.count("collapses") == 1
    )


async def test_cards_follow_the_house_rules_for_hot_days_and_slowed_members(table):
    await table.party("Mira")
    async with table.rigged() as record:
        house = {"supplies": {"hot_water": 3}, "travel": {"slowed_speed": 0.75}}
        record.party.settings.house = house_rules(house)
    await table.do("weather set", temperature=100)
    assert "3 times the water today" in await table.do("weather now")
    assert "at 75% speed" in await table.do("survival forage", by="Mira", method="hunt")
    await table.do("weather set", clear=True)
    await table.do("survival condition", who="Mira", fatigue=4)
    card = await table.settle_checks(await table.do("travel push", hours=9))
    assert "has 5 fatigue points: 75% speed" in "".join(seen.text for seen in table.history()), card


async def test_again_never_heads_a_members_first_check(table):
    await table.party(terrain="underground")
    await table.do("party add", name="Ann", con=10, hp=900)
    await table.do("party add", name="Bob", con=11, hp=900)
    await table.do("survival supplies", water=0)
    card = await table.do("travel camp", hours=36, shelter="building")
    assert card.text.count("**Thirst:** Con check, DC 10") == 2 and card.text.count("**Again:** DC 11") == 1


async def test_a_member_who_still_has_food_is_not_called_hungry(table):
    await table.party("Mira")
    await table.do("survival supplies", food=0.75)
    card = await table.do("party status")
    assert "20/20 hp · first hunger check due day 6 at 02:00" in card


async def test_progress_never_shows_an_unfinished_way_as_done(table):
    await table.party("Mira")
    await table.do("travel route", legs="road 3.3")
    assert "0.3 miles left" in await table.do("travel advance", hours=1)


async def test_a_huge_pool_lasts_over_a_year(table):
    await table.party("Mira")
    assert "Food over a year" in await table.do("survival supplies", food=1_000_000)


async def test_a_party_that_is_down_before_it_sets_out_can_camp(table):
    await table.party("Mira")
    card = await table.do("survival damage", who="Mira", amount=20)
    assert "💤 Recovered: Mira (1 hp)" in await table.press(card, "Camp")


async def test_undoing_a_dismissal_brings_back_the_hazards_buttons(table):
    await table.party("Mira")
    dismissed = await table.press(await table.do("travel hazard", roll=10), "Dismiss")
    assert {"Reroll hazard", "Dismiss"} <= set((await table.press(dismissed, "Undo")).more)


async def test_hit_points_stop_at_zero_in_fifth_edition(table):
    await table.party("Mira", edition="5e")
    await table.do("survival damage", who="Mira", amount=35)
    assert "**Mira** 0/20 hp (15 damage past 0)" in await table.do("party status")


async def test_the_gm_chooses_for_those_whom_nobody_can_carry(table):
    await table.party("Mira")
    await table.do("party add", name="Horse", con=12, hp=10, count=2)
    await table.do("survival damage", who="Horse", amount=12)
    card = await table.do("travel advance")
    assert "Nobody can carry Horse 1–2." in card and card.buttons[:2] == ["Wait", "Leave them"]
    card = await table.press(card, "Leave them")
    assert "**Horse 1–2**: each is left behind" in card and "**12 miles**" in card


async def caravan(table):
    await table.party("Mira", "Tam")
    await table.do("party add", name="Mule", con=13, hp=11, count=2)
    await table.do("party gear", who="all", add="desert gear")
    await table.do("travel route", legs="desert 48 to Siwa Oasis")
    return await table.do("survival supplies", water=22, rations="half", of="water")


async def test_water_that_lasts_for_the_people_but_not_for_the_animals_is_warned_of(table):
    assert "⚠️ Water for the animals runs out on day 3 at 03:12" in await caravan(table)
    card = await table.do("travel camp", hours=44, shelter="building")
    assert "The animals get none." in card and re.search(
        "⚠️ Thirst checks are due on .* for Mule 1–2", card.text
    )


async def test_more_water_never_shows_as_fewer_days(table):
    await caravan(table)
    await table.do("travel route", legs="desert 3 to Siwa Oasis")
    shown = [(await table.do("survival supplies", water=water)).text for water in (3, 4, 9)]
    assert ["Water 1.5 days" in shown[0], "Water 2 days" in shown[1], "Water 2.5 days" in shown[2]] == [
        True
    ] * 3


async def test_a_card_says_who_is_carried_and_what_the_forecast_assumes_of_those_who_cannot_be(table):
    await table.party("Mira", "Tam")
    await table.do("party add", name="Horse", con=12, hp=10, kind="mount")
    assert "Carrying Tam slows the party to half speed." in await table.do(
        "survival damage", who="Tam", amount=21
    )
    card = await table.do("survival damage", who="Horse", amount=11)
    assert "Times here assume that the party leaves Horse, whom nobody can carry." in card
    assert "on foot while Horse is down" in await table.do("party status")


async def test_an_arrival_that_is_put_off_by_sheltering_says_so(table):
    await table.party("Mira")
    await table.do("travel advance")
    await table.do("weather set", wind="storm")
    assert "counts time spent sheltering" in await table.do("travel route", legs="road 12")
    card = await table.do("travel advance", until="arrival")
    assert "Sheltered for 4 h" in card and "· sheltering" not in card


async def test_a_house_ordeal_of_the_land_is_warned_of(table):
    await table.party("Mira")
    altitude = {
        "name": "Altitude",
        "during": "terrain",
        "terrains": ["mountains"],
        "interval": "6h",
        "damage": "1",
    }
    async with table.rigged() as record:
        record.party.settings.house = house_rules({"ordeals": {"altitude": altitude}})
    assert "Altitude is a danger on the way (mountains)" in await table.do(
        "travel route", legs="road 9, mountains 9"
    )


async def test_dismissing_a_hazard_says_whom_it_brings_back_to_life(table):
    await table.party()
    await table.do("party add", name="Odo", con=3, hp=1, survival=-20)
    await table.do("survival damage", who="Odo", amount=1, subdual=True)
    await table.do("party settings", edition="5e")
    card = await table.press(await table.do("travel hazard", roll=1), "Odo dies")
    assert "**Odo** lives, at 1 hp" in await table.press(card, "Dismiss")


async def test_a_route_that_is_corrected_before_setting_out_takes_its_climate_with_it(table):
    await table.party("Mira")
    await table.do("travel route", legs="arctic 30")
    await table.do("travel route", legs="forest 30")
    assert "Temperate climate" in await table.do("weather now")


async def test_an_arrival_after_certain_harm_says_that_it_may_be_later(table):
    await table.party("Mira", rules="simple")
    await table.do("survival supplies", food=0)
    assert "Harm that allows no check begins on day 4 at 08:00" in await table.do(
        "travel route", legs="road 99"
    )


async def test_animals_eat_from_the_packs_while_no_food_can_be_found(table):
    await table.party("Mira")
    await table.do("party add", name="Horse", con=12, hp=10)
    await table.do("travel hazard", roll=14)
    assert "used 5 lb of food" in await table.press(await table.do("travel camp", hours=24), "Details")


async def test_a_direction_is_not_a_stop(table):
    await table.party("Mira")
    await table.do("travel route", legs="hills 6 to the north, forest 6 to North")
    assert [leg.stop for leg in (await table.journey()).route.legs] == ["", "North"]


async def test_a_new_schedule_takes_the_zone_that_its_time_names(table):
    await table.party("Mira")
    await table.refused("travel schedule", "timezone", at="8pm")
    assert "20:00 on weekdays (America/New" in await table.do(
        "travel schedule", at="every weekday at 8pm EST"
    )


async def test_a_catch_up_tells_of_time_lost_to_the_weather(table):
    await table.party("Mira")
    await table.do("party edit", by="Mira", away=True)
    await table.do("weather set", day="2", sky="thunderstorm")
    await table.do("travel route", legs="road 72")
    await table.press(await table.do("travel advance", until="arrival"), "Go on")
    card = await table.read("travel journal", by="Mira", view="catch-up")
    assert "sheltered for 8 h" in card and "thunderstorm" in card


CAMELS = "party add", {"name": "Camel", "con": 14, "hp": 19, "count": 3}
HALF = "survival supplies", {"rations": "half", "of": "water"}


@pytest.mark.parametrize(
    ("terrain", "steps"),
    [
        ("desert", [CAMELS]),
        ("desert", [HALF]),
        ("desert", [("survival cast", {"spell": "create food and water", "who": "Mira"})]),
        ("desert", [CAMELS, ("survival cast", {"spell": "create water", "who": "Mira", "daily": True})]),
        ("underground", []),
    ],
    ids=["camels", "half rations", "water that lapses", "camels outdrink a spell", "a desert ahead"],
)
async def test_a_well_ahead_does_not_change_how_long_the_water_would_last(table, terrain, steps):
    await table.party("Mira", "Tam", terrain=terrain)
    await table.do("survival supplies", food=300, water=60)
    for command, options in steps:
        await table.do(command, **options)
    said = []
    for end in ("", " to Qasr Well"):
        card = await table.do("travel route", legs=f"{terrain} 6, desert 12{end}")
        said.append(re.search(r"Water [\d.]+ days", card.text)[0])
    assert said[0] == said[1]


@pytest.mark.parametrize(("ration", "days"), [(100, 9.7), (50, 13.4)])
async def test_the_sum_for_a_distant_end_allows_for_camels(table, ration, days):
    """Two people drink 4 gallons a day. After a week, three camels drink 24 more."""
    await table.party("Mira", "Tam", terrain="desert")
    await table.do(CAMELS[0], **CAMELS[1])
    await table.do("survival supplies", water=80)
    ctx = (await table.record()).context()
    ctx.journey.water.ration = ration
    assert lasting(ctx, Forecast(cut_short=True), "water").seconds / DAY == pytest.approx(days, abs=0.05)


async def test_the_sum_for_a_distant_end_counts_only_what_is_drunk_before_it_lapses(table):
    await table.party("Mira", "Tam", terrain="desert")
    await table.do("survival cast", spell="create food and water", who="Mira")
    ctx = (await table.record()).context()
    assert lasting(ctx, Forecast(cut_short=True), "water").seconds == 3 * DAY  # a day, and then the skins


async def test_details_give_the_time_of_a_die_that_follows_a_night_in_camp(table):
    await table.party("Mira")
    for _ in range(3):
        card = await table.do("travel advance")
    camp, die, march = (await table.press(card, "Details")).text.splitlines()[1:]
    assert "camp" in camp and die.startswith("`08:00` Environment d10") and "travel" in march
