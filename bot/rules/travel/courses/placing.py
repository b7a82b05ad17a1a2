"""Putting a party on the map, and what it sees from there."""

from dataclasses import replace

from bot.rules.context import Context
from bot.rules.context.chart import exploration_of, in_sight, world_map
from bot.rules.events.exploring import Placed
from bot.rules.hexes import Cell, Hex, HexMap
from bot.rules.hexes.hex_set import HexSet
from bot.rules.rulebook import Rulebook
from bot.rules.state import Ground
from bot.rules.state.exploration import Discoveries, Exploration
from bot.rules.state.world import MapEntry
from bot.rules.travel import climate
from bot.rules.travel.legs import enter


def put_new_map(ctx: Context, land: HexMap) -> None:
    """Give the world a new map. Each of its parties begins at the map's start, with nothing discovered."""
    part = ctx.parts.add(land)
    ctx.world = replace(ctx.world, map=MapEntry(part, origin=part))
    begin_exploring(ctx)


def put_repainted_map(ctx: Context, land: HexMap) -> None:
    """Give the world a changed copy of its map. Parties keep their places, discoveries and courses."""
    assert ctx.world.map
    ctx.world = replace(ctx.world, map=replace(ctx.world.map, part=ctx.parts.add(land)))


def join_the_map(ctx: Context) -> None:
    """Put a party on its world's map if it is on none or another, or take it off one that has gone."""
    entry, exploration = ctx.world.map, ctx.journey.exploration
    if entry is None:
        if exploration:
            drop_course(ctx)
            ctx.journey.exploration = None
    elif (
        exploration is None
        or exploration.discoveries.origin != entry.origin
        or (exploration.painting != entry.part and exploration.really_at not in world_map(ctx))
    ):
        begin_exploring(ctx)


def begin_exploring(ctx: Context) -> None:
    """Put the party at the start of the world's map, and forget any other map."""
    assert ctx.world.map
    land = world_map(ctx)
    start = land.start or usual_start(land, ctx.rules)
    if land.climate in ctx.rules.tables.climates and not ctx.settings.climate:
        ctx.settings.climate = ctx.journey.climate = land.climate
    ctx.journey.exploration = Exploration(start, discoveries=Discoveries(ctx.world.map.origin))
    place(ctx, start)


def usual_start(land: HexMap, rules: Rulebook) -> Hex:
    """Return the town or village nearest the middle, or else the hex, on dry land if there is any."""
    middle = Hex(land.left + land.columns // 2, land.top + land.rows // 2)
    waters = {id for id, terrain in rules.tables.terrains.items() if terrain.place == "water"}
    settlements = land.with_site("town") or land.with_site("village")
    near = [at for at in middle.within(8) if land.terrain(at) not in (None, *waters)]  # quicker than all
    return min(settlements or near or land, key=lambda at: (land.terrain(at) in waters, at.distance(middle)))


def place(ctx: Context, at: Hex) -> None:
    """Put the party in a hex, where it knows that it is. A course ends, but a typed route goes on."""
    assert ctx.world.map
    exploration, land = exploration_of(ctx), world_map(ctx)
    set_right(ctx)
    if at != exploration.at:
        exploration.at, exploration.trail, exploration.votes = at, "", {}
    exploration.painting, exploration.ground = ctx.world.map.part, ground_of(land[at], ctx.rules)
    discover(ctx, [at])
    tell_the_place(ctx, course_dropped=drop_course(ctx))
    if ctx.journey.route_ahead is None:
        stand_in_hex(ctx)
        if not ctx.journey.miles:
            climate.fit_to_the_way(ctx)


def tell_the_place(ctx: Context, *, course_dropped: bool = False) -> None:
    at = exploration_of(ctx).at
    cell = world_map(ctx).get(at)
    ctx.emit(Placed(str(at), cell.name if cell else "", course_dropped))


def drop_course(ctx: Context) -> bool:
    """End any course, with the march along it, and return whether there was one ahead."""
    journey = ctx.journey
    if journey.route is None or journey.route.course is None:
        return False
    ahead, journey.route = not journey.route.finished, None
    if ahead and journey.task and journey.task.kind not in ("camp", "scene"):
        journey.task = None
    return ahead


def stand_in_hex(ctx: Context) -> None:
    ctx.journey.at_watering = False
    enter(ctx, replace(exploration_of(ctx).ground))


def ground_of(cell: Cell, rules: Rulebook) -> Ground:
    """Return a hex's ground. A terrain that only another party's house rules have is taken for plains."""
    id = cell.terrain if cell.terrain in rules.tables.terrains else Ground().terrain
    usual = rules.tables.terrains[id].water
    water = (usual or bool(cell.rivers)) if cell.water is None else cell.water
    return Ground(id, water=None if water == usual else water)


def discover(ctx: Context, entered: list[Hex]) -> None:
    """Add hexes that the party has entered to its map, with all that can be seen from them."""
    exploration, land = exploration_of(ctx), world_map(ctx)
    known = exploration.discoveries
    seen = [at for each in entered for at in in_sight(each, land, ctx.rules)]
    exploration.discoveries = replace(
        known,
        seen=str(HexSet.read(known.seen).plus(seen)),
        entered=str(HexSet.read(known.entered).plus(entered)),
    )


def set_right(ctx: Context) -> None:
    """Have the party know where it is. What it saw while lost is drawn again in the right place."""
    exploration = exploration_of(ctx)
    exploration.veer = 0
    if lost := exploration.discoveries.straying:
        exploration.at = exploration.really_at
        exploration.trail = exploration.trail[: -len(lost.walked) or None] + lost.walked
        exploration.discoveries = replace(exploration.discoveries, straying=None)
        discover(ctx, [true for _, true in lost.hexes])
