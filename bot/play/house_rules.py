"""Putting house rules in force."""

from dataclasses import dataclass, replace

from bot.play.action import ActionScope, AdminAction
from bot.play.preview import require_as_shown
from bot.rules.context import Context
from bot.rules.events.settings import HouseRulesAdopted
from bot.rules.orders.rule_sets import refit_races
from bot.rules.orders.travel import require_free_clock
from bot.rules.refusal import Refusal
from bot.rules.rulebook.house_rules import changes_between
from bot.rules.rulebook.in_use import lacking
from bot.rules.rulebook.loading import tables_with
from bot.rules.rulebook.validation_errors import refuse_any


@dataclass(frozen=True)
class AdoptRules(AdminAction):
    """Replace the party's house rules. With none, it goes back to the standard tables.

    `replacing` is the house rules against which the preview listed the changes.
    """

    label = "change the house rules"
    house: str
    replacing: str = ""

    def require_possible(self, ctx: Context) -> None:
        if self.house == ctx.settings.house:
            raise Refusal("Those rules are already in force, so there is nothing to change.")
        require_free_clock(ctx)  # or an open check would follow rules that are gone
        refuse_any(
            lacking(tables_with(self.house), ctx.party, ctx.journey),
            "Those rules leave out something that is in use. Keep it, or first take it from the party.",
        )

    def arrange(self, scope: ActionScope) -> None:
        ctx = scope.ctx
        require_as_shown(self.replacing, ctx.settings.house)
        self.require_possible(ctx)
        changes, old_rules = len(changes_between(ctx.settings.house, self.house)), ctx.rules
        ctx.party.settings = replace(ctx.settings, house=self.house)
        refit_races(ctx, old_rules)
        # An earlier journey may use a terrain or gear that these rules do not have.
        scope.record.undo_steps, ctx.journey.before_hazard = [], None
        ctx.emit(HouseRulesAdopted(changes, standard=not self.house))
