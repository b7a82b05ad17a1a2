"""Short rations: the worked values, and four statements that hold whatever the numbers."""

import random

import pytest

from bot.rules.clock import DAY, HOUR, NEVER
from bot.rules.context import Context
from bot.rules.context.members import daily_need
from bot.rules.engine import play
from bot.rules.events.members import AteRation, Harmed, Rolled, Underfed, WentBackToFull
from bot.rules.facts import SUPPLIES
from bot.rules.orders.survival import SetSupplies
from bot.rules.orders.travel import Advance, Camp, SetTerrain
from bot.rules.orders.weather import PinWeather
from bot.rules.state import FULL, THOUSANDTHS, WHOLE
from tests.rules.expedition import GM, Expedition, alone

SHORT = [75, 50, 25]


@pytest.mark.parametrize(("ration", "hours"), [(100, 87), (50, 111), (25, 125)])
def test_two_gallons_put_off_the_first_check_by_the_worked_hours(ration, hours):
    trip, _ = alone("underground")
    trip.order(SetSupplies(99, 2, water_ration=ration)).camp(hours)
    assert trip.hours_of_checks() == [hours]


def test_short_rations_run_the_clock_at_half_the_shortfall():
    trip, mira = alone()
    trip.order(SetSupplies(10, food_ration=75)).camp(48)
    assert (trip.food, mira.body.clocks) == (8.5, {"hunger": 6 * HOUR})


def test_a_member_whose_grace_is_used_up_is_served_in_full_and_the_clock_holds():
    trip, mira = alone()
    trip.order(SetSupplies(10, food_ration=25)).camp(10 * 24)
    assert (trip.food, mira.body.clocks) == (10 - 8 / 4 - 2, {"hunger": 72 * HOUR})
    assert len(trip.of(WentBackToFull)) == 1 and not trip.dcs


def test_a_day_on_full_rations_resets_the_clock_and_draws_nothing_extra():
    trip, mira = alone()
    trip.order(SetSupplies(0)).camp(30).order(SetSupplies(3)).camp(23)
    assert mira.body.clocks == {"hunger": 30 * HOUR}
    trip.camp(1)
    assert (trip.food, mira.body.clocks) == (2, {})


def test_a_member_whose_checks_have_begun_takes_a_days_ration_at_once_and_it_is_told():
    trip, mira = alone()
    trip.order(SetSupplies(0, food_ration=25)).camp(100).order(SetSupplies(0.5))
    assert mira.body.clocks and not trip.of(AteRation)
    trip.order(SetSupplies(3))
    assert (trip.food, mira.body.clocks) == (2, {})
    assert trip.of(AteRation) == [AteRation(mira.id, "Mira", "food", 1)]


def test_an_hour_on_short_rations_and_then_full_ones_draws_nothing():
    trip = Expedition("desert")
    trip.add(count=4)
    trip.order(SetSupplies(20, 20, food_ration=75, water_ration=75)).camp(1)
    before = trip.food, trip.water
    trip.order(SetSupplies(food_ration=100, water_ration=100))
    assert (trip.food, trip.water) == before


def test_each_day_on_short_rations_is_a_fatigue_point_that_only_a_day_on_full_ones_clears():
    trip, mira = alone()
    trip.order(SetSupplies(99, food_ration=50))
    for _ in range(6):
        trip.through(Advance(until="camp")).through(Camp())
    assert mira.body.fatigue == 6 and trip.of(Underfed)[-1].days == 6
    assert trip.through(Advance(until="camp")).miles == 12
    trip.through(Camp()).order(SetSupplies(food_ration=100)).camp(48, "building")
    assert mira.body.fatigue == 5


class EveryCheckPasses:
    def roll(self, key, count, sides):
        return [50, 50, 1, 1] if isinstance(key[0], str) else [NEVER] * count


