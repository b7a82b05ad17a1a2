"""Carts, sleds and vessels: their teams, their speeds, and where they cannot go."""

import pytest

from bot.rules.clock import DAY
from bot.rules.context.surroundings import surroundings
from bot.rules.context.vehicles import riding_in, team_of
from bot.rules.events.journey import SuppliesLost
from bot.rules.events.members import Rolled
from bot.rules.forecast.calm import forecast
from bot.rules.forecast.hauling import Impassable, impassable
from bot.rules.orders.answers import GiveRuling
from bot.rules.orders.edits import Edit
from bot.rules.orders.members import Remove
from bot.rules.orders.settings import Configure
from bot.rules.orders.survival import SetSupplies
from bot.rules.orders.travel import Advance, Push, SetRoute
from bot.rules.orders.vehicles import AddVehicles, HitchTeam, RemoveVehicles, read_vehicles
from bot.rules.refusal import Refusal
from bot.rules.rulebook import rulebook
from bot.rules.state import Ground, PartySettings
from bot.rules.survival.loads import vehicle_holds
from bot.rules.travel.routes import read_ground
from bot.rules.travel.vehicles import VehicleRuling, miles_a_day
from tests.rules.expedition import alone

LEAVE, HALT = GiveRuling("vehicle", "leave"), GiveRuling("vehicle", "halt")


def with_mules(vehicles, terrain="road", **settings):
    trip, _ = alone(terrain, **settings)
    trip.add("Mule", count=2)
    return trip.order(AddVehicles(vehicles))


def teams(trip):
    return [[animal.name for animal in team_of(trip.context(), each)] for each in trip.journey.vehicles]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2 dogsleds", {"dogsled": 2}),
        ("Two dog sleds", {"dogsled": 2}),
        ("canoes", {"canoe": None}),
        ("canoe x3", {"canoe": 3}),
        ("3x Row-boat", {"rowboat": 3}),
        ("a wagon and 2 carts", {"wagon": 1, "cart": 2}),
        ("the sledge", {"sled": None}),
        ("sailing ships (2), galleys", {"sailing ship": 2, "galley": None}),
        ("keelbaot", {"keelboat": None}),
        ("ship", {"ship": None}),
    ],
)
def test_vehicles_are_read_as_people_type_them(typed, meant):
    assert read_vehicles(typed, rulebook(PartySettings())) == meant


@pytest.mark.parametrize(
    ("order", "because"),
    [
        (AddVehicles("airship"), "no vehicle called “airship”"),
        (AddVehicles("0 canoes"), "from 1 to 40, not 0"),
        (AddVehicles("40 canoes"), "at most 40 vehicles"),
        (AddVehicles(" , "), "Name a vehicle"),
        (AddVehicles("cart"), "needs an animal"),
        (AddVehicles("cart", "Mira"), "Only animals"),
        (AddVehicles("cart", "Mule 1"), "in another team"),
        (AddVehicles("canoe", "Mule 1"), "needs no team"),
        (RemoveVehicles("sled"), "has no sled"),
        (RemoveVehicles("2 wagons"), "has 1 wagon"),
    ],
)
def test_a_bad_vehicle_or_team_is_refused_by_its_cause(order, because):
    with pytest.raises(Refusal, match=because):
        with_mules("wagon").order(order)


@pytest.mark.parametrize(
    ("kind", "holds"),
    [
        ("cart", 5 * 420 - 200),
        ("sled", 5 * 420 - 300),
        ("wagon", 5 * 840 - 400),
        ("dogsled", 5 * 420 - 300 - 175),
    ],
)
def test_a_team_draws_five_times_its_load_less_the_vehicle_and_its_riders(kind, holds):
    trip = with_mules(kind)
    assert vehicle_holds(trip.context(), trip.journey.vehicles[0]) == holds


def test_a_named_team_is_shared_out_and_more_can_be_hitched_later():
    trip, _ = alone()
    trip.add("Ox", count=4)
    assert teams(trip.order(AddVehicles("2 wagons", "Ox 1-3"))) == [["Ox 1", "Ox 2"], ["Ox 3"]]
    assert teams(trip.order(HitchTeam("Ox 4"))) == [["Ox 1", "Ox 2"], ["Ox 3", "Ox 4"]]


def test_dogsleds_bring_the_dogs_that_they_lack_and_seat_the_party_evenly():
    trip, _ = alone("arctic", temperature=-10)
    trip.add("Hand", count=3), trip.add("Husky")
    trip.order(AddVehicles("2 dogsleds"))
    assert [(len(team), team[0]) for team in teams(trip)] == [(6, "Husky"), (6, "Sled dog 6")]
    assert [len(riding_in(trip.context(), sled)) for sled in trip.journey.vehicles] == [2, 2]
    assert trip.through(Advance(hours=8)).miles == 32
    marching = {
        roll.name for roll in trip.through(Push(1)).of(Rolled) if roll.challenge.cause.threat == "march"
    }
    assert len(marching) == 12 and "Mira" not in marching


def test_a_rider_can_get_off_a_sled_and_on_again_and_walks_once_it_is_gone():
    trip, mira = alone("arctic")
    trip.order(AddVehicles("dogsled"))
    assert miles_a_day(trip.order(Edit("Mira", mount="none")).context(), Ground("arctic")) == pytest.approx(
        14.4
    )
    assert miles_a_day(trip.order(Edit("Mira", mount="any")).context(), Ground("arctic")) == 32
    assert (trip.order(RemoveVehicles("dogsleds")).journey.vehicles, mira.mount) == ([], None)


