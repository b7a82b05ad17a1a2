"""Rows that name other tables, and the limits that keep every roll finite."""

import hashlib
import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate

from bot.rules.refusal import Refusal
from bot.rules.state.encounters import (
    MOST_DEPTH,
    MOST_LINKS,
    MOST_ROWS_IN_A_ROLL,
    MOST_TABLES,
    Row,
    TableOutline,
)
from bot.rules.words import LONGEST_NAME, words

_NAME = rf"[^\[\]]{{1,{LONGEST_NAME}}}"
LINK = (
    rf"(?i:\b(?:re)?roll (?:again |once )?on (?:the )?)?\[\[(?P<bracketed>{_NAME})\]\](?i: (?:sub)?table\b)?"
    rf"|(?i:\b(?:re)?roll (?:again |once )?on (?:the )?(?P<spelt>[^\[\].,;()]{{1,{LONGEST_NAME}}}?)"
    r"(?: (?:sub)?table\b|(?=[.,;()]|$)))"
)
"""A pattern for "[[Undead]]" or "roll on the Undead table"."""
_LINK = re.compile(rf"(?=[rR\[])(?:{LINK})")  # by its first letter, so that other text is passed quickly
# Every link has one of these, and they are far quicker to look for.
_OPENINGS = ("[[", "roll on ", "roll again on ", "roll once on ")
MOST_OPENINGS = 1000  # in one table


def name_in(link: re.Match[str]) -> str:
    return link["bracketed"] or link["spelt"]


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """Return what two spellings of a table's name have in common."""
    return " ".join(word for word in words(name) if word not in ("the", "table")) or name.casefold()


def id_of(name: str) -> int:
    """Return a table's name in a form that is short enough for a button."""
    return int.from_bytes(hashlib.blake2b(name.encode(), digest_size=6).digest())


def outline(name: str, rows: list[Row]) -> TableOutline:
    openings = [sum(map(row.text.lower().count, _OPENINGS)) for row in rows]
    if sum(openings) > MOST_OPENINGS:
        raise Refusal(f"{name} has “roll on” or “[[” over {MOST_OPENINGS:,} times. Split it in two.")
    named = [
        [name_in(link) for link in _LINK.finditer(row.text)] if some else []
        for row, some in zip(rows, openings, strict=True)
    ]
    links = {key_of(name): name for names in named for name in names}
    at_once = _most_at_once(rows, [1] * len(rows)), _most_at_once(rows, map(len, named))
    return TableOutline(name, len(rows), tuple(links.values()), *at_once)


def _most_at_once(rows: list[Row], counts: Iterable[int]) -> int:
    """Return the most that the counts of the rows for any one total add up to."""
    changes = []
    for row, count in zip(rows, counts, strict=True):
        if count:
            changes += [(row.low, count), (row.high + 1, -count)]
    return max(accumulate(change for _, change in sorted(changes)), default=0)


def require_finite(tables: list[TableOutline]) -> None:
    """Refuse a world's tables if there are too many, or if a roll on one could run too deep or too wide."""
    if len(tables) > MOST_TABLES:
        raise Refusal(f"A world can have {MOST_TABLES} tables, and that would make {len(tables):,}.")
    if sum(len(table.links) for table in tables) > MOST_LINKS:
        raise Refusal(f"A world's tables can name others {MOST_LINKS:,} times in all, and that is more.")
    by_key = {key_of(table.name): table for table in tables}
    measured: dict[str, tuple[int, int]] = {}

    def measure(table: TableOutline, above: list[str]) -> tuple[int, int]:
        """Return how many tables deep a roll can go, and how many rows it can bring."""
        if table.name in above:
            circle = " → ".join([*above[above.index(table.name) :], table.name])
            raise Refusal(f"{table.name} names itself ({circle[:1000]}), so a roll on it might never end.")
        if table.name not in measured:
            named = [by_key[key] for key in map(key_of, table.links) if key in by_key]
            below = [measure(other, [*above, table.name]) for other in named] or [(0, 0)]
            depth = 1 + max(depth for depth, _ in below)
            rows = table.rows_at_once + table.links_at_once * max(rows for _, rows in below)
            if depth > MOST_DEPTH:
                raise Refusal(f"A roll on {table.name} could go more than {MOST_DEPTH} tables deep.")
            if rows > MOST_ROWS_IN_A_ROLL:
                raise Refusal(f"One roll on {table.name} could bring more than {MOST_ROWS_IN_A_ROLL} rows.")
            measured[table.name] = depth, rows
        return measured[table.name]

    for table in tables:
        measure(table, [])
