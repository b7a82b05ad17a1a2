"""One engine moves a party on a course and on a typed route, and the map is read as each hex is reached."""

import random
from dataclasses import replace

import pytest

from bot.rules.context.surroundings import surroundings
from bot.rules.dice import KeyedDice
from bot.rules.events.exploring import CourseBent, NoteFound, Placed, StayedInHex, TurnedAside, WayBlocked
from bot.rules.events.journey import Arrived, TimePassed
from bot.rules.hexes import Cell, Hex, HexMap
from bot.rules.orders.answers import GiveRuling
from bot.rules.orders.courses import GoOneHex, MoveParty, SetCourse
from bot.rules.orders.hazards import DismissHazard
from bot.rules.orders.scenes import Rescue
from bot.rules.orders.travel import Advance, GoOn, SetRoute
from bot.rules.refusal import Refusal
from bot.rules.state import copy_of
from tests.rules.expedition import Loaded
from tests.rules.explorers import ARRIVAL, LANDS, NE, Explorers, Redraw, any_cells, cells_of, paint


class NeverLost(KeyedDice):
    """Real dice, but for the navigator's, and with no hazard 16: a course and a route differ in those."""

    def roll(self, key, count, sides):
        faces = super().roll(key, count, sides)
        if "navigation" in str(key):
            return [20] * count
        return [15] if "hazard" in str(key) and faces == [16] else faces


def as_typed(legs):
    def words(leg):
        ground = leg.ground
        water = {None: "", True: "watered", False: "dry"}[ground.water]
        stop = f'to "{leg.stop}"' if leg.stop else ""
        stop += " (water)" if leg.watering and leg.stop else ""
        return f"{water} {ground.terrain} {'road' if ground.road else ''} {leg.miles} mi {stop}"

    return ", ".join(map(words, legs))


def to_the_end(trip):
    """Return how things stand after each order, but for what only a party on a map has."""
    states = []
    while trip.journey.route_ahead and len(states) < 60:
        journey = trip.journey
        if journey.waiting:
            trip.order(GiveRuling(journey.asked[0].tag, journey.asked[0].choices[0]))
        else:
            trip.order(Rescue() if journey.in_scene else Advance())
        state = copy_of(journey)
        states.append(
            replace(
                state,
                **dict.fromkeys(("exploration", "route", "before_hazard", "navigated", "rolled")),
                miles=round(state.miles, 6),
                ground=replace(state.ground, riverside=False),
            )
        )
    return states


@pytest.mark.parametrize("seed", range(25))
def test_following_a_course_gives_the_same_journey_as_its_legs_typed(seed):
    pick = random.Random(seed)
    cells = any_cells(pick, 9, LANDS, revealed=True)
    paint(cells, *map(str, pick.sample(sorted(cells), 8)), name="Tor")
    options = {"miles": pick.choice([1, 6, 10, 24]), "temperature": None, "boat": seed % 2 == 1}
    by_course, by_route = (Explorers(cells, "0101", dice=NeverLost(str(seed)), **options) for _ in range(2))
    legs = by_course.order(SetCourse("0909")).journey.route.legs
    by_route.order(SetRoute(as_typed(legs)))
    for typed, leg in zip(by_route.journey.route.legs, legs, strict=True):
        typed.watering |= leg.watering  # only a named stop can be typed with water
    states = to_the_end(by_course)
    assert states == to_the_end(by_route) and len(states) > 1
    assert (by_course.at == "0909") == (by_course.journey.route_ahead is None) and by_route.at == "0101"


def test_a_party_knows_the_hexes_that_it_enters_and_the_terrain_next_to_them():
    cells = paint(paint(cells_of("plains"), "0605", "0604", name="Tor", site="ruin"), "0604", terrain="swamp")
    trip = Explorers(paint(cells, "0605", note="A troll"))
    assert (trip.knows("0605"), trip.knows("0604")) == (Cell("plains"), None)
    trip.go("N")
    assert trip.knows("0605") == Cell("plains", name="Tor", site="ruin")
    assert (trip.knows("0604"), trip.knows("0603")) == (Cell("swamp"), None)
    assert trip.chart.places() == {Hex(6, 5): "Tor"}