def any_camp(seed):
    """Return a party whose numbers and house rules are drawn at random. The same seed gives the same one."""
    pick = random.Random(seed)

    def want():
        grace = {"grace": pick.choice(["1h", "24h", "72h"]), "grace_per_con": pick.choice(["0s", "1h", "3h"])}
        return grace | {"interval": pick.choice(["1h", "24h"])}

    house = {
        "gritty": {"hunger": want(), "thirst": want()},
        "supplies": {"hot_water": pick.choice([1, 2, 5])},
    }
    trip = Expedition(
        pick.choice(["plains", "underground"]), EveryCheckPasses(), house=house, stop_for_hirelings=False
    )
    for number in range(pick.randint(1, 4)):
        size = pick.choice(["small", "medium", "medium", "huge"])
        trip.add(f"M{number}", con=pick.choice([1, 10, 18, 50]), size=size, count=pick.choice([1, 1, 6]))
    for animal in pick.sample(["Mule", "Camel"], pick.randint(0, 2)):
        trip.add(animal)
    trip.order(SetSupplies(pick.uniform(0, 60), pick.uniform(0, 60)))
    return trip, pick


def checks_of_want(trip, pick):
    """Camp on, through a move to dry land and a spell of heat. Return each check, with the pool beside it."""
    found = []

    def hear(event):
        if isinstance(event, Rolled | Harmed):
            cause = event.cause if isinstance(event, Harmed) else event.challenge.cause
            supply = ctx.rules.supply_of[cause.threat]
            found.append((event.member, supply, trip.journey.now, trip.journey.pool(supply).amount))

    orders = [Camp(pick.randint(1, 200), "building"), SetTerrain("underground", water=False)]
    orders += [Camp(pick.randint(1, 100), "building"), PinWeather(120, days=99), Camp(20 * 24, "building")]
    for order in orders:
        ctx = Context(trip.party, trip.dice, GM, listener=hear)
        play(ctx, order)
    return found


def first_checks(checks):
    return {(member, supply): at for member, supply, at, _ in reversed(checks)}


def on_rations(seed, ration):
    trip, pick = any_camp(seed)
    trip.order(SetSupplies(food_ration=ration, water_ration=ration))
    return trip, checks_of_want(trip, pick)


@pytest.mark.parametrize("seed", [*range(25), 59, 211])  # in the last two, heat cuts the animals off
def test_rationing_never_brings_a_check_sooner_and_none_is_made_beside_a_pool_that_could_be_used(seed):
    trip, checks = on_rations(seed, SHORT[seed % 3])
    in_full = first_checks(on_rations(seed, FULL)[1])
    for key, at in first_checks(checks).items():
        assert at >= in_full.get(key, NEVER) - 1  # a step is a whole second

    rules, members = trip.context().rules, trip.journey.members
    kept_for_people = {
        supply: sum(daily_need(m, supply, rules, True) for m in members if not m.is_animal)
        * WHOLE
        // THOUSANDTHS
        for supply in SUPPLIES
    }
    for member, supply, _, left in checks:
        assert left <= (kept_for_people[supply] if trip.journey.member(member).is_animal else 0)


@pytest.mark.parametrize("seed", range(25))
def test_changing_the_ration_costs_nothing(seed):
    def played(meanwhile):
        trip, pick = any_camp(seed)
        for _ in range(4):
            ration = pick.choice([FULL, *SHORT])
            for setting in (*meanwhile, ration):
                pools = trip.food, trip.water
                trip.order(SetSupplies(food_ration=setting, water_ration=setting))
                assert (trip.food, trip.water) == pools
            trip.camp(pick.randint(1, 60), "building")
        return trip.journey

    assert played(meanwhile=(FULL, 25, FULL)) == played(meanwhile=())


@pytest.mark.parametrize("seed", range(25))
def test_no_short_ration_is_free_for_ever(seed):
    """Whoever has saved a day's share of the shortfall has a fatigue point to show for it."""
    trip, pick = any_camp(seed)
    ration = pick.choice(SHORT)
    trip.order(SetSupplies(900_000, 900_000, food_ration=ration)).camp(pick.randint(30, 90) * 24, "building")
    full, _ = any_camp(seed)
    full.order(SetSupplies(900_000, 900_000)).camp((trip.journey.now - full.journey.now) // HOUR, "building")

    rules, people = trip.context().rules, trip.journey.members
    cut = [daily_need(member, "food", rules) / THOUSANDTHS * (1 - ration / FULL) for member in people]
    paid_for = sum(share * (member.body.fatigue + 1) for share, member in zip(cut, people, strict=True))
    assert 0 < trip.food - full.food < paid_for and trip.journey.now > 30 * DAY
