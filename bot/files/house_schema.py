"""What a house-rules file takes from the schema: the comment on each section, and which keys are optional."""

from dataclasses import is_dataclass
from functools import cache
from inspect import getdoc
from types import NoneType
from typing import Any, get_args, get_origin, get_type_hints

from pydantic.fields import FieldInfo

from bot.rules.rulebook.schema import Tables
from bot.rules.rulebook.schema.harm import OrdealRule
from bot.rules.rulebook.schema.rule_sets import RuleSet

# In a file, any other table is a rule set, and any other key of a rule set is an ordeal.
_ANY_OTHER_KEY: dict[type, type] = {Tables: RuleSet, RuleSet: OrdealRule}

_keys_of = cache(get_type_hints)


def type_under(kind: Any, key: str | int) -> Any:
    """Return the type of what a table or a list holds under a key, or None if it has no such key."""
    if is_optional(kind):
        kind = get_args(kind)[0]
    if get_origin(kind) is dict:
        return get_args(kind)[1]
    if get_origin(kind) is tuple:
        return get_args(kind)[0]
    if isinstance(kind, type) and is_dataclass(kind):
        return _keys_of(kind).get(str(key), _ANY_OTHER_KEY.get(kind))
    return None


def is_optional(kind: Any) -> bool:
    return NoneType in get_args(kind)


def comment_on(section: str) -> str:
    """Return the docstring of a section's rows, or its description if they are plain numbers."""
    row = type_under(Tables, section)
    if get_origin(row):
        row = type_under(row, 0)
    if is_dataclass(row):
        return getdoc(row) or ""
    return FieldInfo.from_annotation(get_type_hints(Tables, include_extras=True)[section]).description or ""
