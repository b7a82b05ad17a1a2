"""The house rules of format 1. Their keys are the same today, but a name must now draw something."""

import json
from functools import lru_cache
from typing import Any

from pydantic_core import from_json

from bot.play.upgrade.format_1.own_rows import standing_alone
from bot.play.upgrade.reading import Unreadable
from bot.rules.rulebook.house_rules import house_rules
from bot.rules.rulebook.validation_errors import Problem
from bot.rules.words import is_blank

UNNAMED = "Unnamed"


def house_of(old: str) -> str:
    try:
        changes = from_json(old) if old.strip() else {}
    except ValueError:
        changes = None
    if not isinstance(changes, dict):
        raise Unreadable([Problem(("party", "settings", "house"), "expected house rules, as JSON.")])
    return json.dumps(standing_alone(_with_visible_names(changes)), ensure_ascii=False) if changes else ""


@lru_cache(maxsize=128)
def standard_spelling(house: str) -> str:
    """Return the text that uploading these rules would store today, or refuse them."""
    return house and house_rules(json.loads(house))


def is_invisible(name: object) -> bool:
    """Return whether format 1 took this as a name, although it draws nothing."""
    return isinstance(name, str) and bool(name.strip()) and is_blank(name)


def visible(name: str) -> str:
    return UNNAMED if is_invisible(name) else name


def _with_visible_names(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {key: _with_visible_names(entry, key) for key, entry in value.items()}
    if isinstance(value, list):
        return [
            _with_visible_names(entry) for entry in value if not (key == "aliases" and is_invisible(entry))
        ]
    return visible(value) if key in ("name", "save_name") else value
