"""Exhaustion under the two 5e rule sets: its levels, what deals it, and the long rest."""

import pytest

from bot.rules.clock import DAY, HOUR, START
from bot.rules.context.harm_model import COLLAPSED, EXHAUSTED
from bot.rules.events.journey import TimePassed
from bot.rules.events.members import Became, ExhaustionChanged, Harmed, Rolled
from bot.rules.facts import Cause, Consequences
from bot.rules.orders.encounters import SetWatches
from bot.rules.orders.hazards import ForceHazard
from bot.rules.orders.health import Heal, RecordDamage, SetCondition
from bot.rules.orders.scenes import Rescue, StartScene, Wait
from bot.rules.orders.spells import Cast
from bot.rules.orders.survival import Fall, SetSupplies
from bot.rules.orders.travel import Advance, Camp, Push
from bot.rules.refusal import Refusal
from bot.rules.survival.challenges import challenge
from bot.rules.survival.checks import check_for
from tests.rules.expedition import SPARE, Expedition, Loaded, alone

OLD, NEW = "5e-2014", "5e-2024"
both = pytest.mark.parametrize("rules", [OLD, NEW])


def level(member):
    return sum(member.body.exhaustion.values())


def levels_by_time(trip, unit):
    """Return each new level, by the time since the journey began."""
    found, now = {}, START
    for event in trip.events:
        if isinstance(event, TimePassed):
            now = event.end
        elif isinstance(event, ExhaustionChanged) and event.level > event.before:
            found[(now - START) / unit] = event.level
    return found


def roll_of(trip, member, kind):
    """Return the edge on a roll, and what exhaustion adds to it."""
    ctx = trip.context()
    check = check_for(ctx, member, challenge(ctx.rules, Cause("test"), kind, 10, Consequences()))
    return check.net_edge, sum(each.amount for each in check.modifiers if each.source == "exhaustion")


def test_each_level_of_2014_adds_its_effect():
    trip, mira = alone(rule_set=OLD)
    seen = []
    for number in range(1, 6):
        harm = trip.order(SetCondition("Mira", exhaustion=number)).context().harm
        edges = [roll_of(trip, mira, kind)[0] is not None for kind in ("survival", "save")]
        seen.append((*edges, harm.is_slowed(mira, EXHAUSTED), mira.hp, harm.stage(mira) == COLLAPSED))
    assert seen == [
        (True, False, False, 500, False),
        (True, False, True, 500, False),
        (True, True, True, 500, False),
        (True, True, True, 250, False),
        (True, True, True, 250, True),
    ]


@pytest.mark.parametrize("number", range(1, 6))
def test_each_level_of_2024_takes_two_from_every_roll_and_five_feet(number):
    trip, mira = alone(rule_set=NEW)
    health = trip.order(SetCondition("Mira", exhaustion=number)).context().harm.health(mira)
    trip.camp(1)  # where no pace bears on the rolls
    assert {roll_of(trip, mira, kind) for kind in ("survival", "save", "perception")} == {(None, -2 * number)}
    assert (health.effects.lost_feet, mira.hp) == (5 * number, 500)


@both
def test_the_sixth_level_waits_for_the_gm_and_the_spared_have_five(rules):
    trip, mira = alone(rule_set=rules)
    assert trip.order(SetCondition("Mira", exhaustion=6)).dying == [mira.id] and not mira.body.dead
    assert (trip.order(SPARE).dying, level(mira), mira.hp) == ([], 5, 0)


def test_healing_stops_at_a_halved_maximum_and_leaves_exhaustion():
    trip, mira = alone(rule_set=OLD)
    trip.order(SetCondition("Mira", exhaustion=4)).order(RecordDamage(100, "Mira")).order(Heal(400, "Mira"))
    assert (mira.hp, level(mira)) == (250, 4)


@both
def test_hit_points_stop_at_zero_unless_one_blow_is_as_great_as_the_maximum(rules):
    trip, mira = alone(rule_set=rules)
    trip.order(RecordDamage(999, "Mira")).order(RecordDamage(499, "Mira"))
    assert (mira.hp, trip.dying) == (0, [])
    assert trip.order(RecordDamage(500, "Mira")).dying == [mira.id]


