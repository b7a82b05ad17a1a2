"""Settlements with roads between them, and wilder places far from any road."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any

from bot.rules.hexes.cell import Cell, Site
from bot.rules.hexes.generator.cover import Biome
from bot.rules.hexes.generator.grid import MIDDLE, NEIGHBOURS, from_edge, largest_part, steps_from
from bot.rules.hexes.geometry import Hex
from bot.rules.hexes.links import lay_road
from bot.rules.packaged import packaged_toml

_WATER = ("ocean", "lake")
_LIVING = {"plains": 2, "coast": 2.5, "forest": 1, "hills": 1, "swamp": -4, "mountains": -9}
_ROAD_COST = {"plains": 2, "coast": 2, "forest": 3, "jungle": 4, "hills": 4, "swamp": 8, "mountains": 10}
_WILD: tuple[Site, ...] = ("ruin", "cave", "tower", "shrine", "ruin")
SETTLEMENTS_APART, WILD_APART = 5, 4  # hexes
KNOWN_ROADS = 2  # from the start


def _words() -> dict[str, Any]:
    return packaged_toml("bot.rules.hexes.generator", "names.toml")


def settle(chance: Random, cells: dict[Hex, Cell], biome: Biome) -> Hex:
    """Add places and roads to the cells, and return the town where a party starts."""
    mainland = largest_part(at for at, cell in cells.items() if cell.terrain not in _WATER)
    inner = sorted(at for at in mainland if from_edge(at))
    appeal = {at: _appeal(cells, at) + 2 * chance.random() for at in inner}
    easy = [at for at in inner if cells[at].terrain not in ("hills", "mountains", "swamp")]
    start = max(easy, key=lambda at: appeal[at] - 0.6 * at.distance(MIDDLE))
    sites: list[Site] = ["town", "town", "castle"]
    sites += ["village" for _ in range(biome.villages)]
    settlements = [start]
    for _ in sites[1:]:
        settlements.append(_best(inner, appeal.__getitem__, settlements, SETTLEMENTS_APART))
    names = _settlement_names(chance, biome)
    for at, site in zip(settlements, sites, strict=True):
        name = next(names) + (" Keep" if site == "castle" else "")
        cells[at] = cells[at]._replace(name=name, site=site, water=True)
    _join(cells, settlements, mainland)
    _add_wild_places(chance, cells, inner, names, biome)
    return start


def _appeal(cells: dict[Hex, Cell], at: Hex) -> float:
    by_water = any(cells[near].terrain in _WATER for near in NEIGHBOURS[at])
    return _LIVING.get(cells[at].terrain, 0) + 2 * bool(cells[at].rivers) + by_water


def _best(hexes: Iterable[Hex], score: Callable[[Hex], float], taken: Iterable[Hex], apart: int) -> Hex:
    """Return the best of the hexes that are far enough from those taken, or else of the furthest."""
    steps = steps_from(taken)
    return max(hexes, key=lambda at: (min(steps[at], apart), score(at)))


def _settlement_names(chance: Random, biome: Biome) -> Iterator[str]:
    firsts, lasts = (_words()[biome.names][part].split() for part in ("first", "last"))
    chance.shuffle(firsts)
    chance.shuffle(lasts)
    return (first + last for first, last in zip(firsts, lasts, strict=True))


def _join(cells: dict[Hex, Cell], settlements: list[Hex], mainland: set[Hex]) -> None:
    """Join the settlements by road, and reveal the roads from the first to its neighbours."""
    start, *waiting = settlements
    joined = [start]
    while waiting:
        here, there = min(
            ((a, b) for a in joined for b in waiting), key=lambda pair: pair[0].distance(pair[1])
        )
        lay_road(cells, _easiest_way(cells, here, there, mainland))
        waiting.remove(there)
        joined.append(there)
    on_roads = {at for at in mainland if cells[at].roads}
    for neighbour in sorted(joined[1:], key=start.distance)[:KNOWN_ROADS]:
        for at in _easiest_way(cells, start, neighbour, on_roads):
            cells[at] = cells[at]._replace(revealed=True)


def _easiest_way(cells: dict[Hex, Cell], start: Hex, end: Hex, land: set[Hex]) -> list[Hex]:
    came_from: dict[Hex, Hex] = {}
    queue = [(0, start, start)]
    while end not in came_from:
        cost, at, before = heapq.heappop(queue)
        if at in came_from:
            continue
        came_from[at] = before
        for near in NEIGHBOURS[at]:
            if near in land and near not in came_from:
                cell, on_road = cells[near], at.direction_to(near) in cells[at].roads
                step = 1 if on_road else _ROAD_COST.get(cell.terrain, 3) + 2 * bool(cell.rivers)
                heapq.heappush(queue, (cost + step, near, at))
    way = [end]
    while way[-1] != start:
        way.append(came_from[way[-1]])
    return way


def _add_wild_places(
    chance: Random, cells: dict[Hex, Cell], inner: list[Hex], names: Iterator[str], biome: Biome
) -> None:
    to_road = steps_from(at for at, cell in cells.items() if cell.roads)
    remote = {at: min(to_road[at], 3) + 2 * chance.random() for at in inner}

    def spot(*terrains: str) -> Hex:
        suitable = [at for at in inner if cells[at].terrain in terrains and not cells[at].name] or inner
        return _best(
            suitable, remote.__getitem__, (at for at, cell in cells.items() if cell.name), WILD_APART
        )

    for _ in range(biome.oases):
        at = spot("desert")
        cells[at] = cells[at]._replace(name=f"{next(names)} Oasis", water=True)
    epithets = chance.sample(_words()["wild"]["epithets"].split(), len(_WILD))
    notes = {site: chance.sample(_words()[site]["notes"], 2) for site in _WILD}
    for site, epithet in zip(_WILD, epithets, strict=True):
        at = spot("hills", "mountains") if site == "cave" else spot()
        name = f"{epithet} {chance.choice(_words()[site]['kinds'].split())}"
        cells[at] = cells[at]._replace(name=name, site=site, note=notes[site].pop())
