"""The costliest encounter tables."""

from benchmarks.uploads.stuffing import TAB, accents, in_rows, packed_json, workbook
from bot.files.tables.grid import MOST_CELLS
from bot.files.tables.read import LONGEST_LINE, MOST_CHARACTERS, MOST_LINES, MOST_ROWS_AT_ONCE
from bot.rules.state.encounters import LONGEST_ROW, MOST_ROWS, MOST_TABLES

_ROWS = range(1, MOST_ROWS + 1)
_TABLES = MOST_ROWS_AT_ONCE // MOST_ROWS
_PROSE = "**2d6 orcs** of the <b>fen</b> carry a [chief](a) on a litter, and _sing_ as they go by."


def _filled(row: str, head: str = "") -> str:
    """Return as many tables of this row as a file can have. Each # in it is the row's number."""
    table = head + "".join(row.replace("#", str(number)) + "\n" for number in _ROWS)
    count = min(_TABLES, MOST_CHARACTERS // (len(table) + 7), MOST_LINES // (table.count("\n") + 1))
    return "".join(f"# T{n}\n{table}" for n in range(count))


def _texts() -> dict[str, str]:
    levels = MOST_CELLS // MOST_ROWS - 2
    return {
        "lines.md": _filled(f"# {_PROSE}"),
        "pipes.md": _filled(f"|#|{_PROSE[:70]}|*a*|*b*|", "|d1000|Encounter|Note|Source|\n|-|-|-|-|\n"),
        "bullets.md": _filled(f"- {_PROSE}"),
        "wrapped.txt": _filled("# *orcs*\nof the *fen*"),
        "markup.md": _filled("# " + "<a [@b[{@c " * (LONGEST_ROW // 12)),
        "links.md": _filled("# " + "roll on " * (LONGEST_ROW // 9)),
        "dice.md": _filled("# " + "d6 " * (LONGEST_ROW // 4)),
        "accents.md": f"a{accents(LONGEST_LINE - 2)}\n" * (MOST_CHARACTERS // LONGEST_LINE),
        "large-dice.md": "".join(f"# T{n} (3d{3300 - n})\n3 orcs\n4 elves\n" for n in range(MOST_TABLES)),
        "headings.md": "|d2|a|\n|-|-|\n|1|b|\n" + "# *h*\n*a*\n" * (MOST_LINES // 2 - 2),
        "columns.csv": "d1000"
        + "".join(f",Level {n}" for n in range(levels))
        + "".join(f"\n{row}{',*orcs*' * levels}" for row in _ROWS),
        "cells.csv": "d6,Encounter\n" + f"1,orcs{',a' * 198}\n" * (MOST_CHARACTERS // 404),
        "headers.csv": "d6,Encounter\n1,orcs\n" * (MOST_LINES // 2),
    }


def tables() -> dict[str, bytes]:
    results = [{"text": _PROSE * 2, "range": [row, row]} for row in _ROWS]
    short = [{"text": "<p>orcs</p>"}] * MOST_ROWS
    cell = '<c t="str"><v>{}</v></c>'
    files = {name: text.encode() for name, text in _texts().items()} | {
        "foundry.json": packed_json([{"name": f"T{n}", "results": results} for n in range(_TABLES)]),
        "foundry-rows.json": packed_json([{"results": short}] * 99),
        "foundry-words.json": packed_json([{"results": ["a"] * MOST_ROWS}] * 399),
        "5etools.json": packed_json([{"rows": [[row, "{@dice 2d6} orcs"] for row in _ROWS]}] * _TABLES),
        "5etools-tables.json": packed_json([[{"rows": [[1, "a"]]}] * 5000] * 4),
        "cells.xlsx": workbook({TAB: in_rows([cell.format(1) + cell.format("orcs") * 23] * 990)}),
    }
    return {f"table-{name}": data for name, data in files.items()}
