"""An export or a preset of Foundry's Simple Calendar. Its months and days both count from 0."""

from dataclasses import replace

from bot.files.calendars.building import (
    CalendarFile,
    Month,
    Year,
    every,
    few,
    kinds_of,
    name_of,
    required,
    season_name,
)
from bot.files.node import Node
from bot.rules.calendars import Cycle, Moon, Season, Span, YearRule

_GREGORIAN = (Cycle(4), Cycle(100, skips=True), Cycle(400))


def fits(root: Node) -> bool:
    return any("numberOfDays" in month.fields for month in root["months"])


def read(root: Node) -> CalendarFile:
    leap = root["leapYear"]
    rules = {"gregorian": _GREGORIAN, "custom": every(leap["customMod"].whole, leap["startingYear"].whole)}
    leap_years = rules.get(leap["rule"].text, ())
    year = Year([_month(node, number, leap_years) for number, node in enumerate(root["months"], 1)])
    this_year = (root["currentDate.year"] or root["year.numericRepresentation"]).whole or 1
    weekdays = [name_of(node["name"], "Day") for node in root["weekdays"]]
    week_starts = year.calendar.new_year(root["year.yearZero"].whole or 0)
    first_weekday = (root["year.firstWeekday"].whole or 0) - year.calendar.week_days_before(week_starts)
    month_starts = {node["startingWeekday"].whole for node in root["months"] if not node["intercalary"]}
    timed = root["time.hoursInDay"].whole in (24, None)
    # Some of its own presets keep the months of an older version, which counted them differently.
    seasons_fit = all((node["startingMonth"].whole or 0) < len(year.months) for node in root["seasons"])
    calendar = year.finish(
        [_season(node, year, timed) for node in few(root["seasons"], "seasons") if seasons_fit],
        None,
        kinds_of(root["seasons"], "icon"),
        name=name_of(root["name"], "Calendar"),
        era=name_of(root["year.postfix"], ""),
        start=_serial(year, this_year, root["currentDate"]),
        weekdays=weekdays,
        first_weekday=first_weekday % max(1, len(weekdays)),
        week_restarts=month_starts == {1},
        moons=[
            _moon(node, year, this_year, leap_years)
            for node in few(root["moons"], "moons")
            if node["cycleLength"].number
        ],
    )
    left_out = {
        "seasons, since one starts after the last month": not seasons_fit,
        "the weekdays on which its months must start": month_starts not in ({1}, {None}),
    }
    return CalendarFile(calendar, [what for what, present in left_out.items() if present])


def _serial(year: Year, number: int, date: Node) -> int:
    return year.serial(number, date["month"].whole, (date["day"].whole or 0) + 1)


def _month(node: Node, number: int, leap_years: YearRule) -> Month:
    """A month keeps a length for leap years even in a calendar that has none."""
    name, days = (
        name_of(node["name"], f"Month {number}"),
        required(node, "numberOfDays", f"the length of month {number}"),
    )
    in_leap_years = node["numberOfLeapYearDays"].whole if leap_years else None
    extra = 0 if in_leap_years is None else in_leap_years - days
    in_week = not node["intercalary"] or bool(node["intercalaryInclude"])
    month = Month.of(name, days + min(0, extra), in_week=in_week)
    if extra:
        other_years = (Cycle(1), *(replace(cycle, skips=not cycle.skips) for cycle in leap_years))
        month.add(Span(name, abs(extra), leap_years if extra > 0 else other_years, in_week=in_week))
    if days > 1 and month.spans:  # a festival has no number
        month.spans[0] = replace(
            month.spans[0], offset=max(0, node["numericRepresentationOffset"].whole or 0)
        )
    return month


def _season(node: Node, year: Year, timed: bool) -> Season:
    starts = year.starts_on(node["startingMonth"].whole, (node["startingDay"].whole or 0) + 1)
    rises, sets = node["sunriseTime"].whole or 0, node["sunsetTime"].whole or 0
    return Season(season_name(node), starts, (rises, sets) if timed and rises < sets else None)


def _moon(node: Node, year: Year, this_year: int, leap_years: YearRule) -> Moon:
    """A moon whose cycle restarts every so many years is timed from the latest restart."""
    first = node["firstNewMoon"]
    restarts = {"leap-year": leap_years[0].every if leap_years else 0, "x-years": first["yearX"].whole}
    period = restarts.get(first["yearReset"].text)
    new_in = this_year - this_year % period if period else first["year"].whole or 0
    new_at = _serial(year, new_in, first) - (node["cycleDayAdjust"].number or 0)
    # It shows a new moon from the first midnight after that moment, where this shows the day of it.
    return Moon(name_of(node["name"], "Moon"), node["cycleLength"].number or 0, new_at + 0.999)
