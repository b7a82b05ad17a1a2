"""The shape of the rule tables, with the bounds that keep any house rule playable."""

import re
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, ConfigDict, Field, PlainValidator

from bot.rules.clock import DAY, HOUR, MINUTE
from bot.rules.dice import Amount, Growth

_SECONDS = {"s": 1, "m": MINUTE, "h": HOUR, "d": DAY}


def _read_time(text: object) -> int:
    pattern = r"(\d{1,6}(?:[.,]\d+)?) *(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?)"
    match = re.fullmatch(pattern, str(text).strip().lower())
    if not match:
        raise ValueError('expected a time with its unit, such as "10min", "4h" or "3d"')
    return round(float(match[1].replace(",", ".")) * _SECONDS[match[2][0]])


def _time_within(least: str, most: str) -> BeforeValidator:
    def read(text: object) -> int:
        seconds = _read_time(text)
        if not _read_time(least) <= seconds <= _read_time(most):
            raise ValueError(f'expected a time from "{least}" to "{most}"')
        return seconds

    return BeforeValidator(read)


Time = Annotated[int, _time_within("0s", "365d")]
Interval = Annotated[int, _time_within("1min", "365d")]
PartOfDay = Annotated[int, _time_within("1h", "24h")]
Roll = Annotated[Amount, PlainValidator(Amount.read)]
Name = Annotated[str, Field(min_length=1, max_length=60, pattern=r"^[^\n\r]*$")]
Sentence = Annotated[str, Field(max_length=300, pattern=r"^[^\n\r]*$")]
Modifier = Annotated[int, Field(ge=-50, le=50)]
Count = Annotated[int, Field(ge=1, le=100)]
Percent = Annotated[int, Field(ge=0, le=100)]
Share = Annotated[float, Field(ge=0, le=1)]
Factor = Annotated[float, Field(ge=0.01, le=100)]
Quantity = Annotated[float, Field(ge=0, le=1000)]
Degrees = Annotated[int, Field(ge=-200, le=999)]
Danger = Annotated[int, Field(ge=-9, le=9)]
Feet = Annotated[int, Field(ge=1, le=1000)]


class Row:
    """A table row. A misspelt key is an error, not something to ignore."""

    __slots__ = ()
    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(extra="forbid", allow_inf_nan=False)


@dataclass(frozen=True, slots=True)
class Travel(Row):
    period: PartOfDay
    walking_day: PartOfDay
    sleep: PartOfDay
    hustle_speed: Factor
    slowed_speed: Factor
    feet_per_mph: Factor
    environment_die: Count
    hazard_on: Percent
    hazard_dc: Count
    hazards_spare_the_unhurt: bool
    navigation_dc: Count
    lost_speed: Share
    capsize_dc: Count
    capsize_loss: Share


@dataclass(frozen=True, slots=True)
class Vessel(Row):
    mph: Factor
    day: PartOfDay
    capsizes_on_miss_by: Count
    crewed: bool = False


@dataclass(frozen=True, slots=True)
class Wind(Row):
    name: Name
    speed: Factor
    on_land: Percent = 0
    at_sea: Percent = 0
    navigation: Modifier = 0
    ranged: Modifier = 0
    storm: bool = False


@dataclass(frozen=True, slots=True)
class Terrain(Row):
    name: Name
    speed: Factor
    survival: Modifier = 0
    storm_survival: Modifier | None = None
    aliases: tuple[Name, ...] = ()
    place: Literal["land", "underground", "water"] = "land"
    water: bool = True
    parching: bool = False  # every day here is a hot day for drinking
    guided: bool = False  # a road or river, on which nobody gets lost
    open_sea: bool = False
    climate: Name | None = None  # used unless the GM has chosen one
    temperature: Degrees | None = None  # constant, with no weather
    warmth: Degrees = 0
    swing: Annotated[float, Field(ge=0, le=5)] = 1
    damp: Annotated[float, Field(ge=0, le=5)] = 1
    creatures: Sentence = ""


@dataclass(frozen=True, slots=True)
class OrdealRule(Row):
    name: Name
    grace: Time = 0
    grace_per_con: Time = 0
    breath: bool = False  # the grace is the rounds for which a member can hold their breath
    interval: Interval = HOUR
    each_round: bool = False  # the interval is one round
    paced: bool = False  # the interval comes from the temperature tables
    first_rank_only_in: tuple[Name, ...] | None = None  # terrains and skies in which Cold or Hot does harm
    roll: Literal["con", "save"] | None = None
    dc: Count = 10
    dc_step: Percent = 1
    damage: Roll = Amount(0, 1)  # noqa: RUF009 (frozen)
    growth: Growth = "flat"
    subdual: bool = False
    drowns: bool = False  # a failure is unconsciousness, then dying, then death


@dataclass(frozen=True, slots=True)
class Falling(Row):
    every_feet: Feet
    damage: Roll
    growth: Growth
    most_steps: Annotated[int, Field(ge=1, le=10_000)] | None = None


@dataclass(frozen=True, slots=True)
class SharedOrdeals(Row):
    march: OrdealRule
    hustle: OrdealRule
    suffocation: OrdealRule


@dataclass(frozen=True, slots=True)
class RuleSet(Row):
    falling: Falling
    drowning: OrdealRule
    heat: OrdealRule
    cold: OrdealRule
    immersion: OrdealRule
    hunger: OrdealRule
    thirst: OrdealRule
    current_subdual: Roll | None = None


@dataclass(frozen=True, slots=True)
class Recovery(Row):
    halt: Time
    exposure_reset: Time
    subdual_per_level: Percent
    exhausted_at: Share
    sick_for: Time
    sick_penalty: Modifier
    tired_at: Count
    tired_penalty: Modifier
    slowed_at: Count