@both
def test_a_long_rest_heals_all_hit_points_and_one_level_once_a_day(rules):
    trip, mira = alone(rule_set=rules)
    trip.order(SetCondition("Mira", exhaustion=3)).order(RecordDamage(300, "Mira"))
    seen = [(trip.camp(hours) and level(mira), mira.hp) for hours in (7, 1, 23, 1)]
    assert seen == [(3, 200), (2, 500), (2, 500), (1, 500)]


@both
@pytest.mark.parametrize(
    ("watches", "hours"),
    [(None, 8), ("Mira; Bob; Bob; Bob", 8), ("Mira; Bob", 10), ("Mira; Bob; Mira; Bob", 10), ("Mira", 14)],
)
def test_only_two_hours_of_a_watch_that_the_gm_has_set_count_toward_a_long_rest(rules, watches, hours):
    trip, mira = alone(rule_set=rules)
    trip.add("Bob")
    trip.camp(14).order(SetWatches(watches)).order(SetCondition("Mira", exhaustion=1))  # at 22:00
    assert [trip.camp(time) and level(mira) for time in (hours - 1, 1)] == [1, 0]


@both
def test_a_long_rest_begins_only_once_a_member_has_woken_from_zero(rules):
    trip, mira = alone(rule_set=rules)
    trip.order(RecordDamage(500, "Mira"))
    assert [trip.camp(hours) and mira.hp for hours in (3, 1, 7, 1)] == [0, 1, 1, 500]


@pytest.mark.parametrize(("rules", "unfed_for", "left"), [(OLD, 16, 1), (OLD, 15, 0), (NEW, 16, 0)])
def test_only_2014_needs_food_in_the_last_day_for_a_rest_to_remove_a_level(rules, unfed_for, left):
    trip, mira = alone(rule_set=rules)
    trip.order(SetSupplies(food=0)).camp(unfed_for).order(SetCondition("Mira", exhaustion=1)).camp(8)
    assert level(mira) == left


@both
def test_each_forced_hour_is_a_save_that_rises_from_eleven(rules):
    trip, mira = alone(dice=Loaded(march=1), rule_set=rules)
    trip.through(Push(11))
    assert trip.dcs == [11, 12, 13] and {roll.challenge.roll for roll in trip.of(Rolled)} == {"save"}
    assert levels_by_time(trip, HOUR) == {9: 1, 10: 2, 11: 3} and mira.hp == 500


@pytest.mark.parametrize("worn", ["Mira", "Other"])
def test_the_clock_stops_for_the_worst_exhaustion_whoever_rolls_first(worn):
    trip, _ = alone(dice=Loaded(march=1), rule_set=OLD)
    trip.add("Other")
    assert trip.order(SetCondition(worn, exhaustion=2)).order(Push(10)).stop == "badly-exhausted"


@both
def test_even_an_unattended_clock_stops_at_the_third_level(rules):
    trip, mira = alone(dice=Loaded(march=1), rule_set=rules, push_hours=6)
    trip.order(Advance(until="camp", unattended=True))
    assert (trip.stop, level(mira)) == ("badly-exhausted", 3)


@pytest.mark.parametrize(
    ("rules", "con", "levels"),
    [(OLD, 14, {6: 1, 7: 2}), (OLD, 3, {2: 1, 3: 2}), (NEW, 14, {5: 1, 6: 2}), (NEW, 3, {5: 1, 6: 2})],
)
def test_no_food_is_a_level_a_day_after_the_grace(rules, con, levels):
    trip = Expedition(rule_set=rules)
    trip.add(con=con)
    trip.order(SetSupplies(food=0)).camp(24 * max(levels))
    assert levels_by_time(trip, DAY) == levels and not trip.of(Rolled)


def test_a_half_ration_of_2014_is_half_a_day_without():
    trip, _ = alone(rule_set=OLD)
    trip.order(SetSupplies(food=50, food_ration=50)).camp(24 * 14)
    assert (levels_by_time(trip, DAY), trip.food) == ({12: 1, 14: 2}, 43)


@pytest.mark.parametrize(("ration", "dcs"), [(50, []), (25, [10, 10])])
def test_under_half_a_ration_of_2024_is_a_save_each_day(ration, dcs):
    trip, mira = alone(dice=Loaded(hunger=1), rule_set=NEW)
    trip.order(SetSupplies(food_ration=ration)).camp(48)
    assert (trip.dcs, level(mira)) == (dcs, len(dcs))


