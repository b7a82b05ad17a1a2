"""A party, as it is stored. Undo restores its `journey` and leaves the rest alone.

A field that has its default is not stored, so the defaults here are part of the stored format.
"""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from pydantic import TypeAdapter

from bot.rules.clock import DAY, START
from bot.rules.events import Story
from bot.rules.units import IMPERIAL, METRIC, Units

MOST_MEMBERS = 100
MOST_SCORE = 50
MOST_DAYS = 365

Kind = Literal["character", "hireling", "mount", "pack"]
RollMode = Literal["once", "always", "never"]
RollKind = Literal["con", "save", "survival", "hunt", "gather"]
Until = Literal["camp", "event", "arrival"]
Shelter = Literal["open", "tents", "building"]
Edge = Literal["advantage", "disadvantage"]
Sky = Literal["clear", "cloudy", "fog", "rain", "snow", "thunderstorm", "blizzard", "sandstorm"]
Cause = Literal["march", "hustle", "heat", "cold", "immersion", "hunger", "thirst", "drowning", "suffocation"]


@dataclass(slots=True)
class Body:
    """What the journey has done to a member. The dictionaries are keyed by ordeal."""

    wounds: int = 0
    subdual: dict[str, int] = field(default_factory=dict)
    clocks: dict[str, float] = field(default_factory=dict)  # seconds endured, at the ordeal's full pace
    exposed_at: dict[str, int] = field(default_factory=dict)  # when heat or cold last bit
    scenes: dict[str, int] = field(default_factory=dict)  # the value is the water's temperature
    warned: set[str] = field(default_factory=set)
    winded: bool = False  # marching damage will not heal before a halt
    healing: int = 0  # seconds toward the next hour's healing
    fatigue: int = 0
    rested: bool = False
    sick_until: int = 0
    foraged_on: int = 0
    rounds_drowned: int = 0
    stage: int = 0  # how badly off they were when last announced
    cause: str = ""  # of the latest harm
    spared: str = ""  # the ordeal from which the GM spared them, until it is relieved
    dead: bool = False


@dataclass(slots=True)
class Member:
    id: int
    name: str
    con: int
    max_hp: int
    kind: Kind = "character"
    race: str = ""
    level: int = 1
    wis: int = 10
    size: str = "medium"
    speed: int = 30
    carries: float = 0
    save: int | None = None
    save_target: int | None = None  # in editions where a save is a number to reach
    survival: int | None = None
    animal: int | None = None
    tags: tuple[str, ...] = ()
    mount: int | None = None
    body: Body = field(default_factory=Body)

    @property
    def hp(self) -> int:
        return self.max_hp - self.body.wounds

    @property
    def is_animal(self) -> bool:
        return self.kind in ("mount", "pack")


@dataclass(slots=True)
class Pool:
    """Food or water, in the exact units of `supplies.WHOLE`, and the percentage of a ration served."""

    amount: int = 0
    ration: int = 100
    cut_by_orders: bool = False


@dataclass(slots=True)
class Ground:
    terrain: str = "plains"
    road: bool = False
    water: bool | None = None  # the GM's word, over the terrain's


@dataclass(slots=True)
class Leg:
    ground: Ground
    miles: float
    stop: str = ""
    watering: bool = False  # there is water at its end


@dataclass(slots=True)
class Route:
    legs: list[Leg]
    index: int = 0
    along: float = 0  # miles into the current leg
    hazards: list[tuple[float, str]] = field(default_factory=list)  # mile and name

    @property
    def finished(self) -> bool:
        return self.index == len(self.legs)

    @property
    def miles(self) -> float:
        return sum(leg.miles for leg in self.legs)

    @property
    def covered(self) -> float:
        return sum(leg.miles for leg in self.legs[: self.index]) + self.along


@dataclass(slots=True)
class Front:
    """The weather's memory: degrees off the usual, and percentiles for sky and wind. Day 1 is fair."""

    warmth: int = 0
    damp: int = 0
    gust: int = 0


@dataclass(slots=True)
class Effect:
    """A hazard's hold on the journey."""

    name: str
    until: int
    speed: float = 1
    fog: bool = False
    wind: str | None = None
    temperature: int | None = None  # at least this hot, or this cold
    barren: bool = False
    survival: int = 0
    sheltered: bool = False


@dataclass(slots=True)
class Check:
    """A roll that is due. `subject` is the ordeal, or the hazard's threat; `number` its interval or row."""

    member: int
    purpose: Literal["ordeal", "hazard", "navigation", "capsize", "forage"]
    subject: str
    roll: RollKind
    dc: int
    title: str
    number: int = 0
    bonus: int = 0
    edge: Edge | None = None


@dataclass(slots=True)
class Task:
    """The unfinished part of an order that takes time."""

    kind: Literal["advance", "push", "hustle", "camp", "scene"]
    left: int
    until: Until | None = None
    unattended: bool = False
    shelter: Shelter | None = None
    begun: bool = False
    ends: int = 0  # the latest that it may run to

    @property
    def long(self) -> bool:
        """Whether time passes without the GM seeing each period."""
        return self.unattended or self.until in ("event", "arrival")


