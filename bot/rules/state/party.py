"""A whole party: its journey, with the settings and the seats that undo leaves alone."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, TypeAdapter

from bot.rules import bounds
from bot.rules.bounds import Fahrenheit, Natural, Text, UserId
from bot.rules.calendars import Serial
from bot.rules.state.encounters import EncounterChecks, Watches
from bot.rules.state.journey import Journey
from bot.rules.state.member import Seat
from bot.rules.state.settings import PartySettings

Sky = Literal["clear", "cloudy", "fog", "rain", "snow", "thunderstorm", "blizzard", "sandstorm"]


@dataclass(slots=True)
class Pin:
    """The GM's word on one day's weather."""

    temperature: Fahrenheit | None = None
    wind: Text | None = None
    sky: Sky | None = None
    sky_temperature: Fahrenheit | None = None  # for a day that is too warm or too cold for that sky


@dataclass(slots=True)
class Party:
    name: Text
    seed: Text
    gms: Annotated[list[UserId], Field(max_length=bounds.MOST_GMS)]
    journey: Journey = field(default_factory=Journey)
    settings: PartySettings = field(default_factory=PartySettings)
    seats: dict[Natural, Seat] = field(default_factory=dict)
    pins: dict[Natural, Pin] = field(default_factory=dict)  # by day
    days_later: Serial = 0  # its day 1 is so long after the start of its world's calendar
    encounter_checks: EncounterChecks | None = None
    watches: Watches = field(default_factory=Watches)
    last_member: Natural = 0
    last_prompt: Natural = 0

    def owned_by(self, user: int) -> set[int]:
        """Return the ids of a user's own members, with those who have gone. Standing in does not count."""
        return {id for id, seat in self.seats.items() if seat.owner == user}


_State = TypeVar("_State", Party, Journey)
PARTY = TypeAdapter(Party)
_ADAPTERS: dict[type, TypeAdapter[Any]] = {Party: PARTY, Journey: TypeAdapter(Journey)}


def copy_of(state: _State) -> _State:
    """Return a deep copy, many times faster than `copy.deepcopy` would."""
    adapter = _ADAPTERS[type(state)]
    copy: _State = adapter.validate_json(adapter.dump_json(state, exclude_defaults=True))
    return copy
