"""How far a figure may be from the truth, and when there have been enough runs."""

import math

from bot.odds.figures import every_count
from bot.odds.tally import Tally

Z_95 = 1.96
MARGIN = 3  # percentage points, which an even chance reaches in 1,100 runs
# A chance near 0% or 100% reaches it sooner. After each of these numbers of runs, play stops if every chance
# is within so many runs of never or always. Looking more than once gives luck more chances to mislead, so
# these are stricter than one look would need. tests/odds/test_margins.py works out the error exactly.
EARLY_STOPS = {300: 14, 400: 30, 500: 52, 600: 80, 700: 114, 800: 160, 900: 220, 1000: 315}
WITHIN_REACH = 1.1  # times a stop's limit


def widest_margin(runs: int) -> int:
    """Return half the widest 95% Wilson interval at this many runs, rounded up to percentage points."""
    return math.ceil(50 * Z_95 / math.sqrt(runs + Z_95**2))


def _doubt(tally: Tally) -> int:
    """Return how many runs the most even chance is from never or always."""
    return max(min(hits, tally.runs - hits) for hits in every_count(tally))


def likely_stops(tally: Tally) -> list[int]:
    """Return the later stops that are within reach. Workers would wait at the others in vain."""
    share = _doubt(tally) / tally.runs
    return [
        runs
        for runs, most in EARLY_STOPS.items()
        if runs > tally.runs and share * runs <= WITHIN_REACH * most
    ]


def is_settled(tally: Tally) -> bool:
    """Return whether every chance has reached the margin early."""
    most = EARLY_STOPS.get(tally.runs)
    return most is not None and _doubt(tally) <= most


def margin(*tallies: Tally) -> int:
    """Return the points within which each chance from these tallies is right, 19 times in 20."""
    return max(MARGIN if is_settled(tally) else widest_margin(tally.runs) for tally in tallies)
