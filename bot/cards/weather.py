"""Today's weather, the players' outlook and the GM's true forecast."""

from bot.cards.card import Card, escape
from bot.cards.narration import stretch, weather_words
from bot.play.game import Game
from bot.rules.clock import DAY, HOUR, day_of
from bot.rules.forewarning import weather_warnings
from bot.rules.itinerary import itinerary
from bot.rules.run import Run
from bot.rules.state import Ground
from bot.rules.surroundings import ground_name, surroundings
from bot.rules.weather import Weather, fronts_ahead, outlook, pinned, season_on, weather_of

OUTLOOK_DAYS = 3


def _day(run: Run, weather: Weather) -> str:
    unit, rules = run.settings.units.temperature, run.rules
    ranks = dict.fromkeys(rank.name for rank in map(rules.rank, (weather.low, weather.high)) if rank.danger)
    degrees = (
        unit.show(weather.high)
        if weather.low == weather.high
        else f"{unit.number(weather.low)} to {unit.show(weather.high)}"
    )
    parts = [
        degrees + (f" ({', '.join(ranks)})" if ranks else ""),
        weather.sky,
        rules.tables.winds[weather.wind].name * (weather.wind != "calm"),
    ]
    return escape(" · ".join(filter(None, parts)))


def now(game: Game, run: Run) -> Card:
    journey, here, units = run.journey, surroundings(run), run.settings.units
    underground = here.terrain.place == "underground"
    sky = "" if underground else here.sky
    lines = [f"**{weather_words(here.temperature, here.rank.name, sky, here.wind.name, units)}**"]
    effects = {
        f"{here.wind.speed:.0%} speed": here.wind.speed != 1,
        f"navigation {here.wind.navigation:+}": here.wind.navigation,
        f"ranged attacks {here.wind.ranged:+}": here.wind.ranged,
        "double water today": here.hot_day,
    }
    lines += [f"Effects: {', '.join(text for text, holds in effects.items() if holds)}"] * any(
        effects.values()
    )
    if not underground:
        climate = run.settings.climate or here.terrain.climate or "temperate"
        lines.append(f"Today: {_day(run, run.weather)}")
        lines.append(
            escape(f"{climate.capitalize()} climate, {season_on(run.settings, day_of(journey.now))}")
        )
    lines += [f"⚠️ {escape(warning)}" for warning in weather_warnings(run, itinerary(run))]
    title = f"{stretch(journey.now, journey.now)} · {ground_name(journey.ground, run.rules)}"
    return Card(escape(title), "\n".join(lines))


def forecast(game: Game, run: Run, days: int) -> Card:
    """Return the truth for a GM, and for anyone else a short outlook that may be wrong."""
    party, rules, stages = game.party, run.rules, itinerary(run)
    true = run.by_gm
    fronts = (
        fronts_ahead(party, rules, run.dice, days)
        if true
        else outlook(party, rules, run.dice, min(days, OUTLOOK_DAYS))
    )
    lines: list[str] = []
    previous = None
    for day, front in fronts:
        noon = (day - 1) * DAY + 12 * HOUR
        ground: Ground = next(
            (s.ground for s in stages if s.ends >= noon), stages[-1].ground if stages else run.journey.ground
        )
        terrain, pin = rules.tables.terrains[ground.terrain], party.pins.get(day) if true else None
        weather = pinned(weather_of(front, day, terrain, party.settings, rules), pin, terrain)
        lines += [f"__{escape(terrain.name)}__"] * (terrain is not previous)
        lines.append(f"**Day {day}** {_day(run, weather)}{' 📌' * bool(pin)}")
        previous = terrain
    if true:
        later = [str(day) for day in sorted(party.pins) if day > day_of(run.journey.now) + days]
        lines += [f"Also pinned: day {', '.join(later[:20])}{' and later' * (len(later) > 20)}"] * bool(later)
        return Card(
            "The true forecast", "\n".join([*lines, "*Only GMs see this. It holds for the terrain named.*"])
        )
    return Card("The outlook", "\n".join([*lines, "*A traveller's guess, and less sure with each day.*"]))
