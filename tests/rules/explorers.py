"""A party on a map, in the engine alone, and maps to put it on."""

from dataclasses import dataclass
from itertools import pairwise

from bot.play.world import StoredParts
from bot.rules.context.chart import Chart, world_map
from bot.rules.engine import Order
from bot.rules.hexes import Cell, Direction, Hex, HexMap, read_hex
from bot.rules.hexes.hex_set import chain_from
from bot.rules.orders.courses import SetCourse
from bot.rules.orders.survival import SetSupplies
from bot.rules.orders.travel import Advance
from bot.rules.state.aids import Vehicle
from bot.rules.state.world import World
from bot.rules.travel.courses.placing import put_new_map, put_repainted_map
from tests.rules.expedition import GM, Expedition

ARRIVAL = Advance(until="arrival")
LANDS = ["plains", "forest", "hills", "mountains", "swamp", "desert", "jungle"]


def cells_of(terrain, columns=12, rows=12, **fields):
    return {Hex(c, r): Cell(terrain, **fields) for c in range(1, columns + 1) for r in range(1, rows + 1)}


def paint(cells, *hexes, **fields):
    for at in map(read_hex, hexes):
        cells[at] = cells[at]._replace(**fields)
    return cells


def link(cells, chain, river=False):
    """Run a road along a chain of hexes, or a river down it."""
    out, back = ("rivers_out", "rivers_in") if river else ("roads", "roads")
    for start, end in pairwise(chain):
        side = start.direction_to(end)
        for at, field, each in ((start, out, side), (end, back, side.opposite)):
            cells[at] = cells[at]._replace(**{field: getattr(cells[at], field) | {each}})
    return cells


def any_cells(pick, size, terrains=(*LANDS, "lake"), **fields):
    """Return a patchwork with two roads and a river."""
    cells = {at: Cell(pick.choice(terrains), **fields) for at in cells_of("", size, size)}
    for river in (False, False, True):
        line = Hex(pick.randint(1, size), 2).line_to(Hex(pick.randint(1, size), size - 1))
        link(cells, line if all(at in cells for at in line) else [], river)
    return cells


@dataclass(frozen=True)
class Redraw(Order):
    """Replace the map, or repaint some of its hexes."""

    label = "draw the map"
    land: HexMap | dict

    def apply(self, ctx):
        if isinstance(self.land, HexMap):
            put_new_map(ctx, self.land)
        else:
            put_repainted_map(ctx, world_map(ctx).painted(self.land))


class Explorers(Expedition):
    """One hardy hireling with plenty to eat. `others` are the parties that share their world."""

    def __init__(self, cells, start="0606", miles=6, boat=False, **options):
        self.world, self.parts, self.others = World(), StoredParts(), []
        super().__init__(**options)
        self.add()
        if boat:
            self.journey.vehicles.append(Vehicle("boat"))
        self.order(SetSupplies(500, 500))
        self.order(Redraw(HexMap.of(miles, cells, read_hex(start))))

    def context(self, user=GM):
        self._ctx = ctx = super().context(user)
        ctx.world, ctx.parts = self.world, self.parts
        ctx.discovered_by_others = [other.journey.published_discoveries for other in self.others]
        return ctx

    def order(self, order, user=GM):
        super().order(order, user)
        self.world = self._ctx.world
        return self

    def go(self, to):
        """Set a course, and travel to its first stop."""
        return self.order(SetCourse(to)).order(ARRIVAL)

    @property
    def exploration(self):
        return self.journey.exploration

    @property
    def at(self):
        return str(self.exploration.at)

    @property
    def really_at(self):
        return str(self.exploration.really_at)

    @property
    def chart(self):
        return Chart(self.context())

    def knows(self, at):
        return self.chart.get(read_hex(at))

    @property
    def course(self):
        return [str(at) for at in chain_from(self.exploration.at, self.journey.course.sides)[1:]]

    @property
    def legs(self):
        route = self.journey.route
        return [(leg.ground.terrain, leg.miles) for leg in route.legs[route.index :]]


N, NE, SE, S, SW, NW = Direction
