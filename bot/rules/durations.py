"""Lengths of time as people write them, in house rules, schedules and routes."""

import re

from bot.rules.clock import DAY, HOUR, MINUTE
from bot.rules.numbers import NUMBER, is_unclear, value_of
from bot.rules.words import folded

_SPELLINGS = {
    "fortnight": ("fortnight", "fortnights"),
    "week": ("w", "wk", "wks", "week", "weeks"),
    "day": ("d", "day", "days"),
    "hour": ("h", "hr", "hrs", "hour", "hours"),
    "minute": ("m", "min", "mins", "minute", "minutes"),
    "second": ("s", "sec", "secs", "second", "seconds"),
}
TIME_UNITS = {spelling: unit for unit, spellings in _SPELLINGS.items() for spelling in spellings}
_DAYS = {"fortnight": 14, "week": 7, "day": 1}
_SECONDS = {"hour": HOUR, "minute": MINUTE, "second": 1}

_AMOUNT = re.compile(
    rf"(?:(?P<number>{NUMBER})[ -]?|an? )(?P<unit>[a-z]+)(?P<half> and a half\b(?! [a-z]))?[ ,]*(?:and )?"
)
_LONGEST = 200


def unit_seconds(spelling: str, day: int = DAY) -> int:
    """Return the seconds in one of `TIME_UNITS`. On a route, `day` is the length of a day's travel."""
    unit = TIME_UNITS[spelling]
    return _DAYS[unit] * day if unit in _DAYS else _SECONDS[unit]


def read_seconds(text: str) -> float | None:
    """Return the seconds in `12h`, `1,5 hours`, `1h30` or `a day and 4 hr`, or None for other text.

    `1,000h` is not read, since some people mean a thousand hours by it and others one.
    """
    if len(text) > _LONGEST:
        return None
    plain = re.sub(r"(?<=\dh)(\d\d)$", r"\1m", folded(text))
    seconds, at = 0.0, 0
    while (found := _AMOUNT.match(plain, at)) and found["unit"] in TIME_UNITS:
        number = found["number"] or "1"
        if is_unclear(number):
            return None
        seconds += (value_of(number) + (0.5 if found["half"] else 0)) * unit_seconds(found["unit"])
        at = found.end()
    return seconds if plain and at == len(plain) else None
