import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from bot.rules.hexes import Cell, Direction, Hex, HexMap
from bot.rules.hexes.links import lay_river, lay_road, through
from bot.rules.refusal import Refusal

STORED = TypeAdapter(HexMap)
sides = st.frozensets(st.sampled_from(Direction))
cell = st.builds(
    Cell,
    st.sampled_from(["plains", "forest", "ocean"]),
    sides,
    sides,
    sides,
    st.sampled_from([None, True, False]),
    st.booleans(),
    st.sampled_from(["", "Ford"]),
    st.sampled_from([None, "town"]),
    st.sampled_from(["", "A troll"]),
)
cells = st.dictionaries(st.builds(Hex, st.integers(0, 5), st.integers(0, 5)), cell, max_size=8)


@given(cells, cells.filter(bool))
def test_a_map_holds_what_was_painted_last_and_survives_storage(first, second):
    before = HexMap.of(6, first)
    after = STORED.validate_json(STORED.dump_json(before.painted(second)))
    assert {at: after[at] for at in after} == first | second
    assert {at: before[at] for at in before} == first
    assert set(after.revealed()) == {at for at, cell in (first | second).items() if cell.revealed}


def test_both_sides_of_a_link_agree_and_a_river_has_one_direction():
    land = {Hex(1, row): Cell("plains") for row in (1, 2, 3)}
    chain = through([Hex(1, 1), Hex(1, 4)])
    lay_road(land, chain)
    lay_river(land, reversed(chain))
    lay_river(land, chain)
    north, south = {Direction.N}, {Direction.S}
    assert land[Hex(1, 1)] == Cell("plains", south, rivers_out=south)
    assert land[Hex(1, 2)] == land[Hex(1, 3)] == Cell("plains", north | south, south, north)


def test_a_map_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="40,000"):
        HexMap.of(6, {Hex(1, 1): Cell("plains"), Hex(200, 201): Cell("plains")})


@pytest.mark.parametrize(
    "damage",
    [
        {"ground": "11"},
        {"ground": "2"},
        {"ground": "0"},
        {"roads": "~"},
        {"names": {"1": "Far"}},
        {"start": [9, 9]},
    ],
)
def test_a_damaged_map_does_not_load(damage):
    stored = json.loads(STORED.dump_json(HexMap.of(6, {Hex(1, 1): Cell("plains")})))
    with pytest.raises(ValidationError):
        STORED.validate_json(json.dumps(stored | damage))
