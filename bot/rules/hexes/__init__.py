"""Hex maps as plain data: their geometry, a world's map, and what one reader is shown of it."""

from bot.rules.hexes.cell import Cell, Site
from bot.rules.hexes.geometry import Direction, Hex, read_direction, read_hex
from bot.rules.hexes.hex_map import MOST_HEXES, HexMap
from bot.rules.hexes.map_view import MapView, hexes_in_picture

__all__ = [
    "MOST_HEXES", "Cell", "Direction", "Hex", "HexMap", "MapView", "Site", "hexes_in_picture",
    "read_direction", "read_hex",
]  # fmt: skip
