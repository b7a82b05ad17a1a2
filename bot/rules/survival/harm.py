"""Dealing damage, and noticing what it has done to a member."""

from bot.rules.context import Context
from bot.rules.context.exhaustion import level_of
from bot.rules.context.harm_model import COLLAPSED, EXHAUSTED, OTHER
from bot.rules.context.subdual import is_staggered
from bot.rules.dice import Amount
from bot.rules.events.members import ConditionGained, Harmed, Protected
from bot.rules.facts import Cause, Condition
from bot.rules.state import Member

FALL, INJURY = Cause("fall"), Cause(OTHER)
# Gear can ease each of these rolls alone, but halves their harm as one threat, "foraging".
FORAGING = ("hunt", "gather")


def hurt(ctx: Context, member: Member, amount: Amount, cause: Cause, subdual_as: str | None = None) -> None:
    """Roll damage against a member: ordinary damage, or subdual damage that heals as that source's does."""
    body, rules = member.body, ctx.rules
    threat = "foraging" if not cause.name and cause.threat in FORAGING else cause.threat
    faces = ctx.faces(member.id, f"{threat} damage", amount.count, amount.sides)
    points = sum(faces) + amount.plus
    halved_by = rules.guards(member.tags).halves.get(threat)
    if halved_by:
        points //= 2
    ctx.emit(
        harm := Harmed(member.id, member.name, cause, amount, faces, points, bool(subdual_as), halved_by)
    )
    body.last_harm = cause
    if subdual_as is None:
        _wound(ctx, member, points, cause)
    elif points:
        ctx.harm.take(member, points, subdual_as)
        body.winded |= subdual_as in rules.efforts
    if not ctx.imagined:  # the rest is only told
        hp = max(member.hp, 0) if rules.edition.heals_from_zero else member.hp
        harm.left = hp - sum(body.subdual.values()) if subdual_as else hp
        if points:
            announce_staggering(ctx, member)
    ctx.health_changed()
    ctx.spend(1 + amount.count / 20)


def announce_staggering(ctx: Context, member: Member) -> None:
    """Say so if harm has just left a member staggered, which one point more or less would end."""
    if member.body.subdual and is_staggered(member):
        ctx.emit_change(member, "staggered")


def _wound(ctx: Context, member: Member, points: int, cause: Cause) -> None:
    body = member.body
    fit_ordeal_wounds(member)
    body.wounds += points
    ctx.harm.fit_hit_points(member)
    if points:
        body.resting_for = 0
        if (ordeal := ctx.rules.ordeals.get(cause.threat)) and ordeal.cause == cause:
            body.ordeal_wounds[ordeal.id] = body.ordeal_wounds.get(ordeal.id, 0) + points


def fit_ordeal_wounds(member: Member) -> None:
    """Keep the ordeals' share of the wounds within the whole, which a GM may have lowered."""
    body, room = member.body, member.body.wounds
    for id, points in body.ordeal_wounds.copy().items():
        body.ordeal_wounds[id] = kept = min(points, room)
        room -= kept
        if not kept:
            del body.ordeal_wounds[id]


def fall(ctx: Context, member: Member, feet: int) -> None:
    rule = ctx.rules.falling
    if steps := feet // rule.every_feet:
        hurt(ctx, member, rule.damage.grown(rule.growth, min(steps, rule.most_steps or steps)), FALL)
    else:
        ctx.emit_change(member, "landed-unhurt")


def afflict(ctx: Context, member: Member, condition: Condition) -> None:
    """Give a member a condition. A second bout restarts its time."""
    member.body.conditions[condition.id] = ctx.journey.now + condition.lasts
    ctx.emit(ConditionGained(member.id, member.name, condition))


def exhaust(ctx: Context, member: Member, levels: int, cause: Cause) -> None:
    """Add levels of exhaustion. When they become serious, even an unattended clock stops."""
    rule, before = ctx.rules.exhaustion, level_of(member)
    if event := ctx.harm.exhaust(member, levels, cause):
        member.body.last_harm = cause
        ctx.emit(event)
        ctx.health_changed()
        if rule and before < rule.serious_at <= level_of(member) and _stops_the_clock(ctx, member):
            stop = ctx.journey.stop  # the graver reason stands, whoever rolled first
            ctx.stop_clock("badly-exhausted", overrides=stop is not None and stop.reason == "exhausted")


def _stops_the_clock(ctx: Context, member: Member) -> bool:
    return member.kind == "character" or ctx.settings.stop_for_hirelings


def tire(ctx: Context, member: Member) -> None:
    if event := ctx.harm.tire(member):
        ctx.emit(event)
        ctx.health_changed()


def unprotected(ctx: Context, members: list[Member], cause: Cause) -> list[Member]:
    """Return the members whom a threat reaches, and say who is protected, and by what."""
    reached, rules = [], ctx.rules
    for member in members:
        if guard := rules.guards(member.tags).negates.get(cause.threat):
            ctx.emit(Protected(member.id, member.name, cause.name, guard))
        else:
            reached.append(member)
    return reached


def announce(ctx: Context, member: Member) -> None:
    """Say so, and stop the clock, once each time that a member becomes exhausted or collapses."""
    body, stage = member.body, ctx.harm.stage(member)
    was, body.stage = body.stage, stage
    if stage == was:
        return
    ctx.health_changed()
    if stage < was:
        ctx.emit_change(member, "back-up" if was == COLLAPSED else "no-longer-exhausted")
        return
    ctx.emit_change(member, "exhausted" if stage == EXHAUSTED else "collapsed")
    task = ctx.journey.task
    if not _stops_the_clock(ctx, member):
        return
    if stage == COLLAPSED:
        ctx.stop_clock("collapsed", overrides=True)
    elif task and not task.unattended:
        ctx.stop_clock("exhausted")
