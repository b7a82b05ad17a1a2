"""Putting events in order on a card: briefly, or in full for Details and the journal."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

import bot.cards.words.aid_events
import bot.cards.words.encounter_events
import bot.cards.words.exploring_events
import bot.cards.words.world_events  # noqa: F401  (each registers its words)
from bot.cards.card import escape
from bot.cards.phrases import bonus, terrain_name, thanks_to, told, weather_words
from bot.cards.words.days import day_lines
from bot.cards.words.member_lines import Group, Line, Part, Series, shortened
from bot.cards.words.party_events import sentences
from bot.cards.words.rolls import environment_line, hazard_line
from bot.rules.clock import day_of, time_of
from bot.rules.events import Event, MemberEvent
from bot.rules.events.journey import EnvironmentRolled, HazardStruck, TimePassed
from bot.rules.events.members import (
    Became,
    ExhaustionChanged,
    Protected,
    Recovered,
    Rolled,
    RolledBlind,
    Underfed,
)
from bot.rules.facts import Challenge
from bot.rules.prompts import Check
from bot.rules.units import Units
from bot.rules.words import listed

# An open check, and the name of its member as the card is to show it.
OpenCheck = tuple[Check, str]
_EXHAUSTION = ("exhausted", "no-longer-exhausted")


def _marked(event: Event, line: str) -> str:
    """Show a GM which lines the players cannot see."""
    return f"🔒 {line}" if event.audience == "gms" else line


def _is_upgrade_of(challenge: Challenge, recorded: Challenge) -> bool:
    """Return whether a check is one that format 1 recorded, which kept only its title."""
    title = attrgetter("cause.name", "roll", "dc", "judged")
    return bool(recorded.wording) and not challenge.wording and title(recorded) == title(challenge)


class _Story:
    """Events sorted into parts as they are added."""

    def __init__(self, units: Units, full: bool) -> None:
        self.parts: list[Part] = []
        self.protected: dict[tuple[str, str], dict[str, None]] = {}  # names, by the threat and the guard
        self.recovered: list[Recovered] = []
        self._units, self._full = units, full
        self._groups: dict[Challenge, Group] = {}
        self._latest: Line | None = None
        self._levels_told: set[int] = set()  # the members whose exhaustion has been given as a number

    def group(self, challenge: Challenge) -> Group:
        if challenge not in self._groups:
            challenge = next((each for each in self._groups if _is_upgrade_of(challenge, each)), challenge)
        if challenge not in self._groups:
            last = next((part for part in reversed(self.parts) if part), None)
            earlier = last if isinstance(last, Group) and last.challenge.cause == challenge.cause else None
            self.parts.append(self._groups.setdefault(challenge, Group(challenge, earlier)))
        return self._groups[challenge]

    def add(self, event: Event) -> None:
        if isinstance(event, Underfed) and not self._full:
            return  # a card tells of fatigue points once they cost something
        if isinstance(event, ExhaustionChanged):
            self._levels_told.add(event.member)
            latest = self._latest
            if latest and latest.member == event.member and type(latest.events[0]) is Rolled:
                event = replace(event, cause=None)  # the check's heading has it
        elif isinstance(event, Became) and event.member in self._levels_told and event.what in _EXHAUSTION:
            return
        if isinstance(event, Rolled | RolledBlind):
            line = Line([event])
            self._latest = line if isinstance(event, Rolled) else None
            self.group(event.challenge).rolls.append(line)
        elif isinstance(event, Protected):
            self.protected.setdefault((event.threat, event.by), {})[escape(event.name)] = None
        elif isinstance(event, Recovered) and not self._full:
            self.recovered.append(event)
        elif isinstance(event, MemberEvent):
            if self._latest is None or self._latest.member != event.member:
                self._latest = Line([])
                self.parts.append(self._latest)
            self._latest.events.append(event)
        else:
            self._latest = None
            if isinstance(event, TimePassed | EnvironmentRolled | HazardStruck):
                self._groups = {}
            self.parts += [_marked(event, line) for line in _party_lines(event, self._units, self._full)]


def narrate(
    events: Sequence[Event], units: Units, *, full: bool, waiting: Sequence[OpenCheck] = ()
) -> list[str]:
    """Return lines for events, in order, and for the checks that are still open."""
    story = _Story(units, full)
    days = {} if full else day_lines(events, units)
    for event in events:
        # A day's line comes before whatever happened on it, which may be in the small hours.
        while days and isinstance(event, TimePassed) and min(days) <= day_of(event.end - 1):
            story.parts.append(days.pop(min(days)))
        story.add(event)
    for check, name in waiting:
        story.group(check.challenge).waiting[check.member] = name
    lines = []
    for part in story.parts if full else shortened(story.parts):
        lines += _lines_of(part, units, full)
    lines += recovery_line(story.recovered)
    for (threat, by), names in story.protected.items():
        who = listed(list(names), 100 if full else 4)
        lines.append(f"🛡️ Spared from {escape(threat.lower())} {escape(thanks_to(by))}: {who}")
    return [line for line in lines if line]


def _lines_of(part: Part, units: Units, full: bool) -> list[str]:
    match part:
        case Group():
            return part.lines(units, full)
        case Series():
            return part.lines(units)
        case Line():
            return [part.text(units, full)]
    return [part]


def recovery_line(events: Sequence[Recovered]) -> list[str]:
    """Return a line for the hit points that came back by themselves, and one for the subdual damage."""
    points: Counter[str] = Counter()
    subdual: Counter[str] = Counter()
    for event in events:
        points[escape(event.name)] += event.points
        subdual[escape(event.name)] += event.subdual
    found = {
        "Recovered": [f"{name} ({amount} hp)" for name, amount in points.items() if amount],
        "Recovered from subdual damage": [
            f"{amount} for {name}" for name, amount in subdual.items() if amount
        ],
    }
    return [f"💤 {what}: {listed(parts, 8)}" for what, parts in found.items() if parts]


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
    wind = f"{event.wind} ({bonus(event.ranged)} on ranged attacks)" if event.ranged else event.wind
    return escape(weather_words(event.temperature, event.rank, event.sky, wind, units))


def _party_lines(event: Event, units: Units, full: bool) -> list[str]:
    if isinstance(event, HazardStruck):
        return [hazard_line(event, units)]
    if not isinstance(event, TimePassed | EnvironmentRolled):
        return [told(sentence, event) for sentence in sentences(event, units)]
    if not full:
        return [""]  # a card sums these up in its heading, but they still part what came before and after
    if isinstance(event, EnvironmentRolled):
        return [f"`{time_of(event.at)}` {environment_line([event])}"]
    when = f"**{escape(units.dates.stretch(event.start, event.end))}**"
    parts = [when, escape(terrain_name(event.terrain, event.road)), event.activity]
    if event.miles:
        parts.append(units.distance.show(event.miles))
    if event.hexes:
        parts.append(f"reached {listed(event.hexes, 12)}")
    return [" · ".join(filter(None, [*parts, span_weather(event, units), supplies_used([event], units)]))]
