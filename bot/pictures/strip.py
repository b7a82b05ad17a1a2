"""The route strip."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from bot.pictures.canvas import FAINT, GROUND, INK, ORANGE, SCALE, SKY, VERMILION, WIDTH, YELLOW, Canvas
from bot.pictures.key import LINE, Key
from bot.pictures.landmarks import Landmarks, NamedStop
from bot.pictures.pen import Pen, Sprite, polar
from bot.pictures.terrain import Look, looks
from bot.pictures.text import drawable, fitted, width_of
from bot.rules.calendars.dates import Dates

MARGIN, TOP, ROW, BAR = 12, 38, 56, 20
SPAN = WIDTH - 2 * MARGIN
LEGS_IN_A_ROW, MOST_ROWS, STOPS_NAMED = 20, 4, 4
SYMBOLS_APART = 15


@dataclass(frozen=True, slots=True)
class _Track:
    """The route folded into rows of equal distance."""

    miles: float
    rows: int

    def at(self, mile: float) -> tuple[float, float]:
        """Return the point on the bar's upper edge."""
        along = mile / self.miles * self.rows
        row = min(int(along), self.rows - 1)
        return MARGIN + (along - row) * SPAN, TOP + row * ROW

    def between(self, start: float, end: float) -> Iterator[tuple[float, float, float]]:
        """Yield the left, right and top of a stretch's part in each row."""
        for row in range(self.rows):
            left, right = (min(1, max(0, mile / self.miles * self.rows - row)) for mile in (start, end))
            if left < right:
                yield MARGIN + left * SPAN, MARGIN + right * SPAN, TOP + row * ROW


def _cross(pen: Pen) -> None:
    for bearing in (45, 135):
        pen.line([polar(bearing, 3.2), polar(bearing + 180, 3.2)], YELLOW, 2.2)


def _dots(pen: Pen) -> None:
    for x in (-4, 0, 4):
        pen.disc((x, 0), 1.2, ORANGE)


_MARKS: dict[str, Callable[[Pen], None]] = {
    "party": lambda pen: pen.shape([(-5, -5), (5, -5), (0, 5)], INK, GROUND, 1),
    "hazard": _cross,
    "dry": _dots,
    "dot": lambda pen: pen.disc((0, 0), 1.2, ORANGE),
    "runs out": lambda pen: pen.shape([polar(turn, 5) for turn in (0, 90, 180, 270)], VERMILION, INK, 1),
}


@cache
def _mark(name: str) -> Sprite:
    pen = Pen(12 * SCALE, 12 * SCALE, SCALE)
    _MARKS[name](pen)
    return pen.sprite()


@lru_cache(maxsize=64)
def _swatch(look: Look, side: float) -> Sprite:
    """Return a square of a terrain's colour, with its symbol."""
    pen = Pen(side * SCALE, side * SCALE, side * SCALE * 0.4)
    pen.disc((0, 0), 2, look.colour)
    look.symbol(pen)
    return pen.sprite()


def draw(marks: Landmarks) -> bytes:
    track = _Track(marks.miles, min(MOST_ROWS, math.ceil(len(marks.stretches) / LEGS_IN_A_ROW)))
    terrains = looks(stretch.terrain for stretch in marks.stretches)
    key, named = Key(_key(marks, track, terrains), MARGIN), _stops_to_name(marks)
    unnamed = len(marks.stops) - len(named)
    key_top = TOP + track.rows * ROW - (8 if marks.stops else 24)
    stops_top = key_top + key.height + 10
    canvas = Canvas(stops_top + LINE * (len(named) + bool(unnamed)))
    canvas.write(MARGIN, 13, marks.progress, size=11, bold=True)
    canvas.write(WIDTH - MARGIN, 13, marks.dates.moment(marks.now), FAINT, align="right")
    _draw_ground(canvas, track, marks, terrains)
    _draw_stops(canvas, track, marks, named)
    _draw_marks(canvas, track, marks)
    _name_terrains(canvas, track, marks)
    key.draw(canvas, key_top)
    for line, stop in enumerate(named):
        _name_stop(canvas, stops_top + line * LINE, stop, marks.dates)
    if unnamed:
        canvas.write(MARGIN, stops_top + len(named) * LINE, f"{unnamed} more stops: see /travel route", FAINT)
    return canvas.png()


def _terrain_name(name: str) -> str:
    return fitted(drawable(name) or "House terrain", SPAN / 2)


def _has_room(name: str, width: float) -> bool:
    return width_of(name) + 2 <= width


