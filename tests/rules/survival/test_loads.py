"""What the party can carry, and what it is told when the supplies weigh more."""

import math

import pytest

from bot.rules.events.journey import SuppliesLost
from bot.rules.forecast.hauling import Overloaded
from bot.rules.orders.answers import GiveRuling
from bot.rules.orders.edits import Edit
from bot.rules.orders.health import RecordDamage
from bot.rules.orders.spells import Cast
from bot.rules.orders.stats import Stats
from bot.rules.orders.survival import SetSupplies
from bot.rules.orders.travel import Advance, SetRoute
from bot.rules.orders.vehicles import AddVehicles
from bot.rules.refusal import Refusal
from bot.rules.rulebook.loading import tables_with
from bot.rules.survival.loads import capacity, load
from tests.rules.expedition import Expedition, alone


def overloads(trip):
    return [warning for warning in trip.warnings if isinstance(warning, Overloaded)]


def most(trip):
    return capacity(trip.context(), trip.journey.ground)


def test_a_person_has_fifty_pounds_to_spare_and_water_is_eight_a_gallon():
    trip, _ = alone()
    assert (load(trip.context()), most(trip)) == (7 + 4 * 8, 50)


@pytest.mark.parametrize(("metric", "pounds"), [(False, 20), (True, 44.09)])
def test_a_members_load_can_be_edited(metric, pounds):
    trip = alone(metric=metric)[0].order(Edit("Mira", Stats(load=20, own_units=True)))
    assert most(trip) == pytest.approx(pounds, abs=0.01)


def test_only_a_gm_changes_a_load_on_the_road():
    trip = Expedition()
    trip.join("Ann", 2)
    with pytest.raises(Refusal, match="only a GM can change a load"):
        trip.camp(1).order(Edit(None, Stats(load=900)), 2)


@pytest.mark.parametrize(
    ("race", "pounds"),
    [
        ("camel", 480), ("draft horse", 540), ("warhorse", 540), ("riding horse", 480), ("mule", 420),
        ("pony", 225), ("mastiff", 195), ("donkey", 420), ("ox", 540), ("elephant", 1320), ("sled dog", 70),
        ("dog", 75),
    ],
)  # fmt: skip
def test_each_animal_carries_what_its_row_says(race, pounds):
    trip = Expedition()
    trip.add("Beast", race=race)
    assert most(trip) == pounds


def test_a_camel_carries_less_under_the_2024_rules():
    trip = Expedition(rule_set="5e-2024")
    trip.add("Camel")
    assert most(trip) == 450


@pytest.mark.parametrize(
    ("rider", "mount", "pounds"),
    [("human", "horse", 480 - 175), ("halfling", "pony", 225 - 75), ("human", "pony", 225)],
)
def test_a_mount_larger_than_its_rider_carries_less_by_their_weight(rider, mount, pounds):
    trip = Expedition()
    trip.add(race=rider), trip.add("Beast", kind="mount", race=mount)
    assert most(trip) == 50 + pounds


@pytest.mark.parametrize("rule_set", tables_with("").rule_sets)
def test_no_party_is_overloaded_by_what_it_brings(rule_set):
    for race, row in tables_with("").races.items():
        trip = Expedition(rule_set=rule_set)
        trip.add(), trip.add("Other", race=race, kind="mount" if row.animal else None)
        assert overloads(trip) == [], race


def test_the_gms_total_stands_with_a_warning_of_what_would_carry_it():
    trip = alone("desert")[0].order(SetSupplies(10, 60))
    assert (trip.water, trip.warnings[-1]) == (60, Overloaded(440, {"mule": 2}, {"cart": 1}))
    assert overloads(trip.order(SetRoute("desert 9, forest 9"))) == [Overloaded(440, {"mule": 2}, {})]
    trip.add("Mule")
    assert overloads(trip)
    trip.add("Old Mule")
    assert not overloads(trip)


def test_what_will_lapse_is_no_load():
    assert not overloads(alone()[0].order(Cast("create food and water", who="Mira")))


def test_the_released_vessels_hold_any_load_and_a_canoe_does_not():
    trip, _ = alone("downstream")
    assert most(trip) == math.inf
    assert most(trip.order(AddVehicles("2 canoes"))) == 50 + 600


def leaving_a_horse(food, water):
    trip, _ = alone("desert")
    trip.add("Horse", hp=10)
    trip.order(SetSupplies(food, water)).order(RecordDamage(10, "Horse")).order(Advance())
    return trip.order(GiveRuling("carry", "leave")).of(SuppliesLost)


@pytest.mark.parametrize(
    ("food", "water", "lost"),
    [(10, 4, []), (10, 24, [(0, 20)]), (300, 24, [(282, 20)]), (300, 0, [(250, 0)]), (1060, 0, [(960, 0)])],
)
def test_what_the_rest_cannot_carry_stays_with_those_who_are_left(food, water, lost):
    """In the last, the GM had let the party carry twice what it could."""
    assert [(round(each.food, 6), each.water) for each in leaving_a_horse(food, water)] == lost


@pytest.mark.parametrize(("temperature", "eaten"), [(33, 1), (32, 5)])
def test_a_horse_cannot_graze_on_a_freezing_day(temperature, eaten):
    trip, _ = alone("mountains", temperature=temperature)
    trip.add("Horse")
    assert trip.order(SetSupplies(50)).camp(24, "building").food == 50 - eaten