@dataclass(slots=True)
class Journey:
    now: int = START
    members: list[Member] = field(default_factory=list)
    food: Pool = field(default_factory=Pool)
    water: Pool = field(default_factory=Pool)
    ground: Ground = field(default_factory=Ground)
    route: Route | None = None
    miles: float = 0
    front: Front = field(default_factory=Front)
    effects: list[Effect] = field(default_factory=list)

    # The marching day.
    day_ends: int = START + DAY
    travelled: int = 0
    halted: int = 0
    slept: bool = False
    stalled: int = 0  # seconds of travelling time without progress

    # The travel period.
    period_left: int = 0
    roll_due: bool = False
    navigated: bool = False
    foraging: int = 0  # seconds of travel still slowed by it
    covered: set[int] = field(default_factory=set)  # members whose one tap stands for the period

    at_watering: bool = False
    watered_at: int = START
    hot_day: int = 0
    storm_day: int = 0  # the last on which the pilot rolled
    short_day: bool = False
    fatigue_counted_at: int = START

    # What the clock waits for.
    task: Task | None = None
    checks: list[Check] = field(default_factory=list)
    dying: list[int] = field(default_factory=list)
    shelter_offer: Effect | None = None
    halt: str | None = None

    rolled: dict[str, int] = field(default_factory=dict)  # rolls made at this instant, by member and purpose
    before_hazard: "Journey | None" = None

    @property
    def begun(self) -> bool:
        return self.now > START or self.task is not None

    @property
    def waiting(self) -> bool:
        """Whether a roll or a ruling must come before time can pass."""
        return bool(self.checks or self.dying or self.shelter_offer)

    @property
    def route_ahead(self) -> Route | None:
        return None if self.route is None or self.route.finished else self.route

    @property
    def in_scene(self) -> bool:
        return any(member.body.scenes for member in self.members)

    def member(self, id: int) -> Member:
        return next(member for member in self.members if member.id == id)

    def strike_off(self, ids: set[int]) -> None:
        """Take members out of the journey, with everything that waits for them or rides on them."""
        self.members[:] = [member for member in self.members if member.id not in ids]
        self.checks[:] = [check for check in self.checks if check.member not in ids]
        self.dying = [id for id in self.dying if id not in ids]
        self.covered -= ids
        for member in self.members:
            if member.mount in ids:
                member.mount = None
        if self.before_hazard:
            self.before_hazard.strike_off(ids)


@dataclass(slots=True)
class Seat:
    """Who plays a member."""

    owner: int | None = None
    stand_in: int | None = None
    rolls: RollMode = "once"
    away: bool = False

    @property
    def users(self) -> list[int]:
        """Those who may act for this member."""
        return [user for user in (self.owner, self.stand_in) if user]

    @property
    def roller(self) -> int | None:
        """The user who is asked for this member's checks."""
        if self.rolls == "never":
            return None
        return self.stand_in if self.away else self.owner


@dataclass(slots=True)
class Pin:
    temperature: int | None = None
    wind: str | None = None
    sky: Sky | None = None


@dataclass(slots=True)
class Settings:
    simple: frozenset[str] = frozenset()  # the topics that follow the simple rules
    edition: str = "3e"
    round: int | None = None
    metric: bool = False
    period: int | None = None
    set_out: int = 8
    tents: bool = True
    vessel: str = "boat"
    vessel_mph: float | None = None
    navigator: int | None = None
    stop_for_hirelings: bool = True
    climate: str | None = None
    calendar: int = 135  # the day of the year on which day 1 falls: late spring
    house: str = ""
    deadline: int | None = None  # real seconds

    # Standing orders. The first two are days of supplies, and 0 is off.
    forage_below: int = 0
    ration_below: int = 0
    push_hours: int = 0  # of forced march each day
    rest_when_exhausted: bool = True
    shelter_from_weather: bool = True

    @property
    def units(self) -> Units:
        return METRIC if self.metric else IMPERIAL


@dataclass(slots=True)
class Party:
    name: str
    seed: str
    gms: list[int]
    journey: Journey = field(default_factory=Journey)
    settings: Settings = field(default_factory=Settings)
    seats: dict[int, Seat] = field(default_factory=dict)
    pins: dict[int, Pin] = field(default_factory=dict)
    last_member: int = 0
    story: Story = field(default_factory=list)  # what the card that waits has told so far


_State = TypeVar("_State", Party, Journey)
_ADAPTERS: dict[type, TypeAdapter[Any]] = {Party: TypeAdapter(Party), Journey: TypeAdapter(Journey)}


def copy_of(state: _State) -> _State:
    """Return a deep copy, many times faster than `copy.deepcopy` would."""
    adapter = _ADAPTERS[type(state)]
    copy: _State = adapter.validate_json(adapter.dump_json(state))
    return copy
