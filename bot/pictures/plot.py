"""One panel of a chart, with time across and an amount up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count

from bot.pictures.canvas import FAINT, GRID, SCALE, WIDTH, Canvas
from bot.pictures.pen import Pen, Point, Sprite, dashes

LEFT, RIGHT = 32, WIDTH - 8
THICKNESS = 2


@dataclass(frozen=True, slots=True)
class Line:
    colour: str
    pattern: tuple[float, ...] = ()  # the lengths of its dashes and gaps

    def draw(self, pen: Pen, points: Sequence[Point]) -> None:
        for part in dashes(points, self.pattern) if self.pattern else [points]:
            pen.line(part, self.colour, THICKNESS)


@cache
def sample(line: Line) -> Sprite:
    """Return a short piece of a line, for the key."""
    pen = Pen(18 * SCALE, 4 * SCALE, SCALE)
    line.draw(pen, [(-7.5, 0), (7.5, 0)])
    return pen.sprite()


def round_step(least: float) -> int:
    """Return the first of 1, 2, 5, 10, 20… that is at least this."""
    return next(step for power in count() for digit in (1, 2, 5) if (step := digit * int(10**power)) >= least)


def _short(amount: int) -> str:
    for size, letter in ((10**12, "T"), (10**9, "G"), (10**6, "M"), (10**3, "k")):
        if amount >= size:
            return f"{amount / size:g}{letter}"
    return str(amount)


@dataclass(frozen=True, slots=True)
class Plot:
    canvas: Canvas
    top: float
    bottom: float
    first: int  # moment
    last: int
    most: float

    def heading(self, title: str, colour: str, remark: str) -> None:
        self.canvas.write(LEFT, self.top - 10, title, colour, size=11, bold=True)
        self.canvas.write(RIGHT, self.top - 10, remark, FAINT, size=9, align="right")

    def grid(self, ticks: Mapping[int, list[str]], step: int) -> None:
        for moment in (self.first, *ticks):
            x, _ = self._place((moment, 0))
            self.canvas.box(x, self.top, x + 0.4, self.bottom + 3, GRID)
        for amount in range(0, int(self.most) + 1, step):
            _, y = self._place((self.first, amount))
            self.canvas.box(LEFT - 3, y, RIGHT, y + 0.4, GRID)
            self.canvas.write(LEFT - 5, y, _short(amount), FAINT, align="right")

    def label_times(self, ticks: Mapping[int, list[str]]) -> None:
        for moment, label in ticks.items():
            x, _ = self._place((moment, 0))
            for number, line in enumerate(label):
                self.canvas.write(
                    min(x, WIDTH - 16), self.bottom + 11 * (number + 1), line, FAINT, align="centre"
                )

    def draw(
        self, lines: Sequence[tuple[Line, list[Point]]], band: tuple[str, list[Point]] | None = None
    ) -> None:
        """Draw lines, over a band of some colour within an outline."""
        if band:
            self.canvas.tint([*map(self._place, band[1])], band[0])
        with self.canvas.pen(LEFT - 2, self.top - 2, RIGHT + 2, self.bottom + 2, fineness=2) as pen:
            for line, points in lines:
                line.draw(pen, [*map(self._place, points)])

    def _place(self, point: Point) -> Point:
        across, up = (point[0] - self.first) / max(1, self.last - self.first), point[1] / self.most
        return LEFT + across * (RIGHT - LEFT), self.bottom - up * (self.bottom - self.top)
