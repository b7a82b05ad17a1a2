import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.files.maps.draft import OFF_THE_MAP
from bot.play.world import dump_value
from bot.rules.hexes import Hex
from bot.rules.refusal import Refusal
from tests.files.maps import TERRAINS, read, terrains_of, wxx

GROVE = {"0101": "forest", "0102": "hills"}


def links(pairs):
    return sorted(f"{start}-{end}" for start, end in pairs)


@pytest.mark.parametrize(
    ("words", "terrain", "site"),
    [
        ("dark-green trees village", "forest", "village"),
        ("light-green bushes", "plains", None),
        ("light-green forest-hill", "hills", None),
        ("white fir-mountains cliff1", "mountains", None),
        ("swamp2 chaos", "swamp", "shrine"),
        ("dark-green large-town", "forest", "town"),
        ("sand grass", "plains", None),
        ("dust", "desert", None),
        ("water lake", "lake", None),
        ("mountain cave", "mountains", "cave"),
        ("cave", "underground", "cave"),
        ("apoc-jungle apoc-ruin", "jungle", "ruin"),
    ],
)
def test_a_hexs_terrain_is_found_among_its_colours_and_buildings(words, terrain, site):
    draft = read(f"0101 {words}")
    cell = draft.land()[Hex(1, 1)]
    assert (cell.terrain, cell.site, draft.questions) == (terrain, site, [])


def test_a_hex_with_only_a_building_takes_the_land_around_it():
    assert terrains_of(read("0101 ocean\n0102 castle\n0103 swamp"))["0102"] == "swamp"


def test_a_house_terrain_is_known_by_its_name():
    draft = read("0101 green blight hills", TERRAINS | {"blight": "blight"})
    assert terrains_of(draft) == {"0101": "blight"}


def test_an_unknown_word_is_asked_about_once_and_its_answer_goes_to_every_hex():
    draft = read("0101 grey fungus\n0102 Fungus tower\n0103 water\n0104 forset")
    asked = [(question.word, question.hexes, question.terrain) for question in draft.questions]
    assert asked == [("fungus", 2, "plains"), ("water", 1, "lake"), ("forset", 1, "forest")]
    draft.answer(0, "forest")
    draft.answer(1, OFF_THE_MAP)
    assert terrains_of(draft) == dict.fromkeys(("0101", "0102", "0104"), "forest")
    assert draft.land().hexes_by_terrain() == {"forest": 3}


@pytest.mark.parametrize(
    "label",
    ['"Old Wood" 30', "“Old Wood”", '"Notes/wood|Old Wood"', 'name="Old Wood" 20', '"Old Wood" rotate(9)'],
)
def test_a_label_names_its_hex(label):
    draft = read(f"0101 forest {label}")
    assert (draft.land().named(), draft.questions) == ({Hex(1, 1): "Old Wood"}, [])


@pytest.mark.parametrize(
    ("label", "is_a_place"),
    [("forest", False), ("Hills", False), ("fir-hill", False), ("Dark Forest", True), ("old mill", True)],
)
def test_a_label_that_only_names_a_terrain_is_not_a_place(label, is_a_place):
    draft = read(f'0101 forest "{label}"\n0102 hills')
    assert draft.sketched[Hex(1, 1)].name == (label if is_a_place else "")
    assert any("only name a terrain" in remark for remark in draft.remarks) != is_a_place


def test_every_column_of_notes_is_kept():
    draft = read("Hex,Terrain,Description,GM Notes\n0101,forest,A mill,It is haunted\n0102,hills")
    assert draft.sketched[Hex(1, 1)].note == "A mill\nIt is haunted" and not draft.remarks


def test_a_path_that_skips_hexes_goes_as_text_mapper_draws_it_and_may_leave_the_map():
    hexes = "".join(f"0{column}0{row} grass\n" for column in range(1, 5) for row in range(1, 5))
    land = read(f'{hexes}0404-0302 trail "Old Way"\n0201-0101-0100 river\n0101-0104 border').land()
    assert links(land.road_links()) == [
        "0302-0303",
        "0303-0302",
        "0303-0403",
        "0403-0303",
        "0403-0404",
        "0404-0403",
    ]
    assert links(land.river_links()) == ["0101-0100", "0201-0101"]


def test_a_river_that_was_drawn_from_its_mouth_flows_to_the_sea():
    land = read("0101 ocean\n0102 hill\n0101-0102 river").land()
    assert links(land.river_links()) == ["0102-0101"]


@pytest.mark.parametrize(
    ("text", "numbers", "remark"),
    [
        ("0000 forest\n0101 hill", ["0000", "0101"], None),
        ("100.07 forest\n101.08 hill", ["100.07", "101.08"], None),
        ("010100 forest\n010200 hill\n010101 cave", ["0101", "0102"], "levels below"),
        ("-02-01 forest\n-0100 hill", ["0201", "0302"], "+4 to each column and +2 to each row"),
        ("option swap-even-odd\n0101 forest\n0201 hill", ["0201", "0301"], "+1 to each column"),
        ("option horizontal\n0101 forest\n0102 hill", ["0201", "0301"], "north is now east"),
    ],
)
def test_numbers_are_kept_where_they_can_be_and_neighbours_stay_neighbours(text, numbers, remark):
    draft = read(text)
    one, other = draft.land()
    assert list(terrains_of(draft)) == numbers and one.distance(other) == 1
    assert remark in draft.remarks[0] if remark else not draft.remarks


