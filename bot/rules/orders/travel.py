"""Orders that move the party, or say where it is going."""

from dataclasses import dataclass, replace

from bot.rules.bounds import MOST_DAYS
from bot.rules.clock import DAY, HOUR, NEVER, how_long
from bot.rules.context import Context
from bot.rules.context.surroundings import surroundings
from bot.rules.engine import Order
from bot.rules.events.exploring import StayedInHex
from bot.rules.events.journey import Occurred, RouteSet
from bot.rules.refusal import Refusal
from bot.rules.state import Route, Shelter, Task, Until
from bot.rules.survival import recovery
from bot.rules.survival.ordeals import seconds_of_grace
from bot.rules.travel import climate
from bot.rules.travel.legs import enter, terrain_entered
from bot.rules.travel.routes import read_ground, read_route
from bot.rules.words import listed

NOBODY_CAN_WALK = "Nobody is on their feet, so the party cannot travel. Camp, or heal someone."


def require_free_clock(ctx: Context) -> None:
    """Refuse while a roll or a ruling is outstanding."""
    if ctx.journey.waiting:
        raise Refusal(ctx.journey.asked[0].refusal(ctx))


def _require_no_scene(ctx: Context) -> None:
    if ctx.journey.in_scene:
        raise Refusal("Someone is still in the water or without air. End that first with /survival rescue.")


def begin(ctx: Context, task: Task) -> None:
    """Take up a task in place of any that was stopped."""
    journey = ctx.journey
    require_free_clock(ctx)
    if not ctx.living.members:
        raise Refusal(
            "The party has no living members. Players join with /party join, and a GM can use /party add."
        )
    if task.kind != "scene":
        _require_no_scene(ctx)
    if task.kind in ("camp", "scene"):
        journey.rolled_once.clear()
    elif not ctx.marchers.able:
        raise Refusal(NOBODY_CAN_WALK)
    else:
        journey.route = journey.route_ahead
        if journey.exploration and journey.route is None:
            ctx.emit(StayedInHex(str(journey.exploration.at)))
    task.ends = journey.now + MOST_DAYS * DAY
    journey.task = task
    journey.close(journey.stop)


@dataclass(frozen=True)
class Advance(Order):
    """The next period, camping first if the day's walking is done."""

    label, undo_kind = "advance the party", "march"
    hours: int | None = None
    until: Until | None = None
    unattended: bool = False

    def apply(self, ctx: Context) -> None:
        if self.hours and self.until:
            raise Refusal("Give hours or until, not both.")
        if self.until == "arrival" and ctx.journey.route_ahead is None:
            if ctx.journey.exploration:
                raise Refusal("There is nowhere to arrive. Set a course first with /travel go.")
            raise Refusal("There is nowhere to arrive. Set a route first with /travel route.")
        if self.until:
            seconds = DAY if self.until == "camp" else NEVER
        else:
            seconds = self.hours * HOUR if self.hours else ctx.period
        begin(ctx, Task("advance", seconds, self.until, self.unattended))


@dataclass(frozen=True)
class Push(Order):
    """Travel on without camping."""

    label, undo_kind = "order a push", "march"
    hours: int

    def apply(self, ctx: Context) -> None:
        begin(ctx, Task("push", self.hours * HOUR))


@dataclass(frozen=True)
class Hustle(Order):
    label, undo_kind = "order a hustle", "march"
    hours: int

    def apply(self, ctx: Context) -> None:
        if surroundings(ctx).vessel:
            raise Refusal("Nobody can hustle aboard a vessel. Use /travel push to go on for longer.")
        if ctx.rules.paces and (obstacle := obstacle_to_gallop(ctx, self.hours)):
            raise Refusal(obstacle)
        begin(ctx, Task("hustle", self.hours * HOUR))


def obstacle_to_gallop(ctx: Context, hours: int) -> str | None:
    """Where there are paces, only mounts go at double speed, and only for the day's free time."""
    gallop, walkers = ctx.rules.the("hustling"), ctx.marchers.walkers
    if on_foot := [member.name for member in walkers if not member.is_animal]:
        return (
            f"Only riders can gallop, and that would leave {listed(on_foot, 4)} behind. "
            "On foot, choose a fast pace with /travel pace."
        )
    if any(seconds_of_grace(gallop, member) < hours * HOUR for member in walkers):
        return f"Mounts can gallop for only {how_long(gallop.rule.grace)} in a day."
    return None


@dataclass(frozen=True)
class Camp(Order):
    """Rest for some hours, or until it is time to set out."""

    label, undo_kind = "make camp", "march"
    hours: int | None = None
    shelter: Shelter | None = None

    def apply(self, ctx: Context) -> None:
        seconds = self.hours * HOUR if self.hours else recovery.morning(ctx) - ctx.journey.now
        begin(ctx, Task("camp", seconds, shelter=self.shelter))


@dataclass(frozen=True)
class GoOn(Order):
    """Restart a clock that stopped for the GM."""

    label, undo_kind = "restart the clock", "march"

    def apply(self, ctx: Context) -> None:
        journey = ctx.journey
        if journey.stop is None:
            raise Refusal("The clock is not stopped.")
        if journey.task:
            begin(ctx, journey.task)
        else:
            require_free_clock(ctx)
            _require_no_scene(ctx)
            journey.close(journey.stop)
            ctx.emit(Occurred("can-go-on"))


@dataclass(frozen=True)
class SetTerrain(Order):
    label = "change the terrain"
    terrain: str
    road: bool | None = None
    water: bool | None = None

    def apply(self, ctx: Context) -> None:
        journey, ground = ctx.journey, read_ground(self.terrain, ctx.rules)
        if self.road and ctx.rules.is_afloat(ground):
            raise Refusal("A road cannot run over water.")
        ground.road = ground.road or (bool(self.road) and ground.terrain != "road")
        ground.water = ground.water if self.water is None else self.water
        if route := journey.route_ahead:
            route.leg.ground = replace(ground)
        journey.at_watering = False
        changed = enter(ctx, ground)
        ctx.emit(terrain_entered(ctx, new=changed))
        climate.fit_to_the_way(ctx)
        if changed and journey.begun:
            ctx.emit(Occurred("environment-roll-due"))


def means_no_route(typed: str) -> bool:
    return typed.strip().casefold() in ("clear", "none")


def drop_march_to_arrival(ctx: Context) -> None:
    """An order to travel until arrival was given for one route, and does not carry over to the next."""
    if (task := ctx.journey.task) and task.until == "arrival":
        ctx.journey.task = None


@dataclass(frozen=True)
class SetRoute(Order):
    """Lay a route from where the party stands, or clear it."""

    label = "set the route"
    legs: str

    def apply(self, ctx: Context) -> None:
        journey = ctx.journey
        drop_march_to_arrival(ctx)
        if means_no_route(self.legs):
            journey.route = None
            ctx.emit(Occurred("route-cleared"))
            climate.fit_to_the_way(ctx)
            return
        reading = read_route(self.legs, ctx)
        journey.route = Route(reading.legs)
        assumed = [part[:60] for part in reading.assumed]
        unused = list(dict.fromkeys(word[:60] for word in reading.unused))
        ctx.emit(RouteSet(len(reading.legs), journey.route.miles, assumed, unused))
        enter(ctx, replace(reading.legs[0].ground))
        climate.fit_to_the_way(ctx, by_route=True)
