"""The quickest way across a chart, by A* search."""

import heapq
from collections.abc import Iterable
from itertools import pairwise

from bot.rules.context import Context
from bot.rules.hexes.geometry import DIRECTIONS, Hex
from bot.rules.travel.courses.steps import STEP_WORK, Steps

_Cost = tuple[int, int]  # the time, and then how far the way strays from a straight line


def quickest_way(ctx: Context, steps: Steps, start: Hex, goals: Iterable[Hex]) -> list[Hex] | None:
    """Return the hexes from the start through each goal in turn, or None if one is known to be cut off."""
    chain = [start]
    for goal in goals:
        if (part := _search(ctx, steps, chain[-1], goal)) is None:
            return None
        chain += part[1:]
    return chain


def quicker_way(ctx: Context, steps: Steps, chain: list[Hex]) -> list[Hex] | None:
    """Return a quicker way between the ends of a chain, if it has a step that is slower than was guessed."""
    times = _times(steps, chain)
    if max(times, default=0) <= steps.guessed_time():
        return None
    way = _search(ctx, steps, chain[0], chain[-1])
    return way if way and sum(_times(steps, way)) < sum(times) else None


def _times(steps: Steps, chain: list[Hex]) -> list[int]:
    ways = (steps.way(start, start.direction_to(end), end) for start, end in pairwise(chain))
    return [way[0] for way in ways if way]


def _search(ctx: Context, steps: Steps, start: Hex, goal: Hex) -> list[Hex] | None:
    if start != goal and not any(steps.way(goal.step(side), side.opposite, goal) for side in DIRECTIONS):
        return None  # or the whole map would be searched
    least = steps.least_time()
    across, down = goal.column - start.column, goal.slanted_row - start.slanted_row
    best: dict[Hex, tuple[_Cost, Hex]] = {start: ((0, 0), start)}  # with the hex before each
    frontier, done = [(0, 0, start)], set()
    while frontier:
        at = heapq.heappop(frontier)[2]
        if at == goal:
            return _traced(best, start, goal)
        if at in done:
            continue
        done.add(at)
        ctx.spend(6 * STEP_WORK)
        (time, straying), _ = best[at]
        straying += abs((at.column - start.column) * down - (at.slanted_row - start.slanted_row) * across)
        for side, following in zip(DIRECTIONS, at.neighbours(), strict=True):
            if following not in done and (way := steps.way(at, side, following)):
                cost = time + way[0], straying
                if following not in best or cost < best[following][0]:
                    best[following] = cost, at
                    heapq.heappush(
                        frontier, (cost[0] + least * following.distance(goal), straying, following)
                    )
    return None


def _traced(best: dict[Hex, tuple[_Cost, Hex]], start: Hex, goal: Hex) -> list[Hex]:
    chain = [goal]
    while chain[-1] != start:
        chain.append(best[chain[-1]][1])
    return chain[::-1]
