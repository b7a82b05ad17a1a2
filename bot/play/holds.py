"""Why a schedule's tick cannot be applied."""

from dataclasses import dataclass
from typing import Literal

from bot.rules.bounds import Text
from bot.rules.context import Context
from bot.rules.context.exhaustion import level_of
from bot.rules.context.harm_model import COLLAPSED, EXHAUSTED
from bot.rules.prompts import StopReason
from bot.rules.state import Member
from bot.rules.travel.courses.votes import needs_a_course, tally


@dataclass(frozen=True, slots=True)
class Hold:
    reason: StopReason | Literal["ruling", "scene", "no-course"]
    ordeal: Text = ""  # the name of the one that is about to do harm


def stricken(ctx: Context, reason: str) -> list[Member] | None:
    """Return the members of whom a stop's reason is true now, or None if it is not about their health."""
    living, rule = ctx.living.members, ctx.rules.exhaustion
    match reason:
        case "exhausted":
            return [member for member in living if ctx.harm.stage(member) == EXHAUSTED]
        case "badly-exhausted":
            return [member for member in living if rule and level_of(member) >= rule.serious_at]
        case "collapsed" | "exposure-ahead":
            return [member for member in living if ctx.harm.stage(member) == COLLAPSED]
        case "died":
            return [member for member in ctx.journey.members if member.body.dead]
    return None


def _still_true(ctx: Context, reason: StopReason) -> bool:
    """A stop outlasts its cause, since healing or a rescue does not start the clock again."""
    if reason == "nobody-can-walk":
        return not ctx.marchers.able
    if reason == "capsized":
        return ctx.journey.in_scene
    members = stricken(ctx, reason)
    return members is None or bool(members)


def why_held(ctx: Context) -> Hold | None:
    journey = ctx.journey
    if stop := journey.stop:
        return Hold(stop.reason, stop.ordeal) if _still_true(ctx, stop.reason) else Hold("interrupted")
    if journey.waiting:
        return Hold("ruling")
    if journey.in_scene:
        return Hold("scene")
    if not ctx.marchers.able:
        return Hold("nobody-can-walk")
    return Hold("no-course") if needs_a_course(ctx) and not tally(ctx) else None
