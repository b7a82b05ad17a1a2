"""Hexes, and the roads and rivers across them. Each is drawn once for its size, and then only copied."""

import math
from functools import lru_cache

from PIL import ImageColor

from bot.pictures.pen import Pen, Point, Sprite, between, curve, polar
from bot.pictures.terrain import Look
from bot.rules.hexes import Direction

RIVER, RIVER_BANK = "#74C0F5", "#17507F"
ROAD, ROAD_EDGE = "#6B3D1B", "#F7EDD5"

_TO_A_SIDE = 0.75**0.5  # from the centre, in radii
_CENTRE = (0.0, 0.0)
Sides = frozenset[Direction]


def _mist(pen: Pen) -> None:
    for left, right, y in ((-0.5, 0.7, -0.4), (-1, 0.3, 0.05), (-0.3, 1, 0.5)):
        pen.line([(left, y), (right, y)], "#50545D", 0.2)


FOG = Look("#464A53", _mist, ((0, 0.15, 0.46),), dark=True)
_BLANK = Look("#E4E0D0", _mist, ())


def _pen(radius: float) -> Pen:
    return Pen(2 * radius + 4, 2 * radius + 4, radius, fineness=3)


@lru_cache(maxsize=128)
def tile(look: Look, radius: float, numbered: bool = True) -> Sprite:
    pen = _pen(radius)
    red, green, blue = (round(part * 0.8) for part in ImageColor.getrgb(look.colour))
    corners = [polar(bearing, 1) for bearing in range(30, 390, 60)]
    pen.shape(corners, look.colour, f"rgb({red},{green},{blue})", max(1.4 / radius, 0.035))
    if numbered:
        for spot in look.spots:
            look.symbol(pen.moved(*spot))
    else:
        look.symbol(pen.moved(0, 0, 0.58))
    return pen.sprite()


def _side(side: Direction) -> Point:
    return polar(60 * side, _TO_A_SIDE)


def _outlined(pen: Pen, lines: list[list[Point]], colour: str, edge: str, width: float) -> None:
    for line in lines:
        # The edge stops short, or its round end would cross the same line in the next hex.
        start, end = between(line[0], line[1], 0.6), between(line[-1], line[-2], 0.6)
        pen.line([start, *line[1:-1], end], edge, width + 0.08)
    for line in lines:
        pen.line(line, colour, width)


@lru_cache(maxsize=128)
def roads(sides: Sides, radius: float) -> Sprite:
    pen, ends = _pen(radius), [_side(side) for side in sorted(sides)]
    if len(ends) == 2:
        lines = [curve(ends[0], _CENTRE, ends[1])]
    else:
        lines = [curve(end, between(end, _CENTRE, 0.5), _CENTRE, 5) for end in ends]
    _outlined(pen, lines, ROAD, ROAD_EDGE, max(0.11, min(0.25, 5 / radius)))
    return pen.sprite()


@lru_cache(maxsize=128)
def rivers(inward: Sides, outward: Sides, radius: float) -> Sprite:
    """Return a hex's rivers, with an arrowhead where each leaves it."""
    pen = _pen(radius)
    # Bent off the centre, so that a road along a river does not hide it.
    bend = (0.2, 0.16)
    starts = [_side(side) for side in sorted(inward)] or [bend]
    ends = [_side(side) for side in sorted(outward)] or [bend]
    lines = [curve(start, bend, end) for start in starts for end in ends]
    _outlined(pen, lines, RIVER, RIVER_BANK, max(0.18, min(0.35, 8 / radius)))
    for line in lines[: len(outward)]:
        tip = line[9]
        x, y = between(tip, line[7], 0.26 / math.dist(tip, line[7]))
        across, down = (tip[0] - x) * 0.45, (tip[1] - y) * 0.45
        pen.shape([tip, (x - down, y + across), (x + down, y - across)], "#FFFFFF", RIVER_BANK, 0.025)
    return pen.sprite()


def sample(way: Sprite, radius: float) -> Sprite:
    """Return the middle of a road or a river on a small blank hex, for the key."""
    blank = tile(_BLANK, radius)
    left, top = (way.width - blank.width) // 2, (way.height - blank.height) // 2
    both = blank.copy()
    both.alpha_composite(way, source=(left, top))
    both.putalpha(blank.getchannel("A"))
    return both
