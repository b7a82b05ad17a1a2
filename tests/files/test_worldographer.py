"""Worldographer's maps, in the layout and with the geometry of its own files."""

from itertools import combinations

import pytest

from bot.files.maps.draft import OFF_THE_MAP
from bot.rules.hexes import Direction, Hex
from tests.files.maps import read, terrains_of, wxx


def placed(tag, x, y, inside="", **attributes):
    given = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return f'<{tag}{given}><location viewLevel="WORLD" x="{x}" y="{y}"/>{inside}</{tag}>'


def test_worldographers_tile_rows_are_columns_and_blank_tiles_are_asked_about():
    draft = read(wxx(["112", "102"], first=1))
    assert [question.word for question in draft.questions] == ["blank"] and not draft.remarks
    draft.answer(0, OFF_THE_MAP)
    assert terrains_of(draft) == {
        "0101": "plains",
        "0102": "plains",
        "0103": "ocean",
        "0201": "plains",
        "0203": "ocean",
    }


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("orientation", ["COLUMNS", "ROWS"])
def test_worldographers_hexes_keep_their_distances_and_are_never_mirrored(orientation, first):
    spots = {}
    for line in range(4):
        for step in range(4):
            across, along = 150 + 225 * line, 150 + 300 * step + 150 * (line % 2)
            spots[f"P{line}{step}"] = (along, across) if orientation == "ROWS" else (across, along)
    labels = "".join(placed("label", x + 40, y - 90, name) for name, (x, y) in spots.items())
    land = read(
        wxx(["1111"] * 4, rest=f"<labels>{labels}</labels>", orientation=orientation, first=first)
    ).land()
    hexes = {name: at for at, name in land.named().items()}
    assert len(hexes) == len(land) == 16
    for one, other in combinations(spots, 2):
        touching = abs(complex(*spots[one]) - complex(*spots[other])) <= 300
        assert (hexes[one].distance(hexes[other]) == 1) == touching

    def turns_right(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])

    corners = ("P00", "P30", "P03")
    assert turns_right(*(spots[name] for name in corners)) == turns_right(
        *(hexes[name].centre for name in corners)
    )


def test_what_worldographer_keeps_from_players_becomes_a_note():
    town = placed("feature", 150, 150, placed("label", 0, 0, "Ford"), type="Classic/Settlement City")
    lair = placed("feature", 375, 300, placed("label", 0, 0, "Smaug"), type="Dungeon", isGMOnly="true")
    note = '<note viewLevel="WORLD" x="150" y="150" title="Toll">'
    note += "<notetext><![CDATA[<b>2 &amp; 6</b>]]></notetext></note>"
    rest = f'<mapkey scaleText="1 Hex = 10 miles"/><features>{town}{lair}</features><notes>{note}</notes>'
    land = read(wxx(["1", "1"], rest=rest, first=1)).land()
    assert [(land[at].name, land[at].site, land[at].note) for at in land] == [
        ("Ford", "town", "Toll\n2 & 6"),
        ("", None, "Dungeon: Smaug"),
    ]
    assert land.miles == 10


def test_what_is_on_a_layer_that_is_switched_off_is_kept_from_players_too():
    def land(visible):
        lair = placed("feature", 150, 150, placed("label", 0, 0, "Lair"), type="Dungeon", mapLayer="Plot")
        road = (
            '<shape type="Path" tags="road" mapLayer="Plot"><p x="150" y="150"/><p x="150" y="450"/></shape>'
        )
        rest = (
            f'<maplayer name="Plot" isVisible="{visible}"/><features>{lair}</features><shapes>{road}</shapes>'
            '<extraTerrain><mapLayer name="Plot">'
            '<terrainAndLocation name="Flat Swamp" location="0.0,0.0"/></mapLayer></extraTerrain>'
        )
        cell = read(wxx(["11"], rest=rest, first=1)).land()[Hex(1, 1)]
        return cell.terrain, cell.name, cell.note, bool(cell.site), bool(cell.roads)

    assert land("true") == ("swamp", "Lair", "", True, True)
    assert land("false") == ("plains", "", "Dungeon: Lair", False, False)


def test_a_map_that_prints_the_row_first_is_told_that_its_numbers_will_differ():
    (remark,) = read(wxx(["11"], first=1, order="ROW_COL")).remarks
    assert "row first" in remark


def test_worldographers_lines_become_roads_and_rivers_by_their_tags_or_their_blue():
    points = '<p type="m" x="150" y="150"/><p x="160" y="740"/></shape>'
    kinds = ('tags="road"', 'tags="" strokeColor="0.55,0.7,0.85,1.0"', 'tags="border"')
    shapes = "".join(f'<shape type="Path" {kind}>{points}' for kind in kinds)
    draft = read(wxx(["112"], rest=f"<shapes>{shapes}</shapes>", first=1))
    middle, north, south = draft.land()[Hex(1, 2)], {Direction.N}, {Direction.S}
    assert (middle.roads, middle.rivers_in, middle.rivers_out) == (north | south, north, south)
    assert "not tagged road or river" in draft.remarks[0]


def test_the_uppermost_of_worldographers_layers_gives_a_hex_its_terrain():
    def layer(name, terrain):
        tiles = "".join(f'<terrainAndLocation name="{terrain}" location="0.0,{y}"/>' for y in (0, 300))
        return f'<mapLayer name="{name}">{tiles}</mapLayer>'

    order = "".join(f'<maplayer name="{name}"/>' for name in ("Above", "Terrain Water", "Below"))
    below, above = layer("Below", "Hills"), layer("Above", "Flat Swamp")
    for layers, seen in ((below, ["hills", "plains"]), (below + above, ["swamp", "swamp"])):
        draft = read(wxx(["01"], rest=f"{order}<extraTerrain>{layers}</extraTerrain>"))
        assert terrains_of(draft) == dict(zip(("0101", "0102"), seen, strict=True))


def test_the_largest_map_is_read():
    assert len(read(wxx(["1" * 200] * 200)).land()) == 40_000
