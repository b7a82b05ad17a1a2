"""The navigator's blind roll to keep to a course."""

from dataclasses import dataclass

from bot.rules.context import Context
from bot.rules.events.members import Rolled
from bot.rules.survival.blind import BlindCheck
from bot.rules.travel.courses.following import find_the_way_again
from bot.rules.travel.courses.straying import veer


@dataclass(slots=True, kw_only=True)
class CourseCheck(BlindCheck):
    tag = "course-check"

    def still_stands(self, ctx: Context) -> bool:
        return ctx.journey.exploration is not None and self.member in ctx.living.by_id

    def settle(self, ctx: Context, rolled: Rolled) -> None:
        if rolled.passed:
            find_the_way_again(ctx, "roll")
        else:
            veer(ctx)
