"""Vehicles on the way: what the party does when one cannot go on, and how far it goes in a day."""

from collections import Counter
from dataclasses import dataclass

from bot.rules.clock import HOUR
from bot.rules.context import Context
from bot.rules.context.surroundings import base_pace, day_length, usual_speed
from bot.rules.context.vehicles import riding_in, stuck_on
from bot.rules.events.aids import HaltedForVehicles, VehiclesChanged
from bot.rules.prompts import Ruling
from bot.rules.state import Ground
from bot.rules.state.aids import Vehicle
from bot.rules.survival.loads import dropping_what_is_left


def miles_a_day(ctx: Context, ground: Ground) -> float | None:
    """Return how far the party goes in a day when fit and in calm air, or None if a vehicle sticks."""
    if ctx.journey.vehicles and stuck_on(ctx, ground):
        return None
    return base_pace(ctx, ground, usual_speed(ctx)) * day_length(ctx, ground) / HOUR


def counts_of(vehicles: list[Vehicle]) -> dict[str, int]:
    return dict(Counter(vehicle.kind for vehicle in vehicles))


def give_up(ctx: Context, vehicles: list[Vehicle]) -> None:
    """Take vehicles from the party. Their teams stay, and those who rode in them walk."""
    for vehicle in vehicles:
        for rider in riding_in(ctx, vehicle):
            rider.mount = None
            ctx.emit_change(rider, "on-foot")
        ctx.journey.vehicles.remove(vehicle)


@dataclass(slots=True, kw_only=True)
class VehicleRuling(Ruling):
    """Leave the vehicles that cannot go on, or halt to choose another way or wait for snow."""

    tag, choices = "vehicle", ("leave", "halt")

    def still_stands(self, ctx: Context) -> bool:
        return bool(stuck_on(ctx, ctx.journey.ground))

    def refusal(self, ctx: Context) -> str:
        return (
            "A vehicle cannot go on here. "
            "A GM must first choose to halt or to leave it, on the card or in /party status."
        )

    def settle(self, ctx: Context, choice: str) -> None:
        if choice == "halt":
            ctx.journey.task = None
            ctx.emit(HaltedForVehicles())
        elif stuck := stuck_on(ctx, ctx.journey.ground):
            ctx.emit(VehiclesChanged("left-behind", counts_of(stuck)))
            with dropping_what_is_left(ctx):
                give_up(ctx, stuck)
