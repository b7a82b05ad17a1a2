"""A world: what is large, seldom changes, and may be shared by several parties. It is outside undo."""

from dataclasses import dataclass
from typing import Annotated, Protocol, TypeVar

from pydantic import Field

from bot.rules.calendars import Calendar
from bot.rules.hexes import HexMap

PartId = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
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

    @property
    def parts(self) -> dict[PartId, type]:
        """Each part that it refers to, with its class. Any other part is deleted."""
        return {self.map.part: HexMap} if self.map else {}

    def public(self) -> "World":
        """Return what players may know of it."""
        return World(self.calendar)


class Parts(Protocol):
    """A world's large values, such as one table. A part never changes: a new one takes its place."""

    def read(self, id: PartId, kind: type[_Part]) -> _Part:
        """Return a part. If it must be fetched first, the whole action is abandoned and done again."""

    def add(self, part: object) -> PartId:
        """Return the id under which a frozen dataclass will be stored, if the world then refers to it."""
