"""Foundry's RollTable JSON, from version 0.4 to 13: one table, a list of them, or a compendium's lines."""

import re

from bot.files.node import Node
from bot.files.tables.building import WrittenRow, WrittenTable
from bot.files.tables.markup import without_markup
from bot.files.tables.ranges import Totals, totals_in
from bot.rules.formula import FORMULA
from bot.rules.refusal import Refusal

# Where the module Better Rolltables keeps a row's number of creatures.
_QUANTITIES = ("brt-result-custom-quantity", "brt-result-formula.formula")


def as_one_document(text: str) -> str:
    """Return a compendium, which has a document on each line, as a list. Other JSON is left as it is."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > 1 and all(line.startswith("{") and line.rstrip().endswith("}") for line in lines):
        return f"[{','.join(lines)}]"
    return text


def tables_in(document: Node) -> list[WrittenTable]:
    return [table for table in map(_table, document.holders_of("results")) if table.entries]


def _string(node: Node) -> str:
    return without_markup(node.raw) if isinstance(node.raw, str) else ""


def _table(source: Node) -> WrittenTable:
    formula = _string(source["formula"])
    # One that uses an actor's numbers, such as 1d20 + @prof, is worked out from the rows instead.
    table = WrittenTable(_string(source["name"]), formula if re.fullmatch(FORMULA, formula) else None)
    results = [Node({"text": each.raw}) if each.text else each for each in source["results"].items]
    ranged = any(result["range"] for result in results)
    for number, result in enumerate(results, 1):
        where = f"Row {number} of {table.title[:60] or 'the table'}"
        if text := _text(result):  # Foundry makes empty rows, and draws them as nothing
            totals = _totals(where, result["range"].raw) if ranged else None
            table.add(WrittenRow(where, totals, text, weight=max(1, result["weight"].whole or 1)))
    return table


def _totals(where: str, ends: object) -> Totals:
    if isinstance(ends, list) and 1 <= len(ends) <= 2:
        low, high = Node(ends[0]).whole, Node(ends[-1]).whole
        if low is not None and high is not None:
            return Totals(low, high)
    if isinstance(ends, str) and (totals := totals_in(ends)):
        return totals
    raise Refusal(f"{where} has no range of two whole numbers.")


def _text(result: Node) -> str:
    """Version 13 has a name and a description where earlier ones have a text."""
    name = _string(result["text"]) or _string(result["name"])
    description = _string(result["description"])
    source = " ".join(_string(result[key]) for key in ("collection", "documentCollection", "documentUuid"))
    flags = result["flags.better-rolltables"]
    quantity = next(filter(None, (_string(flags[key]) for key in _QUANTITIES)), "")
    if name and result["type"].raw not in (None, 0, "0", "text"):
        if "RollTable" in source or (not re.search("Actor|Item", source) and "table" in name.casefold()):
            return f"{quantity} × [[{name}]]" if quantity not in ("", "1") else f"[[{name}]]"
        if re.search("(?i)actor|monster|bestiary", source):
            quantity = quantity or "1"
    text = f"{name}: {description}" if name and description and name != description else name or description
    return f"{quantity} {text}" if quantity and text else text
