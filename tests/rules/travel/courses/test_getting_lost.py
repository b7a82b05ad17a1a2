"""A lost party drifts, while its own map shows where it thinks it is."""

import pytest

from bot.rules.context.map_views import party_view, secret_view
from bot.rules.context.view import public_view
from bot.rules.events import seen_by
from bot.rules.events.exploring import FoundTheWay
from bot.rules.events.members import RolledBlind, SecretRoll
from bot.rules.hexes import Cell, Direction, Hex
from bot.rules.orders.courses import GoOneHex, MoveParty, SetCourse
from bot.rules.orders.hazards import ForceHazard
from bot.rules.orders.travel import Advance, Camp
from bot.rules.refusal import Refusal
from bot.rules.state.exploration import MOST_STEPS_LOST
from bot.rules.travel.courses.straying import veer
from tests.rules.expedition import Loaded
from tests.rules.explorers import ARRIVAL, Explorers, cells_of, link, paint

LEFT, RIGHT = Loaded(navigation=1, veer=1), Loaded(navigation=1, veer=2)
A_DAY = Advance(until="camp")


def lost(cells=None, to="N 9", dice=RIGHT, start="1015"):
    return Explorers(cells or cells_of("plains", 20, 20), start, dice=dice).order(SetCourse(to))


@pytest.mark.parametrize(("dice", "really_at"), [(LEFT, "0613"), (RIGHT, "1413"), (Loaded(), "1011")])
def test_a_failed_roll_turns_each_step_one_side(dice, really_at):
    trip = lost(dice=dice).order(A_DAY)
    assert (trip.at, trip.really_at, len(trip.of(RolledBlind))) == ("1011", really_at, 1)


def test_the_public_view_does_not_show_that_a_die_was_rolled_for_the_side():
    astray, sure = lost(), lost(dice=Loaded())
    veer(astray.context())
    assert astray.exploration.veer and public_view(astray.party) == public_view(sure.party)


def test_the_navigator_rolls_each_day_and_each_period_of_fog():
    trip = lost(dice=Loaded())
    assert len(trip.order(ARRIVAL).of(RolledBlind)) == 3
    assert len(lost(dice=Loaded()).weather(60, sky="fog").order(A_DAY).of(RolledBlind)) == 2


@pytest.mark.parametrize("river", [False, True])
def test_nobody_rolls_or_strays_on_a_road_or_by_a_river(river):
    trip = lost(link(cells_of("plains", 20, 20), Hex(10, 15).line_to(Hex(10, 1)), river)).order(ARRIVAL)
    assert (trip.really_at, trip.of(RolledBlind)) == ("1006", [])


def test_a_later_success_shows_the_mistake_and_the_course_is_laid_from_the_true_place():
    trip = lost().order(A_DAY)
    assert not trip.knows("1413")
    trip.dice = Loaded()
    trip.order(ARRIVAL)
    assert trip.of(FoundTheWay) == [FoundTheWay("1011", "1413", "roll")] and trip.really_at == "1006"
    assert trip.knows("1413") and not trip.knows("1012")


def test_land_that_contradicts_the_map_shows_the_mistake():
    trip = lost(paint(cells_of("plains", 20, 20), "1115", terrain="forest")).order(Advance(2))
    assert trip.of(FoundTheWay) == [FoundTheWay("1014", "1115", "land")]
    assert trip.at == "1115" and trip.course[-1] == "1006"


def test_a_move_in_a_direction_ends_where_the_party_finds_itself():
    trip = Explorers(paint(cells_of("plains"), "0706", terrain="forest"), dice=RIGHT)
    trip.order(GoOneHex(Direction.N))
    assert trip.of(FoundTheWay) == [FoundTheWay("0605", "0706", "land")]
    assert (trip.at, trip.journey.miles, trip.journey.route_ahead) == ("0706", pytest.approx(6), None)


def test_a_known_place_shows_the_mistake():
    trip = lost(paint(cells_of("plains", 20, 20), "1214", name="Tor", revealed=True)).order(A_DAY)
    assert (trip.of(FoundTheWay), trip.stop) == ([FoundTheWay("1013", "1214", "landmark")], "arrived")


def test_so_does_a_known_place_that_is_not_there():
    trip = lost(paint(cells_of("plains", 20, 20), "1013", name="Tor", revealed=True), "Tor").order(ARRIVAL)
    assert trip.of(FoundTheWay) == [FoundTheWay("1013", "1214", "land")] and trip.really_at == "1013"


def test_a_lost_party_draws_what_it_finds_where_it_thinks_it_is():
    trip = lost(paint(paint(cells_of("plains", 20, 20), "1214", name="Tor"), "1213", terrain="swamp"))
    trip.order(A_DAY)
    assert (trip.knows("1013"), trip.knows("1012")) == (Cell("plains", name="Tor"), Cell("swamp"))
    assert trip.knows("1214") is None and trip.legs[0] == ("swamp", 6)
    trip.order(MoveParty())
    assert (trip.at, trip.chart.places(), trip.knows("1012")) == ("1214", {Hex(12, 14): "Tor"}, None)


def test_nobody_drifts_into_water_or_off_the_map():
    assert (
        lost(paint(cells_of("plains", 20, 20), "1115", terrain="lake")).order(Advance(2)).really_at == "1014"
    )
    assert lost(start="2015").order(A_DAY).really_at == "2011"


@pytest.mark.parametrize(("dice", "strays"), [(LEFT, True), (Loaded(), False)])
def test_hazard_16_calls_for_a_fresh_blind_roll_with_disadvantage_and_costs_no_time(dice, strays):
    trip = lost(dice=dice).order(Advance(1)).order(ForceHazard(16)).order(A_DAY)
    (roll,) = trip.of(SecretRoll)
    assert (len(roll.faces), trip.at, trip.really_at != trip.at) == (2, "1011", strays)
    assert len(trip.order(A_DAY).of(SecretRoll)[0].faces) == 1


def test_unknown_hexes_beyond_dry_ones_are_not_counted_on_for_water():
    cells = cells_of("plains", 20, 20)
    paint(cells, "1012", terrain="desert", revealed=True)
    legs = lost(cells).journey.route.legs
    assert [leg.ground.water for leg in legs if leg.guessed] == [None, False]


def test_no_party_stays_lost_for_ever():
    trip = Explorers(cells_of("plains", 100, 100), "1090", miles=0.1, dice=RIGHT).order(SetCourse("N 50"))
    found = trip.order(Advance(2)).of(FoundTheWay)
    assert found[0].believed == f"10{90 - MOST_STEPS_LOST}"


def test_a_gm_cannot_set_right_a_party_that_is_not_lost():
    with pytest.raises(Refusal, match="not lost"):
        lost().order(MoveParty())


@pytest.mark.parametrize("dice", [LEFT, RIGHT])
def test_a_lost_party_and_the_others_in_its_world_see_what_they_would_if_it_were_not(dice):
    def seen(trip):
        events = [seen_by(trip.order(order).events, gm=False) for order in (Advance(3), A_DAY, Camp(2))]
        other = Explorers(cells_of("plains", 20, 20), "1015")
        other.others = [trip]
        views = [party_view(each.context(), whole=whole) for each in (trip, other) for whole in (False, True)]
        assert other.knows("1010")
        return events, views, public_view(trip.party)

    astray, sure = lost(dice=dice), lost(dice=Loaded())
    assert seen(astray) == seen(sure)
    assert secret_view(astray.context(), whole=False).true_trail[-1] == astray.exploration.really_at
    assert astray.really_at != sure.really_at
