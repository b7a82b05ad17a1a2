"""The rows of a CSV or TSV file."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from bot.files.sheet_row import HEADER_WITHIN, MAX_COLUMNS, SheetRow
from bot.rules.refusal import Refusal

_DELIMITERS = ",;\t|"
# Excel takes this first line as the delimiter, and neither shows nor numbers it.
_SEP_LINE = re.compile(r'\s*+"?sep ?=([^\w\n"])"?[,;\t ]*+\n', re.IGNORECASE)
_SAMPLE = 64 * 1024
# The csv module builds a whole row at once, and one row can be the whole file.
_MAX_CELLS = 500_000

# Whether a row is a header, and how much it is like one.
Rank = Callable[[SheetRow], tuple[bool, int]]


def delimited_rows(text: str, rank: Rank) -> Iterator[SheetRow]:
    """Return the rows that are not empty, split by whichever delimiter gives the best header.

    `csv.Sniffer` counts characters, so titles, decimal commas and `Fighter 3|Rogue 2` all mislead it.
    """
    text, delimiter = _table(text, rank)
    if text.count(delimiter) > _MAX_CELLS:
        raise Refusal(f"That file has over {_MAX_CELLS:,} cells. Copy just the table into a new file.")
    return split_rows(text, delimiter)


def has_header(text: str, rank: Rank) -> bool:
    """Tell whether a row near the top names the columns."""
    return _best_header(*_table(text[:_SAMPLE], rank), rank)[0]


def declared_delimiters(text: str) -> tuple[str, str]:
    """Return the text without its `sep=` line, and the delimiters to try. The line may be out of date."""
    if declared := _SEP_LINE.match(text):
        return text[declared.end() :], declared[1] + _DELIMITERS
    return text, _DELIMITERS


def _table(text: str, rank: Rank) -> tuple[str, str]:
    """Return the text without its `sep=` line, and its delimiter."""
    text, candidates = declared_delimiters(text)
    return text, max(candidates, key=lambda candidate: _best_header(text[:_SAMPLE], candidate, rank))


def _best_header(sample: str, delimiter: str, rank: Rank) -> tuple[bool, int]:
    best = (False, 0)
    # Under the wrong delimiter a row may not parse at all. The rows before it still count.
    with suppress(Refusal):
        for row in islice(split_rows(sample, delimiter, strict=False), HEADER_WITHIN):
            best = max(best, rank(row))
    return best


def split_rows(text: str, delimiter: str, *, strict: bool = True) -> Iterator[SheetRow]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if any(cells):
                yield SheetRow(number, cells[:MAX_COLUMNS])
    except csv.Error as error:
        raise Refusal(
            f"Row {number + 1} has a stray or unclosed quotation mark, or a cell that is far too long. "
            "Fix it, or save it again from a spreadsheet."
        ) from error
