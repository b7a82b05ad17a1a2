"""Cutting a long story down to one card, and saying so."""

from collections import Counter
from collections.abc import Sequence

from bot.cards.card import escape
from bot.cards.narration import hazard_line, narrate
from bot.rules.clock import day_of
from bot.rules.events import (
    Changed,
    Event,
    Harmed,
    Noted,
    Personal,
    Rolled,
    Spared,
    Struck,
)
from bot.rules.units import Units
from bot.rules.words import counted, listed

ROOM_ON_A_CARD = 1500


def fit(events: Sequence[Event], units: Units, waiting: Sequence[tuple[str, str]] = ()) -> list[str]:
    """Return lines that fit on a card: every roll if there is room, or else a digest that says it is one."""
    routine = [event for event in events if _is_routine(event)]
    told, tallies = events, []
    if len(routine) > 2:  # a voyage's navigation would crowd out all that happened on it
        told, tallies = [event for event in events if not _is_routine(event)], _digest(routine)
    if sum(isinstance(event, Rolled | Harmed) for event in told) <= 60:
        lines = tallies + narrate(told, units, full=False, waiting=waiting)
        if sum(map(len, lines)) <= ROOM_ON_A_CARD:
            return lines
    # The latest rolls that people made stay in full: whoever just tapped Roll wants to see theirs.
    by_hand = [
        at
        for at, event in enumerate(events)
        if isinstance(event, Rolled) and event.by not in ("auto", "routine")
    ][-3:]
    own = [event for at in by_hand for event in _with_consequences(events, at)]
    latest = narrate(own, units, full=False, waiting=waiting)
    lines = _within(_digest(events), ROOM_ON_A_CARD - 500) + _within(latest, 900)
    return [*lines, "*This is a summary. Details has every roll.*"]


def _is_routine(event: Event) -> bool:
    return isinstance(event, Rolled) and event.by == "routine"


def _with_consequences(events: Sequence[Event], at: int) -> list[Event]:
    first, found = events[at], [events[at]]
    for event in events[at + 1 : at + 5]:
        if not (
            isinstance(event, Harmed | Changed)
            and isinstance(first, Personal)
            and event.member == first.member
        ):
            break
        found.append(event)
    return found


def _digest(events: Sequence[Event]) -> list[str]:
    hazards: list[str] = []
    notes: dict[str, None] = {}
    rolls: dict[str, Counter[bool]] = {}
    harm: Counter[str] = Counter()
    changes: dict[str, dict[str, None]] = {}
    for event in events:
        if isinstance(event, Struck):
            hazards.append(f"{escape(event.name)} (day {day_of(event.at)})")
        elif isinstance(event, Noted):
            notes[event.text] = None
        elif isinstance(event, Rolled):
            rolls.setdefault(event.title.rpartition(": ")[0], Counter())[event.passed] += 1
        elif isinstance(event, Harmed):
            harm[event.name] += event.points
        elif isinstance(event, Changed):
            changes.setdefault(event.text, {})[event.name] = None
        elif isinstance(event, Spared):
            changes.setdefault(f"is spared from {event.threat.lower()} by {event.by}", {})[event.name] = None
    lines = [f"⚠️ {listed(hazards[:-1], 4)}, and then:"] if len(hazards) > 1 else []
    lines += [hazard_line(event) for event in events if isinstance(event, Struck)][-1:]
    lines += [
        f"**{escape(name)}:** {tally[True]} passed, {tally[False]} failed" for name, tally in rolls.items()
    ]
    if harm:
        lines.append(
            "Damage: " + escape(listed([f"{name} ({points:,})" for name, points in harm.most_common()]))
        )
    grave = sorted(changes.items(), key=lambda change: change[0] not in ("dies", "collapses", "is exhausted"))
    told = [escape(f"{listed(list(names), 4)}{': each' * (len(names) > 1)} {text}") for text, names in grave]
    return lines + told[:3] + [escape(note) for note in notes] + told[3:]


def _within(lines: list[str], room: int) -> list[str]:
    for at, line in enumerate(lines):
        room -= len(line)
        if room < 0:
            return [*lines[:at], f"… and {counted(len(lines) - at, 'more line')}"]
    return lines
