"""Spells, cast once or daily, and the supplies that they make."""

import pytest

from bot.rules.clock import DAY, HOUR, START
from bot.rules.context import aids
from bot.rules.events.aids import FoodLapsed, SpellCast, SuppliesSaved
from bot.rules.events.journey import PoolEmptied, RationSet, SuppliesLost, TimePassed
from bot.rules.events.members import Rolled
from bot.rules.forecast.calm import forecast
from bot.rules.forecast.exposure import HarshWeather
from bot.rules.forecast.warnings import RunsOut
from bot.rules.orders.edits import Edit
from bot.rules.orders.hazards import ForceHazard
from bot.rules.orders.health import Heal, RecordDamage
from bot.rules.orders.members import Remove
from bot.rules.orders.spells import Cast, RuleOnSpell, StopCasting
from bot.rules.orders.stats import Stats
from bot.rules.orders.survival import SetSupplies
from bot.rules.orders.travel import Advance, SetRoute
from bot.rules.refusal import Refusal
from bot.rules.state import WHOLE
from tests.rules.expedition import TICK, Expedition, Loaded, alone

SPOILAGE = 15
BERRIES = Cast("goodberry", daily=True, who="Mira")


def party(size, terrain="dry plains", food=0, water=0, **settings):
    trip, _ = alone(terrain, **settings)
    if size > 1:
        trip.add("Hand", count=size - 1)
    return trip.order(SetSupplies(food, water))


@pytest.mark.parametrize(
    ("typed", "level", "food", "water"),
    [
        ("Goodberries", None, 10, 0),
        ("goodberry", 5, 10, 0),
        ("create water", None, 0, 10),
        ("Create or Destroy Water", 3, 0, 30),
        ("create food & water", None, 45, 30),
        ("purify food and drink", None, 0, 0),
        ("Leomund’s Tiny Hut", None, 0, 0),
    ],
)
def test_each_spell_makes_what_its_row_says(typed, level, food, water):
    trip = party(1).order(Cast(typed, level, who="Mira"))
    assert (trip.food, trip.water) == (food, water)


@pytest.mark.parametrize(("spell", "left_over"), [("goodberry", 6), ("create food and water", 41)])
def test_made_food_is_eaten_first_and_the_rest_lapses_after_a_day(spell, left_over):
    trip = party(4, "plains", food=20).camp(3).order(Cast(spell, who="Mira"))
    assert trip.camp(23).food > 19.5 + left_over
    assert (trip.camp(1).food, trip.of(FoodLapsed)) == (19.5, [FoodLapsed(left_over)])


def test_made_water_fills_the_skins_and_what_they_cannot_hold_lasts_a_day():
    trip = party(2, food=9, water=5).order(Cast("create water", who="Mira"))
    assert (trip.water, trip.of(SpellCast)[0].spare_water) == (15, 7)
    assert trip.camp(24).water == 8
    assert trip.camp(24).water == 6


def test_a_daily_spell_feeds_exactly_ten_for_ever_and_tells_nothing_more():
    trip = party(10, "plains", water=40).order(BERRIES).camp(30 * 24)
    assert set(map(type, trip.events)) == {TimePassed}
    assert not any(member.body.clocks for member in trip.journey.members)


def test_an_eleventh_mouth_empties_the_pool_before_morning():
    assert party(11, "plains").order(BERRIES).camp(24).of(PoolEmptied) == [PoolEmptied("food")]


def test_a_daily_spell_waits_while_its_caster_is_down():
    trip = party(2, "plains", food=20).order(BERRIES).order(RecordDamage(500, "Mira"))
    trip.journey.members[0].body.healed_at = START + 9 * DAY  # or the night would raise her
    assert trip.camp(25).journey.food.perishables == []
    assert trip.order(Heal(50, "Mira")).camp(1).journey.food.perishables


@pytest.mark.parametrize(
    "ending",
    [
        StopCasting("goodberry"),
        Cast("goodberry", daily=False),
        RuleOnSpell("goodberry", True),
        Remove("Mira"),
    ],
)
def test_a_daily_spell_that_is_ended_leaves_only_todays_food(ending):
    trip = party(2, "plains", food=20).camp(1).order(SetSupplies(20)).order(BERRIES).order(ending)
    assert trip.food == 30
    assert trip.camp(48).food == 20 - len(trip.journey.members)


def test_a_spell_that_is_allowed_again_is_cast_again():
    trip = party(1, "plains").order(BERRIES).order(RuleOnSpell("goodberry", True))
    with pytest.raises(Refusal, match="forbidden goodberry"):
        trip.order(Cast("goodberry"))
    assert trip.order(RuleOnSpell("goodberry", False)).camp(48).food == 10


def test_a_player_casts_and_stops_only_for_their_own():
    trip = Expedition()
    trip.join("Ann", 2), trip.join("Bob", 3)
    trip.order(Cast("goodberry", daily=True), 2)
    for order in (StopCasting("goodberry"), Cast("goodberry", daily=False, who="Ann")):
        with pytest.raises(Refusal, match="Ann"):
            trip.order(order, 3)
    assert not trip.order(StopCasting("goodberry"), 2).journey.castings[0].daily


