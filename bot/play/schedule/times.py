"""Times of day and lengths of time, as people type and read them."""

import re
from collections.abc import Sequence

from bot.rules.bounds import DEADLINE
from bot.rules.durations import read_seconds, unit_seconds
from bot.rules.refusal import Refusal
from bot.rules.words import listed

MOST_TIMES = 24
SHORTEST_INTERVAL = 10 * 60
LONGEST_DURATION = DEADLINE.most
EXAMPLES = "Try 6pm or 18:00, several such as 9am, 6pm, or every 6h."

_NAMED_TIMES = {"noon": 12 * 60, "midday": 12 * 60, "midnight": 0}
_PARTS_OF_AN_HOUR = {"half past": 30, "quarter past": 15, "quarter to": -15}
# The hours that each word can go with. Two at night is not plainly of one day or of the next.
_PARTS_OF_THE_DAY = {"morning": range(1, 12), "afternoon": range(12, 19), "evening": range(16, 24),
                     "night": range(18, 25)}  # fmt: skip
PART_OF_THE_DAY = rf"\b(?:in the |at )?({'|'.join(_PARTS_OF_THE_DAY)})s?\b"
CLOCK = re.compile(
    rf"(?:(?:\ba )?\b(?P<part>{'|'.join(_PARTS_OF_AN_HOUR)}) )?"
    rf"(?:(?:\b12 )?\b(?P<name>{'|'.join(_NAMED_TIMES)})"
    r"|(?<![\w:.])(?P<hour>\d{1,2}?)(?:[:.h]?(?P<minute>\d\d)(?::00)?)?(?: ?o['’ ]?clock)?"
    r"(?: ?(?P<half>[ap])(?:\.? ?m)?| ?(?P<unit>h|hrs?|hours|uhr))?)(?:-?ish)?(?!\w|[:.]\d)"
)


def read_times(typed: Sequence[tuple[re.Match[str], str]]) -> tuple[int, ...]:
    """Return the minutes after midnight of each match of CLOCK with its part of the day, in order."""
    clocks = [clock for clock, _ in typed]
    bare = [clock for clock in clocks if clock[0].isdecimal() and not clock["minute"]]
    if len(clocks) > 1 and any(not 1 <= int(clock[0]) <= 12 for clock in bare):
        raise unreadable(clocks[0].string)  # in "18,00" or "18 15" the second number is probably the minutes
    # The last hour that could be morning or evening. A 24-hour clock has no other way to write 10:30.
    doubtful = 9
    if any(clock["half"] for clock in clocks):
        doubtful = 12
    elif any(clock["hour"] and (int(clock["hour"]) > 12 or clock["hour"][0] == "0") for clock in clocks):
        doubtful = 0
    times = sorted({_minute_of(clock, part_of_day, doubtful) for clock, part_of_day in typed})
    if len(times) > MOST_TIMES:
        raise Refusal(f"A schedule can have {MOST_TIMES} times a day at most. Try an interval: every 30 min.")
    return tuple(times)


def unreadable(typed: str) -> Refusal:
    return Refusal(f'I cannot read "{typed.strip()[:40]}" as a time. {EXAMPLES}')


def _minute_of(clock: re.Match[str], part_of_day: str, doubtful: int) -> int:
    if clock["name"]:
        minute = _NAMED_TIMES[clock["name"]]
    else:
        past = int(clock["minute"] or 0)
        minute = 60 * _hour_of(clock, part_of_day, doubtful) + past
        if past > 59 or minute > 24 * 60 or (clock["part"] and clock["minute"]):
            raise unreadable(clock[0])
        if (
            clock["half"]
            and part_of_day not in ("", "night")
            and (part_of_day == "morning") != (minute < 12 * 60)
        ):
            raise unreadable(clock.string)
    return (minute + _PARTS_OF_AN_HOUR.get(clock["part"], 0)) % (24 * 60)


def _hour_of(clock: re.Match[str], part_of_day: str, doubtful: int) -> int:
    hour = int(clock["hour"])
    if clock["half"]:
        # "18:00 pm" says the same thing twice, but "13pm" is a slip.
        twice = bool(clock["minute"]) and hour < 24 and (hour > 12) == (clock["half"] == "p")
        if not (1 <= hour <= 12 or twice):
            raise unreadable(clock[0])
        return hour % 12 + (12 if clock["half"] == "p" else 0)
    if not 1 <= hour <= 12 or clock["unit"] == "uhr":
        return hour
    if fitting := [h for h in (hour, hour + 12) if h in _PARTS_OF_THE_DAY.get(part_of_day, ())]:
        return fitting[0]
    padded = clock["hour"][0] == "0" and bool(clock["minute"] or clock["unit"])
    if padded or (clock["minute"] and hour > doubtful):
        return hour
    said = f"{hour}:{clock['minute']}" if clock["minute"] else hour
    interval = "" if clock["minute"] else f", or for an interval, every {hour}h"
    raise Refusal(f'"{clock[0]}" is ambiguous. Write {said}am or {said}pm{interval}.')


def read_duration(text: str) -> int:
    """Return the seconds in `12h`, `2 days`, `1.5 hours` or `1h30`, to the nearest minute."""
    exact = read_seconds(text)
    if exact is None:
        raise Refusal(f'I cannot read "{text[:40]}" as a length of time. Try 90 min, 12h or 2 days.')
    seconds = round(exact / 60) * 60
    if not 0 < seconds <= LONGEST_DURATION:
        raise Refusal(f"A length of time must be from 1 minute to {describe_duration(LONGEST_DURATION)}.")
    return seconds


def describe_times(times: Sequence[int]) -> str:
    """Return a phrase such as "09:00 and 18:30"."""
    return listed([f"{minute // 60:02}:{minute % 60:02}" for minute in times], len(times))


def _in_largest_exact_unit(seconds: int) -> tuple[int, str]:
    unit = next((unit for unit in ("week", "day", "hour") if seconds % unit_seconds(unit) == 0), "minute")
    return seconds // unit_seconds(unit), unit


def describe_duration(seconds: int) -> str:
    """Return whole minutes as "2 days" or "90 minutes"."""
    amount, unit = _in_largest_exact_unit(seconds)
    return f"1 {unit}" if amount == 1 else f"{amount} {unit}s"


def describe_interval(seconds: int) -> str:
    """Return "every day" or "every 90 minutes"."""
    amount, unit = _in_largest_exact_unit(seconds)
    return f"every {unit if amount == 1 else describe_duration(seconds)}"
