"""The climate belongs to the journey."""

import pytest

from bot.rules.context.weather import climate_of
from bot.rules.events.settings import ClimateChanged, ClimateKept
from bot.rules.forecast.exposure import HarshWeather
from bot.rules.orders.travel import Advance, SetRoute, SetTerrain
from bot.rules.orders.weather import SetClimate
from bot.rules.rulebook.in_use import lacking
from bot.rules.rulebook.loading import tables_with
from tests.rules.expedition import alone

WINTER = SetClimate(season="winter")


def party_in(terrain, **settings):
    return alone(terrain, temperature=None, **settings)[0]


def high(trip):
    return trip.context().weather.high


def harsh(trip):
    return [warning.rank.name for warning in trip.warnings if isinstance(warning, HarshWeather)]


@pytest.mark.parametrize("travelled", [False, True])
@pytest.mark.parametrize("order", [SetTerrain("swamp"), SetRoute("swamp 20, plains 20")])
def test_a_swamp_beside_a_jungle_is_warm_in_winter(order, travelled):
    trip = party_in("jungle").order(WINTER)
    if travelled:
        trip.order(Advance())
    assert (high(trip), high(trip.order(order))) == (78, 78)
    assert trip.of(ClimateKept) == [ClimateKept("tropical")]


def test_a_route_out_of_a_jungle_stays_warm_and_no_cold_is_warned_of():
    trip = party_in("plains").order(WINTER).order(SetRoute("jungle 3, swamp 3, hills 3"))
    assert harsh(trip) == []
    assert high(trip.through(Advance(until="arrival"))) == 75


@pytest.mark.parametrize(
    ("terrain", "climate", "degrees"),
    [("desert", "arid", 100), ("jungle", "tropical", 83), ("arctic", "polar", 14)],
)
def test_a_new_party_takes_the_climate_of_where_it_starts_or_is_first_routed(terrain, climate, degrees):
    assert high(party_in(terrain)) == degrees
    trip = party_in("plains").order(SetRoute(f"road 3, {terrain} 3"))
    assert trip.of(ClimateChanged) == [ClimateChanged(climate, terrain.capitalize())]
    assert high(trip.through(Advance(until="arrival"))) == degrees
    assert not trip.of(ClimateChanged | ClimateKept)


@pytest.mark.parametrize(
    ("legs", "climate"), [("road 9", "temperate"), ("clear", "temperate"), ("road 9, jungle 9", "tropical")]
)
def test_a_route_that_is_replaced_before_setting_out_takes_its_climate_with_it(legs, climate):
    trip = party_in("plains").order(SetRoute("road 9, arctic 9")).order(SetRoute(legs))
    assert [event.climate for event in trip.of(ClimateChanged)] == [climate] == [climate_of(trip.party)]


def test_a_desert_that_is_days_away_brings_its_climate_only_when_it_is_reached():
    trip = party_in("plains").order(SetRoute("road 24, forest 18 to Edge, desert 9, jungle 9"))
    assert (climate_of(trip.party), trip.of(ClimateChanged | ClimateKept), harsh(trip)) == (
        "temperate",
        [],
        [],
    )
    assert harsh(trip.through(Advance(hours=12))) == ["Hot"]
    assert trip.through(Advance(until="arrival")).of(ClimateChanged | ClimateKept) == [
        ClimateChanged("arid", "Desert"),
        ClimateKept("arid", {"Jungle": "tropical"}),
    ]


def test_where_the_party_has_stood_counts_for_more_than_its_route():
    trip = party_in("jungle").order(SetRoute("swamp 9, desert 9"))
    assert trip.of(ClimateChanged | ClimateKept) == [ClimateKept("tropical", {"Desert": "arid"})]


@pytest.mark.parametrize("order", [SetTerrain("desert"), SetRoute("desert 9"), SetRoute("road 1, desert 9")])
def test_a_first_desert_is_as_hot_when_it_is_named_on_the_road_as_when_it_was_planned(order):
    trip = party_in("plains").order(Advance(1)).order(order).order(Advance(1))
    planned = party_in("plains").order(SetRoute("plains 3, desert 9")).order(Advance(2))
    assert (climate_of(trip.party), high(trip)) == ("arid", high(planned)) == ("arid", 100)


def test_a_first_desert_that_is_taken_off_the_route_brings_nothing():
    trip = party_in("plains").order(Advance(1)).order(SetRoute("road 3, desert 9"))
    assert (climate_of(trip.party), harsh(trip)) == ("temperate", ["Hot"])
    assert (climate_of(trip.order(SetRoute("road 9")).party), harsh(trip)) == ("temperate", [])


@pytest.mark.parametrize("order", [SetTerrain("jungle"), SetRoute("road 1, jungle 9")])
def test_once_the_party_has_travelled_in_a_climate_no_terrain_changes_it(order):
    trip = party_in("arctic").order(Advance(1)).order(order)
    assert trip.of(ClimateChanged | ClimateKept) == [ClimateKept("polar", {"Jungle": "tropical"})]
    assert climate_of(trip.order(Advance(1)).party) == "polar"


def test_a_leg_that_usually_has_another_climate_is_named_when_it_is_reached():
    trip = party_in("plains").order(SetRoute("desert 1, arctic 9")).order(Advance(1))
    assert trip.of(ClimateChanged | ClimateKept) == [ClimateKept("arid", {"Arctic": "polar"})]


def test_the_gms_climate_stands_without_remark():
    trip = party_in("plains").order(SetClimate("subarctic")).order(SetRoute("desert 1, jungle 9"))
    assert not trip.of(ClimateChanged | ClimateKept) + trip.order(Advance(1)).of(ClimateChanged | ClimateKept)
    assert climate_of(trip.party) == "subarctic"


def test_a_gm_can_ask_for_the_climate_to_follow_the_terrain():
    trip = party_in("plains").order(SetClimate("by terrain")).order(SetRoute("road 1, arctic 1, hills 9"))
    assert (climate_of(trip.party), harsh(trip)) == ("temperate", ["Cold"])
    assert trip.order(Advance(2)).of(ClimateChanged) == [ClimateChanged("polar", "Arctic")]
    assert (trip.journey.ground.terrain, climate_of(trip.party)) == ("hills", "polar")
    assert climate_of(trip.order(SetTerrain("jungle")).party) == "tropical"


def test_house_rules_cannot_drop_the_journeys_climate_until_the_gm_chooses_another():
    house = {
        "climates": {"ashen": {"winter": 50, "summer": 80, "swing": 9, "wet": 9}},
        "terrains": {"hills": {"climate": "ashen"}},
    }
    trip = party_in("hills", house=house).order(SetTerrain("plains"))
    assert [fault.path for fault in lacking(tables_with(""), trip.party, trip.journey)] == [
        ("climates", "ashen")
    ]
    assert not list(lacking(tables_with(""), trip.order(SetClimate("arid")).party, trip.journey))
