"""What all pictures share: a phone's width, a dark ground, and colours for colour-blind readers."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from PIL import Image, ImageDraw

from bot.pictures.pen import Pen, Point, Sprite
from bot.pictures.text import TEXT, lettering, width_of

WIDTH = 300  # points. A phone shows a picture about this many pixels wide, so 10 points reads as 10 pixels
SCALE = 3  # pixels to a point

GROUND, INK, FAINT, GRID = "#2B2D31", "#F2F3F5", "#B5BAC1", "#4E5058"
# Okabe and Ito's palette.
ORANGE, SKY, YELLOW, VERMILION, PINK = "#E69F00", "#56B4E9", "#F0E442", "#D55E00", "#CC79A7"

_SHIFTS = {"left": 0.5, "centre": 0, "right": -0.5}


class Canvas:
    """A picture, on which everything is placed in points from the top left corner."""

    def __init__(self, height: float, scale: int = SCALE) -> None:
        self.scale = scale
        self._image = Image.new("RGB", (WIDTH * scale, round(height * scale)), GROUND)
        self._draw = ImageDraw.Draw(self._image, "RGBA")

    def box(
        self, left: float, top: float, right: float, bottom: float, colour: str, round_: float = 0
    ) -> None:
        """Fill a rectangle, of at least one pixel. Its colour may be partly clear."""
        x, y, x_end, y_end = (round(edge * self.scale) for edge in (left, top, right, bottom))
        corners = (x, y, max(x, x_end - 1), max(y, y_end - 1))
        self._draw.rounded_rectangle(corners, round(round_ * self.scale), colour)

    def tint(self, outline: Sequence[Point], colour: str) -> None:
        """Lay a faint colour over a shape, whose edge is then too faint to need smoothing."""
        self._draw.polygon([(x * self.scale, y * self.scale) for x, y in outline], colour)

    def stamp(self, sprite: Sprite, x: float, y: float) -> None:
        self._image.paste(sprite, self._corner(sprite, x, y), sprite if sprite.mode == "RGBA" else None)

    def write(
        self,
        x: float,
        y: float,
        text: str,
        colour: str = INK,
        *,
        size: float = TEXT,
        bold: bool = False,
        align: Literal["left", "centre", "right"] = "left",
        halo: str | None = None,
    ) -> None:
        """Write a line whose capitals are centred on `y`."""
        x += _SHIFTS[align] * width_of(text, size, bold)
        pixels = round(size * self.scale)
        for ink, outline in ((halo, round(pixels / 6)), (colour, 0)):
            if ink:
                mask = lettering(text, pixels, bold, outline)
                self._image.paste(ink, self._corner(mask, x, y), mask)

    @contextmanager
    def pen(self, left: float, top: float, right: float, bottom: float, fineness: int = 4) -> Iterator[Pen]:
        """Yield a pen that draws in the picture's points, within a rectangle."""
        x, y = (left + right) / 2, (top + bottom) / 2
        pen = Pen((right - left) * self.scale, (bottom - top) * self.scale, self.scale, fineness)
        yield pen.moved(-x, -y)
        self.stamp(pen.sprite(), x, y)

    def png(self) -> bytes:
        """Flat colours and their edges fit a palette, which packs in half the time and half the bytes."""
        file, reduced = io.BytesIO(), self._image.quantize(method=Image.Quantize.FASTOCTREE)
        reduced.save(file, "png", compress_level=1)  # packing harder takes longer than all the drawing
        return file.getvalue()

    def _corner(self, image: Image.Image, x: float, y: float) -> tuple[int, int]:
        return round(x * self.scale) - image.width // 2, round(y * self.scale) - image.height // 2
