"""Members who have collapsed, and whom nobody can carry."""

from dataclasses import dataclass

from bot.rules.bounds import MOST_MEMBERS
from bot.rules.context import Context
from bot.rules.context.surroundings import surroundings
from bot.rules.events.journey import Occurred
from bot.rules.prompts import Ruling
from bot.rules.state import Member, Task
from bot.rules.survival import recovery
from bot.rules.survival.loads import dropping_what_is_left
from bot.rules.words import listed


@dataclass(slots=True, kw_only=True)
class CarryRuling(Ruling):
    """Wait for them until morning, or leave them behind."""

    tag, choices = "carry", ("wait", "leave")

    def still_stands(self, ctx: Context) -> bool:
        return bool(ctx.marchers.stranded and ctx.marchers.able) and surroundings(ctx).vessel is None

    def refusal(self, ctx: Context) -> str:
        return (
            f"Nobody can carry {listed([member.name for member in ctx.marchers.stranded])}. "
            "A GM must first choose to wait or to leave them, on the card or in /party status."
        )

    def presumed(self, ctx: Context) -> str:
        """Wait for a person, and for an animal that a night's rest could raise."""
        lost = (
            member.is_animal
            and (member.hp <= 0 or not ctx.rules.supply_of.keys().isdisjoint(member.body.counts))
            for member in ctx.marchers.stranded
        )
        return "leave" if all(lost) else "wait"

    def settle(self, ctx: Context, choice: str) -> None:
        if choice == "wait":
            _wait(ctx)
        else:
            _leave(ctx, ctx.marchers.stranded)


def _wait(ctx: Context) -> None:
    """A long order or a schedule goes on in the morning. Any other order gives way to a camp."""
    journey, morning = ctx.journey, recovery.morning(ctx)
    if journey.task and journey.task.long:
        journey.waits_until = morning
    else:
        journey.task = Task("camp", morning - journey.now, ends=morning)
    ctx.emit(Occurred("waiting"))


def _leave(ctx: Context, members: list[Member]) -> None:
    """What the others cannot carry stays with them. A player's character can rejoin as they were."""
    journey = ctx.journey
    for member in members:
        ctx.emit_change(member, "left-behind")
        member.mount = None
    with dropping_what_is_left(ctx):
        journey.strike_off({member.id for member in members})
    played = [member for member in members if member.id in ctx.party.seats]
    journey.departed = [*journey.departed, *played][-MOST_MEMBERS:]
