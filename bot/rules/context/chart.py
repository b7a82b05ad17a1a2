"""Fog: the one place that decides what a party knows of the map."""

from collections.abc import Iterable

from bot.rules.context import Context
from bot.rules.hexes import Cell, Hex, HexMap
from bot.rules.hexes.hex_set import HexSet
from bot.rules.refusal import Refusal
from bot.rules.rulebook import Rulebook
from bot.rules.state.exploration import Discoveries, Exploration

NO_MAP = "This party has no map. A GM makes one with /map create, or brings one with /map import."


def world_map(ctx: Context) -> HexMap:
    """Return the true map, which is for GMs alone."""
    if ctx.world.map is None:
        raise Refusal(NO_MAP)
    return ctx.parts.read(ctx.world.map.part, HexMap)


def exploration_of(ctx: Context) -> Exploration:
    if ctx.journey.exploration is None:
        raise Refusal(NO_MAP)
    return ctx.journey.exploration


def terrains_lacked(ctx: Context) -> list[str]:
    """Return the map's terrains that only another party's house rules have."""
    land = world_map(ctx)
    unknown = [id for id in land.terrains if id not in ctx.rules.tables.terrains]
    return sorted(land.hexes_by_terrain().keys() & unknown) if unknown else []


def in_sight(at: Hex, land: HexMap, rules: Rulebook) -> Iterable[Hex]:
    """Return the hexes that can be seen from one, with that one."""
    terrain = rules.tables.terrains.get(land.terrain(at) or "")
    return at.within(terrain.sight if terrain else 1)


def from_afar(cell: Cell | None) -> Cell | None:
    """Return what can be seen of a hex without entering it."""
    return cell and Cell(cell.terrain, cell.roads, cell.rivers_out, cell.rivers_in, cell.water)


def _from_within(cell: Cell) -> Cell:
    return cell._replace(note="", revealed=False)


class Chart:
    """A party's own map: what it and the world's other parties have discovered, and what a GM has revealed.

    Players' pictures, suggestions and courses are made from this, and never from the true map.
    """

    def __init__(self, ctx: Context) -> None:
        self._land = land = world_map(ctx)
        self._spend = ctx.spend
        own = exploration_of(ctx).discoveries
        self._seen, self._entered = HexSet.read(own.seen), HexSet.read(own.entered)
        others = [
            d for d in map(Discoveries.read, sorted(ctx.discovered_by_others)) if d.origin == own.origin
        ]
        ctx.spend(len(others) * 10 + sum(len(other.seen) for other in others) / 100)
        for other in others:
            self._seen |= HexSet.read(other.seen)
            self._entered |= HexSet.read(other.entered)
        # What lost parties have drawn in the wrong place: the hex that was truly seen or entered, for each.
        self._wrongly_seen: dict[Hex, Hex] = {}
        self._wrongly_entered: dict[Hex, Hex] = {}
        for lost in filter(None, (each.straying for each in (*others, own))):
            ctx.spend(len(lost.walked) * 20)
            for believed, true in lost.hexes:
                self._wrongly_entered[believed] = true
                for at in in_sight(true, land, ctx.rules):
                    self._wrongly_seen[at.shifted(true, believed)] = at
        self.miles = land.miles
        self._columns = range(land.left, land.left + land.columns)
        self._rows = range(land.top, land.top + land.rows)

    def get(self, at: Hex) -> Cell | None:
        """Return what is known of a hex, or None if it is unknown or off the map."""
        cell = self._land.get(at)
        if cell and (cell.revealed or at in self._entered):
            return _from_within(cell)
        if at not in self._seen:
            cell = self._land.get(self._wrongly_seen[at]) if at in self._wrongly_seen else None
        visited = self._land.get(self._wrongly_entered[at]) if at in self._wrongly_entered else None
        if visited and from_afar(visited) == from_afar(cell):
            return _from_within(visited)
        return from_afar(cell)

    def is_outside(self, at: Hex) -> bool:
        """Return whether a hex has been seen to be off the map."""
        return (at in self._seen or at in self._wrongly_seen) and self.get(at) is None

    def is_in_frame(self, at: Hex) -> bool:
        """Return whether a hex is within the map's columns and rows, which are no secret."""
        return at[0] in self._columns and at[1] in self._rows

    def has_visited(self, at: Hex) -> bool:
        """Return whether any name that a hex has is known."""
        cell = self._land.get(at)
        return at in self._entered or at in self._wrongly_entered or bool(cell and cell.revealed)

    def has_truly_seen(self, at: Hex) -> bool:
        cell = self._land.get(at)
        return at in self._seen or bool(cell and cell.revealed)

    def places(self) -> dict[Hex, str]:
        """Return the known hexes that have names."""
        self._spend(len(self._land.names) * 2)
        cells = ((at, self.get(at)) for at in sorted({*self._land.named(), *self._wrongly_entered}))
        return {at: cell.name for at, cell in cells if cell and cell.name}

    def known(self) -> list[Hex]:
        """Return every hex that is known, or has been seen to be off the map."""
        return sorted({*self._seen, *self._land.revealed(), *self._wrongly_seen})
