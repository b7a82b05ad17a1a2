"""Warnings of loads that are too heavy, of too few seats afloat, and of ground that stops a vehicle."""

import math
from dataclasses import dataclass

from bot.rules.context import Context
from bot.rules.context.vehicles import can_cross, own_vessels, stuck_on, team_of
from bot.rules.forecast.way_ahead import grounds_ahead
from bot.rules.state import Ground
from bot.rules.survival.loads import capacity, load, usual_load, weight_of
from bot.rules.travel.vehicles import counts_of

PACK_ANIMAL = "mule"


@dataclass(frozen=True, slots=True)
class Overloaded:
    """So many more mules would carry what is `over`. So would the `vehicles`, with mules to draw them."""

    over: float
    mules: int
    vehicles: dict[str, int]


@dataclass(frozen=True, slots=True)
class Impassable:
    """The first ground on which these vehicles stick. The forecast takes it that they are left there."""

    vehicles: dict[str, int]
    ground: Ground
    teamless: bool


@dataclass(frozen=True, slots=True)
class Crowded:
    """The party's vessels have fewer `seats` than are `needed`. So many `more` of the largest would do."""

    needed: int
    seats: int
    more: int
    vessel: str


def least_capacity(ctx: Context) -> float:
    """Return what the party can carry over every part of the way ahead."""
    return min(capacity(ctx, ground) for ground in grounds_ahead(ctx))


def impassable(ctx: Context) -> list[Impassable]:
    if ctx.journey.vehicles:
        for ground in grounds_ahead(ctx):
            if stuck := stuck_on(ctx, ground):
                teamless = not any(team_of(ctx, vehicle) for vehicle in stuck)
                return [Impassable(counts_of(stuck), ground, teamless)]
    return []


def crowded(ctx: Context) -> list[Crowded]:
    """A party with no vessel of its own is taken to have as many as it needs."""
    rules, vessels = ctx.rules, ctx.rules.tables.vessels
    own = [vessel.kind for vessel in own_vessels(ctx)]
    seats_in = {kind: seats for kind in own if (seats := vessels[kind].seats)}
    if not own or seats_in.keys() != set(own):
        return []
    needed = sum(math.ceil(rules.bulk(member.size)) for member in ctx.living.members)
    seats, largest = sum(seats_in[kind] for kind in own), max(seats_in, key=seats_in.__getitem__)
    afloat = any(ctx.rules.is_afloat(ground) for ground in grounds_ahead(ctx))
    more = math.ceil((needed - seats) / seats_in[largest])
    return [Crowded(needed, seats, more, largest)] if afloat and more > 0 else []


def overloaded(ctx: Context) -> list[Overloaded]:
    over = load(ctx) - capacity(ctx, ctx.journey.ground)
    return [what_would_carry(ctx, over)] if over >= 1 else []


def what_would_carry(ctx: Context, over: float) -> Overloaded:
    """Count the mules, allowing for the skins and the food that each brings for itself."""
    tables = ctx.rules.tables
    supplies, mule = tables.supplies, tables.races[PACK_ANIMAL]
    food = supplies.starting_food_days * supplies.food * ctx.rules.needs[mule.size]
    its_own = weight_of(ctx, food, supplies.animal_carries if mule.carries is None else mule.carries)
    carries = usual_load(ctx.rules, PACK_ANIMAL, mule.size, True)
    mules = math.ceil(over / (carries - its_own)) if carries > its_own else 0
    grounds = grounds_ahead(ctx)
    holds = {
        id: row.team * (carries * tables.loads.draws - its_own) - row.weight
        for id, row in tables.vehicles.items()
        if not row.comes_with and all(can_cross(ctx, row, ground) for ground in grounds)
    }
    needed = {id: math.ceil(over / pounds) for id, pounds in holds.items() if pounds > 0}
    fewest = min(needed, key=needed.__getitem__, default=None)
    return Overloaded(over, mules, {fewest: needed[fewest]} if fewest and mules > 1 else {})
