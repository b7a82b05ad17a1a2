"""A row of a spreadsheet, whichever kind of file it came in."""

from collections.abc import Sequence
from dataclasses import dataclass

MAX_COLUMNS = 200
HEADER_WITHIN = 30
"""How many rows are searched for the header, which may sit under a title."""


@dataclass(frozen=True, slots=True)
class SheetRow:
    """A row's cells, and its number as a spreadsheet shows it."""

    number: int
    cells: Sequence[str]
