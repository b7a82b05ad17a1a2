"""Time passing. The clock jumps to the next thing that is due, whether a round or a day away."""

from collections.abc import Sequence

from bot.rules.clock import DAY, HOUR, day_of
from bot.rules.context import Context
from bot.rules.context.aids import sheltered
from bot.rules.context.harm_model import COLLAPSED
from bot.rules.context.surroundings import Surroundings
from bot.rules.context.weather import next_front
from bot.rules.events.forecast import ShortageForeseen
from bot.rules.events.journey import Activity, TimePassed
from bot.rules.rulebook import Ordeal
from bot.rules.state import WHOLE, Front, Member, Shelter
from bot.rules.survival import checks, consequences, meals, ordeals, providing, recovery
from bot.rules.survival.exposure import air_pressure, terrain_pressures
from bot.rules.survival.harm import announce
from bot.rules.survival.meals import Meal
from bot.rules.survival.ordeals import Pressure
from bot.rules.travel.encounters import meeting

_RESTFUL = ("camp", "sheltering", "resting")


def pass_time(
    ctx: Context,
    here: Surroundings,
    activity: Activity,
    most: int,
    pressures: list[Pressure],
    mph: float = 0,
    shelter: Shelter = "open",
) -> int:
    """Pass up to `most` seconds under these pressures and those of weather and want. Return how many."""
    journey, rules = ctx.journey, ctx.rules
    resting = here.vessel is not None and here.vessel.crewed if activity == "travel" else activity in _RESTFUL
    if provided := providing.is_at_work(ctx):
        providing.renew(ctx)
        providing.catch_rain(ctx, here)
        most = min(most, providing.seconds_until_change(ctx))
    if here.rank.danger and shelter != "building":
        pressures += _pressures_of_the_air(ctx, here, activity, shelter)
    if rules.during["terrain"]:
        pressures += terrain_pressures(ctx)
    served = meals.serve(ctx, here)

    now, clocks = journey.now, 0
    seconds = min(
        most, here.holds_for, DAY - recovery.lateness(ctx), recovery.seconds_until_recovery(ctx, resting)
    )
    if now < journey.day_ends < now + seconds:
        seconds = journey.day_ends - now
    for meal in served:
        seconds = min(seconds, meal.holds_for)
        if meal.short or meal.unserved:
            pressures += _pressures_of_want(ctx, meal)
            clocks += 3 * len(meal.short)  # these take more work than the others
    for ordeal, members, pace in pressures:
        clocks += len(members)
        seconds = min(seconds, ordeals.seconds_until_due(ordeal, members, pace))
        if ordeal.id not in rules.efforts and _warns(ctx):
            seconds = min(seconds, _seconds_until_warning(ctx, ordeal, members, pace))
    if not seconds:
        return 0
    if encounter := ctx.party.encounter_checks and meeting.due_within(ctx, seconds):
        seconds = encounter.at - now

    ctx.spend(10 + max(len(journey.members), clocks) + len(journey.effects))
    if not ctx.imagined:
        _record(ctx, here, activity, seconds, mph, served)
    _move_clock(ctx, here, seconds)
    if activity not in ("camp", "scene"):  # hours lost to shelter or rest are still the day's hours
        journey.travelled += seconds
        journey.period_left -= seconds
    meals.eat(ctx, served, seconds)
    if provided:
        providing.renew(ctx)
    _endure(ctx, pressures, seconds, resting)
    if encounter:
        meeting.meet_by_check(ctx, encounter, resting=resting)
    return seconds


def _endure(ctx: Context, pressures: list[Pressure], seconds: int, resting: bool) -> None:
    """Run the clocks for the seconds that have just passed, heal, and then deal with what has fallen due."""
    due = []
    for ordeal, members, pace in pressures:
        due += ordeals.run_clocks(ordeal, members, seconds * pace)
        if ordeal.id in ctx.rules.exposures:
            for member in members:
                member.body.exposed_at[ordeal.id] = ctx.journey.now
    recovery.recover(ctx, seconds, resting)
    for ordeal, member, number in due:
        if challenge := consequences.fall_due(ctx, ordeal, member, number):
            checks.ask(ctx, member, challenge)
        else:
            announce(ctx, member)


