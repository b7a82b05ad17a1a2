"""Keeping a course, and keeping a vessel upright."""

from functools import lru_cache

from bot.rules.clock import day_of
from bot.rules.context import Context
from bot.rules.context.surroundings import Surroundings, is_guided
from bot.rules.facts import Cause, Challenge, Consequences
from bot.rules.rulebook import Rulebook
from bot.rules.rulebook.schema.travel import Terrain, Vessel
from bot.rules.survival import checks
from bot.rules.survival.challenges import challenge
from bot.rules.survival.consequences import resolve
from bot.rules.travel.courses.keeping import CourseCheck


def capsize_challenge(rules: Rulebook, vessel: Vessel) -> Challenge:
    stakes = Consequences(capsize=True, on_miss_by=vessel.capsizes_on_miss_by)
    return challenge(rules, Cause("capsize"), "survival", rules.tables.travel.capsize_dc, stakes)


@lru_cache(maxsize=1024)
def navigation_challenge(rules: Rulebook, terrain: Terrain | None = None) -> Challenge:
    """Return the navigator's check. Some rule sets take its DC from the terrain."""
    travel = rules.tables.travel
    dc = terrain.navigation_dc if terrain and rules.rule_set.terrain_dcs else travel.navigation_dc
    stakes = Consequences(off_course=travel.lost_speed)
    return challenge(rules, Cause("navigation"), "survival", dc, stakes)


def find_the_way(ctx: Context, here: Surroundings) -> bool:
    """Call for the pilot's or the navigator's roll if one is due, and return whether it was."""
    if ctx.calm:
        return False
    journey = ctx.journey
    course = journey.exploration if journey.course else None
    new_day = course is not None and course.navigated_on != day_of(journey.now)
    hard_to_follow = (here.wind.storm or here.murky or new_day) and not is_guided(ctx, journey.ground)
    blind = False
    if here.vessel and here.wind.storm and journey.storm_day != day_of(journey.now):
        journey.storm_day = day_of(journey.now)
        due, routine = capsize_challenge(ctx.rules, here.vessel), False
    elif not journey.navigated and (here.footing.open_sea or hard_to_follow):
        journey.navigated = True
        if course:  # an imagined journey has no map to stray on, so it loses time instead
            course.navigated_on, blind = day_of(journey.now), not ctx.imagined
        # A voyage has six of these a day and none can hurt, so a long order does not stop to ask.
        routine = journey.task is not None and (journey.task.long or journey.task.until is not None)
        due = navigation_challenge(ctx.rules, here.terrain)
    else:
        return False
    if (member := checks.navigator(ctx)) is None:
        return False
    check = (CourseCheck.of if blind else checks.check_for)(ctx, member, due, here)
    if blind and course and course.bearings_lost:
        check.edge, course.bearings_lost = "disadvantage", False
    if routine:
        resolve(ctx, member, check, "routine")
    else:
        ctx.ask(check)
        checks.end_quiet_days(ctx)
    return True
