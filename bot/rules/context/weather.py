"""Weather with memory.

A chain of fronts depends on the dice and the day alone. Climate, season and terrain then turn a front
into a day's weather, so a forecast holds whichever way the party goes.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from bot.rules.clock import DAY, HOUR, YEAR, day_of
from bot.rules.dice import Dice
from bot.rules.rulebook import Rulebook
from bot.rules.rulebook.schema.travel import Terrain
from bot.rules.state import Front, Party, PartySettings, Pin, Sky

OUTLOOK_DAYS = 3
MIDSUMMER = 196
FREEZING = 32
USUAL_CLIMATE = "temperate"
# The day of the year in the middle of each.
SEASONS = {
    f"{part}{season}": (105 + 91 * quarter + offset) % YEAR
    for quarter, season in enumerate(("spring", "summer", "autumn", "winter"))
    for part, offset in (("early ", -30), ("", 0), ("late ", 30))
}
SEASON_NAMES = {
    name: [part + said for said in (name, name.replace("autumn", "fall")) for part in ("", "mid ")]
    if " " not in name
    else [name.replace("autumn", "fall")]
    for name in SEASONS
}
STORMY_SKIES = ("thunderstorm", "blizzard", "sandstorm")
SNOW_FOR_RAIN: dict[Sky, Sky] = {"rain": "snow", "thunderstorm": "blizzard"}
RAIN_FOR_SNOW = {snow: rain for rain, snow in SNOW_FOR_RAIN.items()}


@dataclass(slots=True)
class Weather:
    """One day's weather in one terrain."""

    low: int
    high: int
    sky: Sky
    wind: str

    @property
    def mean(self) -> float:
        return (self.low + self.high) / 2

    @property
    def frozen(self) -> bool:
        return self.mean <= FREEZING


def next_front(front: Front, day: int, rules: Rulebook, dice: Dice) -> Front:
    """Return the front of `day`, given that of the day before."""
    rule = rules.tables.weather
    change, drift, damp, gust = dice.roll(("weather", day), 4, 100)
    warmth = round(front.warmth * rule.memory + rule.drift * (drift - 50.5) / 49.5)
    warmth = max(-rule.most_drift, min(rule.most_drift, warmth))
    if change * rule.front_days <= 100:
        return Front(warmth, damp - 1, gust - 1)
    return Front(warmth, front.damp, front.gust)


def climate_of(party: Party) -> str:
    return party.settings.climate or party.journey.climate or USUAL_CLIMATE


def climates_along(party: Party, terrains: list[Terrain]) -> list[str]:
    """Return the climate in each of these terrains, of which the party stands in the first."""
    settings, climates = party.settings, [climate_of(party)]
    unsettled = party.journey.climate_ahead and not settings.climate
    for terrain in terrains[1:]:
        climates.append(
            (terrain.climate or climates[-1]) if unsettled or settings.climate_by_terrain else climates[-1]
        )
        unsettled = unsettled and not terrain.climate
    return climates


def date_of(settings: PartySettings, day: int) -> int:
    """Return the day of a year of 365 that has the same season as a day of the journey."""
    return math.floor((settings.season_day + day - 1) * YEAR / settings.year) % YEAR


def weather_of(front: Front, date: int, terrain: Terrain, climate_id: str, rules: Rulebook) -> Weather:
    """Return the weather that a front brings to a terrain on a day of the year."""
    if terrain.temperature is not None:
        return Weather(terrain.temperature, terrain.temperature, "clear", "calm")
    climate = rules.tables.climates[climate_id]
    summer = (1 + math.cos((date - MIDSUMMER) * math.tau / YEAR)) / 2
    mean = climate.winter + (climate.summer - climate.winter) * summer + terrain.warmth + front.warmth
    half_swing = climate.swing * terrain.swing / 2
    wind = _wind(front.gust, terrain, rules)
    sky = _sky(
        front.damp, climate.wet * terrain.damp, mean <= FREEZING, rules.tables.winds[wind].storm, terrain
    )
    return Weather(round(mean - half_swing), round(mean + half_swing), sky, wind)


def _wind(gust: int, terrain: Terrain, rules: Rulebook) -> str:
    if terrain.place != "underground":
        for id, wind in rules.tables.winds.items():
            gust -= wind.at_sea if terrain.open_sea else wind.on_land
            if gust < 0:
                return id
    return "calm"


def _sky(damp: int, wet_days: float, freezing: bool, storm: bool, terrain: Terrain) -> Sky:
    if storm:
        return "sandstorm" if terrain.parching else "blizzard" if freezing else "thunderstorm"
    wetness = (100 - damp) / max(wet_days, 0.01)
    if wetness <= 1:
        return "snow" if freezing else "rain"
    return "fog" if wetness <= 1.1 else "cloudy" if wetness <= 2 and damp else "clear"


