"""Blind rolls: a player rolls as usual, and only GMs learn the DC, the die and the outcome."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self

from bot.rules.context import Context
from bot.rules.context.surroundings import Surroundings
from bot.rules.events.members import Rolled, RolledBlind, Roller, SecretRoll
from bot.rules.facts import Challenge, Consequences
from bot.rules.prompts import Check
from bot.rules.refusal import Refusal
from bot.rules.state import Member
from bot.rules.survival import checks


@dataclass(slots=True, kw_only=True)
class BlindCheck(Check):
    """Each use is a subclass with a `tag` and a `settle`. The challenge's stakes are not applied."""

    @classmethod
    def of(
        cls, ctx: Context, member: Member, challenge: Challenge, here: Surroundings | None = None, **own: Any
    ) -> Self:
        """Return a member's check, for `ctx.ask` or `resolve`. `own` has the subclass's fields."""
        check = checks.check_for(ctx, member, replace(challenge, blind=True), here)
        return cls(**{part.name: getattr(check, part.name) for part in fields(check)}, **own)

    def settle(self, ctx: Context, rolled: Rolled) -> None:
        """Apply the outcome. Players must not be able to tell it from what follows.

        So change only what `public_view` leaves out, emit only events for GMs, and neither ask nor stop
        the clock on one outcome alone.
        """
        raise NotImplementedError

    def public(self) -> Check:
        # The DC and the modifiers can depend on a secret, such as where a lost party truly is.
        challenge = Challenge(self.challenge.cause, self.challenge.roll, 0, Consequences(), blind=True)
        seen = Check(id=self.id, member=self.member, challenge=challenge, modifiers=[], target=0)
        return replace(seen, bonus=self.bonus, edge=self.edge)


def resolve_blind(ctx: Context, member: Member, check: BlindCheck, by: Roller, rolled: Rolled) -> None:
    """Tell everyone that a roll was made and the GMs how it fell, and apply its outcome."""
    if by in ("physical", "total") and not ctx.by_gm:
        raise Refusal(
            f"{member.name}'s roll is blind, so only a GM may see the die. "
            "Press Roll, or use /check with no number."
        )
    ctx.emit(RolledBlind(member.id, member.name, check.public().challenge, by))
    ctx.emit(SecretRoll(**{part.name: getattr(rolled, part.name) for part in fields(rolled)}))
    check.settle(ctx, rolled)
