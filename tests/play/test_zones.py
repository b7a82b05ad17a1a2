"""Time zones are found by the names that people know."""

from zoneinfo import available_timezones

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.play.schedule.zones import read_zone, suggest_zones
from bot.rules.refusal import Refusal


@pytest.mark.parametrize(
    ("zone", "spellings"),
    [
        ("America/New_York", ["America/New_York", "new york", "america/new york", "EST", "Eastern Time"]),
        ("America/Los_Angeles", ["PST", "pdt", "Los Angeles"]),
        ("Europe/London", ["LONDON", "BST", "GMT"]),
        ("Europe/Berlin", ["CET", "cest"]),
        ("America/Sao_Paulo", ["São Paulo"]),
        ("UTC", ["utc", "Etc/UTC"]),
    ],
)
def test_a_city_or_an_abbreviation_names_a_zone_and_is_suggested_first(zone, spellings):
    assert {read_zone(typed) for typed in spellings} == {zone}
    assert {suggest_zones(typed)[0] for typed in spellings} == {zone}


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("Europe/Lodnon", "Did you mean Europe/London"),
        ("IST", "Asia/Kolkata or Europe/Dublin or Asia/Jerusalem"),
        ("UTC+2", "Name a city"),
        ("EST (UTC+3)", "Name a city"),
        ("Portland", "more than one clock"),
        ("Waterdeep", "Name a large city"),
        ("", "Name a large city"),
    ],
)
def test_an_unknown_zone_is_refused_with_a_suggestion(typed, advice):
    with pytest.raises(Refusal, match=advice):
        read_zone(typed)


def test_any_zone_that_a_schedule_could_have_stored_reads_as_itself():
    zones = [zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/")]
    assert [read_zone(zone) for zone in zones] == zones


def test_the_commonest_zones_are_offered_before_anything_is_typed():
    assert {"America/New_York", "Europe/London", "Australia/Sydney", "UTC"} <= set(suggest_zones(""))


@given(st.text("aeinorst/_ ", max_size=3) | st.text(max_size=5))
def test_suggestions_fit_discord_and_are_all_accepted(typed):
    zones = suggest_zones(typed)
    assert len(set(zones)) == len(zones) <= 25
    assert [read_zone(zone) for zone in zones] == zones
