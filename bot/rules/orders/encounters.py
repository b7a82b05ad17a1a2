"""The GM's say over encounters and watches."""

from dataclasses import dataclass, replace

from bot.rules.context import Context
from bot.rules.context.watches import people_on_their_feet
from bot.rules.engine import Order
from bot.rules.events.encounters import ChecksSet, EncounterRevealed, EncounterSkipped, WatchesSet
from bot.rules.orders.travel import GoOn
from bot.rules.refusal import Refusal
from bot.rules.state.encounters import CheckTime, Encounter, EncounterChecks, Lookout
from bot.rules.travel.encounters import meeting
from bot.rules.travel.encounters.typed import OFF, read_chance, read_times, read_watches
from bot.rules.words import folded, listed

USUAL_TIMES: tuple[CheckTime, ...] = ("morning", "afternoon", "night")
SHARED = ("shared", "auto", "default", "share", "clear")


def encounter_in_hand(ctx: Context, id: int | None = None) -> Encounter:
    """Return the encounter of this instant, which must be the one with that `id` if a button gives one."""
    encounter = ctx.journey.encounter
    if encounter is None:
        raise Refusal("That encounter is over. The journal has it, for GMs alone.")
    if id not in (None, encounter.id):
        raise Refusal("That card is out of date: the encounter has been rolled again since.")
    return encounter


def _unrevealed(ctx: Context, id: int) -> Encounter:
    encounter = encounter_in_hand(ctx, id)
    if encounter.revealed:
        raise Refusal("That encounter has already been revealed.")
    return encounter


@dataclass(frozen=True)
class SetChecks(Order):
    label, undo_kind = "set the encounter checks", "aside"
    chance: str
    times: str | None = None

    def apply(self, ctx: Context) -> None:
        party, chance = ctx.party, read_chance(self.chance)
        if chance is None:
            party.encounter_checks = None
        else:
            times = party.encounter_checks.times if party.encounter_checks else USUAL_TIMES
            party.encounter_checks = EncounterChecks(*chance, read_times(self.times) if self.times else times)
        ctx.emit(ChecksSet(party.encounter_checks))

    def loses(self, ctx: Context) -> str:
        checks = ctx.party.encounter_checks
        if checks and checks.times != USUAL_TIMES and not read_chance(self.chance):
            return f"Turning checks off forgets your times for them: {listed(list(checks.times), 9)}."
        return ""


@dataclass(frozen=True)
class SetWatches(Order):
    label, undo_kind = "set the watches", "aside"
    order: str | None = None
    lookout: Lookout | None = None

    def apply(self, ctx: Context) -> None:
        order = self._order(ctx)
        watches = replace(ctx.party.watches, order=order, lookout=self.lookout or ctx.party.watches.lookout)
        ctx.party.watches = watches
        ctx.emit(WatchesSet(None if order is None else len(order), watches.lookout))

    def loses(self, ctx: Context) -> str:
        if (order := ctx.party.watches.order) and self._order(ctx) != order:
            return "This replaces the order of watches that you set, and undo does not bring it back."
        return ""

    def _order(self, ctx: Context) -> tuple[tuple[int, ...], ...] | None:
        if self.order is None:
            return ctx.party.watches.order
        if (said := folded(self.order)) in SHARED:
            return None
        return () if said in OFF else read_watches(self.order, ctx.journey.members)


@dataclass(frozen=True)
class RollEncounter(Order):
    """Roll the table for here and now, in place of any encounter in hand. Players learn nothing of it."""

    label, undo_kind, secret = "roll an encounter", "aside", True

    def apply(self, ctx: Context) -> None:
        waiting = ctx.journey.encounter
        if waiting:
            meeting.redraw(ctx, waiting)
        else:
            encounter = Encounter(stirred=False, key=f"rolled {ctx.journey.now}")
            meeting.prepare(ctx, encounter, people_on_their_feet(ctx))


@dataclass(frozen=True)
class RerollEncounter(Order):
    label, undo_kind, secret = "reroll an encounter", "aside", True
    id: int

    def apply(self, ctx: Context) -> None:
        meeting.redraw(ctx, _unrevealed(ctx, self.id))


@dataclass(frozen=True)
class RevealEncounter(Order):
    """Tell the players what it is. The clock stays stopped, for the GM to play it out."""

    label, undo_kind = "reveal an encounter", "aside"
    id: int

    def apply(self, ctx: Context) -> None:
        encounter = _unrevealed(ctx, self.id)
        encounter.revealed = True
        ctx.emit(EncounterRevealed(encounter.drawn.text, encounter.feet))


@dataclass(frozen=True)
class SkipEncounter(Order):
    """Let it come to nothing, and go on if nothing else has stopped the clock."""

    label, undo_kind = "skip an encounter", "march"
    id: int

    def apply(self, ctx: Context) -> None:
        journey = ctx.journey
        if not _unrevealed(ctx, self.id).stirred:
            raise Refusal("The players know nothing of that encounter, so there is nothing to skip.")
        journey.encounter = None
        journey.prompts = [
            prompt for prompt in journey.prompts if not isinstance(prompt, meeting.LookoutCheck)
        ]
        ctx.emit(EncounterSkipped())
        if journey.stop and journey.stop.reason == "encounter" and not (journey.waiting or journey.in_scene):
            GoOn().apply(ctx)
