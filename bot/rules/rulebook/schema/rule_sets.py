"""The row for a rule set, and the parts that only some rule sets have."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from bot.rules.bounds import MOST_EXHAUSTION
from bot.rules.facts import PaceName
from bot.rules.rulebook.schema.aids import Pounds
from bot.rules.rulebook.schema.harm import Falling, Ordeals
from bot.rules.rulebook.schema.row import TableRow
from bot.rules.rulebook.values import (
    ANY_CASE,
    NUMBER,
    Count,
    Degrees,
    DiceAmount,
    Factor,
    Id,
    Ids,
    Interval,
    Pace,
    Quantity,
    RollModifier,
    Sentence,
    Share,
    Time,
)

Skill = Literal["perception", "survival", "stealth"]
_Skills = Annotated[tuple[Annotated[Skill, ANY_CASE], ...], Field(max_length=3)]


@dataclass(frozen=True, slots=True)
class ExhaustionLevel(TableRow):
    """What one level adds to those below it."""

    hinders_checks: bool = False
    hinders_saves: bool = False
    rolls: RollModifier = 0
    lost_feet: Annotated[int, Field(ge=0, le=100), NUMBER] = 0
    speed: Share = 1
    max_hp: Share = 1


@dataclass(frozen=True, slots=True)
class Exhaustion(TableRow):
    levels: Annotated[tuple[ExhaustionLevel, ...], Field(min_length=1, max_length=MOST_EXHAUSTION - 1)]
    serious_at: Count
    on_watch: Time
    wakes_after: Interval
    rest_needs_rations: bool = False

    @property
    def deadly(self) -> int:
        return len(self.levels) + 1


@dataclass(frozen=True, slots=True)
class TravelPace(TableRow):
    miles: Factor
    forced_mph: Factor
    advantage: _Skills = ()
    disadvantage: _Skills = ()
    passive_perception: RollModifier = 0
    allows_stealth: bool = False
    allows_foraging: bool = True


@dataclass(frozen=True, slots=True)
class Paces(TableRow):
    slow: TravelPace
    normal: TravelPace
    fast: TravelPace
    capped: bool = False

    def named(self, name: PaceName) -> TravelPace:
        pace: TravelPace = getattr(self, name)
        return pace


@dataclass(frozen=True, slots=True)
class Species(TableRow):
    """What a rule set changes in a race."""

    speed: Pace | None = None
    traits: Ids | None = None
    load: Pounds | None = None


@dataclass(frozen=True, slots=True)
class RuleSet(TableRow):
    """A RULE SET. Any table with a based_on key is one, and starts as a copy of the set that it names.

    summary: one plain line, for whoever is choosing a rule set.
    A fall deals its damage for each every_feet, up to most_steps times.
    current_subdual, current_damage: dealt by a current. edition: the only one that the set is played with.
    exhaustion takes the place of subdual damage and fatigue points. Each of its levels adds to those before
    it, and the level after the last is death's door. At serious_at the clock stops, and a party that has
    standing orders to rest does so. on_watch: the most of a long rest that can be spent on watch.
    wakes_after: the rest that brings a member from 0 hp to 1. rest_needs_rations: or it removes no level.
    paces take the place of speed in feet, on land. Each has its miles in a walking day, and its forced_mph
    after that. If they are capped, a terrain has its greatest_pace, and a slowed member forces a slow pace.
    Otherwise difficult terrain and a slowed member each multiply the pace by travel.slowed_speed.
    forage: what a harmless Survival check finds, plus the Wis modifier. terrain_dcs: foraging and navigation
    are against the terrain's own DCs. needs, hot_water: in place of those under sizes and supplies.
    severe_heat_from: where the second rank of heat begins. species: the speed, traits and load of races.
    Every other key is an ordeal, with the keys above.
    """

    falling: Falling
    ordeals: Ordeals
    based_on: Id | None = None
    summary: Sentence = ""
    current_subdual: DiceAmount | None = None
    current_damage: DiceAmount | None = None
    edition: Id | None = None
    exhaustion: Exhaustion | None = None
    paces: Paces | None = None
    forage: DiceAmount | None = None
    terrain_dcs: bool = False
    needs: Annotated[dict[Id, Quantity], Field(max_length=20)] = field(default_factory=dict)
    hot_water: Factor | None = None
    severe_heat_from: Degrees | None = None
    species: Annotated[dict[Id, Species], Field(max_length=100)] = field(default_factory=dict)
