"""Cutting a long story down to one card, and saying so."""

from collections import Counter
from collections.abc import Sequence

from bot.cards.card import escape
from bot.cards.phrases import cause_name
from bot.cards.words.days import day_lines
from bot.cards.words.exhaustion import with_gains_joined
from bot.cards.words.member_events import clause
from bot.cards.words.narration import OpenCheck, narrate, recovery_line
from bot.cards.words.party_events import sentences
from bot.cards.words.rolls import hazard_line, left_clause
from bot.play.events import ScheduleChanged
from bot.rules.events import Event, MemberEvent
from bot.rules.events.journey import EnvironmentRolled, HazardStruck, TerrainEntered, TimePassed
from bot.rules.events.members import (
    Became,
    ExhaustionChanged,
    Harmed,
    Protected,
    Recovered,
    Rolled,
    RolledBlind,
    Underfed,
)
from bot.rules.events.settings import ClimateKept
from bot.rules.facts import Cause
from bot.rules.units import Units
from bot.rules.words import counted, listed

ROOM_ON_A_CARD = 1500
MOST_ROLLS_TOLD = 60
_GRAVE = ("died", "collapsed", "exhausted")


def fit(
    events: Sequence[Event],
    units: Units,
    waiting: Sequence[OpenCheck] = (),
    whole_in: str = "Details, or the journal,",
) -> list[str]:
    """Return lines that fit on a card: every roll if there is room, or else a digest that says it is one."""
    events, unseen = _with_less_of_the_map(events)
    routine = [event for event in events if _is_routine(event)]
    told, tallies = events, unseen
    if len(routine) > 2:  # a voyage's navigation would crowd out all that happened on it
        told, tallies = [event for event in events if not _is_routine(event)], unseen + _tallies(routine)
    if sum(isinstance(event, Rolled | Harmed) for event in told) <= MOST_ROLLS_TOLD:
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
    lines = [*day_lines(events, units).values(), *unseen]
    lines += _within(_digest(events, units), ROOM_ON_A_CARD - 500) + _within(latest, 900)
    return [*lines, f"*This is a summary. {whole_in} has every roll.*"]


def _with_less_of_the_map(events: Sequence[Event]) -> tuple[Sequence[Event], list[str]]:
    """Leave out what a course brings at every hex or every day, and return a line for its blind rolls."""
    blind = [event for event in events if isinstance(event, RolledBlind) and event.by == "routine"]
    left_out = {id(event) for event in blind}
    if any(isinstance(event, TimePassed) and event.hexes for event in events):
        for kind in (TerrainEntered, ClimateKept):  # the heading and the picture have the earlier ones
            left_out.update([id(event) for event in events if isinstance(event, kind)][:-1])
    if not left_out:
        return events, []
    rolls = Counter((event.name, cause_name(event.challenge.cause).lower()) for event in blind)
    lines = [
        escape(f"🎲 {name} makes {'a blind roll' if times == 1 else f'{times} blind rolls'} for {cause}")
        for (name, cause), times in rolls.items()
    ]
    return [event for event in events if id(event) not in left_out], lines


def _is_routine(event: Event) -> bool:
    return isinstance(event, Rolled) and event.by == "routine"


def _with_consequences(events: Sequence[Event], at: int) -> list[Event]:
    first, found = events[at], [events[at]]
    assert isinstance(first, Rolled)
    for event in events[at + 1 : at + 5]:
        if not isinstance(event, MemberEvent) or isinstance(event, Rolled | Protected | Recovered):
            break
        if event.member != first.member:
            break
        found.append(event)
    return found


def _digest(events: Sequence[Event], units: Units) -> list[str]:
    hazards = [event for event in events if isinstance(event, HazardStruck)]
    lines = []
    if earlier := [escape(f"{hazard.name} ({units.dates.day_at(hazard.at)})") for hazard in hazards[:-1]]:
        lines.append(f"⚠️ {listed(earlier, 4)}, and then:")
    lines += [hazard_line(hazard, units) for hazard in hazards[-1:]]
    changes = _changes(events, units)
    recovered = recovery_line([event for event in events if isinstance(event, Recovered)])
    return [
        *_notes([event for event in events if isinstance(event, ScheduleChanged)], units),
        *lines,
        *_tallies(events),
        *_damage(events),
        *recovered,
        *changes[:3],
        *_notes([event for event in events if not isinstance(event, ScheduleChanged)], units),
        *changes[3:],
    ]


def _tallies(events: Sequence[Event]) -> list[str]:
    rolls: dict[Cause, Counter[bool]] = {}
    for event in events:
        if isinstance(event, Rolled):
            rolls.setdefault(event.challenge.cause, Counter())[event.passed] += 1
    return [
        f"**{escape(cause_name(cause))}:** {tally[True]} passed, {tally[False]} failed"
        for cause, tally in rolls.items()
    ]


def _damage(events: Sequence[Event]) -> list[str]:
    harm: Counter[str] = Counter()
    latest: dict[str, Harmed] = {}
    for event in events:
        if isinstance(event, Harmed):
            harm[event.name] += event.points
            latest[event.name] = event
        elif isinstance(event, Recovered):  # so what the harm left them with is no longer true
            latest.pop(event.name, None)
    parts = []
    for name, points in harm.most_common():
        left = left_clause([latest[name]]) if name in latest else ""
        parts.append(f"{name} ({points:,}, {left})" if left else f"{name} ({points:,})")
    return [f"Damage: {escape(listed(parts))}"] if parts else []


def _changes(events: Sequence[Event], units: Units) -> list[str]:
    """Return a line for each thing that happened to members, other than rolls and damage, gravest first."""
    alike: dict[str, tuple[MemberEvent, dict[str, None]]] = {}
    for event in with_gains_joined(events):
        if isinstance(event, MemberEvent) and not isinstance(event, Rolled | Harmed | Recovered | Underfed):
            alike.setdefault(repr(event.unnamed()), (event, {}))[1][event.name] = None
    lines = []
    for event, names in sorted(alike.values(), key=lambda found: not _is_grave(found[0])):
        who = listed(list(names), 4)
        lines.append(escape(f"{f'{who}: each' if len(names) > 1 else who} {clause(event, units)}"))
    return lines


def _is_grave(event: MemberEvent) -> bool:
    if isinstance(event, ExhaustionChanged):
        return event.level > event.before
    return isinstance(event, Became) and event.what in _GRAVE


def _notes(events: Sequence[Event], units: Units) -> list[str]:
    told_elsewhere = MemberEvent | TimePassed | EnvironmentRolled | HazardStruck
    distinct = {repr(event): event for event in events if not isinstance(event, told_elsewhere)}
    return [escape(sentence) for event in distinct.values() for sentence in sentences(event, units)]


def _within(lines: list[str], room: int) -> list[str]:
    for at, line in enumerate(lines):
        room -= len(line)
        if room < 0:
            return [*lines[:at], f"… and {counted(len(lines) - at, 'more line')}"]
    return lines
