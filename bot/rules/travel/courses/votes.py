"""The players' vote on which way to go, while the party has no course."""

from collections import Counter

from bot.rules.context import Context
from bot.rules.context.chart import exploration_of
from bot.rules.hexes import Direction
from bot.rules.travel.courses.steps import Steps


def needs_a_course(ctx: Context) -> bool:
    """Return whether the party is on a map, with neither a course nor a typed route ahead."""
    return ctx.journey.exploration is not None and ctx.journey.route_ahead is None


def tally(ctx: Context) -> list[tuple[Direction, int]]:
    """Return each direction's votes, the winner first. Of two that tie, the first to be voted for wins.

    The vote of a character who has since died does not count.
    """
    votes = exploration_of(ctx).votes
    return Counter(side for member, side in votes.items() if member in ctx.living.by_id).most_common()


def drop_blocked_votes(ctx: Context) -> None:
    """Forget votes for a way that has been closed since, by painting or by the loss of a boat."""
    exploration = ctx.journey.exploration
    if exploration and exploration.votes:
        at, steps = exploration.at, Steps.around(ctx, exploration.at)
        votes = exploration.votes.items()
        exploration.votes = {member: side for member, side in votes if steps.way(at, side, at.step(side))}
