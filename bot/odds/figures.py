"""From a tally to figures that claim no more than the sample shows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from bot.odds.tally import Aim, Tally, made_it, supplies_last
from bot.odds.trial import DEAD
from bot.rules.context.harm_model import COLLAPSED, EXHAUSTED
from bot.rules.facts import Cause, Supply
from bot.rules.state import WHOLE, Member

SLIGHT = 0.01  # the least difference that a card can show
RARE = 0.02
FATES = EXHAUSTED, COLLAPSED, DEAD

_Number = TypeVar("_Number", int, float)
_Fates = Counter[tuple[int, Cause | None]]  # how often each was a member's worst, by its cause


@dataclass(frozen=True, slots=True)
class Chance:
    """How often something happened."""

    hits: int
    runs: int

    @property
    def share(self) -> float:
        return self.hits / self.runs


def spread(values: Iterable[_Number]) -> tuple[_Number, _Number, _Number]:
    """Return the 10th, 50th and 90th percentiles."""
    ranked = sorted(values)
    return ranked[len(ranked) // 10], ranked[len(ranked) // 2], ranked[-1 - len(ranked) // 10]


def chance_of(tally: Tally, aim: Aim) -> Chance:
    return Chance(tally.met[aim].bit_count(), tally.runs)


def success(tally: Tally) -> Chance:
    """Return the chance of arriving with everyone on their feet."""
    return chance_of(tally, made_it)


def anyone(tally: Tally, fate: int) -> Chance:
    """Return the chance that someone meets a fate, or a worse one."""
    return Chance(len(tally.first.get(fate, ())), tally.runs)


def leaving(tally: Tally) -> Chance:
    """Return the chance that someone is left behind."""
    return Chance(tally.left_someone, tally.runs)


def lasting(tally: Tally) -> Chance:
    """Return the chance that neither food nor water runs out."""
    return chance_of(tally, supplies_last)


def pool_spreads(tally: Tally, supply: Supply, moments: Sequence[int]) -> list[list[float]]:
    """Return the spread of what a pool holds at each of some moments, in pounds or gallons."""
    tracks = [pools[supply].along(moments) for pools in tally.pools]
    return [[amount / WHOLE for amount in spread(amounts)] for amounts in zip(*tracks, strict=True)]


def every_count(tally: Tally) -> list[int]:
    """Return the runs behind each chance that a card can give. Any other happened in none."""
    counts = [len(tally.arrivals), tally.standing, tally.harmed, tally.left_someone]
    counts += [runs.bit_count() for runs in tally.met.values()]
    counts += [len(moments) for moments in (*tally.first.values(), *tally.ran_out.values())]
    counts += [_at_least(fate, own) for own in _by_member(tally).values() for fate in FATES]
    return [*counts, *tally.left_behind.values()]


@dataclass(frozen=True, slots=True)
class Risk:
    """One member's chances. Each includes the fates that are worse than it."""

    member: Member
    exhausted: Chance
    collapsed: Chance
    dead: Chance
    cause: Cause | None  # the commonest, of the gravest fate that is not rare
    left_behind: Chance


def risks(members: Sequence[Member], tally: Tally) -> list[Risk]:
    """Return each member's risk, the gravest first."""
    fates = _by_member(tally)
    found = [_risk(member, fates[member.id], tally.left_behind[member.id], tally.runs) for member in members]
    return sorted(found, key=lambda risk: (-risk.collapsed.hits, -risk.dead.hits, -risk.exhausted.hits))


def _by_member(tally: Tally) -> defaultdict[int, _Fates]:
    fates: defaultdict[int, _Fates] = defaultdict(Counter)
    for (member, fate, cause), times in tally.fates.items():
        fates[member][fate, cause] = times
    return fates


def _at_least(least: int, fates: _Fates) -> int:
    return sum(times for (fate, _), times in fates.items() if fate >= least)


def _risk(member: Member, fates: _Fates, left: int, runs: int) -> Risk:
    exhausted, collapsed, dead = (Chance(_at_least(fate, fates), runs) for fate in FATES)
    gravest = DEAD if dead.share >= RARE else COLLAPSED if collapsed.share >= RARE else EXHAUSTED
    causes: Counter[Cause | None] = Counter()
    for (fate, cause), times in fates.items():
        if fate >= gravest:
            causes[cause] += times
    commonest = max(causes, key=causes.__getitem__, default=None)
    return Risk(member, exhausted, collapsed, dead, commonest, Chance(left, runs))
