"""Putting house rules in force."""

from dataclasses import dataclass

from bot.play.turn import Errand, Turn
from bot.rules.coherence import lacking
from bot.rules.engine import proceed
from bot.rules.faults import refuse_any
from bot.rules.house import changes_between
from bot.rules.orders.travel import require_free_clock
from bot.rules.refusal import Refusal
from bot.rules.rulebook import tables_with
from bot.rules.run import Run
from bot.rules.words import counted


@dataclass(frozen=True)
class AdoptRules(Errand):
    """Replace the party's house rules. With none, it goes back to the standard tables."""

    label = "change the house rules"
    house: str

    def require_possible(self, run: Run) -> None:
        if self.house == run.settings.house:
            raise Refusal("Those rules are already in force, so there is nothing to change.")
        require_free_clock(run)  # an open check points into the tables
        refuse_any(
            lacking(tables_with(self.house), run.party, run.journey),
            "Those rules leave out something that is in use. Keep it, or first take it from the party.",
        )

    def arrange(self, turn: Turn) -> None:
        run = turn.run
        self.require_possible(run)
        changes = counted(len(changes_between(run.settings.house, self.house)), "change")
        run.settings.house = self.house
        # An earlier journey may stand on a terrain, or wait for a hazard, that these rules do not have.
        turn.game.marks.undoable, run.journey.before_hazard = 0, None
        run.refresh()
        run.note(
            f"New house rules are in force, with {changes}. /rules marks what is not standard."
            if self.house
            else "The standard rules are in force again."
        )
        proceed(run)  # the same wounds may now be exhaustion, or death's door
