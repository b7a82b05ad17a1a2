"""Why a schedule's tick cannot be applied."""

from dataclasses import dataclass
from typing import Literal

from bot.rules.bounds import Text
from bot.rules.context import Context
from bot.rules.prompts import StopReason
from bot.rules.travel.courses.votes import needs_a_course, tally


@dataclass(frozen=True, slots=True)
class Hold:
    reason: StopReason | Literal["ruling", "scene", "no-course"]
    ordeal: Text = ""  # the name of the one that is about to do harm


def why_held(ctx: Context) -> Hold | None:
    journey = ctx.journey
    if stop := journey.stop:
        return Hold(stop.reason, stop.ordeal)
    if journey.waiting:
        return Hold("ruling")
    if journey.in_scene:
        return Hold("scene")
    if not ctx.marchers.able:
        return Hold("nobody-can-walk")
    return Hold("no-course") if needs_a_course(ctx) and not tally(ctx) else None
