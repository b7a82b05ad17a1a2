"""What happened, as facts. Only cards put them into words, so they follow the reader's units.

Amounts are in feet, miles, pounds, gallons and °F, and times are game seconds.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Literal, Self

from bot.rules.tagged import Tagged, any_kind_of


@dataclass(slots=True)
class Event(Tagged):
    audience: ClassVar[Literal["everyone", "gms"]] = "everyone"
    has_secret: ClassVar[bool] = False  # everyone knows that the GMs learn more, so its card has their button


@dataclass(slots=True)
class MemberEvent(Event):
    """Anything about one member. This is how a catch-up finds it, and how /privacy erases it."""

    member: int
    name: str

    def unnamed(self) -> Self:
        """Return the event without its member, to compare it with what happened to others."""
        return replace(self, member=0, name="")


StoredEvent = Annotated[Event, *any_kind_of(Event)]


def seen_by(events: Iterable[Event], *, gm: bool) -> list[Event]:
    """Return the events that a reader may know of."""
    return [event for event in events if gm or event.audience == "everyone"]
