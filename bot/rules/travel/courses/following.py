"""Following a course, and keeping its legs true to what the party knows."""

from dataclasses import replace

from bot.rules.bounds import MOST_LEGS
from bot.rules.context import Context
from bot.rules.context.chart import Chart, exploration_of, world_map
from bot.rules.context.surroundings import has_water
from bot.rules.events.exploring import Clue, CourseBent, NoteFound, SomethingHere, TurnedAside, WayBlocked
from bot.rules.events.journey import TimePassed
from bot.rules.hexes import Direction, Hex
from bot.rules.hexes.hex_set import LONGEST_CHAIN, chain_from, sides_of
from bot.rules.state import Course, Leg, Route
from bot.rules.state.route import CourseKind
from bot.rules.travel.courses import placing, straying
from bot.rules.travel.courses.planning import quicker_way, quickest_way
from bot.rules.travel.courses.steps import Steps, beyond, goes_on, is_watering_place, joined
from bot.rules.travel.legs import enter, finish_leg, start_leg

NEAR = 4  # steps of a course that are looked up again at each hex, which is as far as anyone sees


def set_course(ctx: Context, steps: Steps, chain: list[Hex], goals: list[Hex], kind: CourseKind) -> Route:
    """Make a chain of open hexes the party's route. Any miles made toward its first hex are kept."""
    journey, sides = ctx.journey, sides_of(chain)
    made = _miles_kept(ctx, chain)
    legs = joined(_ending(steps.legs(chain), chain[-1]))
    course = Course(sides, tuple(goals), steps.chart.miles, steps.guess, kind=kind)
    journey.route = Route(legs, along=made, course=course)
    exploration_of(ctx).votes = {}
    enter(ctx, replace(legs[0].ground))
    return journey.route


def _miles_kept(ctx: Context, chain: list[Hex]) -> float:
    """Return the miles made on the present course, if a new one begins with the same step."""
    route = ctx.journey.route_ahead
    if route is None or route.course is None or not (made := _miles_made(route, route.course)):
        return 0
    if (toward := chain_from(chain[0], route.course.sides[0])[1]) == chain[1]:
        return made
    ctx.emit(TurnedAside(str(toward), made))
    return 0


def _miles_made(route: Route, course: Course) -> float:
    """Return how far the party has come from its last hex. Rounding can leave it a hair short of that."""
    return max(0, route.along - course.behind)


def reach_next_hex(ctx: Context, route: Route, course: Course) -> None:
    """Arrive in the next hex of a course, look round, and lay the legs ahead afresh."""
    journey, exploration = ctx.journey, exploration_of(ctx)
    was_lost = straying.take_step(ctx, Direction(int(course.sides[0])))
    if span := next((event for event in reversed(ctx.events) if type(event) is TimePassed), None):
        span.hexes.append(str(exploration.at))
    cell = world_map(ctx).get(exploration.really_at)
    name = cell.name if cell else ""
    goals = course.goals[1:] if course.goals[:1] == (exploration.at,) else course.goals
    route.course = replace(course, sides=course.sides[1:], goals=goals, behind=course.next_at)
    ahead = _legs_ahead(ctx, route, NEAR, replan=was_lost)
    goes_by = not (name or course.stops or journey.stop)
    stop = name or ("" if ahead else f"hex {exploration.at}")
    watering = bool(cell and is_watering_place(ctx, cell, route.leg.ground))
    _splice(ctx, route, ahead, made=0, stop=stop, watering=watering)
    if goes_by:
        journey.close(journey.stop)
    if was_lost and not ahead:
        placing.stand_in_hex(ctx)
    elif watering and not (ahead or has_water(journey.ground, ctx.rules)):
        # So that a search of the hex keeps its water.
        journey.ground = replace(journey.ground, water=exploration.ground.water)
    if cell and cell.note:
        ctx.emit(SomethingHere())
        ctx.emit(NoteFound(str(exploration.really_at), cell.note))
        ctx.stop_clock("something-here")


def find_the_way_again(ctx: Context, clue: Clue) -> None:
    """Have the party keep straight, learn where it is if it was lost, and set its course from there."""
    exploration = exploration_of(ctx)
    exploration.veer = 0
    if exploration.discoveries.straying:
        straying.find_out(ctx, clue)
        _lay_again(ctx, replan=True)


def fit_to_the_map(ctx: Context) -> None:
    """Catch up with a map that has been made, replaced or repainted, by this party's GM or another's.

    The world is outside undo, so this also fits a journey that undo has restored.
    """
    if ctx.imagined:
        return
    placing.join_the_map(ctx)
    entry, exploration = ctx.world.map, ctx.journey.exploration
    if entry is None or exploration is None or exploration.painting == entry.part:
        return
    ground = placing.ground_of(world_map(ctx)[exploration.really_at], ctx.rules)
    was, exploration.ground, exploration.painting = exploration.ground, ground, entry.part
    if exploration.discoveries.straying is None:
        placing.discover(ctx, [exploration.at])
    if ctx.journey.route_ahead is None and ground != was:
        placing.stand_in_hex(ctx)
    _lay_again(ctx, replan=False)


