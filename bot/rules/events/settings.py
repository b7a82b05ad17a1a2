"""Events of how a party plays: its settings, rules and weather."""

from dataclasses import dataclass, field

from bot.rules.events import Event
from bot.rules.state import PartySettings, Pin


@dataclass(slots=True)
class Renamed(Event):
    tag = "renamed"
    name: str


@dataclass(slots=True)
class SettingsChanged(Event):
    """Both sides have the values that were in force, and leave out the house rules."""

    tag = "settings-changed"
    before: PartySettings
    after: PartySettings


@dataclass(slots=True)
class HouseRulesAdopted(Event):
    tag = "house-rules-adopted"
    changes: int
    standard: bool = False  # the party went back to the standard rules


@dataclass(slots=True)
class ClimateSet(Event):
    tag = "climate-set"
    climate: str
    season: str
    by_terrain: bool = False


@dataclass(slots=True)
class ClimateChanged(Event):
    """By a terrain, or else by taking back what had changed it."""

    tag = "climate-changed"
    climate: str
    terrain: str = ""


@dataclass(slots=True)
class ClimateKept(Event):
    """Where the GM might expect another."""

    tag = "climate-kept"
    climate: str
    usual: dict[str, str] = field(default_factory=dict)  # by the name of each terrain that has another


@dataclass(slots=True)
class DateSet(Event):
    """The dates are in the words of the calendar of their time."""

    tag = "date-set"
    calendar: str
    today: str
    was: str = ""  # unless the calendar is new


@dataclass(slots=True)
class CalendarRemoved(Event):
    tag = "calendar-removed"
    day: int


@dataclass(slots=True)
class WeatherPinned(Event):
    """With no pin, those days were cleared."""

    tag, audience = "weather-pinned", "gms"
    first_day: int
    last_day: int
    pin: Pin | None = None
    rank: str = ""
    contradiction: Pin | None = None  # a sky, with what is set against it on one of those days
    out_of_reach: bool = False  # the party is underground
