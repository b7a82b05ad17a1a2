"""The whole picture: a heading, the land, what stands on it, and a key."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from bot.pictures.canvas import FAINT, WIDTH, Canvas
from bot.pictures.key import Key
from bot.pictures.map import land, tiles
from bot.pictures.map.frame import EDGE, TOP, Frame, frame_for
from bot.pictures.map.marks import DARK, LIGHT, mark
from bot.pictures.map.names import LINE_HEIGHT, Label, place_names, places_shown
from bot.pictures.pen import Sprite, between
from bot.pictures.terrain import Look, looks
from bot.pictures.text import drawable, fitted, width_of
from bot.rules.hexes import Direction, Hex, MapView

MARGIN = 6
KEY_TEXT = 8
MOST_IN_THE_KEY = 16  # terrains
# Where marks stand clear of the hexes' numbers, as shares of the way from one centre to the next.
_DOTS = dict.fromkeys(Direction, (0, 0.22, 0.5, 0.78, 1)) | {
    Direction.N: (0, 0.57, 0.78, 1),
    Direction.S: (0, 0.22, 0.43, 1),
}
_ARROWS = dict(zip(Direction, (0.64, 0.6, 0.5, 0.36, 0.5, 0.6), strict=True))  # clockwise from north


def draw(view: MapView) -> bytes:
    frame, terrains = frame_for(view), looks([*view.terrain_names, *view.land.terrains])
    places = places_shown(view, frame)
    if view.band:
        canvas = Canvas(frame.bottom + EDGE, frame.scale)
    else:
        key = Key(_key(view, frame, terrains, places), MARGIN, KEY_TEXT)
        canvas = Canvas(frame.bottom + key.height + 7, frame.scale)
        _draw_heading(canvas, frame, view)
        key.draw(canvas, frame.bottom + 4)
    (land.draw_tiles if frame.tiled else land.draw_dots)(canvas, frame, view, terrains)
    if frame.ruled:
        land.draw_rulers(canvas, frame)
    _draw_ways(canvas, frame, view)
    _draw_places(canvas, frame, view, places)
    for label in labels(view, frame, places):
        _write(canvas, label)
    _draw_party(canvas, frame, view)
    return canvas.png()


def _reach(frame: Frame) -> float:
    """Return the size of a mark, in pixels from its centre."""
    return max(frame.radius * 0.43, 4 * frame.scale)


def _draw_heading(canvas: Canvas, frame: Frame, view: MapView) -> None:
    apart, y = frame.height / frame.scale, TOP / 2
    hexes = next(count for count in (1, 2, 5, 10, 20, 50, 100) if count * apart >= 18)
    scale, right = view.distance(hexes), WIDTH - MARGIN
    left = right - hexes * apart
    canvas.box(left, y + 2, right, y + 3, FAINT)
    for x in (left, right - 1):
        canvas.box(x, y - 3, x + 1, y + 3, FAINT)
    canvas.write(left - 4, y, scale, FAINT, size=9, align="right")
    room = left - width_of(scale, 9) - MARGIN - 12
    canvas.write(MARGIN, y, fitted(drawable(view.title) or "Map", room, 10, True), bold=True)


def _steps(way: Sequence[Hex], frame: Frame) -> list[tuple[Hex, Hex]]:
    """Return each step between neighbours that is in the picture, once."""
    steps = (step for step in pairwise(way) if step[0] in frame or step[1] in frame)
    return [(start, end) for start, end in dict.fromkeys(steps) if start.distance(end) == 1]


def _draw_ways(canvas: Canvas, frame: Frame, view: MapView) -> None:
    def stamp(name: str, start: Hex, end: Hex, shares: Sequence[float]) -> None:
        for share in shares:
            if (start if share < 0.5 else end) in frame:
                canvas.stamp(
                    mark(name, _reach(frame)), *between(frame.centre(start), frame.centre(end), share)
                )

    for name, trail in (("trail", view.trail), ("true trail", view.true_trail)):
        for start, end in _steps(trail, frame):
            if name == "trail" or (start, end) not in pairwise(view.trail):
                dots = _DOTS[start.direction_to(end)]
                stamp(name, start, end, (0, 0.5, 1) if frame.ruled else dots)
    for start, end in _steps([view.party, *view.course] if view.party else view.course, frame):
        side = start.direction_to(end)
        stamp(side.name, start, end, (0.5,) if frame.ruled else (0, _ARROWS[side]))


def _draw_places(canvas: Canvas, frame: Frame, view: MapView, places: list[Hex]) -> None:
    radius = frame.radius / frame.scale
    for at in places:
        cell, (x, y) = view.land[at], frame.centre(at)
        if cell.site or cell.name:
            canvas.stamp(mark(cell.site or "place", _reach(frame)), x, y)
        if cell.note:
            canvas.stamp(mark("note", _reach(frame)), x + radius * 0.64, y - radius * 0.12)


def labels(view: MapView, frame: Frame, places: list[Hex]) -> list[Label]:
    names = {at: name for at in places if (name := view.land.name(at))}
    parties = [at for at in (view.party, view.true_party) if at]
    return place_names(frame, names, _reach(frame) / frame.scale + 1, [*parties, *places])


def _write(canvas: Canvas, label: Label) -> None:
    x = (label.box.left + label.box.right) / 2
    for number, line in enumerate(label.lines):
        y = label.box.top + (number + 0.5) * label.size * LINE_HEIGHT
        canvas.write(x, y, line, DARK, size=label.size, bold=True, align="centre", halo=LIGHT)


def _draw_party(canvas: Canvas, frame: Frame, view: MapView) -> None:
    goal = view.course[-1] if view.course else None
    for name, at in (("goal", goal), ("party", view.party), ("true party", _astray(view))):
        if at and at in frame:
            canvas.stamp(mark(name, max(_reach(frame), 4.5 * frame.scale)), *frame.centre(at))


def _astray(view: MapView) -> Hex | None:
    return None if view.true_party == view.party else view.true_party


def _key(
    view: MapView, frame: Frame, terrains: Mapping[str, Look], places: list[Hex]
) -> Iterator[tuple[Sprite, str]]:
    """Yield an entry for each kind of thing that is in the picture."""
    radius, across = 7 * frame.scale, frozenset((Direction.NW, Direction.SE))
    seen = land.contents(frame, view)
    for terrain in seen.terrains[:MOST_IN_THE_KEY]:
        name = drawable(view.terrain_name(terrain)) or "House terrain"
        yield tiles.tile(terrains[terrain], radius, False), fitted(name, WIDTH / 3, KEY_TEXT)
    if seen.fog:
        yield tiles.tile(tiles.FOG, radius), "Unknown"
    if seen.roads:
        yield tiles.sample(tiles.roads(across, 2 * radius), radius), "Road"
    if seen.rivers:
        river = tiles.rivers(across - {Direction.SE}, across - {Direction.NW}, 2 * radius)
        yield tiles.sample(river, radius), "River"
    marks = (
        ("party", view.party, "Party, as it thinks" if _astray(view) else "Party"),
        ("true party", _astray(view), "Truly here"),
        ("trail", _steps(view.trail, frame), "Trail"),
        ("true trail", set(_steps(view.true_trail, frame)) - set(pairwise(view.trail)), "True trail"),
        ("NE", view.course, "Course"),
        ("note", any(view.land[at].note for at in places), "Note"),
    )
    for name, shown, label in marks:
        if shown:
            yield mark(name, (5 if name.endswith("party") else 8) * frame.scale), label
