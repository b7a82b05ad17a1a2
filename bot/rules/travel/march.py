"""Carrying out the task in hand, one step at a time: travelling, camping, or a scene."""

import math

from bot.rules.clock import HOUR
from bot.rules.context import Context
from bot.rules.context.pace import going, miles_an_hour
from bot.rules.context.surroundings import Surroundings, base_pace, surroundings
from bot.rules.context.vehicles import stuck_on
from bot.rules.events.forecast import WaitForeseen
from bot.rules.events.journey import Activity
from bot.rules.rulebook import Ordeal
from bot.rules.state import Member, Shelter, Task
from bot.rules.survival import recovery
from bot.rules.survival.meals import relieve_the_deprived
from bot.rules.survival.ordeals import Pressure
from bot.rules.survival.scenes import scene_pressures
from bot.rules.travel import hazards, long_steps, navigation, standing_orders
from bot.rules.travel.carrying import CarryRuling
from bot.rules.travel.courses.following import reach_next_hex
from bot.rules.travel.legs import finish_leg
from bot.rules.travel.passing_time import pass_time
from bot.rules.travel.vehicles import VehicleRuling


def step(ctx: Context, task: Task) -> None:
    """Do the next thing that the task calls for, or finish it."""
    journey = ctx.journey
    if task.left <= 0:
        journey.task = None
        return
    if journey.now >= task.ends:
        journey.task = None
        ctx.stop_clock("too-many-days")
        return
    here = surroundings(ctx)
    if task.kind == "scene":
        task.left -= pass_time(ctx, here, "scene", task.left, scene_pressures(ctx, ctx.living.members))
    elif task.kind == "camp":
        task.left -= _camp(ctx, here, task.left, task.shelter)
    elif task.kind != "advance" or not day_is_done(ctx, here):
        _travel(ctx, here, task)
    elif task.begun and task.until in (None, "camp"):
        journey.task = None
    else:
        _camp(ctx, here, min(recovery.morning(ctx), task.ends) - journey.now, None)


def day_is_done(ctx: Context, here: Surroundings) -> bool:
    """Return whether an advance must camp before it goes on."""
    if here.vessel and here.vessel.crewed:
        return ctx.journey.travelled >= here.vessel.day
    if not ctx.journey.travelled:
        return recovery.too_late_to_start(ctx)
    return ctx.journey.travelled >= _hours_of_day(ctx, here)


def _hours_of_day(ctx: Context, here: Surroundings) -> int:
    """Return how long an advance may travel in a day. Only a standing order takes it past the usual."""
    if here.vessel:
        return here.vessel.day
    task, usual = ctx.journey.task, ctx.rules.tables.travel.walking_day
    return usual + ctx.settings.push_hours * HOUR if task and task.unattended else usual


def _own_shelter(ctx: Context) -> Shelter:
    return "tents" if ctx.settings.tents else "open"


def _camp(ctx: Context, here: Surroundings, most: int, shelter: Shelter | None) -> int:
    journey = ctx.journey
    if not journey.resting_for:
        journey.rolled_once.clear()
    if here.wind.storm and here.terrain.at_sea:
        journey.navigated = True  # there is no course to keep, but the storm must still be ridden out
        if navigation.find_the_way(ctx, here):
            return 0
    shelter = "building" if here.sheltered else shelter or _own_shelter(ctx)
    if shelter != "open" and not journey.effects:
        here.holds_for = long_steps.seconds_in_safe_tents(ctx, here)
    return pass_time(ctx, here, "camp", most, [], shelter=shelter)


def _travel(ctx: Context, here: Surroundings, task: Task) -> None:
    journey, long = ctx.journey, task.long
    if not ctx.marchers.able:
        journey.task = None
        ctx.stop_clock("nobody-can-walk", overrides=True)
        return
    if not journey.period_left:
        _start_period(ctx, here, long)
        if ctx.health_unchecked:
            return
    wait: Activity | None = "sheltering" if here.sheltered else None
    if long and not wait:
        wait = standing_orders.reason_to_wait(ctx, here)
    if not wait and ctx.marchers.stranded and not here.vessel:
        if journey.now >= journey.waits_until:
            ctx.ask(CarryRuling())
            return
        wait = "resting"
    if not wait and journey.vehicles and stuck_on(ctx, journey.ground):
        ctx.ask(VehicleRuling())
        return
    if not wait and journey.roll_due:
        hazards.roll_environment(ctx)
        if journey.effects or journey.prompts:
            return
    may_stray = here.wind.storm or here.murky or here.footing.open_sea or journey.exploration
    if not wait and may_stray and navigation.find_the_way(ctx, here):
        return

    day = _hours_of_day(ctx, here)
    most = min(task.left, day - journey.travelled) if task.kind == "advance" else task.left
    if wait or here.vessel or not long_steps.walks_through_periods(ctx):
        most = min(most, journey.period_left)
    if not journey.travelled:
        recovery.start_day(ctx)
    if wait:
        if ctx.calm:
            ctx.emit(WaitForeseen())
        shelter = "building" if here.sheltered else _own_shelter(ctx)
        mph, seconds = 0.0, pass_time(ctx, here, wait, most, [], shelter=shelter)
    else:
        mph = pace(ctx, here, hustling=task.kind == "hustle")
        seconds = _move(ctx, here, task, most, mph)
    if journey.period_left < 0:
        journey.period_left %= ctx.period
    task.left -= seconds
    task.begun |= seconds > 0
    journey.stalled = 0 if mph else journey.stalled + seconds
    if journey.stalled >= day and long:
        journey.stalled = 0
        ctx.stop_clock("no-progress")