@pytest.mark.parametrize(
    ("rules", "water", "ration", "dcs", "levels"),
    [
        (OLD, 0, 100, [], {1: 1, 2: 3, 3: 5}),
        (OLD, 9, 25, [], {1: 1, 2: 3, 3: 5}),
        (OLD, 9, 50, [15, 15, 15], {1: 1, 2: 3, 3: 5}),
        (NEW, 0, 100, [], {1: 1, 2: 2, 3: 3}),
        (NEW, 9, 25, [], {1: 1, 2: 2, 3: 3}),
        (NEW, 9, 50, [], {}),
    ],
)
def test_too_little_water_is_reckoned_each_day(rules, water, ration, dcs, levels):
    trip, _ = alone("underground", Loaded(thirst=1), rule_set=rules)
    trip.order(SetSupplies(water=water, water_ration=ration)).camp(72)
    assert (trip.dcs, levels_by_time(trip, DAY)) == (dcs, levels)


@both
def test_levels_from_want_stay_until_a_full_days_ration(rules):
    trip, mira = alone("underground", rule_set=rules)
    trip.order(SetSupplies(20, 0)).camp(24)
    trip.order(SetSupplies(water=20, water_ration=75)).camp(72)
    assert level(mira) == 1
    trip.order(SetSupplies(water_ration=100)).camp(8)
    assert level(mira) == 0 and not mira.body.clocks


@pytest.mark.parametrize(("rules", "days"), [(OLD, 7), (NEW, 6)])
def test_one_days_ration_lets_a_rest_remove_a_level_although_the_food_runs_out_again(rules, days):
    trip, mira = alone(rule_set=rules)
    trip.order(SetSupplies(food=0)).camp(24 * days)
    assert level(mira) == 2
    assert trip.order(SetSupplies(food=1)).camp(8).food == 0 and level(mira) == 1


@pytest.mark.parametrize(("members", "suffer"), [(12, False), (20, False), (21, True)])
def test_half_of_each_days_water_is_enough_in_2024_when_it_comes_daily(members, suffer):
    trip, _ = alone("underground", rule_set=NEW)
    trip.add("Hand", count=members - 1)
    trip.order(SetSupplies(500, 0)).order(Cast("create water", daily=True, who="Mira"))
    assert bool(levels_by_time(trip.through(Camp(24 * 8, "open")), DAY)) == suffer


@pytest.mark.parametrize(("rules", "hot"), [(OLD, 2), (NEW, 1)])
@pytest.mark.parametrize(("size", "need"), [("tiny", 0.25), ("small", 1), ("large", 4), ("huge", 16)])
def test_needs_go_by_size_and_only_2014_doubles_water_in_the_heat(rules, hot, size, need):
    trip = Expedition("desert", rule_set=rules)
    trip.add(size=size)
    trip.order(SetSupplies(100, 100)).camp(24)
    assert (100 - trip.food, 100 - trip.water) == (need, need * hot)


@both
@pytest.mark.parametrize(("feet", "dice"), [(40, "4d6"), (500, "20d6")])
def test_a_fall_is_a_die_for_each_ten_feet_up_to_twenty(rules, feet, dice):
    assert alone(rule_set=rules)[0].order(Fall(feet, "Mira")).damage == [dice]


@pytest.mark.parametrize("scene", ["under-water", "no-air"])
@pytest.mark.parametrize(("con", "breath", "rounds"), [(14, 180, 2), (8, 30, 1)])
def test_after_breath_2014_gives_con_modifier_rounds_and_then_no_hit_points(scene, con, breath, rounds):
    trip = Expedition(rule_set=OLD)
    mira = trip.add(con=con)
    assert trip.context().rules.the(scene).breath_by_con[con] == breath
    trip.order(StartScene(scene, "Mira")).order(Wait())
    assert (trip.journey.now - START, mira.hp, trip.dying) == (breath + 6 * rounds, 0, [])


