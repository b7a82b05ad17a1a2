"""Whether one way of making a journey is better than another. Their runs are paired by seed."""

import math

from bot.odds.figures import SLIGHT, chance_of
from bot.odds.margins import Z_95
from bot.odds.tally import Aim, Tally, made_it, nobody_dies, nobody_is_lost

# Several changes are tried at once, so each must clear a higher bar, or luck would pass for advice.
Z_GAIN = 2.58
Z_HOPE = 1.28  # how unlucky a change's first runs are supposed to have been: one time in ten

HEADLINES: tuple[Aim, ...] = made_it, nobody_dies
_SAFETY = (*HEADLINES, nobody_is_lost)


def _misses(tally: Tally, aim: Aim, runs: int) -> int:
    """Return a bit for each of the first runs that missed an aim."""
    return ~tally.met[aim] & ((1 << min(runs, tally.runs)) - 1)


def _wins(changed: Tally, before: Tally, aim: Aim) -> int:
    """Return on how many seeds an aim was met after a change, and not before it."""
    return (changed.met[aim] & _misses(before, aim, changed.runs)).bit_count()


def gain(changed: Tally, before: Tally, aim: Aim) -> float:
    """Return how much more often an aim is met after a change, on the seeds that both have played."""
    return (_wins(changed, before, aim) - _wins(before, changed, aim)) / min(changed.runs, before.runs)


def beats(changed: Tally, before: Tally, aim: Aim = made_it, z: float = Z_GAIN) -> bool:
    """Return whether a change helps by more than luck would, by McNemar's test, and the figures show it."""
    won, lost = _wins(changed, before, aim), _wins(before, changed, aim)
    shows = chance_of(changed, aim).share > chance_of(before, aim).share
    return shows and won - lost > z * math.sqrt(won + lost)


def may_yet_beat(changed: Tally, before: Tally, aim: Aim, runs: int) -> bool:
    """Return whether a change that has played only its first seeds could well pass `beats` by `runs`.

    It can win only where `before` missed, so its record is scaled up by how many such seeds are to come.
    """
    missed, so_far = (_misses(before, aim, first).bit_count() for first in (runs, changed.runs))
    if missed <= Z_GAIN**2:  # winning them all would not be enough
        return False
    won, lost, scale = _wins(changed, before, aim), _wins(before, changed, aim), missed / max(so_far, 1)
    hoped_for = (won - lost + Z_HOPE * math.sqrt(won + lost + 1)) * scale
    return hoped_for > Z_GAIN * max(Z_GAIN, math.sqrt((won + lost) * scale))


def does_no_harm(changed: Tally, before: Tally) -> bool:
    """Return whether a change looks no worse for arriving or for staying alive. Harm need not be proved."""
    return all(gain(changed, before, aim) >= -SLIGHT for aim in _SAFETY)


def plainly_harms(changed: Tally, before: Tally) -> bool:
    return any(beats(before, changed, aim) for aim in _SAFETY)


def is_safer(changed: Tally, before: Tally) -> bool:
    """Return whether more arrive or fewer die after a change, and neither at the cost of the other."""
    return does_no_harm(changed, before) and any(beats(changed, before, aim) for aim in HEADLINES)


def differ(some: Tally, others: Tally) -> bool:
    """Return whether the chance of arriving or of a death differs by more than luck would make it."""
    return any(beats(some, others, aim, Z_95) or beats(others, some, aim, Z_95) for aim in HEADLINES)


def end_alike(some: Tally, others: Tally) -> bool:
    """Return whether every seed gave both the same arrivals and deaths."""
    return not any(_wins(some, others, aim) or _wins(others, some, aim) for aim in HEADLINES)
