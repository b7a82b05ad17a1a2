"""The one mechanism behind marching, weather, hunger, thirst and breath.

A member's clock holds the seconds that they have endured. After the grace time, the ordeal falls due at
the end of each interval. Passing a check resets nothing.
"""

import math
from collections.abc import Sequence

from bot.rules.bounds import MOST_EXHAUSTION
from bot.rules.clock import NEVER
from bot.rules.context import Context
from bot.rules.context.harm_model import COLLAPSED
from bot.rules.rulebook import Ordeal, Rulebook
from bot.rules.state import Member

# An ordeal, who is under it, and how many seconds their clocks run in each second of the game.
Pressure = tuple[Ordeal, Sequence[Member], float]

_SLACK = 1e-6  # paces such as a third are not exact in floating point


def suspended(member: Member, id: str) -> bool:
    """Return whether a clock stands still. Once one does, they all do while the member is collapsed."""
    ids = member.body.suspended
    return bool(ids) and (id in ids or member.body.stage == COLLAPSED)


def count(ordeal: Ordeal, member: Member) -> int:
    """Return how many intervals a member's clock has run past its grace."""
    past_grace = member.body.clocks.get(ordeal.id, 0) - ordeal.grace_by_con[member.con]
    return max(0, int((past_grace + _SLACK) // ordeal.interval))


def seconds_of_grace(ordeal: Ordeal, member: Member) -> float:
    """Return how much further a member's clock can run before its first interval begins."""
    left = ordeal.grace_by_con[member.con] - member.body.clocks.get(ordeal.id, 0)
    return left if left > _SLACK else 0


def seconds_until_due(ordeal: Ordeal, members: Sequence[Member], pace: float) -> int:
    """Return the game time until the ordeal next falls due for any of these members."""
    id, graces, interval = ordeal.id, ordeal.grace_by_con, ordeal.interval
    soonest: float = NEVER
    for member in members:
        body = member.body
        past_grace = body.clocks.get(id, 0) - graces[member.con] + _SLACK
        left = interval - (past_grace if past_grace < 0 else past_grace % interval)
        if left < soonest and not (body.suspended and suspended(member, id)):
            soonest = left
    return math.ceil(soonest / pace)


def run_clocks(ordeal: Ordeal, members: Sequence[Member], seconds: float) -> list[tuple[Ordeal, Member, int]]:
    """Advance these members' clocks, and return those for whom the ordeal falls due, with its count."""
    id, graces, interval = ordeal.id, ordeal.grace_by_con, ordeal.interval
    due = []
    for member in members:
        body = member.body
        if body.suspended and suspended(member, id):
            continue
        body.clocks[id] = endured = body.clocks.get(id, 0) + seconds
        if endured <= graces[member.con]:
            continue
        past_grace = endured - graces[member.con] + _SLACK
        if past_grace >= interval and past_grace % interval < seconds:
            body.counts[id] = number = int(past_grace // interval)
            due.append((ordeal, member, number))
    return due


def set_clock(member: Member, ordeal: Ordeal, seconds: float) -> None:
    """Set a clock, as if the member had been through every check up to it."""
    member.body.clocks[ordeal.id] = seconds
    if number := count(ordeal, member):
        member.body.counts[ordeal.id] = number


def change_con(member: Member, con: int, rules: Rulebook) -> None:
    """Set a member's Con. Once an ordeal's checks have begun, its next comes when it would have."""
    for id in member.body.counts:
        graces = rules.ordeals[id].grace_by_con
        member.body.clocks[id] += graces[con] - graces[member.con]
    member.con = con


def reconcile_clocks(member: Member, rules: Rulebook) -> None:
    """Fit a member's clocks to their Con and to the rules in force, so that no check is skipped."""
    body = member.body
    for by_ordeal in (body.clocks, body.counts, body.exposed_at, body.fed_for):
        for id in by_ordeal.keys() - rules.ordeals.keys():
            del by_ordeal[id]
    body.suspended.intersection_update(rules.ordeals)
    for id in body.clocks:
        ordeal, had = rules.ordeals[id], body.counts.pop(id, 0)
        seconds = body.clocks[id]
        if count(ordeal, member) > had:
            seconds = ordeal.grace_by_con[member.con] + had * ordeal.interval
        set_clock(member, ordeal, seconds)


def relieve(member: Member, ordeal: Ordeal) -> None:
    """Reset a member's clock."""
    body, id = member.body, ordeal.id
    body.clocks.pop(id, None)
    body.counts.pop(id, None)
    body.fed_for.pop(id, None)
    body.warned.discard(id)
    body.suspended.discard(id)
    if ordeal.rule.drowns or ordeal.rule.during == "under-water":
        body.rounds_drowned = 0
    if ordeal.short:
        relieve(member, ordeal.short)


def breathe_again(ctx: Context, member: Member, ordeal: Ordeal) -> None:
    """Reset the clock of a lack of air, and lift any exhaustion that goes with it."""
    relieve(member, ordeal)
    lifts = ordeal.rule.lifts and not member.body.dead
    if lifts and (event := ctx.harm.lift(member, [ordeal.id], MOST_EXHAUSTION)):
        ctx.emit(event)
        ctx.health_changed()


def end_scenes(ctx: Context, member: Member) -> None:
    """Take a member out of the water and into the air. The chill wears off in its own time."""
    for id in sorted(member.body.scenes.keys() - ctx.rules.exposures):
        breathe_again(ctx, member, ctx.rules.ordeals[id])
    member.body.scenes.clear()
