"""Sums in days of food and water, for where the forecast has nothing to say."""

import math
from itertools import pairwise

from bot.rules.clock import DAY
from bot.rules.context import Context
from bot.rules.context.surroundings import has_water, surroundings
from bot.rules.context.vehicles import is_frozen
from bot.rules.facts import Supply
from bot.rules.forecast.calm import Forecast
from bot.rules.forecast.way_ahead import legs_ahead
from bot.rules.state import FULL, THOUSANDTHS, WHOLE
from bot.rules.survival.providing import daily_draw
from bot.rules.survival.supplies import kept_for_people


def enough_for(ctx: Context, supply: Supply, days: int) -> float:
    """Return the pounds or gallons that so many days take, in the worst country here or on the route."""
    journey, rules, here = ctx.journey, ctx.rules, surroundings(ctx)
    dry, hot, grazing = not here.watered, here.hot_day, here.grazing
    if route := journey.route_ahead:
        grounds = [journey.ground, *(leg.ground for leg in route.legs[route.index + 1 :])]
        dry = not all(has_water(ground, rules) for ground in grounds)
        grazing = not dry and all(
            rules.tables.terrains[id].grazing and not is_frozen(ctx, id)
            for id in {each.terrain for each in grounds}
        )
        hot = hot or any(rules.tables.terrains[ground.terrain].parching for ground in grounds)
    total = 0.0
    for group in ctx.living.ration_groups(supply, hot):
        reserve = max(0, journey.watered_at + group.reserve - journey.now)
        provided_for = (group.grazers and grazing) if supply == "food" else (group.animals and not dry)
        if not provided_for:
            total += group.need * max(0, days - reserve / DAY)
    return total / THOUSANDTHS


def lacking_for_the_route(ctx: Context, ahead: Forecast) -> dict[Supply, int]:
    """Return what each pool needs to reach the route's end with a day to spare, if it has less than that.

    Amounts are in the party's units. There are none if the forecast did not see the end.
    """
    legs, now = legs_ahead(ctx), ctx.journey.now
    if not legs or len(ahead.arrivals) < len(legs):
        return {}
    times = zip(legs, pairwise([now, *ahead.arrivals]), strict=True)
    dry = sum(end - start for leg, (start, end) in times if not has_water(leg.ground, ctx.rules))
    needed_for: dict[Supply, int] = {"food": ahead.arrivals[-1] - now, "water": dry}
    lacking = {}
    for supply, seconds in needed_for.items():
        needed = enough_for(ctx, supply, math.ceil(seconds / DAY) + 1) if seconds else 0
        if needed > ctx.journey.pool(supply).amount / WHOLE:
            lacking[supply] = math.ceil(ctx.units.of(supply).convert(needed))
    return lacking


def lasts_at_todays_rate(ctx: Context, supply: Supply) -> float:
    """Return the seconds that a pool would last here. Its last day's worth is kept for the people."""
    pool, here = ctx.journey.pool(supply), surroundings(ctx)
    everyone = daily_draw(ctx, here, supply)
    if not (everyone and pool.ration):
        return 0
    people = min(everyone, kept_for_people(ctx, here, supply)) or everyone
    kept = min(pool.amount, people)
    return (kept / people + (pool.amount - kept) / everyone) * DAY * FULL / pool.ration
