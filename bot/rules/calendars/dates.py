"""How a journey's days are named and read: by their numbers, or by a calendar."""

import re
from dataclasses import dataclass

from bot.rules.calendars import Calendar, Date
from bot.rules.calendars.typed import read_date
from bot.rules.clock import day_of, time_of
from bot.rules.refusal import Refusal
from bot.rules.words import folded

_NUMBERED = re.compile(r"(?:day ?)?(\d{1,6})")
_AHEAD = re.compile(r"(?:in |\+ ?)(\d{1,6})(?: days?)?")
_NEAR = {"yesterday": -1, "today": 0, "tomorrow": 1}


@dataclass(frozen=True, slots=True)
class Dates:
    """`days_later` is how long after the calendar's start the journey began. Names are plain text."""

    calendar: Calendar | None = None
    days_later: int = 0

    def serial(self, day: int) -> int:
        assert self.calendar
        return self.calendar.start + self.days_later + day - 1

    def date(self, day: int) -> Date:
        assert self.calendar
        return self.calendar.date(self.serial(day))

    def day(self, day: int) -> str:
        """Return "day 4" or "14 Mirtul"."""
        return str(self.date(day)) if self.calendar else f"day {day}"

    def number(self, day: int) -> int:
        """Return a day's number in its month, or with no calendar, in the journey."""
        return self.date(day).day if self.calendar else day

    def day_at(self, moment: int) -> str:
        return self.day(day_of(moment))

    def heading(self, day: int, last: int | None = None) -> str:
        """Return "Day 4" or "14 Mirtul", or with a later day, "Days 4 to 6"."""
        text = self.days(day, last or day)
        return text if self.calendar else text.capitalize()

    def moment(self, moment: int) -> str:
        """Return "Day 3, 16:00"."""
        return f"{self.heading(day_of(moment))}, {time_of(moment)}"

    def stretch(self, start: int, end: int) -> str:
        """Return "Day 3, 16:00 to 18:00"."""
        text = self.moment(start)
        if day_of(end) != day_of(start):
            return f"{text} to {self.day_at(end)}, {time_of(end)}"
        return text if time_of(end) == time_of(start) else f"{text} to {time_of(end)}"

    def in_full(self, day: int) -> str:
        """Return "Day 4" or "14 Mirtul 1492 DR"."""
        if self.calendar is None:
            return self.heading(day)
        date = self.date(day)
        number = str(date.year).replace("-", "−")
        year = f"{number} {self.calendar.era}".strip()
        if abs(date.year) < 1000 and not self.calendar.era:  # or it could be taken for the day
            return f"{date}, year {year}"
        return f"{date}, {year}" if str(date)[-1].isdigit() else f"{date} {year}"

    def days(self, first: int, last: int) -> str:
        """Return "days 4 to 6" or "14 to 16 Mirtul"."""
        if first == last:
            return self.day(first)
        if self.calendar is None:
            return f"days {first} to {last}"
        start, end = self.date(first), self.date(last)
        alike = str(start) == f"{start.day} {end.month}" and start.year == end.year and not end.festival
        return f"{start.day if alike else start} to {end}"

    def when(self, moment: int) -> str:
        """Return "day 4 at 14:00" or "14 Mirtul at 14:00"."""
        return f"{self.day_at(moment)} at {time_of(moment)}"

    def read(self, typed: str, today: int, *, ahead: bool) -> int:
        """Return the number of a typed day. A date with no year is the next one if `ahead`, or the last."""
        said = folded(typed[:100])
        if said in _NEAR:
            return today + _NEAR[said]
        if found := _AHEAD.fullmatch(said):
            return today + int(found[1])
        if found := _NUMBERED.fullmatch(said):
            return int(found[1])
        if self.calendar is None:
            raise Refusal(
                f"I cannot read “{typed[:60]}” as a day. Give its number, such as {today + 1}. "
                "Dates need a calendar, which a GM sets with /calendar."
            )
        serial = read_date(typed, self.calendar, self.serial(today), "next" if ahead else "last")
        return serial - self.serial(0)
