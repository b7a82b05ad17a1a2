"""From the tables as they are written to the tables as the schema holds them, and back.

In a file, each rule set is a table of its own, with its ordeals beside its other keys. The schema gathers
the sets under `rule_sets`, and each set's ordeals under `ordeals`.
"""

import json
import tomllib
from dataclasses import fields
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from pydantic import TypeAdapter

from bot.rules.rulebook.schema import Tables
from bot.rules.rulebook.schema.rule_sets import RuleSet
from bot.rules.rulebook.validation_errors import Path

Written = dict[str, Any]

TABLES = TypeAdapter(Tables)
# In a row of house rules: it takes the place of the standard row with its id, and takes nothing from it.
INHERITS = "inherits"
STANDS_ALONE = {INHERITS: False}
TAGS = ("gear", "traits")  # these two tables share their ids
_WITH_ROWS = (*TAGS, "terrains", "races", "winds", "climates", "spells", "vessels", "vehicles")
_SECTIONS = {field.name for field in fields(Tables)} - {"rule_sets"}
_SET_KEYS = {field.name for field in fields(RuleSet)} - {"ordeals"}


@cache
def standard_tables() -> Written:
    """Return the tables that ship with Hardtack, as TOML gives them."""
    merged: Written = {}
    for file in sorted(files("bot.rules.rulebook").joinpath("tables").iterdir(), key=lambda file: file.name):
        merged |= tomllib.loads(file.read_text(encoding="utf-8"))
    return merged


def overlay(base: Written, changes: Written) -> Written:
    """Lay changes over tables: a table is merged key by key, and anything else, lists too, is replaced."""
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = overlay(base[key], value) if both_tables and value.get(INHERITS, True) else value
    return merged


def _rows_with_a_word_on_inheriting(written: Written) -> list[tuple[str, str, bool]]:
    return [
        (table, id, row[INHERITS])
        for table in _WITH_ROWS
        if isinstance(rows := written.get(table), dict)
        for id, row in rows.items()
        if isinstance(row, dict) and isinstance(row.get(INHERITS), bool)
    ]


def rows_standing_alone(written: Written) -> list[tuple[str, str]]:
    """Return the table and id of each row that takes the place of a standard one."""
    return [(table, id) for table, id, inherits in _rows_with_a_word_on_inheriting(written) if not inherits]


def _without_the_word(written: Written) -> Written:
    """Take `inherits` out of the rows. Gear that stands alone displaces a trait too, and a trait gear."""
    found = dict(written)
    for table, id, inherits in _rows_with_a_word_on_inheriting(written):
        found[table] = found[table] | {id: _without(written[table][id], INHERITS)}
        if table in TAGS and not inherits:
            (other,) = set(TAGS) - {table}
            if isinstance(found[other], dict) and id in standard_tables()[other]:
                found[other] = _without(found[other], id)
    return found


def _without(table: Written, key: str) -> Written:
    return {other: value for other, value in table.items() if other != key}


def rule_sets_in(written: Written) -> Written:
    return {
        id: table
        for id, table in written.items()
        if id not in _SECTIONS and isinstance(table, dict) and "based_on" in table
    }


def gathered(written: Written) -> Written:
    """Return tables in the schema's shape, with each rule set filled in from the one that it is based on."""
    sets = rule_sets_in(written)
    shared = written["ordeals"] if isinstance(written["ordeals"], dict) else {}
    filled: Written = {}
    for id, own in sets.items():
        base = str(own["based_on"]).strip().lower()
        # A set that changes a shared ordeal gives only the keys that differ.
        inherited = filled.get(base, {})
        start = inherited | {key: row for key, row in shared.items() if key in own and key not in inherited}
        filled[id] = overlay(start, own) | {"based_on": None if base == "none" else base}
    rule_sets = {
        id: {key: value for key, value in table.items() if key in _SET_KEYS}
        | {"ordeals": {key: value for key, value in table.items() if key not in _SET_KEYS}}
        for id, table in filled.items()
    }
    return {key: value for key, value in written.items() if key not in sets} | {"rule_sets": rule_sets}


def as_written(tables: Tables, *, brief: bool = False) -> Written:
    """Return tables in one spelling, so that "4h" and "240 min" compare as equal."""
    written: Written = TABLES.dump_python(tables, mode="json", exclude_defaults=brief)
    for id, table in written.pop("rule_sets").items():
        written[id] = table.pop("ordeals") | table
    return written


def written_path(path: Path) -> Path:
    """Return the key in a file that a path in the schema stands for."""
    if path[:1] != ("rule_sets",) or len(path) == 1:
        return path
    return (path[1], *path[3:]) if path[2:3] == ("ordeals",) else path[1:]


def validated(changes: Written) -> Tables:
    return TABLES.validate_python(gathered(_without_the_word(overlay(standard_tables(), changes))))


@lru_cache(maxsize=128)
def tables_with(house: str) -> Tables:
    """Return the tables under house rules, which are JSON, or empty for none."""
    return validated(json.loads(house or "{}"))
