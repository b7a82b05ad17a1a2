"""A world's map. It never changes: painting makes a new one."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, NamedTuple, TypeVar

from pydantic import Field

from bot.rules.bounds import Bound, Text
from bot.rules.hexes.geometry import DIRECTIONS, HIGHEST_NUMBER, Direction, Hex
from bot.rules.refusal import Refusal

T = TypeVar("T")

MOST_HEXES = 40_000
MOST_TERRAINS = 63
MOST_PLACES = 5_000  # names, and likewise notes and sites
LONGEST_NOTE = 1_500
MOST_NOTE_CHARACTERS = 500_000
LEAST_MILES, MOST_MILES = 0.1, 500

Site = Literal["village", "town", "castle", "tower", "shrine", "ruin", "cave"]

# A layer has one character for each hex, column by column: a number below 64, counted from "0".
_Layer = Annotated[str, Field(max_length=MOST_HEXES, pattern=r"^[0-o]*$")]
_ZERO = ord("0")
_SIDES = [frozenset(side for side in DIRECTIONS if bits >> side & 1) for bits in range(64)]
_CODE_OF_SIDES = {sides: chr(_ZERO + bits) for bits, sides in enumerate(_SIDES)}
_MARKS = [(water, revealed) for revealed in (False, True) for water in (None, True, False)]

_Index = Annotated[int, Bound(0, MOST_HEXES - 1)]
_Number = Annotated[int, Bound(-HIGHEST_NUMBER, HIGHEST_NUMBER)]
_Length = Annotated[int, Bound(1, HIGHEST_NUMBER + 1)]
_Note = Annotated[str, Field(max_length=LONGEST_NOTE, pattern=r"^[^\x00]*$")]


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


@dataclass(frozen=True, slots=True)
class HexMap:
    """A rectangle of hexes, of which some may be off the map. Build one with `of`, and read it by hex."""

    miles: Annotated[float, Field(ge=LEAST_MILES, le=MOST_MILES)]  # from one centre to the next
    left: _Number
    top: _Number
    columns: _Length
    rows: _Length
    terrains: Annotated[tuple[Text, ...], Field(max_length=MOST_TERRAINS)]
    ground: _Layer  # 0 is off the map, and 1 is the first of `terrains`
    roads: _Layer  # a bit for each side
    rivers_out: _Layer
    rivers_in: _Layer
    marks: Annotated[str, Field(max_length=MOST_HEXES, pattern=r"^[0-5]*$")]
    names: Annotated[dict[_Index, Text], Field(max_length=MOST_PLACES)] = field(default_factory=dict)
    sites: Annotated[dict[_Index, Site], Field(max_length=MOST_PLACES)] = field(default_factory=dict)
    notes: Annotated[dict[_Index, _Note], Field(max_length=MOST_PLACES)] = field(default_factory=dict)
    start: Hex | None = None  # where a new party begins

    def __post_init__(self) -> None:
        size = self.columns * self.rows
        layers = (self.ground, self.roads, self.rivers_out, self.rivers_in, self.marks)
        if any(len(layer) != size for layer in layers):
            raise ValueError("a layer of the map does not fit its size")
        if self.ground.encode().translate(None, bytes(range(_ZERO, _ZERO + len(self.terrains) + 1))):
            raise ValueError("a hex has a terrain that the map does not list")
        if any(at >= size or self.ground[at] == "0" for at in (*self.names, *self.sites, *self.notes)):
            raise ValueError("a place is off the map")
        if self.start is not None and self.start not in self:
            raise ValueError("the start is off the map")
        if sum(map(len, self.notes.values())) > MOST_NOTE_CHARACTERS:
            raise ValueError("the map's notes are too long")

    @staticmethod
    def of(miles: float, cells: Mapping[Hex, Cell], start: Hex | None = None) -> "HexMap":
        """Return the smallest map that holds these cells. With none, it is one hex that is off the map."""
        columns, rows = zip(*cells, strict=True) if cells else ((0,), (0,))
        left, top = min(columns), min(rows)
        width, height = max(columns) - left + 1, max(rows) - top + 1
        require_size(width, height)
        blank = "0" * (width * height)
        empty = HexMap(miles, left, top, width, height, (), blank, blank, blank, blank, blank)
        return replace(empty.painted(cells), start=start)

    def __contains__(self, at: Hex) -> bool:
        return self.terrain(at) is not None

    def __len__(self) -> int:
        return len(self.ground) - self.ground.count("0")

    def __iter__(self) -> Iterator[Hex]:
        return (self._hex(index) for index, code in enumerate(self.ground) if code != "0")

    def __getitem__(self, at: Hex) -> Cell:
        if (cell := self.get(at)) is None:
            raise KeyError(at)
        return cell

    def get(self, at: Hex) -> Cell | None:
        index = self._index(at)
        if index is None or self.ground[index] == "0":
            return None
        return Cell(
            self.terrains[ord(self.ground[index]) - _ZERO - 1],
            _SIDES[ord(self.roads[index]) - _ZERO],
            _SIDES[ord(self.rivers_out[index]) - _ZERO],
            _SIDES[ord(self.rivers_in[index]) - _ZERO],
            *_MARKS[ord(self.marks[index]) - _ZERO],
            self.names.get(index, ""),
            self.sites.get(index),
            self.notes.get(index, ""),
        )

    def terrain(self, at: Hex) -> str | None:
        index = self._index(at)
        if index is None or self.ground[index] == "0":
            return None
        return self.terrains[ord(self.ground[index]) - _ZERO - 1]

    def named(self) -> dict[Hex, str]:
        return {self._hex(index): name for index, name in self.names.items()}

    def name(self, at: Hex) -> str:
        index = self._index(at)
        return "" if index is None else self.names.get(index, "")

    def site(self, at: Hex) -> Site | None:
        index = self._index(at)
        return None if index is None else self.sites.get(index)

    def places(self, columns: range, rows: range) -> list[Hex]:
        """Return the hexes in a rectangle that have a name, a site or a note."""
        first, last = ((column - self.left) * self.rows for column in (columns.start, columns.stop))
        indexes = {index for index in (*self.names, *self.sites, *self.notes) if first <= index < last}
        return [at for at in map(self._hex, sorted(indexes)) if at.row in rows]

    def revealed(self) -> list[Hex]:
        return [self._hex(found.start()) for found in re.finditer("[3-5]", self.marks)]

    def road_links(self) -> Iterator[tuple[Hex, Hex]]:
        """Yield each link of road, from both of its ends."""
        return self._links(self.roads)

    def river_links(self) -> Iterator[tuple[Hex, Hex]]:
        """Yield each link of river, from its upper end."""
        return self._links(self.rivers_out)

    def hexes_by_terrain(self) -> dict[str, int]:
        """Count the hexes of each terrain that has any, the commonest first."""
        counts = Counter(
            {id: self.ground.count(chr(code)) for code, id in enumerate(self.terrains, _ZERO + 1)}
        )
        return dict((+counts).most_common())

    def terrain_numbers(self) -> bytes:
        """Return a byte for each hex, column by column: 0 off the map, and 1 for the first of `terrains`."""
        return self.ground.encode().translate(bytes(_ZERO) + bytes(range(256 - _ZERO)))

    def painted(self, cells: Mapping[Hex, Cell]) -> "HexMap":
        """Return the map with these cells in place of its own. It grows to hold any that lie outside it."""
        if any(self._index(at) is None for at in cells):
            return HexMap.of(self.miles, {**{at: self[at] for at in self}, **cells}, self.start)
        terrains = list(dict.fromkeys([*self.terrains, *sorted({cell.terrain for cell in cells.values()})]))
        if len(terrains) > MOST_TERRAINS:
            raise Refusal(f"A map can have at most {MOST_TERRAINS} kinds of terrain.")
        codes = {terrain: chr(_ZERO + number) for number, terrain in enumerate(terrains, 1)}
        changed = {(at[0] - self.left) * self.rows + at[1] - self.top: cell for at, cell in cells.items()}
        ground, roads, rivers_out, rivers_in, marks = map(
            list, (self.ground, self.roads, self.rivers_out, self.rivers_in, self.marks)
        )
        for index, cell in changed.items():
            ground[index] = codes[cell.terrain]
            roads[index] = _CODE_OF_SIDES[cell.roads]
            rivers_out[index] = _CODE_OF_SIDES[cell.rivers_out]
            rivers_in[index] = _CODE_OF_SIDES[cell.rivers_in]
            marks[index] = str(_MARKS.index((cell.water, cell.revealed)))
        notes = _overlaid(self.notes, {index: cell.note for index, cell in changed.items()}, "notes")
        if sum(map(len, notes.values())) > MOST_NOTE_CHARACTERS:
            raise Refusal(f"A map's notes can have at most {MOST_NOTE_CHARACTERS:,} characters in all.")
        return replace(
            self,
            terrains=tuple(terrains),
            ground="".join(ground),
            roads="".join(roads),
            rivers_out="".join(rivers_out),
            rivers_in="".join(rivers_in),
            marks="".join(marks),
            names=_overlaid(self.names, {index: cell.name for index, cell in changed.items()}, "names"),
            sites=_overlaid(self.sites, {index: cell.site for index, cell in changed.items()}, "sites"),
            notes=notes,
        )

    def _links(self, layer: str) -> Iterator[tuple[Hex, Hex]]:
        for found in re.finditer("[^0]", layer):
            at = self._hex(found.start())
            yield from ((at, at.step(side)) for side in sorted(_SIDES[ord(found[0]) - _ZERO]))

    def _index(self, at: Hex) -> int | None:
        column, row = at[0] - self.left, at[1] - self.top
        return column * self.rows + row if 0 <= column < self.columns and 0 <= row < self.rows else None

    def _hex(self, index: int) -> Hex:
        column, row = divmod(index, self.rows)
        return Hex(self.left + column, self.top + row)


def require_size(columns: int, rows: int) -> None:
    if columns * rows > MOST_HEXES or max(columns, rows) > HIGHEST_NUMBER:
        raise Refusal(
            f"A map can have at most {MOST_HEXES:,} hexes, and {HIGHEST_NUMBER} on a side. "
            f"That one spans {columns:,} columns by {rows:,} rows."
        )


def _overlaid(old: Mapping[int, T], new: Mapping[int, T | None], kind: str) -> dict[int, T]:
    """Return the old values with the new on top, in order and without the blank ones."""
    kept = sorted((index, value) for index, value in {**old, **new}.items() if value)
    if len(kept) > MOST_PLACES:
        raise Refusal(f"A map can have at most {MOST_PLACES:,} {kind}.")
    return dict(kept)
