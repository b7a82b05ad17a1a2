import statistics
from itertools import pairwise

import pytest

from bot.rules.context.weather import climate_of, date_of, fronts_ahead, season_on, weather_of
from bot.rules.dice import KeyedDice
from bot.rules.orders.weather import SetClimate
from tests.rules.expedition import Expedition


def days_of(terrain, days, seed="weather", climate=None, season=None):
    trip = Expedition(terrain, KeyedDice(seed), temperature=None).order(SetClimate(climate, season))
    ctx = trip.context()
    ground = ctx.rules.tables.terrains[terrain]
    return [
        weather_of(front, date_of(ctx.settings, day), ground, climate_of(trip.party), ctx.rules)
        for day, front in fronts_ahead(trip.party, ctx.rules, ctx.dice, days)
    ]


def test_a_new_party_is_in_a_late_spring_that_needs_no_checks():
    assert season_on(Expedition().party.settings, 1) == "late spring"
    for seed in range(100):
        assert all(32 < day.low < day.high < 90 for day in days_of("plains", 14, str(seed)))


def test_weather_has_memory():
    days = days_of("jungle", 3000)
    means = [day.low + day.high for day in days]
    assert statistics.correlation(means[:-1], means[1:]) > 0.6
    rainy = [day.sky == "rain" for day in days]
    assert (
        statistics.mean(after for before, after in pairwise(rainy) if before) > statistics.mean(rainy) + 0.15
    )


@pytest.mark.parametrize(
    ("terrain", "coldest", "hottest"),
    [("plains", 10, 91), ("desert", 30, 120), ("arctic", -45, 38), ("jungle", 55, 96)],
)
def test_weather_stays_in_bounds_for_thirty_years(terrain, coldest, hottest):
    assert all(coldest <= day.low < day.high <= hottest for day in days_of(terrain, 30 * 365))


def test_climate_season_and_terrain_move_the_mean():
    def mean(terrain, climate, season):
        return statistics.mean(day.high for day in days_of(terrain, 20, climate=climate, season=season))

    assert (
        mean("plains", "polar", "summer") < mean("plains", None, "summer") < mean("plains", "arid", "summer")
    )
    assert mean("mountains", None, "winter") < mean("plains", None, "winter") < mean("plains", None, "fall")


def test_the_sea_is_windier_than_the_land():
    assert [day.wind for day in days_of("plains", 3000)].count("calm") > 2000
    winds = [day.wind for day in days_of("ocean", 3000)]
    assert winds.count("calm") < 700
    assert set(winds) == {"calm", "tailwind", "headwind", "crosswind", "storm"}


def test_the_outlook_is_sometimes_wrong_and_fixed_for_the_day():
    right = []
    for seed in range(200):
        trip = Expedition(dice=KeyedDice(str(seed)))
        trip.add()
        ctx = trip.context()
        guess, (_, truth) = trip.journey.outlook[0], next(fronts_ahead(trip.party, ctx.rules, ctx.dice, 1))
        right.append(guess.gust == truth.gust)
        assert trip.camp(10).journey.outlook[0] == guess
    assert 0.6 < statistics.mean(right) < 0.9
