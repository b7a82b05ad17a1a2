"""What stands on the map: places, the party, and its ways. Each reaches about 1 from its centre."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from bot.pictures.pen import Pen, Point, Sprite, curve, polar
from bot.rules.hexes import Direction

DARK, LIGHT = "#23201D", "#FFFDF5"
RED, VIOLET, GOLD = "#C8281E", "#7A2FC0", "#FFD43B"


def _building(pen: Pen, *outlines: Sequence[Point]) -> None:
    for outline in outlines:
        pen.shape(outline, LIGHT, LIGHT, 0.36)
    for outline in outlines:
        pen.shape(outline, DARK)


def _house(x: float, top: float, half: float) -> list[Point]:
    return [(x - half, 0.65), (x - half, top + half), (x, top), (x + half, top + half), (x + half, 0.65)]


def _turret(x: float, top: float, half: float) -> list[Point]:
    notch = [(x - half / 3, top), (x - half / 3, top + 0.25), (x + half / 3, top + 0.25), (x + half / 3, top)]
    return [(x - half, 0.65), (x - half, top), *notch, (x + half, top), (x + half, 0.65)]


def _with_door(pen: Pen, *outlines: Sequence[Point]) -> None:
    _building(pen, *outlines)
    pen.line([(0, 0.3), (0, 0.65)], LIGHT, 0.28)


def _shrine(pen: Pen) -> None:
    columns = (
        [(x - 0.12, -0.2), (x + 0.12, -0.2), (x + 0.12, 0.65), (x - 0.12, 0.65)] for x in (-0.5, 0, 0.5)
    )
    _building(pen, [(-0.85, -0.2), (0, -0.8), (0.85, -0.2)], *columns)


def _ruin(pen: Pen) -> None:
    left = [(-0.75, 0.65), (-0.75, -0.75), (-0.45, -0.5), (-0.25, -0.6), (-0.25, 0.1), (0, 0.3), (0, 0.65)]
    _building(pen, left, [(0.25, 0.65), (0.25, 0), (0.45, -0.25), (0.75, 0.1), (0.75, 0.65)])


def _cave(pen: Pen) -> None:
    _building(pen, curve((-0.85, 0.6), (0, -1.9), (0.85, 0.6)))
    pen.shape(curve((-0.35, 0.62), (0, -0.6), (0.35, 0.62)), LIGHT)


def _dot(pen: Pen, colour: str, radius: float) -> None:
    pen.disc((0, 0), radius + 0.1, LIGHT)
    pen.disc((0, 0), radius, colour)


def _party(pen: Pen) -> None:
    pen.disc((0, 0), 1, DARK)
    _dot(pen, RED, 0.78)
    pen.shape([polar(36 * corner, 0.26 if corner % 2 else 0.62) for corner in range(10)], LIGHT)


def _cross(pen: Pen, reach: float) -> None:
    for colour, width in ((LIGHT, reach * 0.7 + 0.1), (VIOLET, reach * 0.5)):
        for bearing in (45, 135):
            pen.line([polar(bearing, reach), polar(bearing + 180, reach)], colour, width)


def _arrow(pen: Pen, side: Direction) -> None:
    corners = [
        polar(60 * side + turn, reach) for turn, reach in ((0, 0.62), (143, 0.66), (180, 0.22), (217, 0.66))
    ]
    pen.shape(corners, GOLD, DARK, 0.11)


def _flag(pen: Pen) -> None:
    pen.line([(0, 0.9), (0, -0.75)], DARK, 0.2)
    pen.shape([(0, -0.75), (1.1, -0.3), (0, 0.15)], GOLD, DARK, 0.12)


def _note(pen: Pen) -> None:
    pen.shape([polar(bearing, 0.5) for bearing in (0, 90, 180, 270)], VIOLET, LIGHT, 0.12)


_MARKS: dict[str, Callable[[Pen], None]] = {
    "village": lambda pen: _with_door(pen, _house(0, -0.65, 0.55)),
    "town": lambda pen: _with_door(
        pen, _house(-0.62, -0.3, 0.3), _house(0, -0.95, 0.36), _house(0.62, -0.3, 0.3)
    ),
    "castle": lambda pen: _with_door(
        pen, _turret(-0.55, -0.7, 0.3), _turret(0.55, -0.7, 0.3), _turret(0, -0.2, 0.4)
    ),
    "tower": lambda pen: _with_door(pen, _turret(0, -0.9, 0.38)),
    "shrine": _shrine,
    "ruin": _ruin,
    "cave": _cave,
    "place": partial(_dot, colour=DARK, radius=0.3),
    "party": _party,
    "trail": partial(_dot, colour=RED, radius=0.2),
    "true party": partial(_cross, reach=0.75),
    "true trail": partial(_cross, reach=0.26),
    "goal": _flag,
    "note": _note,
    **{side.name: partial(_arrow, side=side) for side in Direction},
}


@lru_cache(maxsize=128)
def mark(name: str, pixels: float) -> Sprite:
    """Return a site, a direction's arrow, or another mark, with so many pixels to its 1."""
    pen = Pen(2.4 * pixels, 2.4 * pixels, pixels)
    _MARKS[name](pen)
    return pen.sprite()
