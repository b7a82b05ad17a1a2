"""Drawing the land: terrain, fog, rivers, roads and the numbers of hexes."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice

from PIL import Image, ImageColor, ImageDraw

from bot.pictures.canvas import FAINT, GROUND, Canvas
from bot.pictures.map import tiles
from bot.pictures.map.frame import Frame
from bot.pictures.terrain import Look
from bot.rules.hexes import Hex, MapView
from bot.rules.hexes.geometry import HIGHEST_NUMBER

LEAST_FOR_SMALL_NUMBERS = 26  # a radius in pixels, at which they can be read by zooming in
MOST_LINKS_ON_DOTS = 6_000  # more would hide the land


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
    return [at for at in unknown if min(at) >= 0 and max(at) <= HIGHEST_NUMBER]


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
    colours = [GROUND if view.secret else tiles.FOG.colour, *(looks[each].colour for each in land.terrains)]
    by_column = Image.frombytes("P", (land.rows, land.columns), land.terrain_numbers())
    by_column.putpalette([part for colour in colours for part in ImageColor.getrgb(colour)])
    upright = by_column.transpose(Image.Transpose.TRANSPOSE)
    across, down = 1.5 * frame.radius, frame.height
    enlarged = Image.new(
        "RGB", (round(across * land.columns) + 1, round(down * (land.rows + 0.5)) + 1), GROUND
    )
    for column in range(land.columns):
        left, right = round(column * across), round((column + 1) * across)
        strip = upright.crop((column, 0, column + 1, land.rows))
        strip = strip.resize((max(1, right - left), max(1, round(down * land.rows))))
        enlarged.paste(strip, (left, 0 if (land.left + column) % 2 else round(down / 2)))

    def centre(at: Hex) -> tuple[float, float]:
        return (at.column - land.left + 0.5) * across, (at.row - land.top + 1 - at.column % 2 / 2) * down

    lines = ImageDraw.Draw(enlarged)
    for colour, links in ((tiles.RIVER_BANK, land.river_links()), (tiles.ROAD, land.road_links())):
        for start, end in islice(links, MOST_LINKS_ON_DOTS):
            lines.line((centre(start), centre(end)), colour, 2)
    (x, y), corner = frame.centre(Hex(land.left, land.top)), centre(Hex(land.left, land.top))
    x, y = (
        x + (enlarged.width / 2 - corner[0]) / frame.scale,
        y + (enlarged.height / 2 - corner[1]) / frame.scale,
    )
    canvas.stamp(enlarged, x, y)


def draw_rulers(canvas: Canvas, frame: Frame) -> None:
    """Number the columns along the top and the rows down the left, as often as there is room."""
    first = Hex(frame.columns.start, frame.rows.start)
    for column in _spaced(frame.columns, 1.5 * frame.radius / frame.scale):
        x = frame.centre(Hex(column, first.row))[0]
        canvas.write(x, frame.top - 5, f"{column:02}", FAINT, size=6.5, align="centre")
    for row in _spaced(frame.rows, frame.height / frame.scale):
        y = frame.centre(Hex(first.column, row))[1]
        canvas.write(frame.left - 1.5, y, f"{row:02}", FAINT, size=6.5, align="right")


def _spaced(numbers: range, points_apart: float) -> list[int]:
    room = 11 if numbers.stop <= 100 else 18
    step = next(step for step in (1, 2, 5, 10, 20, 50, 100) if step * points_apart >= room)
    return [number for number in numbers if number >= 0 and number % step == 0]
