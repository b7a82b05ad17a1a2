"""Each terrain's colour and symbol. The symbol alone tells it from the others.

A symbol is drawn about (0, 0), and reaches about 1 to each side.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from bot.pictures.pen import Pen, Point, curve, polar

# Where a hex has its symbols, and how large, in radii of the hex. Its number goes above them.
Spots = tuple[tuple[float, float, float], ...]
_ONE: Spots = ((0, 0.16, 0.46),)
_TWO: Spots = ((0.27, 0.02, 0.36), (-0.2, 0.24, 0.44))
_THREE: Spots = ((-0.45, 0, 0.28), (0.45, 0, 0.28), (0, 0.42, 0.28))


@dataclass(frozen=True, slots=True)
class Look:
    colour: str
    symbol: Callable[[Pen], None]
    spots: Spots = _THREE
    dark: bool = False  # so writing on it is light
    water: bool = False  # so rivers end at its edge


def _grass(pen: Pen) -> None:
    for lean in (-1, 0, 1):
        blade = curve((lean * 0.25, 0.4), (lean * 0.3, 0), (lean * 0.65, -0.45 + abs(lean) * 0.25), 4)
        pen.line(blade, "#76863F", 0.17)


def _fir(pen: Pen) -> None:
    pen.line([(0, 0.5), (0, 0.95)], "#23482A", 0.24)
    side = [(0.5, -0.2), (0.25, -0.2), (0.78, 0.6)]
    pen.shape([(0, -1.05), *side, *((-x, y) for x, y in reversed(side))], "#285C33")


def _palm(pen: Pen) -> None:
    crown = (0.1, -0.4)
    pen.line(curve((-0.15, 1), (-0.15, 0.1), crown, 5), "#0F3D2A", 0.22)
    for x, y, arch in ((-0.85, 0, -0.75), (1, 0.05, -0.75), (-0.6, -0.85, -1), (0.8, -0.85, -1)):
        pen.line(curve(crown, ((x + crown[0]) / 2, arch), (x, y), 5), "#0F3D2A", 0.24)


def _cactus(pen: Pen) -> None:
    pen.line([(-0.25, 0.6), (-0.25, -0.75)], "#8F6420", 0.22)
    pen.line([(-0.68, -0.4), (-0.68, 0.05), (-0.25, 0.12)], "#8F6420", 0.17)
    pen.line([(0.18, -0.55), (0.18, -0.18), (-0.25, -0.1)], "#8F6420", 0.17)
    pen.line(curve((-1.1, 0.75), (-0.2, 0.45), (0.5, 0.75), 6), "#B98B3A", 0.1)
    for dot in ((0.7, 0.3), (1.1, -0.05), (1.05, 0.5), (-1.25, 0.1)):
        pen.disc(dot, 0.08, "#B98B3A")


def _reeds(pen: Pen) -> None:
    for x, top in ((-0.45, -0.35), (0, -0.8), (0.45, -0.45)):
        pen.line([(x * 0.6, 0.4), (x, top)], "#2F4A43", 0.13)
        pen.line([(x * 0.92, top + 0.25), (x, top)], "#2F4A43", 0.28)
    pen.line([(-0.9, 0.45), (0.9, 0.45)], "#2F4A43", 0.15)
    pen.line([(-0.5, 0.8), (0.5, 0.8)], "#2F4A43", 0.15)


def _hill(pen: Pen) -> None:
    outline = curve((-1, 0.45), (0, -1.3), (1, 0.45))
    pen.shape(outline, "#DBC795")
    pen.line(outline, "#745B30", 0.15)


def _peak(pen: Pen) -> None:
    pen.shape([(-1, 0.75), (0, -1), (1, 0.75)], "#E4DFD8")
    pen.shape([(0, -1), (1, 0.75), (0.2, 0.75), (-0.12, 0.1), (0.12, -0.25)], "#5F5650")
    pen.line([(-1, 0.75), (0, -1), (1, 0.75)], "#3E3733", 0.12)


def _snowflake(pen: Pen) -> None:
    for bearing in (0, 60, 120):
        pen.line([polar(bearing, 0.75), polar(bearing + 180, 0.75)], "#6E95B3", 0.17)


def _stalactites(pen: Pen) -> None:
    teeth = [(-0.7, 0.3), (-0.35, -0.45), (0, 0.9), (0.35, -0.45), (0.7, 0.1)]
    pen.shape([(-1, -0.75), *teeth, (1, -0.75)], "#C2B8CF")


def _wave(pen: Pen, colour: str, y: float = 0) -> None:
    pen.line([(x / 8, y + 0.2 * math.sin(x * math.pi / 4)) for x in range(-8, 9)], colour, 0.17)


def _ripples(pen: Pen) -> None:
    pen.line([(-0.8, -0.2), (0.4, -0.2)], "#3F7FAE", 0.16)
    pen.line([(-0.3, 0.25), (0.8, 0.25)], "#3F7FAE", 0.16)


def _shore(pen: Pen) -> None:
    _wave(pen, "#4A88B5", 0.35)
    for dot in ((-0.7, -0.3), (0, -0.45), (0.7, -0.3)):
        pen.disc(dot, 0.13, "#9A8248")


def _paving(pen: Pen) -> None:
    for y in (-0.4, 0.4):
        pen.line([(-0.9, y), (0.9, y)], "#6B6257", 0.17)


def _current(pen: Pen, way: int) -> None:
    for x in (-0.4, 0.4):
        pen.line([(x - 0.25 * way, -0.55), (x + 0.25 * way, 0), (x - 0.25 * way, 0.55)], "#235F8E", 0.18)


STANDARD = {
    "plains": Look("#CFDC9A", _grass),
    "road": Look("#CDC5B6", _paving),
    "forest": Look("#8DBA78", _fir),
    "jungle": Look("#58A883", _palm),
    "desert": Look("#F0D288", _cactus, _ONE),
    "swamp": Look("#97AD9C", _reeds),
    "hills": Look("#C8B27C", _hill, _TWO),
    "mountains": Look("#A89F98", _peak, _TWO),
    "arctic": Look("#EDF3F7", _snowflake),
    "underground": Look("#5B5268", _stalactites, _ONE, dark=True),
    "coast": Look("#F1E9C6", _shore),
    "downstream": Look("#8CC3E6", partial(_current, way=1), water=True),
    "upstream": Look("#8CC3E6", partial(_current, way=-1), water=True),
    "lake": Look("#8CC3E6", _ripples, water=True),
    "ocean": Look("#3C72A4", partial(_wave, colour="#82B1D8"), dark=True, water=True),
}


def _star(points: int, inner: float, turn: float = 0) -> Callable[[Pen], None]:
    corners: list[Point] = [
        polar(turn + 180 * corner / points, inner if corner % 2 else 0.85) for corner in range(2 * points)
    ]
    return lambda pen: pen.shape(corners, "#40303F")


_HOUSE_COLOURS = ("#D9A7C0", "#E3A882", "#B7ABDD", "#8FD0C8", "#C9C25F", "#D98F8F", "#BFC7D1")
_HOUSE_SYMBOLS = (
    _star(2, 0.55),
    _star(5, 0.36),
    _star(12, 0.85),
    _star(3, 0.42, 180),
    _star(4, 0.25, 45),
    _star(4, 0.6, 45),
    _star(9, 0.45),
    _star(3, 0.16),
)


def looks(terrains: Iterable[str]) -> dict[str, Look]:
    """Return the standard looks, and one for each of these terrains that a house rule added."""
    added = sorted(set(terrains) - STANDARD.keys())
    return STANDARD | {terrain: _house_look(number) for number, terrain in enumerate(added)}


def _house_look(number: int) -> Look:
    round_, symbol = divmod(number, len(_HOUSE_SYMBOLS))
    colour = _HOUSE_COLOURS[number % len(_HOUSE_COLOURS)]
    return Look(colour, _HOUSE_SYMBOLS[symbol], (_THREE, _ONE, _TWO)[round_ % 3])
