"""The route strip. Everything is placed in points from the top left corner."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from bot.pictures import canvas as look
from bot.pictures.canvas import FAINT, GROUND, INK, WIDTH, canvas, drawable, fitted, png, width_of
from bot.pictures.landmarks import Landmarks, NamedStop
from bot.rules.clock import when

MARGIN, TOP, ROW, BAR, LINE = 12, 38, 56, 20, 15
SPAN = WIDTH - 2 * MARGIN
LEGS_IN_A_ROW, MOST_ROWS, STOPS_NAMED = 20, 4, 4
ICON = 16  # the room for a symbol in the key

# No two share both a colour and a pattern, and a leg that has room is named as well.
TERRAINS = {
    "plains": (look.YELLOW, ""),
    "road": ("#BBBBBB", ""),
    "forest": (look.GREEN, "////"),
    "jungle": (look.GREEN, "xxxx"),
    "desert": (look.ORANGE, "...."),
    "swamp": ("#999933", "----"),
    "hills": (look.PINK, "\\\\\\\\"),
    "mountains": ("#8C7AA9", "xxxx"),
    "arctic": ("#FFFFFF", "...."),
    "underground": ("#777777", "++++"),
    "downstream": (look.SKY, "----"),
    "upstream": (look.SKY, "||||"),
    "ocean": (look.BLUE, ""),
    "coast": (look.YELLOW, "...."),
    "lake": (look.SKY, ""),
}
HOUSE_TERRAIN = ("#DDCC77", "oo")
SYMBOLS: dict[str, dict[str, Any]] = {
    "party": {"marker": "v", "markersize": 10, "color": INK, "markeredgecolor": GROUND},
    "hazard": {"marker": "X", "markersize": 7, "color": look.YELLOW, "markeredgewidth": 0},
    "dry": {"linestyle": (0, (1, 1)), "linewidth": 2, "color": look.ORANGE},
    "drought": {"linewidth": 4, "color": look.VERMILION, "solid_capstyle": "butt"},
    "runs out": {"marker": "D", "markersize": 7, "color": look.VERMILION, "markeredgecolor": INK},
}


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


def draw(marks: Landmarks) -> bytes:
    track = _Track(marks.miles, min(MOST_ROWS, math.ceil(len(marks.stretches) / LEGS_IN_A_ROW)))
    key, named = _key(marks, track), _stops_to_name(marks)
    unnamed = len(marks.stops) - len(named)
    key_top = TOP + track.rows * ROW - (0 if marks.stops else 16)
    stops_top = key_top + key[-1][1] + LINE + 2
    height = stops_top + LINE * (len(named) + bool(unnamed))
    with canvas(height) as figure:
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(height, 0))
        axes.set_axis_off()
        _write(axes, MARGIN, 13, marks.progress, fontweight="bold", fontsize=11)
        _write(axes, WIDTH - MARGIN, 13, when(marks.now).capitalize(), ha="right", color=FAINT)
        _draw_ground(axes, track, marks)
        _draw_marks(axes, track, marks, named)
        for x, y, symbol, label in key:
            _draw_key(axes, x, key_top + y, symbol, label)
        for line, stop in enumerate(named):
            _name_stop(axes, stops_top + line * LINE, stop)
        if unnamed:
            rest = f"{unnamed} more stops: see /travel route"
            _write(axes, MARGIN, stops_top + len(named) * LINE, rest, color=FAINT)
        return png(figure)


def _write(axes: Axes, x: float, y: float, text: str, **style: Any) -> None:
    axes.text(x, y, text, va="center_baseline", **style)


def _fill(axes: Axes, left: float, top: float, width: float, height: float, terrain: str) -> None:
    colour, hatch = TERRAINS.get(terrain, HOUSE_TERRAIN)
    axes.add_artist(
        Rectangle((left, top), width, height, facecolor=colour, hatch=hatch, edgecolor=GROUND, linewidth=0.4)
    )


def _terrain_name(name: str) -> str:
    return fitted(name, SPAN / 2) if drawable(name) else "House terrain"


def _draw_ground(axes: Axes, track: _Track, marks: Landmarks) -> None:
    plate = {"facecolor": GROUND, "linewidth": 0, "boxstyle": "round,pad=0.15"}
    for stretch in marks.stretches:
        name = _terrain_name(stretch.name)
        for left, right, top in track.between(stretch.start, stretch.end):
            _fill(axes, left, top, right - left, BAR, stretch.terrain)
            if _has_room(name, right - left):
                _write(axes, (left + right) / 2, top + BAR / 2, name, ha="center", fontsize=9, bbox=plate)
            if stretch.dry:
                axes.plot([left, right], [top + BAR + 3] * 2, **SYMBOLS["dry"])
    for left, right, top in track.between(0, marks.covered):
        axes.add_artist(Rectangle((left, top), right - left, BAR, facecolor=GROUND, alpha=0.5))


def _has_room(name: str, width: float) -> bool:
    return width_of(name) + 2 <= width


def _draw_marks(axes: Axes, track: _Track, marks: Landmarks, named: list[NamedStop]) -> None:
    for mile, _ in marks.hazards:
        x, top = track.at(mile)
        axes.plot(x, top - 6, **SYMBOLS["hazard"])
    x, top = track.at(marks.covered)
    axes.plot([x, x], [top, top + BAR], color=INK, linewidth=1.5)
    axes.plot(x, top - 6, **SYMBOLS["party"])
    if drought := marks.drought:
        for left, right, top in track.between(drought.start, drought.end):
            axes.plot([left, right], [top + BAR + 3] * 2, **SYMBOLS["drought"])
        x, top = track.at(drought.start)
        axes.plot(x, top + BAR + 3, zorder=4, **SYMBOLS["runs out"])

    # Every stop has a tick. A number goes where there is room, to the named stops first.
    numbered: list[tuple[float, float]] = []
    for stop in dict.fromkeys([*named[-1:], *named, *marks.stops]):
        x, top = track.at(stop.mile)
        room = all(top != row or abs(x - other) >= 22 for other, row in numbered)
        axes.plot([x, x], [top + BAR, top + BAR + (10 if room else 5)], color=FAINT, linewidth=0.7, zorder=1)
        if room:
            numbered.append((x, top))
            _number(axes, x, top + BAR + 15, stop)


def _number(axes: Axes, x: float, y: float, stop: NamedStop) -> None:
    badge = {"facecolor": look.SKY if stop.watering else INK, "linewidth": 0, "boxstyle": "round,pad=0.2"}
    _write(axes, x, y, str(stop.number), ha="center", color=GROUND, fontsize=8, fontweight="bold", bbox=badge)


def _key(marks: Landmarks, track: _Track) -> list[tuple[float, float, str, str]]:
    """Return the place, symbol and label of each entry. A terrain named on all its legs needs none."""
    entries = {"party": "Party"}
    if marks.hazards:
        entries["hazard"] = "Past hazard"
    if any(stretch.dry for stretch in marks.stretches):
        entries["dry"] = "Dry"
    if marks.drought:
        entries["runs out"] = f"Water runs out, day {marks.drought.day}"
    for stretch in marks.stretches:
        name = _terrain_name(stretch.name)
        if not all(
            _has_room(name, end - start) for start, end, _ in track.between(stretch.start, stretch.end)
        ):
            entries.setdefault(stretch.terrain, name)
    placed = []
    x, y = float(MARGIN), 0.0
    for symbol, label in entries.items():
        width = ICON + width_of(label)
        if x + width > WIDTH - MARGIN:
            x, y = MARGIN, y + LINE
        placed.append((x, y, symbol, label))
        x += width + 10
    return placed


def _draw_key(axes: Axes, x: float, y: float, symbol: str, label: str) -> None:
    if symbol not in SYMBOLS:
        _fill(axes, x, y - 6, 12, 12, symbol)
    elif "marker" in SYMBOLS[symbol]:
        axes.plot(x + 6, y, **SYMBOLS[symbol])
    else:
        axes.plot([x, x + 12], [y, y], **SYMBOLS[symbol])
    _write(axes, x + ICON, y, label)


def _stops_to_name(marks: Landmarks) -> list[NamedStop]:
    """Return every stop if there are few, or else the next ones and the last."""
    if len(marks.stops) <= STOPS_NAMED + 1:
        return marks.stops
    ahead = [stop for stop in marks.stops[:-1] if not stop.passed]
    return [*ahead[: STOPS_NAMED - 1], marks.stops[-1]]


def _name_stop(axes: Axes, y: float, stop: NamedStop) -> None:
    notes = ["water"] if stop.watering else []
    if stop.passed or stop.day:
        notes.append("passed" if stop.passed else f"day {stop.day}")
    note, name = " · ".join(notes), stop.name
    if not drawable(name):
        name = f"Stop {stop.number}" if stop.passed else f"Stop {stop.number} (see /travel route)"
    _number(axes, MARGIN + 7, y, stop)
    _write(axes, MARGIN + 22, y, fitted(name, SPAN - 30 - width_of(note)))
    _write(axes, WIDTH - MARGIN, y, note, ha="right", color=FAINT)
