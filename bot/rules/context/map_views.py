"""What a picture of the map shows: the party's chart to anyone, and the true map to a GM."""

from dataclasses import replace

from bot.rules.context import Context
from bot.rules.context.chart import Chart, exploration_of, world_map
from bot.rules.hexes import HexMap, MapView, hexes_in_picture
from bot.rules.hexes.hex_set import chain_from, chain_to


def party_view(ctx: Context, *, whole: bool) -> MapView:
    """Return what the party knows: all of it, or the part around where it believes that it is."""
    chart = Chart(ctx)
    hexes = chart.known() if whole else hexes_in_picture(exploration_of(ctx).at)
    cells = {at: cell for at in hexes if chart.is_in_frame(at) and (cell := chart.get(at))}
    outside = frozenset(at for at in hexes if chart.is_outside(at))
    return replace(_view_of(ctx, HexMap.of(chart.miles, cells), whole), outside=outside)


def secret_view(ctx: Context, *, whole: bool) -> MapView:
    exploration, view = exploration_of(ctx), _view_of(ctx, world_map(ctx), whole)
    if exploration.discoveries.straying is None:
        return replace(view, secret=True)
    return replace(view, secret=True, true_party=exploration.really_at, true_trail=(*exploration.true_trail,))


def _view_of(ctx: Context, land: HexMap, whole: bool) -> MapView:
    exploration, course = exploration_of(ctx), ctx.journey.course
    return MapView(
        land,
        exploration.at,
        trail=tuple(chain_to(exploration.at, exploration.trail)),
        course=tuple(chain_from(exploration.at, course.sides)[1:]) if course else (),
        title=ctx.party.name,
        terrain_names=ctx.rules.terrain_names,
        metric=ctx.settings.metric,
        whole=whole,
    )
