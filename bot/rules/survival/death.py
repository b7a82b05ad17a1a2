"""Death's door. Nobody dies without the GM."""

from dataclasses import dataclass

from bot.rules.context import Context
from bot.rules.context.harm_model import COLLAPSED, WELL, death_threshold
from bot.rules.prompts import Ruling
from bot.rules.refusal import Refusal
from bot.rules.state import Journey, Member
from bot.rules.survival.harm import announce
from bot.rules.survival.ordeals import end_scenes


@dataclass(slots=True, kw_only=True)
class DeathRuling(Ruling):
    tag, urgency, choices = "death", 2, ("spare", "dies")

    def refusal(self, ctx: Context) -> str:
        return (
            f"{ctx.journey.member(self.member).name} is at death's door. "
            "A GM must first confirm or spare, on the card or in /party status."
        )

    def settle(self, ctx: Context, choice: str) -> None:
        member = ctx.journey.member(self.member)
        body = member.body
        if choice == "dies":
            body.dead = True
            end_scenes(ctx, member)
            ctx.emit_change(member, "died")
            ctx.stop_clock("died")
            return
        body.wounds = member.max_hp
        ctx.harm.spare(member)
        ordeals = [ctx.rules.ordeals[id] for id in body.clocks.keys() - ctx.rules.efforts]
        body.suspended = {ordeal.id for ordeal in ordeals if ordeal.cause == body.last_harm}
        ctx.emit_change(member, "spared")
        ctx.stop_clock("collapsed")


def death_rulings(journey: Journey) -> list[DeathRuling]:
    return [prompt for prompt in journey.prompts if isinstance(prompt, DeathRuling)]


def leave_ruling_to_gm(ctx: Context, member: Member) -> None:
    """Refuse a player any change that would take a member away from death's door."""
    for ruling in death_rulings(ctx.journey):
        if ruling.member == member.id and not ctx.by_gm:
            raise Refusal(ruling.refusal(ctx))


def check_health(ctx: Context) -> None:
    """Announce every change of stage, and put those at the death threshold before the GM."""
    dying, harm, rules = [], ctx.harm, ctx.rules
    for member in ctx.living.members:
        body = member.body
        if body.wounds or body.stage != WELL or harm.sources(member):
            announce(ctx, member)
            if body.stage == COLLAPSED and (
                member.hp <= death_threshold(member, rules) or harm.is_deadly(member)
            ):
                dying.append(member.id)
    if dying or ctx.journey.prompts:
        _ask_about(ctx, dying)
    ctx.health_unchecked = False


def _ask_about(ctx: Context, dying: list[int]) -> None:
    rulings = death_rulings(ctx.journey)
    if dying != [ruling.member for ruling in rulings]:
        # In the party's order, whoever rolled first. Those already asked are not asked anew.
        asked = {ruling.member: ruling for ruling in rulings}
        ctx.journey.prompts = [p for p in ctx.journey.prompts if not isinstance(p, DeathRuling)]
        for id in dying:
            if id in asked:
                ctx.journey.prompts.append(asked[id])
            else:
                ctx.ask(DeathRuling(member=id))
