from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.hexes import Cell, Hex, HexMap
from bot.rules.hexes.painting import Brush, paint, read_hexes
from bot.rules.refusal import Refusal

PLAINS = {Hex(column, row): Cell("plains") for column in range(1, 7) for row in range(1, 7)}
LAND = HexMap.of(6, PLAINS | {Hex(2, 2): Cell("hills", name="The Way-Stone", note="Runes")})


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        ("0102", "0102"),
        ("1, 2", "0102"),
        ("0102, 0304 0101 and 0505", "0102 0304 0101 0505"),
        ("102.304", "102.304"),
        ("102 304", "0102 0304"),
        ("0103 - 0101", "0103 0102 0101"),
        ("0101 to 0103", "0101 0102 0103"),
        ("0202:0101", "0101 0102 0201 0202"),
        ("way-stone", "0202"),
        ("Waystone + 1", "0102 0103 0201 0202 0203 0302 0303"),
        ("here-0405, the way-stone", "0404 0405 0202"),
    ],
)
def test_hexes_are_chosen_by_number_name_line_block_or_circle(typed, numbers):
    assert " ".join(map(str, read_hexes(typed, LAND, Hex(4, 4)))) == numbers


@pytest.mark.parametrize(
    ("typed", "brush", "because"),
    [
        ("Atlantis", Brush(), "no hex or place"),
        (",", Brush(), "Which hexes"),
        ("0101:999.999", Brush(), "at most 2,000"),
        ("0909", Brush(note="Far"), "off the map"),
        ("900.900", Brush("hills"), "at most 40,000"),
        ("0101", Brush(road=True), "needs a line"),
        ("0101+1", Brush(name="Everywhere"), "one hex at a time"),
    ],
)
def test_what_cannot_be_painted_is_refused(typed, brush, because):
    with pytest.raises(Refusal, match=because):
        LAND.painted(paint(LAND, read_hexes(typed, LAND), brush))


maybe = st.sampled_from([None, True, False])
brushes = st.builds(Brush, st.sampled_from([None, "swamp"]), reveal=maybe, road=maybe, river=maybe)
hexes = st.lists(st.builds(Hex, st.integers(1, 7), st.integers(1, 7)), min_size=2, max_size=3, unique=True)


@given(st.lists(st.tuples(hexes, brushes), max_size=4))
def test_both_ends_of_every_link_agree_after_any_painting(strokes):
    land = LAND
    for chosen, brush in strokes:
        with suppress(Refusal):  # all were off the map
            land = land.painted(paint(land, chosen, brush))
    for at in land:
        for side in land[at].roads:
            assert at.step(side) not in land or side.opposite in land[at.step(side)].roads
        for side in land[at].rivers:
            if beyond := land.get(at.step(side)):
                assert side.opposite in (
                    beyond.rivers_in if side in land[at].rivers_out else beyond.rivers_out
                )


def test_a_terrain_adds_hexes_beyond_the_edge_and_they_can_be_taken_off_again():
    added = paint(LAND, [Hex(0, 0), Hex(9, 8)], Brush("ocean"))
    grown = LAND.painted(added)
    assert {at: grown[at] for at in grown} == {at: LAND[at] for at in LAND} | added
    assert list(grown.painted(dict.fromkeys(added))) == list(LAND)
