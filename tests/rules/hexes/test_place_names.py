"""Painting and setting a course read a place's name alike."""

import pytest

from bot.rules.hexes import Cell, Hex, HexMap
from bot.rules.hexes.painting import read_hexes
from bot.rules.travel.courses.destinations import Waypoint, read_waypoints


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Tower of the Moon", "tower of moon"), ("The Well", "well"), ("Well", "the well"), ("🏰", "🏰")],
)
def test_a_place_is_found_with_or_without_the(name, typed):
    land = HexMap.of(6, {Hex(1, 1): Cell("plains"), Hex(1, 2): Cell("plains", name=name)})
    assert read_hexes(typed, land) == [Hex(1, 2)]
    assert read_waypoints(typed, Hex(1, 1), land.named()) == [Waypoint(Hex(1, 2))]
