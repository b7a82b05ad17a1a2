"""Foundry's active effects, which change an actor's numbers without being saved into them."""

import operator
from collections.abc import Callable, Iterator, Mapping
from itertools import islice

from bot.files.characters.formula import evaluate
from bot.files.characters.foundry import identifier_of
from bot.files.characters.foundry_paths import path_of
from bot.files.characters.foundry_standing import ActorEffect, Standing, effects_on, has_conditions
from bot.files.characters.settle import Uncounted, Unsettled
from bot.files.node import Node
from bot.rules.refusal import Refusal

MAX_CHANGES = 2000
MAX_CHANGES_TO_A_FIELD = 50  # each may be a formula to work out

# A change gives its mode by position in this list, or in newer files by name.
_MODES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"]
_OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "dnd5e.bonus": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _, new: new,
}


class Effects:
    """The lasting effects on one actor. Each other effect on a field that is read goes into `uncounted`."""

    def __init__(self, actor: Node, uncounted: Uncounted) -> None:
        self._actor, self._uncounted = actor, uncounted
        self._changes: dict[str, list[tuple[ActorEffect, Node]]] = {}
        changes = ((effect, change) for effect in effects_on(actor) for change in effect.changes)
        first = list(islice(changes, MAX_CHANGES + 1))
        if len(first) > MAX_CHANGES:
            raise Refusal(
                f"That actor's effects make over {MAX_CHANGES:,} changes. Remove some and export it again."
            )
        for effect, change in sorted(first, key=lambda pair: _priority(pair[1])):
            # Version 6 has rules of its own for whole kinds of roll. Only a bonus changes the number.
            if not _mode(change).startswith("dnd5e.") or _mode(change) == "dnd5e.bonus":
                self._changes.setdefault(path_of(change["key"].text), []).append((effect, change))

    def apply(self, path: str, value: float, references: Mapping[str, float]) -> float:
        """Return the number at `path` after every change to it."""
        for effect, change in self._lasting(path):
            operation = _OPERATIONS.get(_mode(change))
            if operation is None:
                raise _only_foundry(effect)
            by = amount(change["value"], references)
            if identifier_of(effect.item) == "aura-of-protection":
                by = max(by, 1)  # the feature's text has this minimum, and Foundry's own effect lacks it
            value = operation(value, by)
        if not abs(value) < 1e9:
            raise Unsettled("its effects make it absurdly large")
        return value

    def flag(self, name: str) -> bool:
        """Tell whether a special trait is on, by its box on the sheet or by an effect."""
        path = f"flags.dnd5e.{name}"
        on = float(_is_on(self._actor[path]))
        for _, change in self._lasting(path):
            on = _OPERATIONS.get(_mode(change), _OPERATIONS["override"])(on, _is_on(change["value"]))
        return on > 0

    def choice(self, path: str, chosen: str) -> str:
        """Return the word at `path`, such as a size, after every change to it."""
        for effect, change in self._lasting(path):
            if _mode(change) != "override":
                raise _only_foundry(effect)
            chosen = change["value"].text
        return chosen

    def added_words(self, path: str) -> list[str]:
        """Return what lasting effects add to the list at `path`, such as the resistances."""
        changes = self._changes.get(path, [])[:MAX_CHANGES_TO_A_FIELD]
        return [
            change["value"].text
            for effect, change in changes
            if effect.standing is Standing.LASTING and not has_conditions(change)
        ]

    def require_unchanged(self, *paths: str) -> None:
        """Leave a number unsettled if an effect sets its total, which only some modules heed."""
        for path in paths:
            for effect, _ in self._lasting(path):
                raise _only_foundry(effect)

    def _lasting(self, path: str) -> Iterator[tuple[ActorEffect, Node]]:
        changes = self._changes.get(path, [])
        if len(changes) > MAX_CHANGES_TO_A_FIELD:
            raise Unsettled(f"more than {MAX_CHANGES_TO_A_FIELD} effects change it")
        for effect, change in changes:
            if effect.standing not in (Standing.LASTING, Standing.UNSURE):
                self._uncounted.add(effect.name, effect.standing.value)
            elif effect.standing is Standing.UNSURE or has_conditions(change):
                raise Unsettled(f"“{effect.name[:30]}” changes it, and {Standing.UNSURE.value}")
            else:
                yield effect, change


def amount(field: Node, references: Mapping[str, float]) -> float:
    """Return the value of a field that holds a number, a formula or nothing."""
    return field.number or evaluate(field.text, references)


def _only_foundry(effect: ActorEffect) -> Unsettled:
    return Unsettled(f"“{effect.name[:30]}” changes it in a way that only Foundry can work out")


def _is_on(field: Node) -> bool:
    return bool(field) and field.text.lower() not in {"false", "0"}


def _mode(change: Node) -> str:
    return change["type"].text or dict(enumerate(_MODES)).get(change["mode"].whole or 0, "custom")


def _priority(change: Node) -> float:
    """Order changes as Foundry does: by their own priority, or else by ten times their mode."""
    if (priority := change["priority"].number) is not None:
        return priority
    mode = _mode(change)
    return 10 * _MODES.index(mode if mode in _MODES else "add")
