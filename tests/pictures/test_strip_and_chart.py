import io
import subprocess
import sys
from itertools import pairwise

import pytest
from PIL import Image

from bot.odds.figures import Chance
from bot.odds.scenario import Scenario
from bot.pictures import chart
from bot.pictures.jobs import LONGEST_ALT_TEXT, odds_chart, route_strip
from bot.pictures.landmarks import Landmarks
from bot.pictures.percent import percent
from bot.play.record import FORMAT, ButtonVersions, PartyRecord, Schedule
from bot.play.schedule.timetable import read_timetable
from bot.rules.clock import HOUR, START
from bot.rules.orders.hazards import ForceHazard
from bot.rules.orders.travel import Advance
from tests.odds.parties import NO_HAZARDS, give, party_of, tally_of


def record_of(party, step=None):
    schedule = step and Schedule(read_timetable("18:00", "UTC", None, 0), step, next_tick=1)
    return PartyRecord(FORMAT, party, ButtonVersions(1), schedule=schedule)


def marks(party, step=None):
    return Landmarks.of(record_of(party, step))


def test_the_strip_marks_the_mile_at_which_the_water_runs_out():
    drought = marks(party_of(1, "road 24, desert 60 to Qasr Well, road 10")).drought
    # Four gallons last two desert days, of 12 miles each.
    assert (drought.start, drought.end) == (pytest.approx(48), 84)


def test_the_strip_marks_the_party_and_its_past_hazards():
    party = party_of(1, "road 12 to Mill, road 30 to Town", house=NO_HAZARDS)
    give(party, Advance(), ForceHazard(14))
    seen = marks(party)
    assert (seen.covered, seen.hazards) == (12, [(12, "No forage")])
    assert [(stop.passed, stop.day) for stop in seen.stops] == [(True, None), (False, 2)]


def test_the_mile_at_which_the_water_runs_out_counts_the_miles_already_walked():
    party = party_of(1, "road 24, desert 60", house=NO_HAZARDS, climate="temperate")
    before = marks(party).drought
    give(party, Advance(hours=8), Advance(hours=4))
    assert party.journey.route.along and marks(party).drought == before


def test_only_a_party_that_travels_by_ticks_keeps_to_its_standing_order_to_march_on():
    party = party_of(1, "road 30 to Town", push_hours=2)
    assert [marks(party, step).stops[0].day for step in (None, "day")] == [2, 1]


def test_a_stop_that_is_more_than_a_year_away_has_no_day_and_is_not_passed():
    party = party_of(1, "road 20000 to Cathay")
    (stop,) = marks(party).stops
    assert (stop.passed, stop.day) == (False, None)
    assert "Stops ahead are 1: Cathay." in route_strip(record_of(party)).alt


@pytest.mark.parametrize("name", ["東京", "🏰 Keep", r"$\frac{$", "नगर"])
def test_any_name_is_in_the_alt_text(name):
    assert name in route_strip(record_of(party_of(1, f"road 10 to {name}"))).alt


def test_two_hundred_legs_fit_a_phone_and_the_limit_on_alt_text():
    party = party_of(1, ", ".join(f"{('hills', 'desert')[n % 2]} 3" for n in range(200)))
    for number, leg in enumerate(party.journey.route.legs):  # too long to type, but a save can hold it
        leg.stop = f"{'W' * 56} {number}"
    picture = route_strip(record_of(party))
    width, height = Image.open(io.BytesIO(picture.png)).size
    assert height < 1.5 * width and len(picture.alt) <= LONGEST_ALT_TEXT


@pytest.mark.parametrize("route", ["road 0.1", "desert 80"])
def test_the_chart_is_described_in_the_partys_units(route):
    party = party_of(2, route, food=10, metric=True)
    assert "food goes from 10 kg" in odds_chart(Scenario.of(party), tally_of(party, 20, tracked=20)).alt


def water_line(party):
    """Return the hours from now and the gallons of each point on the chart's line."""
    ctx, tally = Scenario.of(party).context(), tally_of(party, 20, tracked=20)
    _, line, _ = chart.pool_lines(ctx, tally, "water", chart.moments_drawn(ctx, tally))
    return [((moment - START) / HOUR, gallons) for moment, gallons in line]


@pytest.mark.parametrize("miles", [5, 400])
def test_two_hours_of_water_reach_zero_in_two_hours(miles):
    party = party_of(12, f"underground 9, road {miles}", food=999, water=1, house=NO_HAZARDS)
    line = water_line(party)
    assert line[0] == pytest.approx((0, 1))
    assert next(hours for hours, gallons in line if not gallons) == pytest.approx(2)


def test_the_skins_fill_at_the_well_and_not_on_the_way_to_it():
    party = party_of(1, "underground 9 to Well (water), underground 9", water=1, house=NO_HAZARDS)
    gallons = [gallons for _, gallons in water_line(party)]
    rises = [after - before for before, after in pairwise(gallons) if after > before]
    assert len(rises) == 1 and rises[0] > 3


@pytest.mark.parametrize(
    ("hits", "runs", "text"),
    [
        (0, 1000, "under 1%"),
        (4, 1000, "under 1%"),
        (1, 300, "under 2%"),
        (610, 1000, "61%"),
        (996, 1000, "over 99%"),
        (0, 20, "under 15%"),
        (20, 20, "over 85%"),
        (1, 1, "over 1%"),
    ],
)
def test_a_sample_never_claims_certainty(hits, runs, text):
    assert percent(Chance(hits, runs)) == text


def test_the_bot_itself_never_imports_pillow():
    subprocess.run([sys.executable, "-c", "import sys, bot.app; sys.exit('PIL' in sys.modules)"], check=True)
