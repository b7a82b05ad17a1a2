"""Lettering, in a font that comes with Hardtack so that every host draws the same picture."""

import unicodedata
from bisect import bisect
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

TEXT = 10  # points
_MEASURED_AT = 100  # pixels
_NO_LETTER = "\U0010ffff"
_RIGHT_TO_LEFT = ("R", "AL")


@cache
def _font(pixels: int, bold: bool) -> ImageFont.FreeTypeFont:
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return ImageFont.truetype(Path(__file__).with_name("fonts") / name, pixels)


@lru_cache(maxsize=512)
def lettering(text: str, pixels: int, bold: bool, outline: int = 0) -> Image.Image:
    """Return a mask with the text at its centre, and one capital's height of room all round."""
    font = _font(pixels, bold)
    width, height = 2 * round(font.getlength(text) / 2 + pixels * 0.7), 2 * pixels
    mask = Image.new("L", (width, height))
    baseline = (width // 2, round(pixels * 1.365))  # capitals are 0.73 of the size
    ImageDraw.Draw(mask).text(baseline, text, 255, font, anchor="ms", stroke_width=outline)
    return mask


@lru_cache(maxsize=4096)
def _has(letter: str) -> bool:
    """Return whether both weights can draw a letter. For one that they lack, they draw the same box."""
    fonts = [_font(2 * TEXT, bold) for bold in (False, True)]
    if (
        unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT
        and fonts[0].layout_engine != ImageFont.Layout.RAQM
    ):
        return False  # Pillow orders and joins these only where the host has the library FriBiDi
    # After a space, or a mark would be drawn on a dotted circle and so differ from the box.
    return all(bytes(font.getmask(f" {letter}")) != bytes(font.getmask(f" {_NO_LETTER}")) for font in fonts)


def drawable(text: str) -> str:
    """Return text without the symbols that the font lacks, or nothing if it lacks a letter."""
    lacking = {letter for letter in text if not (letter.isascii() or _has(letter))}
    if any(letter.isalnum() for letter in lacking):
        return ""
    return " ".join("".join(letter for letter in text if letter not in lacking).split())


@lru_cache(maxsize=1024)
def width_of(text: str, size: float = TEXT, bold: bool = False) -> float:
    """Return how many points wide a text is."""
    return _font(_MEASURED_AT, bold).getlength(text) * size / _MEASURED_AT


def fitted(text: str, width: float, size: float = TEXT, bold: bool = False) -> str:
    """Return as much of a text as fits, with an ellipsis if that is not all."""
    if width_of(text, size, bold) <= width:
        return text
    too_long = bisect(range(len(text)), width, key=lambda end: width_of(f"{text[:end]}…", size, bold))
    return f"{text[: max(0, too_long - 1)].rstrip()}…"
