"""Making up a land: first its heights and waters, then what grows on it, then who lives there."""

from random import Random

from bot.rules.hexes.cell import Cell
from bot.rules.hexes.generator.cover import Biome, cover
from bot.rules.hexes.generator.grid import HEXES
from bot.rules.hexes.generator.places import settle
from bot.rules.hexes.generator.relief import shape_land
from bot.rules.hexes.hex_map import HexMap
from bot.rules.hexes.links import lay_river

__all__ = ["Biome", "blank_land", "generate"]


def generate(seed: str, miles: float, biome: Biome) -> HexMap:
    """Return a map, which is the same for the same arguments."""
    chance = Random(seed)
    relief = shape_land(chance, biome.rivers, biome.lakes)
    cells = {at: Cell(terrain) for at, terrain in cover(chance, relief, biome).items()}
    for river in relief.rivers:
        lay_river(cells, river)
    start = settle(chance, cells, biome)
    return HexMap.of(miles, cells, start)


def blank_land(miles: float) -> HexMap:
    """Return plains, to paint on."""
    return HexMap.of(miles, dict.fromkeys(HEXES, Cell("plains")))
