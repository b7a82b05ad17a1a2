"""What follows from a date: the season, the hours of daylight, and the moons."""

import math
from dataclasses import replace
from typing import Literal, get_args

from bot.rules.calendars import Calendar, Moon, Season
from bot.rules.clock import DAY, YEAR

WINTER_SOLSTICE = 354  # as a day of the weather's year, which always has 365
TILT = math.radians(23.44)

Phase = Literal[
    "new", "waxing crescent", "first quarter", "waxing gibbous",
    "full", "waning gibbous", "last quarter", "waning crescent",
]  # fmt: skip
PHASES: tuple[Phase, ...] = get_args(Phase)


def _into_seasons(calendar: Calendar, serial: int) -> tuple[float, float]:
    """Return how far a day is into the cycle of seasons, and the length of that cycle."""
    if calendar.seasons_take:
        return serial % calendar.seasons_take, calendar.seasons_take
    return calendar.day_of_common_year(serial), calendar.common_year


def weather_day(calendar: Calendar, serial: int) -> float:
    """Return the day of the weather's year on which a date falls."""
    into, length = _into_seasons(calendar, serial)
    return (WINTER_SOLSTICE + (into - calendar.solstice) * YEAR / length) % YEAR


def with_weather_day(calendar: Calendar, serial: int, day: int) -> Calendar:
    """Return the calendar with its seasons moved, so that a date falls on this day of the weather's year."""
    into, length = _into_seasons(calendar, serial)
    return replace(calendar, solstice=(into - (day - WINTER_SOLSTICE) * length / YEAR) % length, seasons=())


def _season(calendar: Calendar, serial: int) -> tuple[Season, Season, float]:
    """Return a day's season, the next one, and the share of the first that has gone by."""
    (into, length), seasons = _into_seasons(calendar, serial), calendar.seasons
    at = min(range(len(seasons)), key=lambda at: (into - seasons[at].starts) % length)
    season, following = seasons[at], seasons[(at + 1) % len(seasons)]
    lasts = (following.starts - season.starts) % length or length
    return season, following, min(1, (into - season.starts) % length / lasts)


def own_season(calendar: Calendar, serial: int) -> str:
    """Return the calendar's own name for a day's season, if it names its seasons."""
    return _season(calendar, serial)[0].name if calendar.seasons else ""


def daylight(calendar: Calendar, serial: int, latitude: float) -> tuple[int, int]:
    """Return the seconds after midnight at which the sun rises and sets. In a polar night they are equal."""
    if calendar.seasons:
        season, following, share = _season(calendar, serial)
        if season.daylight and following.daylight:
            rises, sets = (
                a + (b - a) * share for a, b in zip(season.daylight, following.daylight, strict=True)
            )
            return round(rises), round(sets)
    declination = -TILT * math.cos((weather_day(calendar, serial) - WINTER_SOLSTICE) * math.tau / YEAR)
    height = -math.tan(math.radians(latitude)) * math.tan(declination)
    half_day = round(math.acos(max(-1, min(1, height))) / math.tau * DAY)
    return DAY // 2 - half_day, DAY // 2 + half_day


def phase(moon: Moon, serial: int) -> Phase:
    """Return a moon's phase. It is new, full or at a quarter only on the day in which that moment falls."""
    at_midnight, a_day_later = ((day - moon.new_at) * 4 / moon.cycle for day in (serial, serial + 1))
    quarter = math.ceil(at_midnight)
    return PHASES[(2 * quarter if quarter < a_day_later else 2 * quarter - 1) % len(PHASES)]


def days_until_full(moon: Moon, serial: int) -> int:
    return math.floor((moon.new_at + moon.cycle / 2 - serial) % moon.cycle)
