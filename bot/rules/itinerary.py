"""When the party should reach each leg's end, in good health and calm weather."""

import math
from dataclasses import dataclass

from bot.rules import recovery
from bot.rules.clock import DAY, HOUR
from bot.rules.run import Run
from bot.rules.state import Ground, Leg
from bot.rules.surroundings import base_pace, day_length, usual_speed


@dataclass(slots=True)
class Stage:
    """A leg, or what is left of it."""

    leg: Leg
    ground: Ground
    miles: float
    starts: int
    ends: int


def itinerary(run: Run) -> list[Stage]:
    """Return the rest of the route."""
    journey, route = run.journey, run.journey.route
    if route is None:
        return []
    if journey.travelled:
        first_day = journey.day_ends - DAY
    else:
        first_day = recovery.morning(run) if recovery.too_late_to_start(run) else journey.now
    days = min(1, journey.travelled / day_length(run, journey.ground))
    feet, starts = usual_speed(run), journey.now
    stages: list[Stage] = []
    paces: dict[tuple[str, bool], tuple[float, int]] = {}
    for leg in route.legs[route.index :]:
        ground, miles = (leg.ground, leg.miles) if stages else (journey.ground, leg.miles - route.along)
        if (key := (ground.terrain, ground.road)) not in paces:
            paces[key] = base_pace(run, ground, feet), day_length(run, ground)
        mph, length = paces[key]
        days += miles / mph * HOUR / length
        whole = math.ceil(days - 1e-9) - 1
        ends = max(starts, first_day + whole * DAY + round((days - whole) * length))
        stages.append(Stage(leg, ground, miles, starts, ends))
        starts = ends
    return stages
