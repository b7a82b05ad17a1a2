"""Reading a party's map outside an action. These may be jobs for a worker."""

from collections.abc import Callable
from typing import TypeVar

from bot.play.record import PartyRecord
from bot.rules.context import Context
from bot.rules.context.chart import Chart, exploration_of
from bot.rules.travel.courses.placing import join_the_map

_Found = TypeVar("_Found")


def look_at_map(
    record: PartyRecord, user: int | None, look: Callable[[Context], _Found], work: float
) -> _Found:
    """Read the map as the party's next action will find it, doing at most so much work. Nothing is stored."""
    join_the_map(ctx := record.context(user))
    ctx.work_left = work
    return look(ctx)


def known_places(ctx: Context) -> list[str]:
    """Return the names of the other places that the party knows, the nearest first."""
    at, places = exploration_of(ctx).at, Chart(ctx).places()
    return list(dict.fromkeys(places[place] for place in sorted(places.keys() - {at}, key=at.distance)))
