"""The steps that make and paint a map, for `cases`."""

from benchmarks.parties import pictured
from benchmarks.steps import slash

_HEXES = "".join(f"{column:03}.{row:03} forest\n" for column in range(1, 201) for row in range(1, 201))

CREATE = slash("map create").says("has a map").until(pictured)
SECOND = slash("map create").says("replaces the present map").until(pictured)
SMALL_FILE = (
    slash("map import", file=("map.txt", b"0101 forest\n0102 fungus\n")).says("my guess").until(pictured)
)
LARGEST_FILE = slash("map import", file=("map.txt", _HEXES.encode())).says("40,000 hexes").until(pictured)
PAINT = slash("map hex", at="0101", note="A wreck").says("painted").until(pictured)
REMOVE = slash("map remove").says("Remove the map?")
