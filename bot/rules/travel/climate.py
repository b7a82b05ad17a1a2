"""The climate belongs to the journey. The first terrain that has one settles it, and then it stays."""

from itertools import accumulate

from bot.rules.context import Context
from bot.rules.context.weather import USUAL_CLIMATE, climate_of
from bot.rules.events.settings import ClimateChanged, ClimateKept
from bot.rules.rulebook.schema.travel import Terrain
from bot.rules.state import Leg

NEARBY = 24  # miles. A terrain that is further off than this brings its climate only when it is reached


def fit_to_the_way(ctx: Context, *, by_route: bool = False) -> None:
    """After the GM has set the terrain or the route, settle the climate, or say that it stays."""
    journey, settings, terrains = ctx.journey, ctx.settings, ctx.rules.tables.terrains
    if settings.climate:
        return
    legs = journey.route.legs_left if journey.route else []
    way = [terrains[ground.terrain] for ground in (journey.ground, *(leg.ground for leg in legs))]
    meets_a_climate = any(terrain.climate for terrain in way)
    if settings.climate_by_terrain:
        enter(ctx, way[0])
        return
    if journey.miles and journey.climate is None:  # a first desert is as hot as if it had been planned
        journey.climate_ahead = meets_a_climate
        enter(ctx, way[0])
        return
    was = climate_of(ctx.party)
    if not journey.miles:
        _settle(ctx, way[: _grounds_nearby(legs)], by_route)
        journey.climate_ahead = journey.climate is None and meets_a_climate
        if journey.climate_ahead:
            return
    climate = climate_of(ctx.party)
    unlike = {each.name: each.climate for each in way if each.climate and each.climate != climate}
    unexplained = climate == was and climate != USUAL_CLIMATE and not meets_a_climate
    if unlike or unexplained:
        ctx.emit(ClimateKept(climate, unlike))


def _grounds_nearby(legs: list[Leg]) -> int:
    """Return how many of the ground here and these legs begin within `NEARBY` miles."""
    return 1 + sum(start < NEARBY for start in accumulate((leg.miles for leg in legs), initial=0.0))


def _settle(ctx: Context, way: list[Terrain], by_route: bool) -> None:
    """Where the party stands or has stood decides. Failing that, the route does, until it is replaced."""
    journey = ctx.journey
    if way[0].climate or journey.climate is None or journey.climate_from_route:
        first = next((terrain for terrain in way if terrain.climate), way[0])
        stood_there = first.climate == journey.climate and not journey.climate_from_route
        journey.climate_from_route = first is not way[0] or (by_route and not stood_there)
        _change(ctx, first.climate, first)


def enter(ctx: Context, terrain: Terrain) -> None:
    """Bring the climate into new terrain, and say so if that terrain usually has another."""
    journey, climate = ctx.journey, climate_of(ctx.party)
    if ctx.settings.climate or not terrain.climate:
        return
    if journey.climate_ahead or ctx.settings.climate_by_terrain:
        journey.climate_ahead = False
        _change(ctx, terrain.climate, terrain)
    elif terrain.climate != climate:
        ctx.emit(ClimateKept(climate, {terrain.name: terrain.climate}))


def _change(ctx: Context, climate: str | None, terrain: Terrain) -> None:
    was, ctx.journey.climate = climate_of(ctx.party), climate
    if (now := climate_of(ctx.party)) != was:
        ctx.emit(ClimateChanged(now, terrain.name if climate else ""))
