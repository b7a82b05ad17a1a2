"""Events of the whole party: time, hazards, the route and the supplies."""

from dataclasses import dataclass, field
from typing import Literal

from bot.rules.events import Event
from bot.rules.facts import Effect, PaceName, Supply

Activity = Literal["travel", "forced march", "hustle", "gallop", "camp", "sheltering", "resting", "scene"]
Occurrence = Literal[
    "sheltered", "pressed-on", "waiting", "route-cleared", "can-go-on", "environment-roll-due",
    "foraging-slows", "skins-will-refill", "gm-added", "gm-removed",
]  # fmt: skip


@dataclass(slots=True)
class TimePassed(Event):
    tag = "time-passed"
    start: int
    end: int
    activity: Activity
    terrain: str
    miles: float
    temperature: int
    rank: str
    sky: str  # empty underground
    wind: str
    ranged: int = 0  # the wind's modifier on ranged attacks
    road: bool = False
    food: float = 0  # taken from the pools meanwhile
    water: float = 0
    hexes: list[str] = field(default_factory=list)  # that the party believes it reached meanwhile


@dataclass(slots=True)
class EnvironmentRolled(Event):
    """The roll that may bring a hazard."""

    tag = "environment-rolled"
    at: int
    sides: int
    face: int
    triggered: bool
    hazard_on: int = 1  # or less


@dataclass(slots=True)
class HazardStruck(Event):
    tag = "hazard-struck"
    at: int
    sides: int
    face: int
    name: str
    text: str  # the table's own description
    forced: bool = False
    effect: Effect | None = None
    rank: str = ""  # of the effect's temperature
    wind: str = ""  # the name of the effect's wind
    creatures: str = ""
    guided: bool = False  # a road or a river spared the party the effect


@dataclass(slots=True)
class HazardTakenBack(Event):
    tag = "hazard-taken-back"
    how: Literal["replaced", "rerolled", "dismissed"]
    back_to: int | None = None  # if time had passed since


@dataclass(slots=True)
class Occurred(Event):
    """Something with no particulars."""

    tag = "occurred"
    what: Occurrence


@dataclass(slots=True)
class Quoted(Event):
    """Text that is shown as it was written."""

    tag = "quoted"
    text: str


@dataclass(slots=True)
class Arrived(Event):
    tag = "arrived"
    stop: str  # empty at the end of a route whose end has no name


@dataclass(slots=True)
class TerrainEntered(Event):
    tag = "terrain-entered"
    terrain: str
    new: bool
    watered: bool
    road: bool = False
    vessel: str = ""


@dataclass(slots=True)
class RouteSet(Event):
    tag = "route-set"
    legs: int
    miles: float
    assumed: list[str] = field(default_factory=list)  # parts typed with no distance, each taken as a day
    unused: list[str] = field(default_factory=list)  # words that describe a leg and change nothing


@dataclass(slots=True)
class PaceSet(Event):
    tag = "pace-set"
    pace: PaceName


@dataclass(slots=True)
class Capsized(Event):
    tag = "capsized"
    vessel: str
    temperature: int


@dataclass(slots=True)
class StayedUpright(Event):
    tag = "stayed-upright"
    vessel: str


@dataclass(slots=True)
class FallOrdered(Event):
    tag = "fall-ordered"
    feet: int


@dataclass(slots=True)
class SuppliesBrought(Event):
    """By members who join before the journey begins."""

    tag = "supplies-brought"
    days: float
    food: float
    water: float


@dataclass(slots=True)
class SuppliesLost(Event):
    tag = "supplies-lost"
    food: float
    water: float


@dataclass(slots=True)
class SuppliesForaged(Event):
    """By several foragers together."""

    tag = "supplies-foraged"
    supply: Supply
    amount: float


@dataclass(slots=True)
class SkinsFilled(Event):
    tag = "skins-filled"
    water: float


@dataclass(slots=True)
class PoolSet(Event):
    tag = "pool-set"
    supply: Supply
    before: float
    after: float


@dataclass(slots=True)
class PoolEmptied(Event):
    """If it is `for_animals`, what is left is kept for the people."""

    tag = "pool-emptied"
    supply: Supply
    for_animals: bool = False


@dataclass(slots=True)
class RationSet(Event):
    tag = "ration-set"
    supply: Supply
    percent: int
    by_standing_orders: bool = False
