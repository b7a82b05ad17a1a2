"""Undo restores a stored journey, or the whole party that a save replaced.

It never replays orders, so a later change to a rule cannot rewrite history.
"""

from dataclasses import dataclass, replace

from bot.play.action import ActionScope, AdminAction
from bot.play.damage import load_if_sound
from bot.play.events import Undone
from bot.play.record import UNDO_LEVELS, PartyRecord
from bot.play.replacing import put_in_place
from bot.rules.orders.rule_sets import refit_races
from bot.rules.refusal import Refusal
from bot.rules.rulebook import rulebook
from bot.rules.words import counted, listed
from bot.store.journal import UndoStep


class EditsWouldGo(Refusal):
    """Undo would also take back later changes. `stamp` lets a button confirm just this undo."""

    def __init__(self, changes: str, stamp: int) -> None:
        super().__init__(f"Nothing is undone yet. Undo would also take back {changes}.")
        self.stamp = stamp


@dataclass(frozen=True)
class Undo(AdminAction):
    """Take back the latest order and its answers. The service supplies `step`."""

    label = "undo"
    confirmed_at: int | None = None
    step: UndoStep | None = None

    def of(self, step: UndoStep | None) -> "Undo":
        return replace(self, step=step)

    def arrange(self, scope: ActionScope) -> None:
        record, ctx, step = scope.record, scope.ctx, self.step
        versions = record.versions
        if step is None or not record.undo_steps:
            raise Refusal(f"There is nothing to undo. Undo reaches back {UNDO_LEVELS} orders at most.")
        if (earlier := load_if_sound(step.before)) is None:
            raise Refusal("The undo history is damaged at this point, so I cannot go further back.")
        if earlier.replacements == record.replacements:
            if changes := _also_taken_back(step, earlier, record):
                self._require_confirmed(changes, versions.entry)
            ctx.rewind_to(earlier.party.journey)
            refit_races(ctx, rulebook(earlier.party.settings))  # the settings are outside undo
            versions.outdate_all()
        else:
            if step.number != versions.entry:
                self._require_confirmed(
                    "any change to members, settings, weather, GMs or the schedule since the import",
                    versions.entry,
                )
            _bring_back(scope, earlier)
        record.undo_steps.pop()
        ctx.emit(Undone(step.label, ctx.journey.now))

    def _require_confirmed(self, changes: str, entry: int) -> None:
        if self.confirmed_at != entry:
            raise EditsWouldGo(changes, entry)


def _also_taken_back(step: UndoStep, earlier: PartyRecord, record: PartyRecord) -> str:
    """Return what would go with a step that is no part of it, if anything would."""
    parts = []
    if edits := step.since["edit"]:
        then, now = ({m.id: m.name for m in each.party.journey.members} for each in (earlier, record))
        moves = [f"{now[id]} joining" for id in now if id not in then]
        moves += [f"{then[id]} leaving" for id in then if id not in now]
        such = f", including {listed(moves, 4)}" if moves else " to members' stats, gear or hit points"
        parts.append(f"{counted(edits, 'later change')}{such}")
    if step.undo_kind == "order" and step.since["answer"] and earlier.party.journey.waiting:
        parts.append("the rolls and rulings made since, which answered an earlier order")
    return ", and ".join(parts)


def _bring_back(scope: ActionScope, earlier: PartyRecord) -> None:
    """Restore the whole party that a save replaced. Ticks that it has missed are skipped."""
    record = scope.record
    put_in_place(scope, earlier.party)
    record.schedule, record.held_for = earlier.schedule, earlier.held_for
    if record.schedule:
        record.schedule.next_tick = record.schedule.timetable.next_tick(scope.now)
    record.names = earlier.names | record.names
    record.replacements = earlier.replacements
