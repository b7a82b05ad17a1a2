"""What the clock waits for: a check, a ruling, or the GM's word to go on.

A new kind of ruling is one subclass of `Ruling`, and one renderer in `bot/cards/journey/prompts.py`.
"""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from pydantic import Field

from bot.rules.bounds import MOST_EFFECTS, Adjustment, Natural, Points, Text
from bot.rules.facts import Challenge, Edge, Modifier
from bot.rules.tagged import Tagged

if TYPE_CHECKING:
    from bot.rules.context import Context
    from bot.rules.state import Party

StopReason = Literal[
    "arrived", "encounter", "exhausted", "collapsed", "died", "nobody-can-walk", "no-progress", "capsized",
    "interrupted", "want-ahead", "exposure-ahead", "member-left", "too-many-days", "too-many-events",
    "badly-exhausted",
    "something-here", "way-blocked",
]  # fmt: skip


@dataclass(slots=True, kw_only=True)
class Prompt(Tagged):
    """Something that must be answered before time passes. `member` is whom it is about, or 0."""

    urgency: ClassVar[int] = 1  # only the most urgent kind is asked at a time
    blocks_orders: ClassVar[bool] = True

    id: Natural = field(default=0, compare=False)  # never used twice in a party
    member: Natural = 0

    def answered_by(self, party: "Party") -> list[int]:
        """Return the users who are asked."""
        return party.gms

    def public(self) -> "Prompt":
        """Return the prompt as players may know it."""
        return self

    def still_stands(self, ctx: "Context") -> bool:
        """Return whether it still needs an answer, after whatever has changed since it was asked."""
        return not self.member or self.member in ctx.living.by_id

    def refusal(self, ctx: "Context") -> str:
        """Return why an order that takes time must wait."""
        return "A GM must first answer the question on the card, or in /party status."


@dataclass(slots=True, kw_only=True)
class Check(Prompt):
    """A d20 roll that is due, with the member's numbers as they were when it fell due."""

    tag, urgency = "check", 3

    challenge: Challenge
    modifiers: Annotated[list[Modifier], Field(max_length=2 * MOST_EFFECTS)]  # each effect can add one
    target: Points
    bonus: Adjustment = 0  # from the GM
    edge: Edge | None = None  # from the GM

    @property
    def net_edge(self) -> Edge | None:
        """Advantage and disadvantage cancel out, however many causes each has."""
        edge = self.edge
        for modifier in self.modifiers:
            if edge and modifier.edge and modifier.edge != edge:
                return None
            edge = edge or modifier.edge
        return edge

    def answered_by(self, party: "Party") -> list[int]:
        seat = party.seats.get(self.member)
        return [seat.roller] if seat and seat.roller else []

    def refusal(self, ctx: "Context") -> str:
        return (
            f"The clock is waiting for {ctx.journey.names_of_rollers} to roll. "
            "A GM can roll for the rest from the card, or from /party status."
        )


@dataclass(slots=True, kw_only=True)
class Stop(Prompt):
    """The clock has stopped for the GM. Any order that takes time answers it."""

    tag, urgency, blocks_orders = "stop", 0, False

    reason: StopReason
    ordeal: Text = ""  # the name of the one that is about to do harm


@dataclass(slots=True, kw_only=True)
class Ruling(Prompt):
    """A choice for the GM. With nobody to ask, the engine takes `unattended`, or waits if that is None."""

    choices: ClassVar[tuple[str, ...]]
    unattended: ClassVar[str | None] = None

    def presumed(self, ctx: "Context") -> str:
        """Return the choice that forecasts and the odds take the GM to make."""
        return self.unattended or self.choices[0]

    def settle(self, ctx: "Context", choice: str) -> None:
        """Carry out one of the choices."""
        raise NotImplementedError
