"""The rows for what does harm, and for recovering from it."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from bot.rules.bounds import MOST_EXHAUSTION
from bot.rules.clock import HOUR
from bot.rules.dice import Growth
from bot.rules.rulebook.schema.row import TableRow
from bot.rules.rulebook.values import (
    ANY_CASE,
    NUMBER,
    OR_NONE,
    Count,
    Degrees,
    DiceAmount,
    Feet,
    Id,
    Ids,
    Interval,
    Name,
    Percent,
    RollModifier,
    Share,
    SmallRoll,
    Time,
    time_within,
)
from bot.rules.state import Topic

Trigger = Literal[
    "walking", "hustling", "terrain", "heat", "cold", "cold-water", "no-food", "no-water", "under-water",
    "no-air",
]  # fmt: skip
EFFORTS: tuple[Trigger, ...] = ("walking", "hustling")  # reset with the marching day, and heal after a halt
EXPOSURES: tuple[Trigger, ...] = ("terrain", "heat", "cold", "cold-water")  # reset after a time away
Scene = Literal["under-water", "no-air", "cold-water"]
_Levels = Annotated[int, Field(ge=0, le=MOST_EXHAUSTION), NUMBER]


@dataclass(frozen=True, slots=True, kw_only=True)
class Failure(TableRow):
    """What failing a roll does to a member. Ordeals and hazards share these keys."""

    damage: Annotated[DiceAmount | None, OR_NONE] = None
    exhaustion: _Levels = 0
    if_exhausted: _Levels = 0
    subdual: bool = False
    drowns: bool = False
    sick: bool = False
    condition: Id | None = None
    delay: Annotated[int, *time_within("0s", "24h")] = 0
    suffocate: Annotated[int, *time_within("0s", "10min")] = 0
    submerge: SmallRoll | None = None
    fall_steps: SmallRoll | None = None
    spoil: Share = 0


@dataclass(frozen=True, slots=True)
class ShortRations(TableRow):
    """What a short ration does to hunger or thirst. Each bound is a percentage of a full ration."""

    add_up: bool = False
    none_below: Count = 1
    save_below: Percent = 0
    dc: Count = 10


@dataclass(frozen=True, slots=True, kw_only=True)
class OrdealRule(Failure):
    """ORDEALS of every rule set.

    during is when an ordeal's clock runs: "walking", "hustling", or "terrain" with a list of terrains. The
    standard ordeals take the others, such as "no-water". topic is the setting that picks its rule set.
    After the grace, plus grace_per_con for each point of Con, or held breath if breath is true, an ordeal
    falls due at the end of each interval. tires: the first time also adds a fatigue point.
    paced: the interval comes from the air and water lists. each_round: the interval is a round.
    first_rank_only_in: the terrains and skies where mere Cold or Hot harms.
    roll: "con", "save" or "none". dc is the first DC, and dc_step what each interval adds.
    Consequences: damage, subdual (the damage is), drowns (unconsciousness, then death), sick, condition,
    delay, suffocate, submerge (rounds), fall_steps, spoil (a share).
    growth of the damage: "flat" 1, 1, 1; "steady" 1, 2, 3; "cumulative" 1, 3, 6; "doubling" 1, 2, 4.
    For rule sets with exhaustion: the levels dealt are exhaustion, or if_exhausted to one who has any.
    lifts: they go when the scene ends. grace_per_modifier is for each point of Con modifier, down to
    least_grace. gasps: the harm waits for Con modifier rounds, at least 1. up_to: the warmest water to harm.
    only_without_water: for heat. passed_by, hindered_by: gear or traits that pass it, or give disadvantage.
    short_rations: one under none_below percent counts as none, and one under save_below calls for a save
    against dc each interval. If they add_up, what is missing from each counts as time without.
    """

    name: Name
    during: Annotated[Trigger, ANY_CASE]
    terrains: Ids = ()
    topic: Annotated[Topic, ANY_CASE] | None = None
    grace: Time = 0
    grace_per_con: Time = 0
    breath: bool = False
    interval: Interval = HOUR
    each_round: bool = False
    paced: bool = False
    first_rank_only_in: Ids | None = None
    tires: bool = False
    roll: Annotated[Literal["con", "save"], ANY_CASE] | None = None
    dc: Count = 10
    dc_step: Percent = 1
    growth: Annotated[Growth, ANY_CASE] = "flat"
    lifts: bool = False
    grace_per_modifier: Time = 0
    least_grace: Time = 0
    gasps: bool = False
    up_to: Degrees | None = None
    only_without_water: bool = False
    passed_by: Ids = ()
    hindered_by: Ids = ()
    short_rations: ShortRations | None = None


Ordeals = Annotated[dict[Id, OrdealRule], Field(max_length=20)]


@dataclass(frozen=True, slots=True)
class Falling(TableRow):
    every_feet: Feet
    damage: DiceAmount
    growth: Annotated[Growth, ANY_CASE]
    most_steps: Annotated[int, Field(ge=1, le=10_000), NUMBER] | None = None


@dataclass(frozen=True, slots=True)
class ConditionRule(TableRow):
    """CONDITIONS that an ordeal or a hazard can bring, besides sickness.

    Add one under a new id, with a name, the time that it lasts, and the modifier that it puts on rolls.
    """

    name: Name
    lasts: Time
    modifier: RollModifier = 0


@dataclass(frozen=True, slots=True)
class Recovery(TableRow):
    """RECOVERY.

    halt: the rest after which marching damage heals. exposure_reset: the time out of the weather that
    resets its count. subdual_per_level: healed each hour.
    exhausted_at: subdual damage as a share of maximum hp. tired_at, slowed_at: fatigue points.
    """

    halt: Time
    exposure_reset: Time
    subdual_per_level: Percent
    exhausted_at: Share
    sick_for: Time
    sick_penalty: RollModifier
    tired_at: Count
    tired_penalty: RollModifier
    slowed_at: Count
