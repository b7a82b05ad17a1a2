"""The limits on what is stored. Commands, imports and the stored state all take them from here."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, GetCoreSchemaHandler

from bot.rules.clock import DAY, NEVER
from bot.rules.words import LONGEST_NAME

MOST_MEMBERS = 100
MOST_GMS = 10
MOST_LEGS = 200
MOST_VEHICLES = 40
MOST_SPELLS = 50  # in the tables
MOST_CASTINGS = 50  # at work at once
MOST_SPELL_LEVEL = 9
MOST_PERISHABLES = 100  # in a pool
MOST_EFFECTS = 10_000
MOST_EXHAUSTION = 20  # levels, under any house rule
MOST_POINTS = 2**62
LATEST = NEVER // 100  # game time
MOST_DAYS = 365  # that one order may cover
MOST_SUPPLIES = 1_000_000  # pounds or gallons that a GM may set


@dataclass(frozen=True, slots=True)
class Bound:
    """The least and the most that a number may be. In an annotation, pydantic enforces it."""

    least: int
    most: int

    def __contains__(self, number: float) -> bool:
        return self.least <= number <= self.most

    def __get_pydantic_core_schema__(self, source: type, handler: GetCoreSchemaHandler) -> dict[str, Any]:
        return {**handler(source), "ge": self.least, "le": self.most}


SCORE = Bound(1, 50)
HIT_POINTS = Bound(1, 9999)
LEVEL = Bound(1, 40)
SPEED = Bound(5, 300)  # feet
BONUS = Bound(-20, 50)
GALLONS_CARRIED = Bound(0, 10_000)
LOAD = Bound(0, 100_000)  # pounds
FACE = Bound(1, 20)
TOTAL = Bound(FACE.least + BONUS.least, 99)  # of a d20 and all that a sheet adds
PUSH_HOURS = Bound(0, 8)
DAYS_OF_SUPPLIES = Bound(0, 60)  # below which a standing order acts
DEADLINE = Bound(60, 365 * DAY)  # real seconds

Natural = Annotated[int, Bound(0, NEVER)]
NaturalFloat = Annotated[float, Bound(0, NEVER)]
Adjustment = Annotated[int, Bound(-1000, 1000)]
Points = Annotated[int, Bound(0, MOST_POINTS)]  # of harm, which can grow with the square of a clock
Fahrenheit = Annotated[int, Bound(-3000, 3000)]  # a house climate and terrain can add up to 2,350
Proportion = Annotated[float, Bound(0, 1)]
UserId = Annotated[int, Bound(1, 2**63 - 1)]
RealTime = Annotated[int, Bound(0, 2**33)]
Text = Annotated[str, Field(max_length=LONGEST_NAME, pattern=r"^[^\x00\n\r]*$")]
PartId = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]  # the hash of a part of a world
