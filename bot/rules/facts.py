"""Values that both the state and the events hold.

They carry the names that the tables gave at the time, so that a later house rule cannot rewrite history.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from bot.rules.bounds import MOST_EXHAUSTION, Adjustment, Bound, Fahrenheit, Natural, Points, Proportion, Text
from bot.rules.clock import DAY, MINUTE
from bot.rules.dice import Amount, SmallAmount
from bot.rules.words import LONGEST_NAME

Supply = Literal["food", "water"]
SUPPLIES: tuple[Supply, ...] = ("food", "water")
RollKind = Literal["con", "save", "survival", "hunt", "gather", "perception"]
# How an edition judges a roll: against a DC, under the Con score, or against the member's own save.
Judged = Literal["dc", "under-con", "own-save"]
Edge = Literal["advantage", "disadvantage"]
PaceName = Literal["slow", "normal", "fast"]
PACES: tuple[PaceName, ...] = ("slow", "normal", "fast")
ModifierSource = Literal[
    "con", "wis", "save", "survival", "animal", "terrain", "difficulty", "earlier-checks", "fatigue", "gm",
    "named", "perception", "exhaustion",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Cause:
    """What calls for a roll or does harm.

    `threat` is the id that gear guards against. `name` is the ordeal's or the hazard's, and is empty for
    the causes that are not in a table, such as a fall or navigation.
    """

    threat: Text
    name: Text = ""


class Modifier(NamedTuple):
    """A number added to a roll, or an edge on it. One from gear, wind, a hazard or a condition is "named"."""

    source: ModifierSource
    amount: Annotated[int, Bound(-(2**62), 2**62)]  # a difficulty grows with every check, without limit
    name: Annotated[str, Field(max_length=2 * LONGEST_NAME)] = ""  # lower case can be twice as long
    edge: Edge | None = None


@dataclass(frozen=True, slots=True)
class Condition:
    """A state such as sickness, which wears off."""

    id: Text
    name: Text
    lasts: Natural


@dataclass(frozen=True, slots=True)
class ExhaustionEffects:
    """All that a level of exhaustion does. `speed` and `max_hp` are the shares that are left."""

    hinders_checks: bool = False
    hinders_saves: bool = False
    rolls: int = 0
    lost_feet: int = 0
    speed: float = 1
    max_hp: float = 1
    deadly: bool = False


@dataclass(frozen=True, slots=True)
class Consequences:
    """What failing a roll brings. Ordeals, hazards, navigation and foraging all draw on this one list."""

    damage: Amount | None = None
    subdual: bool = False  # the damage is
    drowning: bool = False  # unconsciousness, then dying, then death's door
    suffocation: Annotated[int, Bound(0, 10 * MINUTE)] = 0  # seconds
    suffocation_damage: Amount | None = None  # of its first interval
    rounds_under: SmallAmount | None = None
    current_damage: Amount | None = None  # subdual, for being pulled under
    fall_steps: SmallAmount | None = None
    conditions: Annotated[tuple[Condition, ...], Field(max_length=2)] = ()
    delay: Annotated[int, Bound(0, DAY)] = 0  # seconds
    spoilage: Proportion = 0
    off_course: Proportion | None = None  # the speed for the rest of the period
    capsize: bool = False
    fatigue: bool = False
    spares_the_unhurt: bool = False
    on_miss_by: Natural = 1  # a nearer miss brings nothing
    exhaustion: Annotated[int, Bound(0, MOST_EXHAUSTION)] = 0  # levels
    if_exhausted: Annotated[int, Bound(0, MOST_EXHAUSTION)] = 0  # in their place, for one who has any

    @property
    def harms(self) -> bool:
        scenes = self.drowning or self.suffocation or self.rounds_under or self.fall_steps
        return bool(self.damage or self.exhaustion or scenes)


@dataclass(frozen=True, slots=True)
class Challenge:
    """What a check asks, and what is at stake. Everyone who faces the same thing shares one."""

    cause: Cause
    roll: RollKind
    dc: Points
    stakes: Consequences
    judged: Judged = "dc"
    save_name: Text = ""
    wording: Annotated[str, Field(max_length=400)] = ""  # the stakes, if known only as a card put them
    blind: bool = False  # only GMs see the roll. What players see of the challenge has a DC of 0


@dataclass(slots=True)
class Effect:
    """What a hazard or a lost course does to the journey, until a moment."""

    cause: Cause
    until: Natural
    speed: Annotated[float, Bound(0, 2)] = 1
    fog: bool = False
    wind: Text | None = None
    temperature: Fahrenheit | None = None  # at least this cold, or if it `warms`, this hot
    barren: bool = False
    survival: Adjustment = 0
    sheltered: bool = False
    warms: bool = False
