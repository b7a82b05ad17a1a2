"""Healing, sleep, and the turn of the marching day."""

from bot.rules.clock import DAY, HOUR, NEVER, next_hour
from bot.rules.harm import MARCHING, announce, tire
from bot.rules.ordeals import relieve
from bot.rules.run import Run
from bot.rules.state import Member
from bot.rules.supplies import NEEDS


def lateness(run: Run) -> int:
    """Return the seconds since the hour at which the party usually sets out."""
    return (run.journey.now - run.settings.set_out * HOUR) % DAY


def too_late_to_start(run: Run) -> bool:
    """Return whether a day's walk begun now would leave no time to sleep before the next."""
    travel = run.rules.tables.travel
    late = lateness(run)
    return late > 0 and late > DAY - travel.walking_day - travel.sleep


def start_day(run: Run) -> None:
    """Start a marching day. A late start counts from the usual hour, or every later day would be late."""
    run.journey.day_ends = run.journey.now + DAY - (0 if too_late_to_start(run) else lateness(run))


def morning(run: Run) -> int:
    """Return when a camp made now ends: at the hour of setting out, or later if sleep demands it."""
    journey = run.journey
    if not journey.travelled:
        return next_hour(journey.now, run.settings.set_out)
    hour = next_hour(max(journey.now, journey.day_ends - 1), run.settings.set_out)
    if journey.slept:
        return hour
    awake = journey.now + run.rules.tables.travel.sleep - journey.halted
    return awake if journey.day_ends <= journey.now < awake else max(hour, awake)


def seconds_until_recovery(run: Run, resting: bool) -> int:
    """Return the time until healing changes what can heal, or how fast the party moves."""
    soonest = NEVER
    for member in run.column.ailing:
        body = member.body
        if body.winded and resting:
            soonest = min(soonest, max(1, run.rules.tables.recovery.halt - run.journey.halted))
        elif body.stage and not resting:
            soonest = min(soonest, HOUR - body.healing)
    return soonest


def heals_now(member: Member, pool: str, now: int) -> bool:
    """Return whether a pool of subdual damage is free to heal."""
    body = member.body
    if pool in MARCHING:
        return not body.winded
    if pool in NEEDS:
        return pool not in body.clocks
    return body.exposed_at.get(pool) != now


def recover(run: Run, seconds: int, resting: bool) -> None:
    """Apply the healing and rest of the seconds that have just passed."""
    journey, tables = run.journey, run.rules.tables
    now = journey.now
    journey.halted = journey.halted + seconds if resting else 0
    sleeping = journey.halted >= tables.travel.sleep
    for member in run.column.ailing:
        _heal_subdual(run, member, seconds)
        if resting and journey.halted >= tables.recovery.halt:
            member.body.winded = False
    for member in run.company.living:
        body = member.body
        undisturbed = _out_of_the_weather(run, member) if body.exposed_at else True
        if sleeping and undisturbed:
            body.rested = True
            if body.fatigue:
                body.fatigue = 0
                run.shake()
    if sleeping and journey.travelled and not journey.slept:
        journey.slept = True
        _sleep(run)
    if (now - run.settings.set_out * HOUR) % DAY == 0 and now >= journey.fatigue_counted_at + DAY:
        journey.fatigue_counted_at = now
        _count_fatigue(run)
    if now >= journey.day_ends and (journey.slept or not journey.travelled):
        _end_day(run)


def _heal_subdual(run: Run, member: Member, seconds: int) -> None:
    body = member.body
    pools = [pool for pool in sorted(body.subdual) if heals_now(member, pool, run.journey.now)]
    if not pools:
        return
    hours, body.healing = divmod(body.healing + seconds, HOUR)
    mend(member, hours * member.level * run.rules.tables.recovery.subdual_per_level, pools)
    if body.stage:
        announce(run, member)
    if not body.subdual:
        run.shake()


def mend(member: Member, points: int, pools: list[str]) -> int:
    """Heal up to `points` of subdual damage from these pools, in order, and return how much was healed."""
    body, left = member.body, points
    for pool in pools:
        healed = min(left, body.subdual[pool])
        left -= healed
        body.subdual[pool] -= healed
        if not body.subdual[pool]:
            del body.subdual[pool]
    if not body.subdual:
        body.healing, body.winded = 0, False
    return points - left


def _out_of_the_weather(run: Run, member: Member) -> bool:
    """Reset the clocks of heat or cold that is long past, and return whether none has cut into sleep."""
    tables, exposed_at = run.rules.tables, member.body.exposed_at
    undisturbed = True
    for id, moment in list(exposed_at.items()):
        out_for = run.journey.now - moment
        undisturbed = undisturbed and out_for >= tables.travel.sleep
        if out_for and out_for >= tables.recovery.exposure_reset:
            relieve(member, id)
            if out_for >= tables.travel.sleep:
                del exposed_at[id]
    return undisturbed


def _sleep(run: Run) -> None:
    edition = run.rules.edition
    for member in run.company.living:
        body = member.body
        if body.wounds:
            healed = edition.rest_flat + edition.rest_per_level * member.level
            body.wounds = 0 if edition.rest_heals_all else max(0, body.wounds - healed)
            announce(run, member)


def _count_fatigue(run: Run) -> None:
    journey = run.journey
    for member in run.company.living:
        if not member.body.rested:
            tire(run, member)
        if journey.short_day and not member.body.clocks.keys().isdisjoint(NEEDS):
            tire(run, member)
        member.body.rested = False
    journey.short_day = False


def _end_day(run: Run) -> None:
    journey = run.journey
    if not journey.travelled:
        _sleep(run)
    journey.travelled, journey.slept, journey.period_left = 0, False, 0
    start_day(run)
    for member in run.company.living:
        for id in MARCHING:
            member.body.clocks.pop(id, None)
