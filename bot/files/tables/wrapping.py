"""Putting together the rows of a table that was copied from a page, where they ran over several lines."""

import re
from itertools import pairwise

from bot.files.tables.ranges import Totals, split_lines

Line = tuple[int, str]  # its number in the file, and its text
_Numbered = tuple[Totals, str] | None

MOST_LINES_IN_A_ROW = 15
# Fewer single numbers than this, among lines with none, may as well be counts of creatures.
FEWEST_ROWS = 4

_RUNNING_HEAD = re.compile(r"(?:\d+ )?(?:CHAPTER|APPENDIX|PART) [^a-z]+|(?i:page) \d+")


def unwrapped(lines: list[Line], header: str | None) -> tuple[list[Line], list[int]]:
    """Return the lines with each row on one, and the numbers of those that were joined to the one above.

    Lines are joined only between two rows whose totals follow on, so that a mistyped row is still refused.
    With a `header` that names its columns it is surely a table, however few its rows.
    """
    split = split_lines([text for _, text in lines])
    rows = _rows(split)
    ranged = any((first := split[row.start]) and first[0].low != first[0].high for row in rows)
    if not (header or ranged or len(rows) >= FEWEST_ROWS) or not _are_wrapped(rows, split):
        return lines, []
    last = rows[-1].start
    ends = last + 1
    while ends < len(lines) and lines[ends][0] == lines[ends - 1][0] + 1:
        ends += 1
    if _is_one_row(split[last + 1 : ends]):
        rows[-1] = range(last, ends)

    joined, added = lines[: rows[0].start], []
    for row in rows:
        (number, text), *rest = (lines[at] for at in row)
        for later, more in _without_page_break(rest, header):
            text += more if re.search(r"[^\W\d]-$", text) else f" {more}"
            added.append(later)
        joined.append((number, text))
    return joined + lines[rows[-1].stop :], added


def _rows(split: list[_Numbered]) -> list[range]:
    """Share out the lines from the first numbered one on. One that continues no row is a row by itself."""
    rows, at = [], next((at for at, each in enumerate(split) if each), len(split))
    while at < len(split):
        following = _next_row(split, at)
        rows.append(range(at, following or at + 1))
        at = rows[-1].stop
    # Whatever comes after the last row whose totals follow on may be the rest of it.
    last = max((at for at, row in enumerate(rows) if _next_row(split, row.start)), default=len(rows)) + 1
    return rows[: last + 1]


def _next_row(split: list[_Numbered], at: int) -> int | None:
    row = split[at]
    if row is None or not row[0].high:
        return None
    totals, text = row
    # Under a number that stands alone, "2 wolves" is its text.
    for later in range(at + (1 if text else 2), min(len(split), at + MOST_LINES_IN_A_ROW + 1)):
        if (each := split[later]) and each[0].follows(totals):
            return later if _is_one_row(split[at + 1 : later]) else None
    return None


def _is_one_row(split: list[_Numbered]) -> bool:
    """Tell whether any numbers that begin these lines are only counts, as in "10 feet of reeds"."""
    totals = [each[0] for each in split if each]
    in_order = any(later.follows(earlier) for earlier, later in pairwise(totals))
    return len(split) < MOST_LINES_IN_A_ROW and not in_order and all(t.low == t.high for t in totals)


def _are_wrapped(rows: list[range], split: list[_Numbered]) -> bool:
    """Where every line starts with a number and has words, those out of order are rows too."""
    return any(not (each := split[at]) or not each[1] for row in rows if len(row) > 1 for at in row)


def _without_page_break(lines: list[Line], header: str | None) -> list[Line]:
    """Leave out a page's number, its running head, and the header that the next page repeats."""
    return [
        (number, text)
        for number, text in lines
        if not (text.isdecimal() or text == header or _RUNNING_HEAD.fullmatch(text))
    ]