@pytest.mark.parametrize("scene", ["under-water", "no-air"])
@pytest.mark.parametrize(("con", "breath"), [(14, 180), (8, 30)])
def test_after_breath_2024_gives_a_level_each_round_that_goes_on_breathing(scene, con, breath):
    trip = Expedition(rule_set=NEW)
    mira = trip.add(con=con)
    trip.order(SetCondition("Mira", exhaustion=1)).order(StartScene(scene, "Mira"))
    trip.through(Wait(rounds=breath // 6 + 3))
    assert levels_by_time(trip, 1) == {breath + 6: 2, breath + 12: 3, breath + 18: 4}
    assert trip.order(Rescue()) and level(mira) == 1


@both
@pytest.mark.parametrize(
    ("temperature", "water", "gear", "dcs"),
    [
        (1, 9, None, []),
        (0, 9, None, [10, 10, 10]),
        (-40, 9, None, [10, 10, 10]),
        (0, 9, "cold-resistant", []),
        (0, 9, "furs", []),
        (99, 0, None, []),
        (100, 9, None, []),
        (100, 0, None, [5, 6, 7]),
        (100, 0, "fire-resistant", []),
        (100, 0, "desert gear", []),
    ],
)
def test_extreme_air_is_a_save_each_hour(rules, temperature, water, gear, dcs):
    trip = Expedition("desert", rule_set=rules, temperature=temperature)
    trip.add(gear=gear)
    assert trip.order(SetSupplies(water=water)).camp(3).dcs == dcs


@both
@pytest.mark.parametrize(("gear", "dice"), [(None, 1), ("chain shirt", 2), ("plate", 2)])
def test_medium_and_heavy_armour_give_disadvantage_in_the_heat(rules, gear, dice):
    trip = Expedition("desert", rule_set=rules, temperature=110)
    trip.add(gear=gear)
    assert [len(roll.faces) for roll in trip.order(SetSupplies(water=0)).camp(1).of(Rolled)] == [dice]


@both
@pytest.mark.parametrize(
    ("temperature", "gear", "minutes"),
    [(35, None, [15, 16]), (35, "furs", [15, 16]), (35, "cold-resistant", []), (50, None, [])],
)
def test_frigid_water_is_a_save_each_minute_after_con_score_minutes(rules, temperature, gear, minutes):
    trip = Expedition(rule_set=rules)
    trip.add(gear=gear)
    trip.add("Other", gear="cold-resistant").body.scenes["immersion"] = 35  # so that there is a scene
    trip.order(StartScene("cold-water", "Mira", temperature)).order(Wait(minutes=16))
    assert [round(hours * 60) for hours in trip.hours_of_checks()] == minutes and set(trip.dcs) <= {10}


@both
@pytest.mark.parametrize(
    ("face", "threat", "dice"), [(6, "rockfall", "1d6"), (8, "gas", "1d10"), (9, "current", "1d6")]
)
def test_a_failed_hazard_deals_hit_point_damage_alone(rules, face, threat, dice):
    trip, mira = alone(dice=Loaded(**{threat: 1}), rule_set=rules)
    trip.order(ForceHazard(face))
    assert trip.damage == [dice] and not trip.of(Harmed)[0].subdual
    assert (mira.hp, mira.body.fatigue, level(mira)) == (499, 0, 0)


def test_a_house_ordeal_deals_the_kind_of_harm_that_the_rule_set_counts():
    blisters = {"name": "Blisters", "during": "walking", "interval": "4h"}
    house = {"ordeals": {"blisters": blisters | {"damage": "1d4", "subdual": True}}}
    trip, mira = alone(house=house, rule_set=NEW)
    assert trip.order(Advance()) and (level(mira), mira.body.subdual) == (1, {})
    trip, mira = alone(house={"ordeals": {"blisters": blisters | {"exhaustion": 1}}})
    assert trip.order(Advance()) and (level(mira), mira.body.fatigue) == (0, 1)


@pytest.mark.parametrize(
    ("rules", "order", "cause"),
    [
        (NEW, SetCondition("Mira", exhaustion=7), "from 0 to 6, not 7"),
        (NEW, SetCondition("Mira", fatigue=1), "only hit points and exhaustion"),
        (OLD, RecordDamage(3, "Mira", subdual=True), "only hit points and exhaustion"),
        ("gritty", SetCondition("Mira", exhaustion=1), "no levels of exhaustion"),
    ],
)
def test_a_track_that_the_rules_do_not_have_is_refused(rules, order, cause):
    with pytest.raises(Refusal, match=cause):
        alone(rule_set=rules)[0].order(order)


def test_on_the_road_a_player_can_only_add_to_their_own_exhaustion():
    trip = Expedition(rule_set=NEW)
    ann = trip.join("Ann", 2)
    trip.order(Camp(1)).order(SetCondition(exhaustion=2), 2)
    assert level(ann) == 2 and [event.what for event in trip.of(Became)] == ["exhausted"]
    with pytest.raises(Refusal, match="only a GM"):
        trip.order(SetCondition(exhaustion=1), 2)
