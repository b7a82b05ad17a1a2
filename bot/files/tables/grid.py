"""Tables in rows and columns, from a spreadsheet or from Markdown."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.files.sheet_row import MAX_COLUMNS, SheetRow
from bot.files.tables.building import WrittenRow, WrittenTable
from bot.files.tables.columns import BLANKS, Layout, is_header, layouts
from bot.files.tables.markup import without_markup
from bot.files.tables.ranges import Totals, count_as_dice, dice_in, totals_in
from bot.rules.refusal import Refusal
from bot.rules.state.encounters import MOST_ROWS

_DATE = re.compile(r"(?i)\d+[-/ ][a-z]{3}\b.*|[a-z]{3}[-/ ]\d+|\d+[-/.]\d+[-/.]\d+.*")
_MOST_SECTION_ROWS = 4 * MOST_ROWS  # where columns share the rows out
MOST_CELLS = 100_000  # in a file


@dataclass(slots=True)
class CellCount:
    """The cells of one file's grids, which are each as wide as their longest row."""

    total: int = 0

    def add(self, rows: list[SheetRow]) -> None:
        self.total += len(rows) * max((len(row.cells) for row in rows), default=0)
        if self.total > MOST_CELLS:
            raise Refusal(f"Those tables have over {MOST_CELLS:,} cells. Send them in several files.")


def read_grid(
    rows: list[SheetRow], title: str, unit: str, count: CellCount, *, headed: bool = False
) -> list[WrittenTable]:
    """Return the tables in a grid, whose first row is a header if it is `headed`. `unit` is Row or Line."""
    rows = [SheetRow(row.number, _without_empty_end(row.cells)) for row in rows]
    count.add(rows)
    rows = [SheetRow(row.number, [without_markup(cell) for cell in row.cells]) for row in rows]
    tables: list[WrittenTable] = []
    for above, header, body in [([], rows[0].cells, rows[1:])] if headed else _sections(rows):
        if body := [row for row in body if any(row.cells)]:
            titles = [cells[0] for cells in map(_filled, above) if len(cells) == 1]
            for table in _tables(header, body, title or next(iter(titles), ""), unit):
                if tables and not titles and _goes_on(tables[-1], table):
                    for entry in table.entries:
                        tables[-1].add(entry)
                else:
                    tables.append(table)
    return tables


def _without_empty_end(cells: Sequence[str]) -> Sequence[str]:
    return cells[: max((at for at, cell in enumerate(cells, 1) if cell), default=0)]


def _filled(row: SheetRow) -> list[str]:
    return [cell for cell in row.cells if cell]


def _sections(rows: list[SheetRow]) -> Iterator[tuple[list[SheetRow], Sequence[str], list[SheetRow]]]:
    """Yield each header with the rows above it, such as a title, and the rows below it."""
    rows = [row for row in rows if any(row.cells)]
    wide = any(len(_filled(row)) > 1 for row in rows)
    headers = {
        at for at, row in enumerate(rows) if (not wide or len(_filled(row)) > 1) and is_header(row.cells)
    }
    # A later header has a column of the first one's, and a preamble's may come just before the true one.
    starts = [at for at in sorted(headers) if at + 1 not in headers or at + 2 in headers]
    starts = [at for at in starts if at == starts[0] or _is_like(rows[at], rows[starts[0]])]
    if not starts or (starts[0] > 10 and not any(dice_in(cell) for cell in rows[starts[0]].cells)):
        first = next((at for at, row in enumerate(rows) if not wide or len(_filled(row)) > 1), 0)
        unknown = len(rows) > first + 1 and _has_totals(rows[first + 1]) and not _has_totals(rows[first])
        if unknown and not any(re.match(r"\d", cell) for cell in rows[first].cells):
            yield rows[:first], rows[first].cells, rows[first + 1 :]
        else:
            yield rows[:first], [], rows[first:]
        return
    above = rows[: starts[0]]
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        last = end
        while (
            wide and end < len(rows) and len(_filled(rows[last - 1])) == 1 and not _has_totals(rows[last - 1])
        ):
            last -= 1  # the next table's title
        yield above, rows[start].cells, rows[start + 1 : last]
        above = rows[last:end]


