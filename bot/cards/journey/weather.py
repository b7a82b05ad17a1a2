"""Today's weather, the players' outlook and the GM's true forecast."""

from bot.cards.card import Card, escape
from bot.cards.journey.warnings import warning
from bot.cards.phrases import ground_name, weather_words
from bot.cards.world.calendar import season_name, sky_lines
from bot.play.look_ahead import look_ahead
from bot.play.record import PartyRecord
from bot.rules.clock import DAY, HOUR, day_of
from bot.rules.context import Context
from bot.rules.context.surroundings import Surroundings, surroundings
from bot.rules.context.weather import (
    Weather,
    climate_of,
    climates_along,
    date_of,
    fronts_ahead,
    pinned,
    weather_of,
)
from bot.rules.forecast.exposure import harsh_weather
from bot.rules.forecast.way_ahead import legs_ahead
from bot.rules.state import Front, Pin

PINS_ON_A_CARD = 20


def day_words(ctx: Context, weather: Weather) -> str:
    unit, rules = ctx.units.temperature, ctx.rules
    degrees = unit.show(weather.high)
    if weather.low != weather.high:
        degrees = f"{unit.number(weather.low)} to {degrees}"
    ranks = dict.fromkeys(rank.name for rank in map(rules.rank, (weather.low, weather.high)) if rank.danger)
    parts = [f"{degrees} ({', '.join(ranks)})" if ranks else degrees, weather.sky]
    if weather.wind != "calm":
        parts.append(rules.tables.winds[weather.wind].name)
    return escape(" · ".join(parts))


def _effects(ctx: Context, here: Surroundings) -> list[str]:
    wind, effects = here.wind, []
    if wind.speed != 1:
        effects.append(f"{wind.speed:.0%} speed")
    if wind.navigation:
        effects.append(f"navigation {wind.navigation:+}")
    if wind.ranged:
        effects.append(f"ranged attacks {wind.ranged:+}")
    if here.hot_day and (times := ctx.rules.tables.supplies.hot_water) != 1:
        effects.append(f"{'double' if times == 2 else f'{times:g} times the'} water today")
    return [f"Effects: {', '.join(effects)}"] if effects else []


def now(record: PartyRecord, ctx: Context) -> Card:
    journey, here, units = ctx.journey, surroundings(ctx), ctx.units
    underground = here.terrain.place == "underground"
    sky = "" if underground else here.sky
    lines = [f"**{escape(weather_words(here.temperature, here.rank.name, sky, here.wind.name, units))}**"]
    lines += _effects(ctx, here)
    if not underground:
        climate = climate_of(ctx.party)
        lines.append(f"Today: {day_words(ctx, ctx.weather)}")
        lines.append(escape(f"{climate.capitalize()} climate, {season_name(ctx)}"))
        lines += sky_lines(ctx)
    lines += [f"⚠️ {escape(warning(ctx, caution))}" for caution in harsh_weather(ctx, look_ahead(record))]
    title = f"{ctx.dates.moment(journey.now)} · {ground_name(journey.ground, ctx.rules)}"
    return Card(escape(title), "\n".join(lines))


def _days_ahead(record: PartyRecord, ctx: Context, fronts: list[Front], pins: dict[int, Pin]) -> list[str]:
    """Return a line for each day from tomorrow, in the terrain where the party should be at noon."""
    grounds = [leg.ground for leg in legs_ahead(ctx)] or [ctx.journey.ground]
    terrains = [ctx.rules.tables.terrains[ground.terrain] for ground in grounds]
    places = list(zip(terrains, climates_along(ctx.party, terrains), strict=True))
    arrivals = look_ahead(record).arrivals
    lines, previous = [], None
    for day, front in enumerate(fronts, day_of(ctx.journey.now) + 1):
        legs_done = sum(arrival < (day - 1) * DAY + 12 * HOUR for arrival in arrivals)
        terrain, climate = places[min(legs_done, len(places) - 1)]
        heading = terrain.name if climate == climate_of(ctx.party) else f"{terrain.name}, {climate} climate"
        if heading != previous:
            lines.append(f"__{escape(heading)}__")
        previous = heading
        weather = weather_of(front, date_of(ctx.settings, day), terrain, climate, ctx.rules)
        weather = pinned(weather, pins.get(day), terrain)
        line = f"**{escape(ctx.dates.heading(day))}** {day_words(ctx, weather)}"
        lines.append(f"{line} 📌" if day in pins else line)
    return lines


def outlook(record: PartyRecord, ctx: Context, days: int) -> Card:
    """Return the players' short outlook, which may be wrong."""
    lines = _days_ahead(record, ctx, ctx.journey.outlook[:days], {})
    return Card("The outlook", "\n".join([*lines, "*A traveller's guess, and less sure with each day.*"]))


def true_forecast(record: PartyRecord, ctx: Context, days: int) -> Card:
    """Return what the weather will be. This needs the party's secrets."""
    party = record.party
    fronts = [front for _, front in fronts_ahead(party, ctx.rules, ctx.dice, days)]
    lines = _days_ahead(record, ctx, fronts, party.pins)
    last = day_of(ctx.journey.now) + days
    if later := [escape(ctx.dates.day(day)) for day in sorted(party.pins) if day > last]:
        text = f"Also pinned: {', '.join(later[:PINS_ON_A_CARD])}"
        lines.append(f"{text} and later" if len(later) > PINS_ON_A_CARD else text)
    lines.append("*Only GMs see this. It holds for the terrain named.*")
    return Card("The true forecast", "\n".join(lines))
