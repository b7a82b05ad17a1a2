"""How long what is in a pool would last, if it were never refilled."""

from dataclasses import dataclass, replace

from bot.rules.clock import DAY
from bot.rules.context import Context
from bot.rules.context.surroundings import surroundings
from bot.rules.facts import Supply
from bot.rules.forecast.calm import USUAL_WORK, Forecast, forecast_alike
from bot.rules.forecast.warnings import runs_out_before_refilling
from bot.rules.forecast.way_ahead import dry_stretch, legs_ahead
from bot.rules.state import FULL
from bot.rules.survival.providing import daily_draw
from bot.rules.survival.supplies import kept_for_people


@dataclass(frozen=True, slots=True)
class Lasting:
    seconds: float
    foreseen: bool  # by a forecast. Otherwise it is a sum, for an end beyond what one can reach


def lasting(ctx: Context, ahead: Forecast, supply: Supply) -> Lasting:
    """Count to when the pool is empty. Where a spell keeps the people going, count to the animals' want.

    It is not for water that is at hand.
    """
    found = _unrefilled(ctx, ahead, supply)
    if shortage := found.shortages.get(supply) or found.animal_shortages.get(supply):
        return Lasting(shortage.at - ctx.journey.now, foreseen=True)
    return Lasting(_lasts_here(ctx, supply), foreseen=False)


def _unrefilled(ctx: Context, ahead: Forecast, supply: Supply) -> Forecast:
    """Return the forecast as it would be if the last dry ground before the next water went on for ever."""
    route = ctx.journey.route_ahead
    if supply == "food" or route is None or runs_out_before_refilling(ctx, ahead, supply):
        return ahead
    legs = len(dry_stretch(ctx, legs_ahead(ctx), 0))
    if len(ahead.arrivals) < legs:  # it did not get as far as that water
        return ahead
    *before, last = route.legs[: route.index + legs]
    dry = replace(route, legs=[*before, replace(last, watering=False)])
    party = replace(ctx.party, journey=replace(ctx.journey, route=dry))
    return forecast_alike(ahead, party, USUAL_WORK // 2)


def _lasts_here(ctx: Context, supply: Supply) -> float:
    """Return the seconds that a pool would last in today's country and weather.

    Camels draw on it once their reserves are gone, and its last day's worth is kept for the people.
    """
    pool, here = ctx.journey.pool(supply), surroundings(ctx)
    draw = daily_draw(ctx, here, supply)
    if not (draw and pool.ration):
        return 0
    people = min(draw, kept_for_people(ctx, here, supply)) or draw
    used_in_time = (min(lot.amount, draw * (lot.until - ctx.journey.now) // DAY) for lot in pool.perishables)
    amount = pool.lasting + sum(used_in_time)
    stretch, kept = FULL / pool.ration, min(amount, people)
    shared, days = (amount - kept) * stretch, 0.0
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
