"""Events of running a party in a channel: its schedule, undo, and imports."""

from dataclasses import dataclass
from typing import Literal

from bot.play.holds import Hold
from bot.play.schedule.timetable import Timetable
from bot.rules.events import Event

Step = Literal["period", "day"]  # how far one tick goes


@dataclass(slots=True)
class ScheduleSet(Event):
    tag = "schedule-set"
    step: Step
    timetable: Timetable
    paused: bool = False


@dataclass(slots=True)
class ScheduleChanged(Event):
    tag = "schedule-changed"
    how: Literal["cleared", "paused", "resumed"]


@dataclass(slots=True)
class Reminded(Event):
    tag = "reminded"


@dataclass(slots=True)
class TickHeld(Event):
    tag = "tick-held"
    hold: Hold
    times: int = 1


@dataclass(slots=True)
class TickLate(Event):
    tag = "tick-late"
    seconds: int  # of real time


@dataclass(slots=True)
class Undone(Event):
    tag = "undone"
    label: str  # of the order that was taken back
    now: int


@dataclass(slots=True)
class PartyImported(Event):
    tag = "party-imported"
    name: str
    members: int
    now: int
    schedule_paused: bool = False


@dataclass(slots=True)
class WorldImported(Event):
    tag = "world-imported"


@dataclass(slots=True)
class Noted(Event):
    tag = "noted"
    author: str  # their display name
    text: str


@dataclass(slots=True)
class SecretlyNoted(Noted):
    tag, audience = "secretly-noted", "gms"
