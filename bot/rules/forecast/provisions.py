"""What so many days of food or water come to."""

from bot.rules.clock import DAY, day_of
from bot.rules.context import Context
from bot.rules.context.surroundings import has_water, is_hot_day, surroundings
from bot.rules.context.vehicles import is_frozen
from bot.rules.context.weather import climates_along, date_of, weather_of
from bot.rules.facts import Supply
from bot.rules.forecast.way_ahead import grounds_ahead
from bot.rules.state import THOUSANDTHS, WHOLE, Front


def held(ctx: Context, supply: Supply) -> float:
    """Return the part of a pool that keeps, in the party's units."""
    return ctx.settings.units.of(supply).convert(ctx.journey.pool(supply).lasting / WHOLE)


def has_grazing(ctx: Context, terrain: str) -> bool:
    return ctx.rules.tables.terrains[terrain].grazing and not is_frozen(ctx, terrain)


def enough_for(ctx: Context, supply: Supply, days: int) -> float:
    """Return the pounds or gallons that so many days take, in the worst country here or on the route."""
    journey, rules, here = ctx.journey, ctx.rules, surroundings(ctx)
    dry, grazing = not here.watered, here.grazing
    if route := journey.route_ahead:
        grounds = [journey.ground, *(leg.ground for leg in route.legs[route.index + 1 :])]
        dry = not all(has_water(ground, rules) for ground in grounds)
        grazing = not dry and all(has_grazing(ctx, id) for id in {each.terrain for each in grounds})
    total = 0.0
    for group in ctx.living.ration_groups(supply, is_hot_on_the_way(ctx)):
        reserve = max(0, journey.watered_at + group.reserve - journey.now)
        provided_for = (group.grazers and grazing) if supply == "food" else (group.animals and not dry)
        if not provided_for:
            total += group.need * max(0, days - reserve / DAY)
    return total / THOUSANDTHS


def is_hot_on_the_way(ctx: Context) -> bool:
    """Return whether today is a hot day, or the season's usual day is on any ground ahead."""
    if surroundings(ctx).hot_day:
        return True
    if ctx.journey.route_ahead is None:
        return False
    rules, date = ctx.rules, date_of(ctx.settings, day_of(ctx.journey.now))
    terrains = [rules.tables.terrains[ground.terrain] for ground in grounds_ahead(ctx)]
    return any(
        is_hot_day(weather_of(Front(), date, terrain, climate, rules), terrain, rules)
        for terrain, climate in zip(terrains, climates_along(ctx.party, terrains), strict=True)
    )
