"""The kinds of setting. One in the annotation of a field of `PartySettings` declares that field.

The panel, the option of /party settings, the card of a change and the limits on a save all follow from it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from pydantic import GetCoreSchemaHandler

from bot.rules.bounds import Bound
from bot.rules.clock import HOUR, how_long
from bot.rules.units import Units

Group = Literal["Rules", "Travel", "Standing orders", "The table"]


@dataclass(frozen=True, eq=False)
class Setting:
    """`about` is one line of at most 100 characters. Without an `option`, it is set only in the panel."""

    group: Group
    name: str
    about: str
    _: KW_ONLY
    option: str = ""

    def words(self, value: Any, units: Units) -> str:
        """Return a stored value in words."""
        return str(value)

    def offered(self, units: Units) -> Sequence[Any]:
        """Return the values in its menu, as they are stored. Some kinds leave that to the party."""
        return ()


@dataclass(frozen=True, eq=False)
class OneOf(Setting):
    """A few values, each with its words."""

    values: Mapping[Any, str]

    def words(self, value: Any, units: Units) -> str:
        return self.values[value]

    def offered(self, units: Units) -> Sequence[Any]:
        return list(self.values)


@dataclass(frozen=True, eq=False)
class Switch(Setting):
    def words(self, value: bool, units: Units) -> str:
        return "yes" if value else "no"

    def offered(self, units: Units) -> Sequence[bool]:
        return True, False


@dataclass(frozen=True, eq=False)
class Number(Setting):
    """A whole number within a bound. It is typed in multiples of `unit`, as are the `usual` values."""

    bound: Bound
    say: Callable[[int], str]
    usual: Sequence[int] = ()  # for its menu, if not every value
    unit: int = 1
    only_usual: bool = False  # the others come only from house rules

    def __get_pydantic_core_schema__(self, source: type, handler: GetCoreSchemaHandler) -> dict[str, Any]:
        schema = dict(handler(source))
        schema.get("schema", schema).update(ge=self.bound.least, le=self.bound.most)  # it may allow None
        return schema

    def words(self, value: int, units: Units) -> str:
        return self.say(value)

    def offered(self, units: Units) -> Sequence[int]:
        return [each * self.unit for each in self.usual] or range(self.bound.least, self.bound.most + 1)


@dataclass(frozen=True, eq=False)
class RowId(Setting):
    """The id of a row in one of the rulebook's tables."""

    table: str


@dataclass(frozen=True, eq=False)
class Speed(Setting):
    """Miles an hour, typed in the party's units."""

    def words(self, value: float, units: Units) -> str:
        return units.pace.show(value)

    def offered(self, units: Units) -> Sequence[float]:
        return [units.pace.read(speed) for speed in (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 12, 15, 20)]


@dataclass(frozen=True, eq=False)
class Duration(Setting):
    """Seconds, typed as a length of time, or None."""

    if_none: str

    def words(self, value: int | None, units: Units) -> str:
        return how_long(value) if value else self.if_none

    def offered(self, units: Units) -> Sequence[int | None]:
        return [None, *(hours * HOUR for hours in (1, 2, 4, 8, 12, 24, 48, 72))]


@dataclass(frozen=True, eq=False)
class Person(Setting):
    """A member's id, or None. Words that are stored name nobody, since a member can be erased."""

    if_none: str

    def words(self, value: int | None, units: Units) -> str:
        return self.if_none if value is None else "chosen by the GM"
