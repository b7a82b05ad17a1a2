"""Placing names so that none covers another, or the party."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bot.pictures.canvas import WIDTH
from bot.pictures.map.frame import Frame
from bot.pictures.pen import Point
from bot.pictures.text import drawable, fitted, width_of
from bot.rules.hexes import Hex, MapView

MOST_TRIED = 60
MOST_PLACES = 300  # more would hide the land
MOST_ON_DOTS = 40
WIDEST_LINE, LINE_HEIGHT = 8, 1.15  # times the size of the letters


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def around(centre: Point, across: float, down: float) -> "Box":
        return Box(centre[0] - across, centre[1] - down, centre[0] + across, centre[1] + down)

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


@dataclass(frozen=True, slots=True)
class Label:
    at: Hex
    lines: tuple[str, ...]
    size: float
    box: Box


def places_shown(view: MapView, frame: Frame) -> list[Hex]:
    """Return hexes with a name, a site or a note: the goal first, then towns, then the nearest."""
    land, goal = view.land, view.course[-1:]
    places = land.places(frame.columns, frame.rows)
    most = MOST_PLACES if frame.tiled else MOST_ON_DOTS
    if len(places) > most:  # an even scatter, since the nearest would be one blot
        towns = [at for at in land.with_site("town") if at in frame]
        places = towns[:: len(towns) // most + 1] or places[:: len(places) // most + 1]
    here = view.focus or Hex(frame.columns.start, frame.rows.start)
    return sorted(
        places, key=lambda at: (at not in goal, land.site(at) != "town", not land.site(at), here.distance(at))
    )


def place_names(frame: Frame, names: Mapping[Hex, str], reach: float, keep_clear: list[Hex]) -> list[Label]:
    """Return labels for as many names as have room, the first first. Marks reach so far from a centre."""
    sizes = (6.5, 5.5) if frame.ruled else (8, 6.5)
    tried = list(names.items())[:MOST_TRIED]
    marks = [Box.around(frame.centre(at), reach * 0.75, reach * 0.75) for at in keep_clear]
    labels: list[Label] = []
    for at, name in tried:
        for label in (each for size in sizes for each in _choices(frame, at, drawable(name), size, reach)):
            if not any(map(label.box.meets, [*marks, *(other.box for other in labels)])):
                labels.append(label)
                break
    return labels


def _choices(frame: Frame, at: Hex, name: str, size: float, reach: float) -> Iterator[Label]:
    x, y = frame.centre(at)
    left = frame.left if frame.ruled else 0  # clear of the numbers of rows
    for lines in _wrappings(name, size):
        across, down = (
            max(width_of(line, size, True) for line in lines) / 2 + 1.5,
            len(lines) * size * LINE_HEIGHT / 2,
        )
        within = min(max(x, left + across + 1), WIDTH - across - 1)
        below, above = (within, y + reach + down - 1), (within, y - reach - down)
        for centre in (below, above, (x + reach + across, y), (x - reach - across, y)):
            box = Box.around(centre, across, down)
            if (
                box.left >= left
                and box.right <= WIDTH
                and frame.top <= box.top
                and box.bottom <= frame.bottom + 4
            ):
                yield Label(at, lines, size, box)


def _wrappings(name: str, size: float) -> Iterator[tuple[str, ...]]:
    """Yield the name on one line if it is short, and then on two of about equal length."""
    words, widest = name.split(), WIDEST_LINE * size
    if len(words) == 1 or (words and width_of(name, size, True) <= widest):
        yield (fitted(name, 1.4 * widest, size, True),)
    if len(words) > 1:
        halves = ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words)))
        evenest = min(halves, key=lambda lines: max(map(len, lines)))
        yield tuple(fitted(line, 1.4 * widest, size, True) for line in evenest)
