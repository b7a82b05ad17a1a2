"""Play is the same when the clock stops at every midnight."""

import random
from itertools import product

import pytest

from bot.rules.engine import play
from bot.rules.orders.travel import Advance, Camp
from bot.rules.orders.weather import PinWeather
from bot.rules.state import copy_of
from bot.rules.travel import long_steps
from tests.moments import when
from tests.rules.expedition import alone
from tests.rules.random_play import FIFTH, any_party, play_at_random


def played(seed, rule_set):
    pick = random.Random(seed)
    trip, journeys = any_party(pick, rule_set), []
    for _ in range(30):
        journey = play_at_random(pick, trip, 1).journey
        bodies = [
            (
                body.wounds,
                body.subdual,
                body.fatigue,
                body.exhaustion,
                body.counts,
                {id: round(at, 3) for id, at in body.clocks.items()},
            )
            for body in (member.body for member in journey.members)
        ]
        journeys.append((journey.now, journey.miles, journey.food, journey.water, journey.prompts, bodies))
        trip.party = copy_of(trip.party)
    return journeys


@pytest.mark.parametrize(("seed", "rule_set"), [*product(range(30), [None]), *product(range(6), FIFTH)])
def test_a_camp_that_runs_through_midnight_changes_nothing(seed, rule_set):
    quick = played(seed, rule_set)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(long_steps, "_is_sure_to_be_alike", lambda *_: False)
        assert played(seed, rule_set) == quick


def test_a_mild_night_is_one_step():
    trip, _ = alone(temperature=None)
    ctx = trip.order(Advance(until="camp")).context()
    ctx.work_left = 11
    play(ctx, Camp())
    assert when(ctx.journey.now) == "day 2 at 08:00"


def test_a_camp_stops_drinking_double_at_the_midnight_after_a_hot_day():
    trip, _ = alone("dry plains", temperature=None)
    assert trip.order(PinWeather(95)).camp(24, "tents").water == pytest.approx(4 - (2 * 16 + 8) / 24)
