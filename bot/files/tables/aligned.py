"""Finding the columns of a table that was copied from a page, with only spaces between them."""

import re
from itertools import takewhile

from bot.files.sheet_row import SheetRow
from bot.files.tables.columns import BLANKS, is_header, kind_of
from bot.files.tables.ranges import rises, totals_in
from bot.files.tables.wrapping import Line

HEADER_WITHIN = 4  # lines


def aligned_rows(lines: list[Line]) -> list[SheetRow]:
    """Return a header, any titles above it and its rows, if the text is one table of over two columns."""
    lines = [(number, text.strip()) for number, text in lines if text.strip()]
    for at, (_, header) in enumerate(lines[:-2][:HEADER_WITHIN]):
        body = [text for _, text in lines[at + 1 :]]
        for find in (_by_wide_gaps, _side_by_side, _by_totals):
            if cells := find(header, body):
                cells = [[title] for _, title in lines[:at]] + cells
                return [SheetRow(number, row) for (number, _), row in zip(lines, cells, strict=True)]
    return []


def _by_wide_gaps(header: str, body: list[str]) -> list[list[str]]:
    names = re.split(r"\s{2,}", header)
    if len(names) < 3 or not is_header(names):
        return []
    rows = [re.split(r"\s{2,}", line) for line in body]
    return [names, *rows] if all(len(row) == len(names) for row in rows) else []


def _side_by_side(header: str, body: list[str]) -> list[list[str]]:
    """Split "d6 Encounter d6 Encounter" over "1 wolves 4 trolls", where the right goes on from the left."""
    names = header.split()
    half = len(names) // 2
    if half < 2 or names[:half] != names[half:] or not (latest := totals_in(body[-1].split()[0])):
        return []
    rows = [[names[0], " ".join(names[1:half])] * 2]
    for line in body:
        said = line.split()
        for at, word in enumerate(said[2:-1], 2):
            if (totals := totals_in(word)) and totals.follows(latest):
                rows.append([said[0], " ".join(said[1:at]), word, " ".join(said[at + 1 :])])
                latest = totals
                break
        else:
            rows.append([said[0], " ".join(said[1:])])
    return rows


def _by_totals(header: str, body: list[str]) -> list[list[str]]:
    """Split "Day Night Encounter" or "Encounter Beach Jungle", whose other columns hold only numbers."""
    names = header.split()
    text_at = next((at for at, name in enumerate(names[:40]) if kind_of(name) == "text"), None)
    if text_at is None or len(names) < 3:
        return []
    rows = [line.split() for line in body]
    before = min(text_at, _numeric_columns(rows))
    if before > 1 and not _are_totals([row[before - 1] for row in rows]):  # it counts the creatures
        before -= 1
    after = min(len(names) - text_at - 1, _numeric_columns([row[before:][::-1] for row in rows]))
    if before + after < 2:
        return []
    return [
        [*_named(names[:text_at], before), names[text_at], *_named(names[text_at + 1 :], after)],
        *(
            [*row[:before], " ".join(row[before : len(row) - after]), *row[len(row) - after :]]
            for row in rows
        ),
    ]


def _numeric_columns(rows: list[list[str]]) -> int:
    """Return how many words at the start of every row are numbers, ranges or dashes."""
    return min(len(list(takewhile(lambda word: word in BLANKS or totals_in(word), row))) for row in rows)


def _are_totals(column: list[str]) -> bool:
    totals = list(filter(None, map(totals_in, column)))
    return bool(totals) and rises(totals)


def _named(said: list[str], count: int) -> list[str]:
    """Share a header's words among its columns. Where they do not share evenly, nothing says how."""
    if not count or len(said) % count:
        return [f"Column {number}" for number in range(1, count + 1)]
    each = len(said) // count
    return [" ".join(said[at : at + each]) for at in range(0, len(said), each)]
