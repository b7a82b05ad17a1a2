"""Which of the changes that were tried are worth telling, and in what order."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.odds.changes import Change, overlap
from bot.odds.comparing import (
    HEADLINES,
    Z_GAIN,
    Z_HOPE,
    beats,
    does_no_harm,
    gain,
    may_yet_beat,
    plainly_harms,
)
from bot.odds.figures import anyone, lasting, success
from bot.odds.tally import Aim, Tally, made_it, nobody_collapses, nobody_dies, supplies_last
from bot.odds.trial import DEAD
from bot.rules.context.harm_model import COLLAPSED

SAFE = 0.95
FEW_DEATHS = 0.02
FEW_COLLAPSES = 0.25
MOST_TIPS = 3
RANKED_BY: tuple[Aim, ...] = made_it, nobody_dies, nobody_collapses, supplies_last


@dataclass(frozen=True, slots=True)
class Tip:
    """A change, or two made together, and how the journeys then went."""

    changes: tuple[Change, ...]
    tally: Tally


@dataclass(slots=True)
class Advice:
    runs: int = 0  # for each change, or 0 if the journey is too big to try any
    tips: list[Tip] = field(default_factory=list)  # the best first
    finished: bool = True
    too_heavy: bool = False  # enough supplies would be more than the party can carry


def in_danger(tally: Tally) -> bool:
    return success(tally).share < SAFE or anyone(tally, DEAD).share >= FEW_DEATHS or often_collapses(tally)


def often_collapses(tally: Tally) -> bool:
    return anyone(tally, COLLAPSED).share >= FEW_COLLAPSES


def goes_short(tally: Tally) -> bool:
    return lasting(tally).share < SAFE


def calls_for_advice(tally: Tally) -> bool:
    return in_danger(tally) or goes_short(tally)


def _aims(changed: Tally, before: Tally) -> list[Aim]:
    """Return the gains that would make a change worth telling."""
    aims = list(HEADLINES)
    if often_collapses(before):
        aims.append(nobody_collapses)
    if goes_short(before) and anyone(changed, DEAD).share < 0.5:  # or supplies are beside the point
        aims.append(supplies_last)
    return aims


def helps(changed: Tally, before: Tally) -> bool:
    """Return whether a change makes the journey safer, or at least spares collapses or scarce supplies."""
    return does_no_harm(changed, before) and any(
        beats(changed, before, aim) for aim in _aims(changed, before)
    )


def may_help(changed: Tally, before: Tally, runs: int) -> bool:
    """Return whether a change's first runs leave it any prospect of helping, once it has had them all."""
    hopeful = any(may_yet_beat(changed, before, aim, runs) for aim in _aims(changed, before))
    return hopeful and not plainly_harms(changed, before)


def _gains(changed: Tally, before: Tally, z: float = Z_GAIN) -> list[float]:
    """Return what a change is ranked by. A gain that luck could give counts for nothing."""
    return [gain(changed, before, aim) if beats(changed, before, aim, z) else 0 for aim in RANKED_BY]


def trails(changed: Tally, rivals: Sequence[Tally], before: Tally, runs: int) -> bool:
    """Return whether a change's first runs put it well behind the one that is set to come first."""
    z = Z_GAIN * math.sqrt(changed.runs / runs)  # what would grow to the full bar by the last run
    leader = max(rivals, key=lambda rival: _gains(rival, before, z))
    aim = next((aim for aim in RANKED_BY if beats(leader, before, aim, z)), None)
    return aim is not None and beats(leader, changed, aim, Z_HOPE)


def ranked(tried: Sequence[Tip], before: Tally) -> list[Tip]:
    """Return the tips that help, the best first, with no change in more than one of them."""
    helpful = [tip for tip in tried if helps(tip.tally, before)]
    tips: list[Tip] = []
    for tip in sorted(helpful, key=lambda tip: _gains(tip.tally, before), reverse=True):
        if not any(overlap(new, old) for new in tip.changes for told in tips for old in told.changes):
            tips.append(tip)
    return tips[:MOST_TIPS]
