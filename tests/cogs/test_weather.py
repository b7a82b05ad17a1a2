import re

import pytest


def forecast_for(card, day):
    return re.search(rf"\*\*Day {day}\*\* (.*?)( 📌)?$", card.text, re.MULTILINE)[1]


async def test_setting_the_weather_is_private_and_takes_effect(table):
    await table.party("Mira")
    public = len(table.history())
    assert (await table.do("weather set", temperature=104, wind="crosswind")).private
    assert len(table.history()) == public
    card = await table.do("weather now", by="Mira")
    assert "104 °F, Hot" in card and "ranged attacks -2" in card and "double water today" in card
    assert "crosswind (−2 on ranged attacks)" in await table.do("travel advance")
    await table.do("weather set", clear=True)
    assert "104" not in await table.do("weather now")
    await table.refused("weather set", "Only a GM", by="Mira", wind="calm")
    await table.refused("weather set", "Give a temperature")


async def test_the_preview_and_the_pin_come_true_after_an_undo(table):
    await table.party("Mira", terrain="desert")
    await table.do("survival supplies", food=99, water=99)
    await table.do("weather set", day="9", sky="sandstorm")
    forecast = await table.do("weather forecast", days=10)
    assert forecast.private
    await table.do("travel camp", hours=60, shelter="building")
    await table.do("travel undo")
    await table.do("travel camp", hours=24, shelter="building")
    assert f"Today: {forecast_for(forecast, 2)}" in await table.do("weather now")
    await table.do("travel camp", hours=7 * 24, shelter="building")
    assert "sandstorm · storm wind" in await table.do("weather now")
    await table.refused("weather set", "It is day 9", day="3", wind="calm")


async def test_a_players_outlook_never_shows_a_pin(table):
    await table.party("Mira")
    before = await table.do("weather forecast", by="Mira")
    await table.do("weather set", day="2", temperature=130, sky="sandstorm")
    assert (await table.do("weather forecast", by="Mira")).text == before.text
    assert before.text.count("**Day") == 3


async def test_a_year_in_the_desert_keeps_its_climate_across_restarts(table):
    await table.party("Mira", terrain="desert")
    await table.do("weather climate", climate="arid", season="early summer")
    await table.do("survival supplies", food=999, water=999)
    highs = []
    for month in range(12):
        await table.do("travel camp", hours=30 * 24, shelter="building")
        if month % 4 == 0:
            await table.restart()
        card = await table.do("weather now")
        low, high = map(int, re.search(r"Today: (\d+) to (\d+)", card.text).groups())
        assert "Arid climate" in card and 30 <= low < high <= 120
        highs.append(high)
    assert highs[0] > 95 and highs[6] < 90 and highs[11] > 90


async def test_the_climate_stays_with_the_journey_in_the_forecast_and_through_an_undo(table):
    assert "Jungle · tropical climate" in await table.do("party create", terrain="jungle")
    await table.do("party add", name="Guide", con=14, hp=50)
    await table.do("weather climate", season="winter")
    assert "The climate stays tropical." in await table.do("travel terrain", terrain="swamp")
    assert "73 °F" in await table.do("weather now")
    await table.do("travel route", legs="swamp 6, plains 200")
    assert "Cold" not in await table.do("weather forecast")
    await table.do("travel undo")
    assert "Tropical climate, winter" in await table.do("weather now")


async def test_undoing_the_route_that_settled_the_climate_says_so(table):
    await table.party("Mira")
    card = await table.do("travel route", legs="road 9, arctic 9, desert 9")
    assert "now polar, to suit the arctic" in card and "although desert is usually arid" in card
    assert "The climate is temperate again." in await table.do("travel undo")
    assert "Temperate climate" in await table.do("weather now")


async def test_a_forecast_names_the_climate_that_a_terrain_will_bring(table):
    await table.party("Mira")
    assert "will change it" in await table.do("weather climate", climate="by terrain")
    await table.do("travel route", legs="road 6, arctic 6, hills 200")
    card = await table.do("weather forecast")
    assert "Hills, polar climate" in card and "Cold" in forecast_for(card, 2).title()


@pytest.mark.parametrize(
    ("season", "sky", "weather"),
    [
        ("late spring", "blizzard", "25 °F, Cold"),
        ("summer", "snow", "25 °F, Cold"),
        ("winter", "rain", "38 °F, Cool"),
        ("late spring", "rain", "62 °F, Mild"),
    ],
)
async def test_a_sky_that_the_gm_sets_brings_a_temperature_to_match(table, season, sky, weather):
    await table.party("Mira")
    await table.do("weather climate", season=season)
    assert "for that will be" in await table.do("weather set", sky=sky, days=2)
    card = await table.do("weather now", by="Mira")
    assert weather in card and sky in card
    assert sky in forecast_for(await table.do("weather forecast"), 2)


async def test_snow_does_not_warm_a_day_that_is_cold_enough_and_its_cold_goes_with_it(table):
    await table.party("Mira", terrain="arctic")
    await table.do("weather set", sky="snow")
    assert "Today: 2 to 14 °F" in await table.do("weather now")
    await table.do("weather climate", climate="tropical")
    assert "Today: 25 °F" in await table.do("weather now")
    await table.do("weather set", sky="fog")
    assert "Cold" not in await table.do("weather now")


@pytest.mark.parametrize(
    ("orders", "named"),
    [
        ([{"sky": "blizzard", "temperature": 80}], "blizzard does not go with 80 °F"),
        ([{"sky": "snow"}, {"temperature": 80}], "snow does not go with 80 °F"),
        ([{"temperature": -10, "day": "2"}, {"sky": "rain", "days": 3}], "rain does not go with"),
        ([{"sky": "sandstorm", "wind": "calm"}], "sandstorm does not go with calm air"),
    ],
)
async def test_a_contradiction_in_the_weather_that_the_gm_sets_is_named(table, orders, named):
    await table.party("Mira")
    cards = [await table.do("weather set", **options) for options in orders]
    assert named in cards[-1] and cards[-1].private
    assert not any("⚠️" in card for card in cards[:-1])


async def test_weather_that_would_not_be_set_is_named(table):
    await table.party("Mira", terrain="underground")
    assert "no wind or sky reaches it" in await table.do("weather set", sky="blizzard")
    assert "55 °F" in await table.do("weather now")
    await table.refused("weather set", "not both", clear=True, sky="rain")
