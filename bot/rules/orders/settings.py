"""How a party plays, who rules it, and its weather. Undo leaves all of these alone."""

from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from bot.rules.bounds import MOST_DAYS, MOST_GMS
from bot.rules.clock import day_of
from bot.rules.context import Context
from bot.rules.context.names import exactly, named
from bot.rules.context.vehicles import vessel_of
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
from bot.rules.events.journey import Occurred
from bot.rules.events.settings import ClimateSet, Renamed, SettingsChanged, WeatherPinned
from bot.rules.orders import rule_sets
from bot.rules.orders.calendar import move_seasons
from bot.rules.orders.travel import require_free_clock
from bot.rules.refusal import Refusal
from bot.rules.rulebook import TOPICS
from bot.rules.state import PartySettings, Pin, Sky, Topic
from bot.rules.state.setting import RowId, Setting, Speed
from bot.rules.state.settings import declared
from bot.rules.travel.climate import fit_to_the_way
from bot.rules.travel.legs import terrain_entered
from bot.rules.travel.routes import read_ground
from bot.rules.words import find, tidy_name

AIR_TEMPERATURES = range(-150, 251)


def in_force(ctx: Context) -> PartySettings:
    """Return the settings with the tables' values for any that are left to them, and no house rules."""
    settings = ctx.settings
    mph = settings.vessel_mph or ctx.rules.tables.vessels[settings.vessel].mph
    return replace(settings, round=ctx.rules.round, period=ctx.period, vessel_mph=mph, house="")


@cache
def changeable() -> dict[str, Setting]:
    """Return the declared settings, and one for the rule set of each topic."""
    return declared() | {
        topic: RowId("Rules", topic.capitalize(), f"A rule set for {topic} alone", "rule_sets", option=topic)
        for topic in TOPICS
    }


def value_of(settings: PartySettings, key: str) -> Any:
    return settings.topics.get(key, settings.rule_set) if key in TOPICS else getattr(settings, key)


@dataclass(frozen=True)
class Configure(Order):
    """Change settings. `changes` holds fields of `PartySettings`, with a speed in the party's units."""

    label, undo_kind = "change the settings", "aside"
    changes: dict[str, Any] = field(default_factory=dict)
    topics: dict[Topic, str] = field(default_factory=dict)
    name: str | None = None
    navigator: str | None = None
    confirmed: bool = False  # that a change of rule set may convert the members' harm

    @classmethod
    def of(cls, ctx: Context, key: str, value: Any) -> "Configure":
        """Return the order that gives one of the `changeable` settings a value, as it is stored."""
        if key in TOPICS:
            return cls(topics={key: value})
        if key == "navigator" and value is not None:
            return cls(navigator=ctx.journey.member(value).name)
        if isinstance(changeable()[key], Speed):
            value = round(ctx.settings.units.pace.convert(value), 6)
        return cls({key: value})

    def apply(self, ctx: Context) -> None:
        before, old_rules, settings = in_force(ctx), ctx.rules, self.settings_for(ctx)
        if not self.confirmed:
            rule_sets.require_no_harm_to_convert(ctx, settings)
        ctx.party.settings = settings
        rule_sets.refit_species(ctx, old_rules)
        if self.navigator is not None:
            _appoint_navigator(ctx, self.navigator)
        if self.name is not None:
            ctx.party.name = tidy_name(self.name)
            ctx.emit(Renamed(ctx.party.name))
        if (after := in_force(ctx)) != before or not ctx.events:
            ctx.emit(SettingsChanged(before, after))

    def settings_for(self, ctx: Context) -> PartySettings:
        old, tables = ctx.settings, ctx.rules.tables
        new = replace(old, **self.changes)
        if new.vessel != old.vessel and any(each.kind in tables.vessels for each in ctx.journey.vehicles):
            raise Refusal(
                f"The party goes by its own {vessel_of(ctx)}. Remove that first with /party vehicle."
            )
        if "vessel_mph" in self.changes:
            new.vessel_mph = new.units.pace.read(self.changes["vessel_mph"])
        new.edition = find(new.edition, dict.fromkeys(tables.editions, ()), "edition")
        known = dict.fromkeys(tables.rule_sets, ())
        kept = {} if "rule_set" in self.changes else old.topics
        chosen = {
            topic: find((kept | self.topics).get(topic, new.rule_set), known, "rule set") for topic in TOPICS
        }
        alike = len(set(chosen.values())) == 1
        new.rule_set = find(chosen[TOPICS[0]] if alike else new.rule_set, known, "rule set")
        new.topics = {topic: id for topic, id in chosen.items() if id != new.rule_set}
        rule_sets.require_sane_mix(tables, new)
        new.edition = rule_sets.edition_under(tables, new, chosen="edition" in self.changes)
        if any(getattr(new, key) != getattr(old, key) for key in ("rule_set", "topics", "edition", "round")):
            require_free_clock(ctx)
        return new


def _appoint_navigator(ctx: Context, who: str) -> None:
    ctx.settings.navigator = None
    if who.strip().casefold() not in ("none", "best") or exactly(ctx.living.members, who):
        member, *others = named(ctx.living.members, who)
        if others:
            raise Refusal("A party has one navigator. Name one member, or best.")
        if member.is_animal:
            raise Refusal("An animal cannot navigate.")
        ctx.settings.navigator = member.id
        ctx.emit_change(member, "navigator")


