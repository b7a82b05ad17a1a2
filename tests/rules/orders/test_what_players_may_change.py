"""A player keeps their own sheet up to date, and gets round no rule by it."""

from dataclasses import replace

import pytest

from bot.rules.events.members import Rolled
from bot.rules.facts import Modifier
from bot.rules.orders.answers import Roll
from bot.rules.orders.edits import Edit, Outfit
from bot.rules.orders.hazards import ForceHazard
from bot.rules.orders.health import Heal, RecordDamage, SetCondition
from bot.rules.orders.members import Enlist, Recruit, Remove
from bot.rules.orders.settings import Configure
from bot.rules.orders.stats import Stats
from bot.rules.orders.travel import Advance, Push, SetTerrain
from bot.rules.refusal import Refusal
from bot.rules.state import copy_of
from tests.rules.expedition import GM, Expedition

ANA = 2


def on_the_road(dice=None, **stats):
    trip = Expedition(dice=dice)
    mira = trip.join("Mira", ANA, **stats)
    return trip.order(Advance(1)), mira


@pytest.mark.parametrize(
    ("edition", "face", "total", "target"), [("3e", 5, 5 + 2, 10), ("5e", 5, 5 + 2, 10), ("adnd", 15, 15, 14)]
)
def test_a_check_keeps_the_con_of_when_it_fell_due(edition, face, total, target):
    trip = Expedition(edition=edition)
    trip.join("Mira", ANA)
    trip.order(Push(9)).order(Edit(stats=Stats(con=50)), ANA)
    (roll,) = trip.order(Roll((face,)), ANA).of(Rolled)
    assert (roll.total, roll.target, roll.passed) == (total, target, False)


@pytest.mark.parametrize(
    ("change", "user"),
    [
        (Edit("Mira", Stats(survival=50, wis=50)), ANA),
        (Outfit("Mira", "rope"), ANA),
        (SetCondition("Mira", sick=True, fatigue=4), ANA),
        (SetTerrain("mountains"), GM),
    ],
)
def test_a_check_keeps_the_gear_conditions_and_ground_of_when_it_fell_due(change, user):
    trip, _ = on_the_road(survival=1)
    (roll,) = trip.order(ForceHazard(1)).order(change, user).order(Roll((8,)), ANA).of(Rolled)
    assert (roll.modifiers, roll.passed) == ([Modifier("survival", 1), Modifier("terrain", 2)], False)


def test_the_next_check_has_the_new_numbers():
    trip, _ = on_the_road()
    trip.order(Push(9)).order(Edit(stats=Stats(con=20)), ANA).order(Roll((19,)), ANA)
    assert trip.order(Roll((10,)), ANA).of(Rolled)[0].total == 15


@pytest.mark.parametrize(
    "order", [Edit(stats=Stats(hp=20)), Edit(stats=Stats(max_hp=99)), Heal(50), Remove()], ids=repr
)
def test_only_a_gm_takes_a_member_from_deaths_door(order):
    trip, mira = on_the_road()
    trip.order(RecordDamage(30), ANA)
    before = copy_of(trip.party)
    with pytest.raises(Refusal, match="death's door"):
        trip.order(order, ANA)
    trip.party = before
    assert trip.dying == [mira.id]
    assert trip.order(replace(order, who="Mira")).dying == []


THE_GMS = [
    SetCondition("Mira", subdual=0),
    SetCondition("Mira", clock="thirst", hours=0),
    SetCondition("Mira", fatigue=1),
    SetCondition("Mira", sick=False),
    Outfit("Mira", "needs no water"),
    Outfit("Mira", remove="cold-resistant"),
    Edit("Mira", Stats(race="warforged")),
    Edit("Mira", Stats(size="tiny")),
    Edit("Mira", Stats(speed=35)),
    Edit("Mira", Stats(carries=500)),
]


@pytest.mark.parametrize("order", THE_GMS, ids=repr)
def test_clocks_tracks_traits_and_size_are_the_gms_once_the_journey_has_begun(order):
    trip = Expedition()
    trip.join("Mira", ANA, race="goliath")
    at_home = copy_of(trip.order(SetCondition("Mira", fatigue=2)).party)
    trip.order(Advance(1))
    with pytest.raises(Refusal, match="only a GM"):
        trip.order(order, ANA)
    trip.party = at_home
    assert trip.order(order, ANA).events
    assert trip.order(Advance(1)).order(order).events


def test_a_death_is_the_gms_even_before_the_journey():
    trip = Expedition()
    trip.join("Mira", ANA)
    with pytest.raises(Refusal, match="Only a GM"):
        trip.order(SetCondition(dead=False), ANA)


def test_a_player_on_the_road_can_level_up_record_a_fight_and_change_gear():
    trip, mira = on_the_road(race="goliath")
    for order in (
        Edit(stats=Stats("Mira Vane", con=16, max_hp=28, level=2, speed=25, race="Goliath", size="medium")),
        RecordDamage(9),
        RecordDamage(5, subdual=True),
        Heal(3),
        Outfit(add="furs"),
        SetCondition(fatigue=1, sick=True),
    ):
        trip.order(order, ANA)
    assert (mira.name, mira.con, mira.level, mira.speed, mira.hp) == ("Mira Vane", 16, 2, 25, 22)
    assert (mira.body.subdual, mira.body.fatigue) == ({"injury": 2}, 1)
    assert (mira.tags, list(mira.body.conditions)) == (("cold-resistant", "cold-weather-gear"), ["sick"])


def test_only_a_gm_sets_a_speed_above_a_monks():
    trip = Expedition()
    trip.join("Mira", ANA, speed=60)
    with pytest.raises(Refusal, match="above 60 ft"):
        trip.order(Edit(stats=Stats(speed=300)), ANA)


def joining(name):
    return Enlist((Recruit(Stats(name, 10, 10), "character", player=ANA),))


@pytest.mark.parametrize("first", [(), (Edit(stats=Stats("Old")), Remove())])
def test_a_player_on_the_road_cannot_start_afresh_while_their_character_lives(first):
    trip, _ = on_the_road()
    for order in first:
        trip.order(order, ANA)
    with pytest.raises(Refusal, match="only a GM can give you another"):
        trip.order(joining("Fresh"), ANA)


def test_a_player_whose_character_has_died_can_bring_another():
    trip, _ = on_the_road()
    trip.order(SetCondition("Mira", dead=True)).order(joining("Fresh"), ANA)
    assert trip.journey.members[-1].name == "Fresh"


def test_a_closed_party_takes_members_only_from_a_gm():
    trip, _ = on_the_road()
    trip.order(Remove("Mira")).order(Configure({"open_to_join": False}))
    with pytest.raises(Refusal, match="closed"):
        trip.order(joining("Mira"), ANA)
    assert trip.order(joining("Mira")).journey.members
