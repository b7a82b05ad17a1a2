"""Rest heals when it ends, and nothing heals what the sources say it cannot."""

import pytest

from bot.rules.clock import DAY, HOUR, START
from bot.rules.context.harm_model import EXHAUSTED
from bot.rules.engine import play
from bot.rules.events.members import Healed, Recovered
from bot.rules.orders.health import Heal, RecordDamage, SetCondition
from bot.rules.orders.scenes import Rescue, StartScene, Wait
from bot.rules.orders.survival import SetSupplies
from bot.rules.orders.travel import Advance, Camp
from bot.rules.survival.healing import seconds_until_healing
from tests.rules.expedition import Expedition, Loaded


def wounded(points=20, hp=30, **settings):
    trip = Expedition(**settings)
    mira = trip.add(hp=hp)
    return trip.order(RecordDamage(points, "Mira")), mira


def test_a_rest_heals_as_its_eighth_hour_ends_and_is_told():
    trip, mira = wounded(edition="5e")
    assert trip.camp(7, "building") and mira.hp == 10
    assert trip.camp(1, "building").of(Recovered) == [Recovered(mira.id, "Mira", points=20)]
    assert (mira.hp, trip.journey.now) == (30, START + 8 * HOUR)


@pytest.mark.parametrize(("hours", "healed"), [(8, 1), (31, 1), (32, 2), (80, 4)])
def test_rest_heals_once_a_day(hours, healed):
    trip, mira = wounded()
    assert trip.camp(hours) and mira.hp == 10 + healed


def test_each_night_on_the_road_heals():
    trip, mira = wounded()
    for _ in range(5):
        trip.through(Advance(until="camp")).through(Camp())
    assert (mira.hp, trip.journey.now) == (15, START + 5 * DAY)


def test_a_wound_starts_the_rest_again():
    trip, mira = wounded(edition="5e")
    trip.camp(7).order(RecordDamage(1, "Mira")).camp(7)
    assert mira.hp == 9
    assert trip.camp(1) and mira.hp == 30


def test_time_in_the_water_is_no_rest():
    trip, mira = wounded(edition="5e")
    trip.order(StartScene("cold-water", "Mira", 85)).through(Wait(minutes=24 * 60))
    assert (mira.hp, trip.journey.now) == (10, START + DAY)


@pytest.mark.parametrize("rule_set", ["gritty", "simple"])
def test_magic_heals_the_harm_of_cold_only_out_of_it(rule_set):
    trip, mira = wounded(5, hp=500, temperature=-5, rule_set=rule_set, dice=Loaded(cold=1))
    trip.camp(2).order(Heal(99, "Mira"))
    [healed] = trip.of(Healed)
    assert (healed.points, healed.subdual, healed.still_in) == (5, 0, ["Cold"])
    assert mira.body.wounds or mira.body.subdual
    trip.weather(60).order(Heal(99, "Mira"))
    assert not (mira.body.wounds or mira.body.subdual)


def test_magic_heals_the_harm_of_cold_in_a_building_and_of_cold_water_after_a_rescue():
    trip, mira = wounded(1, hp=500, temperature=-5)
    trip.order(SetCondition("Mira", subdual=50, clock="cold")).order(Heal(9, "Mira"))
    assert mira.body.subdual == {"cold": 50}
    assert trip.camp(1, "building").order(Heal(9, "Mira")).of(Healed)[0].subdual == 9

    trip.weather(60).order(SetCondition("Mira", subdual=0)).order(StartScene("cold-water", "Mira", 45))
    trip.order(SetCondition("Mira", subdual=5, clock="immersion")).order(Heal(9, "Mira"))
    assert mira.body.subdual == {"immersion": 5}
    assert not trip.order(Rescue()).order(Heal(9, "Mira")).journey.members[0].body.subdual


def test_a_camp_in_the_cold_does_not_heal_what_the_cold_deals():
    trip = Expedition(temperature=-10, rule_set="simple", edition="5e")
    mira = trip.add(hp=100)
    assert trip.camp(48) and mira.hp == 100 - 48


def test_starvation_builds_up_and_heals_by_rest_once_the_member_is_fed():
    trip = Expedition(rule_set="simple", edition="5e")
    mira = trip.add(hp=30)
    trip.order(SetSupplies(0)).order(RecordDamage(4, "Mira")).camp(6 * 24 + 12)
    assert mira.hp == 30 - (1 + 2 + 3 + 4)  # the other wound has healed
    assert trip.order(SetSupplies(9)).camp(8) and mira.hp == 30


def exhausted_by(source, healing, temperature=60):
    trip = Expedition(temperature=temperature)
    mira = trip.add(hp=500)
    trip.order(SetSupplies(food=0))
    mira.body.subdual[source], mira.body.healing, mira.body.clocks[source] = 400, healing, HOUR
    mira.body.stage = EXHAUSTED
    if source == "cold":
        mira.body.exposed_at[source] = trip.journey.now
    return trip, mira


@pytest.mark.parametrize(("source", "temperature"), [("hunger", 60), ("cold", -10)])
def test_harm_that_cannot_heal_does_not_make_the_clock_go_a_second_at_a_time(source, temperature):
    trip, mira = exhausted_by(source, HOUR - 1, temperature)
    ctx = trip.context()
    ctx.work_left = 1000  # a second at a time, a period would take over 150,000
    play(ctx, Advance())
    assert trip.journey.now == START + 4 * HOUR and mira.body.subdual[source] >= 400


def test_the_harm_of_cold_that_has_just_ended_heals_when_its_hour_is_up():
    trip, mira = exhausted_by("cold", HOUR - 60)
    assert seconds_until_healing(trip.context(), mira) == 60