@pytest.mark.parametrize(
    ("order", "because"),
    [
        (Cast("fireball", who="Mira"), "no spell called “fireball”"),
        (Cast("tiny hut", 2, who="Mira"), "from 3 to 9, not 2"),
        (Cast("create water", 10, who="Mira"), "from 1 to 9, not 10"),
        (Cast("goodberry", who="all"), "one caster"),
        (Cast("goodberry", who="Mule"), "animal"),
        (BERRIES, "already casts"),
        (StopCasting("tiny hut"), "Nobody is casting"),
    ],
)
def test_a_bad_casting_is_refused_by_its_cause(order, because):
    trip = party(1).order(BERRIES)
    trip.add("Mule")
    with pytest.raises(Refusal, match=because):
        trip.order(order)


def test_a_total_that_the_gm_sets_all_keeps():
    assert party(1, "plains").order(Cast("goodberry", who="Mira")).order(SetSupplies(8)).camp(48).food == 6


def test_purifying_before_a_hazard_saves_the_supplies():
    trip = party(1, food=40, water=4, dice=Loaded(spoilage=1)).order(Cast("purify", who="Mira"))
    assert (trip.order(ForceHazard(SPOILAGE)).food, trip.water) == (40, 4)
    assert trip.of(SuppliesSaved) == [SuppliesSaved("purify food and drink", 10, 1)]
    assert trip.camp(24).order(ForceHazard(SPOILAGE)).of(SuppliesLost)


@pytest.mark.parametrize(("hours", "food"), [(12, 39.5), (24, 29)])
def test_purifying_within_a_day_of_a_hazard_brings_back_what_it_spoiled_once(hours, food):
    trip = party(1, food=40, water=4, dice=Loaded(spoilage=1)).order(ForceHazard(SPOILAGE)).camp(hours)
    assert trip.order(Cast("purify", who="Mira")).order(Cast("purify")).food == food


def exposed(trip):
    return {roll.name for roll in trip.of(Rolled)}


def test_a_hut_keeps_its_caster_and_nine_out_of_the_weather_for_one_night():
    trip = party(11, "plains", food=999, temperature=0)
    trip.add("Horse")
    trip.order(Cast("tiny hut", who="Hand 10"))
    assert exposed(trip.camp(24)) == {"Hand 9", "Horse"}
    assert len(exposed(trip.camp(1))) == 12


def test_a_hut_does_nothing_on_the_march():
    trip = party(1, "plains", food=9, temperature=0).order(Cast("tiny hut", daily=True, who="Mira"))
    assert exposed(trip.through(Advance())) == {"Mira"}
    assert not exposed(trip.camp(72))


def test_the_cold_of_the_night_is_not_warned_of_to_a_party_with_a_hut():
    trip = party(1, "plains", food=9, temperature=0).through(Advance(hours=8)).camp(4)
    trip.journey.outlook = []
    assert [type(warning) for warning in trip.warnings] == [HarshWeather]
    trip.order(Cast("tiny hut", who="Mira")).journey.outlook = []
    assert trip.warnings == []


def test_the_forecast_and_its_warnings_count_a_daily_spell():
    trip = party(12, "plains", food=20).order(SetRoute("road 480"))
    assert forecast(trip.party, unattended=False).runs_out("food") == START + 40 * HOUR
    # Each day's berries leave 2 lb to be found, so the tenth day ends on the last of the 20.
    assert (
        forecast(trip.order(BERRIES).party, unattended=False).runs_out("food") == START + 10 * DAY + 20 * HOUR
    )
    assert RunsOut not in map(type, trip.order(Cast("goodberry", daily=True, who="Hand 1")).warnings)


def test_standing_orders_do_not_ration_what_is_made_each_day():
    trip = party(4, "plains", ration_below=7).order(BERRIES)
    assert not trip.order(TICK).of(RationSet)


@pytest.mark.parametrize(
    ("terrain", "horses", "castings", "a_day_takes"),
    [("arctic", 6, 1, 0), ("arctic", 16, 1, 34), ("arctic", 16, 2, 0), ("plains", 16, 1, 0)],
)
def test_a_berry_feeds_one_creature_of_any_size(terrain, horses, castings, a_day_takes):
    trip = party(4, terrain, water=500)
    trip.add("Horse", count=horses)
    trip.order(SetSupplies(200))
    for caster in ("Mira", "Hand 1")[:castings]:
        trip.order(Cast("goodberry", daily=True, who=caster))
    assert trip.camp(72).journey.food.lasting / WHOLE == 200 - 3 * a_day_takes


def test_ten_berries_feed_only_ten_of_the_small():
    trip = party(1, "plains").order(Edit("Mira", Stats(size="small")))
    trip.add("Hand", count=19, size="small")
    assert trip.order(SetSupplies(20)).order(Cast("goodberry", who="Mira")).camp(24).food == 15


def test_the_work_of_a_march_does_not_grow_as_casters_times_walkers(monkeypatch):
    trip = party(30)
    for hand in range(1, 30):
        trip.order(Cast("goodberry", daily=True, who=f"Hand {hand}"))
    asked, can_be_cast = [], aids.can_be_cast
    monkeypatch.setattr(aids, "can_be_cast", lambda *given: asked.append(given) or can_be_cast(*given))
    ctx = trip.context()
    assert aids.aided_speed(ctx, ctx.journey.ground) == 0
    assert len(asked) <= 2 * len(ctx.journey.castings)
