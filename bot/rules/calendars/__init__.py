"""Calendars. A day is known by its *serial*: the days since the first of year 1, which may be negative."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, NamedTuple

from pydantic import Field

from bot.rules.bounds import Bound, Text
from bot.rules.clock import DAY

YEARS = Bound(-999_999, 999_999)
DAYS_IN_A_YEAR = Bound(4, 10_000)
MOST_SPANS = 200
MOST_LEAP_RULES = 20  # that differ. Each adds to the cost of every date
LONGEST_LEAP_CYCLE = 100_000  # years

Serial = Annotated[int, Bound(-(10**11), 10**11)]
_Days = Annotated[float, Bound(-(10**11), 10**11)]
_TimeOfDay = Annotated[int, Bound(0, DAY)]


@dataclass(frozen=True, slots=True)
class Cycle:
    """The years that are `offset` past a multiple of `every`. A rule has those years, or `skips` them."""

    every: Annotated[int, Bound(1, LONGEST_LEAP_CYCLE)]
    offset: Annotated[int, YEARS] = 0
    skips: bool = False


# A longer cycle overrules a shorter one. With none, the rule has every year.
YearRule = Annotated[tuple[Cycle, ...], Field(max_length=20)]


@dataclass(frozen=True, slots=True)
class Span:
    """A run of days. Spans with one name are numbered on from each other, like February and its leap day."""

    name: Text
    days: Annotated[int, Bound(1, DAYS_IN_A_YEAR.most)] = 1
    years: YearRule = ()
    festival: Text = ""  # what its days are called, if they also take a number in the month
    in_week: bool = True
    offset: Annotated[int, Bound(0, DAYS_IN_A_YEAR.most)] = 0  # numbers left out before its first day's


@dataclass(frozen=True, slots=True)
class Moon:
    name: Text
    cycle: Annotated[float, Field(ge=0.1, le=10**7)]  # days
    new_at: _Days  # the serial of one new moon, with the part of its day


@dataclass(frozen=True, slots=True)
class Season:
    name: Text
    starts: _Days  # into the cycle of seasons
    daylight: tuple[_TimeOfDay, _TimeOfDay] | None = None  # sunrise and sunset as it starts


@dataclass(frozen=True, slots=True)
class Date:
    year: int
    month: str
    day: int
    festival: str = ""  # the day's own name, if it has one

    def __str__(self) -> str:
        if self.festival:
            return self.festival
        # "12 Month 3" would be hard to read.
        return f"{self.month}, day {self.day}" if self.month[-1].isdigit() else f"{self.day} {self.month}"


@dataclass(frozen=True)
class Calendar:
    name: Text
    spans: Annotated[tuple[Span, ...], Field(min_length=1, max_length=MOST_SPANS)]
    era: Text = ""  # follows the year, as in 1492 DR
    start: Serial = 0  # day 1 of the party that set it
    weekdays: Annotated[tuple[Text, ...], Field(max_length=100)] = ()
    first_weekday: Annotated[int, Bound(0, 99)] = 0  # of serial 0
    week_restarts: bool = False  # with each month
    moons: Annotated[tuple[Moon, ...], Field(max_length=12)] = ()
    # The cycle of seasons is the year itself, without its leap days, unless it has a length of its own.
    seasons_take: Annotated[float, DAYS_IN_A_YEAR] | None = None
    solstice: _Days = 0  # of winter, in days into that cycle
    seasons: Annotated[tuple[Season, ...], Field(max_length=24)] = ()  # in order, if it names its own

    def __post_init__(self) -> None:
        if len({span.years for span in self.spans if span.years}) > MOST_LEAP_RULES:
            raise ValueError(f"it can have {MOST_LEAP_RULES} different rules for leap years")
        if any(math.lcm(*(cycle.every for cycle in span.years)) > LONGEST_LEAP_CYCLE for span in self.spans):
            raise ValueError(f"its leap years must repeat within {LONGEST_LEAP_CYCLE:,} years")
        if not (self.common_year in DAYS_IN_A_YEAR and self._longest_year in DAYS_IN_A_YEAR):
            raise ValueError(f"every year must have {DAYS_IN_A_YEAR.least} to {DAYS_IN_A_YEAR.most:,} days")
        if not all(span.name.strip() for span in self.spans):
            raise ValueError("every month must have a name")

    @cached_property
    def common_year(self) -> int:
        """The days that every year has."""
        return sum(span.days for span in self.spans if not span.years)

    @cached_property
    def _longest_year(self) -> int:
        return sum(span.days for span in self.spans)

    @cached_property
    def _days_by_rule(self) -> Counter[YearRule]:
        days = Counter[YearRule]()
        for span in self.spans:
            days[span.years] += span.days
        return days

    @property
    def mean_year(self) -> float:
        return sum(span.days * _pattern(span.years).share for span in self.spans)

    def new_year(self, year: int) -> int:
        """Return the serial of a year's first day."""
        return sum(days * _pattern(rule).before(year) for rule, days in self._days_by_rule.items())

    def year_of(self, serial: int) -> int:
        least, most = sorted((serial // self._longest_year + 1, serial // self.common_year + 1))
        return least + bisect_right(range(least + 1, most + 1), serial, key=self.new_year)

    def spans_in(self, year: int) -> Iterator[tuple[Span, int, int]]:
        """Yield each span that a year has, with the serial and the number of its first day."""
        serial, numbered = self.new_year(year), Counter[str]()
        rules = {rule for rule in self._days_by_rule if has_year(rule, year)}
        for span in self.spans:
            if span.years in rules:
                numbered[span.name] += span.offset
                yield span, serial, numbered[span.name] + 1
                serial += span.days
                numbered[span.name] += span.days

    def date(self, serial: int) -> Date:
        year = self.year_of(serial)
        span, first, number = next(each for each in self.spans_in(year) if serial < each[1] + each[0].days)
        stands_alone = sum(s.days for s in self.spans if s.name == span.name and not s.festival) == 1
        festival = span.festival or (span.name if stands_alone else "")
        return Date(year, span.name, number + serial - first, festival)

    def serial(self, year: int, name: str, day: int = 1) -> int | None:
        """Return the serial of a day in a month, or of a festival, or None if that year has no such day."""
        for span, first, number in self.spans_in(year):
            if span.festival == name and day <= span.days:
                return first + day - 1
            if span.name == name and number <= day < number + span.days:
                return first + day - number
        return None

    def week_days_before(self, serial: int) -> int:
        """Return how many days since serial 0 have had a place in the week."""
        year = self.year_of(serial)
        earlier = sum(span.days * _pattern(span.years).before(year) for span in self.spans if span.in_week)
        return earlier + self._days_before(serial, lambda span: span.in_week)

    def weekday(self, serial: int) -> str:
        """Return a day's name in the week, or nothing if it stands outside the week."""
        before = self.week_days_before(serial)
        if not self.weekdays or self.week_days_before(serial + 1) == before:
            return ""
        if self.week_restarts:
            month = self.date(serial).month
            place = self._days_before(serial, lambda span: span.in_week and span.name == month)
        else:
            place = self.first_weekday + before
        return self.weekdays[place % len(self.weekdays)]

    def day_of_common_year(self, serial: int) -> int:
        """Return how many days of its year came before this one, leaving out leap days."""
        return self._days_before(serial, lambda span: not span.years)

    def _days_before(self, serial: int, counts: Callable[[Span], bool]) -> int:
        spans = self.spans_in(self.year_of(serial))
        return sum(min(span.days, max(0, serial - first)) for span, first, _ in spans if counts(span))


class _Pattern(NamedTuple):
    """A rule's years, from year 1 until they repeat. The lowest bit is year 1."""

    length: int
    bits: int
    years: int  # how many bits are set

    @property
    def share(self) -> float:
        return self.years / self.length

    def before(self, year: int) -> int:
        """Return how many of its years lie between year 1 and this one. Before year 1, it is negative."""
        repeats, rest = divmod(year - 1, self.length)
        return (repeats + 1) * self.years - (self.bits >> rest).bit_count()


def has_year(rule: YearRule, year: int) -> bool:
    pattern = _pattern(rule)
    return bool(pattern.bits >> (year - 1) % pattern.length & 1)


@lru_cache(maxsize=256)
def _pattern(rule: YearRule) -> _Pattern:
    length = math.lcm(*(cycle.every for cycle in rule))
    digits = bytearray(b"1" if all(cycle.skips for cycle in rule) else b"0") * length
    for cycle in sorted(rule, key=lambda cycle: cycle.every):
        digit = b"0" if cycle.skips else b"1"
        digits[(cycle.offset - 1) % cycle.every :: cycle.every] = digit * (length // cycle.every)
    bits = int(digits[::-1], 2)
    return _Pattern(length, bits, bits.bit_count())
