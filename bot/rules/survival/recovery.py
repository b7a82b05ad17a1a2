"""Sleep, fatigue, and the turn of the marching day."""

from bot.rules.clock import DAY, HOUR, NEVER, next_hour
from bot.rules.context import Context
from bot.rules.state import Member
from bot.rules.survival import healing
from bot.rules.survival.harm import tire
from bot.rules.survival.meals import count_lean_days
from bot.rules.survival.ordeals import relieve


def lateness(ctx: Context) -> int:
    """Return the seconds since the hour at which the party usually sets out."""
    return (ctx.journey.now - ctx.settings.set_out * HOUR) % DAY


def too_late_to_start(ctx: Context) -> bool:
    """Return whether a day's walk begun now would leave no time to sleep before the next."""
    travel = ctx.rules.tables.travel
    late = lateness(ctx)
    return late > 0 and late > DAY - travel.walking_day - travel.sleep


def start_day(ctx: Context) -> None:
    """Start a marching day. A late start counts from the usual hour, or every later day would be late."""
    journey = ctx.journey
    start = journey.now - (0 if too_late_to_start(ctx) else lateness(ctx))
    journey.day_ends = max(start, journey.last_march_ended) + DAY


def morning(ctx: Context) -> int:
    """Return when a camp made now ends: at the hour of setting out, or later if sleep demands it."""
    journey = ctx.journey
    if not journey.travelled:
        return next_hour(journey.now, ctx.settings.set_out)
    hour = next_hour(max(journey.now, journey.day_ends - 1), ctx.settings.set_out)
    if journey.slept:
        return hour
    awake = journey.now + ctx.rules.tables.travel.sleep - journey.resting_for
    return awake if journey.day_ends <= journey.now < awake else max(hour, awake)


def seconds_until_recovery(ctx: Context, resting: bool) -> int:
    """Return the time until healing changes what can heal, or how fast the party moves."""
    soonest = NEVER
    for member in ctx.marchers.ailing:
        body = member.body
        if body.winded and resting:
            soonest = min(soonest, max(1, ctx.rules.tables.recovery.halt - ctx.journey.resting_for))
        elif body.stage and not resting:
            soonest = min(soonest, healing.seconds_until_healing(ctx, member))
    if resting:
        for member in ctx.living.members:
            if member.body.wounds or member.body.exhaustion:
                soonest = min(soonest, max(1, healing.seconds_until_rest_ends(ctx, member)))
    return soonest


def recover(ctx: Context, seconds: int, resting: bool) -> None:
    """Apply the healing and rest of the seconds that have just passed."""
    journey = ctx.journey
    now = journey.now
    journey.resting_for = journey.resting_for + seconds if resting else 0
    for member in ctx.marchers.ailing:
        healing.heal_with_time(ctx, member, seconds)
        if resting and journey.resting_for >= ctx.rules.tables.recovery.halt:
            member.body.winded = False
    if resting:
        _rest(ctx, seconds)
    else:
        for member in ctx.living.members:
            member.body.resting_for = 0
            if member.body.exposed_at:
                _out_of_the_weather(ctx, member, now)
    if now >= journey.fatigue_counted_at + DAY and not lateness(ctx):
        journey.fatigue_counted_at = now
        _count_fatigue(ctx)
        healing.emit_recoveries(ctx)
    if now >= journey.day_ends and (journey.slept or not journey.travelled):
        _end_day(ctx)


def _rest(ctx: Context, seconds: int) -> None:
    journey = ctx.journey
    sleeping = journey.resting_for >= ctx.rules.tables.travel.sleep
    for member in ctx.living.members:
        body = member.body
        if body.wounds or body.exhaustion:
            healing.rest(ctx, member, seconds)
        else:
            body.resting_for = 0
        undisturbed = not body.exposed_at or _out_of_the_weather(ctx, member, journey.now)
        if sleeping and undisturbed:
            body.rested = True
            if body.fatigue or body.lean_days:  # sleep clears all but the fatigue of short rations
                was = ctx.harm.set_tiredness(member, body.lean_days)
                if was != body.lean_days:
                    ctx.health_changed()
    if sleeping and journey.travelled:
        journey.slept = True


def _out_of_the_weather(ctx: Context, member: Member, now: int) -> bool:
    """Reset the clocks of any exposure that is long past, and return whether none has cut into sleep."""
    tables, body = ctx.rules.tables, member.body
    undisturbed = True
    for id, moment in list(body.exposed_at.items()):
        out_for = now - moment
        undisturbed = undisturbed and out_for >= tables.travel.sleep
        if out_for and out_for >= tables.recovery.exposure_reset:
            if id in body.clocks or body.warned:
                relieve(member, ctx.rules.ordeals[id])
            if out_for >= tables.travel.sleep:
                del body.exposed_at[id]
    return undisturbed


def _count_fatigue(ctx: Context) -> None:
    for member in ctx.living.members:
        if not member.body.rested:
            tire(ctx, member)
        if member.body.underfed:
            count_lean_days(ctx, member)
        member.body.rested = False


def _end_day(ctx: Context) -> None:
    journey = ctx.journey
    if journey.travelled:
        journey.last_march_ended = journey.day_ends
    journey.travelled, journey.slept, journey.period_left = 0, False, 0
    start_day(ctx)
    rules, everyone = ctx.rules, ctx.living.members + journey.departed
    for id in rules.efforts:
        for member in everyone:
            if id in member.body.clocks:
                relieve(member, rules.ordeals[id])
