"""Shapes with smooth edges. Pillow draws none, so they are drawn large and then reduced."""

import math
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import cycle, pairwise

from PIL import Image, ImageDraw

Point = tuple[float, float]
Sprite = Image.Image  # with transparency, and placed by its centre


class Pen:
    """Draws on a clear sheet of so many pixels, with (0, 0) at its centre and `unit` pixels to 1."""

    def __init__(self, width: float, height: float, unit: float, fineness: int = 4) -> None:
        size = (2 * math.ceil(width / 2) * fineness, 2 * math.ceil(height / 2) * fineness)
        self._sheet = Image.new("RGBa", size)
        self._draw = ImageDraw.Draw(self._sheet)
        self._fineness = fineness
        self._unit = unit * fineness
        self._origin = (size[0] / 2, size[1] / 2)

    def moved(self, x: float, y: float, scale: float = 1) -> "Pen":
        """Return a pen for the same sheet, with its (0, 0) at this point."""
        pen = copy(self)
        pen._origin, pen._unit = self._place((x, y)), self._unit * scale
        return pen

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        """Draw a line with round corners and ends."""
        self._draw.line([*map(self._place, points)], colour, max(1, round(width * self._unit)))
        for point in points:
            self.disc(point, width / 2, colour)

    def shape(self, points: Sequence[Point], fill: str, edge: str | None = None, width: float = 0) -> None:
        self._draw.polygon([*map(self._place, points)], fill)
        if edge:
            self.line([*points, points[0]], edge, width)

    def disc(self, centre: Point, radius: float, colour: str) -> None:
        (x, y), reach = self._place(centre), max(0, radius * self._unit - 0.5)
        self._draw.ellipse((x - reach, y - reach, x + reach, y + reach), colour)

    def sprite(self) -> Sprite:
        return self._sheet.reduce(self._fineness).convert("RGBA")

    def _place(self, point: Point) -> Point:
        return self._origin[0] + point[0] * self._unit, self._origin[1] + point[1] * self._unit


def polar(degrees: float, radius: float) -> Point:
    """Return the point on a bearing, clockwise from straight up."""
    return radius * math.sin(math.radians(degrees)), -radius * math.cos(math.radians(degrees))


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def curve(start: Point, towards: Point, end: Point, steps: int = 10) -> list[Point]:
    """Return a curve that sets out for one point and bends away to another."""
    shares = (step / steps for step in range(steps + 1))
    return [between(between(start, towards, share), between(towards, end, share), share) for share in shares]


def dashes(points: Sequence[Point], pattern: Sequence[float]) -> Iterator[list[Point]]:
    """Yield the dashes of a line. The pattern is the lengths of a dash and a gap, in turn."""
    lengths, drawing = cycle(pattern), True
    left, dash = next(lengths), [points[0]]
    for start, end in pairwise(points):
        while (length := math.dist(start, end)) > left:
            start = between(start, end, left / length)
            if drawing:
                yield [*dash, start]
            left, dash, drawing = next(lengths), [start], not drawing
        left -= length
        dash.append(end)
    if drawing:
        yield dash
