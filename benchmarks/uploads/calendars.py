"""The costliest calendars."""

from typing import Any

from benchmarks.uploads.stuffing import accents, packed_json
from bot.files.node import MAX_ENTRIES
from bot.rules.calendars import LONGEST_LEAP_CYCLE, MOST_LEAP_RULES, MOST_SPANS, YEARS

_MONTHS = [{"name": f"M{n}", "length": 40} for n in range(MOST_SPANS - MOST_LEAP_RULES)]
_LONG_RULES = [{"timespan": n, "interval": str(LONGEST_LEAP_CYCLE - n)} for n in range(MOST_LEAP_RULES)]


def _fantasy(months: list[Any], leap_days: list[Any], **rest: object) -> bytes:
    year = {"timespans": months, "leap_days": leap_days, "global_week": list("abcdefg")}
    return packed_json({"static_data": {"year_data": year} | rest, "dynamic_data": {"year": YEARS.most}})


def calendars() -> dict[str, bytes]:
    most = range(MAX_ENTRIES)
    seasons = [{"name": f"S{n}", "timespan": 179, "day": 1} for n in most]
    moon = {"cycleLength": 30, "firstNewMoon": {"year": YEARS.most, "month": 179}}
    months = [{"name": f"M{n}", "numberOfDays": 40} for n in range(MOST_SPANS)]
    files = {
        "leap-cycles": _fantasy(_MONTHS, _LONG_RULES),
        "leap-days": _fantasy(_MONTHS, [{"timespan": 0, "intercalary": True, "day": 39}] * MAX_ENTRIES),
        "seasons": _fantasy(_MONTHS, _LONG_RULES, seasons={"data": seasons}),
        "most-seasons": _fantasy(_MONTHS, _LONG_RULES, seasons={"data": seasons[:MOST_SPANS]}),
        "accents": _fantasy([{"name": f"a{accents(499)}", "length": 1}] * MAX_ENTRIES, []),
        "moons": packed_json({"months": months, "moons": [moon] * MAX_ENTRIES}),
        "calendars": packed_json({"calendars": [{"months": [{}] * 4900}] * 20}),
    }
    return {f"calendar-{name}.json": data for name, data in files.items()}
