"""The export of fantasy-calendar.com. Its months count from 0, and its days from 1."""

import re

from bot.files.calendars.building import (
    CalendarFile,
    Year,
    add_leap_day,
    few,
    name_of,
    one_after_another,
    required,
    season_name,
    timespans,
)
from bot.files.node import Node
from bot.rules.calendars import Cycle, Moon, Season, YearRule
from bot.rules.clock import HOUR, MINUTE


def fits(root: Node) -> bool:
    return bool(root["static_data.year_data.timespans"])


def read(root: Node) -> CalendarFile:
    data, now = root["static_data"], root["dynamic_data"]
    months = timespans(data["year_data.timespans"])
    for node in few(data["year_data.leap_days"], "leap days"):
        add_leap_day(
            months, node, _years(node), numbered=not node["not_numbered"], after=node["day"].whole or 0
        )
    year = Year(months)
    # Its moons, weeks and seasons count from its own first day.
    epoch = year.calendar.new_year(0 if data["settings.year_zero_exists"] else 1)
    weekdays = [name_of(name, "Day") for name in data["year_data.global_week"].items]
    first_weekday = (data["year_data.first_day"].whole or 1) - 1 - year.calendar.week_days_before(epoch)
    moons = [node for node in data["moons"] if not node["hidden"]]
    regular = [node for node in moons if node["cycle"].number and not node["custom_phase"]]
    calendar = year.finish(
        *_seasons(data, year, epoch),
        kinds={},
        name=name_of(root["name"], "Calendar"),
        start=year.serial(
            required(now, "year", "today's year") if now else 1, now["timespan"].whole, now["day"].whole
        ),
        weekdays=weekdays,
        first_weekday=first_weekday % max(1, len(weekdays)),
        week_restarts=not data["year_data.overflow"],
        moons=[
            Moon(
                name_of(node["name"], "Moon"), node["cycle"].number or 0, epoch + (node["shift"].number or 0)
            )
            for node in regular
        ],
    )
    left_out = {
        "moons with phases of their own": len(regular) < len(moons),
        "eras": data["eras"],
        "events": root["events"],
    }
    return CalendarFile(calendar, [what for what, present in left_out.items() if present])


def _years(node: Node) -> YearRule:
    """Read a rule such as "400,!100,4". A ! skips those years, and a + ignores the offset."""
    interval = node["interval"]
    return tuple(
        Cycle(int(number), 0 if "+" in signs else node["offset"].whole or 0, skips="!" in signs)
        for signs, number in re.findall(r"([!+]*)\s*(\d{1,9})", interval.text or str(interval.whole or 1))
    )


def _seasons(data: Node, year: Year, epoch: int) -> tuple[list[Season], float | None]:
    nodes, settings = few(data["seasons.data"], "seasons"), data["seasons.global_settings"]
    timed = bool(data["clock.enabled"]) and data["clock.hours"].whole == 24
    seasons = [
        Season(
            season_name(node),
            year.starts_on(node["timespan"].whole, node["day"].whole),
            (_time(node["time.sunrise"]), _time(node["time.sunset"])) if timed and node["time"] else None,
        )
        for node in nodes
    ]
    if settings["periodic_seasons"].raw is False:
        return seasons, None
    lengths = [(node["transition_length"].number or 0) + (node["duration"].number or 0) for node in nodes]
    return one_after_another(
        list(zip(seasons, lengths, strict=True)), epoch + (settings["season_offset"].number or 0)
    )


def _time(node: Node) -> int:
    return (node["hour"].whole or 0) * HOUR + (node["minute"].whole or 0) * MINUTE
