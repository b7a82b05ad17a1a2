"""A world: what is large, seldom changes, and may be shared by several parties. It is outside undo."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Annotated, Protocol, TypeVar

from pydantic import Field

from bot.rules.bounds import PartId
from bot.rules.calendars import Calendar
from bot.rules.hexes import HexMap
from bot.rules.state.encounters import MOST_TABLES, EncounterTable, TableHeading
from bot.rules.state.exploration import Discoveries

_Part = TypeVar("_Part")


@dataclass(frozen=True, slots=True)
class MapEntry:
    part: PartId
    origin: PartId  # the map as it was before any painting, by which a party knows that it is the same land


@dataclass(frozen=True, slots=True)
class World:
    """The small index of a world. It is cached, so it and all that it holds are frozen."""

    calendar: Calendar | None = None
    map: MapEntry | None = None
    tables: Annotated[tuple[TableHeading, ...], Field(max_length=MOST_TABLES)] = ()
    discoveries: Discoveries = field(default_factory=Discoveries)  # by parties that are no longer in it

    @property
    def is_empty(self) -> bool:
        return not (self.calendar or self.parts)

    @property
    def parts(self) -> dict[PartId, type]:
        """Each part that it refers to, with its class. Any other part is deleted."""
        tables: dict[PartId, type] = {heading.part: EncounterTable for heading in self.tables}
        return {self.map.part: HexMap, **tables} if self.map else tables

    def having_discovered(self, published: Iterable[str]) -> "World":
        """Return the world with these parties' discoveries of its present map as its own."""
        if self.map is None:
            return self
        everyone = [self.discoveries, *map(Discoveries.read, published)]
        return replace(self, discoveries=Discoveries.together(self.map.origin, everyone))

    def public(self) -> "World":
        """Return what players may know of it."""
        return World(self.calendar)


class Parts(Protocol):
    """A world's large values, such as one table. A part never changes: a new one takes its place."""

    def read(self, id: PartId, kind: type[_Part]) -> _Part:
        """Return a part. If it must be fetched first, the whole action is abandoned and done again."""

    def add(self, part: object) -> PartId:
        """Return the id under which a frozen dataclass will be stored, if the world then refers to it."""
