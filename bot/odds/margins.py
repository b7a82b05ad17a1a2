"""How far a figure may be from the truth, and when there have been enough runs."""

import math

from bot.odds.figures import every_count
from bot.odds.tally import Tally

Z_95 = 1.96
MARGIN = 3  # percentage points, which an even chance reaches in 1,100 runs
# A chance near 0% or 100% reaches it sooner. After each of these numbers of runs, play stops if every chance
# is within so many runs of never or always. Looking more than once gives luck more chances to mislead, so
# these are stricter than one look would need. tests/odds/test_margins.py works out the error exactly.
EARLY_STOPS = {300: 12, 500: 45, 800: 160}


def widest_margin(runs: int) -> int:
    """Return half the widest 95% Wilson interval at this many runs, rounded up to percentage points."""
    return math.ceil(50 * Z_95 / math.sqrt(runs + Z_95**2))


def is_settled(tally: Tally) -> bool:
    """Return whether every chance has reached the margin early."""
    most = EARLY_STOPS.get(tally.runs)
    return most is not None and all(min(hits, tally.runs - hits) <= most for hits in every_count(tally))


def margin(*tallies: Tally) -> int:
    """Return the points within which each chance from these tallies is right, 19 times in 20."""
    return max(MARGIN if is_settled(tally) else widest_margin(tally.runs) for tally in tallies)
