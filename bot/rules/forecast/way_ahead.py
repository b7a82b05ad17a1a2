"""What is left of a party's route."""

from bot.rules.context import Context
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
