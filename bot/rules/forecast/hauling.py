"""Warnings of loads that are too heavy, of too few seats afloat, and of ground that stops a vehicle."""

import math
from dataclasses import dataclass
from itertools import pairwise

from bot.rules.clock import DAY
from bot.rules.context import Context
from bot.rules.context.surroundings import has_water
from bot.rules.context.vehicles import can_cross, own_vessels, stuck_on, team_of, vessel_of
from bot.rules.forecast.calm import Forecast
from bot.rules.forecast.provisions import has_grazing, is_hot_on_the_way
from bot.rules.forecast.way_ahead import grounds_ahead, legs_ahead
from bot.rules.rulebook.schema.creatures import Race
from bot.rules.state import Ground
from bot.rules.survival.loads import capacity, load, usual_load, weight_of
from bot.rules.travel.vehicles import counts_of

PACK_ANIMAL, DESERT_ANIMAL = "mule", "camel"


@dataclass(frozen=True, slots=True)
class Overloaded:
    """So many `more` animals or vessels would carry what is `over`. So would `vehicles` with a `team`.

    There may be neither, on a route where an animal needs all that it can carry.
    """

    over: float
    more: dict[str, int]
    vehicles: dict[str, int]
    team: str = PACK_ANIMAL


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


def overloaded(ctx: Context, ahead: Forecast) -> list[Overloaded]:
    over = load(ctx) - capacity(ctx, ctx.journey.ground)
    if over < 1:
        return []
    if ctx.rules.is_afloat(ctx.journey.ground) and (cargo := ctx.rules.tables.vessels[vessel_of(ctx)].cargo):
        return [Overloaded(over, {vessel_of(ctx): math.ceil(over / cargo)}, {})]
    return [_what_would_carry(ctx, ahead, over)]


def crosses_desert(ctx: Context) -> bool:
    return any(ctx.rules.tables.terrains[ground.terrain].parching for ground in grounds_ahead(ctx))


def _what_would_carry(ctx: Context, ahead: Forecast, over: float) -> Overloaded:
    """Count the animals of the kind that has most room left beside its own supplies."""
    tables, kinds = ctx.rules.tables, [PACK_ANIMAL, DESERT_ANIMAL] if crosses_desert(ctx) else [PACK_ANIMAL]
    carries = {kind: usual_load(ctx.rules, kind, tables.races[kind].size, True) for kind in kinds}
    its_own = {kind: _own_supplies(ctx, ahead, tables.races[kind]) for kind in kinds}
    kind = max(kinds, key=lambda each: carries[each] - its_own[each])
    room, grounds = carries[kind] - its_own[kind], grounds_ahead(ctx)
    count = math.ceil(over / room) if room > 0 else 0
    holds = {
        id: row.team * (carries[kind] * tables.loads.draws - its_own[kind]) - row.weight
        for id, row in tables.vehicles.items()
        if not row.comes_with and all(can_cross(ctx, row, ground) for ground in grounds)
    }
    needed = {id: math.ceil(over / pounds) for id, pounds in holds.items() if pounds > 0}
    fewest = min(needed, key=needed.__getitem__, default=None)
    vehicles = {fewest: needed[fewest]} if fewest and count != 1 else {}
    return Overloaded(over, {kind: count} if count else {}, vehicles, kind)


def _own_supplies(ctx: Context, ahead: Forecast, animal: Race) -> float:
    """Return the weight of what an animal brings for itself, or of what it needs on the route if more."""
    rules, supplies = ctx.rules, ctx.rules.tables.supplies
    barren, dry = (days and days + 1 for days in _days_without(ctx, ahead))  # with a day to spare
    thirsty = dry - rules.guards(tuple(animal.traits)).water_reserve / DAY
    a_day = supplies.water * (supplies.hot_water if is_hot_on_the_way(ctx) else 1) * rules.needs[animal.size]
    food = max(supplies.starting_food_days, barren) * supplies.food * rules.needs[animal.size]
    skins = supplies.animal_carries if animal.carries is None else animal.carries
    return weight_of(ctx, food, max(skins, thirsty * a_day))


def _days_without(ctx: Context, ahead: Forecast) -> tuple[float, float]:
    """Return the days ahead that have no grazing, and the most in a row that have no water."""
    barren = dry = driest = 0
    for leg, (start, end) in zip(legs_ahead(ctx), pairwise([ctx.journey.now, *ahead.arrivals]), strict=False):
        watered = has_water(leg.ground, ctx.rules)
        if not (watered and has_grazing(ctx, leg.ground.terrain)):
            barren += end - start
        dry = 0 if watered else dry + end - start
        driest = max(driest, dry)
        if leg.watering:
            dry = 0
    return barren / DAY, driest / DAY
