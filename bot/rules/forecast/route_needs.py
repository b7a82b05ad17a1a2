"""The food and water that a route takes, found by forecasting it with one amount after another.

So whatever the engine knows is allowed for: grazing, wells, camels, spells, and what is left with a wagon.
"""

import math
from collections.abc import Mapping
from dataclasses import replace

from bot.rules.bounds import MOST_SUPPLIES
from bot.rules.context import Context
from bot.rules.facts import SUPPLIES, Supply
from bot.rules.forecast.calm import MOST_WORK, Forecast, forecast_alike
from bot.rules.forecast.hauling import least_capacity
from bot.rules.forecast.provisions import enough_for
from bot.rules.forecast.way_ahead import legs_ahead
from bot.rules.state import FULL, WHOLE, Pool
from bot.rules.survival.loads import weight_of

Amounts = dict[Supply, int]  # of what keeps, in the party's units

WORK_FOR_A_TRY = MOST_WORK // 10  # and there are about twenty
GROWTH = 4
CLOSE_ENOUGH = 0.02  # as a share of the amount


def lacking_for_the_route(ctx: Context, ahead: Forecast) -> Amounts:
    """Return what each pool needs for the route on full rations, and a day more, if it has less than that.

    There is nothing if no amount is seen to reach the end.
    """
    units = ctx.settings.units
    spare = {each: math.ceil(units.of(each).convert(enough_for(ctx, each, 1))) for each in SUPPLIES}
    held = {each: units.of(each).convert(ctx.journey.pool(each).lasting / WHOLE) for each in SUPPLIES}
    least = {each: max(0, math.floor(held[each] + 1e-6) - spare[each]) for each in SUPPLIES}
    if (enough := _raised_until_enough(ctx, ahead, least)) is None:
        return {}
    for supply in SUPPLIES:
        enough[supply] = _least_that_is_enough(ctx, ahead, enough, supply, least[supply])
    return {each: enough[each] + spare[each] for each in SUPPLIES if enough[each] > least[each]}


def _raised_until_enough(ctx: Context, ahead: Forecast, start: Amounts) -> Amounts | None:
    amounts = dict(start)
    while short := _going_short(ctx, ahead, amounts):
        for supply in short:
            amounts[supply] = GROWTH * max(amounts[supply], len(ctx.living.members))
            if amounts[supply] > MOST_SUPPLIES:
                return None
    return None if short is None else amounts


def _least_that_is_enough(ctx: Context, ahead: Forecast, enough: Amounts, supply: Supply, low: int) -> int:
    """Halve the gap between an amount that is enough, and one that is too little or is the same."""
    high = enough[supply]
    while high - low > max(1, high * CLOSE_ENOUGH):
        middle = (low + high) // 2
        if _going_short(ctx, ahead, enough | {supply: middle}) == []:
            high = middle
        else:
            low = middle
    return high


def _going_short(ctx: Context, ahead: Forecast, amounts: Amounts) -> list[Supply] | None:
    """Return the pools that fail someone on the route. None means that neither that nor its end was seen."""
    food, water = (_stocked(ctx, supply, amounts[supply]) for supply in ("food", "water"))
    journey, settings = replace(ctx.journey, food=food, water=water), replace(ctx.settings, ration_below=0)
    found = forecast_alike(ahead, replace(ctx.party, journey=journey, settings=settings), WORK_FOR_A_TRY)
    legs = len(legs_ahead(ctx))
    shortages = [*found.shortages.items(), *found.animal_shortages.items()]
    short = list(dict.fromkeys(supply for supply, shortage in shortages if shortage.legs_done < legs))
    return short if short or len(found.arrivals) == legs else None


def _stocked(ctx: Context, supply: Supply, amount: int) -> Pool:
    pool, lasting = ctx.journey.pool(supply), round(ctx.settings.units.of(supply).read(amount) * WHOLE)
    return Pool(lasting + pool.amount - pool.lasting, FULL, perishables=pool.perishables)


def excess_load(ctx: Context, stocked: Mapping[Supply, int]) -> float:
    """Return the pounds beyond what can be carried all the way, once pools are raised to these amounts."""
    amounts = {supply: ctx.journey.pool(supply).lasting / WHOLE for supply in SUPPLIES}
    amounts |= {supply: ctx.units.of(supply).read(amount) for supply, amount in stocked.items()}
    return max(0, weight_of(ctx, amounts["food"], amounts["water"]) - least_capacity(ctx))