@pytest.mark.parametrize(("space", "end"), [("\xa0", "\n"), (" ", "\r"), (" ", "\r\n")])
def test_a_map_is_the_same_with_any_spaces_and_line_ends(space, end):
    draft = read(end.join(["```text-mapper", f"0101{space}forest", f"0102{space}hill", "```"]))
    assert (terrains_of(draft), draft.remarks) == (GROVE, [])


def test_only_the_first_map_in_a_markdown_note_is_read_and_nothing_is_included():
    note = "# 1492 notes\n1492 was dry\n```js\nx\n```\n```text-mapper\n0101-0102 forest\n0102 hill\n"
    draft = read(f"{note}include more.txt\n```\n```text-mapper\n0909 sea\n```")
    assert (terrains_of(draft), draft.remarks) == (GROVE, ["Left out: the maps after the first."])


@pytest.mark.parametrize(
    "table",
    [
        "hex,terrain,name,note\n0101,forest,Grove,A troll\n0102,hills,,",
        "My map\n\nNotes;Hex #;Terrain Type;Name\r\nA troll;101;Woods;Grove\r\n;102.0;Forested hills\r\n",
        "0101,forest,Grove,A troll\n0102,hills",
        "0101\tforest\tGrove\tA troll\n0102\thills",
        "x,y,biome,label,GM notes\n1,1,forest,Grove,A troll\n1,2,hill",
        "| Hex | Terrain | Name | Note |\n|---|---|---|---|\n"
        "| A1 | forest | Grove | A troll |\n| A2 | hills | | |",
    ],
)
def test_a_table_is_read_as_spreadsheets_save_it(table):
    draft = read(table)
    grove = draft.land()[Hex(1, 1)]
    assert (terrains_of(draft), grove.name, grove.note, draft.remarks) == (GROVE, "Grove", "A troll", [])


def test_text_too_long_for_a_name_or_a_note_is_kept_or_its_loss_is_told():
    draft = read(f"hex,terrain,name,note\n0101,hills,{'n' * 70},\n0102,hills,,{'x' * 2000}")
    assert draft.land()[Hex(1, 1)].note == "n" * 70 and "1 note had to be cut" in draft.remarks[0]


@pytest.mark.parametrize(
    ("content", "because"),
    [
        (lambda: wxx(["1" * 201] * 200), "at most 40,000 hexes"),
        (lambda: "001.001 hill\n300.300 hill", "at most 40,000 hexes"),
        (lambda: "01.01-999.999 hill", "at most 40,000 hexes"),
        (lambda: gzip.compress(bytes(33 * 1024**2), 1), "unpacks to over 32 MB"),
        (lambda: "0101 hill\n" + "01.01-9000.01 road\n" * 7, "at most 60,000 hexes in all"),
        (lambda: wxx(["1"])[:-20], "damaged or cut short"),
        (lambda: wxx(["1"], rest="<p/>" * 60_000), "too many labels, features and points"),
        (lambda: wxx(["1"], rest='<p a="" b="" c="" d="" e="" f="" g="" h=""/>' * 50_000), "too many labels"),
        (lambda: ("0101 hill " + '"a" ' * 1000 + "\n") * 101, "over 100,000 labels"),
        (
            lambda: "".join(f'{n // 100:03}.{n % 100:03} hill "Keep {n}"\n' for n in range(10_001)),
            "5,000 names and as many sites",
        ),
        (lambda: wxx(["7"]), "damaged or cut short"),
        (lambda: wxx(["1"], orientation="SQUARE"), "squares"),
        (lambda: "hex,terrain\n0101,hills\n101,forest", "Rows 2 and 3 are both hex 0101"),
        (lambda: "hex,terrain\n1 o'clock,hills", "Row 2 has “1 o'clock”"),
        (
            lambda: "".join(f"01{n:02} {chr(97 + n // 26)}{chr(97 + n % 26)}zz\n" for n in range(50)),
            "Over 40",
        ),
        (lambda: "Dear diary", "no hexes"),
        (lambda: b"\x89PNG\r\n", "a picture"),
    ],
)
def test_a_file_that_cannot_be_a_map_is_refused_with_the_cause(content, because):
    with pytest.raises(Refusal, match=because):
        read(content())


PIECES = [
    "0101",
    "0102",
    "-01",
    "99.",
    "-",
    " ",
    ",",
    '"',
    "\n",
    "\t",
    "hill",
    "river",
    "hex,terrain,name\n",
    "```",
    "\0",
    "é",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_is_refused_or_gives_a_map_that_can_be_stored(text):
    try:
        land = read(text).land()
    except Refusal:
        return
    assert dump_value(land) and len(land)
