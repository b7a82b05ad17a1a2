import pytest

from bot.rules.clock import DAY, HOUR, START
from bot.rules.events.journey import TimePassed
from bot.rules.events.members import Rolled
from bot.rules.orders.settings import Configure
from bot.rules.orders.survival import SetSupplies
from bot.rules.orders.travel import Advance, Camp, GoOn, Hustle, Push, SetRoute, SetTerrain
from bot.rules.refusal import Refusal
from tests.moments import when
from tests.rules.expedition import Loaded, alone


def test_a_day_is_two_periods_and_a_camp():
    trip, _ = alone()
    times = [when(trip.order(Advance()).journey.now) for _ in range(3)]
    assert times == ["day 1 at 12:00", "day 1 at 16:00", "day 2 at 12:00"]


def test_an_advance_never_passes_the_eighth_hour():
    trip, _ = alone(period=3 * HOUR)
    assert [trip.order(Advance()).miles for _ in range(4)] == [9, 9, 6, 9]
    assert trip.order(Advance(24)).miles == 15


def test_a_short_camp_does_not_buy_more_free_hours():
    trip, _ = alone()
    assert trip.order(Push(8)).camp(8).order(Push(1)).dcs == [10]
    assert trip.order(Camp()).order(Push(8)).dcs == []


def test_a_night_march_crosses_midnight_without_checks_or_a_new_day():
    trip, _ = alone(set_out=20)
    trip.order(Advance(until="camp"))
    assert (when(trip.journey.now), trip.miles, trip.dcs) == ("day 2 at 04:00", 24, [])
    assert trip.order(Push(1)).dcs == [10]
    assert when(trip.order(Advance()).journey.now) == "day 3 at 00:00"


def test_a_push_into_the_night_makes_one_late_start_and_no_more():
    trip, _ = alone()
    assert when(trip.through(Push(19)).order(Camp()).journey.now) == "day 2 at 11:00"
    assert when(trip.order(Advance(until="camp")).order(Camp()).journey.now) == "day 3 at 08:00"


def test_a_crewed_ship_sails_all_day_and_nobody_aboard_marches():
    trip, _ = alone("ocean", vessel="ship")
    assert trip.order(Advance(until="camp")).miles == 72
    assert {roll.challenge.cause.threat for roll in trip.of(Rolled)} == {"navigation"}
    assert len(trip.of(Rolled)) == 6
    assert trip.order(Configure({"vessel_mph": 5})).order(Advance()).miles == 20
    with pytest.raises(Refusal, match="aboard"):
        trip.order(Hustle(1))


def test_until_arrival_stops_at_each_named_stop_and_fills_up_at_a_well():
    trip, _ = alone()
    trip.order(SetRoute("desert 18 to Qasr Well, desert 3 to Tor")).order(Advance(until="arrival"))
    assert (when(trip.journey.now), trip.water, trip.stop) == (
        "day 2 at 12:00",
        4,
        "arrived",
    )
    trip.order(GoOn())
    assert (when(trip.journey.now), trip.journey.task, trip.journey.route.finished) == (
        "day 2 at 14:00",
        None,
        True,
    )
    assert trip.water < 4


def test_until_event_ends_with_the_period_in_which_something_happens():
    class ThirdDay(Loaded):
        def roll(self, key, count, sides):
            strikes = key[:2] == (START + 2 * DAY, "0 environment")
            return [1] if strikes else super().roll(key, count, sides)

    trip, _ = alone(dice=ThirdDay())
    assert when(trip.order(Advance(until="event")).journey.now) == "day 3 at 12:00"


def test_one_order_covers_at_most_365_days():
    trip, _ = alone(temperature=None, climate="tropical")
    trip.order(SetSupplies(1000)).order(Advance(until="event"))
    assert (trip.journey.now, trip.stop) == (START + 365 * DAY, "too-many-days")


def test_hours_aboard_do_not_make_a_walk_a_forced_march():
    trip, _ = alone("downstream")
    trip.order(Push(9)).order(SetTerrain("plains")).order(Push(1))
    assert [span.activity for span in trip.of(TimePassed)] == ["travel"]


def test_moving_the_hour_of_setting_out_buys_no_free_hours():
    trip, _ = alone()
    for _ in range(5):
        trip.order(Configure({"set_out": (trip.journey.now // HOUR - 8) % 24}))
        checks = trip.through(Push(8)).dcs
        trip.camp(8)
        if checks:
            break
    assert trip.journey.miles <= 72 and checks
