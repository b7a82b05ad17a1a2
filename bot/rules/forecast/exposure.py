"""Warnings of heat, cold and harsh land, from what the players can know."""

from dataclasses import dataclass, replace

from bot.rules.clock import DAY, HOUR, day_of
from bot.rules.context import Context
from bot.rules.context.aids import sheltered
from bot.rules.context.weather import (
    Weather,
    climates_along,
    date_of,
    pinned,
    sky_at,
    temperature_at,
    weather_of,
)
from bot.rules.facts import Consequences
from bot.rules.forecast.calm import SOON, Forecast
from bot.rules.forecast.way_ahead import legs_ahead
from bot.rules.rulebook import Ordeal
from bot.rules.rulebook.schema.travel import AirRank
from bot.rules.state import Ground, Member
from bot.rules.survival.challenges import ordeal_stakes
from bot.rules.survival.exposure import air_ordeal

A_LONG_PUSH = 4 * HOUR


@dataclass(frozen=True, slots=True)
class HarshWeather:
    rank: AirRank
    interval: int
    harm: Consequences | None  # None if each interval allows a save
    unprotected: list[Member]
    gear: str  # the name of what would protect them, if anything would
    today: bool  # it is known to come today and here, and is no guess


@dataclass(frozen=True, slots=True)
class HarshLand:
    """Terrain here or ahead that is an ordeal in itself, such as high mountains."""

    ordeal: Ordeal
    ground: Ground
    unprotected: list[Member]
    gear: str


def harsh_weather(ctx: Context, ahead: Forecast) -> list[HarshWeather]:
    """Warn of heat and cold today and tomorrow.

    The outlook's error is allowed for only in the cold, which comes at night, before any card can tell of
    it. Heat that the outlook misses is known by that morning.
    """
    journey, rules = ctx.journey, ctx.rules
    today, error = day_of(journey.now), rules.tables.weather.outlook_error
    starts = zip(legs_ahead(ctx)[1:], ahead.arrivals, strict=False)
    ids = [journey.ground.terrain, *(leg.ground.terrain for leg, at in starts if at <= journey.now + DAY)]
    worst: dict[Ordeal, tuple[AirRank, bool]] = {}
    climates = climates_along(ctx.party, [rules.tables.terrains[id] for id in ids])
    date = date_of(ctx.settings, today)
    for id, climate in dict.fromkeys(zip(ids, climates, strict=True)):
        terrain = rules.tables.terrains[id]
        usual = weather_of(journey.front, date, terrain, climate, rules)
        days = [(pinned(usual, ctx.party.pins.get(today), terrain), journey.now)]
        for expected in journey.outlook[:1]:
            next_day = weather_of(expected, date + 1, terrain, climate, rules)
            next_day.low -= error
            days.append((next_day, today * DAY))
            if terrain.temperature is None:  # the outlook may also miss snow, in which mere Cold can harm
                days.append((replace(next_day, sky=sky_at("rain", next_day.mean - error)), today * DAY))
        for weather, moment in days:
            for rank in _ranks_met(ctx, weather, moment, afloat=terrain.place == "water"):
                ordeal = air_ordeal(rules, rank, id, weather.sky)
                if ordeal and (ordeal not in worst or abs(rank.danger) > abs(worst[ordeal][0].danger)):
                    worst[ordeal] = rank, moment == journey.now and id == ids[0]
    has_water_throughout = ahead.runs_out("water") > journey.now + SOON
    return [
        _harsh(ctx, ordeal, *found)
        for ordeal, found in worst.items()
        if ctx.living.open_to(ordeal.id) and not (ordeal.rule.only_without_water and has_water_throughout)
    ]


def _ranks_met(ctx: Context, weather: Weather, moment: int, afloat: bool) -> list[AirRank]:
    """Return the ranks of the rest of a day, with tents and shelters in the hours surely spent in camp."""
    rules, settings = ctx.rules, ctx.settings
    if weather.low in rules.safe and weather.high in rules.safe:
        return []
    inside = sheltered(ctx)
    abroad = (
        DAY if afloat or not (settings.tents or inside) else rules.tables.travel.walking_day + A_LONG_PUSH
    )
    ranks, midnight = [], day_of(moment) * DAY
    while moment < midnight:
        temperature, holds_for = temperature_at(weather, moment, rules)
        since_setting_out = (moment - settings.set_out * HOUR) % DAY
        in_camp = abroad <= since_setting_out <= DAY - holds_for
        rank = rules.rank(temperature, rules.tables.weather.tents_ease if in_camp and settings.tents else 0)
        exposed = ctx.living.open_to(rules.the("heat" if rank.danger > 0 else "cold").id)
        if not (in_camp and inside.issuperset(member.id for member in exposed)):
            ranks.append(rank)
        moment += holds_for
    return ranks


def _harsh(ctx: Context, ordeal: Ordeal, rank: AirRank, today: bool) -> HarshWeather:
    interval = rank.interval if ordeal.rule.paced else ordeal.interval
    harm = None if ordeal.rule.roll else ordeal_stakes(ctx.rules, ordeal, 1)
    return HarshWeather(
        rank, interval, harm, ctx.living.open_to(ordeal.id), _gear_against(ctx, ordeal), today
    )


def _gear_against(ctx: Context, ordeal: Ordeal) -> str:
    return next((tag.name for tag in ctx.rules.tables.gear.values() if ordeal.id in tag.negates), "")


def harsh_land(ctx: Context) -> list[HarshLand]:
    found = []
    for ordeal in ctx.rules.during["terrain"]:
        grounds = [leg.ground for leg in legs_ahead(ctx)] or [ctx.journey.ground]
        ground = next((ground for ground in grounds if ground.terrain in ordeal.rule.terrains), None)
        if ground and (members := ctx.living.open_to(ordeal.id)):
            found.append(HarshLand(ordeal, ground, members, _gear_against(ctx, ordeal)))
    return found
