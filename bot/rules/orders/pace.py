"""Choosing a pace, under the rule sets that have paces."""

from dataclasses import dataclass

from bot.rules.context import Context
from bot.rules.context.surroundings import surroundings
from bot.rules.engine import Order
from bot.rules.events.journey import PaceSet
from bot.rules.facts import PaceName
from bot.rules.orders.travel import Hustle
from bot.rules.refusal import Refusal


def require_paces(ctx: Context) -> None:
    if ctx.rules.paces is None:
        raise Refusal(
            f"The {ctx.settings.rule_set} rules have no paces: the slowest walker sets the speed, and "
            "/travel hustle doubles it. For paces, choose a 5e rule set with /party settings."
        )


@dataclass(frozen=True)
class SetPace(Order):
    """Choose a pace. It holds from now on, as far as the terrain and the members allow."""

    label = "set the pace"
    pace: PaceName

    def apply(self, ctx: Context) -> None:
        require_paces(ctx)
        ctx.journey.pace = self.pace
        ctx.emit(PaceSet(self.pace))


@dataclass(frozen=True)
class Gallop(Order):
    label, undo_kind = "order a gallop", "march"

    def apply(self, ctx: Context) -> None:
        require_paces(ctx)
        if surroundings(ctx).vessel:
            raise Refusal("Nobody can gallop aboard a vessel.")
        Hustle(1).apply(ctx)
