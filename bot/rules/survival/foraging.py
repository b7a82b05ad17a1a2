"""Hunting, gathering and finding water."""

from typing import Literal, get_args

from bot.rules.clock import day_of, next_hour
from bot.rules.context import Context
from bot.rules.context.aids import helping, is_up
from bot.rules.context.pace import going
from bot.rules.context.surroundings import surroundings
from bot.rules.dice import ability_modifier
from bot.rules.events.members import Foraged, Roller
from bot.rules.facts import Cause, Challenge, Consequences, Supply
from bot.rules.rulebook import SICK
from bot.rules.state import WHOLE, Member
from bot.rules.survival.challenges import challenge, condition
from bot.rules.survival.checks import check_for
from bot.rules.survival.consequences import resolve
from bot.rules.survival.harm import announce

Method = Literal["hunt", "gather", "water"]
METHODS: tuple[Method, ...] = get_args(Method)


def supply_of(method: Method) -> Supply:
    return "water" if method == "water" else "food"


def _today(ctx: Context) -> int:
    """Number the days from the hour of setting out, so that a night march is one day's foraging."""
    return day_of(next_hour(ctx.journey.now, ctx.settings.set_out))


def obstacle(ctx: Context, member: Member, method: Method) -> str | None:
    """Return why a member cannot forage now, if they cannot."""
    if member.is_animal:
        return f"{member.name} is an animal, and cannot forage for the party."
    if member.body.scenes or not is_up(ctx, member):
        return f"{member.name} is in no state to forage."
    if member.body.foraged_on == _today(ctx):
        return f"{member.name} has already foraged today. Each member may forage once a day."
    if ctx.rules.paces and (how := going(ctx)) and not how.pace.allows_foraging:
        return f"Nobody can forage at a {how.name} pace. A GM can slow down with /travel pace."
    if method == "water":
        here = surroundings(ctx)
        if here.watered:
            return "Water is at hand here, so the skins are already full."
        return "There is no fresh water to find on the open sea." if here.terrain.at_sea else None
    if any(effect.barren for effect in ctx.journey.effects):
        return "No food can be found here today."
    return None


def could_drop(ctx: Context, member: Member) -> bool:
    """Return whether one failure at hunting or gathering could make a member collapse."""
    worst = ctx.rules.tables.foraging.damage.most
    return not ctx.rules.rule_set.forage and ctx.harm.could_collapse(member, worst)


def best_method(member: Member) -> Method:
    return "hunt" if member.animal is not None and member.animal > ability_modifier(member.wis) else "gather"


def foraging_challenge(ctx: Context, method: Method) -> Challenge:
    rules, rule = ctx.rules, ctx.rules.tables.foraging
    terrain = rules.tables.terrains[ctx.journey.ground.terrain]
    dc = terrain.forage_dc if rules.rule_set.terrain_dcs else rule.dc
    if method == "water" or rules.rule_set.forage:
        return challenge(rules, Cause(method), "survival", dc, Consequences())
    stakes = Consequences(rule.damage, conditions=(condition(rules, SICK),), on_miss_by=rule.harm_on_miss_by)
    return challenge(rules, Cause(method), method, dc, stakes)


def forage(ctx: Context, member: Member, method: Method, by: Roller, face: int | None = None) -> None:
    """Roll for one member. What they find goes to the common pool, and the next period is slow."""
    journey, tables, supply = ctx.journey, ctx.rules.tables, supply_of(method)
    member.body.foraged_on = _today(ctx)
    journey.foraging = ctx.period
    if ctx.calm:  # a forecast counts on no find
        return
    if resolve(ctx, member, check_for(ctx, member, foraging_challenge(ctx, method)), by, face).passed:
        amount = _amount_found(ctx, member, supply)
        if supply == "food" and any(journey.ground.terrain in a.at_home_in for a in helping(ctx, member)):
            amount *= tables.foraging.at_home
        journey.pool(supply).amount += round(amount * WHOLE)
        ctx.emit(Foraged(member.id, member.name, supply, amount))
    announce(ctx, member)


def _amount_found(ctx: Context, member: Member, supply: Supply) -> float:
    """Return pounds or gallons."""
    tables, purpose = ctx.rules.tables, f"{supply} found"
    if dice := ctx.rules.rule_set.forage:
        return max(1, ctx.total(member.id, purpose, dice) + ability_modifier(member.wis))
    if supply == "water":
        return ctx.total(member.id, purpose, tables.foraging.water)
    return ctx.total(member.id, purpose, tables.foraging.food) * tables.supplies.food
