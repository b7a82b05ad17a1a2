"""The kill trial's parties on a shared map: their orders, and what must be true of them afterwards."""

import random
from collections.abc import Iterator
from typing import Any

from bot.play.documents import load_events
from bot.play.record import PartyRecord
from bot.rules.events.journey import TimePassed
from bot.rules.state.exploration import TRAIL_REMEMBERED
from loopback.audit import Entries

PARTIES = 3
DIRECTIONS = ("North", "South")  # the beginnings of all six labels


def any_course(dice: random.Random) -> tuple[str, dict[str, Any]]:
    """Return a command that sets a course within the map that `/map create` makes."""
    return "travel go", {"to": f"{dice.randint(1, 20):02}{dice.randint(1, 20):02}"}


def hexes_reached(entries: Entries) -> int:
    events = (event for entry in entries for event in load_events(entry.events))
    return sum(len(event.hexes) for event in events if isinstance(event, TimePassed))


def problems(entries: Entries, record: PartyRecord, published: str | None) -> Iterator[str]:
    """Compare one party's journal, its own map, and what the others are told of that."""
    journey = record.party.journey
    if journey.exploration is None:
        yield "it is not on the map"
    elif (steps := len(journey.exploration.trail)) != min(
        reached := hexes_reached(entries), TRAIL_REMEMBERED
    ):
        yield f"its journal has {reached} hexes, and its trail {steps}"
    if published != journey.published_discoveries:
        yield "the other parties do not have its discoveries as they are"
