"""A spreadsheet with a row for each hex, saved as CSV or TSV, or a Markdown table."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain, islice

from bot.files.delimited import delimited_rows, has_header
from bot.files.maps.sketch import Sketch
from bot.files.sheet_row import HEADER_WITHIN, SheetRow
from bot.rules.hexes import Hex, read_hex
from bot.rules.refusal import Refusal
from bot.rules.words import look_up, spellings, vocabulary, words

MOST_SKIPPED = 1_000
MOST_NOTES = 5  # columns of them, such as a description and a secret
_WITHOUT_HEADER = {"hex": 0, "terrain": 1, "name": 2, "note": 3}
# With no header, a row must show that it is not Text Mapper's, which may have a tab after its number too.
_BARE_ROW = re.compile(r'\s*+"?\d[\d.]{2,6}"?(?: ?[,;]|\t[^\t"\n]++\t[^"\s])')
_PAIR = re.compile(r"\(?(-?\d{1,4}) ?[,.;:/ ] ?(-?\d{1,4})\)?", re.ASCII)
_LETTERED = re.compile(r"([a-z]{1,2})[- ]?(\d{1,3})", re.ASCII | re.IGNORECASE)


@cache
def _headings() -> dict[str, str]:
    return spellings(vocabulary("map_columns"))


def _field_of(heading: str) -> str | None:
    return look_up(re.sub(r"\(.*", "", heading[:40]), _headings())


def _columns(row: SheetRow) -> dict[str, int]:
    """Return the place of each field that a row names."""
    return {field: place for place, field in reversed(list(enumerate(map(_field_of, row.cells)))) if field}


def _likeness(row: SheetRow) -> tuple[bool, int]:
    fields = _columns(row).keys()
    is_header = ("hex" in fields or {"column", "row"} <= fields) and "terrain" in fields
    starts_with_a_hex = len(row.cells) > 1 and _hex_in(row.cells[0])
    return is_header, len(fields) + bool(starts_with_a_hex)


def is_table(text: str) -> bool:
    return bool(_BARE_ROW.match(text)) or has_header(text, _likeness)


def read(text: str) -> Sketch:
    sketch, rows = Sketch("CSV"), delimited_rows(text, _likeness)
    top = list(islice(rows, HEADER_WITHIN))
    header = next((row for row in top if _likeness(row)[0]), None)
    columns = _columns(header) if header else _WITHOUT_HEADER
    notes = [columns["note"]] if "note" in columns else []
    if header:
        notes = [place for place, cell in enumerate(header.cells) if _field_of(cell) == "note"][:MOST_NOTES]
        used = {*columns.values(), *notes}
        top = top[top.index(header) + 1 :]
        unread = (cell for place, cell in enumerate(header.cells) if place not in used)
        sketch.left_out += [f"the column {cell.strip()}" for cell in unread if cell.strip()]
    first_rows: dict[Hex, int] = {}
    skipped = 0
    for row in chain(top, rows):
        cells = _fields(row.cells, columns)
        number = cells["hex"] if "hex" in cells else f"{cells['column']},{cells['row']}"
        if (at := _hex_in(number)) is None:
            if any(map(str.isdigit, number)) and cells["terrain"]:
                raise Refusal(f"Row {row.number} has “{number[:20]}” for its hex. Write it as 0712, or 7,12.")
            if words(" ".join(row.cells)) and not _likeness(row)[0]:
                sketch.left_out.append(f"row {row.number}")
            if (skipped := skipped + 1) > MOST_SKIPPED:
                raise Refusal(
                    f"Over {MOST_SKIPPED:,} of that table's rows have no hex, such as row {row.number}."
                )
            continue
        if first_rows.setdefault(at, row.number) != row.number:
            raise Refusal(f"Rows {first_rows[at]} and {row.number} are both hex {at}. Give each hex one row.")
        sketch.describe(at, cells["terrain"])
        if cells.get("site"):
            sketch.features[at] = cells["site"]
        sketch.name(at, cells.get("name", ""))
        for place in notes:
            sketch.note(at, row.cells[place] if place < len(row.cells) else "")
    return sketch


def _fields(cells: Sequence[str], columns: dict[str, int]) -> dict[str, str]:
    return {field: cells[place].strip() if place < len(cells) else "" for field, place in columns.items()}


def _hex_in(cell: str) -> Hex | None:
    """Read a hex's number, even if a spreadsheet has dropped its zeros or added ".0"."""
    number = re.sub(r"(?<=\d{3})[.,]0$", "", cell.strip(" '=\"")[:20])
    if number.isascii() and number.isdigit():
        return read_hex(number.zfill(4 if len(number) <= 4 else 6))
    if pair := _PAIR.fullmatch(number):
        return Hex(int(pair[1]), int(pair[2]))
    if lettered := _LETTERED.fullmatch(number):
        letters = [ord(letter) - ord("a") + 1 for letter in lettered[1].lower().rjust(2, "`")]
        return Hex(26 * letters[0] + letters[1], int(lettered[2]))
    return read_hex(number)
