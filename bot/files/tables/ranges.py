"""The totals of a row as people write them: 7, 01-07, 96–00, 3 to 5, 19+, or 4 or less."""

import re
from itertools import pairwise
from typing import NamedTuple

from bot.rules.formula import FORMULA

_NUMBER = r"\d{1,5}+(?:[.,]0++(?!\d))?+"  # a spreadsheet may save 7 as 7.0
_DASH = r"(?:[-‐‑‒–—―−~]{1,2}|\.\.\.?|to)"
_RANGE = (
    rf"(?P<at_most>≤|<=)?(?P<at_least>≥|>=)? ?(?P<low>{_NUMBER})"
    rf"(?: ?{_DASH} ?(?P<high>{_NUMBER})(?![dD][\d%])"
    r"|(?P<upward> ?\+| or (?:more|higher|above))|(?P<downward> or (?:less|lower|below|fewer)))?%?"
)
_CELL = re.compile(rf"['=\"(\[]*{_RANGE}[.)\]\"]*", re.IGNORECASE)
_LINE = re.compile(
    rf"[(\[]?{_RANGE}(?:[.):\]]*+(?:\s*[-–—:|,;=]\s+|\s+|$)|[.):\]|,;]+)(?P<text>.*)",
    re.IGNORECASE,
)
_DASHED = re.compile(r"(\d{1,5}) [-–—] (.+)")
_LISTED = re.compile(r"(\d{1,5})(?:, ?\d{1,5})*?, ?(\d{1,5})[.:)]? (.+)")
_DICE = re.compile(FORMULA)


class Totals(NamedTuple):
    """An end that is None is open, as in 19+. 00 is 0 here, since its meaning depends on the other rows."""

    low: int | None
    high: int | None

    @property
    def first(self) -> int:
        return self.low if self.low is not None else self.high or 0

    def follows(self, earlier: "Totals") -> bool:
        """Tell whether these start just after others end. A 0 follows 9, and 00 follows 99."""
        if not earlier.high:
            return False
        return self.low == earlier.high + 1 or (self.low == 0 and earlier.high in (9, 99))


def _totals(found: re.Match[str]) -> Totals:
    low, high = (int(re.split("[.,]", number)[0]) for number in (found["low"], found["high"] or found["low"]))
    if found["at_most"] or found["downward"]:
        return Totals(None, high)
    return Totals(low, None if found["at_least"] or found["upward"] else high)


def totals_in(cell: str) -> Totals | None:
    found = _CELL.fullmatch(cell)
    return _totals(found) if found else None


def split_lines(lines: list[str]) -> list[tuple[Totals, str] | None]:
    """Return the totals with which each line begins, if it has any, and the rest of it."""
    split = [found and (_totals(found), found["text"]) for found in map(_LINE.fullmatch, lines)]
    # Where each row ends with the number before the next one's first, "1,2 wolves" is wolves on a 1 or a 2.
    listed = [
        found and (Totals(int(found[1]), int(found[2])), found[3]) for found in map(_LISTED.fullmatch, lines)
    ]
    either = [first or second for first, second in zip(listed, split, strict=True)]
    steps = [b[0].follows(a[0]) for a, b in pairwise(filter(None, either))]
    if any(listed) and steps and all(steps):
        return either
    # Where the first numbers count up by one, "1 - 3 wolves" is three wolves on a 1.
    dashed = [_DASHED.fullmatch(line) for line in lines]
    firsts = [int(found[1]) for found in dashed if found]
    if len(firsts) == sum(map(bool, split)) and all(b == a + 1 for a, b in pairwise(firsts)):
        return [found and (Totals(int(found[1]), int(found[1])), found[2]) for found in dashed]
    return split


def dice_in(heading: str) -> str | None:
    """Return the dice that a heading names, as in "dice: 1d%" or "Swamp (2d6)"."""
    found = _DICE.search(heading)
    return found[0] if found else None


def rises(column: list[Totals]) -> bool:
    """Tell whether numbers look like a table's totals, and not like counts: most are above the one before."""
    steps = [later.first > earlier.first for earlier, later in pairwise(column)]
    if column[-1] == Totals(0, 0):  # 00
        steps = steps[:-1]
    if sum(steps) >= 0.7 * len(steps):
        return True
    # A table that was sorted by name still has each total once.
    ends = sorted((each.first, each.high or each.first) for each in column)
    return len(ends) > 3 and all(b[0] == a[1] + 1 for a, b in pairwise(ends))


def count_as_dice(count: str) -> str | None:
    """Return a number of creatures as dice. Older tables write 2d4 as 2-8."""
    if _DICE.fullmatch(count):
        return count
    low, high = totals_in(count) or (None, None)
    if not low or not high or low > high:
        return None
    if low == high:
        return str(low)
    return f"{low}d{high // low}" if high % low == 0 and low <= 10 else f"1d{high - low + 1}+{low - 1}"
