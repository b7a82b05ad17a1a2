"""The real engine, on its real keyed dice, against exact results."""

import statistics

import icepool
import pytest

from bot.rules.clock import HOUR, START
from bot.rules.context.exhaustion import level_of
from bot.rules.context.harm_model import COLLAPSED, EXHAUSTED
from bot.rules.dice import KeyedDice
from bot.rules.orders.scenes import StartScene, Wait
from bot.rules.orders.travel import Push
from bot.rules.state import copy_of
from tests.rules.expedition import Expedition


def replays(trip, count):
    start = trip.party
    for number in range(count):
        trip.party, trip.dice = copy_of(start), KeyedDice(f"replay {number}")
        yield trip.journey.members[0]


def damage_of_check(k, fails):
    return fails.if_else((k * (k + 1) // 2) @ icepool.d6, 0)


def test_three_forced_hours_do_harm_as_often_as_the_exact_chances_say():
    total = sum(damage_of_check(k, icepool.d20 + 2 < 9 + k) for k in (1, 2, 3))
    exact = [float(total.probability(">=", least)) for least in (1, 10, 21)]
    assert exact == pytest.approx([0.7855, 0.6086, 0.3524], abs=5e-5)

    trip = Expedition(house={"travel": {"hazard_on": 0}})
    trip.add(hp=20)
    trip.add("Bearer")  # so that the march can go on
    trip.order(Push(8))
    runs, outcomes = 4000, []
    for member in replays(trip, runs):
        how = trip.through(Push(3)).context().harm.stage(member)
        outcomes.append((bool(member.body.subdual), how >= EXHAUSTED, how == COLLAPSED))
    for seen, chance in zip(zip(*outcomes, strict=True), exact, strict=True):
        assert statistics.mean(seen) == pytest.approx(chance, abs=3.3 * (chance * (1 - chance) / runs) ** 0.5)


@pytest.mark.parametrize(
    ("hp", "save", "hours"), [(4, 0, 2.01), (12, 4, 3.19), (40, 6, 4.90), (180, 15, 10.31)]
)
def test_mean_hours_to_unconsciousness_in_mild_water(hp, save, hours):
    total, exact = icepool.Die([0]), 0.0
    for k in range(1, 20):
        exact += float(total.probability("<=", hp))
        fails = icepool.d20.map(lambda face, k=k: face == 1 or (face != 20 and face + save < 14 + k))
        total = (total + damage_of_check(k, fails).clip(None, hp + 1)).clip(None, hp + 1)
    assert exact == pytest.approx(hours, abs=0.005)

    trip = Expedition()
    trip.add(hp=hp, save=save)
    trip.order(StartScene("cold-water", "Mira", 65))
    times = []
    for member in replays(trip, 800):
        while member.body.stage != COLLAPSED:
            trip.order(Wait())
        times.append((trip.journey.now - START) / HOUR)
    assert statistics.mean(times) == pytest.approx(
        exact, abs=3.3 * statistics.stdev(times) / len(times) ** 0.5
    )


@pytest.mark.parametrize(("rule_set", "each_level", "both"), [("5e-2014", 0, 0.18), ("5e-2024", 2, 0.22)])
def test_two_forced_hours_under_the_5e_rule_sets(rule_set, each_level, both):
    def second_hour(level):
        return level + (icepool.d20 + 2 - each_level * level < 12).if_else(1, 0)

    levels = (icepool.d20 + 2 < 11).if_else(1, 0).map(second_hour)
    exact = [float(levels.probability(">=", least)) for least in (1, 2)]
    assert exact == pytest.approx([0.67, both])

    trip = Expedition(house={"travel": {"hazard_on": 0}}, rule_set=rule_set)
    trip.add()
    trip.order(Push(8))
    runs = 3000
    seen = [trip.through(Push(2)) and level_of(member) for member in replays(trip, runs)]
    for least, chance in enumerate(exact, 1):
        error = 3.3 * (chance * (1 - chance) / runs) ** 0.5
        assert statistics.mean(level >= least for level in seen) == pytest.approx(chance, abs=error)