def _lay_again(ctx: Context, *, replan: bool) -> None:
    """Lay all the legs of any course afresh, between one hex and the next."""
    if (route := ctx.journey.route_ahead) is None or (course := route.course) is None:
        return
    if ahead := _legs_ahead(ctx, route, LONGEST_CHAIN, replan=replan):
        _splice(ctx, route, ahead, made=_miles_made(route, course))
    else:
        placing.drop_course(ctx)
        placing.stand_in_hex(ctx)


def _legs_ahead(ctx: Context, route: Route, near: int, *, replan: bool) -> list[Leg]:
    """Return the legs from the last hex reached. If they need a new course, the route is given that."""
    course, at = route.course, exploration_of(ctx).at
    assert course
    steps = Steps(ctx, Chart(ctx), course.guess)
    if replan and course.kind == "direction":  # or one move could take days, in pursuit of a hex
        chain = chain_from(at, course.sides)
        route.course = course = replace(course, goals=(chain[-1],))
    elif replan:
        goals = course.goals or (at,)
        way = _within_limit(quickest_way(ctx, steps, at, goals))
        chain = way or at.line_to(goals[0])[: LONGEST_CHAIN + 1]
        route.course = course = replace(course, sides=sides_of(chain))
    else:
        chain = chain_from(at, course.sides[:near])
    legs = steps.legs(chain)
    if len(legs) < len(chain) - 1:
        chain = _way_round(ctx, steps, route, chain[: len(legs) + 2])
        return _ending(steps.legs(chain), chain[-1])
    bent = _bend(ctx, steps, route, chain, legs)
    if len(legs) < len(course.sides):
        return bent + beyond(route.legs_left, course.behind + len(legs) * course.miles)
    return _ending(bent, chain[-1])


def _bend(ctx: Context, steps: Steps, route: Route, chain: list[Hex], legs: list[Leg]) -> list[Leg]:
    """Return a chain's legs, or those of a quicker way where a guess has given way to slower ground."""
    course = route.course
    assert course
    if course.kind != "quickest" or not any(leg.guessed for leg in route.legs_left):
        return legs
    reach = next((count for count, at in enumerate(chain[1:NEAR], 1) if at in course.goals), NEAR)
    way = quicker_way(ctx, steps, chain[: reach + 1])
    if way is None or set(way[1:-1]) & set(course.goals):  # it would have to come back to that goal
        return legs
    if len(sides := sides_of(way) + course.sides[reach:]) > LONGEST_CHAIN:
        return legs
    route.course = replace(course, sides=sides)
    if CourseBent() not in ctx.events:
        ctx.emit(CourseBent())
    return steps.legs(way) + legs[reach:]


def _way_round(ctx: Context, steps: Steps, route: Route, chain: list[Hex]) -> list[Hex]:
    """Return a way past the blocked hex at the end of a chain, or else the chain as far as it is open."""
    course, (*open_, blocked) = route.course, chain
    assert course
    detour = _within_limit(quickest_way(ctx, steps, chain[0], course.goals)) if course.stops else None
    cell = steps.chart.get(blocked)
    terrain = ctx.rules.tables.terrains[placing.ground_of(cell, ctx.rules).terrain].name if cell else ""
    added = max(0, len(detour or ()) - 1 - len(course.sides)) * steps.chart.miles
    ctx.emit(WayBlocked(str(blocked), terrain, goes_round=detour is not None, miles_added=added))
    if course.stops:
        ctx.stop_clock("way-blocked")
    goals = course.goals if detour else (open_[-1],)
    route.course = replace(course, sides=sides_of(detour or open_), goals=goals)
    return detour or open_


def _within_limit(chain: list[Hex] | None) -> list[Hex] | None:
    return chain if chain and len(chain) <= LONGEST_CHAIN + 1 else None


def _ending(legs: list[Leg], end: Hex) -> list[Leg]:
    """Give the last of a course's legs a stop, if its hex has no name."""
    if legs and not legs[-1].stop:
        legs[-1].stop = f"hex {end}"
    return legs


def _splice(
    ctx: Context, route: Route, ahead: list[Leg], *, made: float, stop: str = "", watering: bool = False
) -> None:
    """Put legs in place of all that lay beyond the last hex reached, with so many miles `made` on them."""
    course, leg = route.course, route.leg
    assert course
    done = joined(route.legs[: route.index], MOST_LEGS // 2)
    behind = [Leg(leg.ground, course.behind, stop, watering)] if course.behind else []
    route.legs, route.index = done + joined(behind + ahead, MOST_LEGS - len(done)), len(done)
    if not behind:
        if ahead[0].ground != ctx.journey.ground:
            start_leg(ctx, ahead[0])
    elif not (ahead and goes_on(behind[0], ahead[0])):
        route.course = replace(course, behind=0)
        finish_leg(ctx, route)
        route.along = made
