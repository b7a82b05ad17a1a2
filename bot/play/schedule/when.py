"""Reading a schedule's `at`: times of day or an interval, perhaps with days and a zone.

Each kind of phrase is read and taken out of the text. Whatever is left at the end is refused.
"""

import re
from dataclasses import dataclass, replace
from itertools import cycle

from bot.play.schedule import times
from bot.play.schedule.days import EVERY_DAY, is_about_days, read_days
from bot.play.schedule.zones import NO_OFFSETS, is_zone
from bot.rules.durations import TIME_UNITS, read_seconds, unit_seconds
from bot.rules.numbers import NUMBER, in_digits
from bot.rules.refusal import Refusal
from bot.rules.words import folded, require_short, vocabulary

SHORTEST_LOCAL = 3 * 60  # minutes; a shorter interval is elapsed time, since a clock change could swallow it
_DAY = 24 * 60

_UNIT = rf"(?:{'|'.join(TIME_UNITS)})(?![a-z])"
_LENGTH = rf"(?:(?:{NUMBER}[ -]?|an? ){_UNIT}(?:\d\d\b| and a half\b)?(?:,? (?:and )?)?)+"
_NAMED = {"hourly": "hour", "daily": "day", "weekly": "week", "fortnightly": "fortnight"}
_COUNTS = {"once": 1, "twice": 2, "thrice": 3}
_NTH = {"other": 2, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4}
_INTERVAL = re.compile(
    rf"\b(?:(?:(?P<count>{'|'.join(_COUNTS)}|\d{{1,3}}(?= ?(?:times|x)\b))(?: ?times| ?x)? )?"
    rf"(?:(?P<named>{'|'.join(_NAMED)})\b|(?(count)(?:a|an|per|every|each)|(?:every|each)) ?"
    rf"(?:(?:(?P<nth>{'|'.join(_NTH)}) )?\b(?!w\b)(?P<unit>{_UNIT})(?: of the week)?(?![-/])"
    rf"|(?P<length>{_LENGTH}))))"
)
_OFFSET = re.compile(r"(?:\b(?:utc|gmt) ?[-+−] ?|(?<=[\dm]) ?\+(?=0)|(?<=[\dm]) [-+−](?=\d))\d[\d:]*")
_RANGE = re.compile(r"[-–—]|\b(?:to|or|until|till|through)\b")


@dataclass(frozen=True, slots=True)
class When:
    times: tuple[int, ...] = ()  # with an interval, the one time that it starts at
    every: int | None = None  # minutes
    local: bool = False
    days: tuple[int, ...] | None = None
    zone: str = ""  # as typed


def read_when(typed: str) -> When:
    require_short(typed, "A time")
    text = in_digits(folded(typed))
    if offset := _OFFSET.search(text):
        raise Refusal(f'Leave out "{offset[0].strip()[:40]}", and use the timezone option. {NO_OFFSETS}')
    if _is_bare_length(text):
        text = f"every {text}"
    interval = _INTERVAL.search(text)
    if interval:
        text = f"{text[: interval.start()]} {text[interval.end() :]}"
    clocks = list(times.CLOCK.finditer(text))
    starts, ends = [0, *(clock.end() for clock in clocks)], [*(clock.start() for clock in clocks), len(text)]
    gaps = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    if any(_RANGE.search(gap) for gap in gaps[1:-1]):
        raise Refusal(f"Give the time of each tick, not a range or a choice. {times.EXAMPLES}")
    parts = re.findall(times.PART_OF_THE_DAY, text)
    if not clocks and (parts or not interval):
        raise times.unreadable(typed)
    when = _days_and_zone([re.sub(times.PART_OF_THE_DAY, " ", gap) for gap in gaps])
    if len(parts) not in (0, 1, len(clocks)):
        raise times.unreadable(typed)
    when = replace(when, times=times.read_times(list(zip(clocks, cycle(parts or [""])))))
    if len(when.times) > 1 and any(gap.strip().endswith("(") for gap in gaps[1:-1]):
        raise Refusal(f"The time in brackets is not the same as the one before it. {times.EXAMPLES}")
    return _with_interval(when, interval) if interval else when


def _is_bare_length(text: str) -> bool:
    """Return whether a text such as 48h or 2 days can only be an interval. 18h is a time of day."""
    clock = times.CLOCK.fullmatch(text)
    if clock and clock["hour"] and int(clock["hour"]) < 24:
        return clock["unit"] == "hours" and not clock["minute"]
    return not (clock and clock["minute"]) and read_seconds(text) is not None


def _days_and_zone(gaps: list[str]) -> When:
    """Read the words around the times."""
    filler, days, others = vocabulary("times")["filler"], [], []
    for gap in gaps:
        said = [word for word in re.findall(r"[^\s,;&+()~@.:]+", gap) if word not in filler and word != "/"]
        # A zone comes last, and its name may have any word in it.
        zone_at = next((at for at in range(max(0, len(said) - 5), len(said)) if _names_zone(said[at:])), None)
        if zone_at is not None:
            others.append(" ".join(said[zone_at:]))
            said = said[:zone_at]
        if strange := [word for word in said if not all(map(is_about_days, re.findall(r"[^-–/]+", word)))]:
            raise times.unreadable(" ".join(strange))
        if said:
            days.append(" ".join(said))
    if len(days) > 1 and len(gaps) > 2:
        raise Refusal("A schedule has the same times on all its days. Give the times, and then the days.")
    if len(set(others)) > 1:
        raise Refusal("A schedule has one time zone. Give each time once.")
    only_filler = all(word in vocabulary("days")["filler"] for word in " ".join(days).split())
    return When(days=None if only_filler else read_days(" ".join(days)), zone="".join(others[:1]))


def _names_zone(said: list[str]) -> bool:
    return not is_about_days(said[0]) and is_zone(" ".join(said))


def _with_interval(when: When, found: re.Match[str]) -> When:
    count = _COUNTS.get(found["count"]) or int(found["count"] or 1)
    if found["length"]:
        length = re.sub(r"(?:,? and|,)? ?$", "", found["length"])
        seconds, unit = times.read_duration(length), re.findall("[a-z]+", length)[-1]
    else:
        unit = found["unit"] or _NAMED[found["named"]]
        seconds = _NTH.get(found["nth"], 1) * unit_seconds(unit)
    if not count or seconds < count * times.SHORTEST_INTERVAL:
        least = times.describe_duration(times.SHORTEST_INTERVAL)
        raise Refusal(f"Ticks must be at least {least} apart. Try: every 6h.")
    by_calendar = TIME_UNITS.get(unit) in ("day", "week", "fortnight")
    whole = seconds // 60
    if when.times and by_calendar and whole == _DAY and (not found["count"] or count == len(when.times)):
        return replace(when, days=when.days or EVERY_DAY)  # "daily at 9am and 6pm"
    if when.times and when.days and whole == 7 * _DAY and count in (1, len(when.days)):
        return when  # "weekly on Monday at 7pm"
    if len(when.times) > 1 or whole % count or (count > 1 and whole > _DAY) or (when.days and whole > _DAY):
        raise Refusal(f"Give either an interval, or the times and the days. {times.EXAMPLES}")
    every = whole // count
    # An interval that is tied to the calendar or to a time of day follows the local clock.
    return replace(when, every=every, local=(by_calendar or bool(when.times)) and every >= SHORTEST_LOCAL)
