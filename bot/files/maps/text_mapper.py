"""Text Mapper's lines, as its own program and its Obsidian plug-in read them. Nothing is fetched."""

import re
from itertools import product

from bot.files.maps.meanings import Meanings, way_named
from bot.files.maps.sketch import Grid, Sketch
from bot.rules.hexes import Direction, Hex
from bot.rules.hexes.hex_map import require_size
from bot.rules.refusal import Refusal

MOST_LINES = 100_000
LONGEST_LINE = 5_000

# A column, a row and perhaps a level: 0712, -01-05, 071201 or 107.12.
_POINT = r"(?:(-?\d{2,4})\.(-?\d{2,4})(?:\.(\d{2,4}))?|(-?\d\d)(-?\d\d)(\d\d)?)"
_HEX_LINE = re.compile(rf"{_POINT}(?:\s+(.*))?", re.ASCII)
_PATH_LINE = re.compile(r"(-?\d[\d.]{1,14}-[-\d.]+)\s+(\S+).*", re.ASCII)
_NEXT_POINT = re.compile(rf"{_POINT}(?:-|$)", re.ASCII)
# With its tag, its size and its turn, as in name="Deep Forest" 30 rotate(20).
_LABEL = re.compile(r"(?:\b([a-z]{1,20})=)?[\"“„]([^\"“”]*+)[\"”“]\s*+\d*+(?:\s*+[a-z]++\([^)]{0,40}\))*+")
_FENCE = re.compile(r"^[ \t>]*+(?:`{3,}+|~{3,}+)[^\n]*+$", re.MULTILINE)
_A_HEX = re.compile(rf"^[ \t>]*+{_POINT}[- \t]", re.MULTILINE | re.ASCII)
# Text Mapper tries the sides in this order, and takes the first of any that are equally near.
_SIDES = [Direction.NW.turned(sides) for sides in range(6)]


def read(text: str, meanings: Meanings) -> Sketch:
    if text.count("\n") > MOST_LINES:
        raise Refusal(f"That file has over {MOST_LINES:,} lines, which is more than the largest map needs.")
    if sum(map(text.count, '"“„')) > 2 * MOST_LINES:
        raise Refusal(f"That file has over {MOST_LINES:,} labels, which is more than the largest map needs.")
    first, *others = [block for block in _blocks(text) if _A_HEX.search(block)] or [""]
    lines = [line.strip(" \t>") for line in first.splitlines()]
    options = {line.split()[-1] for line in lines if line.startswith("option ")}
    sketch = Sketch("Text Mapper", Grid("horizontal" in options, "swap-even-odd" in options))
    if others:
        sketch.left_out.append("the maps after the first")
    for line in lines:
        if not line[:1].isdigit() and not line[1:2].isdigit():
            continue
        if len(line) > LONGEST_LINE:
            raise Refusal(f"The line that starts {line[:20]} has over {LONGEST_LINE:,} characters.")
        if found := _HEX_LINE.fullmatch(line):
            _read_hex(sketch, found)
        elif found := _PATH_LINE.fullmatch(line):
            _read_path(sketch, found[1], found[2], meanings)
        elif line[0] != "#":
            sketch.left_out.append(f"the line “{line[:20]}”")
    return sketch


def _blocks(text: str) -> list[str]:
    """Return what is inside each code fence, or the whole text if it has none."""
    return _FENCE.split(text)[1::2] or [text]


def _point(found: re.Match[str]) -> tuple[int, int, int]:
    column, row, level = found.group(1, 2, 3) if found[1] else found.group(4, 5, 6)
    return int(column), int(row), int(level or 0)


def _read_hex(sketch: Sketch, found: re.Match[str]) -> None:
    column, row, level = _point(found)
    if level:
        sketch.left_out.append("the levels below the first")
        return
    at, rest = sketch.grid.hex(column, row), found[7] or ""
    for tag, label in _LABEL.findall(rest):
        if tag in ("", "name"):
            sketch.name(at, label.rpartition("|")[2])  # Obsidian puts a link before the bar
        else:
            sketch.note(at, f"{tag}: {label}")
    sketch.describe(at, _LABEL.sub(" ", rest).partition("#")[0].strip())


def _read_path(sketch: Sketch, points: str, kind: str, meanings: Meanings) -> None:
    stops = [_point(found) for found in _NEXT_POINT.finditer(points)]
    if len(stops) < 2 or any(level for *_, level in stops):
        sketch.left_out.append(f"the {kind} {points[:20]}")
    elif way := way_named(kind):
        hexes = [sketch.grid.hex(column, row) for column, row, _ in stops]
        sketch.allow_for(hexes)
        sketch.ways.append((way, _chain(hexes)))
    elif len(stops) == 2 and _is_terrain(kind, meanings):
        _fill(sketch, stops, kind)
    else:
        sketch.left_out.append(f"{kind} lines")


def _is_terrain(kind: str, meanings: Meanings) -> bool:
    meaning = meanings.of(kind)
    return bool(meaning.terrain and not meaning.unknown)


def _fill(sketch: Sketch, corners: list[tuple[int, int, int]], kind: str) -> None:
    """Read 1020-1023 forest, which in Obsidian is a run of hexes."""
    columns, rows, _ = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
    require_size(len(columns), len(rows))
    hexes = [sketch.grid.hex(column, row) for column, row in product(columns, rows)]
    sketch.allow_for(hexes)
    for at in hexes:
        sketch.describe(at, kind)


def _chain(stops: list[Hex]) -> list[Hex]:
    """Fill the gaps between stops as Text Mapper draws them, which is not always the straightest way."""
    chain = stops[:1]
    for column, row in stops[1:]:
        while chain[-1] != (column, row):
            nearer = map(chain[-1].step, _SIDES)
            chain.append(min(nearer, key=lambda at: (at[0] - column) ** 2 + (at[1] - row) ** 2))
    return chain