@pytest.mark.parametrize(("terrain", "hexes"), [("forest", 7), ("hills", 19), ("mountains", 37)])
def test_high_ground_shows_more(terrain, hexes):
    assert len(Explorers(paint(cells_of("plains"), "0606", terrain=terrain)).chart.known()) == hexes


def test_a_guess_gives_way_to_the_true_ground_as_it_comes_into_sight():
    trip = Explorers(paint(cells_of("plains"), "0604", terrain="swamp")).order(SetCourse("N 4"))
    assert trip.legs == [("plains", 6), ("plains", 18)]
    assert trip.order(Advance(2)).legs == [("swamp", 6), ("plains", 12)]
    trip.order(ARRIVAL)
    assert [(span.terrain, span.hexes) for span in trip.of(TimePassed) if span.hexes] == [
        ("Swamp", ["0604"]),
        ("Plains", ["0603"]),
        ("Plains", ["0602"]),
    ]


def test_a_named_hex_stops_the_clock_and_a_note_goes_to_gms_alone():
    trip = Explorers(paint(paint(cells_of("plains"), "0605", name="Tor"), "0604", note="A troll")).go("N 3")
    assert (trip.at, trip.stop, trip.of(Arrived)) == ("0605", "arrived", [Arrived("Tor")])
    trip.order(GoOn())
    assert (trip.at, trip.stop) == ("0604", "something-here")
    assert [e for e in trip.events if "troll" in repr(e)] == [NoteFound("0604", "A troll")]
    assert NoteFound.audience == "gms" and trip.order(GoOn()).at == "0603"


def test_a_party_that_stops_at_an_oasis_has_water_until_it_sets_out():
    trip = Explorers(paint(cells_of("desert"), "0605", name="Qasr", water=True)).go("N 3")
    assert trip.legs[0][0] == "desert" and surroundings(trip.context()).watered
    assert not surroundings(trip.order(Advance(1)).context()).watered


def past_unseen_jungle(to):
    """Travel east from 0206, where the second hex of the straightest way is jungle."""
    second = Explorers(cells_of("plains"), "0206").order(SetCourse(to)).course[1]
    return Explorers(paint(cells_of("plains"), second, terrain="jungle"), "0206").go(to)


@pytest.mark.parametrize(("to", "miles"), [("0606", 24), ("1206", 60)])
def test_a_course_bends_round_slow_ground_that_comes_into_sight(to, miles):
    trip = past_unseen_jungle(to)
    assert {span.terrain for span in trip.of(TimePassed)} == {"Plains"}
    assert (trip.at, trip.stop, trip.of(CourseBent)) == (to, "arrived", [CourseBent()])
    assert trip.journey.miles == pytest.approx(miles)


@pytest.mark.parametrize("to", ["E 4", "0406, 0606"])
def test_a_course_keeps_to_a_straight_line_or_a_waypoint_that_was_asked_for(to):
    trip = past_unseen_jungle(to)
    assert trip.at == "0606" and {span.terrain for span in trip.of(TimePassed)} == {"Plains", "Jungle"}


@pytest.mark.parametrize("seed", range(10))
def test_a_course_that_bends_arrives_and_its_legs_stay_as_long_as_its_hexes(seed):
    trip = Explorers(any_cells(random.Random(seed), 12, LANDS), "0212").order(SetCourse("0606, 1101"))
    for _ in range(80):
        if not (route := trip.journey.route_ahead):
            break
        assert sum(miles for _, miles in trip.legs) - route.course.behind == pytest.approx(
            6 * len(trip.course)
        )
        trip.order(Advance())
    assert trip.at == "1101" and trip.chart.has_visited(Hex(6, 6))


def test_the_miles_lost_by_turning_aside_are_told():
    trip = Explorers(cells_of("plains"), miles=24).order(SetCourse("N 2")).order(Advance())
    assert not trip.order(SetCourse("N 1")).of(TurnedAside)
    assert trip.order(SetCourse("S 1")).of(TurnedAside) == [TurnedAside("0605", pytest.approx(12))]


