"""Worldographer's .wxx files: gzipped XML, in the schemas of 2017 and 2025."""

import html
import math
import re
import zlib
from dataclasses import dataclass
from itertools import product
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from bot.files.decoding import decode
from bot.files.maps.meanings import Way, way_named
from bot.files.maps.sketch import Grid, Sketch
from bot.rules.hexes import Hex, read_hex
from bot.rules.hexes.hex_map import LEAST_MILES, MOST_MILES, require_size
from bot.rules.hexes.links import through
from bot.rules.refusal import Refusal
from bot.rules.units import KM_PER_MILE

PACKED = b"\x1f\x8b"
MOST_UNPACKED = 32 * 1024**2  # the tiles of the largest map take about 2 MB
MOST_ELEMENTS = 60_000
MOST_FEATURES = 5_000
MOST_ATTRIBUTES = 55 * MOST_FEATURES  # one with its label has about 50
_GZIP = zlib.MAX_WBITS | 16
# Positions count 300 to a hex both ways. Staggered lines of hexes are three quarters of that apart.
_HEX, _LINES_APART = 300, 225

_START = re.compile(r"\s*+(?:<\?xml[^>]*+>\s*+)?(?=<map[\s>])")
_SIZE = re.compile(r'tiles(?:Wide|High)="(\d{1,9})"')
_CONTROL_CHARACTER = re.compile(r"&#(?:x1?[0-9a-f]|[12]?\d|3[01]);", re.IGNORECASE)  # only XML 1.1 has these
_SCALE = re.compile(r"=\s*(\d{1,3}(?:[.,]\d{1,3})?)\s*(mi|km|kilom)", re.IGNORECASE)
_DAMAGED = "That Worldographer file is damaged or cut short. Save it again."


def unpack(data: bytes) -> str:
    unpacker = zlib.decompressobj(_GZIP)
    try:
        unpacked = unpacker.decompress(data, MOST_UNPACKED + 1)
    except zlib.error:
        raise Refusal(_DAMAGED) from None
    if len(unpacked) > MOST_UNPACKED:
        raise Refusal(
            f"That file unpacks to over {MOST_UNPACKED // 1024**2} MB, which is too much for a map."
        )
    if not unpacker.eof:
        raise Refusal(_DAMAGED)
    return decode(unpacked)


def is_map(text: str) -> bool:
    return bool(_START.match(text))


def read(text: str) -> Sketch:
    if len(size := _SIZE.findall(text)) == 2:
        require_size(*map(int, size))
    try:
        return _sketch(_root(text))
    except (ParseError, DefusedXmlException, ValueError, LookupError, OverflowError):
        raise Refusal(_DAMAGED) from None


def _root(text: str) -> Element:
    # The lore and the styles come last, and are most of a small file.
    wanted, rest, _ = _START.sub("", text, count=1).partition("<informations")
    if wanted.count("<") - wanted.count("</") > MOST_ELEMENTS or wanted.count("=") > MOST_ATTRIBUTES:
        raise Refusal(
            f"That map has too many labels, features and points. I read about {MOST_FEATURES:,} features, "
            f"or {MOST_ELEMENTS:,} points. Take some off, and save it again."
        )
    root: Element = fromstring(_CONTROL_CHARACTER.sub(" ", wanted) + ("</map>" if rest else ""))
    return root


