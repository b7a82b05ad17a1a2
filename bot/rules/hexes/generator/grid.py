"""The hexes of a made-up map, and ways to spread values over them."""

import math
from collections.abc import Callable, Collection, Iterable
from itertools import product
from random import Random

from bot.rules.hexes.geometry import Hex

COLUMNS, ROWS = 24, 20
HEXES = [Hex(column, row) for column in range(1, COLUMNS + 1) for row in range(1, ROWS + 1)]
MIDDLE = Hex(COLUMNS // 2, ROWS // 2)
NEIGHBOURS = {
    at: [near for near in at.neighbours() if 1 <= near.column <= COLUMNS and 1 <= near.row <= ROWS]
    for at in HEXES
}


def from_edge(at: Hex) -> int:
    return min(at.column - 1, at.row - 1, COLUMNS - at.column, ROWS - at.row)


def noise(chance: Random, hexes_across: float) -> dict[Hex, float]:
    """Return values from 0 to 1 that change smoothly, in patches about so wide."""
    corners = range(int(max(COLUMNS, ROWS) / hexes_across) + 3)
    values = {corner: chance.random() for corner in product(corners, corners)}

    def value(at: Hex) -> float:
        (across, x), (down, y) = (math.modf(part / hexes_across) for part in at.centre)
        return sum(
            values[int(x) + east, int(y) + south] * abs(1 - east - across) * abs(1 - south - down)
            for east, south in product((0, 1), (0, 1))
        )

    return {at: value(at) for at in HEXES}


def steps_from(sources: Iterable[Hex], within: Collection[Hex] = NEIGHBOURS) -> dict[Hex, int]:
    """Return how far each hex that can be reached is from the nearest source."""
    steps = dict.fromkeys(sources, 0)
    queue = list(steps)
    for at in queue:
        for near in NEIGHBOURS[at]:
            if near not in steps and near in within:
                steps[near] = steps[at] + 1
                queue.append(near)
    return steps


def largest_part(hexes: Iterable[Hex]) -> set[Hex]:
    """Return the largest group of these hexes that touch one another."""
    left = set(hexes)
    parts = []
    while left:
        parts.append(set(steps_from([min(left)], left)))
        left -= parts[-1]
    return max(parts, key=len)


def top_share(hexes: Iterable[Hex], share: float, score: Callable[[Hex], float]) -> set[Hex]:
    ranked = sorted(sorted(hexes), key=score, reverse=True)
    return set(ranked[: round(share * len(ranked))])
