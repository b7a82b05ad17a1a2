"""The food and water that a route takes, found by forecasting it with one amount after another.

So whatever the engine knows is allowed for: grazing, wells, camels, spells, and what is left with a wagon.
"""

import math
from dataclasses import dataclass, field, replace

from bot.rules.bounds import MOST_SUPPLIES
from bot.rules.context import Context
from bot.rules.context.surroundings import has_water
from bot.rules.facts import SUPPLIES, Supply
from bot.rules.forecast.calm import MOST_WORK, Forecast, forecast_alike
from bot.rules.forecast.provisions import enough_for, held
from bot.rules.forecast.way_ahead import grounds_ahead, legs_ahead
from bot.rules.state import FULL, WHOLE, Party, Pool
from bot.rules.survival.loads import capacity, load

Amounts = dict[Supply, int]  # of what keeps, in the party's units

WORK_FOR_A_TRY = MOST_WORK // 10  # and there are about twenty
GROWTH = 4
CLOSE_ENOUGH = 0.02  # as a share of the amount


@dataclass(frozen=True, slots=True)
class RouteNeeds:
    """What the pools must be raised to, to end with a day to spare, and how the journey then goes."""

    lacking: Amounts = field(default_factory=dict)
    seconds: int = 0
    waits: bool = False  # to shelter or to rest
    too_heavy_by: float = 0  # pounds, on the leg where that is most


def route_needs(ctx: Context, ahead: Forecast) -> RouteNeeds | None:
    """Return what a party's route takes, or None if no amount is seen to reach its end."""
    search = _Search(ctx, ahead)
    if (enough := search.raised_until_enough()) is None:
        return None
    for supply in list(enough):
        enough[supply] = search.least(enough, supply)
    party, found = search.forecast_with(enough)
    loads = [load(Context(party, ctx.dice)), *(each.load for each in found.remaining)]
    room = {(ground.terrain, ground.road): capacity(ctx, ground) for ground in grounds_ahead(ctx)}
    grounds = [leg.ground for leg in legs_ahead(ctx)]
    over = (
        weight - room[ground.terrain, ground.road] for ground, weight in zip(grounds, loads, strict=False)
    )
    lacking = {supply: enough[supply] for supply in SUPPLIES if supply in enough}
    return RouteNeeds(lacking, found.arrivals[-1] - ctx.journey.now, found.waits, max(0, *over))


class _Search:
    """A pool that is not among some `Amounts` stays as it is."""

    def __init__(self, ctx: Context, ahead: Forecast) -> None:
        self._ctx, self._ahead, self._legs = ctx, ahead, legs_ahead(ctx)
        self._spare = {supply: enough_for(ctx, supply, 1) * WHOLE for supply in SUPPLIES}

    def raised_until_enough(self) -> Amounts | None:
        amounts: Amounts = {}
        while short := self._going_short(amounts):
            for supply in short:
                last = amounts.get(supply, math.floor(held(self._ctx, supply)))
                amounts[supply] = GROWTH * max(last, len(self._ctx.living.members))
                if amounts[supply] > MOST_SUPPLIES:
                    return None
        return None if short is None else amounts

    def least(self, enough: Amounts, supply: Supply) -> int:
        """Halve the gap between an amount that is enough and what the pool holds."""
        low, high = math.floor(held(self._ctx, supply)), enough[supply]
        while high - low > max(1, high * CLOSE_ENOUGH):
            middle = (low + high) // 2
            if self._going_short(enough | {supply: middle}) == []:
                high = middle
            else:
                low = middle
        return high

    def forecast_with(self, amounts: Amounts) -> tuple[Party, Forecast]:
        """Return a copy of the party with these amounts and no order to cut its rations, and its forecast."""
        ctx = self._ctx
        journey = replace(ctx.journey, food=self._pool("food", amounts), water=self._pool("water", amounts))
        party = replace(ctx.party, journey=journey, settings=replace(ctx.settings, ration_below=0))
        return party, forecast_alike(self._ahead, party, WORK_FOR_A_TRY)

    def _pool(self, supply: Supply, amounts: Amounts) -> Pool:
        pool = replace(self._ctx.journey.pool(supply))
        if supply in amounts:
            unit = self._ctx.settings.units.of(supply)
            pool.amount += round(unit.read(amounts[supply]) * WHOLE) - pool.lasting
        if pool.cut_by_orders:
            pool.ration, pool.cut_by_orders = FULL, False
        return pool

    def _going_short(self, amounts: Amounts) -> list[Supply] | None:
        """Return the pools that come too low on the route, or None if neither that nor its end is seen."""
        _, found = self.forecast_with(amounts)
        short = [supply for supply in SUPPLIES if self._comes_too_low(found, supply)]
        return short if short or len(found.arrivals) == len(self._legs) else None

    def _comes_too_low(self, found: Forecast, supply: Supply) -> bool:
        shortages = filter(None, (found.shortages.get(supply), found.animal_shortages.get(supply)))
        return any(shortage.legs_done < len(self._legs) for shortage in shortages) or any(
            left.amounts[supply] < self._spare[supply]
            for leg, left in zip(self._legs, found.remaining, strict=False)
            if supply == "food" or not has_water(leg.ground, self._ctx.rules)
        )
