"""Events of travel on a map. Hexes are given by their numbers, such as "0712"."""

from dataclasses import dataclass
from typing import Literal

from bot.rules.events import Event, MemberEvent
from bot.rules.hexes import Direction

# What shows a lost party its mistake.
Clue = Literal["roll", "landmark", "land", "gm"]


@dataclass(slots=True)
class MapSet(Event):
    tag = "map-set"
    miles: float  # across a hex
    replaced: bool = False


@dataclass(slots=True)
class MapRemoved(Event):
    tag = "map-removed"


@dataclass(slots=True)
class Placed(Event):
    tag = "placed"
    at: str
    name: str = ""
    course_dropped: bool = False


@dataclass(slots=True)
class CourseSet(Event):
    tag = "course-set"
    goal: str  # its name, or else "hex 0712"
    hexes: int
    miles: float
    guessed: int = 0  # hexes that are unknown
    guess: str = ""  # the name of the terrain that they are taken to be


@dataclass(slots=True)
class CourseBent(Event):
    tag = "course-bent"


@dataclass(slots=True)
class TurnedAside(Event):
    """A new course leaves the way to a hex, with some miles made toward it."""

    tag = "turned-aside"
    at: str
    miles: float


@dataclass(slots=True)
class StayedInHex(Event):
    """A march begins with no course."""

    tag = "stayed-in-hex"
    at: str


@dataclass(slots=True)
class WayBlocked(Event):
    tag = "way-blocked"
    at: str
    terrain: str  # its name, or empty at the map's edge
    goes_round: bool
    miles_added: float = 0


@dataclass(slots=True)
class SomethingHere(Event):
    """The party has reached a hex with a note. A `NoteFound` follows."""

    tag, has_secret = "something-here", True


@dataclass(slots=True)
class NoteFound(Event):
    tag, audience = "note-found", "gms"
    at: str
    note: str


@dataclass(slots=True)
class Veered(Event):
    tag, audience = "veered", "gms"
    to: Literal["left", "right"]


@dataclass(slots=True)
class Strayed(Event):
    tag, audience = "strayed", "gms"
    believed: str
    really: str


@dataclass(slots=True)
class FoundTheWay(Event):
    tag = "found-the-way"
    believed: str
    really: str
    clue: Clue


@dataclass(slots=True)
class Voted(MemberEvent):
    tag = "voted"
    direction: Direction


@dataclass(slots=True)
class VoteClosed(Event):
    tag = "vote-closed"
    direction: Direction
    votes: int
    of: int
    tied: bool = False
