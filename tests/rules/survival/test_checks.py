import pytest

from bot.rules.clock import HOUR
from bot.rules.events.members import Rolled
from bot.rules.facts import Modifier
from bot.rules.orders.health import SetCondition
from bot.rules.orders.travel import Camp, Push
from bot.rules.survival.checks import passive_perception
from tests.rules.expedition import Expedition, Loaded, alone


@pytest.mark.parametrize(
    ("edition", "stats", "face", "passes"),
    [
        ("3e", {"save": 30}, 1, False),
        ("3e", {"save": -10}, 20, True),
        ("3e", {"level": 9}, 10, True),
        ("3e", {"level": 8}, 10, False),
        ("5e", {"save": 30}, 1, True),
        ("5e", {"save": -10}, 20, False),
        ("5e", {"level": 9}, 12, False),
        ("5e", {}, 13, True),
        ("adnd", {}, 14, True),
        ("adnd", {}, 13, False),
        ("adnd", {"save": 1}, 1, False),
        ("adnd", {"save": 8}, 8, True),
    ],
)
def test_weather_saves_by_edition(edition, stats, face, passes):
    trip = Expedition(edition=edition, temperature=-5, dice=Loaded(cold=face))
    trip.add(**stats)
    assert trip.camp(1).of(Rolled)[0].passed == passes


def test_adnd_saves_lose_one_for_each_earlier_check():
    trip, _ = alone(edition="adnd", temperature=-5, dice=Loaded(cold=15))
    assert [roll.passed for roll in trip.camp(3).of(Rolled)] == [True, True, False]


@pytest.mark.parametrize(("edition", "face"), [("3e", 9), ("5e", 9), ("adnd", 13)])
def test_con_checks_by_edition(edition, face):
    trip, _ = alone(edition=edition, dice=Loaded(march=face))
    assert [roll.passed for roll in trip.order(Push(11)).of(Rolled)] == [True, True, False]


@pytest.mark.parametrize(("edition", "total"), [("3e", 10 + 2 - 1 - 2), ("adnd", 10 + 1 + 2)])
def test_fatigue_points_and_sickness_hinder_in_either_direction(edition, total):
    trip, _ = alone(edition=edition, dice=Loaded(march=10))
    trip.order(SetCondition("Mira", fatigue=2, sick=True))  # the forced march brings the third point
    assert trip.order(Push(9)).of(Rolled)[0].total == total


def test_a_second_bout_of_sickness_restarts_the_day_and_does_not_stack():
    trip, mira = alone()
    trip.order(SetCondition("Mira", sick=True)).camp(20).order(SetCondition("Mira", sick=True)).camp(23)
    assert mira.body.conditions == {"sick": trip.journey.now + HOUR}
    trip.weather(-5).order(Camp(1, "open"))
    assert trip.of(Rolled)[0].modifiers == [Modifier("save", 2)]


def test_passive_perception_is_ten_and_the_bonus_or_else_wisdom_and_owes_nothing_to_terrain():
    trip = Expedition("mountains")
    members = trip.add("Keen", wis=14, perception=6), trip.add("Plain", wis=14)
    assert [passive_perception(trip.context(), member) for member in members] == [16, 12]