@dataclass(frozen=True)
class Appoint(Order):
    """Add or remove a GM. A server's manager may do so once every GM is among `departed`."""

    label, undo_kind, gm_only = "change its GMs", "aside", False
    user: int
    remove: bool = False
    departed: frozenset[int] | None = None  # None unless the caller manages the server

    def apply(self, ctx: Context) -> None:
        gms = ctx.party.gms
        if not ctx.by_gm:
            if self.departed is None or not self.departed.issuperset(gms):
                raise Refusal(
                    "Only a GM of this channel's party can change its GMs. "
                    "Someone with Manage Server can take over once every GM has left the server."
                )
            gms.clear()
        if self.remove == (self.user not in gms):
            raise Refusal(
                "They are not a GM of this party." if self.remove else "They are already a GM of this party."
            )
        if self.remove and len(gms) == 1:
            raise Refusal("A party needs a GM. Add another before you remove the last.")
        if not self.remove and len(gms) == MOST_GMS:
            raise Refusal(f"A party can have at most {MOST_GMS} GMs.")
        (gms.remove if self.remove else gms.append)(self.user)
        ctx.emit(Occurred("gm-removed" if self.remove else "gm-added"))

    def loses(self, ctx: Context) -> str:
        steps_down = self.remove and self.user == ctx.user
        return (
            "You would stop being a GM, and only another GM could make you one again." if steps_down else ""
        )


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

    def _first_day(self, ctx: Context) -> int:
        today = day_of(ctx.journey.now)
        return ctx.dates.read(self.day, today, ahead=True) if isinstance(self.day, str) else self.day or today

    def apply(self, ctx: Context) -> None:
        today, unit, pins = day_of(ctx.journey.now), ctx.settings.units.temperature, ctx.party.pins
        dates, first = ctx.dates, self._first_day(ctx)
        last = first + self.days - 1
        if first < today or last > today + MOST_DAYS:
            furthest = f"{MOST_DAYS} days ahead" if dates.calendar else dates.day(today + MOST_DAYS)
            raise Refusal(f"It is {dates.day(today)}. Weather can be set from today up to {furthest}.")
        if not self.clear and (self.temperature, self.wind, self.sky) == (None, None, None):
            raise Refusal("Give a temperature, a wind or a sky, or clear the day's weather.")
        if self.clear and (self.temperature, self.wind, self.sky) != (None, None, None):
            raise Refusal("Either clear the day's weather or set it, not both. For a clear sky, use sky.")
        degrees = self._degrees(ctx)
        if degrees is not None and degrees not in AIR_TEMPERATURES:
            raise Refusal(
                f"Give a temperature from {unit.show(AIR_TEMPERATURES[0])} to "
                f"{unit.show(AIR_TEMPERATURES[-1])}."
            )
        for day in range(first, last + 1):
            old = pins.pop(day, Pin())
            if not self.clear:
                temperature = old.temperature if degrees is None else degrees
                pins[day] = _pin(ctx, temperature, self.wind or old.wind, self.sky or old.sky)
        for day in [day for day in pins if day < today - MOST_DAYS]:  # undo may need the more recent ones
            del pins[day]
        event = WeatherPinned(first, last, rank="" if degrees is None else ctx.rules.rank(degrees).name)
        if not self.clear:
            now_set = [pins[day] for day in range(first, last + 1)]
            brought = next((pin.sky_temperature for pin in now_set if pin.sky_temperature is not None), None)
            event.pin = Pin(degrees, self.wind, self.sky, brought if self.sky else None)
            event.contradiction = next(filter(None, (_contradiction(ctx, pin) for pin in now_set)), None)
            underground = ctx.rules.tables.terrains[ctx.journey.ground.terrain].place == "underground"
            event.out_of_reach = underground and first == today and bool(self.wind or self.sky)
        ctx.emit(event)

    def loses(self, ctx: Context) -> str:
        """One day's weather can be set again from its card. Several days' may have been set long ago."""
        first = self._first_day(ctx)
        pins = [pin for day, pin in ctx.party.pins.items() if first <= day < first + self.days]
        lost = sum(self.clear or self._overwrites(ctx, pin) for pin in pins)
        return f"The weather that was set for {lost} days would be lost." if lost > 1 else ""

    def _overwrites(self, ctx: Context, pin: Pin) -> bool:
        pairs = (self._degrees(ctx), pin.temperature), (self.wind, pin.wind), (self.sky, pin.sky)
        return any(None not in (new, old) and new != old for new, old in pairs)

    def _degrees(self, ctx: Context) -> int | None:
        return (
            None if self.temperature is None else round(ctx.settings.units.temperature.read(self.temperature))
        )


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


@dataclass(frozen=True)
class CreateParty(Order):
    """A new party's name, settings and first terrain."""

    label, undo_kind = "create the party", "aside"
    settings: Configure
    terrain: str | None = None

    def apply(self, ctx: Context) -> None:
        ctx.party.settings = self.settings.settings_for(ctx)
        if self.settings.name is not None:
            ctx.party.name = tidy_name(self.settings.name)
        if self.terrain:
            ctx.journey.ground = read_ground(self.terrain, ctx.rules)
        ctx.emit(terrain_entered(ctx, new=False))
        fit_to_the_way(ctx)
