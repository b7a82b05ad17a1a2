"""Where the clock need not stop, because nothing could come of stopping. These only save time."""

from functools import lru_cache

from bot.rules.clock import DAY, day_of
from bot.rules.context import Context
from bot.rules.context.surroundings import Surroundings, is_hot_day
from bot.rules.context.weather import climate_of, date_of, weather_of
from bot.rules.rulebook import Rulebook
from bot.rules.state import Front
from bot.rules.travel.standing_orders import concern_the_supplies


def seconds_in_safe_tents(ctx: Context, here: Surroundings) -> int:
    """Return how long a camp need not look at the weather: for as long as tents are sure to make it safe."""
    rules, weather, party, now = ctx.rules, here.weather, ctx.party, ctx.journey.now
    if weather.low not in rules.safe_in_tents or weather.high not in rules.safe_in_tents:
        return here.holds_for
    today, to_midnight = day_of(now), DAY - now % DAY
    if here.terrain.open_sea or today + 1 in party.pins or _waits_for_a_step_to_end(ctx):
        return to_midnight
    drift = 0 if ctx.calm else rules.tables.weather.most_drift
    date, climate = date_of(party.settings, today + 1), climate_of(party)
    if _is_sure_to_be_alike(
        rules, ctx.journey.ground.terrain, climate, date, drift, here.hot_day, here.frozen
    ):
        return to_midnight + DAY
    return to_midnight


def _waits_for_a_step_to_end(ctx: Context) -> bool:
    """Return whether someone may get back up, or a marching day end late. Both are noticed between steps."""
    journey = ctx.journey
    asleep_by = journey.now + ctx.rules.tables.travel.sleep - journey.resting_for
    overdue = journey.travelled > 0 and not journey.slept and asleep_by > journey.day_ends
    return overdue or not ctx.marchers.all_well


@lru_cache(maxsize=4096)
def _is_sure_to_be_alike(
    rules: Rulebook, id: str, climate: str, date: int, drift: int, hot_day: bool, frozen: bool
) -> bool:
    """Return whether any front leaves a date safe in tents, and as much a hot or a frozen day as today."""
    terrain = rules.tables.terrains[id]
    return all(
        weather.low in rules.safe_in_tents
        and weather.high in rules.safe_in_tents
        and is_hot_day(weather, terrain, rules) == hot_day
        and weather.frozen == frozen
        for weather in (
            weather_of(Front(warmth), date, terrain, climate, rules) for warmth in (-drift, drift)
        )
    )


def walks_through_periods(ctx: Context) -> bool:
    """Return whether a new period brings nothing: no dice, and no standing order to carry out."""
    return ctx.calm and ctx.marchers.all_well and not concern_the_supplies(ctx)