@pytest.mark.parametrize(
    ("kind", "ground", "temperature", "goes"),
    [
        *((kind, ground, 60, True) for kind in ("cart", "wagon") for ground in ("plains", "desert", "coast")),
        ("wagon", "mountain road", 60, True),
        ("wagon", "lake", 60, True),
        *(("cart", ground, 20, False) for ground in ("forest", "hills", "swamp", "arctic", "underground")),
        ("sled", "arctic", 60, True),
        ("sled", "forest", 32, True),
        ("sled", "road", 33, False),
        ("dogsled", "plains", 60, False),
        ("dogsled", "underground", 20, False),
    ],
)
def test_wheels_need_a_road_or_open_ground_and_a_sled_needs_snow(kind, ground, temperature, goes):
    ctx = with_mules(kind, ground, temperature=temperature).context()
    assert (miles_a_day(ctx, read_ground(ground, ctx.rules)) is not None) == goes


def at_the_forest():
    return with_mules("wagon").order(SetRoute("road 6, forest 18")).order(SetSupplies(3000))


def test_ground_that_a_vehicle_cannot_cross_is_warned_of_and_then_stops_the_clock():
    trip = at_the_forest()
    assert trip.warnings == [Impassable({"wagon": 1}, Ground("forest"), teamless=False)]
    assert forecast(trip.party, unattended=False).arrivals[-1] < 2 * DAY
    assert trip.order(Advance()).miles == 6
    assert [type(prompt) for prompt in trip.journey.prompts] == [VehicleRuling]


def test_a_party_that_halts_keeps_its_vehicle_and_can_go_another_way():
    trip = at_the_forest().order(Advance()).order(HALT)
    assert (trip.miles, len(trip.journey.vehicles), trip.journey.task) == (0, 1, None)
    assert trip.order(SetRoute("road 30")).order(Advance()).miles == 12


def test_a_party_that_leaves_its_vehicle_goes_on_with_what_it_can_carry():
    trip = at_the_forest().order(Advance()).order(LEAVE)
    assert (trip.miles, trip.journey.vehicles, trip.of(SuppliesLost)[0].water) == (4.5, [], 0)
    assert trip.food + 44 * 8 == pytest.approx(50 + 2 * 420, abs=0.1)


def test_a_vehicle_whose_team_is_gone_cannot_move():
    trip = with_mules("wagon").order(Remove("Mule"))
    assert impassable(trip.context()) == [Impassable({"wagon": 1}, Ground("road"), teamless=True)]


@pytest.mark.parametrize(
    ("vessel", "mph", "hours"),
    [
        ("keelboat", 1, 8), ("rowboat", 1.5, 8), ("canoe", 2, 8), ("sailing ship", 2, 24),
        ("warship", 2.5, 24), ("longship", 3, 24), ("galley", 4, 24), ("boat", 3, 8), ("ship", 3, 24),
        ("galley, canoe", 4, 24), ("rowboat, canoe", 1.5, 8),
    ],
)  # fmt: skip
def test_each_vessel_goes_at_its_own_speed(vessel, mph, hours):
    trip = alone("lake")[0].order(AddVehicles(vessel))
    assert (
        trip.through(Advance(until="camp")).miles
        == miles_a_day(trip.context(), Ground("lake"))
        == mph * hours
    )


@pytest.mark.parametrize(
    ("vessel", "crew", "passengers", "tons"),
    [
        ("keelboat", 1, 6, 0.5), ("sailing ship", 20, 20, 100), ("warship", 60, 60, 200),
        ("longship", 40, 150, 10), ("galley", 80, 0, 150),
    ],
)  # fmt: skip
def test_a_vessel_seats_and_holds_what_the_srd_gives_it(vessel, crew, passengers, tons):
    row = alone("lake")[0].context().rules.tables.vessels[vessel]
    assert (row.seats, row.cargo) == (crew + passengers, tons * 2000)


def test_the_vessel_in_the_settings_serves_only_a_party_that_has_none_of_its_own():
    trip = alone("lake")[0].order(AddVehicles("canoe"))
    with pytest.raises(Refusal, match="its own canoe"):
        trip.order(Configure({"vessel": "ship"}))
    assert trip.order(RemoveVehicles("canoe")).order(Advance()).miles == 12


def test_a_house_vehicle_and_a_house_vessel_take_data_only():
    house = {
        "vehicles": {"travois": {"weight": 40, "terrains": ["forest"], "speed": {"forest": 0.9}}},
        "vessels": {"raft": {"mph": 0.5, "day": "6h", "capsizes_on_miss_by": 1}},
    }
    ctx = with_mules("travois and raft", house=house).context()
    assert [miles_a_day(ctx, Ground(id)) for id in ("forest", "road", "lake")] == [18, None, 3]


@pytest.mark.parametrize(("terrain", "miles", "survival"), [("coast", 18, 0), ("lake", 24, 0)])
def test_the_coast_is_walked_and_a_lake_is_crossed_by_boat(terrain, miles, survival):
    ctx = alone(terrain)[0].context()
    here = surroundings(ctx)
    assert (miles_a_day(ctx, Ground(terrain)), here.survival, here.watered) == (miles, survival, True)
    assert (here.vessel is not None) == (terrain == "lake")
