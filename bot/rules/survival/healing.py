"""What may heal, and healing it: by the hour, by a night's rest, or by magic."""

from collections.abc import Collection

from bot.rules.clock import DAY, HOUR, NEVER
from bot.rules.context import Context
from bot.rules.context.surroundings import surroundings
from bot.rules.context.watches import end_of_rest
from bot.rules.events.members import Recovered
from bot.rules.state import Member
from bot.rules.survival.exposure import air_ordeal_here, terrain_ordeals
from bot.rules.survival.harm import announce, fit_ordeal_wounds


def heal_wounds(ctx: Context, member: Member, points: int, unhealing: Collection[str]) -> int:
    """Restore hit points, except those lost to these ordeals, and return how many."""
    body, had = member.body, member.hp
    fit_ordeal_wounds(member)
    stays = sum(wounds for id, wounds in body.ordeal_wounds.items() if id in unhealing)
    body.wounds -= min(points, body.wounds - stays)
    ctx.harm.fit_hit_points(member)
    healed = left = member.hp - had
    for id in sorted(body.ordeal_wounds.keys() - unhealing):
        part = min(left, body.ordeal_wounds[id])
        body.ordeal_wounds[id] -= part
        left -= part
    fit_ordeal_wounds(member)
    return healed


def exposures_now(ctx: Context, member: Member) -> set[str]:
    """Return the exposures that a member is in at this instant. Their harm does not heal, even by magic."""
    journey, body, here = ctx.journey, member.body, surroundings(ctx)
    ordeals = terrain_ordeals(ctx)
    air = air_ordeal_here(ctx, here.rank, here.sky)
    in_camp = journey.resting_for > 0  # which may have kept the air off
    if air and (not in_camp or body.exposed_at.get(air.id) == journey.now):
        ordeals.append(air)
    ids = {ordeal.id for ordeal in ordeals} | body.scenes.keys()
    return (ids & ctx.rules.exposures) - ctx.rules.guards(member.tags).negates.keys()


def _heals_naturally(ctx: Context, member: Member, source: str) -> bool:
    """Return whether the harm from a source was free to heal in the time that has just passed."""
    body, rules = member.body, ctx.rules
    if source in rules.efforts:
        return not body.winded
    if source in rules.supply_of:
        return source not in body.clocks
    return body.exposed_at.get(source) != ctx.journey.now


def heal_with_time(ctx: Context, member: Member, seconds: int) -> None:
    harm, sources = ctx.harm, []
    for source in harm.sources(member):
        if _heals_naturally(ctx, member, source):
            sources.append(source)
    if not sources:
        return
    sources.sort()
    healed = harm.heal_with_time(member, seconds, sources)
    if healed and not ctx.imagined:
        ctx.healed_with_time[member.id] += healed
    if member.body.stage:
        announce(ctx, member)
    if not harm.sources(member):
        ctx.health_changed()
        _emit_recovery(ctx, member)


def seconds_until_healing(ctx: Context, member: Member) -> int:
    """Harm that cannot heal stays part of the way through its hour, which would never come any nearer."""
    left, sources = ctx.harm.seconds_until_healing(member), ctx.harm.sources(member)
    if left >= HOUR or any(_heals_naturally(ctx, member, source) for source in sources):
        return left
    has_just_ended = ctx.rules.exposures.intersection(sources) - exposures_now(ctx, member)
    return left if has_just_ended else HOUR


def emit_recoveries(ctx: Context) -> None:
    """Sum up the healing that came hour by hour and is not over. An event for each step would be too many."""
    if ctx.healed_with_time:
        for member in ctx.journey.members:
            _emit_recovery(ctx, member)


def _emit_recovery(ctx: Context, member: Member) -> None:
    if points := ctx.healed_with_time.pop(member.id, 0):
        ctx.emit(Recovered(member.id, member.name, subdual=points))


def seconds_until_rest_ends(ctx: Context, member: Member) -> int:
    """A rest heals after a sleep's length without fresh harm, and at most once in a day."""
    body = member.body
    if not (body.wounds or body.exhaustion):
        return NEVER
    now, rule, sleep = ctx.journey.now, ctx.rules.exhaustion, ctx.rules.tables.travel.sleep
    once_a_day = body.healed_at + DAY - now if body.healed_at else 0
    if rule is None:
        return max(sleep - body.resting_for, once_a_day)
    if member.hp <= 0:  # a long rest cannot begin before they wake
        return rule.wakes_after - body.resting_for
    return max(end_of_rest(ctx, member, now - body.resting_for, sleep, rule.on_watch) - now, once_a_day)


def rest(ctx: Context, member: Member, seconds: int) -> None:
    """Add to a wounded or exhausted member's rest, and heal them if that completes it."""
    body, edition = member.body, ctx.rules.edition
    body.resting_for += seconds
    if seconds_until_rest_ends(ctx, member) > 0:
        return
    body.resting_for = 0
    if ctx.rules.exhaustion and member.hp <= 0:
        body.wounds = member.max_hp - 1
        ctx.emit_change(member, "woke")
        announce(ctx, member)
        return
    if body.exhaustion:
        _shed_a_level(ctx, member)
    most = (
        body.wounds if edition.rest_heals_all else edition.rest_flat + edition.rest_per_level * member.level
    )
    unhealing = [id for id in body.ordeal_wounds if not _heals_naturally(ctx, member, id)]
    if healed := heal_wounds(ctx, member, most, unhealing):
        body.healed_at = ctx.journey.now
        ctx.emit(Recovered(member.id, member.name, points=healed))
        announce(ctx, member)


def _shed_a_level(ctx: Context, member: Member) -> None:
    """Remove the level of exhaustion that a long rest does."""
    rules, body = ctx.rules, member.body
    if rules.exhaustion and rules.exhaustion.rest_needs_rations and _went_without(ctx, member):
        return
    sources = [source for source in sorted(body.exhaustion) if _heals_naturally(ctx, member, source)]
    if event := ctx.harm.lift(member, sources, 1):
        body.healed_at = ctx.journey.now
        ctx.emit(event)
        ctx.health_changed()
        announce(ctx, member)


def _went_without(ctx: Context, member: Member) -> bool:
    """Return whether a member has had no food, or no water, for a day, which is how long a ration lasts."""
    for supply, ordeal in ctx.rules.want.items():
        pool = ctx.journey.pool(supply)
        if member.body.clocks.get(ordeal.id, 0) >= DAY and not (pool.amount and pool.ration):
            return True
    return False
