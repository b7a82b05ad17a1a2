"""The JSON of 5etools and its homebrew: tables with `rows`, and the groups under `encounter`."""

from bot.files.node import Node
from bot.files.sheet_row import SheetRow
from bot.files.tables.building import WrittenTable, only_rollable
from bot.files.tables.grid import CellCount, read_grid
from bot.files.tables.markup import without_markup
from bot.rules.refusal import Refusal


def tables_in(document: Node) -> list[WrittenTable]:
    tables, count = [], CellCount()
    for table in document.holders_of("rows"):
        title = table["name"].text or table["caption"].text
        tables += _read(title, _cells(table["colLabels"]), list(map(_cells, table["rows"].items)), count)
    for group in document["encounter"]:
        for table in group["tables"]:
            header = [table["diceExpression"].text or "Roll", "Encounter", "Attitude"]
            rows = [
                [_totals(row), _text(row["result"]), _text(row["resultAttitude"])] for row in table["table"]
            ]
            tables += _read(_title(group, table), header, rows, count)
    return only_rollable(tables)


def _read(title: str, header: list[str], body: list[list[str]], count: CellCount) -> list[WrittenTable]:
    rows = [SheetRow(number, cells) for number, cells in enumerate([header, *body])]
    try:
        return read_grid(rows, without_markup(title), "Row", count, headed=True)
    except Refusal as refusal:
        raise Refusal(f"In {title[:60] or 'the table'}: {refusal}") from None


def _title(group: Node, table: Node) -> str:
    name, lowest, highest = group["name"].text, table["minlvl"].whole, table["maxlvl"].whole
    return f"{name} (levels {lowest}–{highest})" if lowest and highest else name


def _cells(row: Node) -> list[str]:
    """A row is a list of cells, which is inside an object if the row has a style."""
    return [_totals(cell["roll"]) if cell["roll"] else _text(cell) for cell in (row["row"] or row).items]


def _totals(roll: Node) -> str:
    return "-".join(str(end) for key in ("exact", "min", "max") if (end := roll[key].whole) is not None)


def _text(entry: Node) -> str:
    """An entry is a text, a number, or an object that holds other entries."""
    if isinstance(entry.raw, str | int | float):
        return str(entry.raw)
    parts = [entry["entry"], *entry["entries"].items, *entry["items"].items]
    return " ".join(_text(part) for part in parts if part.raw is not None)