@dataclass(frozen=True, slots=True)
class _Layout:
    grid: Grid
    first: tuple[int, int]  # the numbers that Worldographer shows on its first hex
    level: str  # such as WORLD. What was placed at another level has positions on another scale
    hidden: set[str | None]  # the layers that are switched off

    def is_secret(self, thing: Element) -> bool:
        """A GM keeps a thing from players by marking it, or by switching its layer off."""
        return thing.get("isGMOnly") == "true" or thing.get("mapLayer") in self.hidden

    def hex(self, column: int, row: int) -> Hex:
        return self.grid.hex(column + self.first[0], row + self.first[1])

    def under(self, point: Element) -> Hex:
        return self.at(float(point.attrib["x"]), float(point.attrib["y"]))

    def at(self, x: float, y: float) -> Hex:
        across, along = (each - _HEX / 2 for each in ((y, x) if self.grid.in_rows else (x, y)))

        def distance(place: tuple[int, int]) -> float:
            line, step = place
            gap = (across - line * _LINES_APART) * 0.75**0.5 / 0.75  # its hexes are too narrow to be regular
            return round(math.hypot(gap, along - (step + line % 2 / 2) * _HEX))

        line, step = int(across // _LINES_APART), int(along // _HEX)
        line, step = min(product((line, line + 1), (step - 1, step, step + 1)), key=distance)
        return self.hex(*((step, line) if self.grid.in_rows else (line, step)))


def _sketch(root: Element) -> Sketch:
    tiles, orientation = root.find("tiles"), root.get("hexOrientation", "COLUMNS")
    if tiles is None or orientation not in ("COLUMNS", "ROWS"):
        raise Refusal("That is not a Worldographer map of hexes. I cannot travel on squares.")
    numbering = next(root.iter("gridandnumbering"), Element(""))
    first = int(numbering.get("numberFirstCol", 0)), int(numbering.get("numberFirstRow", 0))
    in_rows = orientation == "ROWS"
    grid = Grid(in_rows, even_first=first[1 if in_rows else 0] % 2 == 0)
    hidden = {layer.get("name") for layer in root.iterfind("maplayer[@isVisible='false'][@name]")}
    layout = _Layout(grid, first, tiles.get("viewLevel", "WORLD"), hidden)
    sketch = Sketch("Worldographer", grid)
    if numbering.get("numberOrder", "COL_ROW") != "COL_ROW" and not in_rows:
        sketch.remarks.append("Its numbers give the row first. Here the column comes first.")
    _read_tiles(sketch, layout, tiles, root.findtext("terrainmap", ""))
    _read_layers(sketch, layout, root)
    _read_places(sketch, layout, root)
    for shape in root.iterfind("shapes/shape"):
        _read_shape(sketch, layout, shape)
    if scale := _SCALE.search(next(root.iter("mapkey"), Element("")).get("scaleText", "")):
        miles = float(scale[1].replace(",", ".")) / (1 if scale[2].lower() == "mi" else KM_PER_MILE)
        sketch.miles = miles if LEAST_MILES <= miles <= MOST_MILES else sketch.miles
    return sketch


def _read_tiles(sketch: Sketch, layout: _Layout, tiles: Element, names: str) -> None:
    pairs = names.strip().split("\t")
    terrains = dict(zip(pairs[1::2], pairs[::2], strict=True))
    for column, tile_row in enumerate(tiles.iterfind("tilerow")):  # each is a column, whatever its name
        for row, tile in enumerate(re.finditer(r"(\d+)\t[^\t\n]*\t(1?)[^\n]*", tile_row.text or "")):
            number, icy = tile.groups()
            sketch.describe(layout.hex(column, row), _terrain(terrains[number], icy=bool(icy)))


def _terrain(name: str, *, icy: bool) -> str:
    """Return the words for a tile such as "Classic/Flat Beach", without its set of icons."""
    terrain = name[-200:].rpartition("/")[2]
    return f"{terrain} ice" if icy else terrain


def _read_layers(sketch: Sketch, layout: _Layout, root: Element) -> None:
    """Give each hex the terrain that is uppermost. Since 2025, any layer can hold some."""
    depths = {layer.get("name"): depth for depth, layer in enumerate(root.iterfind("maplayer"))}
    shown = (each for each in root.iterfind("extraTerrain/mapLayer") if each.get("name") not in layout.hidden)
    covered = set()
    for layer in sorted(shown, key=lambda layer: depths.get(layer.get("name"), 0)):
        is_above = depths.get(layer.get("name"), 0) <= depths.get("Terrain Water", 0)
        for tile in layer:
            left, top = map(float, tile.attrib["location"].split(","))
            at = layout.at(left + _HEX / 2, top + _HEX / 2)
            shows = at in sketch.descriptions and (is_above or sketch.descriptions[at] == "Blank")
            if shows and at not in covered and tile.get("gmOnly") != "true":
                sketch.descriptions[at] = _terrain(tile.attrib["name"], icy=tile.get("icy") == "true")
                covered.add(at)


def _read_places(sketch: Sketch, layout: _Layout, root: Element) -> None:
    """Read features, labels and notes. What the file keeps from players becomes a note."""
    for thing in (
        *root.iterfind("features/feature"),
        *root.iterfind("labels/label"),
        *root.iterfind("notes/note"),
    ):
        place = next(thing.iterfind("location"), thing)
        if place.get("viewLevel", layout.level) != layout.level:
            sketch.left_out.append("what was placed at another level of zoom")
            continue
        at, kind = layout.under(place), thing.get("type", "").rpartition("/")[2]
        label = next(thing.iterfind("label"), thing)
        text = "".join(label.itertext()).strip()
        if thing.tag == "note":
            sketch.note(at, f"{thing.get('title', '')}\n{_without_markup(text)}")
        elif layout.is_secret(thing):
            sketch.note(at, ": ".join(filter(None, (kind, text))))
        elif not read_hex(text):  # some maps print their own numbers
            if kind:
                sketch.features[at] = f"{sketch.features.get(at, '')} {kind}"[:200]
            (sketch.note if layout.is_secret(label) else sketch.name)(at, text)


def _without_markup(text: str) -> str:
    text = re.sub(r"<(?:br|/p|/div|/li|/h\d)\b[^<>]*+>", "\n", text)
    return html.unescape(re.sub(r"<[^<>]*+>", "", text))


def _read_shape(sketch: Sketch, layout: _Layout, shape: Element) -> None:
    way = _way_of(shape)
    if layout.is_secret(shape):
        sketch.left_out.append("lines that are hidden from players")
    elif way is None or shape.get("currentShapeViewLevel", layout.level) != layout.level:
        sketch.left_out.append("shapes that are not tagged road or river")
    else:
        strokes: list[list[Hex]] = []
        for point in shape.iterfind("p"):
            if point.get("type") == "m" or not strokes:
                strokes.append([])
            strokes[-1].append(layout.under(point))
        for stops in strokes:
            sketch.allow_for(stops)
            sketch.ways.append((way, _without_loops(through(stops))))


def _way_of(shape: Element) -> Way | None:
    if shape.get("type") != "Path":
        return None
    if tags := shape.get("tags"):
        return way_named(tags)
    colour = re.findall(r"\d\.\d+", shape.get("strokeColor", ""))
    is_blue = len(colour) >= 3 and float(colour[2]) > max(float(colour[0]) + 0.2, float(colour[1]))
    return "river" if is_blue else None


def _without_loops(chain: list[Hex]) -> list[Hex]:
    """Drop the steps there and back that a line makes where it runs along the edges of hexes."""
    kept: list[Hex] = []
    for at in chain:
        if kept[-2:-1] == [at]:
            kept.pop()
        else:
            kept.append(at)
    return kept
