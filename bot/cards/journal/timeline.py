"""Stored entries as a story: when each thing happened, and which entries are worth telling."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from bot.cards.card import escape
from bot.play.damage import events_if_sound
from bot.play.notices import ClearNotice, KeepNotice
from bot.play.schedule.actions import HELD_TICK, REMINDER, AllowForDelay
from bot.rules.calendars.dates import Dates
from bot.rules.clock import day_of, time_of
from bot.rules.events import Event, seen_by
from bot.rules.events.journey import EnvironmentRolled, HazardStruck, Quoted, TimePassed
from bot.store.rows import Row

DAMAGED = "This entry is damaged, so I cannot read it."
_BOOKKEEPING = (REMINDER, KeepNotice.label, ClearNotice.label, AllowForDelay.label)


@dataclass(frozen=True, slots=True)
class Timed:
    """An event, the game time at which it happened or began, and its entry."""

    at: int
    event: Event
    row: Row


@dataclass(slots=True)
class Passage:
    """What one entry tells of one day. `index` counts the entry's days from 0."""

    row: Row
    index: int
    story: list[Timed]

    @property
    def start(self) -> int:
        return self.story[0].at

    def heading(self, dates: Dates) -> str:
        label = "held tick" if self.row.label == HELD_TICK else self.row.label
        text = f"{escape(dates.moment(self.start))} · {label}"
        if self.row.undone:
            text += " (undone)"
        return f"{text} (GMs only)" if self.row.secret else text


def events_of(row: Row, gm: bool) -> list[Event]:
    events = events_if_sound(row.events)
    return [Quoted(DAMAGED)] if events is None else seen_by(events, gm=gm)


def _own_time(event: Event) -> int | None:
    if isinstance(event, TimePassed):
        return event.start
    return event.at if isinstance(event, EnvironmentRolled | HazardStruck) else None


def timed(row: Row, gm: bool) -> list[Timed]:
    """Return an entry's events with their times. Few have their own, and the rest follow the clock."""
    events = events_of(row, gm)
    now = next((at for at in map(_own_time, events) if at is not None), row.moment)
    found = []
    for event in events:
        if (at := _own_time(event)) is not None:
            now = at
        found.append(Timed(now, event, row))
        if isinstance(event, TimePassed):
            now = event.end
    return found


def by_day(story: Iterable[Timed]) -> list[list[Timed]]:
    return [list(day) for _, day in groupby(story, lambda each: day_of(each.at))]


def passages(row: Row, gm: bool) -> list[Passage]:
    """Return an entry day by day. One with no events has no passage."""
    return [Passage(row, index, day) for index, day in enumerate(by_day(timed(row, gm)))]


def events_in(story: Iterable[Timed]) -> list[Event]:
    return [each.event for each in story]


def with_times(story: Iterable[Timed], tell: Callable[[list[Timed]], list[str]]) -> list[str]:
    """Return the lines that `tell` gives for each moment of a day, with the time before the first."""
    lines = []
    for at, moment in groupby(story, lambda each: each.at):
        if told := tell(list(moment)):
            lines += [f"`{time_of(at)}` {told[0]}", *told[1:]]
    return lines


def worth_telling(rows: Iterable[Row]) -> Iterator[Row]:
    """Leave out bookkeeping, and tell a run of alike held ticks once."""
    held = None
    for row in rows:
        if row.label in _BOOKKEEPING or (row.label == HELD_TICK and (row.moment, row.events) == held):
            continue
        held = (row.moment, row.events) if row.label == HELD_TICK else None
        yield row
