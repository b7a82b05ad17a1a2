"""Drawing the land: terrain, fog, rivers, roads and the numbers of hexes."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from PIL import Image, ImageColor

from bot.pictures.canvas import FAINT, GROUND, WIDTH, Canvas
from bot.pictures.map import tiles
from bot.pictures.map.frame import Frame
from bot.pictures.terrain import Look
from bot.rules.hexes import Hex, MapView

LEAST_FOR_SMALL_NUMBERS = 26  # a radius in pixels, at which they can be read by zooming in


@dataclass(frozen=True, slots=True)
class Contents:
    """The kinds of land in a picture."""

    terrains: list[str]  # the commonest first
    fog: bool
    roads: bool
    rivers: bool


def contents(frame: Frame, view: MapView) -> Contents:
    if not frame.tiled:
        land = view.land
        return Contents(
            list(land.hexes_by_terrain()), not view.secret, any(land.road_links()), any(land.river_links())
        )
    cells = [cell for at in frame if (cell := view.land.get(at))]
    return Contents(
        [terrain for terrain, _ in Counter(cell.terrain for cell in cells).most_common()],
        bool(_fog(frame, view)),
        any(cell.roads for cell in cells),
        any(cell.rivers for cell in cells),
    )


def _fog(frame: Frame, view: MapView) -> list[Hex]:
    if view.secret:
        return []
    unknown = (at for at in frame if at not in view.land and at not in view.outside)
    return [at for at in unknown if at.has_a_number]


def draw_tiles(canvas: Canvas, frame: Frame, view: MapView, looks: Mapping[str, Look]) -> None:
    numbered = frame.radius >= LEAST_FOR_SMALL_NUMBERS
    cells = {at: cell for at in frame if (cell := view.land.get(at))}
    grounds = dict.fromkeys(_fog(frame, view), tiles.FOG) | {
        at: looks[cell.terrain] for at, cell in cells.items()
    }
    centres = {at: frame.centre(at) for at in grounds}
    for at, look in grounds.items():
        canvas.stamp(tiles.tile(look, frame.radius, numbered), *centres[at])
    for at, cell in cells.items():
        if cell.rivers and not grounds[at].water:
            canvas.stamp(tiles.rivers(cell.rivers_in, cell.rivers_out, frame.radius), *centres[at])
    for at, cell in cells.items():
        if cell.roads:
            canvas.stamp(tiles.roads(cell.roads, frame.radius), *centres[at])
    if numbered:
        for at, look in grounds.items():
            crossed = at in cells and bool(cells[at].roads or cells[at].rivers)
            _number(canvas, frame, at, look, crossed)


def _number(canvas: Canvas, frame: Frame, at: Hex, look: Look, crossed: bool) -> None:
    (x, y), radius, number = frame.centre(at), frame.radius / frame.scale, str(at)
    size = round(min(radius * 0.41, 8) * min(1, 4.4 / len(number)) * frame.scale) / frame.scale
    colour = "#B4B9C2" if look is tiles.FOG else "#E8EEF5" if look.dark else "#33302B"
    halo, y = look.colour if crossed else None, y - radius * 0.6
    # In two halves, since there are few of those and their lettering is kept.
    column, row = number.removesuffix(f"{at.row:02}"), f"{at.row:02}"
    x += (len(column.rstrip(".")) - len(row)) * size * 0.3
    canvas.write(x, y, column, colour, size=size, align="right", halo=halo)
    canvas.write(x - 1 / frame.scale, y, row, colour, size=size, halo=halo)


def draw_dots(canvas: Canvas, frame: Frame, view: MapView, looks: Mapping[str, Look]) -> None:
    """Draw a map too large for symbols, with a pixel for each hex, enlarged."""
    land = view.land
    ground, roads, rivers = (
        Image.frombytes("L", (land.rows, land.columns), layer) for layer in land.as_numbers()
    )
    colours = [GROUND if view.secret else tiles.FOG.colour, *(looks[each].colour for each in land.terrains)]
    for colour, sides in ((tiles.RIVER, rivers), (tiles.ROAD, roads)):
        ground.paste(len(colours), mask=sides.point(lambda bits: 255 if bits else 0))
        colours.append(colour)
    ground.putpalette([part for colour in colours for part in ImageColor.getrgb(colour)])
    upright = ground.transpose(Image.Transpose.TRANSPOSE).convert("RGB")
    size = math.ceil(1.5 * frame.radius) + 1, max(1, round(frame.height * land.rows))
    for column in range(land.columns):
        x, top = frame.centre(Hex(land.left + column, land.top))
        strip = upright.resize(size, Image.Resampling.NEAREST, (column, 0, column + 1, land.rows))
        canvas.stamp(strip, x, top + frame.height * (land.rows - 1) / 2 / frame.scale)


def draw_rulers(canvas: Canvas, frame: Frame) -> None:
    """Number the columns along the top and the rows down the left, as often as there is room."""
    first = Hex(frame.columns.start, frame.rows.start)
    for column in _spaced(frame.columns, 1.5 * frame.radius / frame.scale):
        x = min(frame.centre(Hex(column, first.row))[0], WIDTH - 7)
        canvas.write(x, frame.top - 5, f"{column:02}", FAINT, size=6.5, align="centre")
    for row in _spaced(frame.rows, frame.height / frame.scale):
        y = frame.centre(Hex(first.column, row))[1]
        canvas.write(frame.left - 1.5, y, f"{row:02}", FAINT, size=6.5, align="right")


def _spaced(numbers: range, points_apart: float) -> list[int]:
    room = 11 if numbers.stop <= 100 else 18
    step = next(step for step in (1, 2, 5, 10, 20, 50, 100) if step * points_apart >= room)
    return [number for number in numbers if number >= 0 and number % step == 0]
