"""When the regular checks bring an encounter.

Each check's dice are keyed by its day and its name alone. So nothing that the party does, and no undo,
changes whether it strikes or at what minute.
"""

from typing import NamedTuple

from bot.rules.clock import DAY, HOUR, MINUTE, day_of
from bot.rules.dice import Dice
from bot.rules.state.encounters import CheckTime, EncounterChecks

# The hours within which each check falls.
HOURS: dict[CheckTime, tuple[int, int]] = {
    "dawn": (6, 8),
    "morning": (8, 12),
    "day": (8, 16),
    "noon": (12, 13),
    "afternoon": (12, 16),
    "dusk": (18, 20),
    "evening": (20, 22),
    "night": (22, 30),
    "midnight": (24, 25),
}
_SLOT = 10 * MINUTE
# So that no check falls on the hour, when a period ends and a hazard may strike, and no two fall together.
_EARLY_BY = {time: minutes * MINUTE for minutes, time in enumerate(HOURS, 1)}


class DueEncounter(NamedTuple):
    at: int
    key: str


def _window(day: int, time: CheckTime) -> tuple[int, int]:
    first, last = HOURS[time]
    return (day - 1) * DAY + first * HOUR, (day - 1) * DAY + last * HOUR


def next_encounter(checks: EncounterChecks, dice: Dice, after: int, until: int) -> DueEncounter | None:
    """Return the first check that strikes later than one moment, and no later than another."""
    found = []
    for day in range(max(1, day_of(after) - 1), day_of(until) + 1):
        for time in checks.times:
            start, end = _window(day, time)
            key = f"{time} {day}"
            if end <= after or start >= until or dice.roll(("check", key), 1, checks.sides)[0] > checks.faces:
                continue
            (slot,) = dice.roll(("check's time", key), 1, (end - start) // _SLOT)
            at = start + slot * _SLOT - _EARLY_BY[time]
            if after < at <= until:
                found.append(DueEncounter(at, key))
    return min(found, default=None)


def expected_encounters(checks: EncounterChecks, start: int, end: int) -> float:
    """Return how many the checks bring between two moments, on average."""
    made = 0.0
    for time in checks.times:
        opens, closes = _window(1, time)
        for moment, sign in ((end, 1), (start, -1)):
            days, since = divmod(moment - opens, DAY)
            made += sign * (days + min(1, since / (closes - opens)))
    return made * checks.faces / checks.sides
