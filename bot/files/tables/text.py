"""Telling the forms of text apart: Markdown with headings and pipe tables, CSV, and plain lines."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from bot.files.delimited import declared_delimiters, split_rows
from bot.files.sheet_row import SheetRow
from bot.files.tables.aligned import aligned_rows
from bot.files.tables.building import WrittenTable, only_rollable
from bot.files.tables.columns import is_header
from bot.files.tables.grid import CellCount, read_grid
from bot.files.tables.lines import read_lines
from bot.files.tables.markup import without_markup
from bot.files.tables.ranges import count_as_dice, totals_in
from bot.files.tables.wrapping import Line
from bot.rules.refusal import Refusal

ROWS_SAMPLED = 30

_FRONT_MATTER = re.compile(r"\s*---\n(?:[\w -]+:.*\n|[ -].*\n)+?---\n")
_HEADING = re.compile(r" {0,3}#{1,6} +(.*)")
_UNDERLINE = re.compile(r"(?=.*\|)(?=.*-)[-:| \t]+")
_CELL_BORDER = re.compile(r"(?<!\\)\|(?![^\[\]|]{0,200}\]\])")  # not the bar of [[note|label]]
_BLOCK_ID = re.compile(r"\s*\^([\w-]+)\s*")


def read_text(text: str, *, spreadsheet: bool) -> list[WrittenTable]:
    """Return the tables in a text. A file that is named as a `spreadsheet` needs no header to be one."""
    count = CellCount()
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    lines = [(number, re.sub(r"^[>\s]*> ?", "", line)) for number, line in enumerate(text.split("\n"), 1)]
    piped = any(_UNDERLINE.fullmatch(line) for _, line in lines)
    if not piped and (rows := _spreadsheet(text, spreadsheet)):
        if _is_wide(rows):
            return read_grid(rows, "", "Row", count)
        lines = [(row.number, "".join(row.cells)) for row in rows]
    if piped:
        return _with_pipe_tables(lines, count)
    tables: list[WrittenTable] = []
    for title, section in _sections(lines):
        rows = aligned_rows(section)
        tables += read_grid(rows, title, "Line", count) if rows else read_lines(section, title)
    return tables


def _with_pipe_tables(lines: list[Line], count: CellCount) -> list[WrittenTable]:
    """Return a document's pipe tables, and then its lists. Bullets beside a pipe table are remarks on it."""
    tables: list[WrittenTable] = []
    lists: list[WrittenTable] = []
    remarks: list[str] = []
    for title, section in _sections(lines):
        grids, prose = _pipe_tables(section, title, count)
        tables += grids
        for found in read_lines(prose, title, numbered_only=True):
            if found.entries[0].totals or not grids:
                lists.append(found)
            else:
                remarks.append(f"the bullets from {found.entries[0].where.lower()}")
    tables = only_rollable(tables)
    if remarks:
        tables[0].left_out += remarks
    return tables + lists


def read_sheet(rows: list[SheetRow], count: CellCount) -> list[WrittenTable]:
    """Return the tables on a workbook's tab. A single column is read as lines are."""
    if _is_wide(rows):
        return read_grid(rows, "", "Row", count)
    return read_lines([(row.number, "".join(row.cells)) for row in rows], "")


def _is_wide(rows: list[SheetRow]) -> bool:
    return any(sum(map(bool, row.cells)) > 1 for row in rows)


def _spreadsheet(text: str, named_as_one: bool) -> list[SheetRow]:
    """Return a text's rows and cells, if some delimiter finds a header or a column of totals."""
    text, candidates = declared_delimiters(text)
    scores = {delimiter: _likeness(text, delimiter) for delimiter in candidates}
    best = max(scores, key=scores.__getitem__)
    headers, numbered, _ = scores[best]
    if headers or (numbered and (named_as_one or best == "\t")):
        return list(split_rows(text, best))
    if named_as_one:  # one column, perhaps with empty ones beside it
        with suppress(Refusal):
            rows = list(split_rows(text, best))
            return [SheetRow(row.number, [f"{best} ".join(filter(None, row.cells))]) for row in rows]
    return []


def _likeness(text: str, delimiter: str) -> tuple[bool, int, int]:
    """Return whether a delimiter gives a header, how many rows then have numbers, and how many cells."""
    rows = []
    with suppress(csv.Error):
        for cells in csv.reader(io.StringIO(text[:20_000]), delimiter=delimiter, skipinitialspace=True):
            rows.append([without_markup(cell) for cell in cells])
    wide = [cells for cells in rows if sum(map(bool, cells)) > 1][:ROWS_SAMPLED]
    if 2 * len(wide) < min(ROWS_SAMPLED, sum(map(any, rows))):
        wide = []
    numbered = sum(any(totals_in(cell) or count_as_dice(cell) for cell in cells) for cells in wide)
    return any(map(is_header, wide[:10])), numbered if 2 * numbered > len(wide) else 0, sum(map(len, rows))


def _sections(lines: list[Line]) -> Iterator[tuple[str, list[Line]]]:
    title, section = "", list[Line]()
    headed = any(_HEADING.fullmatch(line) for _, line in lines)
    for number, line in [*lines, (0, "# ")]:
        if heading := _HEADING.fullmatch(line):
            if not (headed and _is_prose(section)):
                yield title, section
            title, section = without_markup(heading[1].rstrip("# ")), []
        else:
            section.append((number, line))


def _is_prose(section: list[Line]) -> bool:
    """Tell a sentence or two under a heading from a list."""
    lines = [line.strip() for _, line in section if line.strip()]
    return len(lines) <= 2 and all(line[0].isalpha() and line.endswith((".", ":")) for line in lines)


def _pipe_tables(section: list[Line], title: str, count: CellCount) -> tuple[list[WrittenTable], list[Line]]:
    """Return a section's pipe tables, and its other lines."""
    tables: list[WrittenTable] = []
    caption, prose = "", []
    filled = [(number, line) for number, line in section if line.strip()]
    for piped, run in groupby(filled, lambda line: bool(_CELL_BORDER.search(line[1]))):
        lines = list(run)
        if piped:
            for rows in _grids(lines):
                headed = not any(map(totals_in, rows[0].cells))
                tables += read_grid(rows, caption or title, "Line", count, headed=headed)
                caption = ""
            continue
        prose += lines
        if tables and (id := _BLOCK_ID.fullmatch(lines[0][1])):  # by which Obsidian's rows name the table
            tables[-1].title = tables[-1].title or id[1]
        last = lines[-1][1].strip()
        stands_out = (
            last.startswith("**") or last.startswith("Table:") or (not title and last[-1] not in ".!?")
        )
        caption = (
            without_markup(last).removeprefix("Table:")
            if stands_out and len(last) <= 70 and last[0] != "^"
            else ""
        )
    return tables, prose


def _grids(lines: list[Line]) -> list[list[SheetRow]]:
    """Split lines of cells where a new header is underlined."""
    grids: list[list[SheetRow]] = [[]]
    for number, line in lines:
        if not _UNDERLINE.fullmatch(line):
            inner = line.strip().removeprefix("|").removesuffix("|")
            grids[-1].append(SheetRow(number, [cell.strip() for cell in _CELL_BORDER.split(inner)]))
        elif len(grids[-1]) > 1 and line.count("-") > 2 * line.count("|") - 3:
            grids.append([grids[-1].pop()])
    return [grid for grid in grids if len(grid) > 1]
