import math
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.hexes import Direction, Hex, read_direction, read_hex

hexes = st.builds(Hex, st.integers(-9, 30), st.integers(-9, 30))


def test_odd_columns_stand_higher_as_in_text_mapper():
    assert " ".join(map(str, Hex(2, 2).neighbours())) == "0201 0302 0303 0203 0103 0102"
    assert " ".join(map(str, Hex(3, 3).neighbours())) == "0302 0402 0403 0304 0203 0202"


@given(hexes, st.sampled_from(Direction))
def test_a_step_goes_one_hex_on_its_bearing_and_can_be_taken_back(at, side):
    there = at.step(side)
    east, south = (b - a for a, b in zip(at.centre, there.centre, strict=True))
    bearing = math.radians(60 * side)
    assert (east, -south) == pytest.approx((math.sin(bearing), math.cos(bearing)))
    assert (at.direction_to(there), there.step(side.opposite)) == (side, at)


@given(hexes)
def test_distance_is_the_fewest_steps(start):
    reached = {start}
    for steps in range(1, 5):
        ring = {there for at in reached for there in at.neighbours()} - reached
        reached |= ring
        assert {start.distance(at) for at in ring} == {steps}
        assert sorted(start.within(steps)) == sorted(reached)


@given(hexes, hexes)
def test_a_line_is_a_shortest_chain_of_neighbours(start, end):
    line = start.line_to(end)
    assert (line[0], line[-1], len(line)) == (start, end, start.distance(end) + 1)
    assert all(a.distance(b) == 1 for a, b in pairwise(line))


@given(hexes, hexes, st.sampled_from(Direction))
def test_a_shift_keeps_its_direction_in_any_column(at, start, side):
    assert at.shifted(start, start.step(side)) == at.step(side)


@given(st.builds(Hex, st.integers(0, 999), st.integers(0, 999)))
def test_a_printed_number_reads_back(at):
    assert read_hex(str(at)) == at


@pytest.mark.parametrize("typed", ["0712", "712", "07.12", "7,12", "(7, 12)", "Hex 0712", "#0712", "007012"])
def test_numbers_are_read_as_people_write_them(typed):
    assert read_hex(typed) == Hex(7, 12)


@pytest.mark.parametrize("typed", ["", "12", "07123", "NE 3", "1000.1"])
def test_other_text_is_no_hex(typed):
    assert read_hex(typed) is None


def test_directions_are_read_by_letters_or_words():
    assert {read_direction(typed) for typed in ("NE", "north-east", "North East")} == {Direction.NE}
    assert read_direction("east") is None
