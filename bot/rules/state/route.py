"""The ground under the party, and the way ahead."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from bot.rules import bounds
from bot.rules.bounds import Natural, NaturalFloat, Text
from bot.rules.clock import NEVER
from bot.rules.hexes.hex_map import LEAST_MILES, MOST_MILES
from bot.rules.hexes.hex_set import Sides, StoredHex

HAZARDS_REMEMBERED = 40  # for the route's picture
MOST_GOALS = 20

# The quickest way to its goals, a way with a straight line in it, or a direction for one move or tick.
CourseKind = Literal["quickest", "straight", "direction"]


@dataclass(slots=True)
class Ground:
    terrain: Text = "plains"
    road: bool = False
    water: bool | None = None  # the GM's word, over the terrain's
    riverside: bool = False  # on a map, the way follows a river


@dataclass(slots=True)
class Leg:
    ground: Ground
    miles: Annotated[float, Field(ge=1e-6, le=NEVER)]
    stop: Text = ""
    watering: bool = False  # there is water at its end
    guessed: bool = False  # it crosses hexes that the party does not know


@dataclass(frozen=True, slots=True)
class Course:
    """The hexes that a route's legs cross, from the last one that the party reached."""

    sides: Sides
    goals: Annotated[tuple[StoredHex, ...], Field(max_length=MOST_GOALS)]  # those still to be reached
    miles: Annotated[float, Field(ge=LEAST_MILES, le=MOST_MILES)]  # of each step
    guess: Text  # the terrain that unknown hexes are taken to be
    behind: NaturalFloat = 0  # miles of the current leg that lie before the last hex reached
    kind: CourseKind = "straight"

    @property
    def stops(self) -> bool:
        """Whether the clock stops at its end."""
        return self.kind != "direction"

    @property
    def next_at(self) -> float:
        """How far along the current leg the next hex is reached."""
        return self.behind + self.miles


@dataclass(slots=True)
class Route:
    legs: Annotated[list[Leg], Field(max_length=bounds.MOST_LEGS)]
    index: Natural = 0
    along: NaturalFloat = 0  # miles into the current leg
    # The mile and the name of each.
    hazards: Annotated[list[tuple[NaturalFloat, Text]], Field(max_length=100)] = field(default_factory=list)
    course: Course | None = None

    @property
    def finished(self) -> bool:
        return self.index == len(self.legs)

    @property
    def leg(self) -> Leg:
        """The one that the party is on."""
        return self.legs[self.index]

    @property
    def legs_left(self) -> list[Leg]:
        """The whole of the present leg, and those after it."""
        return self.legs[self.index :]

    @property
    def miles(self) -> float:
        return sum(leg.miles for leg in self.legs)

    @property
    def miles_done(self) -> float:
        return sum(leg.miles for leg in self.legs[: self.index]) + self.along
