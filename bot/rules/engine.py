"""The game as a function: a party, an order and dice go in; the party changes and events come out."""

from abc import ABC, abstractmethod
from typing import ClassVar, Literal

from bot.rules.clock import NEVER
from bot.rules.context import Context
from bot.rules.context.harm_model import COLLAPSED
from bot.rules.context.surroundings import surroundings
from bot.rules.context.weather import outlook
from bot.rules.events.members import Roller
from bot.rules.prompts import Check, Prompt, Ruling
from bot.rules.state import Journey
from bot.rules.survival.consequences import resolve
from bot.rules.survival.death import check_health
from bot.rules.survival.harm import announce
from bot.rules.survival.healing import emit_recoveries
from bot.rules.survival.meals import relieve_the_deprived
from bot.rules.survival.ordeals import reconcile_clocks
from bot.rules.travel import march
from bot.rules.travel.courses.following import fit_to_the_map
from bot.rules.travel.courses.ways_on import publish_ways_on

MOST_EVENTS = 5000

# How undo treats an order. A "march" or an "order" is a step that undo takes back, and a march also
# outdates the buttons that offer the next one. An "answer" goes with the step that asked for it. An
# "edit" goes with the step before it, after a warning. An "aside" is outside undo.
UndoKind = Literal["march", "order", "answer", "edit", "aside"]
STEPS_OF_UNDO: tuple[UndoKind, ...] = ("march", "order")


class BaseAction(ABC):
    """Something that a user, or the schedule, asks for."""

    label: ClassVar[str]  # completes "Only a GM can…"
    undo_kind: ClassVar[UndoKind] = "order"
    gm_only: ClassVar[bool] = True
    secret: ClassVar[bool] = False  # only GMs may know that it was done

    def loses(self, ctx: Context) -> str:
        """Return what this would take away that its user could not undo, so that they are asked first."""
        return ""


class Order(BaseAction):
    """An action on the party itself."""

    @abstractmethod
    def apply(self, ctx: Context) -> None:
        """Change the party in any way, or raise a Refusal, which throws every change away."""


def play(ctx: Context, order: Order) -> None:
    """Apply an order, then run the clock until its task is done or someone is needed."""
    apply(ctx, order)
    run_clock(ctx)
    emit_recoveries(ctx)
    publish(ctx)


def apply(ctx: Context, order: Order) -> None:
    earlier = ctx.journey.before_hazard
    was = _what_a_reroll_restores(ctx.journey) if earlier else {}
    with ctx.editing():
        fit_to_the_map(ctx)
        order.apply(ctx)
    reconcile(ctx)
    if order.undo_kind != "answer":  # so that what it did is told before any check that it sets rolling
        check_health(ctx)
    journey = ctx.journey
    if earlier and journey.before_hazard is earlier:
        is_step = order.undo_kind in STEPS_OF_UNDO
        if is_step or (order.undo_kind == "edit" and _edited(was, _what_a_reroll_restores(journey))):
            journey.before_hazard = None  # a reroll would take this order back with it


def reconcile(ctx: Context) -> None:
    """Fit each member's harm, clocks and conditions to the rules in force, and the party to the map."""
    fit_to_the_map(ctx)
    now, rules, harm = ctx.journey.now, ctx.rules, ctx.harm
    for member in ctx.journey.members:
        body = member.body
        if (converted := harm.adopt(member)) and not body.dead:
            ctx.emit(converted)
            ctx.health_changed()
        harm.fit_hit_points(member)
        if body.clocks or body.exposed_at:
            reconcile_clocks(member, rules)
        if body.conditions:
            body.conditions = {
                id: until for id, until in body.conditions.items() if id in rules.conditions and until > now
            }


def publish(ctx: Context) -> None:
    """Put into the state all that players are shown of the dice and the map."""
    publish_outlook(ctx)
    publish_ways_on(ctx)


def publish_outlook(ctx: Context) -> None:
    """Put the players' outlook into the state each day, so that nothing which they see needs the dice."""
    if not ctx.journey.outlook:
        ctx.journey.outlook = outlook(ctx.party, ctx.rules, ctx.dice)


def _what_a_reroll_restores(journey: Journey) -> dict[int | str, int]:
    wounds: dict[int | str, int] = {member.id: member.body.wounds for member in journey.members}
    return wounds | {"food": journey.food.amount, "water": journey.water.amount}


def _edited(before: dict[int | str, int], after: dict[int | str, int]) -> bool:
    return any(after.get(key, value) != value for key, value in before.items())


def run_clock(ctx: Context, pause_at: int = NEVER) -> None:
    """Run the clock. It can be paused at the end of the first step to reach a moment, and run on later."""
    journey = ctx.journey
    while True:
        if journey.prompts:
            _answer_unasked(ctx)
        if ctx.health_unchecked:
            check_health(ctx)
        if ctx.deadline_passed and (checks := journey.checks):
            roll_checks(ctx, checks, "deadline")
        elif journey.task is None or journey.prompts:
            break
        elif journey.now >= pause_at:
            return
        elif len(ctx.events) > MOST_EVENTS:
            ctx.stop_clock("too-many-events")
        else:
            march.step(ctx, journey.task)
    if journey.task and journey.task.left <= 0 and not journey.waiting:
        journey.task = None
    if not (ctx.all_fed or journey.checks):
        relieve_the_deprived(ctx, surroundings(ctx))


def _answer_unasked(ctx: Context) -> None:
    """Answer each prompt for which nobody need be asked. An answer may bring more prompts."""
    journey, seen = ctx.journey, set()
    while new := [prompt for prompt in journey.prompts if prompt.id not in seen]:
        for prompt in new:
            seen.add(prompt.id)
            _answer_if_unasked(ctx, prompt)


def _answer_if_unasked(ctx: Context, prompt: Prompt) -> None:
    if not prompt.still_stands(ctx):
        ctx.journey.close(prompt)
    elif isinstance(prompt, Check):
        if (
            ctx.imagined
            or prompt.member in ctx.journey.rolled_once
            or not prompt.answered_by(ctx.party)
            or ctx.harm.stage(ctx.living.by_id[prompt.member]) == COLLAPSED
        ):
            answer(ctx, prompt, "auto")
    elif isinstance(prompt, Ruling) and prompt.unattended and _is_unattended(ctx):
        settle(ctx, prompt, prompt.unattended)


def _is_unattended(ctx: Context) -> bool:
    task = ctx.journey.task
    return task is not None and task.unattended


def answer(ctx: Context, check: Check, by: Roller, face: int | None = None) -> None:
    """Roll an open check and apply what follows from it."""
    journey = ctx.journey
    journey.close(check)
    member = journey.member(check.member)
    if not resolve(ctx, member, check, by, face).passed and not check.challenge.blind:
        announce(ctx, member)


def roll_checks(ctx: Context, checks: list[Check], by: Roller | None = None) -> None:
    """Roll checks. One roll stands for a member's later checks in the period, if that is their mode."""
    for check in checks:
        seat = ctx.party.seats.get(check.member)
        own = seat is not None and ctx.user in seat.users
        answer(ctx, check, by or ("player" if own else "gm"))
        if by == "deadline" or (seat and seat.rolls == "once"):
            ctx.journey.rolled_once.add(check.member)


def settle(ctx: Context, ruling: Ruling, choice: str) -> None:
    with ctx.editing():
        ctx.journey.close(ruling)
        ruling.settle(ctx, choice)
