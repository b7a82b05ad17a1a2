"""Which vessel the party takes, and where its vehicles can go."""

from bot.rules.clock import day_of
from bot.rules.context import Context
from bot.rules.context.weather import climate_of, date_of, weather_of
from bot.rules.rulebook.schema.aids import LandVehicle
from bot.rules.state import Front, Ground, Member
from bot.rules.state.aids import Vehicle


def vessel_of(ctx: Context) -> str:
    """Return the id of the slowest vessel that the party has, or else the one in its settings.

    A crewed ship carries any boats, so they do not slow it.
    """
    if not ctx.journey.vehicles:
        return ctx.settings.vessel
    vessels = ctx.rules.tables.vessels
    own = [vessel.kind for vessel in own_vessels(ctx)]
    return min(own, key=lambda id: (not vessels[id].crewed, vessels[id].mph), default=ctx.settings.vessel)


def own_vessels(ctx: Context) -> list[Vehicle]:
    return [vehicle for vehicle in ctx.journey.vehicles if vehicle.kind in ctx.rules.tables.vessels]


def land_vehicles(ctx: Context) -> list[Vehicle]:
    return [vehicle for vehicle in ctx.journey.vehicles if vehicle.kind in ctx.rules.tables.vehicles]


def team_of(ctx: Context, vehicle: Vehicle) -> list[Member]:
    living = ctx.living.by_id
    return [living[id] for id in vehicle.team if id in living]


def hitched_to(vehicles: list[Vehicle]) -> set[int]:
    """Return the ids of the animals in these vehicles' teams."""
    return {id for vehicle in vehicles for id in vehicle.team}


def riding_in(ctx: Context, vehicle: Vehicle) -> list[Member]:
    return [member for member in ctx.living.members if member.mount in vehicle.team]


def can_cross(ctx: Context, row: LandVehicle, ground: Ground) -> bool:
    """Return whether a kind of vehicle can go over some ground today. Over water, it is taken aboard."""
    terrain = ctx.rules.tables.terrains[ground.terrain]
    if terrain.place == "water" or ground.terrain in row.terrains or (ground.road and "road" in row.terrains):
        return True
    return row.on_snow and terrain.place == "land" and is_frozen(ctx, ground.terrain)


def is_frozen(ctx: Context, terrain: str) -> bool:
    """Today's weather is known only where the party stands. Elsewhere it is the usual for the date."""
    if terrain == ctx.journey.ground.terrain:
        return ctx.weather.frozen
    date, rules = date_of(ctx.settings, day_of(ctx.journey.now)), ctx.rules
    usual = weather_of(Front(), date, rules.tables.terrains[terrain], climate_of(ctx.party), rules)
    return usual.frozen


def stuck_on(ctx: Context, ground: Ground) -> list[Vehicle]:
    """Return the vehicles that cannot go over some ground, or that have no team left to draw them."""
    rows = ctx.rules.tables.vehicles
    afloat = ctx.rules.is_afloat(ground)
    return [
        vehicle
        for vehicle in land_vehicles(ctx)
        if not (can_cross(ctx, rows[vehicle.kind], ground) and (afloat or team_of(ctx, vehicle)))
    ]
