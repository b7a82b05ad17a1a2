"""Which hexes a picture shows, how large, and where."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.pictures.canvas import SCALE, WIDTH
from bot.pictures.pen import Point
from bot.rules.hexes import Hex, MapView
from bot.rules.hexes.map_view import COLUMNS_AROUND, ROWS_AROUND

TOP = 22  # points, for the heading
EDGE = 3  # points, round a band
RULER = 13  # points, for the numbers of columns and rows
MOST_HEIGHT = 340
FEWEST_COLUMNS, FEWEST_ROWS = 7, 5
FINE_SCALE = 4  # for a whole map, which is read by zooming in
# Radii in pixels. A hex smaller than the first leaves its number to the rulers, and than the second is a dot.
LEAST_FOR_NUMBERS, LEAST_FOR_SYMBOLS = 40, 8


@dataclass(frozen=True, slots=True)
class Frame:
    columns: range
    rows: range
    scale: int
    radius: float  # in pixels, from a hex's centre to a corner
    height: float  # of a hex, in pixels
    above: float = TOP  # points

    @property
    def ruled(self) -> bool:
        return self.radius < LEAST_FOR_NUMBERS

    @property
    def tiled(self) -> bool:
        return self.radius >= LEAST_FOR_SYMBOLS

    @property
    def size(self) -> tuple[float, float]:
        """The width and height of all its hexes, in points."""
        width = self.radius * (1.5 * len(self.columns) + 0.5)
        return width / self.scale, self.height * (len(self.rows) + 0.5) / self.scale

    @property
    def left(self) -> float:
        return (WIDTH + (RULER if self.ruled else 0) - self.size[0]) // 2

    @property
    def top(self) -> float:
        return self.above + (RULER - 3 if self.ruled else 0)

    @property
    def bottom(self) -> float:
        return self.top + self.size[1]

    def centre(self, at: Hex) -> Point:
        across = self.radius * (1 + 1.5 * (at.column - self.columns.start))
        down = self.height * (1 + at.row - self.rows.start - at.column % 2 / 2)
        return self.left + across / self.scale, self.top + down / self.scale

    def __contains__(self, at: Hex) -> bool:
        return at.column in self.columns and at.row in self.rows

    def __iter__(self) -> Iterator[Hex]:
        return (Hex(column, row) for column in self.columns for row in self.rows)


def frame_for(view: MapView) -> Frame:
    if view.band and view.party:
        return _band(view.party, view.course, view.band)
    land = view.land
    centre = view.focus
    marked = [at for at in (centre, view.party, *view.course) if at]
    if len(land):
        marked += land.corners
    fog = 0 if view.secret else 1  # a rim of it shows that the land goes on
    columns, rows = (
        range(min(numbers) - fog, max(numbers) + fog + 1)
        for numbers in zip(*marked or [Hex(1, 1)], strict=True)
    )
    if view.whole or centre is None:
        return _fitted(_window(columns, columns.start, max(len(columns), FEWEST_COLUMNS)), rows)
    # Odd numbers, so that the party can be in the middle.
    high = min(max(len(rows), FEWEST_ROWS), 2 * ROWS_AROUND + 1) | 1
    wide = min(max(len(columns), high + 2), 2 * COLUMNS_AROUND + 1) | 1
    return _fitted(_window(columns, centre.column, wide), _window(rows, centre.row, high))


def _band(party: Hex, course: tuple[Hex, ...], high: int) -> Frame:
    """Return rows that hold the party and the hexes next to it. Any others lie the way of its course."""
    rows = [party.row - 1, party.row + 1, *(at.row for at in course[:high])]
    middle = (min(rows) + max(rows) + 1) // 2
    top = min(max(middle - high // 2, party.row + 2 - high), party.row - 1)
    columns = range(party.column - COLUMNS_AROUND, party.column + COLUMNS_AROUND + 1)
    return replace(_fitted(columns, range(top, top + high)), above=EDGE)


def _window(wanted: range, centre: int, length: int) -> range:
    """Return so many numbers around the centre, slid to hold as many wanted ones as they can."""
    if length >= len(wanted):
        start = wanted.start - (length - len(wanted)) // 2
    else:
        start = min(max(centre - length // 2, wanted.start), wanted.stop - length)
    return range(start, start + length)


def _fitted(columns: range, rows: range) -> Frame:
    def radius(scale: int, margin: float) -> float:
        across = (WIDTH - margin) / (1.5 * len(columns) + 0.5)
        return scale * min(across, MOST_HEIGHT / (3**0.5 * (len(rows) + 0.5)))

    if (plain := radius(SCALE, 4)) >= LEAST_FOR_NUMBERS:
        scale, pixels = SCALE, plain
    elif (fine := radius(FINE_SCALE, RULER + 4)) >= LEAST_FOR_SYMBOLS:
        scale, pixels = FINE_SCALE, min(fine, LEAST_FOR_NUMBERS - 1)
    else:
        dot = radius(SCALE, RULER + 4)
        return Frame(columns, rows, SCALE, dot, dot * 3**0.5)
    # Even numbers put every centre on a whole pixel, so that tiles meet exactly.
    even = 2 * int(pixels / 2)
    return Frame(columns, rows, scale, even, 2 * round(even * 3**0.5 / 2))
