"""Whom the air and the land itself reach, and how fast."""

from collections.abc import Collection

from bot.rules.context import Context
from bot.rules.rulebook import Ordeal, Rulebook
from bot.rules.rulebook.schema.travel import AirRank
from bot.rules.state import Member
from bot.rules.survival.harm import unprotected
from bot.rules.survival.ordeals import Pressure
from bot.rules.survival.supplies import is_out


def air_ordeal(rules: Rulebook, rank: AirRank, terrain: str, sky: str) -> Ordeal | None:
    """Return the ordeal that air of this rank brings, if it does harm here."""
    if not rank.danger:
        return None
    ordeal = rules.the("heat" if rank.danger > 0 else "cold")
    only_in = ordeal.rule.first_rank_only_in
    if only_in is not None and abs(rank.danger) == 1 and terrain not in only_in and sky not in only_in:
        return None
    return ordeal


def air_ordeal_here(ctx: Context, rank: AirRank, sky: str) -> Ordeal | None:
    """Return the ordeal that such air brings to the party as it is now, with or without water to drink."""
    ordeal = air_ordeal(ctx.rules, rank, ctx.journey.ground.terrain, sky)
    return None if ordeal and ordeal.rule.only_without_water and not is_out(ctx, "water") else ordeal


def air_pressure(ctx: Context, rank: AirRank, sky: str, inside: Collection[int]) -> Pressure | None:
    """Return the pressure of the air on those who are out in it without protection."""
    ordeal = air_ordeal_here(ctx, rank, sky)
    if ordeal is None:
        return None
    in_water = ctx.rules.the("cold-water").id
    members = [
        member
        for member in _reached(ctx, ordeal)
        if in_water not in member.body.scenes and member.id not in inside
    ]
    return (ordeal, members, pace_of(ordeal, rank.interval)) if members else None


def terrain_ordeals(ctx: Context) -> list[Ordeal]:
    """Return the ordeals of the land itself, such as altitude, from which no shelter helps."""
    terrain = ctx.journey.ground.terrain
    return [ordeal for ordeal in ctx.rules.during["terrain"] if terrain in ordeal.rule.terrains]


def terrain_pressures(ctx: Context) -> list[Pressure]:
    return [(ordeal, _reached(ctx, ordeal), 1) for ordeal in terrain_ordeals(ctx)]


def _reached(ctx: Context, ordeal: Ordeal) -> list[Member]:
    """Return whom an ordeal reaches, and the first time in an order, say who is protected."""
    if ordeal.id not in ctx.protection_told:
        ctx.protection_told.add(ordeal.id)
        unprotected(ctx, ctx.living.members, ordeal.cause)
    return ctx.living.open_to(ordeal.id)


def pace_of(ordeal: Ordeal, interval: int) -> float:
    """A change of rank keeps the clock and changes its pace."""
    return ordeal.interval / interval if ordeal.rule.paced else 1
