"""The shape of the land: its sea, ranges, lakes and rivers."""

import heapq
import math
from dataclasses import dataclass
from random import Random

from bot.rules.hexes.generator.grid import (
    HEXES,
    MIDDLE,
    NEIGHBOURS,
    from_edge,
    largest_part,
    noise,
    steps_from,
    top_share,
)
from bot.rules.hexes.geometry import DIRECTIONS, Hex

SHORTEST_RIVER, LONGEST_RIVER = 4, 20  # hexes


@dataclass(frozen=True, slots=True)
class Relief:
    height: dict[Hex, float]
    sea: set[Hex]
    lakes: set[Hex]
    mountains: set[Hex]
    hills: set[Hex]
    rivers: list[list[Hex]]  # each from its source to the sea, or to an earlier river


def shape_land(chance: Random, river_count: int, lake_count: int) -> Relief:
    sea = _sea(chance)
    inland, rough = steps_from(sea), noise(chance, 2.5)
    mountains = _ranges(chance, inland)
    to_peaks = steps_from(mountains)
    lowland = [at for at in HEXES if at not in sea and at not in mountains]
    hills = top_share(lowland, 0.21, lambda at: rough[at] + 0.6 / to_peaks[at])
    height = {
        at: 0.2 * inland[at] + 3 / (1 + to_peaks[at]) + 1.5 * rough[at] + 0.5 * (at in hills) for at in HEXES
    }
    downhill = _drainage(height, sea)
    rivers = _rivers(chance, downhill, sorted(mountains | hills), mountains, river_count)
    lakes = _lakes(chance, rivers, {at for at in lowland if at not in hills and inland[at] > 2}, lake_count)
    return Relief(height, sea, lakes, mountains, hills, rivers)


def _sea(chance: Random) -> set[Hex]:
    """Return a sea along one shore, or two, with bays and perhaps an island."""
    first = chance.uniform(0, math.tau)
    bearings = [first, first + chance.choice((0, 0, 1.3, 1.9))]
    bays, inlets = noise(chance, 6), noise(chance, 2.2)

    def seaward(at: Hex) -> float:
        x, y = (here - middle for here, middle in zip(at.centre, MIDDLE.centre, strict=True))
        out = max(x * math.cos(bearing) + y * math.sin(bearing) for bearing in bearings)
        return out + 11 * bays[at] + 5 * inlets[at]

    # It spreads from one hex, so that it is all one sea.
    depth = {at: seaward(at) for at in HEXES}
    sea, shore = set(), {max(HEXES, key=depth.__getitem__)}
    for _ in range(round(chance.uniform(0.18, 0.3) * len(HEXES))):
        sea.add(at := max(shore, key=depth.__getitem__))
        shore = (shore | set(NEIGHBOURS[at])) - sea
    offshore = steps_from(at for at in HEXES if at not in sea)
    if far_out := sorted(at for at in sea if offshore[at] >= 3 and from_edge(at)):
        island = chance.choice(far_out)
        sea = largest_part(sea - {island, *chance.sample(NEIGHBOURS[island], 2)})
    return sea


def _ranges(chance: Random, inland: dict[Hex, int]) -> set[Hex]:
    """Return chains of mountains that wander a little, and keep back from the sea and from each other."""
    mountains: set[Hex] = set()
    for length in (chance.randint(11, 15), chance.randint(6, 9), chance.randint(3, 5)):
        apart = steps_from(mountains)
        room = {at for at in HEXES if inland[at] >= 2 and apart.get(at, 9) >= 4}
        if not room:
            break
        starts = sorted(top_share(room, 0.5, lambda at: min(inland[at], 5) + min(from_edge(at), 3)) or room)
        tries = [_chain(chance, chance.choice(starts), length, room) for _ in range(4)]
        for at in max(tries, key=len):
            mountains |= {at, *(near for near in NEIGHBOURS[at] if near in room and chance.random() < 0.2)}
    return mountains


def _chain(chance: Random, start: Hex, length: int, room: set[Hex]) -> list[Hex]:
    chain, heading = [start], chance.choice(DIRECTIONS)
    while (
        len(chain) < length
        and (at := chain[-1].step(heading.turned(chance.choice((-1, 0, 0, 1, 1))))) in room
    ):
        chain.append(at)
    return chain


def _drainage(height: dict[Hex, float], sea: set[Hex]) -> dict[Hex, Hex]:
    """Return where each hex of land drains to, with each hex after the one that it drains to.

    The sea rises over the land, lowest hex first. Water runs back the way that it came, so no pit holds it.
    """
    downhill: dict[Hex, Hex] = {}
    shore = [(0.0, at) for at in sorted(sea)]
    while shore:
        _, at = heapq.heappop(shore)
        for near in NEIGHBOURS[at]:
            if near not in sea and near not in downhill:
                downhill[near] = at
                heapq.heappush(shore, (height[near] + max(0, 1.5 - 0.5 * from_edge(near)), near))
    return downhill


def _rivers(
    chance: Random, downhill: dict[Hex, Hex], heights: list[Hex], mountains: set[Hex], count: int
) -> list[list[Hex]]:
    rivers: list[list[Hex]] = []
    wet: set[Hex] = set()

    def run(source: Hex) -> list[Hex]:
        river = [source]
        while river[-1] in downhill and river[-1] not in wet:
            # Two rivers side by side would have joined.
            beside = (near for near in NEIGHBOURS[river[-1]] if near in wet and near not in mountains)
            river.append(next(beside, downhill[river[-1]]))
        return river

    for _ in range(count):
        tried = (run(source) for source in chance.sample(heights, 16) if from_edge(source))
        possible = [
            river
            for river in tried
            if mountains.isdisjoint(river[1:]) and SHORTEST_RIVER <= len(river) <= LONGEST_RIVER
        ]
        if possible:
            rivers.append(max(possible, key=len))
            wet.update(at for at in rivers[-1] if at in downhill)
    return rivers


def _lakes(chance: Random, rivers: list[list[Hex]], low: set[Hex], count: int) -> set[Hex]:
    """Return lakes where rivers widen."""
    lakes: set[Hex] = set()
    on_rivers = {at for river in rivers for at in river}
    for river in rivers[:count]:
        if reaches := [at for at in river[2:-1] if at in low]:
            middle = chance.choice(reaches)
            banks = [near for near in NEIGHBOURS[middle] if near in low and near not in on_rivers]
            lakes |= {middle, *banks[: chance.randint(1, 3)]}
    return lakes
