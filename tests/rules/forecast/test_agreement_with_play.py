"""A forecast is read, and then the party plays on with no luck. They agree to the second."""

import os
import random
from dataclasses import replace

import pytest

from bot.rules.clock import DAY
from bot.rules.forecast.calm import MOST_WORK, forecast
from bot.rules.orders.health import SetCondition
from bot.rules.orders.survival import SetSupplies
from bot.rules.orders.travel import Advance
from bot.rules.orders.weather import PinWeather
from bot.rules.state import Front
from tests.rules.expedition import TICK, Expedition
from tests.rules.forecast.no_luck import WAYS_TO_TRAVEL, Played
from tests.rules.random_aids import any_aided_party
from tests.rules.random_play import FIFTH, any_party, any_route, any_supplies, play_at_random

LONGEST_PLAY = 40 * DAY


def any_party_on_the_road(pick, rule_set=None):
    trip = any_party(pick, rule_set)
    if pick.random() < 0.85:
        trip.order(any_route(pick, pick.choice([30, 200])))
    trip.order(any_supplies(pick, pick.choice([10, 40, 200])))
    play_at_random(pick, trip, pick.choice([0, 2, 8, 20]))
    return with_only_todays_weather_known(trip)


def with_only_todays_weather_known(trip):
    # What today's front would bring to other terrain is luck too, and so is a warmth that nobody can see.
    weather = trip.context().weather
    trip.order(PinWeather(wind=weather.wind, sky=weather.sky))
    if weather.low == weather.high:
        trip.journey.front = Front()
    today = trip.journey.now // DAY + 1
    trip.party.pins = {today: trip.party.pins[today]}
    return trip.party


def before(moment, arrivals, ran_out, first_checks):
    def earlier(moments):
        return {key: at for key, at in moments.items() if at < moment}

    return {
        "arrivals": [at for at in arrivals if at < moment],
        "ran out": earlier(ran_out),
        **{f"first checks for {supply}": earlier(moments) for supply, moments in first_checks.items()},
    }


def assert_agrees(party, onward, damage):
    ahead = forecast(party, unattended=onward.unattended, by_period=onward is TICK, work=MOST_WORK // 20)
    until = min(ahead.looked_to, party.journey.now + LONGEST_PLAY)
    played = Played(party, onward, until, damage)
    runs_out = {supply: shortage.at for supply, shortage in ahead.shortages.items()}
    assert min(ahead.harm_at, until) == min(played.harm_at, until)
    until = min(until, played.hurt_at)
    foreseen = before(until, ahead.arrivals, runs_out, ahead.first_checks)
    assert foreseen == before(until, played.arrivals, played.ran_out, played.first_checks)


@pytest.mark.parametrize("seed", [*range(100), 438, 583, 1218, 1833, 5024, 20705])
def test_supplies_first_checks_and_arrivals_come_when_they_were_forecast(seed):
    """Damage dice show 0 here, so that the forecast can also be compared beyond its `harm_at`."""
    pick = random.Random(seed)
    assert_agrees(any_party_on_the_road(pick), pick.choice(WAYS_TO_TRAVEL), damage=0)


@pytest.mark.parametrize("seed", range(int(os.environ.get("HARDTACK_AIDED_SEEDS", "40"))))
def test_the_forecast_counts_spells_features_and_vehicles(seed):
    pick = random.Random(seed)
    trip = any_aided_party(pick, pick.choice([30, 200]), pick.choice([10, 40, 200]))
    assert_agrees(with_only_todays_weather_known(trip), pick.choice(WAYS_TO_TRAVEL), damage=0)


@pytest.mark.parametrize("seed", range(int(os.environ.get("HARDTACK_FIFTH_SEEDS", "40"))))
@pytest.mark.parametrize("rule_set", FIFTH)
def test_the_forecast_holds_under_the_5e_rule_sets(rule_set, seed):
    pick = random.Random(f"{rule_set} {seed}")
    assert_agrees(any_party_on_the_road(pick, rule_set), pick.choice(WAYS_TO_TRAVEL), damage=0)


@pytest.mark.parametrize("seed", range(1000, 1040))
def test_the_forecast_holds_under_the_worst_damage_until_the_harm_that_it_foresaw(seed):
    pick = random.Random(seed)
    assert_agrees(any_party_on_the_road(pick), pick.choice(WAYS_TO_TRAVEL), damage=100)


@pytest.mark.parametrize("seed", range(2000, 2030))
def test_with_no_standing_orders_it_holds_for_a_gm_who_advances_period_by_period(seed):
    party = any_party_on_the_road(random.Random(seed))
    party.settings = replace(
        party.settings, ration_below=0, forage_below=0, rest_when_exhausted=False, shelter_from_weather=False
    )
    party.journey.food.cut_by_orders = party.journey.water.cut_by_orders = False
    assert_agrees(party, Advance(), damage=0)


def test_a_full_ration_that_a_cooler_day_makes_affordable_waits_for_the_next_check():
    trip = Expedition("dry plains", temperature=None, rule_set="simple")
    trip.add()
    trip.order(PinWeather(95)).order(SetSupplies(99, 1.4, water_ration=25))
    assert_agrees(trip.order(SetCondition("Mira", clock="thirst", hours=47.25)).party, TICK, damage=0)
