"""Slow, normal and fast travel under the two 5e rule sets, and each terrain's figures."""

import pytest

from bot.rules.events.members import Foraged, Rolled
from bot.rules.orders.edits import Edit
from bot.rules.orders.hazards import ForceHazard
from bot.rules.orders.health import RecordDamage, SetCondition
from bot.rules.orders.pace import Gallop, SetPace
from bot.rules.orders.survival import Forage
from bot.rules.orders.travel import Advance, Camp, Hustle, Push, SetRoute, SetTerrain
from bot.rules.refusal import Refusal
from bot.rules.survival.checks import check_for, passive_perception, perception_challenge
from bot.rules.survival.foraging import foraging_challenge
from bot.rules.travel.navigation import navigation_challenge
from tests.rules.expedition import Expedition, Loaded, alone

OLD, NEW = "5e-2014", "5e-2024"
both = pytest.mark.parametrize("rules", [OLD, NEW])
A_DAY = Advance(until="camp")


@both
@pytest.mark.parametrize(("pace", "day", "forced"), [("slow", 18, 2), ("normal", 24, 3), ("fast", 30, 4)])
def test_a_pace_has_its_miles_in_the_day_and_in_each_forced_hour(rules, pace, day, forced):
    trip, _ = alone(rule_set=rules, period=3 * 3600)
    assert trip.order(SetPace(pace)).order(Push(10)).miles == day + 2 * forced


@both
def test_a_dwarf_does_not_slow_a_pace_and_a_horse_speeds_it_only_at_a_gallop(rules):
    trip = Expedition(rule_set=rules)
    trip.add(race="dwarf")
    assert trip.order(Advance(1)).miles == 3
    with pytest.raises(Refusal, match="leave Mira behind"):
        trip.order(Gallop())
    trip.add("Horse", kind="mount")
    assert trip.order(Advance(1)).miles == 3
    with pytest.raises(Refusal, match="only 1 h"):
        trip.order(Hustle(2))
    assert trip.order(Gallop()).miles == 6
    with pytest.raises(Refusal, match="only 1 h"):
        trip.order(Gallop())
    assert trip.order(Camp()).order(Gallop()).miles == 6


# Miles in a day at a fast pace in 2014 and in 2024, the DC to forage, and the DC to navigate.
TERRAINS = {
    "arctic": (15, 24, 20, 10),
    "coast": (30, 24, 10, 5),
    "desert": (30, 24, 20, 10),
    "forest": (15, 24, 10, 15),
    "jungle": (15, 24, 10, 15),
    "plains": (30, 30, 15, 5),
    "hills": (30, 24, 15, 10),
    "mountains": (15, 18, 20, 15),
    "swamp": (15, 18, 10, 15),
    "underground": (30, 24, 20, 10),
    "downstream": (36, 36, 15, 10),
    "upstream": (12, 12, 15, 10),
    "ocean": (24, 24, 15, 10),
    "lake": (24, 24, 15, 10),
}


@both
@pytest.mark.parametrize("terrain", TERRAINS)
def test_each_terrain_has_its_greatest_pace_and_its_dcs(rules, terrain):
    trip, mira = alone(terrain, rule_set=rules)
    old, new, *dcs = TERRAINS[terrain]
    assert trip.order(SetPace("fast")).order(A_DAY).miles == (old if rules == OLD else new)
    ctx = trip.context()
    challenges = (
        foraging_challenge(ctx, "hunt"),
        navigation_challenge(ctx.rules, ctx.rules.tables.terrains[terrain]),
    )
    assert [challenge.dc for challenge in challenges] == dcs
    assert not any(each.amount for c in challenges for each in check_for(ctx, mira, c).modifiers)


@pytest.mark.parametrize(
    ("rules", "terrain", "road", "pace", "miles"),
    [
        (OLD, "forest", False, "normal", 12),
        (OLD, "forest", True, "normal", 24),
        (NEW, "forest", False, "normal", 24),
        (NEW, "mountains", False, "fast", 18),
        (NEW, "mountains", True, "fast", 24),
        (NEW, "plains", True, "fast", 30),
    ],
)
def test_a_road_lifts_what_the_terrain_does_to_a_pace(rules, terrain, road, pace, miles):
    trip, _ = alone(rule_set=rules)
    assert trip.order(SetTerrain(terrain, road)).order(SetPace(pace)).order(A_DAY).miles == miles


@pytest.mark.parametrize(
    ("terrain", "gear", "old", "new"),
    [
        ("arctic", "skis", 30, 30),
        ("arctic", "snowshoes", 24, 30),
        ("swamp", "Natural Explorer (swamp)", 30, 30),
    ],
)
def test_gear_and_features_lift_what_the_terrain_does_to_a_pace(terrain, gear, old, new):
    for rules, miles in ((OLD, old), (NEW, new)):
        trip = Expedition(terrain, rule_set=rules)
        trip.add(gear=gear)
        assert trip.order(SetPace("fast")).order(A_DAY).miles == miles