def _is_like(row: SheetRow, header: SheetRow) -> bool:
    return bool(set(_filled(row)) & set(header.cells)) or bool(
        dice_in(row.cells[0]) and dice_in(header.cells[0])
    )


def _has_totals(row: SheetRow) -> bool:
    return any(map(totals_in, row.cells))


def _goes_on(table: WrittenTable, more: WrittenTable) -> bool:
    """Tell whether rows belong to the table before them, whose header or columns were only repeated."""
    last, first = table.entries[-1].totals, more.entries[0].totals
    return bool(
        last and first and (table.title, table.dice) == (more.title, more.dice) and first.first > last.first
    )


def _tables(header: Sequence[str], body: list[SheetRow], title: str, unit: str) -> Iterator[WrittenTable]:
    if len(body) > _MOST_SECTION_ROWS:
        raise Refusal(
            f"{unit} {body[MOST_ROWS].number} is one too many: a table can have {MOST_ROWS:,} rows."
        )
    width = max(len(header), *(len(row.cells) for row in body))
    if width > MAX_COLUMNS:
        raise Refusal(f"The table at {unit.lower()} {body[0].number} has over {MAX_COLUMNS} columns.")
    header = _padded(header, width)
    cells = [_padded(row.cells, width) for row in body]
    for layout in layouts(header, cells):
        heading = "" if layout.totals is None else header[layout.totals]
        dice = dice_in(heading) or dice_in(title) or ("d100" if heading == "%" else None)
        tables: dict[str, WrittenTable] = {}
        for row, each in zip(body, cells, strict=True):
            if entry := _entry(f"{unit} {row.number}", each, header, layout, is_last=row is body[-1]):
                part = layout.name if layout.group is None else each[layout.group]
                name = f"{title} ({part})" if title and part else title or part
                tables.setdefault(name, WrittenTable(name, dice)).add(entry)
        yield from tables.values()


def _padded(cells: Sequence[str], width: int) -> list[str]:
    return [*cells] + [""] * (width - len(cells))


def _entry(
    where: str, cells: list[str], header: list[str], layout: Layout, *, is_last: bool
) -> WrittenRow | None:
    text, totals = cells[layout.text], None
    if layout.totals is not None:
        written = cells[layout.totals]
        if (written in BLANKS and (layout.sparse or text in BLANKS)) or (layout.sparse and text in BLANKS):
            return None
        if layout.high is not None and cells[layout.high]:
            written += f"-{cells[layout.high]}"
        totals = totals_in(written)
        if totals is None and is_last and sum(map(bool, cells)) == 1 and not _DATE.fullmatch(written):
            return None  # a footnote
        totals = totals or _refuse(where, written)
    elif text in BLANKS:
        return None
    notes = [(header[at], cells[at]) for at in layout.notes]
    if layout.count is not None:
        if count := count_as_dice(cells[layout.count]):
            text = f"{count} {text}" if text else ""
        else:
            notes.insert(0, (header[layout.count], cells[layout.count]))
    note = " · ".join(f"{name}: {cell}" if name else cell for name, cell in notes if cell not in BLANKS)
    return WrittenRow(
        where, totals, text, note, 1 if layout.weight is None else _weight(where, cells[layout.weight])
    )


def _refuse(where: str, written: str) -> Totals:
    if _DATE.fullmatch(written):
        raise Refusal(
            f"{where} has “{written[:20]}” for its roll. The spreadsheet has turned a range into a date: "
            "format that column as text, and type the range again."
        )
    has = f"“{written[:20]}”" if written else "nothing"
    raise Refusal(f"{where} has {has} where a number or a range such as 01-07 should be.")


def _weight(where: str, written: str) -> int:
    by_word = {"common": 8, "uncommon": 4, "rare": 2, "very rare": 1, "": 1}
    if written.casefold() in by_word:
        return by_word[written.casefold()]
    low, high = totals_in(written) or (None, None)
    if not low or low != high:
        raise Refusal(f"{where} has “{written[:20]}” for its weight, which must be a whole number above 0.")
    return low
