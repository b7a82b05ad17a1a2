"""What a map's picture costs a worker, and whether that grows with the map."""

import pickle
import time
from dataclasses import replace

from benchmarks.report import Report
from benchmarks.sizes import Sizes
from bot.pictures.jobs import map_picture
from bot.rules.hexes import Hex, HexMap, MapView
from bot.rules.hexes.generator import Biome, generate

MOST_GROWTH = 1.5
SAMPLES = 15
PATCH = 10  # columns and rows


def tiled(side: int) -> HexMap:
    """Return a square map that repeats the middle of a generated one, so that any size looks alike."""
    land = generate("bench", 6, Biome.of(winter=32, summer=69, wet=28))
    cells = {
        Hex(column + 1, row + 1): land[Hex(7 + column % PATCH, 6 + row % PATCH)]
        for column in range(side)
        for row in range(side)
    }
    middle = side // (2 * PATCH) * PATCH + PATCH // 2
    return HexMap.of(6, cells, Hex(middle, middle))


def _seconds(view: MapView) -> float:
    """Return the processor time of a job, with its trip to the worker."""
    started = time.process_time()
    map_picture(pickle.loads(pickle.dumps(view)))
    return time.process_time() - started


async def measure(sizes: Sizes, report: Report) -> None:
    report.section("The map's picture")
    small, large = (MapView(land, land.start, secret=True) for land in (tiled(PATCH), tiled(200)))
    for name, whole in (("Around the party", False), ("The whole map", True)):
        views = [replace(view, whole=whole) for view in (large, small)]
        larger, smaller = zip(*([*map(_seconds, views)] for _ in range(SAMPLES)), strict=True)
        report.medians(f"{name}, 40,000 hexes against 100", larger, smaller, MOST_GROWTH)
