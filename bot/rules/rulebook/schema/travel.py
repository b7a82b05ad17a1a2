"""The rows for travel, the land and its weather."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from bot.rules.clock import HOUR
from bot.rules.facts import PaceName
from bot.rules.hexes.hex_map import FURTHEST_SIGHT
from bot.rules.rulebook.schema.aids import Pounds
from bot.rules.rulebook.schema.row import TableRow
from bot.rules.rulebook.values import (
    ANY_CASE,
    NUMBER,
    Count,
    Danger,
    Degrees,
    Factor,
    Id,
    Interval,
    Name,
    Names,
    PartOfDay,
    Percent,
    RollModifier,
    Sentence,
    Share,
)


@dataclass(frozen=True, slots=True)
class Travel(TableRow):
    """TRAVEL.

    period is used unless /party settings gives one. Forced-march checks start after ordeals.march.grace, so
    change that along with walking_day.
    hustle_speed, slowed_speed and lost_speed multiply the pace; feet_per_mph turns a speed into mph.
    A hazard strikes when the environment_die shows hazard_on or less; 0 is never.
    capsize_loss is the share of supplies lost.
    hazards_spare_the_unhurt: one hazard leaves a member who was unhurt with at least 1 hp.
    """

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
class Vessel(TableRow):
    """VESSELS.

    day is the travel in a day. On a crewed vessel the party rests as it sails.
    cargo: the pounds that one holds besides the members' own loads. Without it, there is no limit.
    seats: how many Medium members it takes, with its crew. Without it, it takes everyone.
    """

    mph: Factor
    day: PartOfDay
    capsizes_on_miss_by: Count
    crewed: bool = False
    cargo: Pounds | None = None
    seats: Annotated[int, Field(ge=1, le=10_000), NUMBER] | None = None
    aliases: Names = ()


@dataclass(frozen=True, slots=True)
class Wind(TableRow):
    """WINDS.

    speed multiplies the pace; navigation and ranged are modifiers.
    on_land and at_sea are days in 100, and each adds up to at most 100. The other days are calm.
    """

    name: Name
    speed: Factor
    on_land: Percent = 0
    at_sea: Percent = 0
    navigation: RollModifier = 0
    ranged: RollModifier = 0
    storm: bool = False


@dataclass(frozen=True, slots=True)
class Terrain(TableRow):
    """TERRAINS.

    Add one under a new id, with at least a name and a speed, which multiplies the pace.
    survival, storm_survival: modifiers. aliases: other words for it in a route.
    place: "land", "underground" or "water". water: whether it is at hand.
    grazing: whether animals can graze, where they also have water.
    parching: every day is a hot one for drinking. guided: nobody gets lost. open_sea: always navigate.
    sight: how many hexes away a party sees from here, on a map.
    climate: of a journey that starts here, or whose first route leads here.
    temperature: constant, with no weather. warmth: degrees added. extremes: in place of the climate's.
    swing and damp multiply the climate's swing and wet days. creatures: suggested for an encounter.
    For rule sets with paces: greatest_pace, and whether it is difficult. Without a greatest_pace, its speed
    multiplies any pace. For those with terrain_dcs: forage_dc and navigation_dc.
    """

    name: Name
    speed: Factor
    survival: RollModifier = 0
    storm_survival: RollModifier | None = None
    aliases: Names = ()
    place: Annotated[Literal["land", "underground", "water"], ANY_CASE] = "land"
    water: bool = True
    grazing: bool = True
    parching: bool = False
    guided: bool = False
    sight: Annotated[int, Field(ge=1, le=FURTHEST_SIGHT), NUMBER] = 1
    open_sea: bool = False
    climate: Id | None = None
    temperature: Degrees | None = None
    warmth: Degrees = 0
    extremes: Percent | None = None
    swing: Annotated[float, Field(ge=0, le=5), NUMBER] = 1
    damp: Annotated[float, Field(ge=0, le=5), NUMBER] = 1
    creatures: Sentence = ""
    greatest_pace: Annotated[PaceName, ANY_CASE] | None = None
    difficult: bool = False
    forage_dc: Count = 15
    navigation_dc: Count = 10

    @property
    def at_sea(self) -> bool:
        """Whether there is no shore to put in at. Trackless land may be `open_sea` too."""
        return self.open_sea and self.place == "water"


@dataclass(frozen=True, slots=True)
class AirRank(TableRow):
    """AIR TEMPERATURE, from coldest to hottest.

    Each rank runs up to up_to.
    danger is below 0 for cold, above 0 for heat, and 0 or left out where it is safe.
    interval is the time between saves.
    """

    name: Name
    up_to: Degrees
    danger: Danger = 0
    interval: Interval = HOUR


@dataclass(frozen=True, slots=True)
class WaterRank(TableRow):
    """COLD WATER, from coldest to warmest.

    Water above the last row is safe.
    """

    up_to: Degrees
    interval: Interval


@dataclass(frozen=True, slots=True)
class FromHour(TableRow):
    hour: Annotated[int, Field(ge=0, le=23), NUMBER]
    share: Share


@dataclass(frozen=True, slots=True)
class WeatherRule(TableRow):
    """WEATHER.

    front_days: how long a front lasts. memory: the share of a warm or cold spell that lasts into the next
    day. drift: the most degrees that a day adds to it, up to most_drift.
    outlook_error: degrees by which the players' outlook can miss; outlook_right: days in 100 on which it
    has tomorrow's sky. tents_ease: ranks. least_shift: degrees by which a hazard in_season moves the air.
    snow_at, rain_at: the temperature of a day on which the GM sets such a sky against the season.
    watches: from each hour, how far the temperature stands from the day's low (0) to its high (1).
    """

    front_days: Count
    memory: Share
    drift: Percent
    most_drift: Percent
    outlook_error: Percent
    outlook_right: Percent
    least_shift: Percent
    snow_at: Degrees
    rain_at: Degrees
    tents_ease: Annotated[int, Field(ge=0, le=9), NUMBER]
    watches: Annotated[tuple[FromHour, ...], Field(min_length=1, max_length=24)]


@dataclass(frozen=True, slots=True)
class Climate(TableRow):
    """CLIMATES: means at midwinter and midsummer, the gap from low to high, and wet days in 100.

    extremes: the most degrees by which a hazard passes the usual low or high for the date.
    latitude: degrees from the equator, which set the hours of daylight.
    """

    winter: Degrees
    summer: Degrees
    swing: Percent
    wet: Percent
    extremes: Percent = 20
    latitude: Annotated[int, Field(ge=0, le=89)] = 45
