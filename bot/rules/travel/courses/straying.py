"""Where a step truly leads, and what shows a lost party its mistake."""

from dataclasses import replace

from bot.rules.context import Context
from bot.rules.context.chart import Chart, exploration_of, from_afar, in_sight, world_map
from bot.rules.context.surroundings import is_guided
from bot.rules.events.exploring import Clue, FoundTheWay, Strayed, Veered
from bot.rules.hexes import Direction, Hex
from bot.rules.state.exploration import MOST_STEPS_LOST, TRAIL_REMEMBERED, Straying
from bot.rules.travel.courses.placing import discover, ground_of, set_right


def veer(ctx: Context) -> None:
    """Have the party's steps go one side to the left or the right of those that it means to take."""
    left = ctx.faces(0, "veer", 1, 2)[0] == 1
    exploration_of(ctx).veer = -1 if left else 1
    ctx.emit(Veered("left" if left else "right"))


def lose_bearings(ctx: Context) -> None:
    """Have the navigator roll afresh, with disadvantage. A sure failure would tell players of it."""
    exploration = exploration_of(ctx)
    exploration.navigated_on, exploration.bearings_lost, ctx.journey.navigated = 0, True, False


def take_step(ctx: Context, meant: Direction) -> bool:
    """Move the party on by one hex, and return whether it then finds that it was lost."""
    exploration = exploration_of(ctx)
    lost, walked = exploration.discoveries.straying, _side_walked(ctx, meant)
    start, believed, true = exploration.at, exploration.at.step(meant), exploration.really_at.step(walked)
    exploration.at, exploration.trail = believed, f"{exploration.trail}{meant:d}"[-TRAIL_REMEMBERED:]
    if cell := world_map(ctx).get(true):
        exploration.ground = ground_of(cell, ctx.rules)
    if lost is None and walked == meant:
        discover(ctx, [true])
        return False
    clue = _clue(ctx, believed, true)
    lost = lost or Straying(start)
    lost = Straying(lost.since, f"{lost.believed}{meant:d}", f"{lost.walked}{walked:d}")
    exploration.discoveries = replace(exploration.discoveries, straying=lost)
    if clue or len(lost.walked) >= MOST_STEPS_LOST:
        find_out(ctx, clue or "land")
        return True
    ctx.emit(Strayed(str(believed), str(true)))
    return False


def find_out(ctx: Context, clue: Clue) -> None:
    exploration = exploration_of(ctx)
    ctx.emit(FoundTheWay(str(exploration.at), str(exploration.really_at), clue))
    set_right(ctx)


def _side_walked(ctx: Context, meant: Direction) -> Direction:
    """Nobody strays from a road or a river, off the map, from land into water or from water onto land."""
    exploration, ground, terrains = exploration_of(ctx), ctx.journey.ground, ctx.rules.tables.terrains
    side = meant.turned(exploration.veer)
    if side == meant or is_guided(ctx, ground):
        return meant
    cell = world_map(ctx).get(exploration.really_at.step(side))
    alike = cell and terrains[ground_of(cell, ctx.rules).terrain].place == terrains[ground.terrain].place
    return side if alike else meant


def _clue(ctx: Context, believed: Hex, true: Hex) -> Clue | None:
    """Compare what the party sees with what its map has for the hex where it believes that it is."""
    chart, land = Chart(ctx), world_map(ctx)
    known = chart.get(true) if chart.has_truly_seen(true) else None
    if known and (known.name or known.roads or known.rivers):
        return "landmark"
    expected, found = chart.get(believed), land.get(true)
    if expected and found and chart.has_visited(believed) and expected.name != found.name:
        return "land"
    for at in in_sight(true, land, ctx.rules):
        drawn = chart.get(place := at.shifted(true, believed))
        if (drawn or chart.is_outside(place)) and from_afar(drawn) != from_afar(land.get(at)):
            return "land"
    return None
