"""The settings of Obsidian's Calendarium, or one calendar from them. Months count from 0, and days from 1."""

from bot.files.calendars.building import (
    CalendarFile,
    Year,
    add_leap_day,
    few,
    kinds_of,
    name_of,
    one_after_another,
    season_name,
    timespans,
)
from bot.files.node import Node
from bot.rules.calendars import Cycle, Moon, Season, YearRule


def fits(root: Node) -> bool:
    return bool(root["static.months"])


def read(root: Node) -> CalendarFile:
    data, now = root["static"], root["current"]
    months = timespans(data["months"])
    for node in few(data["leapDays"], "leap days"):
        add_leap_day(months, node, _years(node), numbered=bool(node["numbered"]), after=node["after"].whole)
    year = Year(months)
    weekdays = [name_of(node["name"], "Day") for node in data["weekdays"]]
    today = year.serial(
        1 if now["year"].whole is None else now["year"].whole, now["month"].whole, now["day"].whole
    )
    # Its moons and seasons stand still on days outside the week. Ours go on from where its own are today.
    epoch = today - year.calendar.week_days_before(today)
    seasonal = root["seasonal"] or data["seasonal"]
    calendar = year.finish(
        *_seasons(seasonal, year, epoch),
        kinds_of(seasonal["seasons"], "kind"),
        name=name_of(root["name"], "Calendar"),
        start=today,
        weekdays=weekdays,
        first_weekday=((data["firstWeekDay"].whole or 0) + (data["offset"].whole or 0))
        % max(1, len(weekdays)),
        week_restarts=data["overflow"].raw is False,
        moons=[
            Moon(name_of(node["name"], "Moon"), cycle, epoch + (node["offset"].number or 0))
            for node in data["moons"]
            if (cycle := node["cycle"].number)
        ],
    )
    left_out = {"eras": data["eras"], "events": root["events"]}
    return CalendarFile(calendar, [what for what, present in left_out.items() if present])


def _years(node: Node) -> YearRule:
    return tuple(
        Cycle(interval, 0 if each["ignore"] else node["offset"].whole or 0, skips=bool(each["exclusive"]))
        for each in node["interval"]
        if (interval := each["interval"].whole)
    )


def _seasons(seasonal: Node, year: Year, epoch: int) -> tuple[list[Season], float | None]:
    nodes = few(seasonal["seasons"], "seasons")
    seasons = [
        Season(season_name(node), year.starts_on(node["month"].whole, node["day"].whole)) for node in nodes
    ]
    if seasonal["type"].text == "Dated":
        return seasons, None
    lengths = [(node["duration"].number or 0) + (node["peak"].number or 0) for node in nodes]
    return one_after_another(
        list(zip(seasons, lengths, strict=True)), epoch + (seasonal["offset"].number or 0)
    )