@dataclass(frozen=True, slots=True)
class Round(Row):
    con_per_round: Factor
    dc_step: Percent


@dataclass(frozen=True, slots=True)
class Edition(Row):
    save_name: Name
    round: Annotated[int, Field(ge=1, le=600)]
    roll_under: bool = False
    natural_1_fails: bool = False
    natural_20_passes: bool = False
    levels_per_save: Count | None = None
    save_target: Count | None = None  # a save is a number to reach, not a bonus
    death_at: Annotated[int, Field(ge=-1000, le=0)] = 0
    death_at_minus_max_hp: bool = False
    heals_from_zero: bool = False
    rest_flat: Percent = 0
    rest_per_level: Percent = 0
    rest_heals_all: bool = False


@dataclass(frozen=True, slots=True)
class AirRank(Row):
    name: Name
    up_to: Degrees
    danger: Danger = 0
    interval: Interval = HOUR


@dataclass(frozen=True, slots=True)
class WaterRank(Row):
    up_to: Degrees
    interval: Interval


@dataclass(frozen=True, slots=True)
class Watch(Row):
    hour: Annotated[int, Field(ge=0, le=23)]
    share: Share


@dataclass(frozen=True, slots=True)
class WeatherRule(Row):
    front_days: Count
    memory: Share
    drift: Percent
    most_drift: Percent
    outlook_error: Percent
    outlook_right: Percent
    tents_ease: Annotated[int, Field(ge=0, le=9)]
    watches: Annotated[tuple[Watch, ...], Field(min_length=1, max_length=24)]


@dataclass(frozen=True, slots=True)
class Climate(Row):
    winter: Degrees
    summer: Degrees
    swing: Percent
    wet: Percent


@dataclass(frozen=True, slots=True)
class Supplies(Row):
    food: Quantity
    water: Quantity
    hot_water: Factor
    starting_food_days: Quantity
    person_carries: Quantity
    animal_carries: Quantity
    short_ration: Count


@dataclass(frozen=True, slots=True)
class Foraging(Row):
    dc: Count
    food: Roll
    water: Roll
    damage: Roll
    harm_on_miss_by: Count


@dataclass(frozen=True, slots=True)
class Protection(Row):
    bonus: Modifier


@dataclass(frozen=True, slots=True)
class Tag(Row):
    name: Name
    aliases: tuple[Name, ...] = ()
    negates: tuple[Name, ...] = ()
    eases: tuple[Name, ...] = ()
    halves: tuple[Name, ...] = ()
    water_reserve: Time = 0  # how long after leaving water the member needs none


@dataclass(frozen=True, slots=True)
class Race(Row):
    size: Name = "medium"
    speed: Feet = 30
    edition_speed: dict[Name, Feet] = field(default_factory=dict)
    traits: tuple[Name, ...] = ()
    animal: bool = False
    carries: Quantity | None = None


@dataclass(frozen=True, slots=True)
class Failure(Row):
    """What a hazard does to a member who fails its roll."""

    damage: Roll | None = None
    sick: bool = False
    delay: Time = 0
    suffocate: Annotated[int, _time_within("0s", "10min")] = 0
    submerge: Roll | None = None  # rounds
    fall_steps: Roll | None = None
    spoil: Share = 0


@dataclass(frozen=True, slots=True)
class Lasting(Row):
    """What a hazard does to the journey, for `time` or else for the rest of the period."""

    time: Interval | None = None
    speed: Annotated[float, Field(ge=0, le=10)] = 1
    unless_guided: bool = False
    fog: bool = False
    wind: Name | None = None
    danger: Danger = 0  # at least this rank of heat or cold
    shift: bool = False  # one rank toward heat or cold, whichever is nearer
    barren: bool = False
    survival: Modifier = 0


@dataclass(frozen=True, slots=True)
class Hazard(Row):
    name: Name
    text: dict[Name, Sentence] = field(default_factory=dict)
    who: Literal["each", "one", "navigator"] | None = None
    roll: Literal["survival", "con"] = "survival"
    dc: Count | None = None
    threat: Name = "hazard"
    failure: Failure = field(default_factory=Failure)
    lasting: Lasting | None = None
    encounter: bool = False
    suggests_creatures: bool = False


@dataclass(frozen=True, slots=True)
class Tables(Row):
    travel: Travel
    vessels: Annotated[dict[Name, Vessel], Field(max_length=20)]
    winds: Annotated[dict[Name, Wind], Field(max_length=20)]
    terrains: Annotated[dict[Name, Terrain], Field(max_length=100)]
    ordeals: SharedOrdeals
    gritty: RuleSet
    simple: RuleSet
    recovery: Recovery
    rounds: Annotated[dict[Annotated[int, Field(ge=1, le=600)], Round], Field(max_length=20)]
    editions: Annotated[dict[Name, Edition], Field(max_length=20)]
    air: Annotated[tuple[AirRank, ...], Field(min_length=1, max_length=20)]
    water: Annotated[tuple[WaterRank, ...], Field(max_length=20)]
    weather: WeatherRule
    climates: Annotated[dict[Name, Climate], Field(max_length=50)]
    supplies: Supplies
    foraging: Foraging
    sizes: Annotated[dict[Name, Quantity], Field(max_length=20)]
    protection: Protection
    gear: Annotated[dict[Name, Tag], Field(max_length=100)]
    traits: Annotated[dict[Name, Tag], Field(max_length=100)]
    races: Annotated[dict[Name, Race], Field(max_length=200)]
    hazards: Annotated[tuple[Hazard, ...], Field(min_length=1, max_length=100)]
