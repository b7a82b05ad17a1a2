"""The ways out of the party's hex, kept in its state so that a card can offer them without the map."""

from bot.rules.context import Context
from bot.rules.hexes import Direction, Hex
from bot.rules.state.exploration import WayOn
from bot.rules.travel.courses.steps import Steps
from bot.rules.travel.courses.votes import needs_a_course


def publish_ways_on(ctx: Context) -> None:
    """List the directions that the party's own map shows to be open, while it has no course."""
    if (exploration := ctx.journey.exploration) and not ctx.imagined:
        exploration.ways_on = _ways_from(ctx, exploration.at) if needs_a_course(ctx) else ()


def _ways_from(ctx: Context, at: Hex) -> tuple[WayOn, ...]:
    steps = Steps.around(ctx, at)
    return tuple(
        WayOn(side, leg.ground, leg.stop) for side in Direction for leg in steps.legs([at, at.step(side)])
    )
