from collections import Counter

import pytest

from bot.rules.clock import START
from bot.rules.context.surroundings import surroundings
from bot.rules.dice import KeyedDice
from bot.rules.events.journey import EnvironmentRolled, HazardStruck, TimePassed
from bot.rules.events.members import Rolled
from bot.rules.facts import Modifier
from bot.rules.orders.answers import GiveRuling
from bot.rules.orders.edits import Edit
from bot.rules.orders.hazards import DismissHazard, ForceHazard
from bot.rules.orders.stats import Stats
from bot.rules.orders.survival import SetSupplies
from bot.rules.orders.travel import Advance, Camp, Push, SetRoute, SetTerrain
from bot.rules.orders.weather import SetClimate
from bot.rules.refusal import Refusal
from tests.rules.expedition import Expedition, Loaded, alone


def test_the_d10_is_rolled_once_for_each_period_however_the_hours_are_ordered():
    trip, _ = alone()
    rolls = [len(trip.order(order).of(EnvironmentRolled)) for order in [Advance(1)] * 5 + [Push(8), Camp()]]
    assert rolls == [1, 0, 0, 0, 1, 2, 0]


def test_a_change_of_terrain_calls_for_a_d10_and_shares_it_with_a_new_period():
    trip, _ = alone()
    assert (
        len(trip.order(Advance(1)).order(SetTerrain("forest")).order(Advance(3)).of(EnvironmentRolled)) == 1
    )
    assert len(trip.order(SetTerrain("hills")).order(Advance()).of(EnvironmentRolled)) == 1
    assert len(trip.order(SetRoute("road 3, forest 30")).order(Advance()).of(EnvironmentRolled)) == 2


def chi_squared(counts, expected):
    return sum((counts[key] - mean) ** 2 / mean for key, mean in expected.items())


def test_over_20000_periods_the_d10_triggers_one_time_in_ten_and_the_d20_is_flat():
    harmless = {"hazards": [{"name": f"Hazard {face}"} for face in range(1, 21)]}
    trip, _ = alone("road", KeyedDice("chi-squared"), house=harmless, temperature=None, climate="tropical")
    trip.order(SetSupplies(100_000))
    tens, twenties = [], []
    trip.order(SetRoute("road 20000, " * 15))
    while len(tens) < 20_000:
        trip.order(Advance(until="arrival"))
        tens += [roll.face for roll in trip.of(EnvironmentRolled)]
        twenties += [hazard.face for hazard in trip.of(HazardStruck)]
    assert len(twenties) == tens.count(1)
    tens = tens[:20_000]
    # The 99.9th percentiles of chi-squared with 1, 9 and 19 degrees of freedom.
    assert chi_squared(Counter(face == 1 for face in tens), {True: 2000, False: 18_000}) < 10.83
    assert chi_squared(Counter(tens), dict.fromkeys(range(1, 11), 2000)) < 27.88
    assert chi_squared(Counter(twenties), dict.fromkeys(range(1, 21), len(twenties) / 20)) < 43.82


def test_a_hazard_can_be_dismissed_after_the_quiet_periods_that_followed_it():
    class AtDawn(Loaded):
        def roll(self, key, count, sides):
            return [1] if key[:2] == (START, "0 environment") else super().roll(key, count, sides)

    trip, mira = alone(dice=AtDawn(hazard=6, rockfall=1))
    assert trip.order(Advance(until="camp")).damage == ["1d6"]
    assert (trip.order(DismissHazard()).miles, mira.hp) == (24, 500)


def test_hit_points_set_after_a_hazard_are_not_lost_to_its_dismissal():
    trip, _ = alone()
    trip.order(ForceHazard(20)).order(Edit("Mira", Stats(hp=5)))
    with pytest.raises(Refusal, match="no hazard to take back"):
        trip.order(DismissHazard())


def test_fog_does_not_stop_the_snow():
    trip, _ = alone(rule_set="simple")
    assert trip.weather(20, sky="snow").order(ForceHazard(10)).order(Advance()).damage == ["1d6"] * 4


def test_no_storm_wind_is_announced_underground():
    assert alone("underground")[0].order(ForceHazard(11)).of(HazardStruck)[0].effect.wind is None


@pytest.mark.parametrize("face", [3, 4])
@pytest.mark.parametrize(
    ("edition", "modifier", "target"),
    [
        ("3e", Modifier("save", 9), 12),
        ("5e", Modifier("save", 9), 12),
        ("adnd", Modifier("difficulty", 3), 9),
    ],
)
def test_poison_and_disease_call_for_a_saving_throw(face, edition, modifier, target):
    trip = Expedition(edition=edition)
    trip.add(save=9)
    (roll,) = trip.order(ForceHazard(face)).of(Rolled)
    assert (roll.challenge.roll, roll.modifiers, roll.target) == ("save", [modifier], target)


def in_season(terrain, season, **settings):
    return alone(terrain, temperature=None, **settings)[0].order(SetClimate(season=season))


@pytest.mark.parametrize(
    ("terrain", "season", "face", "degrees", "offers_shelter"),
    [
        ("mountains", "winter", 13, 46, False),
        ("mountains", "winter", 12, 0, True),
        ("mountains", "winter", 2, 0, True),
        ("jungle", "winter", 12, 54, False),
        ("jungle", "summer", 13, 97, True),
        ("desert", "summer", 13, 110, True),
        ("desert", "summer", 12, 54, False),
        ("arctic", "winter", 13, -5, False),
        ("arctic", "winter", 12, -35, True),
        ("plains", "winter", 2, 24, True),
        ("ocean", "summer", 12, 53, False),
        ("underground", "summer", 12, 20, True),
    ],
)
def test_the_temperature_moves_as_far_as_the_place_and_season_allow(
    terrain, season, face, degrees, offers_shelter
):
    trip = in_season(terrain, season).order(ForceHazard(face))
    assert trip.journey.waiting == offers_shelter
    if offers_shelter:
        trip.order(GiveRuling("shelter", "press-on"))
    assert trip.order(Advance(1)).of(TimePassed)[0].temperature == degrees


@pytest.mark.parametrize(("season", "hot_day"), [("winter", False), ("summer", True)])
def test_only_real_heat_makes_a_two_gallon_day(season, hot_day):
    assert surroundings(in_season("plains", season).order(ForceHazard(13)).context()).hot_day == hot_day


def test_the_extremes_follow_a_temperature_that_the_gm_set():
    trip = in_season("plains", "summer").weather(10).order(ForceHazard(13))
    assert trip.of(HazardStruck)[0].effect.temperature == 40


@pytest.mark.parametrize(
    ("sky", "degrees", "face", "then"), [("snow", 25, 13, "rain"), ("rain", 40, 12, "snow")]
)
def test_a_hazards_air_turns_snow_to_rain_and_rain_to_snow(sky, degrees, face, then):
    trip = Expedition()
    trip.add(gear="furs")
    assert surroundings(trip.weather(degrees, sky=sky).order(ForceHazard(face)).context()).sky == then


def test_a_house_table_keeps_its_con_checks_and_its_heat_in_any_season():
    hazards = [{"name": "Dragon's breath", "who": "each", "roll": "con", "lasting": {"danger": 2}}]
    trip = in_season("mountains", "winter", house={"hazards": hazards}).order(ForceHazard(1))
    assert trip.of(HazardStruck)[0].effect.temperature == 110
    assert (
        trip.order(GiveRuling("shelter", "press-on")).order(Advance(1)).of(TimePassed)[0].temperature == 110
    )
    assert trip.order(ForceHazard(1)).of(Rolled)[0].challenge.roll == "con"
