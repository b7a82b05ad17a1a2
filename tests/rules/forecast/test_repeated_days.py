"""Skipping the days that repeat changes no forecast."""

import os
import random

import pytest

from bot.rules.clock import DAY
from bot.rules.forecast.calm import MOST_WORK, play_ahead
from bot.rules.forecast.repeated_days import RepeatedDays
from bot.rules.orders.spells import Cast
from bot.rules.orders.survival import SetSupplies
from bot.rules.orders.travel import SetRoute
from tests.rules.caches import as_forecast
from tests.rules.expedition import alone
from tests.rules.random_aids import any_aided_party
from tests.rules.random_play import FIFTH, any_party, any_route, any_supplies, play_at_random


def with_and_without(party, unattended, work=MOST_WORK):
    quick = play_ahead(as_forecast(party), unattended, work)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(RepeatedDays, "skip_if_repeating", lambda self, most: None)
        return quick, play_ahead(as_forecast(party), unattended, work)


def found_before(moment, ahead):
    return (
        [at for at in ahead.arrivals if at < moment],
        {
            supply: (shortage.at, shortage.legs_done, pytest.approx(shortage.along))
            for supply, shortage in ahead.shortages.items()
            if shortage.at < moment
        },
        [{id: at for id, at in moments.items() if at < moment} for moments in ahead.first_checks.values()],
        min(ahead.harm_at, moment),
    )


@pytest.mark.parametrize("seed", [*range(40), 381, 576])
def test_any_forecast_is_the_same_when_every_day_is_played(seed):
    """The last two seeds have an ordeal that spoils a share of the supplies."""
    pick = random.Random(seed)
    trip = play_at_random(pick, any_party(pick), pick.choice([0, 0, 3, 12]))
    if pick.random() < 0.8:
        trip.order(any_route(pick, pick.choice([200, 900])))
    trip.order(any_supplies(pick, pick.choice([60, 300, 3000])))
    assert_alike(trip.party, pick.random() < 0.5)


@pytest.mark.parametrize("seed", range(int(os.environ.get("HARDTACK_AIDED_SEEDS", "25"))))
def test_so_is_a_forecast_with_spells_features_and_vehicles(seed):
    pick = random.Random(seed)
    assert_alike(any_aided_party(pick, 900, pick.choice([20, 60, 300])).party, pick.random() < 0.5)


@pytest.mark.parametrize("seed", range(int(os.environ.get("HARDTACK_FIFTH_SEEDS", "10"))))
@pytest.mark.parametrize("rule_set", FIFTH)
def test_so_is_a_forecast_under_a_5e_rule_set(rule_set, seed):
    pick = random.Random(f"{rule_set} {seed}")
    trip = play_at_random(pick, any_party(pick, rule_set), pick.choice([0, 3, 12]))
    trip.order(any_route(pick, 900)).order(any_supplies(pick, pick.choice([60, 300, 3000])))
    assert_alike(trip.party, pick.random() < 0.5)


def assert_alike(party, unattended):
    quick, whole = with_and_without(party, unattended, MOST_WORK // 20)
    until = min(quick.looked_to, whole.looked_to)
    assert found_before(until, quick) == found_before(until, whole)
    assert quick.looked_to >= whole.looked_to


def test_a_long_leg_takes_the_work_of_a_few_days():
    trip, _ = alone(temperature=None)
    quick, whole = with_and_without(trip.order(SetRoute("road 720")).order(SetSupplies(40)).party, False, 400)
    assert (quick.arrivals[0] // DAY, quick.cut_short, whole.arrivals) == (29, False, [])


def test_days_are_skipped_no_further_than_a_daily_spell_stretches_the_food():
    """The dogs go without when only a day's food for the people is left, just before the next casting."""
    trip, _ = alone(temperature=None)
    trip.add("Hand", count=6), trip.add("Mastiff", count=4)
    trip.order(SetRoute("road 2400")).order(SetSupplies(60)).order(Cast("goodberry", daily=True, who="Mira"))
    quick, whole = with_and_without(trip.party, False)
    assert quick.animal_shortages["food"].at == whole.animal_shortages["food"].at
