"""What is left of a party's route."""

from bot.rules.context import Context
from bot.rules.context.surroundings import has_water
from bot.rules.state import Ground, Leg


def legs_ahead(ctx: Context) -> list[Leg]:
    """Return the rest of the route, beginning with what is left of the present leg."""
    journey, route = ctx.journey, ctx.journey.route_ahead
    if route is None:
        return []
    leg, *later = route.legs[route.index :]
    return [Leg(journey.ground, leg.miles - route.along, leg.stop, leg.watering), *later]


def grounds_ahead(ctx: Context) -> list[Ground]:
    """Return the ground here, and each other kind on the rest of the route."""
    grounds = [leg.ground for leg in legs_ahead(ctx)] or [ctx.journey.ground]
    return list({(ground.terrain, ground.road): ground for ground in grounds}.values())


def dry_stretch(ctx: Context, legs: list[Leg], index: int) -> range:
    """Return the indexes of the legs that have no water between them and the one at `index`."""
    first = last = index
    while first and not (legs[first - 1].watering or has_water(legs[first - 1].ground, ctx.rules)):
        first -= 1
    while last + 1 < len(legs) and not (legs[last].watering or has_water(legs[last + 1].ground, ctx.rules)):
        last += 1
    return range(first, last + 1)