def _pressures_of_the_air(
    ctx: Context, here: Surroundings, activity: Activity, shelter: Shelter
) -> list[Pressure]:
    eased_by = ctx.rules.tables.weather.tents_ease if shelter == "tents" else 0
    inside = sheltered(ctx) if activity in _RESTFUL else ()
    pressure = air_pressure(ctx, ctx.rules.rank(here.temperature, eased_by), here.sky, inside)
    return [pressure] if pressure else []


def _pressures_of_want(ctx: Context, meal: Meal) -> list[Pressure]:
    """Return the pressures on those who get too little of a meal, or nothing."""
    pressures = [meal.pressure] if meal.pressure else []
    if meal.unserved:
        pressures.append((ctx.rules.want[meal.supply], meal.unserved, 1))
        if ctx.calm:
            ctx.emit(ShortageForeseen(meal.supply, for_animals=meal.pool.amount > 0))
    return pressures


def _warns(ctx: Context) -> bool:
    """A forecast goes straight on from a warning, but the stop can end a rest."""
    task = ctx.journey.task
    return task is not None and task.long and not (ctx.calm and ctx.marchers.all_well)


def _seconds_until_warning(ctx: Context, ordeal: Ordeal, members: Sequence[Member], pace: float) -> int:
    """Stop the clock a period before want first does harm, or weather harms someone who has collapsed."""
    supply = ctx.rules.supply_of.get(ordeal.id)
    unwarned = [
        member
        for member in members
        if ordeal.id not in member.body.warned and (supply or member.body.stage == COLLAPSED)
    ]
    if not unwarned:
        return DAY
    left = ordeals.seconds_until_due(ordeal, unwarned, pace) - ctx.period
    if left > 0:
        return left
    for member in unwarned:
        if ordeals.seconds_until_due(ordeal, [member], pace) <= ctx.period + DAY:
            member.body.warned.add(ordeal.id)
    ctx.stop_clock("want-ahead" if supply else "exposure-ahead", ordeal.rule.name)
    return 0


def _record(
    ctx: Context, here: Surroundings, activity: Activity, seconds: int, mph: float, served: list[Meal]
) -> None:
    """Lengthen the latest stretch of time if this is more of the same, and otherwise begin one."""
    journey, terrain, wind = ctx.journey, here.terrain.name, here.wind
    # A stretch that broke at an event for GMs would show the players that there was one.
    span = next((event for event in reversed(ctx.events) if event.audience == "everyone"), None)
    doing = activity, terrain, journey.ground.road
    if (
        type(span) is not TimePassed
        or (span.activity, span.terrain, span.road) != doing
        or _is_full(ctx, span, seconds)
    ):
        sky = "" if here.terrain.place == "underground" else here.sky
        weather = here.temperature, here.rank.name, sky, wind.name, wind.ranged
        ctx.emit(
            span := TimePassed(journey.now, journey.now, activity, terrain, 0, *weather, journey.ground.road)
        )
    elif abs(here.rank.danger) > abs(ctx.rules.rank(span.temperature).danger):
        span.temperature, span.rank = here.temperature, here.rank.name
    span.end += seconds
    span.miles += mph * seconds / HOUR
    for meal in served:
        used = min(meal.rate * seconds, meal.pool.amount) / WHOLE
        if meal.supply == "food":
            span.food += used
        else:
            span.water += used


def _is_full(ctx: Context, span: TimePassed, seconds: int) -> bool:
    """A stretch has one day's weather, so a long camp is told a day at a time."""
    now = ctx.journey.now
    return now + seconds - span.start > DAY and day_of(now) > day_of(span.start)


def _move_clock(ctx: Context, here: Surroundings, seconds: int) -> None:
    journey = ctx.journey
    now = journey.now = journey.now + seconds
    if here.hot_day:
        journey.hot_day = day_of(now - 1)
    journey.rolled.clear()
    journey.encounter = None
    if here.watered:
        journey.watered_at = now
    if journey.effects:
        journey.effects = [effect for effect in journey.effects if effect.until > now]
    if now % DAY < seconds:  # midnight has passed
        day, journey.outlook = day_of(now), []
        journey.front = Front() if ctx.calm else next_front(journey.front, day, ctx.rules, ctx.dice)
