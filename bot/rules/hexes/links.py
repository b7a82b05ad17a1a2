"""Laying roads and rivers, so that the hexes on both sides of each link agree."""

from collections.abc import Iterable, MutableMapping
from itertools import pairwise

from bot.rules.hexes.geometry import Hex
from bot.rules.hexes.hex_map import Cell


def through(stops: Iterable[Hex]) -> list[Hex]:
    """Return a chain of neighbours that passes each stop in turn."""
    chain: list[Hex] = []
    for stop in stops:
        chain += chain[-1].line_to(stop)[1:] if chain else [stop]
    return chain


def lay_road(cells: MutableMapping[Hex, Cell], chain: Iterable[Hex]) -> None:
    """Add a road along a chain of neighbours. Hexes that are not among the cells are passed over."""
    for start, end in pairwise(chain):
        side = start.direction_to(end)
        for at, way in ((start, side), (end, side.opposite)):
            if cell := cells.get(at):
                cells[at] = cell._replace(roads=cell.roads | {way})


def lay_river(cells: MutableMapping[Hex, Cell], chain: Iterable[Hex]) -> None:
    """Add a river that flows along a chain of neighbours, turning any that flowed the other way."""
    for start, end in pairwise(chain):
        side = start.direction_to(end)
        down, up = {side}, {side.opposite}
        if cell := cells.get(start):
            cells[start] = cell._replace(rivers_out=cell.rivers_out | down, rivers_in=cell.rivers_in - down)
        if cell := cells.get(end):
            cells[end] = cell._replace(rivers_in=cell.rivers_in | up, rivers_out=cell.rivers_out - up)