@both
def test_a_house_terrain_with_only_a_speed_multiplies_the_pace(rules):
    trip, _ = alone("glass", house={"terrains": {"glass": {"name": "Glass", "speed": 0.25}}}, rule_set=rules)
    assert trip.order(A_DAY).miles == 6


@pytest.mark.parametrize(
    ("rules", "level", "miles"), [(OLD, 1, 24), (OLD, 2, 12), (NEW, 2, 24), (NEW, 3, 18)]
)
def test_a_member_at_half_speed_halves_the_pace_in_2014_and_makes_it_slow_in_2024(rules, level, miles):
    trip, _ = alone(rule_set=rules, rest_when_exhausted=False)
    trip.add("Well")
    assert trip.order(SetCondition("Mira", exhaustion=level)).order(A_DAY).miles == miles
    trip.add("Horse", kind="mount")
    assert trip.order(Edit("Mira", mount="Horse")).order(Push(1)).miles == 3


@pytest.mark.parametrize(("rules", "miles"), [(OLD, 12), (NEW, 18)])
def test_carrying_someone_is_as_being_at_half_speed(rules, miles):
    trip, _ = alone(rule_set=rules)
    trip.add("Well")
    assert trip.order(RecordDamage(500, "Mira")).order(A_DAY).miles == miles


@both
@pytest.mark.parametrize(("wind", "miles"), [("tailwind", 3), ("headwind", 3), ("storm", 1.5)])
def test_on_land_only_a_storm_wind_changes_a_pace(rules, wind, miles):
    assert alone(rule_set=rules)[0].weather(60, wind).order(Push(1)).miles == miles


@pytest.mark.parametrize(
    ("rules", "pace", "passive", "edge"),
    [
        (OLD, "slow", 13, None),
        (OLD, "fast", 8, None),
        (NEW, "slow", 18, "advantage"),
        (NEW, "normal", 13, None),
        (NEW, "fast", 8, "disadvantage"),
    ],
)
def test_a_pace_bears_on_perception_and_survival_but_not_in_camp(rules, pace, passive, edge):
    trip = Expedition(rule_set=rules)
    mira = trip.add(perception=3)
    ctx = trip.order(SetPace(pace)).context()
    assert passive_perception(ctx, mira) == passive
    rolled = check_for(ctx, mira, perception_challenge(10))
    assert (rolled.net_edge, sum(each.amount for each in rolled.modifiers)) == (edge, 3)
    assert check_for(ctx, mira, navigation_challenge(ctx.rules)).net_edge == edge
    assert len(trip.order(ForceHazard(3)).of(Rolled)[0].faces) == 1  # a save
    assert passive_perception(trip.order(A_DAY).order(Camp(2)).context(), mira) == 13


def test_advantage_and_disadvantage_cancel_out():
    house = {NEW: {"exhaustion": {"levels": [{"hinders_checks": True}]}}}
    trip, mira = alone(rule_set=NEW, house=house)
    assert passive_perception(trip.order(SetCondition("Mira", exhaustion=1)).context(), mira) == 5
    assert passive_perception(trip.order(SetPace("slow")).context(), mira) == 10


@both
@pytest.mark.parametrize(("method", "found"), [("hunt", "food_found"), ("water", "water_found")])
def test_foraging_is_a_harmless_survival_check_for_a_die_and_wisdom(rules, method, found):
    trip = Expedition("desert", Loaded(**{found: 4}), rule_set=rules)
    unlucky = trip.add("Unlucky", hp=1)
    trip.add(wis=16, survival=5)
    assert [each.amount for each in trip.order(Forage(method, "Mira", 15)).of(Foraged)] == [7]
    assert not trip.order(Forage(method, "Unlucky", 19)).of(Foraged)
    assert (unlucky.hp, unlucky.body.conditions) == (1, {})
    assert trip.order(A_DAY).miles == 24


@both
def test_nobody_forages_at_a_fast_pace_even_by_speeding_up_afterwards(rules):
    trip, _ = alone(rule_set=rules)
    with pytest.raises(Refusal, match="fast pace"):
        trip.order(SetPace("fast")).order(Forage("hunt", "Mira"))
    trip.order(SetPace("normal")).order(Forage("hunt", "Mira"))
    assert trip.order(SetPace("fast")).order(A_DAY).miles == 12 + 15


def test_days_in_a_route_are_at_the_chosen_pace():
    trip, _ = alone(rule_set=OLD)
    trip.order(SetPace("slow")).order(SetRoute("2 days forest, 1 day plains"))
    assert [leg.miles for leg in trip.journey.route.legs] == [18, 18]


def test_a_rule_set_without_paces_refuses_one():
    with pytest.raises(Refusal, match="gritty rules have no paces"):
        alone()[0].order(SetPace("fast"))
