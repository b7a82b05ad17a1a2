"""Laying roads and rivers, so that the hexes on both sides of each link agree."""

from collections.abc import Iterable, Mapping, MutableMapping
from itertools import pairwise

from bot.rules.hexes.cell import Cell
from bot.rules.hexes.geometry import Direction, Hex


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


def lift_roads(cells: MutableMapping[Hex, Cell], hexes: Iterable[Hex]) -> None:
    """Take away every road that touches these hexes."""
    for at, side in _sides_of(cells, hexes):
        cells[at] = cells[at]._replace(roads=cells[at].roads - {side})


def lift_rivers(cells: MutableMapping[Hex, Cell], hexes: Iterable[Hex]) -> None:
    for at, side in _sides_of(cells, hexes):
        cell = cells[at]
        cells[at] = cell._replace(rivers_in=cell.rivers_in - {side}, rivers_out=cell.rivers_out - {side})


def _sides_of(cells: Mapping[Hex, Cell], hexes: Iterable[Hex]) -> list[tuple[Hex, Direction]]:
    """Return each side of these hexes that a road or a river crosses, as both of its cells have it."""
    crossed = [(at, side) for at in hexes for side in cells[at].roads | cells[at].rivers]
    return crossed + [(at.step(side), side.opposite) for at, side in crossed if at.step(side) in cells]
