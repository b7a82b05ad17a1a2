"""What a user asks the odds of. Posing it applies orders to the party, so it is a job for the worker."""

from dataclasses import dataclass

from bot.odds.scenario import Scenario, Way
from bot.play.record import PartyRecord
from bot.rules.calendars import Calendar
from bot.rules.engine import Order
from bot.rules.orders.travel import NOBODY_CAN_WALK, Push, SetRoute
from bot.rules.refusal import Refusal
from bot.rules.state import Party

NO_ROUTE = (
    "The odds need a route. A GM sets one with /travel route, or try one out like this: "
    "/travel odds route: road 24, desert 60. The push option works without one."
)
NO_COURSE = "The odds need a course. A GM sets one with /travel go. The push option works without one."


@dataclass(frozen=True, slots=True)
class OddsQuestion:
    scenario: Scenario
    plan: tuple[Order, ...]  # the orders to play, or none for the whole route
    compared_with: Scenario | None  # the party on its own route, when another was typed


def way_of(record: PartyRecord) -> Way:
    """Return how a party is being played. A paused schedule makes no ticks."""
    return record.schedule.step if record.schedule and not record.schedule.paused else "arrival"


def pose(
    party: Party, way: Way, route: str | None, push: int | None, calendar: Calendar | None = None
) -> OddsQuestion:
    """Return the question, or refuse one that has no answer."""
    present = Scenario.of(party, way, calendar)
    asked = present.after(SetRoute(route)) if route else present
    ctx = asked.context()
    if not ctx.living.members:
        raise Refusal("The party has no living members, so it has no odds. Players join with /party join.")
    if push and not ctx.marchers.able:
        raise Refusal(NOBODY_CAN_WALK)
    if not push and not ctx.journey.route_ahead:
        raise Refusal(NO_COURSE if ctx.journey.exploration else NO_ROUTE)
    compared_with = present if route and present.context().journey.route_ahead else None
    return OddsQuestion(asked, (Push(push),) if push else (), compared_with)
