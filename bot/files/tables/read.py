"""An uploaded file or pasted text, as encounter tables. This is a job for the worker."""

import re
from pathlib import PurePath

from bot.files.decoding import UNREADABLE, is_zip, read_json, starts_as_json, text_of
from bot.files.node import Node
from bot.files.tables import five_etools, foundry
from bot.files.tables.building import ReadTable, WrittenTable, build
from bot.files.tables.grid import CellCount
from bot.files.tables.text import read_sheet, read_text
from bot.rules.formula import FORMULA
from bot.rules.refusal import Refusal
from bot.rules.state.encounters import MOST_TABLES
from bot.rules.travel.encounters.links import key_of, require_finite
from bot.rules.words import LONGEST_NAME, is_blank, one_line

# Of one file, so that it is read in about a second. A world's tables may come in several.
MOST_ROWS_AT_ONCE, MOST_LINES, MOST_CHARACTERS = 20_000, 30_000, 2_000_000
LONGEST_LINE = 20_000
FORMATS = (
    "I read lines such as “01-07 2d6 zombies”, a bare list, Markdown, CSV, xlsx, "
    "and the JSON of Foundry and 5etools."
)

_INSTEAD = f"Save a spreadsheet as xlsx, or paste the rows. {FORMATS}"
_FENCE = re.compile(r"^[> \t]*+```[\w-]*+|```$", re.MULTILINE)
_UNNAMED_TAB = re.compile(r"Sheet ?\d*")
_DICE_IN_A_TITLE = re.compile(rf"\(\s*{FORMULA}\s*\)|^{FORMULA}\b|{FORMULA}:?$")


def read_tables(filename: str, data: bytes, name: str = "") -> list[ReadTable]:
    """Return a file's tables. `name` is for the first, in place of any title of its own."""
    path = PurePath(filename)
    written = _in_workbook(data) if is_zip(data) else _in_text(path, text_of(data, _INSTEAD))
    if not written:
        raise Refusal(f"I found no table in that. {FORMATS}")
    if len(written) > MOST_TABLES:
        raise Refusal(f"That has {len(written):,} tables, and a world can have {MOST_TABLES}.")
    _require_at_most(MOST_ROWS_AT_ONCE, sum(len(table.entries) for table in written), "rows")
    written[0].title = name or written[0].title
    names = _names(written, re.sub("[_-]+", " ", path.name.partition(".")[0]))
    tables = [build(name, table) for name, table in zip(names, written, strict=True)]
    require_finite([table.outline for table in tables])
    return tables


def _in_workbook(data: bytes) -> list[WrittenTable]:
    """A tab's name is the title of any table on it that has none."""
    # Imported here so that only the worker loads the spreadsheet library.
    from bot.files.workbook import every_tab

    written, count = [], CellCount()
    for tab, rows in every_tab(data, FORMATS).items():
        try:
            tables = read_sheet(rows, count)
        except Refusal as refusal:
            raise Refusal(f"On the tab {tab}: {refusal}") from None
        for table in tables:
            table.title = table.title or ("" if _UNNAMED_TAB.fullmatch(tab) else tab)
        written += tables
    return written


def _in_text(path: PurePath, text: str) -> list[WrittenTable]:
    if "\0" in text:  # or any bytes at all would be a bare list
        raise Refusal(UNREADABLE)
    text = _FENCE.sub("", text)
    if path.suffix.lower() == ".json" or starts_as_json(text):
        return _in_json(text)
    _check_lines(text)
    return read_text(text, spreadsheet=bool({".csv", ".tsv"} & {s.lower() for s in path.suffixes}))


def _in_json(text: str) -> list[WrittenTable]:
    # Some of Foundry's exports have raw control characters in their strings.
    document = Node(read_json(foundry.as_one_document(text), strict=False))
    rows = [len(table[key].items) for key in ("results", "rows") for table in document.holders_of(key)]
    _require_at_most(MOST_ROWS_AT_ONCE, sum(rows), "rows")
    if tables := foundry.tables_in(document) or five_etools.tables_in(document):
        return tables
    raise Refusal(
        "That JSON has no RollTable with rows in it, and no table of 5etools. "
        "In Foundry, right-click a rollable table and choose Export Data."
    )


def _require_at_most(most: int, found: int, what: str) -> None:
    if found > most:
        raise Refusal(f"That has {found:,} {what}, and I read {most:,} at a time. Send it in several files.")


def _check_lines(text: str) -> None:
    _require_at_most(MOST_CHARACTERS, len(text), "characters")
    lines = text.splitlines()
    _require_at_most(MOST_LINES, len(lines), "lines")
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise Refusal(f"Line {number} is far too long to be a row of a table.")


def _names(tables: list[WrittenTable], untitled: str) -> list[str]:
    """Return a different name for each table."""
    names: dict[str, str] = {}
    for position, table in enumerate(tables, 1):
        title = one_line(_DICE_IN_A_TITLE.sub("", table.title[:200])).strip(" :-–—")
        stem = one_line(untitled).capitalize() if is_blank(title) else title
        stem = (stem or "Encounters")[:LONGEST_NAME].strip()
        name, number = stem, position if is_blank(title) and len(tables) > 1 else 0
        while number or key_of(name) in names:
            number = number or position
            name = f"{stem[: LONGEST_NAME - 4]} {number}"
            number = number + 1 if key_of(name) in names else 0
        names[key_of(name)] = name
    return list(names.values())
