"""A world's map. It never changes: painting makes a new one."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Self, TypeVar

from pydantic import Field, model_validator

from bot.rules.bounds import Bound, Text
from bot.rules.hexes.cell import Cell, Site
from bot.rules.hexes.geometry import DIRECTIONS, HIGHEST_NUMBER, Hex
from bot.rules.refusal import Refusal

T = TypeVar("T")

MOST_HEXES = 40_000
MOST_TERRAINS = 63
FURTHEST_SIGHT = 4  # hexes, so a party's discoveries may run this far past the edge
MOST_PLACES = 5_000  # names, and likewise notes and sites
LONGEST_NOTE = 1_500
MOST_NOTE_CHARACTERS = 500_000
LEAST_MILES, MOST_MILES = 0.1, 500

# A layer has one character for each hex, column by column: a number below 64, counted from "0".
_Layer = Annotated[str, Field(max_length=MOST_HEXES, pattern=r"^[0-o]*$")]
_LAYERS = ("ground", "roads", "rivers_out", "rivers_in", "marks")
_ZERO = ord("0")
_NO_CELL = Cell("")
_SIDES = [frozenset(side for side in DIRECTIONS if bits >> side & 1) for bits in range(64)]
_CODE_OF_SIDES = {sides: chr(_ZERO + bits) for bits, sides in enumerate(_SIDES)}
_MARKS = [(water, revealed) for revealed in (False, True) for water in (None, True, False)]

_Index = Annotated[int, Bound(0, MOST_HEXES - 1)]
_Number = Annotated[int, Bound(-HIGHEST_NUMBER, HIGHEST_NUMBER)]
_Length = Annotated[int, Bound(1, HIGHEST_NUMBER + 1)]
_Note = Annotated[str, Field(max_length=LONGEST_NOTE, pattern=r"^[^\x00]*$")]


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
    climate: Text | None = None  # that it was made for

    def __post_init__(self) -> None:
        size = self.columns * self.rows
        if any(len(layer) != size for layer in self._layers):
            raise ValueError("a layer of the map does not fit its size")
        if self.ground.encode().translate(None, bytes(range(_ZERO, _ZERO + len(self.terrains) + 1))):
            raise ValueError("a hex has a terrain that the map does not list")
        if any(at >= size or self.ground[at] == "0" for at in (*self.names, *self.sites, *self.notes)):
            raise ValueError("a place is off the map")
        if self.start is not None and self.start not in self:
            raise ValueError("the start is off the map")
        if sum(map(len, self.notes.values())) > MOST_NOTE_CHARACTERS:
            raise ValueError("the map's notes are too long")

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        """Check a map that is stored. What one reader knows of a map may be empty, or run past its edge."""
        if not len(self) or max(self.corners[1]) > HIGHEST_NUMBER:
            raise ValueError(f"expected some hexes, with columns and rows of at most {HIGHEST_NUMBER}")
        return self

    @staticmethod
    def of(miles: float, cells: Mapping[Hex, Cell], start: Hex | None = None) -> "HexMap":
        """Return the smallest map that holds these cells. With none, it is one hex that is off the map."""
        left, top, width, height = _rectangle(cells or [Hex(0, 0)])
        blank = "0" * (width * height)
        empty = HexMap(miles, left, top, width, height, (), blank, blank, blank, blank, blank)
        return replace(empty.painted(cells), start=start)

    @property
    def corners(self) -> tuple[Hex, Hex]:
        return self._hex(0), self._hex(len(self.ground) - 1)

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

    def with_site(self, site: Site) -> list[Hex]:
        return [self._hex(index) for index, each in self.sites.items() if each == site]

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
        counts = {id: self.ground.count(chr(code)) for code, id in enumerate(self.terrains, _ZERO + 1)}
        return {id: count for id, count in Counter(counts).most_common() if count}

    def as_numbers(self) -> list[bytes]:
        """Return its ground, roads and rivers, each with a byte for every hex, column by column."""
        numbers = bytes(_ZERO) + bytes(range(256 - _ZERO))
        return [layer.encode().translate(numbers) for layer in (self.ground, self.roads, self.rivers_out)]

    def painted(self, cells: Mapping[Hex, Cell | None]) -> "HexMap":
        """Return the map with these cells in place of its own. It grows to fit, and None takes a hex off."""
        land = self._grown([at for at in cells if self._index(at) is None])
        added = sorted({cell.terrain for cell in cells.values() if cell} - {*self.terrains})
        terrains = (*self.terrains, *added)
        if len(terrains) > MOST_TERRAINS:
            raise Refusal(f"A map can have at most {MOST_TERRAINS} kinds of terrain.")
        codes = {terrain: chr(code) for code, terrain in enumerate((_NO_CELL.terrain, *terrains), _ZERO)}
        changed = {
            (at[0] - land.left) * land.rows + at[1] - land.top: cell or _NO_CELL for at, cell in cells.items()
        }
        ground, roads, rivers_out, rivers_in, marks = map(list, land._layers)
        for index, cell in changed.items():
            ground[index] = codes[cell.terrain]
            roads[index] = _CODE_OF_SIDES[cell.roads]
            rivers_out[index] = _CODE_OF_SIDES[cell.rivers_out]
            rivers_in[index] = _CODE_OF_SIDES[cell.rivers_in]
            marks[index] = str(_MARKS.index((cell.water, cell.revealed)))
        names = _overlaid(land.names, {index: cell.name for index, cell in changed.items()}, "names")
        sites = _overlaid(land.sites, {index: cell.site for index, cell in changed.items()}, "sites")
        notes = _overlaid(land.notes, {index: cell.note for index, cell in changed.items()}, "notes")
        if sum(map(len, notes.values())) > MOST_NOTE_CHARACTERS:
            raise Refusal(f"A map's notes can have at most {MOST_NOTE_CHARACTERS:,} characters in all.")
        return replace(
            land,
            terrains=terrains,
            ground="".join(ground),
            roads="".join(roads),
            rivers_out="".join(rivers_out),
            rivers_in="".join(rivers_in),
            marks="".join(marks),
            names=names,
            sites=sites,
            notes=notes,
            start=None if land.start and land.start in cells and cells[land.start] is None else land.start,
        )

    def with_terrains(self, changes: Mapping[str, str | None]) -> "HexMap":
        """Return the map with some terrains turned into others. None takes their hexes off."""
        become = [changes.get(terrain, terrain) for terrain in self.terrains]
        kept = tuple(dict.fromkeys(filter(None, become)))
        codes = {
            code: _ZERO + (kept.index(new) + 1 if new else 0) for code, new in enumerate(become, _ZERO + 1)
        }
        ground = self.ground.translate(codes)
        start = self.start if self.start and changes.get(self[self.start].terrain, "kept") else None
        places = self._places_moved(lambda index: None if ground[index] == "0" else index)
        return replace(self, terrains=kept, ground=ground, start=start, **places)

    def all_revealed(self) -> "HexMap":
        return replace(self, marks=self.marks.translate(str.maketrans("012", "345")))

    @property
    def _layers(self) -> tuple[str, ...]:
        return tuple(getattr(self, layer) for layer in _LAYERS)

    def _grown(self, to_hold: list[Hex]) -> "HexMap":
        if not to_hold:
            return self
        left, top, columns, rows = _rectangle([*to_hold, *self.corners])
        before, above = "0" * rows * (self.left - left), "0" * (self.top - top)

        def padded(layer: str) -> str:
            old = (layer[start : start + self.rows] for start in range(0, len(layer), self.rows))
            lengthened = "".join((above + column).ljust(rows, "0") for column in old)
            return (before + lengthened).ljust(columns * rows, "0")

        changes: dict[str, Any] = dict(zip(_LAYERS, map(padded, self._layers), strict=True))
        changes |= self._places_moved(
            lambda old: len(before) + old // self.rows * rows + len(above) + old % self.rows
        )
        return replace(self, left=left, top=top, columns=columns, rows=rows, **changes)

    def _places_moved(self, move: Callable[[int], int | None]) -> dict[str, Any]:
        return {
            kind: {new: value for old, value in getattr(self, kind).items() if (new := move(old)) is not None}
            for kind in ("names", "sites", "notes")
        }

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


def _rectangle(hexes: Iterable[Hex]) -> tuple[int, int, int, int]:
    """Return the left, top, width and height that hold these hexes, or refuse if that is too large."""
    columns, rows = (range(min(numbers), max(numbers) + 1) for numbers in zip(*hexes, strict=True))
    require_size(len(columns), len(rows))
    return columns.start, rows.start, len(columns), len(rows)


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
