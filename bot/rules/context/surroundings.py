"""What the party stands in at this instant: the weather, as hazards have changed it, and the ground."""

from dataclasses import dataclass

from bot.rules.clock import DAY, day_of
from bot.rules.context import Context
from bot.rules.context.aids import aided_speed, never_lost_in
from bot.rules.context.pace import going, miles_an_hour
from bot.rules.context.vehicles import vessel_of
from bot.rules.context.weather import FREEZING, Weather, sky_at, temperature_at
from bot.rules.rulebook import Rulebook
from bot.rules.rulebook.schema.creatures import Race
from bot.rules.rulebook.schema.travel import AirRank, Terrain, Vessel, Wind
from bot.rules.state import Ground, Sky


@dataclass(slots=True)
class Surroundings:
    weather: Weather  # the whole day's, before any hazard
    terrain: Terrain
    footing: Terrain  # the road, where one crosses the terrain
    vessel: Vessel | None
    temperature: int
    rank: AirRank
    sky: Sky
    wind: Wind
    hot_day: bool
    watered: bool
    holds_for: int  # seconds before any of this changes in a way that matters
    frozen: bool
    speed: float = 1
    sheltered: bool = False
    fog: bool = False  # from a hazard, whatever is falling from the sky
    barren: bool = False  # from a hazard

    @property
    def grazing(self) -> bool:
        return self.watered and self.terrain.grazing and not (self.barren or self.frozen)

    @property
    def murky(self) -> bool:
        return self.fog or self.sky == "fog"

    @property
    def survival(self) -> int:
        """The terrain's modifier on Survival rolls."""
        footing = self.footing
        if self.wind.storm and footing.storm_survival is not None:
            return footing.storm_survival
        return footing.survival


def footing_of(ground: Ground, rules: Rulebook) -> Terrain:
    return rules.tables.terrains["road" if ground.road else ground.terrain]


def is_guided(ctx: Context, ground: Ground) -> bool:
    """Return whether nobody can lose the way over this ground."""
    return ground.riverside or footing_of(ground, ctx.rules).guided or never_lost_in(ctx, ground.terrain)


def has_water(ground: Ground, rules: Rulebook) -> bool:
    return rules.tables.terrains[ground.terrain].water if ground.water is None else ground.water


def is_hot_day(weather: Weather, terrain: Terrain, rules: Rulebook) -> bool:
    """Return whether a day calls for more water."""
    return terrain.parching or weather.high >= rules.safe.stop


def surroundings(ctx: Context) -> Surroundings:
    journey, rules, weather = ctx.journey, ctx.rules, ctx.weather
    tables, now, ground = rules.tables, journey.now, journey.ground
    terrain = tables.terrains[ground.terrain]
    temperature, holds_for = temperature_at(weather, now, rules)
    if weather.low in rules.safe and weather.high in rules.safe:
        holds_for = DAY - now % DAY  # on a safe day the watches change nothing
    here = Surroundings(
        weather,
        terrain,
        tables.terrains["road"] if ground.road else terrain,
        tables.vessels[vessel_of(ctx)] if terrain.place == "water" else None,
        temperature,
        rules.rank(temperature),
        weather.sky,
        tables.winds[weather.wind],
        is_hot_day(weather, terrain, rules) or journey.hot_day == day_of(now),
        journey.at_watering or has_water(ground, rules),
        holds_for,
        weather.low + weather.high <= 2 * FREEZING,
    )
    if journey.effects:
        _apply_effects(ctx, here)
    return here


def _apply_effects(ctx: Context, here: Surroundings) -> None:
    for effect in ctx.journey.effects:
        here.holds_for = min(here.holds_for, effect.until - ctx.journey.now)
        here.speed *= effect.speed
        here.sheltered |= effect.sheltered
        here.fog |= effect.fog
        here.barren |= effect.barren
        if effect.fog and here.sky in ("clear", "cloudy"):
            here.sky = "fog"
        if effect.wind and here.terrain.place != "underground":
            here.wind = ctx.rules.tables.winds[effect.wind]
        if effect.temperature is not None:
            here.temperature = (max if effect.warms else min)(here.temperature, effect.temperature)
            if here.temperature == effect.temperature:
                here.sky = sky_at(here.sky, here.temperature)
            here.rank = ctx.rules.rank(here.temperature)


def usual_speed(ctx: Context) -> int:
    """Return the party's speed in feet when nobody is slowed."""
    return min((member.speed for member in ctx.marchers.walkers), default=Race().speed)


def vessel_mph(ctx: Context) -> float:
    return ctx.settings.vessel_mph or ctx.rules.tables.vessels[vessel_of(ctx)].mph


def base_pace(ctx: Context, ground: Ground, feet: float) -> float:
    """Return miles an hour over this ground in calm weather, for a party whose speed on foot is `feet`."""
    rules = ctx.rules
    footing = footing_of(ground, rules)
    if footing.place == "water":
        return vessel_mph(ctx) * footing.speed
    if rules.paces and (how := going(ctx, ground)):
        return miles_an_hour(ctx, how)
    return feet / rules.tables.travel.feet_per_mph * max(footing.speed, aided_speed(ctx, ground))


def day_length(ctx: Context, ground: Ground) -> int:
    """Return the seconds that a day's travel lasts over this ground."""
    tables = ctx.rules.tables
    afloat = ctx.rules.is_afloat(ground)
    return tables.vessels[vessel_of(ctx)].day if afloat else tables.travel.walking_day
