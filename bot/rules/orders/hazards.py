"""The GM's say over hazards."""

from dataclasses import dataclass

from bot.rules import hazards
from bot.rules.clock import when
from bot.rules.engine import Order
from bot.rules.orders.travel import require_free_clock
from bot.rules.refusal import Refusal
from bot.rules.run import Run


def take_back_hazard(run: Run) -> None:
    """Return to the moment before the latest hazard, keeping any changes to who the members are."""
    current, earlier = run.journey, run.journey.before_hazard
    if earlier is None:
        raise Refusal(
            "There is no hazard to take back. One can be rerolled or dismissed until the next order."
        )
    bodies = {member.id: member.body for member in earlier.members}
    for member in current.members:
        member.body = bodies.get(member.id, member.body)
    earlier.members = current.members
    run.journey = run.party.journey = earlier
    run.refresh()
    if earlier.now < current.now:
        run.note(f"Back to {when(earlier.now)}.")


@dataclass(frozen=True)
class ForceHazard(Order):
    """Bring on a hazard. It replaces the latest if that is unanswered, or if no roll is given."""

    label, nature = "force a hazard", "march"
    roll: int | None = None

    def apply(self, run: Run) -> None:
        rows, journey = len(run.rules.tables.hazards), run.journey
        if self.roll is not None and not 1 <= self.roll <= rows:
            raise Refusal(f"The hazard table runs from 1 to {rows}.")
        unanswered = journey.shelter_offer or any(check.purpose == "hazard" for check in journey.checks)
        if journey.before_hazard and (self.roll is None or unanswered):
            run.note("The GM replaces the hazard.")
            take_back_hazard(run)
        else:
            require_free_clock(run)
        run.journey.covered.clear()
        hazards.strike(run, self.roll)


@dataclass(frozen=True)
class RerollHazard(Order):
    label, nature = "reroll a hazard", "march"

    def apply(self, run: Run) -> None:
        run.note("The GM rerolls the hazard.")
        take_back_hazard(run)
        hazards.strike(run)


@dataclass(frozen=True)
class DismissHazard(Order):
    label, nature = "dismiss a hazard", "march"

    def apply(self, run: Run) -> None:
        run.note("The GM dismisses the hazard.")
        take_back_hazard(run)


@dataclass(frozen=True)
class FaceWeather(Order):
    label, nature = "choose whether to shelter", "answer"
    shelter: bool

    def apply(self, run: Run) -> None:
        if run.journey.shelter_offer is None:
            raise Refusal("That choice has already been made.")
        hazards.face_weather(run, self.shelter)
