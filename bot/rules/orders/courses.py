"""Orders for a party on a map: where it goes, and where it is."""

from dataclasses import dataclass

from bot.rules.context import Context
from bot.rules.context.chart import exploration_of, world_map
from bot.rules.context.roster import played_by
from bot.rules.engine import Order
from bot.rules.events.exploring import CourseSet, VoteClosed, Voted
from bot.rules.hexes import Direction, Hex
from bot.rules.hexes.hex_set import LONGEST_CHAIN
from bot.rules.orders.travel import Advance, SetRoute, drop_march_to_arrival, means_no_route
from bot.rules.refusal import Refusal
from bot.rules.travel import climate
from bot.rules.travel.courses import placing, votes
from bot.rules.travel.courses.destinations import Waypoint, read_waypoints
from bot.rules.travel.courses.following import find_the_way_again, set_course
from bot.rules.travel.courses.planning import quickest_way
from bot.rules.travel.courses.steps import A_DAY, Steps

TOO_LONG = f"A course can cross at most {LONGEST_CHAIN:,} hexes. Choose a nearer goal."


@dataclass(frozen=True)
class SetCourse(Order):
    """Lay the quickest course through some waypoints, or clear it."""

    label = "set the course"
    to: str

    def apply(self, ctx: Context) -> None:
        journey, start = ctx.journey, exploration_of(ctx).at
        if means_no_route(self.to):
            SetRoute(self.to).apply(ctx)
            return
        steps = Steps.around(ctx, start)
        places = steps.chart.places()
        chain, goals, waypoints = [start], [], read_waypoints(self.to, start, places)
        for waypoint in waypoints:
            if waypoint.at != chain[-1]:
                chain += _way_to(ctx, steps, chain[-1], waypoint)[1:]
                goals.append(waypoint.at)
            if len(chain) > LONGEST_CHAIN + 1:
                raise Refusal(TOO_LONG)
        if not goals:
            raise Refusal(f"The party is already in hex {start}.")
        drop_march_to_arrival(ctx)
        straight = any(waypoint.straight for waypoint in waypoints)
        route = set_course(ctx, steps, chain, goals, "straight" if straight else "quickest")
        guessed = sum(steps.chart.get(at) is None for at in chain[1:])
        goal, guess = route.legs[-1].stop, ctx.rules.tables.terrains[steps.guess].name if guessed else ""
        ctx.emit(CourseSet(goal, len(chain) - 1, route.miles, guessed, guess))
        if not journey.miles:
            climate.fit_to_the_way(ctx, by_route=True)


def _way_to(ctx: Context, steps: Steps, start: Hex, waypoint: Waypoint) -> list[Hex]:
    goal = waypoint.at
    if not steps.chart.is_in_frame(goal):
        raise Refusal(f"Hex {goal} is off the map.")
    if waypoint.straight:
        _require_open(ctx, steps, line := start.line_to(goal))
        return line
    if chain := quickest_way(ctx, steps, start, [goal]):
        return chain
    raise Refusal(f"The party knows of no way to hex {goal}. {_obstacle(ctx, steps, goal)}")


def _require_open(ctx: Context, steps: Steps, chain: list[Hex]) -> None:
    if (open_steps := len(steps.legs(chain))) < len(chain) - 1:
        blocked = chain[open_steps + 1]
        raise Refusal(
            f"The party cannot go that way, through hex {blocked}. {_obstacle(ctx, steps, blocked)}"
        )


def _obstacle(ctx: Context, steps: Steps, at: Hex) -> str:
    if steps.chart.is_outside(at) or not steps.chart.is_in_frame(at):
        return "It is off the map."
    cell = steps.chart.get(at)
    terrain = ctx.rules.tables.terrains[placing.ground_of(cell, ctx.rules).terrain] if cell else None
    if terrain and terrain.place == "water" and not steps.has_boat:
        return f"It is {terrain.name.lower()}, which takes a boat: a GM adds one with /party vehicle."
    return "Water or the map's edge is in the way."


def _head(ctx: Context, direction: Direction, days: float) -> bool:
    """Set a straight course of as many hexes as take so many days, and return whether even one fits."""
    chain = [exploration_of(ctx).at]
    steps, time_left = Steps.around(ctx, chain[0]), days * A_DAY
    _require_open(ctx, steps, [chain[0], chain[0].step(direction)])
    while len(chain) <= LONGEST_CHAIN and (way := steps.way(chain[-1], direction, chain[-1].step(direction))):
        if (time_left := time_left - way[0] + 1) < 0:  # the 1 is for rounding
            break
        chain.append(chain[-1].step(direction))
    if not (fits := len(chain) > 1):
        chain.append(chain[0].step(direction))
    set_course(ctx, steps, chain, chain[-1:], "direction")
    return fits


@dataclass(frozen=True)
class GoOneHex(Order):
    label, undo_kind = "move the party on", "march"
    direction: Direction

    def apply(self, ctx: Context) -> None:
        _head(ctx, self.direction, days=0)
        Advance(until="arrival").apply(ctx)


@dataclass(frozen=True)
class Vote(Order):
    """Cast or change the caller's one vote."""

    label, undo_kind, gm_only = "vote", "aside", False
    direction: Direction

    def apply(self, ctx: Context) -> None:
        exploration, seats = exploration_of(ctx), ctx.party.seats
        if not votes.needs_a_course(ctx):
            raise Refusal("The party's way has been chosen, so there is nothing to vote on.")
        own = [m for m in played_by(ctx.party, ctx.user) if not (m.is_animal or m.body.dead)]
        if not own:
            raise Refusal("Only those with a character in the party can vote. Add one with /party join.")
        voter = next((member for member in own if seats[member.id].owner == ctx.user), own[0])
        at = exploration.at
        _require_open(ctx, Steps.around(ctx, at), [at, at.step(self.direction)])
        exploration.votes.pop(voter.id, None)
        exploration.votes[voter.id] = self.direction
        ctx.emit(Voted(voter.id, voter.name, self.direction))


@dataclass(frozen=True)
class FollowTheVote(Order):
    """Go the winning way for as many whole hexes as a tick covers, so that the next vote starts in one."""

    label, undo_kind = "follow the vote", "march"
    tick: Advance

    def apply(self, ctx: Context) -> None:
        counts = votes.tally(ctx)
        (direction, won), *others = counts
        tied = any(count == won for _, count in others)
        ctx.emit(VoteClosed(direction, won, sum(count for _, count in counts), tied))
        days = 1 if self.tick.until else ctx.period / ctx.rules.tables.travel.walking_day
        if _head(ctx, direction, days):
            Advance(until="arrival", unattended=True).apply(ctx)
        else:  # one hex takes longer than a tick
            self.tick.apply(ctx)


@dataclass(frozen=True)
class MoveParty(Order):
    """Put the party in any hex at once, or with none, let it know where it is."""

    label = "move the party on the map"
    to: str | None = None

    def apply(self, ctx: Context) -> None:
        exploration, land = exploration_of(ctx), world_map(ctx)
        if self.to is None:
            if not (exploration.veer or exploration.discoveries.straying):
                raise Refusal("The party is not lost. To move it, give a hex with the to option.")
            find_the_way_again(ctx, "gm")
            placing.tell_the_place(ctx)
            return
        at = read_waypoints(self.to, exploration.really_at, land.named())[-1].at
        if at not in land:
            raise Refusal(f"Hex {at} is off the map.")
        placing.place(ctx, at)