def _start_period(ctx: Context, here: Surroundings, long: bool) -> None:
    journey = ctx.journey
    journey.period_left = ctx.period
    journey.roll_due, journey.navigated = True, False
    journey.rolled_once.clear()
    if long and standing_orders.concern_the_supplies(ctx):
        standing_orders.mind_the_supplies(ctx, here)


def pace(ctx: Context, here: Surroundings, hustling: bool = False) -> float:
    """Return the party's miles an hour."""
    travel, foraging = ctx.rules.tables.travel, ctx.journey.foraging
    if ctx.rules.paces and (how := going(ctx)):
        mph = miles_an_hour(ctx, how, forced=ctx.journey.travelled >= travel.walking_day)
        mph *= travel.hustle_speed if hustling else 1
        return mph * (here.wind.speed if here.wind.storm else 1) * here.speed
    mph = base_pace(ctx, ctx.journey.ground, ctx.marchers.slowed_speed if foraging else ctx.marchers.speed)
    if here.vessel:
        if all(member.is_animal for member in ctx.marchers.able):
            return 0  # adrift
        mph *= travel.slowed_speed if foraging and not ctx.rules.paces else 1
    elif hustling:
        mph *= travel.hustle_speed
    return mph * here.wind.speed * here.speed


def _move(ctx: Context, here: Surroundings, task: Task, most: int, mph: float) -> int:
    journey, rules = ctx.journey, ctx.rules
    route, day_left = journey.route, rules.tables.travel.walking_day - journey.travelled
    if journey.foraging:
        most = min(most, journey.foraging)
    course = route.course if route and not ctx.imagined else None  # an imagined journey has only the legs
    mark = course.next_at if course else route.legs[route.index].miles if route else 0
    if rules.paces and day_left > 0:
        most = min(most, day_left)  # a forced hour has another speed
    if route and mph:
        most = min(most, max(1, math.ceil((mark - route.along) / mph * HOUR - 1e-6)))
    if journey.at_watering and mph:
        relieve_the_deprived(ctx, here)
        journey.at_watering = False
        here = surroundings(ctx)

    activity: Activity = "travel"
    pressures: list[Pressure] = []
    if not here.vessel:
        efforts = rules.during["walking"]
        if task.kind == "hustle":
            activity, efforts = "gallop" if rules.paces else "hustle", efforts + rules.during["hustling"]
        elif day_left <= 0 and _past_free_hours(ctx):
            activity = "forced march"
        for ordeal in efforts:
            pressures.append((ordeal, _reached(ctx, ordeal), 1))
    seconds = pass_time(ctx, here, activity, most, pressures, mph=mph)
    if journey.foraging:
        journey.foraging -= seconds
    miles = mph * seconds / HOUR
    journey.miles += miles
    if route:
        route.along += miles
        if route.along >= mark - 1e-6:
            if course:
                reach_next_hex(ctx, route, course)
            else:
                finish_leg(ctx, route)
    return seconds


def _past_free_hours(ctx: Context) -> bool:
    """Return whether anyone has walked their free hours. Time in the saddle or aboard does not count."""
    march = ctx.rules.the("walking")
    return any(m.body.clocks.get(march.id, 0) >= march.grace_by_con[m.con] for m in ctx.marchers.walkers)


def _reached(ctx: Context, ordeal: Ordeal) -> list[Member]:
    """Return the walkers whom an ordeal reaches: a house trait may make some tireless."""
    living, walkers = ctx.living, ctx.marchers.walkers
    open_to = living.open_to(ordeal.id)
    if len(open_to) == len(living.members):
        return walkers
    ids = {member.id for member in open_to}
    return [member for member in walkers if member.id in ids]
