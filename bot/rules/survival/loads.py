"""What the supplies weigh, and what the party can carry. Weights are in pounds."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from bot.rules.context import Context
from bot.rules.context.vehicles import hitched_to, land_vehicles, own_vessels, stuck_on, team_of
from bot.rules.events.journey import SuppliesLost
from bot.rules.rulebook import Rulebook
from bot.rules.state import WHOLE, Ground, Member
from bot.rules.state.aids import Vehicle
from bot.rules.survival.supplies import kit


def weight_of(ctx: Context, food: float, water: float) -> float:
    return food + water * ctx.rules.tables.loads.water


def load(ctx: Context) -> float:
    """Return the weight of the supplies. What will lapse is used up on the spot, and is left out."""
    return weight_of(ctx, ctx.journey.food.lasting / WHOLE, ctx.journey.water.lasting / WHOLE)


@lru_cache(maxsize=256)
def usual_load(rules: Rulebook, race: str, size: str, animal: bool) -> float:
    loads, row = rules.tables.loads, rules.race(race)
    if row and row.load is not None:
        return row.load
    return loads.animal.get(size, loads.animal["medium"]) if animal else loads.person


def _own_load(ctx: Context, member: Member) -> float:
    if member.load is not None:
        return member.load
    return usual_load(ctx.rules, member.race, member.size, member.is_animal)


def _kit_weight(ctx: Context, member: Member) -> float:
    """Anyone can carry their own skins and starting food, unless their load was set."""
    food, water = kit(ctx, member)
    return weight_of(ctx, food / WHOLE, water / WHOLE) if member.load is None else 0


def _riders(ctx: Context) -> dict[int | None, float]:
    """Return the weight of the rider on each mount."""
    weights = ctx.rules.tables.loads.rider
    return {m.mount: weights.get(m.size, weights["medium"]) for m in ctx.living.members if m.mount}


def vehicle_holds(ctx: Context, vehicle: Vehicle) -> float:
    """Return the supplies that a vehicle takes. On land it is what its team draws, less it and its riders."""
    tables = ctx.rules.tables
    if vessel := tables.vessels.get(vehicle.kind):
        return math.inf if vessel.cargo is None else vessel.cargo
    team, riders = team_of(ctx, vehicle), _riders(ctx)
    drawn = sum(_own_load(ctx, animal) * tables.loads.draws - riders.get(animal.id, 0) for animal in team)
    return max(0, drawn - tables.vehicles[vehicle.kind].weight)


def _on_land(ctx: Context, vehicles: list[Vehicle]) -> float:
    riders, hitched = _riders(ctx), hitched_to(vehicles)
    on_backs = sum(
        max(_own_load(ctx, member) - riders.get(member.id, 0), _kit_weight(ctx, member))
        for member in ctx.living.members
        if member.id not in hitched
    )
    return on_backs + sum(vehicle_holds(ctx, vehicle) for vehicle in vehicles)


def capacity(ctx: Context, ground: Ground) -> float:
    """Return what the party can carry over some ground. Afloat, there may be no limit."""
    stuck = stuck_on(ctx, ground)
    on_land = _on_land(ctx, [vehicle for vehicle in land_vehicles(ctx) if vehicle not in stuck])
    if not ctx.rules.is_afloat(ground):
        return on_land
    vessels = own_vessels(ctx) or [Vehicle(ctx.settings.vessel)]
    return on_land + sum(vehicle_holds(ctx, each) for each in vessels)


@contextmanager
def dropping_what_is_left(ctx: Context) -> Iterator[None]:
    """Drop what the party cannot take on, once members or vehicles have been left behind on land.

    The water in their skins goes. Then the rest is cut to fit, and the full skins are kept. A party that its
    GM has let carry too much keeps the same share too much.
    """
    journey, could_carry, skins = ctx.journey, _on_land(ctx, land_vehicles(ctx)), ctx.living.carries
    overloaded_by = max(1, load(ctx) / could_carry) if could_carry else 1
    yield
    in_skins = min(journey.water.lasting, round(ctx.living.carries * WHOLE))
    water = min(journey.water.lasting - in_skins, round((skins - ctx.living.carries) * WHOLE))
    loose_water = journey.water.lasting - in_skins - water
    loose = weight_of(ctx, journey.food.lasting / WHOLE, loose_water / WHOLE)
    room = _on_land(ctx, land_vehicles(ctx)) * overloaded_by - weight_of(ctx, 0, in_skins / WHOLE)
    share = 1 - max(0, room) / loose if loose > max(0, room) else 0
    food, water = math.ceil(journey.food.lasting * share), water + math.ceil(loose_water * share)
    food, water = min(food, journey.food.lasting), min(water, journey.water.lasting)
    if food or water:
        journey.food.amount -= food
        journey.water.amount -= water
        ctx.emit(SuppliesLost(food / WHOLE, water / WHOLE))