def sky_at(sky: Sky, temperature: float) -> Sky:
    """Return the sky with its rain turned to snow, or its snow to rain, as a temperature calls for."""
    return (SNOW_FOR_RAIN if temperature <= FREEZING else RAIN_FOR_SNOW).get(sky, sky)


def pinned(weather: Weather, pin: Pin | None, terrain: Terrain) -> Weather:
    """Return the weather with the GM's word laid over it. Only its temperature reaches underground."""
    if pin is None:
        return weather
    low, high = (weather.low, weather.high) if pin.temperature is None else (pin.temperature,) * 2
    if terrain.place == "underground":
        return Weather(low, high, weather.sky, weather.wind)
    if pin.temperature is None and pin.sky_temperature is not None:
        if pin.sky in RAIN_FOR_SNOW and high > FREEZING:
            low = high = min(round(weather.mean), pin.sky_temperature)
        elif pin.sky in SNOW_FOR_RAIN and low <= FREEZING:
            low = high = max(round(weather.mean), pin.sky_temperature)
    wind = pin.wind or ("storm" if pin.sky in STORMY_SKIES else weather.wind)
    sky = weather.sky
    if sky in STORMY_SKIES and wind != weather.wind:
        sky = "cloudy"
    if (low, high) != (weather.low, weather.high):
        sky = sky_at(sky, low)
    return Weather(low, high, pin.sky or sky, wind)


def weather_under(front: Front, party: Party, rules: Rulebook) -> Weather:
    """Return the weather that a front would bring today, where the party stands."""
    journey = party.journey
    terrain, date = (
        rules.tables.terrains[journey.ground.terrain],
        date_of(party.settings, day_of(journey.now)),
    )
    return weather_of(front, date, terrain, climate_of(party), rules)


def weather_on(party: Party, rules: Rulebook) -> Weather:
    """Return today's weather where the party stands."""
    journey = party.journey
    weather = weather_under(journey.front, party, rules)
    if pin := party.pins.get(day_of(journey.now)):
        return pinned(weather, pin, rules.tables.terrains[journey.ground.terrain])
    return weather


def extremes_on(party: Party, rules: Rulebook) -> tuple[int, int]:
    """Return the coldest and the hottest that today could be here. A pinned temperature moves both."""
    terrain = rules.tables.terrains[party.journey.ground.terrain]
    usual = weather_under(Front(), party, rules)
    moved = round(pinned(usual, party.pins.get(day_of(party.journey.now)), terrain).mean - usual.mean)
    margin = (
        rules.tables.climates[climate_of(party)].extremes if terrain.extremes is None else terrain.extremes
    )
    return usual.low + moved - margin, usual.high + moved + margin


def temperature_at(weather: Weather, moment: int, rules: Rulebook) -> tuple[int, int]:
    """Return the temperature at a moment, and the seconds for which it holds."""
    second = moment % DAY
    share, ends = rules.watch_by_hour[second // HOUR]
    return weather.low + math.floor((weather.high - weather.low) * share + 0.5), ends - second


def fronts_ahead(party: Party, rules: Rulebook, dice: Dice, days: int) -> Iterator[tuple[int, Front]]:
    """Yield each of the next days with its true front."""
    front, today = party.journey.front, day_of(party.journey.now)
    for day in range(today + 1, today + days + 1):
        front = next_front(front, day, rules, dice)
        yield day, front


def outlook(party: Party, rules: Rulebook, dice: Dice) -> list[Front]:
    """Return the fronts that the players expect on the next days.

    It is fixed for the day, grows less sure with distance, and knows nothing of pinned weather.
    """
    rule, today = rules.tables.weather, day_of(party.journey.now)
    expected = []
    for day, front in fronts_ahead(party, rules, dice, OUTLOOK_DAYS):
        luck, error, damp, gust = dice.roll(("outlook", today, day), 4, 100)
        warmth = front.warmth + round(rule.outlook_error * (error - 50.5) / 49.5)
        right = luck <= 100 * (rule.outlook_right / 100) ** (day - today)
        expected.append(Front(warmth, front.damp, front.gust) if right else Front(warmth, damp - 1, gust - 1))
    return expected


def season_on(settings: PartySettings, day: int) -> str:
    """Return the name of the season, such as "late spring"."""
    date = date_of(settings, day)
    return min(SEASONS, key=lambda name: abs((date - SEASONS[name] + YEAR // 2) % YEAR - YEAR // 2))
