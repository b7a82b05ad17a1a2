"""The GM's word on the weather, the climate and the season. Undo leaves these alone."""

from dataclasses import dataclass

from bot.rules.bounds import MOST_DAYS
from bot.rules.clock import day_of
from bot.rules.context import Context
from bot.rules.context.weather import (
    RAIN_FOR_SNOW,
    SEASON_NAMES,
    SEASONS,
    SNOW_FOR_RAIN,
    STORMY_SKIES,
    climate_of,
    season_on,
)
from bot.rules.engine import Order
from bot.rules.events.settings import ClimateSet, WeatherPinned
from bot.rules.orders.calendar import move_seasons
from bot.rules.refusal import Refusal
from bot.rules.state import Pin, Sky
from bot.rules.words import find

AIR_TEMPERATURES = range(-150, 251)


@dataclass(frozen=True)
class PinWeather(Order):
    """Fix the weather of today or of later days. `temperature` is in the party's units, and holds all day."""

    label, undo_kind, secret = "set the weather", "aside", True
    temperature: int | None = None
    wind: str | None = None
    sky: Sky | None = None
    day: int | str | None = None  # its number, or as it was typed
    days: int = 1
    clear: bool = False

    def apply(self, ctx: Context) -> None:
        first, degrees, pins = self._first_day(ctx), self._degrees(ctx), ctx.party.pins
        days = range(first, first + self.days)
        self._require_possible(ctx, days, degrees)
        for day in days:
            old = pins.pop(day, Pin())
            if not self.clear:
                temperature = old.temperature if degrees is None else degrees
                pins[day] = _pin(ctx, temperature, self.wind or old.wind, self.sky or old.sky)
        oldest = day_of(ctx.journey.now) - MOST_DAYS  # undo may need the more recent ones
        for day in [day for day in pins if day < oldest]:
            del pins[day]
        ctx.emit(self._event(ctx, days, degrees))

    def _require_possible(self, ctx: Context, days: range, degrees: int | None) -> None:
        today, dates, unit = day_of(ctx.journey.now), ctx.dates, ctx.settings.units.temperature
        if days[0] < today or days[-1] > today + MOST_DAYS:
            furthest = f"{MOST_DAYS} days ahead" if dates.calendar else dates.day(today + MOST_DAYS)
            raise Refusal(f"It is {dates.day(today)}. Weather can be set from today up to {furthest}.")
        sets_any = (self.temperature, self.wind, self.sky) != (None, None, None)
        if not (sets_any or self.clear):
            raise Refusal("Give a temperature, a wind or a sky, or clear the day's weather.")
        if sets_any and self.clear:
            raise Refusal("Either clear the day's weather or set it, not both. For a clear sky, use sky.")
        if degrees is not None and degrees not in AIR_TEMPERATURES:
            coldest, hottest = unit.show(AIR_TEMPERATURES[0]), unit.show(AIR_TEMPERATURES[-1])
            raise Refusal(f"Give a temperature from {coldest} to {hottest}.")

    def _event(self, ctx: Context, days: range, degrees: int | None) -> WeatherPinned:
        if self.clear:
            return WeatherPinned(days[0], days[-1])
        pins = [ctx.party.pins[day] for day in days]
        brought = next((pin.sky_temperature for pin in pins if pin.sky_temperature is not None), None)
        underground = ctx.rules.tables.terrains[ctx.journey.ground.terrain].place == "underground"
        return WeatherPinned(
            days[0],
            days[-1],
            Pin(degrees, self.wind, self.sky, brought if self.sky else None),
            rank="" if degrees is None else ctx.rules.rank(degrees).name,
            contradiction=next(filter(None, (_contradiction(ctx, pin) for pin in pins)), None),
            out_of_reach=underground and day_of(ctx.journey.now) in days and bool(self.wind or self.sky),
        )

    def loses(self, ctx: Context) -> str:
        """One day's weather can be set again from its card. Several days' may have been set long ago."""
        first = self._first_day(ctx)
        pins = [pin for day, pin in ctx.party.pins.items() if first <= day < first + self.days]
        lost = sum(self.clear or self._overwrites(ctx, pin) for pin in pins)
        return f"The weather that was set for {lost} days would be lost." if lost > 1 else ""

    def _overwrites(self, ctx: Context, pin: Pin) -> bool:
        pairs = (self._degrees(ctx), pin.temperature), (self.wind, pin.wind), (self.sky, pin.sky)
        return any(None not in (new, old) and new != old for new, old in pairs)

    def _first_day(self, ctx: Context) -> int:
        today = day_of(ctx.journey.now)
        return ctx.dates.read(self.day, today, ahead=True) if isinstance(self.day, str) else self.day or today

    def _degrees(self, ctx: Context) -> int | None:
        unit = ctx.settings.units.temperature
        return None if self.temperature is None else round(unit.read(self.temperature))


def _pin(ctx: Context, temperature: int | None, wind: str | None, sky: Sky | None) -> Pin:
    """Snow and rain bring a temperature of their own, unless the GM has given one."""
    rule, pin = ctx.rules.tables.weather, Pin(temperature, wind, sky)
    if temperature is None and sky in RAIN_FOR_SNOW:
        pin.sky_temperature = rule.snow_at
    elif temperature is None and sky in SNOW_FOR_RAIN:
        pin.sky_temperature = rule.rain_at
    return pin


def _contradiction(ctx: Context, pin: Pin) -> Pin | None:
    """Return the sky, with whatever else in a pin does not go with it."""
    tables, degrees, found = ctx.rules.tables, pin.temperature, Pin(sky=pin.sky)
    if degrees is not None:
        melts = pin.sky in RAIN_FOR_SNOW and degrees >= tables.weather.rain_at
        freezes = pin.sky in SNOW_FOR_RAIN and degrees <= tables.weather.snow_at
        found.temperature = degrees if melts or freezes else None
    if pin.sky in STORMY_SKIES and pin.wind and not tables.winds[pin.wind].storm:
        found.wind = pin.wind
    return None if found == Pin(sky=pin.sky) else found


@dataclass(frozen=True)
class SetClimate(Order):
    label, undo_kind = "set the climate", "aside"
    climate: str | None = None
    season: str | None = None

    def apply(self, ctx: Context) -> None:
        settings, journey = ctx.settings, ctx.journey
        if self.climate is not None:
            climates = dict.fromkeys(ctx.rules.tables.climates, ()) | {"by terrain": ("auto", "default")}
            chosen = find(self.climate, climates, "climate")
            settings.climate_by_terrain = chosen == "by terrain"
            settings.climate = None if settings.climate_by_terrain else chosen
            journey.climate = settings.climate or ctx.rules.tables.terrains[journey.ground.terrain].climate
        if self.season is not None:
            date = SEASONS[find(self.season, SEASON_NAMES, "season")]
            move_seasons(ctx, date)
        season = season_on(settings, day_of(journey.now))
        ctx.emit(ClimateSet(climate_of(ctx.party), season, settings.climate_by_terrain))
