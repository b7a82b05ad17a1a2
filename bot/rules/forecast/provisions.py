"""Sums in days of food and water, for where the forecast has nothing to say."""

import math
from collections.abc import Mapping
from itertools import pairwise

from bot.rules.clock import DAY
from bot.rules.context import Context
from bot.rules.context.surroundings import has_water, surroundings
from bot.rules.context.vehicles import is_frozen
from bot.rules.facts import SUPPLIES, Supply
from bot.rules.forecast.calm import Forecast
from bot.rules.forecast.way_ahead import grounds_ahead, legs_ahead
from bot.rules.state import FULL, THOUSANDTHS, WHOLE, Leg
from bot.rules.survival.loads import capacity, weight_of
from bot.rules.survival.providing import daily_draw, daily_yields, is_fertile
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
    """Return what each pool needs to reach the route's end with a day to spare, if less than that will keep.

    Amounts are in the party's units. There are none if the forecast did not see the end.
    """
    legs, now = legs_ahead(ctx), ctx.journey.now
    if not legs or len(ahead.arrivals) < len(legs):
        return {}
    times = [end - start for start, end in pairwise([now, *ahead.arrivals])]
    needed_for: dict[Supply, int] = {"food": sum(times), "water": _time_on_stocked_water(ctx, legs, times)}
    lacking = {}
    for supply, seconds in needed_for.items():
        needed = _to_carry(ctx, supply, seconds)
        if needed > ctx.journey.pool(supply).lasting / WHOLE:
            lacking[supply] = math.ceil(ctx.units.of(supply).convert(needed))
    return lacking


def _to_carry(ctx: Context, supply: Supply, seconds: int) -> float:
    """Return what some time on the route and a day more take, beyond what is made each day all along it."""
    if not seconds:
        return 0
    days = math.ceil(seconds / DAY) + 1
    fertile = all(is_fertile(ctx.rules.tables.terrains[ground.terrain]) for ground in grounds_ahead(ctx))
    yields = daily_yields(ctx, surroundings(ctx))
    made = sum(each.of(supply) for each in yields if fertile or not each.aid.from_the_land)
    return enough_for(ctx, supply, days) - days * made / WHOLE


def _time_on_stocked_water(ctx: Context, legs: list[Leg], times: list[int]) -> int:
    """Return the seconds in dry country, up to the water after which full skins are always enough.

    Water on the way fills only the skins, so every earlier stretch draws on what was stocked.
    """
    stretches = [0]
    for leg, seconds in zip(legs, times, strict=True):
        if not (watered := has_water(leg.ground, ctx.rules)):
            stretches[-1] += seconds
        if (watered or leg.watering) and (stretches[-1] or len(stretches) == 1):
            stretches.append(0)
    while len(stretches) > 1 and _to_carry(ctx, "water", stretches[-1]) <= ctx.living.carries:
        stretches.pop()
    return sum(stretches)


def excess_load(ctx: Context, stocked: Mapping[Supply, int]) -> float:
    """Return the pounds beyond what the party can carry here, once pools are raised to these amounts."""
    amounts = {supply: ctx.journey.pool(supply).lasting / WHOLE for supply in SUPPLIES}
    amounts |= {supply: ctx.units.of(supply).read(amount) for supply, amount in stocked.items()}
    return max(0, weight_of(ctx, amounts["food"], amounts["water"]) - capacity(ctx, ctx.journey.ground))


def lasts_here(ctx: Context, supply: Supply) -> float:
    """Return the seconds that a pool would last in today's country and weather.

    Camels draw on it once their reserves are gone, and its last day's worth is kept for the people.
    """
    pool, here = ctx.journey.pool(supply), surroundings(ctx)
    draw = daily_draw(ctx, here, supply)
    if not (draw and pool.ration):
        return 0
    people = min(draw, kept_for_people(ctx, here, supply)) or draw
    stretch, kept = FULL / pool.ration, min(pool.amount, people)
    shared, days = (pool.amount - kept) * stretch, 0.0
    for starts, need in _later_draws(ctx, supply, here.hot_day):
        if (drawn := draw * (starts - days)) >= shared:
            break
        shared, days, draw = shared - drawn, starts, draw + need
    return (days + shared / draw + kept * stretch / people) * DAY


def _later_draws(ctx: Context, supply: Supply, hot: bool) -> list[tuple[float, int]]:
    """Return the days until each group's reserve is gone, soonest first, with its daily need from then."""
    dry_for = ctx.journey.now - ctx.journey.watered_at
    groups = [group for group in ctx.living.ration_groups(supply, hot) if group.reserve > dry_for]
    return sorted(((group.reserve - dry_for) / DAY, group.need * FULL * DAY) for group in groups)
