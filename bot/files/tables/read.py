"""An uploaded file or pasted text, as encounter tables. This is a job for the worker."""

import re
from pathlib import PurePath

from bot.files.decoding import decode
from bot.files.tables.building import ReadTable, WrittenTable, build
from bot.files.tables.foundry import read_foundry
from bot.files.tables.text import read_sheet, read_text
from bot.rules.formula import FORMULA
from bot.rules.refusal import Refusal
from bot.rules.state.encounters import MOST_ROWS, MOST_TABLES
from bot.rules.travel.encounters.links import key_of, require_finite
from bot.rules.words import LONGEST_NAME, is_blank, one_line

MOST_LINES = MOST_TABLES * (MOST_ROWS + 50)
LONGEST_LINE = 20_000
FORMATS = "I read lines such as “01-07 2d6 zombies”, a bare list, Markdown, CSV, xlsx and Foundry's JSON."

_JSON_START = re.compile(r'\s*+(?:```\w*\s*+)?(?P<json>\[?\s*+\{\s*+["}])')
_UNNAMED_TAB = re.compile(r"Sheet ?\d*")
_DICE_IN_A_TITLE = re.compile(rf"\(\s*{FORMULA}\s*\)|^{FORMULA}\b|{FORMULA}:?$")


def read_tables(filename: str, data: bytes, name: str = "") -> list[ReadTable]:
    """Return a file's tables. `name` is for the first, in place of any title of its own."""
    path = PurePath(filename)
    written = _in_workbook(data) if data.startswith(b"PK\x03\x04") else _in_text(path, data)
    if not written:
        raise Refusal(f"I found no table in that. {FORMATS}")
    if len(written) > MOST_TABLES:
        raise Refusal(f"That has {len(written):,} tables, and a world can have {MOST_TABLES}.")
    written[0].title = name or written[0].title
    names = _names(written, re.sub("[_-]+", " ", path.name.partition(".")[0]))
    tables = [build(name, table) for name, table in zip(names, written, strict=True)]
    require_finite([table.outline for table in tables])
    return tables


def _in_workbook(data: bytes) -> list[WrittenTable]:
    """A tab's name is the title of any table on it that has none."""
    # Imported here so that only the worker loads the spreadsheet library.
    from bot.files.workbook import every_tab

    written = []
    for tab, rows in every_tab(data, FORMATS).items():
        try:
            tables = read_sheet(rows)
        except Refusal as refusal:
            raise Refusal(f"On the tab {tab}: {refusal}") from None
        for table in tables:
            table.title = table.title or ("" if _UNNAMED_TAB.fullmatch(tab) else tab)
        written += tables
    return written


def _in_text(path: PurePath, data: bytes) -> list[WrittenTable]:
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8")):
        raise Refusal(f"That file is not text. Save a spreadsheet as xlsx, or paste the rows. {FORMATS}")
    text = decode(data).lstrip("\ufeff")
    if "\0" in text:
        raise Refusal("That file is not text that I can read. Save it as UTF-8 and try again.")
    if start := _JSON_START.match(text):
        return read_foundry(text[start.start("json") :].rstrip().removesuffix("```"))
    if path.suffix.lower() == ".json":
        return read_foundry(text)
    _check_lines(text)
    return read_text(text, spreadsheet=bool({".csv", ".tsv"} & {s.lower() for s in path.suffixes}))


def _check_lines(text: str) -> None:
    lines = text.splitlines()
    if len(lines) > MOST_LINES:
        raise Refusal(f"That has {len(lines):,} lines, far more than {MOST_TABLES} tables can hold.")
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
