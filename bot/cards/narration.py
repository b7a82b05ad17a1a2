"""Events in words: briefly for a card, or in full for Details and the journal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from bot.cards.card import escape
from bot.rules.clock import DAY, day_of, time_of
from bot.rules.events import Changed, Environment, Event, Harmed, Noted, Passed, Rolled, Spared, Struck
from bot.rules.units import Units
from bot.rules.words import listed

DICE_ON_A_CARD = 3
_BY = {"physical": " (own die)", "gm": " (GM rolled)", "deadline": " (⏰ rolled automatically)"}


def stretch(start: int, end: int) -> str:
    """Return "Day 3, 16:00 to 18:00"."""
    text = f"Day {day_of(start)}, {time_of(start)}"
    if day_of(end) != day_of(start):
        return f"{text} to day {day_of(end)}, {time_of(end)}"
    return text if time_of(end) == time_of(start) else f"{text} to {time_of(end)}"


def signed(amount: int) -> str:
    return f"{'−' if amount < 0 else '+'} {abs(amount)}"


def weather_words(temperature: int, rank: str, sky: str, wind: str, units: Units) -> str:
    return escape(" · ".join(filter(None, (f"{units.temperature.show(temperature)}, {rank}", sky, wind))))


def _roll(event: Rolled) -> str:
    die = (
        f"**{event.face}**"
        if len(event.faces) == 1
        else f"**{event.face}** (of {event.faces[0]} and {event.faces[1]})"
    )
    terms = "".join(f" {signed(amount)} {escape(name)}" for name, amount in event.modifiers)
    text = f"{die}{terms} = {str(event.total).replace('-', '−')}" if terms else die
    if event.under:
        text += f" against Con {event.target}"
    elif f"DC {event.target}" not in event.title:
        text += f" against {event.target}"
    if not event.under and event.passed != (event.total >= event.target):
        text += f", a natural {event.face}"
    return text + _BY.get(event.by, "")


def _harm(event: Harmed, full: bool, failed: str) -> str:
    """Return "takes 11 subdual (3d6: 4 5 2)", less whatever the title of the `failed` check has said."""
    kind = "subdual" if event.subdual else "damage"
    said = not full and failed.endswith(f"or {event.dice} {kind}")
    notes = [] if failed or event.cause == "Injury" else [escape(event.cause.lower())]
    shown = len(event.faces) > 1 and (full or len(event.faces) <= DICE_ON_A_CARD)
    dice = [event.dice * (bool(event.faces) and not said), " ".join(map(str, event.faces)) if shown else ""]
    notes += [
        ": ".join(filter(None, dice)),
        f"halved by {escape(event.halved_by)}" if event.halved_by else "",
    ]
    text = f"takes **{event.points}**{' subdual' * (event.subdual and not said)}"
    return f"{text} ({', '.join(filter(None, notes))})" if any(notes) else text


def hazard_line(event: Struck) -> str:
    roll = "The GM's hazard" if event.forced else f"Hazard d{event.sides}"
    about = escape(f"{event.text} {event.effect}".strip())
    return f"⚠️ {roll}: **{event.face}, {escape(event.name)}.** {about}"


def _span(event: Passed, units: Units) -> str:
    miles = f" · {units.distance.show(event.miles)}" if event.miles else ""
    weather = weather_words(event.temperature, event.rank, event.sky, event.wind, units)
    return (
        f"**{stretch(event.start, event.end)}** · {escape(event.terrain)} · {event.activity}{miles} · "
        f"{weather}"
    )


@dataclass(slots=True)
class _Line:
    """What happened to one member, as a run of clauses."""

    member: int
    name: str
    opening: str  # with {} for the name
    clauses: list[str]
    failed: str = ""  # the title of the check, if the line begins with a failure

    def __str__(self) -> str:
        return f"{self.opening.format(escape(self.name))} {', '.join(self.clauses)}"


@dataclass(slots=True)
class _Group:
    """The rolls made against one check."""

    title: str
    again: bool  # the group before it was the same check, an interval earlier
    lines: list[_Line] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        name, _, terms = escape(self.title).rpartition(": ")
        test, comma, stakes = terms.partition(", ")
        if self.again and comma:
            name, terms = "Again", stakes if stakes.startswith("DC") else f"{test}, {stakes}"
        waiting = [f"⏳ {listed(self.waiting, 12)}"] if self.waiting else []
        return "\n".join([f"**{name}:** {terms}", *map(str, self.lines), *waiting])


def narrate(
    events: Sequence[Event], units: Units, *, full: bool, waiting: Sequence[tuple[str, str]] = ()
) -> list[str]:
    """Return lines for events, in order. `waiting` gives the title and the member of each open check."""
    parts: list[str | _Line | _Group] = []
    groups: dict[str, _Group] = {}
    spared: dict[tuple[str, str], dict[str, None]] = {}
    latest: _Line | None = None

    def group(title: str) -> _Group:
        if title not in groups:
            last = next((part for part in reversed(parts) if part), None)
            again = isinstance(last, _Group) and last.title.rpartition(": ")[0] == title.rpartition(": ")[0]
            parts.append(groups.setdefault(title, _Group(title, again)))
        return groups[title]

    for event in events if full else _dated(events):
        if isinstance(event, Rolled):
            opening = "✅ {}" if event.passed else "❌ {}"
            latest = _Line(
                event.member, event.name, opening, [_roll(event)], "" if event.passed else event.title
            )
            group(event.title).lines.append(latest)
        elif isinstance(event, Spared):
            spared.setdefault((event.threat, event.by), {})[escape(event.name)] = None
        elif isinstance(event, Harmed | Changed):
            if latest is None or latest.member != event.member:
                parts.append(latest := _Line(event.member, event.name, "**{}**", []))
            latest.clauses.append(
                _harm(event, full, latest.failed) if isinstance(event, Harmed) else escape(event.text)
            )
        else:
            latest = None
            if not isinstance(event, Noted):
                groups = {}
            parts.append(_party_line(event, units, full))
    for title, name in waiting:
        group(title).waiting.append(name)

    parts = parts if full else _merged(parts)
    lines = [line for part in parts for line in str(part).split("\n")]
    for (threat, by), names in spared.items():
        who = listed(list(names), 100 if full else 4)
        lines.append(f"🛡️ Spared from {escape(threat.lower())} by {escape(by)}: {who}")
    return [line for line in lines if line]


def _dated(events: Sequence[Event]) -> Iterator[Event]:
    """Yield the events, and on a card that covers several days, the day before each that is told of."""
    spans = [event for event in events if isinstance(event, Passed)]
    if not spans or spans[-1].end - spans[0].start <= DAY:
        yield from events
        return
    day, told = day_of(spans[0].start), 0
    for event in events:
        if isinstance(event, Passed):
            day = day_of(event.end)
        elif not isinstance(event, Environment | Spared) and day != told:
            told = day
            yield Noted(f"— Day {day} —")
        yield event


def _merged(parts: list[str | _Line | _Group]) -> list[str | _Line | _Group]:
    """Say once what is said of several members in a row."""
    merged: list[str | _Line | _Group] = []
    for clauses, run in groupby(parts, lambda part: part.clauses if isinstance(part, _Line) else None):
        alike = list(run)
        if clauses and len(alike) > 1:
            names = listed([part.name for part in alike if isinstance(part, _Line)], 8)
            alike = [_Line(0, names, "**{}**: each", clauses)]
        merged += alike
    return merged


def _party_line(event: Passed | Environment | Struck | Noted, units: Units, full: bool) -> str:
    if isinstance(event, Noted):
        return escape(event.text)
    if isinstance(event, Struck):
        return hazard_line(event)
    if not full:
        return ""  # a card sums these up in its heading
    return _span(event, units) if isinstance(event, Passed) else environment_line([event])


def environment_line(rolls: list[Environment]) -> str:
    hazards = sum(roll.triggered for roll in rolls)
    outcome = "no hazard" if not hazards else "a hazard" if hazards == 1 else f"{hazards} hazards"
    if len(rolls) > 30:
        return f"Environment d{rolls[0].sides}: {len(rolls)} rolls, {outcome}"
    return f"Environment d{rolls[0].sides}: **{', '.join(str(roll.face) for roll in rolls)}**, {outcome}"
