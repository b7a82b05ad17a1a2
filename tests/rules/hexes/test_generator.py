import os
from functools import cache

import pytest

from bot.rules.hexes.generator import Biome, generate
from bot.rules.rulebook import rulebook
from bot.rules.state import PartySettings

TABLES = rulebook(PartySettings()).tables
SEEDS = range(300 if os.environ.get("HARDTACK_FULL_MAPS") else 5)
WATER = ("ocean", "lake")
# What must be the commonest lowland, and what may not be there at all.
SUITS = {
    "temperate": ({"plains", "forest"}, {"desert", "jungle", "arctic"}),
    "mediterranean": ({"plains"}, {"desert", "jungle", "arctic"}),
    "arid": ({"desert"}, {"forest", "jungle", "swamp", "arctic"}),
    "tropical": ({"jungle"}, {"desert", "forest", "arctic"}),
    "subarctic": ({"forest", "arctic"}, {"desert", "jungle"}),
    "polar": ({"arctic"}, {"desert", "jungle", "forest", "plains", "swamp"}),
}
pytestmark = pytest.mark.parametrize("climate", TABLES.climates)


def biome(climate):
    row = TABLES.climates[climate]
    return Biome.of(row.winter, row.summer, row.wet)


@cache
def lands(climate):
    return [generate(f"{climate} {seed}", 6, biome(climate)) for seed in SEEDS]


def test_rivers_rise_on_high_ground_and_run_down_to_the_sea(climate):
    for land in lands(climate):
        sources = [at for at in land if land[at].rivers_out and not land[at].rivers_in]
        assert sources and {land.terrain(at) for at in sources} <= {"hills", "mountains"}
        for at in sources:
            passed = set()
            while land.terrain(at) != "ocean":
                passed.add(at)
                (side,) = land[at].rivers_out
                at = at.step(side)
                assert at not in passed and land.terrain(at) != "mountains"


def test_roads_join_every_settlement_over_dry_land_and_end_nowhere_else(climate):
    for land in lands(climate):
        reached = [land.start]
        for at in reached:
            reached += [at.step(side) for side in land[at].roads if at.step(side) not in reached]
        settlements = {at for at in land if land.site(at) in ("town", "village", "castle")}
        assert len(settlements) >= 5 and settlements <= set(reached)
        assert set(reached) == {at for at in land if land[at].roads}
        assert {at for at in reached if len(land[at].roads) == 1} <= settlements
        assert not any(land.terrain(at) in WATER for at in reached)


def test_the_terrain_suits_the_climate(climate):
    usual, never = SUITS[climate]
    for land in lands(climate):
        counts = land.hexes_by_terrain()
        assert counts.keys() <= TABLES.terrains.keys() - never
        assert next(each for each in counts if each not in ("ocean", "hills", "mountains")) in usual
        assert counts["mountains"] >= 5 and 0.1 < counts["ocean"] / len(land) < 0.35
        beaches = (at for at in land if land.terrain(at) == "coast")
        assert all("ocean" in map(land.terrain, at.neighbours()) for at in beaches)


def test_a_party_starts_in_a_town_knowing_the_way_to_others_and_no_secret(climate):
    for land in lands(climate):
        start, known = land[land.start], [land[at] for at in land.revealed()]
        assert (start.site, start.water) == ("town", True)
        assert sum(bool(cell.site) for cell in known) >= 3
        assert len(set(land.names.values())) == len(land.names) and len(land.notes) == 5


def test_the_seed_alone_decides_the_land(climate):
    first, second, *_ = lands(climate)
    assert generate(f"{climate} 0", 6, biome(climate)) == first != second
