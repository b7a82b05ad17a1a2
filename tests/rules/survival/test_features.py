"""Features and gear that help the party along, and house rules that add more with data alone."""

import pytest

from bot.rules.context.aids import never_lost_in
from bot.rules.events.aids import RainCaught
from bot.rules.events.members import Foraged, Rolled
from bot.rules.orders.edits import Outfit
from bot.rules.orders.hazards import ForceHazard
from bot.rules.orders.health import RecordDamage
from bot.rules.orders.pace import SetPace
from bot.rules.orders.spells import Cast
from bot.rules.orders.survival import Forage, SetSupplies
from bot.rules.orders.travel import Advance
from bot.rules.refusal import Refusal
from bot.rules.rulebook.house_rules import house_rules
from tests.rules.expedition import Expedition

VERMIN, FOG, MAGNETISM, SWARM = 4, 10, 16, 18


def pair(terrain, gear, who="Mira", **settings):
    trip = Expedition(terrain, **settings)
    trip.add(), trip.add("Tam")
    return trip.order(Outfit(who, gear)) if gear else trip


@pytest.mark.parametrize(
    ("terrain", "favoured"),
    [
        *(
            (id, id)
            for id in ("arctic", "coast", "desert", "forest", "hills", "mountains", "swamp", "plains")
        ),
        ("jungle", "forest"),
        ("underground", "Underdark"),
    ],
)
def test_a_natural_explorer_keeps_the_whole_party_at_full_speed_in_their_terrain(terrain, favoured):
    assert pair(terrain, f"Natural Explorer ({favoured})").order(Advance()).miles == 12


def test_a_natural_explorer_is_no_help_elsewhere_or_when_down():
    assert pair("swamp", "natural explorer forest").order(Advance()).miles == 6
    trip = pair("forest", "natural explorer forest")
    assert never_lost_in(trip.context(), "forest")
    assert not never_lost_in(trip.order(RecordDamage(500, "Mira")).context(), "forest")


@pytest.mark.parametrize(("gear", "rolls", "miles"), [(None, 1, 0), ("natural explorer forest", 0, 12)])
def test_a_natural_explorer_cannot_get_lost(gear, rolls, miles):
    assert len(pair("forest", gear).order(ForceHazard(FOG)).order(Advance()).of(Rolled)) == rolls
    assert pair("forest", gear).order(ForceHazard(MAGNETISM)).order(Advance()).miles == miles


def test_a_natural_explorer_finds_twice_the_food():
    found = pair("forest", "natural explorer forest").order(Forage("gather", "all")).of(Foraged)
    assert [(each.name, each.amount) for each in found] == [("Mira", 8), ("Tam", 4)]


@pytest.mark.parametrize(
    ("terrain", "hands", "used"),
    [("dry plains", 4, (0, 0)), ("dry plains", 5, (3, 3)), ("desert", 4, (18, 36))],
)
def test_a_forager_feeds_and_waters_six_where_the_land_can(terrain, hands, used):
    trip = pair(terrain, "Outlander")
    trip.add("Hand", count=hands)
    trip.order(SetSupplies(50, 50)).camp(72)
    pools = trip.journey.food, trip.journey.water
    assert (
        tuple(
            round(50 - amount * pool.lasting / pool.amount)
            for amount, pool in zip((trip.food, trip.water), pools, strict=True)
        )
        == used
    )


@pytest.mark.parametrize(
    ("terrain", "sky", "days"), [("desert", "rain", 2), ("desert", "clear", 0), ("underground", "rain", 0)]
)
def test_a_rain_catcher_gives_two_gallons_on_a_day_of_rain(terrain, sky, days):
    trip = pair(terrain, "rain catcher").weather(60, sky=sky).order(SetSupplies(9, 4))
    assert trip.camp(20).of(RainCaught) == [RainCaught(2)] * days


def test_insect_repellent_keeps_off_vermin_and_gives_advantage_against_a_swarm():
    trip = pair("jungle", "insect repellent")
    assert [roll.name for roll in trip.order(ForceHazard(VERMIN)).of(Rolled)] == ["Tam"]
    assert [len(roll.faces) for roll in trip.order(ForceHazard(SWARM)).of(Rolled)] == [2, 1]


@pytest.mark.parametrize(
    ("terrain", "gear", "who", "miles"),
    [
        ("arctic", "snowshoes", "all", 9.6),
        ("arctic", "skis", "all", 12),
        ("arctic", "skis", "Mira", 7.2),
        ("forest", "skis", "all", 9),
    ],
)
def test_gear_for_snow_speeds_a_party_in_which_every_walker_has_it(terrain, gear, who, miles):
    assert pair(terrain, gear, who).order(Advance()).miles == miles


KEYS = {
    "speed": {"swamp": 0.75},
    "food": 3,
    "water": 1,
    "rain_water": 5,
    "bonus": {"survival": 1},
    "advantage": ["swarm"],
    "shelters": 2,
}


@pytest.mark.parametrize("section", ["gear", "spells"])
def test_a_new_spell_or_piece_of_gear_takes_data_only(section):
    trip = pair("dry swamp", None, house={section: {"boon": {"name": "boon", **KEYS}}})
    trip.order(SetSupplies(10, 0)).weather(40, sky="rain")
    trip.order(Outfit("all", "boon") if section == "gear" else Cast("boon", daily=True, who="Mira"))
    sources = 2 if section == "gear" else 1
    assert trip.order(Advance()).miles == 9
    assert trip.food == pytest.approx(10 + 3 * sources - 2 / 6)
    assert trip.water == pytest.approx(min(8, 6 * sources) - 2 / 6)
    first = trip.order(ForceHazard(SWARM)).of(Rolled)[0]
    assert (len(first.faces), first.total) == (2, 20 - 3 + 1)
    assert not trip.weather(-10).camp(8).of(Rolled)


@pytest.mark.parametrize(
    ("house", "because"),
    [
        ({"spells": {"stride": {"name": "stride", "speed": {"swmap": 1}}}}, "spells.stride.speed"),
        ({"gear": {"map": {"name": "map", "bonus": {"luck": 1}}}}, "gear.map.bonus"),
        ({"vehicles": {"chariot": {"weight": 100, "terrains": ["lawn"]}}}, "vehicles.chariot.terrains"),
        ({"vehicles": {"canoe": {"weight": 100, "terrains": ["road"]}}}, "no vessel has"),
    ],
)
def test_a_house_row_that_names_something_unknown_is_refused(house, because):
    with pytest.raises(Refusal, match=because):
        house_rules(house)


@pytest.mark.parametrize(
    ("rule_set", "terrain", "gear", "miles"),
    [
        ("5e-2014", "arctic", None, 15),
        ("5e-2014", "arctic", "snowshoes", 24),
        ("5e-2014", "arctic", "skis", 30),
        ("5e-2014", "swamp", "natural explorer swamp", 30),
        ("5e-2024", "arctic", None, 24),
        ("5e-2024", "arctic", "snowshoes", 30),
        ("5e-2024", "arctic", "skis", 30),
        ("5e-2024", "swamp", "natural explorer swamp", 30),
    ],
)
def test_they_raise_a_days_miles_at_a_fast_pace_under_the_fifth_edition(rule_set, terrain, gear, miles):
    trip = pair(terrain, gear, "all", rule_set=rule_set, edition="5e").order(SetPace("fast"))
    assert trip.order(Advance(hours=8)).miles == miles
