import json

import pytest

from tests.files.test_calendars import SIMPLE
from tests.tabletop import entered


async def test_without_a_calendar_days_are_numbered_and_one_is_a_button_away(table):
    await table.party("Mira")
    card = await table.do("calendar", by="Mira")
    assert "Day 1" in card and "late spring" in card
    assert "Only a GM" in await table.press(card, "Harptos", by="Mira")
    card = await table.press(card, "Harptos")
    assert "Mirtul 1492 DR" in card and "Late spring" in card and "Selûne" in card


async def test_the_card_has_the_sun_the_moon_and_the_next_festival(table):
    await table.party("Mira")
    await table.do("calendar", kind="harptos", date="28 Flamerule 1492")
    card = await table.do("calendar", by="Mira")
    assert not card.private
    assert card.text.splitlines() == [
        "28 Flamerule 1492 DR",
        "Summer · day 1 of the journey",
        "🌅 Sunrise 04:40 · sunset 19:19",
        "🌔 Selûne: waxing gibbous, full in 4 days",
        "🎉 Midsummer is in 3 days",
    ]


@pytest.mark.parametrize(
    ("kind", "winter", "summer"),
    [("Gregorian", "15 Jan", "15 July"), ("Frost 20, Sun 20", "3 Frost", "3 Sun")],
)
async def test_the_weather_follows_the_date_in_a_year_of_any_length(table, kind, winter, summer):
    await table.party("Mira")
    await table.do("calendar", kind=kind, date=winter)
    cold = (await table.record()).context().weather.mean
    assert "climate, winter" in await table.do("weather now")
    assert "No time has passed" in await table.do("calendar", date=summer)
    assert "climate, summer" in await table.do("weather now")
    assert (await table.record()).context().weather.mean > cold + 30


async def test_the_seasons_of_a_short_year_go_by_as_its_days_do(table):
    await table.party("Mira")
    await table.do("calendar", kind="Frost 4, Sun 4", date="1 Sun")
    await table.do("party gear", who="all", add="cold-weather gear")
    await table.do("travel camp", hours=96)
    card = await table.do("calendar")
    assert "1 Frost, year 2" in card and "Winter" in card


async def test_setting_the_season_moves_the_calendars_seasons_and_not_the_date(table):
    await table.party("Mira")
    await table.do("calendar", kind="Gregorian", date="25 December 1999")
    await table.do("weather climate", season="summer")
    card = await table.do("calendar")
    assert "25 December 1999" in card and "Saturday · summer" in card


async def test_a_file_is_previewed_and_sets_its_own_date(table):
    await table.party("Mira")
    file = ("vale.json", json.dumps({"calendar": SIMPLE}).encode())
    await table.refused("calendar", "Only a GM", by="Mira", file=file)
    asked = await table.do("calendar", file=file)
    assert (
        asked.private
        and "Today will be **5 Thaw 8 VR**" in asked
        and "1 more day in Frost every 4 years" in asked
    )
    assert (await table.record()).world.index.calendar is None
    assert "5 Thaw 8 VR" in await table.press(asked, "Use this calendar")


async def test_replacing_or_removing_a_calendar_asks_first_and_the_season_stays(table):
    await table.party("Mira")
    await table.do("calendar", kind="Harptos", date="15 Hammer")
    await table.press(await table.do("calendar", kind="Gregorian"), "Cancel")
    assert "15 Hammer" in await table.do("calendar")
    assert "January" in await table.press(await table.do("calendar", kind="Gregorian"), "Use this calendar")
    card = await table.press(await table.do("calendar", kind="off"), "Remove it")
    assert "Day 1" in card and "It is winter" in card


async def test_a_refused_form_comes_back_as_it_was_typed(table):
    await table.party("Mira")
    form = await table.press(await table.do("calendar"), "Another calendar")
    refusal = await table.fill(form, kind="Frost 30, Thaw 30", date="31 Thaw")
    assert "Thaw has 30 days" in refusal
    form = await table.press(refusal, "Back to the form")
    assert entered(form) == {"kind": "Frost 30, Thaw 30", "date": "31 Thaw"}
    assert "30 Thaw, year 1" in await table.fill(form, date="30 Thaw")


async def test_bad_requests_name_their_cause(table):
    await table.party("Mira")
    await table.refused("calendar", "needs a calendar", date="1 May")
    await table.refused("calendar", "no calendar to remove", kind="off")
    await table.refused("calendar", "not both", kind="Harptos", file=("c.json", b"{}"))
    await table.refused("calendar", "not JSON", file=("c.json", b"Frost,30"))
    await table.do("calendar", kind="Harptos")
    await table.refused("calendar", "Only a GM", by="Mira", date="1 Ches")
