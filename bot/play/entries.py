"""An action's journal entries, and what the card of each has to tell."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from bot.play.action import ActionScope
from bot.play.call import Pressed
from bot.play.documents import dump_events
from bot.play.record import PartyRecord, PublicRecord
from bot.rules.context import Context
from bot.rules.engine import STEPS_OF_UNDO, UndoKind
from bot.rules.events import Event, seen_by
from bot.rules.events.journey import EnvironmentRolled, TimePassed
from bot.rules.events.members import Protected
from bot.store.rows import Entry


@dataclass(slots=True)
class CardContent:
    """What one card has to tell."""

    record: PublicRecord
    ctx: Context
    events: list[Event]
    card: int
    asks: bool = False  # it shows the open checks or rulings, with their buttons
    pings: bool = False
    closed: bool = False  # a newer card carries on from it
    moment: int | None = None  # what it tells of, if the clock has moved on since
    now: int = 0  # real time
    warned: dict[str, int] = field(default_factory=dict)  # the record's, which drawing brings up to date


Present = Callable[[CardContent], str]


@dataclass(frozen=True, slots=True)
class Awaited:
    """The ids of the prompts that cards put to people, before an action and after it."""

    before: set[int]
    after: set[int]

    @property
    def has_new(self) -> bool:
        return not self.after <= self.before


def updates_pressed_card(record: PartyRecord, pressed: Pressed | None) -> bool:
    """An answer edits the open card's latest copy. From anywhere else it posts a newer copy."""
    versions = record.versions
    if pressed and pressed.open_card == versions.open_card and pressed.stamp >= versions.shown:
        return True
    versions.shown = versions.entry + 1
    return False


def entries_of(
    scope: ActionScope, undo_kind: UndoKind, awaited: Awaited, present: Present, *, secret: bool
) -> list[Entry]:
    entries = []
    for events, content in _card_contents(scope, undo_kind, awaited):
        content.events = seen_by(content.events, gm=secret)
        content.now = scope.now
        if not secret:  # what only a GM has read is still news to the table
            content.warned = scope.record.warned
        post = None if scope.silent else present(content)
        place = scope.record.versions.entry, content.card, scope.ctx.journey.now
        entries.append(Entry(*place, scope.label, undo_kind, dump_events(events), post, secret))
    return entries


def _card_contents(
    scope: ActionScope, undo_kind: UndoKind, awaited: Awaited
) -> Iterator[tuple[list[Event], CardContent]]:
    """Number the action's entries and yield each one's own events, with what its card tells.

    An answer continues the card that asked for it. But an edit pings nobody, so if the march then
    needs someone new, that card is closed and a second one carries on.
    """
    record, events, versions = scope.record, scope.ctx.events, scope.record.versions
    public, asks_anew = record.public(), awaited.has_new
    content = partial(CardContent, public, public.context(scope.ctx.user))
    versions.entry += 1
    if undo_kind in STEPS_OF_UNDO:
        versions.ordered = versions.entry
    if undo_kind == "march":
        versions.moved = versions.entry

    if undo_kind == "answer":
        cut = _end_of_answer(events) if asks_anew else len(events)
        answer, events = events[:cut], events[cut:]
        record.open_events += answer
        moment = next((event.start for event in scope.ctx.events if isinstance(event, TimePassed)), None)
        yield (
            answer,
            content(record.open_events, versions.open_card, not asks_anew, closed=asks_anew, moment=moment),
        )
        if asks_anew:
            versions.entry += 1
    if asks_anew:
        record.open_events, versions.open_card, versions.asked = events, versions.entry, versions.entry
        yield events, content(events, versions.entry, asks=True, pings=True)
    elif undo_kind != "answer":
        if awaited.after != awaited.before:
            record.open_events += events
        yield events, content(events, versions.entry, asks=scope.nudge, pings=scope.nudge)
    if not scope.ctx.journey.waiting:
        record.open_events = []


def _end_of_answer(events: list[Event]) -> int:
    """Return the index at which the march goes on."""
    goes_on = TimePassed | EnvironmentRolled | Protected
    return next((at for at, event in enumerate(events) if isinstance(event, goes_on)), len(events))
