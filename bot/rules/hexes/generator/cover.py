"""What covers the land, which follows from its climate, its heights and its water."""

from dataclasses import dataclass
from random import Random

from bot.rules.hexes.generator.grid import HEXES, ROWS, noise, steps_from, top_share
from bot.rules.hexes.generator.relief import Relief
from bot.rules.hexes.geometry import Hex


@dataclass(frozen=True, slots=True)
class Biome:
    names: str  # its section of names.toml
    lush: str  # the terrain of the best-watered lowland
    lush_share: float
    bare: str  # and of the rest
    swamp_share: float = 0
    frozen_share: float = 0  # the northernmost
    rivers: int = 5
    lakes: int = 2
    villages: int = 4
    oases: int = 0

    @staticmethod
    def of(winter: float, summer: float, wet: float) -> "Biome":
        """Return the biome for a climate's mean temperatures in °F, and its wet days in 100."""
        if summer < 45:
            return Biome("cold", "arctic", 0, "arctic", rivers=2, lakes=1, villages=2)
        if winter < 15:
            return Biome(
                "cold", "forest", 0.7, "plains", swamp_share=0.07, frozen_share=0.3, lakes=3, villages=3
            )
        if wet < 12:
            return Biome("dry", "plains", 0.27, "desert", rivers=2, lakes=0, villages=3, oases=3)
        if winter >= 65:
            return Biome("hot", "jungle", 0.8, "plains", swamp_share=0.1, rivers=6, villages=3)
        if wet < 20:
            return Biome("warm", "forest", 0.27, "plains", swamp_share=0.03, rivers=4, lakes=1, villages=5)
        return Biome("mild", "forest", 0.5, "plains", swamp_share=0.07)


def cover(chance: Random, relief: Relief, biome: Biome) -> dict[Hex, str]:
    """Return the terrain of every hex."""
    regions, patches, beaches = noise(chance, 5), noise(chance, 2), noise(chance, 3)
    to_sea = steps_from(relief.sea)
    to_water = steps_from(
        sorted({*relief.lakes, *(at for river in relief.rivers for at in river)} or relief.sea)
    )
    shaped = relief.sea | relief.lakes | relief.mountains | relief.hills
    lowland = [at for at in HEXES if at not in shaped]
    # Where rain is scarce, only the rivers' banks are green.
    river_weight = 1.2 if biome.oases else 0.15

    def watered(at: Hex) -> float:
        return regions[at] + 0.5 * patches[at] + river_weight / (1 + to_water[at])

    def boggy(at: Hex) -> float:
        return 1.5 * regions[at] - 0.25 * relief.height[at] + 0.6 / (1 + to_water[at])

    def northerly(at: Hex) -> float:
        return 0.35 * regions[at] + 0.15 * patches[at] - at.row / ROWS

    # Each covers those before it.
    layers = (
        (biome.bare, set(HEXES)),
        (biome.lush, top_share(lowland, biome.lush_share, watered)),
        ("coast", top_share((at for at in lowland if to_sea[at] == 1), 0.65, beaches.__getitem__)),
        ("swamp", top_share(lowland, biome.swamp_share, boggy)),
        ("arctic", top_share(lowland, biome.frozen_share, northerly)),
        ("hills", relief.hills),
        ("mountains", relief.mountains),
        ("lake", relief.lakes),
        ("ocean", relief.sea),
    )
    return {at: terrain for terrain, hexes in layers for at in sorted(hexes)}
