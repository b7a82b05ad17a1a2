"""Answers to what the clock is waiting for."""

from dataclasses import dataclass
from itertools import zip_longest

from bot.rules.bounds import FACE, TOTAL
from bot.rules.context import Context
from bot.rules.context.roster import choose, played_by
from bot.rules.engine import Order, answer, roll_checks, settle
from bot.rules.facts import Edge, Modifier
from bot.rules.prompts import Check, Ruling
from bot.rules.refusal import Refusal
from bot.rules.survival.checks import without_own_bonus

NOTHING_OPEN = "Nobody has a check to roll just now."


def open_checks(ctx: Context, who: str | None = None) -> list[Check]:
    """Return the open checks of those named, or else of the caller's characters."""
    journey = ctx.journey
    members = played_by(ctx.party, ctx.user) if who is None else choose(ctx, who)
    ids = {member.id for member in members}
    if found := [check for check in journey.checks if check.member in ids]:
        return found
    if not journey.checks:
        raise Refusal(NOTHING_OPEN)
    others = journey.names_of_rollers
    whose = "You have no open check" if who is None else "Nobody by that name has an open check"
    raise Refusal(f"{whose}. The clock is waiting for {others}, whose own players or a GM must roll.")


@dataclass(frozen=True)
class Roll(Order):
    """Roll the caller's open checks, or answer the first of them with dice that were rolled elsewhere.

    Each has its die's face, or the total that a sheet made of it, or both.
    """

    label, undo_kind, gm_only = "roll", "answer", False
    faces: tuple[int, ...] = ()
    who: str | None = None
    totals: tuple[int, ...] = ()

    def apply(self, ctx: Context) -> None:
        checks, given = open_checks(ctx, self.who), list(zip_longest(self.faces, self.totals))
        if not given:
            roll_checks(ctx, checks)
        if len(given) > len(checks):
            raise Refusal("One of those checks has been rolled in the meantime. Enter your dice again.")
        for check, (face, total) in zip(checks, given, strict=False):
            if face is not None and face not in FACE:
                raise Refusal(
                    f"A d20 shows 1 to 20, not {face}. Enter the face alone, and I add the modifiers. "
                    "Or say that it is a total."
                )
            if total is None:
                answer(ctx, check, "physical", face)
            else:
                _answer_with_total(ctx, check, total, face)


def takes_a_total(check: Check) -> bool:
    """A roll under Con has no bonus, so a sheet's total would count one against the member."""
    return check.challenge.judged != "under-con"


def _answer_with_total(ctx: Context, check: Check, total: int, face: int | None) -> None:
    if not takes_a_total(check):
        raise Refusal("This check is a d20 against the Con score, with no bonus. Enter the die alone.")
    if total not in TOTAL:
        raise Refusal(f"A total must be from {TOTAL.least} to {TOTAL.most}, not {total}.")
    check.modifiers = without_own_bonus(check)
    if face is None:
        answer(ctx, check, "total", total)
    else:
        check.modifiers.insert(0, Modifier("named", total - face, "sheet"))
        answer(ctx, check, "physical", face)


@dataclass(frozen=True)
class RollForRest(Order):
    label, undo_kind = "roll for the rest", "answer"

    def apply(self, ctx: Context) -> None:
        if not ctx.journey.checks:
            raise Refusal(NOTHING_OPEN)
        roll_checks(ctx, ctx.journey.checks)


@dataclass(frozen=True)
class MissDeadline(Order):
    """Roll for those who stayed silent. With a tick due, later checks are not asked for either."""

    label, undo_kind = "roll at the deadline", "answer"
    tick_due: bool = False

    def apply(self, ctx: Context) -> None:
        roll_checks(ctx, ctx.journey.checks, "deadline")
        ctx.deadline_passed = self.tick_due


@dataclass(frozen=True)
class Grant(Order):
    """Give open checks a bonus, advantage or disadvantage, in place of any given before."""

    label, undo_kind = "grant a bonus", "answer"
    who: str
    bonus: int | None = None
    edge: Edge | None = None

    def apply(self, ctx: Context) -> None:
        if self.bonus is None and self.edge is None:
            raise Refusal("Give a bonus, or advantage or disadvantage.")
        for check in open_checks(ctx, self.who):
            check.bonus, check.edge = self.bonus or 0, self.edge


@dataclass(frozen=True)
class GiveRuling(Order):
    """Make a choice on the open rulings of one kind: one member's, or with member 0, all of them."""

    label, undo_kind = "give a ruling", "answer"
    kind: str  # the ruling's tag
    choice: str
    member: int = 0

    def apply(self, ctx: Context) -> None:
        rulings = [
            prompt
            for prompt in ctx.journey.prompts
            if isinstance(prompt, Ruling)
            and prompt.tag == self.kind
            and self.member in (0, prompt.member)
            and self.choice in prompt.choices
        ]
        if not rulings:
            raise Refusal("That ruling has already been made.")
        for ruling in rulings:
            settle(ctx, ruling, self.choice)
