"""A course is the quickest way through what the party knows."""

import random

import pytest

from bot.rules.context import TooMuchWork
from bot.rules.engine import play
from bot.rules.events.exploring import CourseSet
from bot.rules.hexes import Direction, Hex
from bot.rules.orders.courses import SetCourse
from bot.rules.refusal import Refusal
from bot.rules.state.aids import Vehicle
from tests.rules.explorers import Explorers, any_cells, cells_of, link, paint


def hours_by_the_book(cells, rules, start, side, boat):
    """Return the hours of one step, by the tables alone, for walkers and boats that make 3 miles an hour."""
    here, there = cells[start], cells[start.step(side)]
    terrain = rules.tables.terrains[there.terrain]
    speeds = [terrain.speed] if boat or terrain.place != "water" else []
    if side in here.roads:
        speeds.append(1)
    if boat and terrain.place != "water" and side in here.rivers:
        speeds.append(1.5 if side in here.rivers_out else 0.5)
    return 6 / (3 * max(speeds)) if speeds else None


def least_hours(cells, rules, start, boat):
    """Try every step again and again, until no hex can be reached any sooner."""
    best, improved = {start: 0}, True
    while improved:
        improved = False
        for at in list(best):
            for side in Direction:
                hours = at.step(side) in cells and hours_by_the_book(cells, rules, at, side, boat)
                if hours and best[at] + hours < best.get(at.step(side), 1e9) - 1e-9:
                    best[at.step(side)], improved = best[at] + hours, True
    return best


@pytest.mark.parametrize("seed", range(30))
def test_a_course_is_as_quick_as_brute_force_finds(seed):
    pick, boat = random.Random(seed), seed % 2 == 1
    cells = paint(any_cells(pick, 7, revealed=True), "0404", terrain="plains")
    trip = Explorers(cells, "0404", boat=boat)
    rules = trip.context().rules
    best = least_hours(cells, rules, Hex(4, 4), boat)
    for goal in pick.sample(sorted(cells.keys() - {Hex(4, 4)}), 12):
        if goal not in best:
            with pytest.raises(Refusal, match="knows of no way"):
                trip.order(SetCourse(str(goal)))
            continue
        legs = trip.order(SetCourse(str(goal))).journey.route.legs
        speeds = [1 if leg.ground.road else rules.tables.terrains[leg.ground.terrain].speed for leg in legs]
        hours = sum(leg.miles / (3 * speed) for leg, speed in zip(legs, speeds, strict=True))
        assert trip.course[-1] == str(goal) and hours == pytest.approx(best[goal])


def test_unknown_hexes_are_guessed_to_be_like_those_nearby():
    trip = Explorers(paint(cells_of("forest"), "0603", "0602", terrain="lake")).order(SetCourse("0601"))
    assert trip.course == ["0605", "0604", "0603", "0602", "0601"]
    assert trip.of(CourseSet) == [CourseSet("hex 0601", 5, 30, 4, "Forest")]
    assert [(leg.miles, leg.guessed) for leg in trip.journey.route.legs] == [(6, False), (24, True)]


def test_of_equal_ways_a_course_takes_the_straightest():
    trip = Explorers(cells_of("forest"), "0206").order(SetCourse("1006"))
    assert {at[2:] for at in trip.course} <= {"06", "07"} and len(trip.course) == 8


def test_a_river_is_a_way_for_boats_and_a_guide_with_water_for_walkers():
    cells = link(cells_of("desert", revealed=True), Hex(6, 6).line_to(Hex(6, 9)), river=True)
    assert Explorers(cells, boat=True).order(SetCourse("0609")).legs == [("downstream", 18)]
    (leg,) = Explorers(cells).order(SetCourse("0609")).journey.route.legs
    assert (leg.ground.terrain, leg.ground.riverside, leg.ground.water) == ("desert", True, True)


@pytest.mark.parametrize(
    ("typed", "end", "hexes"),
    [
        ("0604", "0604", 2),
        ("6, 4", "0604", 2),
        ("hex 06.04", "0604", 2),
        ("N", "0605", 1),
        ("NE 3", "0905", 3),
        ("3 hexes north-east", "0905", 3),
        ("ne3", "0905", 3),
        ("east 4", "1006", 4),
        ("N 2, then SE 1", "0705", 3),
        ("0604 0608", "0608", 6),
        ("0604 -> 0602", "0602", 4),
        ("qasr well", "0609", 3),
        ("to Qasr Wel", "0609", 3),
        ("Qasr Well via 0605", "0609", 5),
        ("Rest, and be Thankful", "0602", 4),
        ("the old mill", "0607", 1),
    ],
)
def test_a_goal_is_read_as_gms_type_it(typed, end, hexes):
    cells = paint(cells_of("plains", revealed=True), "0609", name="Qasr Well")
    paint(paint(cells, "0602", name="Rest, and be Thankful"), "0607", "0101", name="Old Mill")
    course = Explorers(cells).order(SetCourse(typed)).course
    assert (course[-1], len(course)) == (end, hexes)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("0606", "already in hex 0606"),
        ("N 0", "already in hex 0606"),
        ("1399", "off the map"),
        ("N 9999", "off the map"),
        ("0605", "takes a boat"),
        ("N 3", "through hex 0605"),
        ("Hidden Temple", "knows no place called “hidden temple”. Give a hex"),
        ("Qasr", "Did you mean Qasr Well"),
        (",", "Give a hex"),
        (", ".join(["0607", "0608"] * 11), "at most 20 waypoints"),
    ],
)
def test_a_goal_that_cannot_be_had_is_refused_with_the_cause(typed, cause):
    cells = paint(paint(cells_of("plains"), "0605", terrain="lake"), "0607", name="Hidden Temple")
    with pytest.raises(Refusal, match=cause):
        Explorers(paint(cells, "0101", name="Qasr Well", revealed=True)).order(SetCourse(typed))


def test_a_long_course_counts_as_work_and_fits_in_the_legs_that_a_route_may_have():
    cells = {
        at: cell._replace(terrain=("forest", "hills")[at.row % 2])
        for at, cell in cells_of("", 2, 600).items()
    }
    trip = Explorers(paint(cells, *map(str, cells), revealed=True), "0101")
    ctx = trip.context()
    ctx.work_left = 3000
    with pytest.raises(TooMuchWork):
        play(ctx, SetCourse("1.600"))
    route = trip.order(SetCourse("S 599")).journey.route
    assert (len(route.legs), route.miles) == (200, 599 * 6)
    with pytest.raises(Refusal, match="at most 1,000 hexes"):
        trip.order(SetCourse("S 599, N 599"))


def test_a_course_keeps_to_ground_that_a_wagon_can_cross_while_there_is_any():
    trip = Explorers(paint(cells_of("plains", revealed=True), "0605", terrain="forest"))
    assert trip.order(SetCourse("0604")).course == ["0605", "0604"]
    trip.journey.vehicles.append(Vehicle("wagon", (trip.add("Ox", kind="pack").id,)))
    assert trip.order(SetCourse("0604")).legs == [("plains", 18)]
    assert trip.order(SetCourse("0605")).legs == [("forest", 6)]
