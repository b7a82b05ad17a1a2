"""Ending one leg of a route, and entering the ground of the next."""

from bot.rules.context import Context
from bot.rules.context.surroundings import has_water
from bot.rules.context.vehicles import vessel_of
from bot.rules.events.forecast import LegEndForeseen
from bot.rules.events.journey import Arrived, TerrainEntered
from bot.rules.state import Ground, Leg, Route
from bot.rules.survival.supplies import fill_skins
from bot.rules.travel import climate


def finish_leg(ctx: Context, route: Route) -> None:
    journey = ctx.journey
    leg = route.legs[route.index]
    route.index, route.along = route.index + 1, 0
    journey.at_watering = leg.watering
    if ctx.calm:
        ctx.emit(LegEndForeseen())
    if leg.stop or route.finished:
        ctx.emit(Arrived(leg.stop))
        ctx.stop_clock("arrived")
    if leg.watering:
        fill_skins(ctx)
    if route.finished:
        journey.task = None
    else:
        start_leg(ctx, route.legs[route.index])


def start_leg(ctx: Context, leg: Leg) -> None:
    if enter(ctx, leg.ground):
        if not ctx.imagined:
            ctx.emit(terrain_entered(ctx, new=True))
        climate.enter(ctx, ctx.rules.tables.terrains[leg.ground.terrain])


def enter(ctx: Context, ground: Ground) -> bool:
    """Put the party on some ground, and return whether it is new terrain, which calls for the d10."""
    journey = ctx.journey
    changed = (ground.terrain, ground.road) != (journey.ground.terrain, journey.ground.road)
    journey.ground = ground
    journey.roll_due |= changed
    if journey.begun and has_water(ground, ctx.rules):
        fill_skins(ctx)
    return changed


def terrain_entered(ctx: Context, *, new: bool) -> TerrainEntered:
    ground = ctx.journey.ground
    terrain = ctx.rules.tables.terrains[ground.terrain]
    vessel = vessel_of(ctx) if terrain.place == "water" else ""
    return TerrainEntered(terrain.name, new, has_water(ground, ctx.rules), ground.road, vessel)
