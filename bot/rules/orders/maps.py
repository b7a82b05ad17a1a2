"""Giving the world a map, painting it, and taking it away. The world is outside undo."""

from dataclasses import dataclass, replace

from bot.rules.bounds import PartId
from bot.rules.context import Context
from bot.rules.context.chart import world_map
from bot.rules.engine import Order
from bot.rules.events.exploring import MapRemoved, MapSet
from bot.rules.hexes import Cell, Hex, HexMap
from bot.rules.hexes.painting import Brush
from bot.rules.orders.weather import SetClimate
from bot.rules.refusal import Refusal
from bot.rules.rulebook import Rulebook
from bot.rules.rulebook.row_names import names_of
from bot.rules.travel.courses.placing import put_new_map, put_repainted_map
from bot.rules.words import find, folded, one_line, tidy_name

LINE_TERRAINS = ("road", "downstream", "upstream")  # of typed routes. On a map these are links between hexes
_NOTHING = ("", "-", "none", "clear", "remove")


def map_in_use(ctx: Context) -> PartId | None:
    return ctx.world.map.part if ctx.world.map else None


def understood(brush: Brush, rules: Rulebook) -> Brush:
    """Return a brush with the terrain, name and note that its typed ones mean."""
    if brush.terrain is not None:
        grounds = {
            id: names for id, names in names_of(rules.tables.terrains).items() if id not in LINE_TERRAINS
        }
        typed = folded(brush.terrain)
        if typed in (*LINE_TERRAINS, "river") and typed not in grounds:
            raise Refusal(
                "A road or a river runs through a terrain. Give a line of hexes, with road or river."
            )
        brush = replace(brush, terrain=find(brush.terrain, grounds, "terrain"))
    if brush.name is not None:
        brush = replace(brush, name="" if folded(brush.name) in _NOTHING else tidy_name(brush.name))
    if brush.note is not None:
        brush = replace(brush, note="" if folded(brush.note) in _NOTHING else one_line(brush.note))
    return brush


def _require_unchanged(ctx: Context, shown: PartId | None) -> None:
    if map_in_use(ctx) != shown:
        raise Refusal("The map has changed since I asked, so nothing was done. Give the command again.")


@dataclass(frozen=True)
class SetMap(Order):
    label, undo_kind = "make or import a map", "aside"
    land: HexMap
    replacing: PartId | None

    def apply(self, ctx: Context) -> None:
        _require_unchanged(ctx, self.replacing)
        ctx.emit(MapSet(self.land.miles, replaced=self.replacing is not None))
        if self.land.climate:
            SetClimate(self.land.climate).apply(ctx)
        put_new_map(ctx, self.land)


@dataclass(frozen=True)
class RemoveMap(Order):
    label, undo_kind = "remove the map", "aside"
    removing: PartId

    def apply(self, ctx: Context) -> None:
        _require_unchanged(ctx, self.removing)
        ctx.world = replace(ctx.world, map=None)
        ctx.emit(MapRemoved())


@dataclass(frozen=True)
class PaintHexes(Order):
    label, undo_kind, secret = "see or paint the map's hexes", "aside", True
    before: dict[Hex, Cell | None]  # None is off the map
    after: dict[Hex, Cell | None]

    def apply(self, ctx: Context) -> None:
        land = world_map(ctx)
        ctx.spend(len(self.after) + len(land) / 10 + len(land.names) + len(land.notes))
        if changed := next((at for at, cell in self.before.items() if land.get(at) != cell), None):
            raise Refusal(f"Hex {changed} has been changed since, so nothing was done.")
        put_repainted_map(ctx, land.painted(self.after))

    def reversed(self) -> "PaintHexes":
        return PaintHexes(self.after, self.before)
