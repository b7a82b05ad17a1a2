"""No default kills by surprise."""

import os
from collections import Counter

import pytest

from bot.rules.clock import DAY, START
from bot.rules.dice import KeyedDice
from bot.rules.events.journey import TimePassed
from bot.rules.events.members import Became, ExhaustionChanged, Harmed, Rolled
from bot.rules.forecast.exposure import HarshWeather
from bot.rules.forecast.warnings import FirstChecks
from bot.rules.orders.answers import GiveRuling
from bot.rules.orders.edits import Outfit
from bot.rules.orders.survival import SetSupplies
from bot.rules.orders.travel import Advance, Camp, SetRoute
from bot.rules.orders.weather import PinWeather, SetClimate
from bot.rules.state import copy_of
from tests.rules.expedition import Expedition

# Name, Con, Wis and hit points of the classic four at level 1.
NOVICES = [("Fighter", 14, 10, 12), ("Cleric", 12, 15, 9), ("Rogue", 12, 10, 7), ("Wizard", 12, 12, 5)]


def novices(terrain, rule_set):
    trip = Expedition(terrain, temperature=None, rule_set=rule_set)
    for name, con, wis, hp in NOVICES:
        trip.add(name, con, hp, wis=wis, kind="character")
    return trip


def first_collapses(rule_set, journeys=1000):
    """Return the causes of first collapses over seven unattended days of plains and forest."""
    trip = novices("plains", rule_set).order(SetRoute("plains 72, forest 200"))
    start, causes = trip.party, Counter()
    for number in range(journeys):
        trip.party, trip.dice = copy_of(start), KeyedDice(f"novices {number}")
        while trip.journey.now < START + 6 * DAY:
            trip.order(Advance(until="camp", unattended=True), user=None)
            if fallen := [e.member for e in trip.of(Became) if e.what == "collapsed"]:
                causes[trip.journey.member(fallen[0]).body.last_harm] += 1
                break
    return causes


@pytest.mark.parametrize("rule_set", ["gritty", "simple"])
def test_fewer_than_one_novice_party_in_ten_sees_a_collapse_in_a_week(rule_set):
    causes = first_collapses(rule_set)
    assert 0 < causes.total() < 100, causes


def highest_levels(rule_set, route, weeks):
    """Return how many of so many unattended weeks took anyone to each level of exhaustion, and no higher."""
    trip = novices("plains", rule_set).order(SetRoute(route))
    start, found = trip.party, Counter()
    for number in range(weeks):
        trip.party, trip.dice, highest = copy_of(start), KeyedDice(f"novices {number}"), 0
        while trip.journey.now < START + 7 * DAY:
            if trip.journey.waiting:
                ruling = trip.journey.asked[0]
                order = GiveRuling(ruling.tag, ruling.presumed(trip.context()))
            else:
                order = Advance(until="camp", unattended=True) if trip.context().marchers.able else Camp()
            levels = [event.level for event in trip.order(order, user=None).of(ExhaustionChanged)]
            highest = max([highest, *levels])
        found[highest] += 1
    return found


@pytest.mark.parametrize("rule_set", ["5e-2014", "5e-2024"])
def test_fewer_than_one_novice_party_in_twenty_reaches_exhaustion_three_in_a_week(rule_set):
    weeks = 1000 if os.environ.get("HARDTACK_FULL_ODDS") else 100
    found = highest_levels(rule_set, "plains 72, forest 200", weeks)
    assert sum(count for level, count in found.items() if level >= 3) < weeks / 20, found
    assert max(highest_levels(rule_set, "desert 300", 3)) >= 3  # so the count can tell


@pytest.mark.parametrize("rule_set", ["gritty", "simple", "5e-2014", "5e-2024"])
@pytest.mark.parametrize(
    ("terrain", "cause"),
    [
        ("desert", "heat"),
        ("desert", "thirst"),
        ("desert", "hunger"),
        ("arctic", "cold"),
        ("arctic", "hunger"),
    ],
)
def test_a_warning_comes_at_least_a_period_before_the_first_harm(rule_set, terrain, cause):
    for number in range(0, 15, 5 if rule_set.startswith("5e") else 1):
        trip = novices("plains", rule_set)
        trip.party.settings.house = '{"travel": {"hazard_on": 0}}'  # a hazard gives the GM its own choice
        trip.dice = KeyedDice(f"warned {number}")
        trip.order(SetRoute(f"plains {1 + 7 * number}, {terrain} 900"))
        if trip.context().rules.exhaustion and cause in ("heat", "cold"):  # only their extremes do harm
            trip.order(SetClimate(season="summer" if cause == "heat" else "winter"))
        if cause in ("hunger", "thirst"):
            trip.order(Outfit("all", "desert gear, furs"))
            trip.order(SetSupplies(food=999) if cause == "thirst" else SetSupplies(water=999))
        warned_at = harmed_at = None
        while harmed_at is None:
            if warned_at is None and cause in _warned_of(trip):
                warned_at = trip.journey.now
            harmed_at = _first_harm(trip.order(Advance()), cause)
        assert warned_at is not None
        assert warned_at == START or harmed_at - warned_at >= trip.context().period


def _warned_of(trip):
    """Return the ordeals that the warnings name, or whose gear they name."""
    gear = {"desert gear": "heat", "cold-weather gear": "cold"}
    named = [warning.ordeal.id for warning in trip.warnings if isinstance(warning, FirstChecks)]
    return named + [gear[warning.gear] for warning in trip.warnings if isinstance(warning, HarshWeather)]


def _first_harm(trip, cause):
    now = None
    for event in trip.events:
        if isinstance(event, TimePassed):
            now = event.end
        elif (isinstance(event, Rolled) and event.challenge.cause.threat == cause) or (
            isinstance(event, Harmed | ExhaustionChanged) and event.cause and event.cause.threat == cause
        ):
            return now
    return None


def test_warnings_do_not_betray_pinned_weather():
    trip = novices("plains", "gritty")
    before = trip.warnings
    assert trip.order(PinWeather(130, day=2)).warnings == before == []
