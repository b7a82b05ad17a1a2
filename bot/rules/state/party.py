"""A whole party: its journey, with the settings and the seats that undo leaves alone."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, TypeAdapter

from bot.rules import bounds
from bot.rules.bounds import Bound, Fahrenheit, Natural, Text, UserId
from bot.rules.calendars import DAYS_IN_A_YEAR, Serial
from bot.rules.clock import DAY, HOUR, YEAR
from bot.rules.state.journey import Journey
from bot.rules.state.member import Seat
from bot.rules.units import IMPERIAL, METRIC, Units

Sky = Literal["clear", "cloudy", "fog", "rain", "snow", "thunderstorm", "blizzard", "sandstorm"]
Topic = Literal["falling", "drowning", "exposure", "hunger", "thirst"]


@dataclass(slots=True)
class Pin:
    """The GM's word on one day's weather."""

    temperature: Fahrenheit | None = None
    wind: Text | None = None
    sky: Sky | None = None
    sky_temperature: Fahrenheit | None = None  # for a day that is too warm or too cold for that sky


@dataclass(slots=True)
class PartySettings:
    rule_set: Text = "gritty"
    topics: dict[Topic, Text] = field(default_factory=dict)  # those that follow another rule set
    edition: Text = "3e"
    round: Natural | None = None
    metric: bool = False
    period: Annotated[int, Bound(HOUR, DAY)] | None = None
    set_out: Annotated[int, bounds.HOUR_OF_DAY] = 8
    tents: bool = True
    vessel: Text = "boat"
    vessel_mph: Annotated[float, Field(ge=0.01, le=100)] | None = None
    navigator: Natural | None = None
    stop_for_hirelings: bool = True
    climate: Text | None = None  # the GM's word, over the journey's
    climate_by_terrain: bool = False  # a terrain with a climate of its own changes the journey's
    # How long the seasons take, and how many days into them day 1 falls: late spring. A calendar sets both.
    year: Annotated[float, DAYS_IN_A_YEAR] = YEAR
    calendar: Annotated[int, Bound(0, DAYS_IN_A_YEAR.most)] = 135
    house: str = ""  # as JSON
    deadline: Annotated[int, bounds.DEADLINE] | None = None
    forbidden_spells: Annotated[tuple[Text, ...], Field(max_length=bounds.MOST_SPELLS)] = ()

    # Standing orders. 0 is off.
    forage_below: Annotated[int, bounds.DAYS_OF_SUPPLIES] = 0
    ration_below: Annotated[int, bounds.DAYS_OF_SUPPLIES] = 0
    push_hours: Annotated[int, bounds.PUSH_HOURS] = 0  # of forced march each day
    rest_when_exhausted: bool = True
    shelter_from_weather: bool = True

    @property
    def units(self) -> Units:
        return METRIC if self.metric else IMPERIAL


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
    last_member: Natural = 0
    last_prompt: Natural = 0


_State = TypeVar("_State", Party, Journey)
PARTY = TypeAdapter(Party)
_ADAPTERS: dict[type, TypeAdapter[Any]] = {Party: PARTY, Journey: TypeAdapter(Journey)}


def copy_of(state: _State) -> _State:
    """Return a deep copy, many times faster than `copy.deepcopy` would."""
    adapter = _ADAPTERS[type(state)]
    copy: _State = adapter.validate_json(adapter.dump_json(state, exclude_defaults=True))
    return copy
