"""House rules as a TOML file: reading one as people save it, and writing the rules in force."""

import re
import tomllib
from dataclasses import fields
from typing import Any

import tomli_w

from bot.files.decoding import composed, text_of
from bot.files.house_schema import comment_on, is_optional, type_under
from bot.play import upgrade
from bot.rules.refusal import Refusal
from bot.rules.rulebook.house_rules import differences, house_rules, rules_in_force
from bot.rules.rulebook.loading import as_written, rule_sets_in, standard_tables, tables_with
from bot.rules.rulebook.schema import Tables
from bot.rules.rulebook.validation_errors import Path, dotted_key

MAX_SIZE = 200 * 1024
MAX_DEPTH = 8
# Each wrong value costs time and memory to describe. The standard rules have about 1,500.
MAX_VALUES = 20_000
NONE = "none"  # TOML has no null

PREFACE = """\
Hardtack house rules. Edit this file, and send it back with /party import.
Whatever you leave out takes its standard value, so you may keep only the lines that you change, under
their [headings]. A list, such as the hazards, replaces the whole standard list, and a row with
inherits = false replaces the whole standard row.
Units are feet, miles, pounds, gallons and °F, even in a metric party. Times look like "10min", "4h" or
"3d", and dice like "2d6+1". Write "none" to switch off a value that is optional."""

_BARE_DECIMAL_COMMA = re.compile(r"^([\w .-]+=[ \t]*)(-?\d+,\d+)(?=[ \t]*(?:#|$))", re.MULTILINE)
# tomllib takes time and memory by the square of a dotted key's length.
_LONG_DOTTED_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16}""")
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_TOO_DEEP = "Those house rules are nested more deeply than any table is."


def read_house_file(data: bytes) -> str:
    """Return the house rules in a file, in the form that a party stores."""
    if len(data) > MAX_SIZE:
        raise Refusal(f"A house-rules file can be at most {MAX_SIZE // 1024} kB.")
    text = text_of(data, "Send house rules as TOML, such as /party export gives.")
    text = _CODE_FENCE.sub("", text)  # as a copy from a chat leaves it
    lines = text.split("\n")
    if _LONG_DOTTED_KEY.search(text):
        raise Refusal(_TOO_DEEP)
    try:
        document = tomllib.loads(_BARE_DECIMAL_COMMA.sub(r'\1"\2"', text))
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except ValueError as error:
        raise Refusal(_syntax_error(str(error), lines)) from None
    changes = _plain(document, (), Tables)
    if _count_values(changes) > MAX_VALUES:
        raise Refusal(
            f"Those house rules have over {MAX_VALUES:,} values, far more than the tables can hold."
        )
    return house_rules(upgrade.house_file(changes))


def _count_values(value: Any) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + sum(map(_count_values, value)) if isinstance(value, list) else 1


def _syntax_error(error: str, lines: list[str]) -> str:
    if found := re.search(r" \(at line (\d+), column \d+\)$", error):
        number = int(found[1])
        return (
            f"Line {number} is not TOML: “{lines[number - 1].strip()[:80]}”. {error[: found.start()][:100]}. "
            'Write key = value, with text, times and dice in straight "quotes", a point in decimals, '
            "and # before a remark."
        )
    return f"That file is cut short or is not TOML: {error[:100]}."


def _plain(value: Any, path: Path, kind: Any) -> Any:
    """Return TOML with its accents composed, its keys in lower case, and "none" as no value where allowed."""
    if len(path) > MAX_DEPTH:
        raise Refusal(_TOO_DEEP)
    if isinstance(value, list):
        return [_plain(row, (*path, at), type_under(kind, at)) for at, row in enumerate(value)]
    if isinstance(value, str):
        return None if is_optional(kind) and value.lower() == NONE else composed(value)
    if not isinstance(value, dict):
        return value
    table = {}
    for typed, inner in value.items():
        if (key := composed(typed).strip().lower()) in table:
            raise Refusal(f"{dotted_key((*path, key))} is given twice, in different letter case. Keep one.")
        table[key] = _plain(inner, (*path, key), type_under(kind, key))
    return table


def write_house_file(house: str) -> bytes:
    """Return all of the rules in force, with a comment on each section."""
    tables = _without_null(rules_in_force(house) | _house_rule_sets(house))
    sections = {name: tomli_w.dumps({name: tables[name]}) for name in _in_order(tables)}
    parts, said = [_comment(PREFACE)], set()
    # TOML wants bare keys before the first table, and short lists are written as bare keys.
    for name in sorted(sections, key=lambda name: sections[name].startswith("[")):
        comment = comment_on(name)
        parts.append(sections[name] if comment in said else f"{_comment(comment)}\n{sections[name]}")
        said.add(comment)
    return "\n\n".join(parts).encode()


def _in_order(tables: dict[str, Any]) -> list[str]:
    """Return the names of the sections in the order of the schema."""
    sets = rule_sets_in(tables)
    return [
        name for field in fields(Tables) for name in (sets if field.name == "rule_sets" else [field.name])
    ]


def _house_rule_sets(house: str) -> dict[str, Any]:
    """Return each set that is based on another by what it changes, so that edits of its base reach it."""
    tables = tables_with(house)
    whole, brief = as_written(tables), as_written(tables, brief=True)
    sets = {}
    for id, rule_set in tables.rule_sets.items():
        if (base := rule_set.based_on) and id not in standard_tables():
            added: dict[str, Any] = {key: {} for key in rule_set.ordeals if key not in whole[base]}
            changed = differences(whole["ordeals"] | whole[base], whole[id], brief[id])
            sets[id] = {"based_on": base} | added | changed
    return sets


def _comment(text: str) -> str:
    return "\n".join(f"# {line}" for line in text.splitlines() if line)


def _without_null(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_null(inner) for key, inner in value.items()}
    return NONE if value is None else value