def test_a_march_with_no_course_says_that_it_stays_in_its_hex():
    trip = Explorers(cells_of("plains")).order(Advance())
    assert (trip.at, trip.of(StayedInHex)) == ("0606", [StayedInHex("0606")])
    assert not trip.order(GoOneHex(NE)).of(StayedInHex)


def test_water_in_the_way_stops_the_clock_with_a_course_round_it():
    trip = Explorers(paint(cells_of("plains"), "0604", terrain="lake")).go("0602")
    assert (trip.at, trip.stop) == ("0605", "way-blocked")
    assert trip.of(WayBlocked) == [WayBlocked("0604", "Lake", goes_round=True, miles_added=6)]
    assert trip.order(GoOn()).at == "0602" and trip.journey.miles == pytest.approx(30)


@pytest.mark.parametrize("terrain", ["ocean", None])
def test_a_course_ends_short_of_a_goal_that_proves_to_be_sea_or_off_the_map(terrain):
    cells = paint(cells_of("plains"), "0603", terrain=terrain)
    trip = Explorers({at: cell for at, cell in cells.items() if cell.terrain}).go("0603")
    assert (trip.at, trip.journey.route_ahead, trip.journey.task) == ("0604", None, None)
    assert trip.of(WayBlocked) == [WayBlocked("0603", "Ocean" if terrain else "", goes_round=False)]


def test_miles_made_toward_a_hex_count_for_a_new_course_through_it():
    trip = Explorers(cells_of("plains")).order(SetCourse("N 3")).order(Advance(3))
    assert trip.order(SetCourse("N 2")).journey.route.along == 3
    assert trip.order(SetCourse("S 2")).journey.route.along == 0


def test_rounding_leaves_no_party_behind_the_start_of_a_new_course():
    trip = Explorers(cells_of("plains")).order(SetCourse("N 3")).order(Advance(2))
    trip.journey.route.along -= 1e-9
    assert trip.order(SetCourse("N 2")).journey.route.along == 0


def test_a_direction_moves_the_party_one_hex_and_leaves_the_clock_free():
    trip = Explorers(cells_of("plains")).order(GoOneHex(NE))
    assert (trip.at, trip.stop, trip.journey.task) == ("0706", None, None)


def test_dismissing_a_hazard_takes_back_the_hexes_reached_since():
    trip = Explorers(cells_of("plains"), dice=Loaded(environment=1)).order(SetCourse("N 4")).order(Advance())
    assert (trip.at, trip.journey.before_hazard.exploration.at) == ("0604", Hex(6, 6))
    trip.dice = Loaded(environment=10)
    trip.journey.before_hazard.task = None  # so that the march does not go on
    assert trip.order(DismissHazard()).course == ["0605", "0604", "0603", "0602"] and not trip.knows("0604")


def test_repainting_changes_the_ground_underfoot_and_the_legs_ahead():
    trip = Explorers(cells_of("plains"))
    assert trip.order(Redraw({Hex(6, 6): Cell("swamp")})).journey.ground.terrain == "swamp"
    trip.order(SetCourse("N 3")).order(Advance(3)).order(Redraw({Hex(6, 4): Cell("forest")}))
    assert (trip.legs, trip.journey.route.along) == ([("forest", 6), ("plains", 6)], 3)
    assert trip.journey.ground.terrain == "forest" and trip.order(ARRIVAL).at == "0603"


def test_a_new_map_puts_the_party_at_its_start_with_no_course_and_nothing_discovered():
    trip = Explorers(cells_of("plains")).order(SetCourse("N 3")).order(Advance(3))
    trip.order(Redraw(HexMap.of(10, cells_of("forest"), Hex(2, 9))))
    assert trip.of(Placed) == [Placed("0209", course_dropped=True)] and trip.journey.route is None
    assert (trip.knows("0605"), trip.journey.ground.terrain) == (None, "forest")


def test_a_gm_moves_the_party_anywhere_on_the_map():
    trip = Explorers(paint(cells_of("plains"), "0202", name="Hidden Temple", terrain="hills"))
    assert trip.order(MoveParty("hidden temple")).at == "0202" and trip.journey.ground.terrain == "hills"
    with pytest.raises(Refusal, match="off the map"):
        trip.order(MoveParty("4040"))
