"""House rules: changes laid over the standard tables, checked, and kept as the differences alone."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from bot.rules.refusal import Refusal
from bot.rules.rulebook.loading import (
    STANDS_ALONE,
    as_written,
    overlay,
    rows_standing_alone,
    rule_sets_in,
    standard_tables,
    tables_with,
    validated,
    written_path,
)
from bot.rules.rulebook.schema import Tables
from bot.rules.rulebook.validate_tables import among, contradictions
from bot.rules.rulebook.validation_errors import MissingKey, Path, Problem, faults_in, nearest_key, refuse_any

# They are part of the party's document, which every action reads and writes.
MOST_CHARACTERS = 64_000
UNUSABLE = "I cannot use those house rules."


@dataclass(frozen=True, slots=True)
class RuleChange:
    """A value that differs between two sets of rules. None marks the side that does not have it."""

    path: Path
    old: Any
    new: Any


def house_rules(changes: dict[str, Any]) -> str:
    """Return what `PartySettings.house` holds for these changes to the standard tables, or refuse them."""
    refuse_any(_unknown_bases(overlay(standard_tables(), changes)), UNUSABLE)
    try:
        tables = validated(changes)
    except ValidationError as error:
        refuse_any(map(_with_near_row, map(_in_file, faults_in(error, Tables))), UNUSABLE)
        raise
    refuse_any(map(_in_file, contradictions(tables)), UNUSABLE)
    # A rule set keeps its defaults, or it would inherit other values in their place.
    brief = {key: rows for key, rows in as_written(tables, brief=True).items() if key not in tables.rule_sets}
    changed = differences(_standard_beside(tables), as_written(tables), brief)
    for table, id in rows_standing_alone(changes):
        if id in brief[table]:
            changed.setdefault(table, {})[id] = brief[table][id] | STANDS_ALONE
    house = json.dumps(changed, ensure_ascii=False, separators=(",", ":")) if changed else ""
    if len(house) > MOST_CHARACTERS:
        raise Refusal(
            f"House rules can differ from the standard ones by {MOST_CHARACTERS:,} characters, "
            f"and those differ by {len(house):,}. Shorten their texts."
        )
    return house


def _standard_beside(tables: Tables) -> dict[str, Any]:
    """Return the standard tables, in which each rule set has inherited these tables' shared ordeals."""
    standard = as_written(tables_with(""))
    inherited = as_written(validated({"ordeals": as_written(tables)["ordeals"]}))
    return inherited | {"ordeals": standard["ordeals"]}


def rules_in_force(house: str) -> dict[str, Any]:
    """Return the whole of the tables under house rules, as a GM would write them."""
    return overlay(standard_tables(), json.loads(house or "{}"))


def changes_between(old: str, new: str) -> list[RuleChange]:
    """Return what changes when one set of house rules gives way to another."""
    found = list(_changes((), as_written(tables_with(old)), as_written(tables_with(new))))
    shared = [(change.path[1:], change.new) for change in found if change.path[0] == "ordeals"]
    sets = tables_with(new).rule_sets  # what one inherits from a shared ordeal is not another change
    return [c for c in found if not (c.path[0] in sets and (c.path[1:], c.new) in shared)]


def differences(old: dict[str, Any], new: dict[str, Any], brief: dict[str, Any]) -> dict[str, Any]:
    """Return the least that `overlay` needs to make `new` of `old`. New rows leave out their defaults."""
    return {
        key: differences(old[key], value, brief.get(key, {}))
        if isinstance(value, dict) and isinstance(old.get(key), dict)
        else brief.get(key, value)
        for key, value in new.items()
        if key not in old or old[key] != value
    }


def _changes(path: Path, old: Any, new: Any) -> Iterator[RuleChange]:
    if all(isinstance(side, list) for side in (old, new)) and any(isinstance(row, dict) for row in old + new):
        if len(old) != len(new):
            yield RuleChange(path, f"{len(old)} rows", f"{len(new)} rows")
        old, new = dict(enumerate(old[: len(new)])), dict(enumerate(new))
    if isinstance(path and path[-1], int) and old and new and old.get("name") != new.get("name"):
        yield RuleChange(path, old["name"], new["name"])  # another row altogether, not an edit of this one
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _changes((*path, key), old.get(key), new.get(key))
    elif old != new:
        yield RuleChange(path, old, new)


def _unknown_bases(written: dict[str, Any]) -> Iterator[Problem]:
    """A rule set can only be based on one that comes before it, so none is based on itself."""
    earlier = ["none"]
    if "rule_sets" in written:
        yield Problem(("rule_sets",), "expected each rule set as a table of its own, such as [harsh].")
    for id, table in rule_sets_in(written).items():
        base = str(table["based_on"]).strip().lower()
        yield from among((id, "based_on"), base, earlier, "earlier rule set")
        if base != "none" and id in ("none", *standard_tables()):
            yield Problem((id,), "expected a new id for a rule set that is based on another.")
        earlier.append(id)


def _in_file(problem: Problem) -> Problem:
    return replace(problem, path=written_path(problem.path))


def _with_near_row(fault: Problem) -> Problem:
    """A misspelt row is taken for a new one that lacks its keys, so say which row may have been meant."""
    rows = standard_tables().get(str(fault.path[0]))
    if len(fault.path) == 3 and isinstance(rows, dict) and (id := str(fault.path[1])) not in rows:
        close = nearest_key(id, rows)
        if close and isinstance(fault, MissingKey):
            return replace(fault, problem=f"a new row needs this key. Or did you mean {close}?")
    return fault
