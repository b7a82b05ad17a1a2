"""A forgiving view of JSON that another program wrote."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bot.files.decoding import tidy
from bot.rules.refusal import Refusal

MAX_ENTRIES = 5000

_NUMERAL = re.compile(r"[+-]?\d{1,12}(\.\d{1,12})?")


@dataclass(frozen=True, slots=True)
class Node:
    """A place in a document. Whatever is missing, or of an unexpected type, reads as empty.

    Exports change shape from one version to the next, and readers want a few fields out of thousands.
    A schema would reject whole files over differences that do not matter.
    """

    raw: object = None

    def __getitem__(self, path: str) -> "Node":
        """Follow a dotted path, such as `abilities.con.value`."""
        value = self.raw
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value)

    def __iter__(self) -> Iterator["Node"]:
        """Yield the objects in a list or a mapping: Foundry has used both for the same field."""
        return (Node(child) for child in self._children() if isinstance(child, dict))

    def __bool__(self) -> bool:
        return bool(self.raw)

    def holders_of(self, key: str, depth: int = 4) -> Iterator["Node"]:
        """Yield each object that has a list under `key`, from this one down to so many levels below it."""
        if isinstance(self.raw, dict) and isinstance(self.raw.get(key), list):
            yield self
        elif depth:
            for child in self._children():
                yield from Node(child).holders_of(key, depth - 1)

    def _children(self) -> Iterable[object]:
        if not isinstance(self.raw, dict | list):
            return ()
        if len(self.raw) > MAX_ENTRIES:
            raise Refusal(f"That file has a list of over {MAX_ENTRIES:,} entries, which no export has.")
        return self.raw.values() if isinstance(self.raw, dict) else self.raw

    @property
    def items(self) -> list["Node"]:
        """Whatever is in the list here, objects or not."""
        return list(map(Node, self._children())) if isinstance(self.raw, list) else []

    @property
    def fields(self) -> list[str]:
        """The keys of the mapping here."""
        return list(self.raw) if isinstance(self.raw, dict) else []

    @property
    def text(self) -> str:
        """The string here, tidied."""
        return tidy(self.raw) if isinstance(self.raw, str) else ""

    @property
    def texts(self) -> list[str]:
        """The strings in the list here."""
        return [each.text for each in self.items]

    @property
    def number(self) -> float | None:
        """The number here, even if it was stored as a string."""
        value = float(self.raw) if isinstance(self.raw, str) and _NUMERAL.fullmatch(self.raw) else self.raw
        if isinstance(value, bool) or not isinstance(value, int | float):
            return None
        return float(value) if abs(value) < 1e15 else None

    @property
    def whole(self) -> int | None:
        """The whole number here."""
        number = self.number
        return int(number) if number is not None and number.is_integer() else None
