"""One hex of a map."""

from typing import Literal, NamedTuple

from bot.rules.hexes.geometry import Direction
from bot.rules.words import folded, words

Site = Literal["village", "town", "castle", "tower", "shrine", "ruin", "cave"]


class Cell(NamedTuple):
    """All that a map says of one hex. A road or a river may lead off the map."""

    terrain: str  # its id in the rulebook
    roads: frozenset[Direction] = frozenset()  # the neighbour has the same road, on the opposite side
    rivers_out: frozenset[Direction] = frozenset()  # the sides by which a river leaves, downstream
    rivers_in: frozenset[Direction] = frozenset()
    water: bool | None = None  # the GM's word, over the terrain's
    revealed: bool = False  # by the GM, to every party
    name: str = ""
    site: Site | None = None  # the symbol of what stands there
    note: str = ""  # the GM's secret

    @property
    def rivers(self) -> frozenset[Direction]:
        return self.rivers_in | self.rivers_out


def place_key(name: str) -> str:
    """Return what the spellings of a place's name have in common."""
    return "".join(word for word in words(name) if word != "the") or folded(name)
