"""A picture's key: symbols with their meanings, in lines that wrap."""

from collections.abc import Iterable

from bot.pictures.canvas import WIDTH, Canvas
from bot.pictures.pen import Sprite
from bot.pictures.text import TEXT, width_of

LINE = 15
_GAP = 9


class Key:
    def __init__(
        self, entries: Iterable[tuple[Sprite, str]], margin: float, size: float = TEXT, icon: float = 13
    ) -> None:
        self._size, self._icon = size, icon
        self._placed: list[tuple[float, float, Sprite, str]] = []
        x, y = margin, 0.0
        for symbol, label in entries:
            width = icon + 3 + width_of(label, size)
            if x + width > WIDTH - margin:
                x, y = margin, y + LINE
            self._placed.append((x, y, symbol, label))
            x += width + _GAP
        self.height = y + LINE

    def draw(self, canvas: Canvas, top: float) -> None:
        for x, y, symbol, label in self._placed:
            canvas.stamp(symbol, x + self._icon / 2, top + y + LINE / 2)
            canvas.write(x + self._icon + 3, top + y + LINE / 2, label, size=self._size)
