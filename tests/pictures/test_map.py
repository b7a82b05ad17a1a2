import io
import os
import pickle
import subprocess
import sys
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageColor, ImageOps, ImageStat

from bot.pictures.jobs import LONGEST_ALT_TEXT, map_picture
from bot.pictures.map import picture, tiles
from bot.pictures.map.frame import frame_for
from bot.pictures.terrain import STANDARD, looks
from bot.pictures.text import drawable
from bot.rules.hexes import Cell, Direction, Hex, HexMap, MapView, hexes_in_picture
from bot.rules.hexes.generator import Biome, generate
from bot.rules.rulebook import rulebook
from bot.rules.state import PartySettings

HERE = Hex(5, 5)


def plains(columns, rows, **cell):
    return {Hex(c, r): Cell("plains", **cell) for c in range(1, columns + 1) for r in range(1, rows + 1)}


def image(view):
    """Return a map as it is drawn, before its colours are fitted to a palette."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Image.Image, "quantize", lambda drawn, **_: drawn)
        return Image.open(io.BytesIO(map_picture(view).png))


def pixel(view, at, across=0.0, down=0.0):
    """Return the colour so many radii from the centre of a hex."""
    frame = frame_for(view)
    x, y = frame.centre(at)
    return image(view).getpixel(
        (x * frame.scale + across * frame.radius, y * frame.scale + down * frame.radius)
    )


def test_the_palette_keeps_the_colours_of_a_map_with_every_terrain():
    view = MapView(
        HexMap.of(6, dict(zip(plains(9, 9), map(Cell, [*STANDARD] * 9), strict=False))), secret=True
    )
    sent = Image.open(io.BytesIO(map_picture(view).png))
    error = ImageStat.Stat(ImageChops.difference(sent.convert("RGB"), image(view)))
    assert sent.mode == "P" and max(error.mean) < 2


def test_every_terrain_has_a_symbol_of_its_own_even_without_colour():
    assert rulebook(PartySettings()).tables.terrains.keys() == STANDARD.keys()
    every = looks(f"house-{number}" for number in range(24))
    shapes = {}
    for terrain, look in every.items():
        grey = tiles.tile(look, 52).convert("L").crop((20, 28, 88, 92))
        ground = Image.new(
            "L", grey.size, ImageOps.grayscale(Image.new("RGB", (1, 1), look.colour)).getpixel((0, 0))
        )
        shapes[terrain] = ImageChops.difference(grey, ground).point(lambda gap: 255 * (gap > 25))
    for one, other in combinations(shapes, 2):
        assert ImageChops.difference(shapes[one], shapes[other]).histogram()[255] > 60, (one, other)


@pytest.mark.parametrize("side", [9, 30, 120, 200])
@pytest.mark.parametrize("lake", [Hex(3, 8), Hex(4, 8)])
def test_a_hex_is_drawn_where_its_number_says_at_any_size(side, lake):
    cells = plains(side, side) | {lake: Cell("lake")}
    view = MapView(HexMap.of(6, cells), whole=True, secret=True)
    across = 0.8 if frame_for(view).tiled else 0  # clear of the symbol
    down = 0.2 if across else 0
    assert pixel(view, lake, across * 0.9, down) == ImageColor.getrgb(STANDARD["lake"].colour)
    assert pixel(view, lake.step(Direction.SE), across * 0.9, down) == ImageColor.getrgb(
        STANDARD["plains"].colour
    )


def test_unknown_land_is_fog_and_the_maps_edge_is_not():
    view = MapView(HexMap.of(6, {HERE: Cell("forest")}), HERE, outside=frozenset({Hex(5, 4)}))
    assert pixel(view, Hex(5, 6), 0.8) == ImageColor.getrgb(tiles.FOG.colour) != pixel(view, Hex(5, 4), 0.8)
    assert "north, the map's edge; northeast, unknown" in map_picture(view).alt


@pytest.mark.parametrize("party", [Hex(1, 1), Hex(100, 150), Hex(200, 200)])
def test_the_picture_follows_the_party_and_needs_only_the_hexes_near_it(party):
    frame = frame_for(MapView(HexMap.of(6, plains(200, 200)), party))
    assert party in frame and set(frame) <= set(hexes_in_picture(party))
    assert (len(frame.columns), len(frame.rows)) == (9, 7)


def test_names_cover_neither_each_other_nor_the_party():
    view = MapView(HexMap.of(6, plains(9, 7, name="The Long Barrow")), HERE)
    frame = frame_for(view)
    sparse = {
        at: cell if at.row % 2 else Cell("plains") for at, cell in plains(9, 7, name="Long Barrow").items()
    }
    boxes = [
        label.box for label in picture.labels(replace(view, land=HexMap.of(6, sparse)), frame, list(sparse))
    ]
    x, y = frame.centre(HERE)
    assert len(boxes) > 10 and not any(one.meets(other) for one, other in combinations(boxes, 2))
    assert not any(box.left < x < box.right and box.top < y < box.bottom for box in boxes)
    assert len(map_picture(view).alt) <= LONGEST_ALT_TEXT


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Þórsmörk", "Þórsmörk"),
        ("Київ", "Київ"),
        ("$\\frac{", "$\\frac{"),
        ("🏰 Keep", "Keep"),
        ("東京", ""),
        ("नगर", ""),
    ],
)
def test_a_name_is_drawn_if_the_font_has_its_letters_and_is_always_in_the_alt_text(name, drawn):
    view = MapView(HexMap.of(6, {HERE: Cell("hills", name=name)}), HERE)
    assert drawable(name) == drawn
    assert [label.lines for label in picture.labels(view, frame_for(view), [HERE])] == (
        [(drawn,)] if drawn else []
    )
    assert f"{name} at 0505" in map_picture(view).alt


def test_a_note_is_marked_but_its_words_are_in_neither_picture_nor_alt_text():
    troll, ogre, none = (
        map_picture(MapView(HexMap.of(6, {HERE: Cell("hills", note=note)}), secret=True))
        for note in ("A troll", "An ogre", "")
    )
    assert troll == ogre and troll.png != none.png


def test_the_scale_is_in_the_partys_units():
    assert "at 16.1 km a hex" in map_picture(MapView(HexMap.of(10, plains(2, 2)), metric=True)).alt


@pytest.mark.parametrize("size", [(0, 0), (1, 1), (999, 1), (1, 999), (40, 999), (60, 60)])
def test_a_map_of_any_shape_fits_a_phone(size):
    width, height = image(MapView(HexMap.of(0.1, plains(*size)), whole=True, secret=True)).size
    assert width <= 1200 and height < 1.5 * width


def test_the_same_view_gives_the_same_bytes_in_any_process_and_after_any_other_picture():
    land = generate("bytes", 6, Biome.of(32, 69, 28))
    view = MapView(land, land.start, course=tuple(land.start.line_to(Hex(3, 3))[1:]))
    map_picture(replace(view, whole=True))
    draw = "import pickle, sys; from bot.pictures.jobs import map_picture as draw;"
    draw += "sys.stdout.buffer.write(draw(pickle.load(sys.stdin.buffer)).png)"
    elsewhere = subprocess.check_output(
        [sys.executable, "-c", draw], input=pickle.dumps(view), env=os.environ | {"PYTHONHASHSEED": "7"}
    )
    assert elsewhere == map_picture(view).png


@pytest.mark.parametrize("side", Direction)
def test_neither_a_course_nor_a_trail_covers_the_number_of_a_hex(side):
    bare = MapView(HexMap.of(6, plains(9, 9)), HERE)
    ahead, behind = HERE.step(side), HERE.step(side.opposite)
    marked = replace(bare, course=(ahead, ahead.step(side)), trail=(behind.step(side.opposite), behind, HERE))
    frame, before, after = frame_for(bare), image(bare), image(marked)
    for at in (behind, HERE, ahead):
        (x, y), radius = (each * frame.scale for each in frame.centre(at)), frame.radius
        number = (x - 0.5 * radius, y - 0.76 * radius, x + 0.5 * radius, y - 0.44 * radius)
        assert before.crop(number).tobytes() == after.crop(number).tobytes(), at


@pytest.mark.parametrize("rows", [3, 4, 5])
@pytest.mark.parametrize("side", Direction)
def test_a_band_holds_the_hexes_next_to_the_party_and_spends_its_other_rows_on_the_course(side, rows):
    course = [HERE.step(side)]
    while len(course) < 6:
        course.append(course[-1].step(side))
    frame = frame_for(MapView(HexMap.of(6, plains(9, 9)), HERE, course=tuple(course), band=rows))
    assert len(frame.rows) == rows and all(at in frame for at in HERE.neighbours())
    assert all(at in frame for at in course[: rows - 2])
