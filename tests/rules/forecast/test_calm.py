import sys

import pytest

from bot.rules.clock import HOUR, NEVER, START
from bot.rules.forecast.calm import MOST_WORK, USUAL_WORK, forecast, play_ahead
from bot.rules.forecast.warnings import FirstChecks
from bot.rules.orders.answers import Grant, Roll
from bot.rules.orders.survival import SetSupplies
from bot.rules.orders.travel import Advance, Camp, Push, SetRoute
from bot.rules.orders.weather import PinWeather
from tests.moments import when
from tests.rules.caches import as_forecast
from tests.rules.expedition import Expedition, alone


@pytest.mark.parametrize(
    ("route", "supplies", "mules", "pool"),
    [
        ("desert 900", SetSupplies(99, 12, water_ration=50), 0, "water"),
        ("road 900", SetSupplies(9, food_ration=25), 0, "food"),
        ("plains 24, desert 900", SetSupplies(30, 900), 2, "food"),
        ("dry plains 24, desert 900", SetSupplies(99, 4), 0, "water"),
    ],
)
def test_the_forecast_of_a_pool_allows_for_full_rations_and_for_the_country_ahead(
    route, supplies, mules, pool
):
    trip, _ = alone(temperature=60)
    if mules:
        trip.add("Mule", count=mules)
    trip.order(SetRoute(route)).order(supplies)
    runs_out = forecast(trip.party, unattended=False).runs_out(pool)
    while getattr(trip, pool):
        trip.through(Advance(1) if trip.journey.travelled < 8 * HOUR else Camp(1))
    assert trip.journey.now == pytest.approx(runs_out, abs=HOUR)


def test_thirst_on_half_rations_is_forecast_for_the_hour_at_which_it_comes():
    trip = Expedition("desert", temperature=None)
    mira = trip.add(con=13, gear="desert gear")
    trip.order(SetSupplies(99, 5, water_ration=50)).camp(100, "tents")
    (warning,) = [warning for warning in trip.warnings if isinstance(warning, FirstChecks)]
    assert [(when(moment), member) for moment, member in warning.members] == [("day 6 at 16:00", mira)]
    assert trip.camp(29, "tents").hours_of_checks()[0] == 28


@pytest.mark.parametrize(("unattended", "arrival"), [(True, "day 4 at 20:00"), (False, "day 6 at 16:00")])
def test_the_arrival_allows_for_the_forced_march_that_only_ticks_make(unattended, arrival):
    trip, _ = alone(push_hours=4, temperature=None)
    (moment,) = forecast(trip.order(SetRoute("road 144")).party, unattended=unattended).arrivals
    trip.through(Advance(until="arrival", unattended=unattended))
    assert when(moment) == when(trip.journey.now) == arrival


def test_the_arrival_allows_for_todays_headwind():
    trip, _ = alone(temperature=None)
    trip.order(PinWeather(wind="headwind")).order(SetRoute("road 24"))
    (moment,) = forecast(trip.party, unattended=False).arrivals
    assert when(moment) == when(trip.order(Advance(until="arrival")).journey.now) == "day 2 at 10:00"


@pytest.mark.parametrize(("rule_set", "harm_at"), [("simple", START + 72 * HOUR), ("gritty", NEVER)])
def test_a_forecast_says_from_when_it_ignores_harm_that_allows_no_check(rule_set, harm_at):
    trip, _ = alone(rule_set=rule_set, temperature=None)
    ahead = forecast(trip.order(SetRoute("road 240")).order(SetSupplies(0)).party, unattended=False)
    assert (ahead.harm_at, when(ahead.arrivals[0])) == (harm_at, "day 10 at 16:00")


def test_a_roll_that_is_passed_leaves_the_forecast_that_was_kept():
    trip = Expedition(temperature=None)
    trip.join("Mira", 2), trip.join("Tam", 3), trip.join("Oskar", 4)
    trip.order(SetRoute("road 100")).order(Push(9))
    kept = forecast(trip.party, unattended=False)
    assert forecast(trip.order(Roll(), 2).party, unattended=False) is kept
    assert forecast(trip.order(Grant("Tam", 2)).order(Roll((20,)), 3).party, unattended=False) is kept
    assert forecast(trip.order(Roll((1,)), 4).party, unattended=False) is not kept


def test_a_forecast_that_runs_out_of_work_says_so_and_is_right_as_far_as_it_goes():
    trip, _ = alone(temperature=None)
    trip.order(SetRoute("road 24, " * 200)).order(SetSupplies(999))
    usual, whole = (forecast(trip.party, unattended=False, work=work) for work in (2000, MOST_WORK))
    assert (usual.cut_short, whole.cut_short, len(whole.arrivals)) == (True, False, 200)
    assert [] != usual.arrivals == [at for at in whole.arrivals if at <= usual.looked_to]


def lines_run(job):
    """Return the lines of Python that a job runs, which unlike its time are the same on every machine."""
    lines, tracing = 0, sys.gettrace()

    def count(frame, event, argument):
        nonlocal lines
        lines += 1
        return count

    sys.settrace(count)
    try:
        job()
    finally:
        sys.settrace(tracing)
    return lines


_EACH_MINUTE = {"grace": "0s", "grace_per_con": "0s", "interval": "1min"}


def _many(count, **rule):
    rule |= _EACH_MINUTE | {"name": "Mire", "during": "terrain", "terrains": ["plains", "desert"]}
    return {f"mire-{count}-{number}": rule for number in range(count)}


COSTLY_RULES = {
    "standard": {},
    "want each minute": {"gritty": {"hunger": _EACH_MINUTE, "thirst": _EACH_MINUTE}},
    "every ordeal with a check": {"ordeals": _many(17, roll="con"), "gritty": _many(13, roll="save")},
    "every ordeal with a delay": {"ordeals": _many(17, delay="24h"), "gritty": _many(13, spoil=0.001)},
    "hourly weather": {
        "travel": {"period": "1h"},
        "weather": {"watches": [{"hour": hour, "share": hour % 2} for hour in range(24)]},
        "climates": {"temperate": {"swing": 100}},
    },
    "slow and needless": {"travel": {"feet_per_mph": 100}, "supplies": {"food": 0, "water": 0}},
}


@pytest.mark.parametrize("rules", COSTLY_RULES)
@pytest.mark.parametrize("members", [1, 100])
@pytest.mark.parametrize("route", ["desert 20000", "plains 0.01, desert 0.01 to Tor, " * 100], ids=len)
def test_no_rules_party_or_route_makes_a_forecast_work_without_limit(rules, members, route):
    trip = Expedition(house=COSTLY_RULES[rules], temperature=None, forage_below=60)
    for number in range(members):
        trip.add(f"Walker {number}", con=1 + number % 50)
    trip.order(SetRoute(route)).order(SetSupplies(1_000_000, 1_000_000, False, 25, 25))
    party = as_forecast(trip.party)
    assert lines_run(lambda: play_ahead(party, True, USUAL_WORK)) < 450_000
