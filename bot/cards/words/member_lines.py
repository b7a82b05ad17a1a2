"""The lines that tell what happened to members, and the ways of saying it in fewer."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from bot.cards.card import escape
from bot.cards.phrases import cause_name, number, told
from bot.cards.words.challenges import series_terms, terms
from bot.cards.words.exhaustion import with_gains_joined
from bot.cards.words.member_events import clause
from bot.cards.words.rolls import check_clause, harm_clause, left_clause
from bot.rules.events import MemberEvent
from bot.rules.events.members import Harmed, Rolled, RolledBlind
from bot.rules.facts import Cause, Challenge
from bot.rules.units import Units
from bot.rules.words import listed

NAMES_IN_A_LINE = 8
ROLLS_TOLD_SINGLY = 8  # against one cause. With more, each member's share one line
CHECKS_IN_A_SERIES = 6


@dataclass(slots=True)
class Line:
    """What happened to one member. It may begin with a roll."""

    events: list[MemberEvent]
    alike: list["Line"] = field(default_factory=list)  # the lines of others, to whom the same happened

    @property
    def member(self) -> int:
        return self.events[0].member

    def text(self, units: Units, full: bool) -> str:
        first, lines = self.events[0], [self, *self.alike]
        names = escape(listed([line.events[0].name for line in lines], NAMES_IN_A_LINE))
        opening, failed = f"**{names}**: each" if self.alike else f"**{names}**", None
        if isinstance(first, Rolled):
            opening, failed = f"{_mark(first)} {names}", None if first.passed else first.challenge
        elif isinstance(first, RolledBlind):
            opening = f"🎲 {names}"
        clauses = []
        for at, event in enumerate(self.events):
            if isinstance(event, Rolled):
                clauses.append(check_clause(event, full=full))
            elif isinstance(event, Harmed):
                clauses.append(harm_clause(event, failed, full=full))
                if len(lines) <= NAMES_IN_A_LINE and (full or not _harms(self.events[at + 1 :])):
                    clauses.append(left_clause(_harms([line.events[at] for line in lines])))
            else:
                clauses.append(told(clause(event, units), event))
        lock = "🔒 " if first.audience == "gms" else ""
        return f"{lock}{opening} {', '.join(filter(None, clauses))}"


@dataclass(slots=True)
class Group:
    """The rolls made against one check."""

    challenge: Challenge
    earlier: "Group | None"  # the group just before, if it was the same check an interval earlier
    rolls: list[Line] = field(default_factory=list)
    waiting: dict[int, str] = field(default_factory=dict)

    def _members(self) -> set[int]:
        return {line.member for line in self.rolls} | self.waiting.keys()

    def lines(self, units: Units, full: bool) -> list[str]:
        repeated = self.earlier is not None and self.earlier._members() >= self._members()
        # A GM's line of a blind roll follows the players' line of the same one.
        name = "Again" if repeated and not self.challenge.blind else escape(cause_name(self.challenge.cause))
        lines = [f"**{name}:** {escape(terms(self.challenge, repeated=repeated))}"]
        lines += [line.text(units, full) for line in self.rolls]
        if self.waiting:
            lines.append(f"⏳ Still to roll: {listed(list(self.waiting.values()), 12)}")
        return lines


@dataclass(slots=True)
class Series:
    """Checks against one cause, one interval after another, told in a line for each member."""

    groups: list[Group]

    def lines(self, units: Units) -> list[str]:
        challenges = [group.challenge for group in self.groups]
        by_member: dict[int, list[MemberEvent]] = {}
        for group in self.groups:
            for line in group.rolls:
                by_member.setdefault(line.member, []).extend(line.events)
        heading = f"**{escape(cause_name(challenges[0].cause))}:** {escape(series_terms(challenges))}"
        return [heading, *(_series_line(events, units) for events in by_member.values())]


Part = str | Line | Group | Series


def _mark(roll: Rolled) -> str:
    return "✅" if roll.passed else "❌"


def _harms(events: Sequence[MemberEvent]) -> list[Harmed]:
    return [event for event in events if isinstance(event, Harmed)]


def _series_line(events: list[MemberEvent], units: Units) -> str:
    """Return "Mira: ❌ 9 ✅ 14, takes 3, can bear 19 more". The numbers beside the marks are totals."""
    rolls, harms = [event for event in events if isinstance(event, Rolled)], _harms(events)
    own = " (own die)" if any(roll.by in ("physical", "total") for roll in rolls) else ""
    clauses = [" ".join(f"{_mark(roll)}\u00a0{number(roll.total)}" for roll in rolls) + own]
    if harms:
        clauses += [f"takes **{sum(harm.points for harm in harms)}**", left_clause(harms[-1:])]
    others = with_gains_joined([event for event in events if not isinstance(event, Rolled | Harmed)])
    clauses += [told(clause(event, units), event) for event in others]
    return f"**{escape(events[0].name)}:** {', '.join(filter(None, clauses))}"


def shortened(parts: list[Part]) -> list[Part]:
    """Return the parts of a card that must fit a phone's screen."""
    return _merged(_in_series([part for part in parts if part]))


def _in_series(parts: list[Part]) -> list[Part]:
    """Join the checks against each cause, where there are many and only members' lines come between."""
    found: list[Part] = []
    for _, passage in groupby(parts, lambda part: isinstance(part, str)):
        run = list(passage)
        by_cause: dict[Cause, list[Group]] = {}
        for part in run:
            if isinstance(part, Group) and not (part.waiting or part.challenge.blind):
                by_cause.setdefault(part.challenge.cause, []).append(part)
        for groups in by_cause.values():
            if len(groups) > 1 and sum(len(group.rolls) for group in groups) > ROLLS_TOLD_SINGLY:
                run = _joined(run, groups)
        found += run
    return found


def _joined(parts: list[Part], groups: list[Group]) -> list[Part]:
    """Return the parts with each series in the place of its first group."""
    batches = [groups[at : at + CHECKS_IN_A_SERIES] for at in range(0, len(groups), CHECKS_IN_A_SERIES)]
    series = {id(batch[0]): Series(batch) for batch in batches if len(batch) > 1}
    taken = {id(group) for each in series.values() for group in each.groups[1:]}
    return [series.get(id(part), part) for part in parts if id(part) not in taken]


def _merged(parts: list[Part]) -> list[Part]:
    """Say once what happened alike to several members in a row."""
    merged: list[Part] = []
    for facts, run in groupby(parts, _facts):
        alike = list(run)
        lines = [part for part in alike if isinstance(part, Line)]
        merged += [Line(lines[0].events, lines[1:])] if facts else alike
    return merged


def _facts(part: Part) -> list[MemberEvent]:
    """Return what a line tells, less who it is about and how much each of them has left."""
    events = [event.unnamed() for event in part.events] if isinstance(part, Line) else []
    return [replace(event, left=None) if isinstance(event, Harmed) else event for event in events]