def _draw_ground(canvas: Canvas, track: _Track, marks: Landmarks, terrains: Mapping[str, Look]) -> None:
    for stretch in marks.stretches:
        look = terrains[stretch.terrain]
        for left, right, top in track.between(stretch.start, stretch.end):
            width = right - left
            canvas.box(left, top, right - 0.4, top + BAR, look.colour)
            count, side = max(1, int(width / SYMBOLS_APART)), min(12, int(width - 1))
            for number in range(count if side >= 3 else 0):
                canvas.stamp(_swatch(look, side), left + width * (number + 0.5) / count, top + BAR / 2)
            if stretch.dry:
                for x in range(4 * math.ceil(left / 4), math.ceil(right), 4):
                    canvas.stamp(_mark("dot"), x, top + BAR + 3)
    for left, right, top in track.between(0, marks.covered):
        canvas.box(left, top, right, top + BAR, f"{GROUND}80")


def _name_terrains(canvas: Canvas, track: _Track, marks: Landmarks) -> None:
    for stretch in marks.stretches:
        name = _terrain_name(stretch.name)
        for left, right, top in track.between(stretch.start, stretch.end):
            if _has_room(name, right - left):
                _plate(canvas, (left + right) / 2, top + BAR / 2, name, INK, GROUND)


def _plate(canvas: Canvas, x: float, y: float, text: str, ink: str, ground: str, bold: bool = False) -> None:
    size = 8 if bold else 9
    half = width_of(text, size, bold) / 2 + 2
    canvas.box(x - half, y - 6, x + half, y + 6, ground, 2)
    canvas.write(x, y, text, ink, size=size, bold=bold, align="centre")


def _draw_marks(canvas: Canvas, track: _Track, marks: Landmarks) -> None:
    for mile, _ in marks.hazards:
        x, top = track.at(mile)
        canvas.stamp(_mark("hazard"), x, top - 6)
    x, top = track.at(marks.covered)
    canvas.box(x - 0.75, top, x + 0.75, top + BAR, INK)
    canvas.stamp(_mark("party"), x, top - 6)
    if drought := marks.drought:
        for left, right, top in track.between(drought.start, drought.end):
            canvas.box(left, top + BAR + 1, right, top + BAR + 5, VERMILION)
        x, top = track.at(drought.start)
        canvas.stamp(_mark("runs out"), x, top + BAR + 3)


def _draw_stops(canvas: Canvas, track: _Track, marks: Landmarks, named: list[NamedStop]) -> None:
    """Give every stop a tick. A number goes where there is room, to the named stops first."""
    numbered: list[tuple[float, float]] = []
    for stop in dict.fromkeys([*named[-1:], *named, *marks.stops]):
        x, top = track.at(stop.mile)
        room = all(top != row or abs(x - other) >= 22 for other, row in numbered)
        canvas.box(x - 0.35, top + BAR, x + 0.35, top + BAR + (10 if room else 5), FAINT)
        if room:
            numbered.append((x, top))
            _number(canvas, x, top + BAR + 15, stop)


def _number(canvas: Canvas, x: float, y: float, stop: NamedStop) -> None:
    _plate(canvas, x, y, str(stop.number), GROUND, SKY if stop.watering else INK, bold=True)


def _key(marks: Landmarks, track: _Track, terrains: Mapping[str, Look]) -> Iterator[tuple[Sprite, str]]:
    """Yield the symbol and label of each entry. A terrain named on all its legs needs none."""
    yield _mark("party"), "Party"
    if marks.hazards:
        yield _mark("hazard"), "Past hazard"
    if any(stretch.dry for stretch in marks.stretches):
        yield _mark("dry"), "Dry"
    if marks.drought:
        yield _mark("runs out"), f"Water runs out, {marks.dates.day(marks.drought.day)}"
    unnamed = {
        stretch.terrain: _terrain_name(stretch.name)
        for stretch in marks.stretches
        for left, right, _ in track.between(stretch.start, stretch.end)
        if not _has_room(_terrain_name(stretch.name), right - left)
    }
    for terrain, name in unnamed.items():
        yield _swatch(terrains[terrain], 12), name


def _stops_to_name(marks: Landmarks) -> list[NamedStop]:
    """Return every stop if there are few, or else the next ones and the last."""
    if len(marks.stops) <= STOPS_NAMED + 1:
        return marks.stops
    ahead = [stop for stop in marks.stops[:-1] if not stop.passed]
    return [*ahead[: STOPS_NAMED - 1], marks.stops[-1]]


def _name_stop(canvas: Canvas, y: float, stop: NamedStop, dates: Dates) -> None:
    notes = ["water"] if stop.watering else []
    if stop.passed:
        notes.append("passed")
    elif stop.day:
        notes.append(fitted(drawable(dates.day(stop.day)), SPAN / 3))
    note, name = " · ".join(notes), drawable(stop.name)
    if not name:
        name = f"Stop {stop.number}" if stop.passed else f"Stop {stop.number} (see /travel route)"
    _number(canvas, MARGIN + 7, y, stop)
    canvas.write(MARGIN + 22, y, fitted(name, SPAN - 30 - width_of(note)))
    canvas.write(WIDTH - MARGIN, y, note, FAINT, align="right")
