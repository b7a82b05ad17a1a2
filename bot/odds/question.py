"""What a user asks the odds of. Posing it applies orders to the party, so it is a job for the worker."""

import zlib
from copy import deepcopy
from dataclasses import dataclass, replace

from bot.odds.scenario import Scenario, Way
from bot.play.record import PartyRecord
from bot.rules.calendars import Calendar
from bot.rules.context.chart import Chart, exploration_of
from bot.rules.engine import Order, apply
from bot.rules.orders.courses import SetCourse
from bot.rules.orders.travel import NOBODY_CAN_WALK, Push, SetRoute
from bot.rules.refusal import Refusal
from bot.rules.state import PARTY, Party
from bot.rules.travel.courses.destinations import read_waypoints
from bot.rules.travel.courses.following import fit_to_the_map

NO_ROUTE = (
    "The odds need a route. A GM sets one with /travel route, or try one out like this: "
    "/travel odds route: road 24, desert 60. The push option works without one."
)
NO_COURSE = (
    "The odds need a course. A GM sets one with /travel go, or try one out by giving the route option "
    "a hex or a place. The push option works without one."
)


@dataclass(frozen=True, slots=True)
class OddsQuestion:
    scenario: Scenario
    plan: tuple[Order, ...]  # the orders to play, or none for the whole route
    compared_with: Scenario | None  # the party on its own route, when another was typed


def way_of(record: PartyRecord) -> Way:
    """Return how a party is being played. A paused schedule makes no ticks."""
    return record.schedule.step if record.schedule and not record.schedule.paused else "arrival"


def basis_of(record: PartyRecord) -> int:
    """Return a number that changes with anything that could change the odds of a public view."""
    settings = replace(record.party.settings, deadline=None)
    party = replace(record.party, name="", gms=[], seats={}, settings=settings)
    return zlib.crc32(PARTY.dump_json(party) + way_of(record).encode())


def pose(
    party: Party, way: Way, route: str | None, push: int | None, calendar: Calendar | None = None
) -> OddsQuestion:
    """Return the question, or refuse one that has no answer."""
    present = Scenario.of(party, way, calendar)
    return _question(present, present.after(SetRoute(route)) if route else present, push)


def pose_on_a_map(record: PartyRecord, typed: str) -> OddsQuestion:
    """Return the question about a course to a hex or a known place, or else about a typed route.

    The course is laid from the party's own chart, and the scenarios keep none of the record's secrets.
    """
    way, ctx = way_of(record), replace(record, party=deepcopy(record.party)).context()
    present = Scenario.of(record.party, way, ctx.world.calendar)
    fit_to_the_map(ctx)
    try:
        read_waypoints(typed, exploration_of(ctx).at, Chart(ctx).places())
    except Refusal as as_a_course:
        try:
            asked = present.after(SetRoute(typed))
        except Refusal:
            if any(letter.isdigit() for letter in typed):  # a distance, so a route was meant
                raise
            raise as_a_course from None
    else:
        apply(ctx, SetCourse(typed))
        asked = replace(Scenario.of(ctx.party, way, ctx.world.calendar), seed=present.seed)
    return _question(present, asked, None)


def _question(present: Scenario, asked: Scenario, push: int | None) -> OddsQuestion:
    ctx = asked.context()
    if not ctx.living.members:
        raise Refusal("The party has no living members, so it has no odds. Players join with /party join.")
    if push and not ctx.marchers.able:
        raise Refusal(NOBODY_CAN_WALK)
    if not push and not ctx.journey.route_ahead:
        raise Refusal(NO_COURSE if ctx.journey.exploration else NO_ROUTE)
    compared_with = present if asked is not present and present.context().journey.route_ahead else None
    return OddsQuestion(asked, (Push(push),) if push else (), compared_with)
