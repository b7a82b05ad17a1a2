"""Putting events in order on a card: briefly, or in full for Details and the journal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from bot.cards.card import escape
from bot.cards.challenges import terms
from bot.cards.member_events import amount_recovered, clause
from bot.cards.party_events import sentences
from bot.cards.phrases import cause_name, stretch, terrain_name, weather_words
from bot.cards.rolls import check_clause, environment_line, harm_clause, hazard_line
from bot.rules.clock import DAY, day_of
from bot.rules.events import Event, MemberEvent
from bot.rules.events.journey import EnvironmentRolled, HazardStruck, Quoted, TimePassed
from bot.rules.events.members import Harmed, Protected, Recovered, Rolled, RolledBlind
from bot.rules.facts import Challenge
from bot.rules.prompts import Check
from bot.rules.units import Units
from bot.rules.words import listed

# An open check, and the name of its member as the card is to show it.
OpenCheck = tuple[Check, str]


@dataclass(slots=True)
class _Line:
    """What happened to one member, as a run of clauses."""

    member: int
    name: str
    opening: str  # with {} for the name
    events: list[MemberEvent] = field(default_factory=list)
    clauses: list[str] = field(default_factory=list)
    failed: Challenge | None = None  # if the line begins with a failure

    def __str__(self) -> str:
        return f"{self.opening.format(escape(self.name))} {', '.join(self.clauses)}"


@dataclass(slots=True)
class _Group:
    """The rolls made against one check."""

    challenge: Challenge
    earlier: "_Group | None"  # the group just before, if it was the same check an interval earlier
    rolls: list[_Line] = field(default_factory=list)
    waiting: dict[int, str] = field(default_factory=dict)

    def _members(self) -> set[int]:
        return {line.member for line in self.rolls} | self.waiting.keys()

    def lines(self) -> list[str]:
        repeated = self.earlier is not None and self.earlier._members() >= self._members()
        name = "Again" if repeated else escape(cause_name(self.challenge.cause))
        lines = [
            f"**{name}:** {escape(terms(self.challenge, repeated=repeated))}",
            *map(str, self.rolls),
        ]
        return [*lines, f"⏳ {listed(list(self.waiting.values()), 12)}"] if self.waiting else lines


_Part = str | _Line | _Group


def _marked(event: Event, line: str) -> str:
    """Show a GM which lines the players cannot see."""
    return f"🔒 {line}" if event.audience == "gms" else line


class _Story:
    """Events sorted into parts as they are added."""

    def __init__(self, units: Units, full: bool) -> None:
        self.parts: list[_Part] = []
        self.protected: dict[tuple[str, str], dict[str, None]] = {}  # names, by the threat and the guard
        self.recovered: list[Recovered] = []
        self._units, self._full = units, full
        self._groups: dict[Challenge, _Group] = {}
        self._latest: _Line | None = None

    def group(self, challenge: Challenge) -> _Group:
        if challenge not in self._groups:
            last = next((part for part in reversed(self.parts) if part), None)
            earlier = last if isinstance(last, _Group) and last.challenge.cause == challenge.cause else None
            self.parts.append(self._groups.setdefault(challenge, _Group(challenge, earlier)))
        return self._groups[challenge]

    def add(self, event: Event) -> None:
        if isinstance(event, RolledBlind):
            self._latest = None
            line = _Line(event.member, event.name, "🎲 {}", clauses=[clause(event, self._units)])
            self.group(event.challenge).rolls.append(line)
        elif isinstance(event, Rolled):
            opening = _marked(event, "✅ {}" if event.passed else "❌ {}")
            self._latest = line = _Line(event.member, event.name, opening)
            line.clauses.append(check_clause(event))
            line.failed = None if event.passed else event.challenge
            self.group(event.challenge).rolls.append(line)
        elif isinstance(event, Protected):
            self.protected.setdefault((event.threat, event.by), {})[escape(event.name)] = None
        elif isinstance(event, Recovered) and not self._full:
            self.recovered.append(event)
        elif isinstance(event, MemberEvent):
            self._add_clause(event)
        else:
            self._latest = None
            if isinstance(event, TimePassed | EnvironmentRolled | HazardStruck):
                self._groups = {}
            self.parts += [_marked(event, line) for line in _party_lines(event, self._units, self._full)]

    def _add_clause(self, event: MemberEvent) -> None:
        line = self._latest
        if line is None or line.member != event.member:
            self._latest = line = _Line(event.member, event.name, "**{}**")
            self.parts.append(line)
        line.events.append(event)
        if isinstance(event, Harmed):
            line.clauses.append(harm_clause(event, line.failed, full=self._full))
        else:
            line.clauses.append(escape(clause(event, self._units)))


def narrate(
    events: Sequence[Event], units: Units, *, full: bool, waiting: Sequence[OpenCheck] = ()
) -> list[str]:
    """Return lines for events, in order, and for the checks that are still open."""
    story = _Story(units, full)
    for event in events if full else _dated(events):
        story.add(event)
    for check, name in waiting:
        story.group(check.challenge).waiting[check.member] = name
    lines = []
    for part in story.parts if full else _merged(story.parts):
        lines += part.lines() if isinstance(part, _Group) else [str(part)]
    lines += recovery_line(story.recovered)
    for (threat, by), names in story.protected.items():
        who = listed(list(names), 100 if full else 4)
        lines.append(f"🛡️ Spared from {escape(threat.lower())} by {escape(by)}: {who}")
    return [line for line in lines if line]


def _dated(events: Sequence[Event]) -> Iterator[Event]:
    """Yield the events, and on a card that covers several days, the day before each that is told of."""
    spans = [event for event in events if isinstance(event, TimePassed)]
    if not spans or spans[-1].end - spans[0].start <= DAY:
        yield from events
        return
    day, told = day_of(spans[0].start), 0
    for event in events:
        if isinstance(event, TimePassed):
            day = day_of(event.end)
        elif not isinstance(event, EnvironmentRolled | Protected | Recovered) and day != told:
            told = day
            yield Quoted(f"— Day {day} —")
        yield event


def _merged(parts: list[_Part]) -> list[_Part]:
    """Say once what happened alike to several members in a row."""
    merged: list[_Part] = []
    for facts, run in groupby(parts, _facts):
        alike = list(run)
        if facts and len(alike) > 1 and isinstance(first := alike[0], _Line):
            names = listed([part.name for part in alike if isinstance(part, _Line)], 8)
            alike = [_Line(0, names, "**{}**: each", first.events, first.clauses)]
        merged += alike
    return merged


def _facts(part: _Part) -> list[MemberEvent]:
    return [event.unnamed() for event in part.events] if isinstance(part, _Line) else []


def recovery_line(events: Sequence[Recovered]) -> list[str]:
    """Return one line for all natural healing, if there was any."""
    totals: dict[int, Recovered] = {}
    for event in events:
        total = totals.setdefault(event.member, Recovered(event.member, event.name))
        total.points += event.points
        total.subdual += event.subdual
    parts = [f"{escape(total.name)} ({amount_recovered(total)})" for total in totals.values()]
    return [f"💤 Recovered: {listed(parts, 8)}"] if parts else []


def supplies_used(spans: Sequence[TimePassed], units: Units) -> str:
    """Return "used 2 lb of food and 3 gal of water", leaving out an amount too small to show."""
    amounts = {"food": sum(span.food for span in spans), "water": sum(span.water for span in spans)}
    parts = [
        f"{units.of(supply).show(amount)} of {supply}"
        for supply, amount in amounts.items()
        if round(units.of(supply).convert(amount), 1)
    ]
    return f"used {' and '.join(parts)}" if parts else ""


def span_weather(event: TimePassed, units: Units) -> str:
    wind = f"{event.wind} (ranged {event.ranged:+})" if event.ranged else event.wind
    return escape(weather_words(event.temperature, event.rank, event.sky, wind, units))


def _party_lines(event: Event, units: Units, full: bool) -> list[str]:
    if isinstance(event, HazardStruck):
        return [hazard_line(event, units)]
    if not isinstance(event, TimePassed | EnvironmentRolled):
        return [escape(sentence) for sentence in sentences(event, units)]
    if not full:
        return [""]  # a card sums these up in its heading, but they still part what came before and after
    if isinstance(event, EnvironmentRolled):
        return [environment_line([event])]
    parts = [f"**{stretch(event.start, event.end)}**", escape(terrain_name(event.terrain, event.road))]
    parts.append(event.activity)
    if event.miles:
        parts.append(units.distance.show(event.miles))
    return [" · ".join(filter(None, [*parts, span_weather(event, units), supplies_used([event], units)]))]
