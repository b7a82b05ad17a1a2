"""One made-up calendar in each program's format: Frost 30, Feast 2 (outside the week), Thaw 30, Sun 38."""

import copy
import json

import pytest

from bot.files.calendars import read_calendar_file
from bot.rules.calendars import sky
from bot.rules.calendars.typed import read_date
from bot.rules.clock import HOUR
from bot.rules.refusal import Refusal

MONTHS = [("Frost", 30), ("Feast", 2), ("Thaw", 30), ("Sun", 38)]
WEEK = ["Ån", "Bo", "Cy", "Du", "El", "Fa", "Gi"]
SPANS = [
    {
        "name": name,
        "length": days,
        "type": "intercalary" if name == "Feast" else "month",
        "interval": 1,
        "offset": 0,
    }
    for name, days in MONTHS
]

SIMPLE = {
    "name": "Vale",
    "currentDate": {"year": 8, "month": 2, "day": 4},
    "leapYear": {"rule": "custom", "customMod": 4},
    "months": [
        {
            "name": name,
            "numberOfDays": days,
            "numberOfLeapYearDays": days + (name == "Frost"),
            "intercalary": name == "Feast",
            "startingWeekday": None,
        }
        for name, days in MONTHS
    ],
    "weekdays": [{"name": name} for name in WEEK],
    "year": {"postfix": " VR", "firstWeekday": 2, "yearZero": 1},
    "moons": [
        {
            "name": "Pale",
            "cycleLength": 20,
            "firstNewMoon": {"yearReset": "none", "year": 1, "month": 0, "day": 3},
        }
    ],
    "seasons": [
        {
            "name": "Summer",
            "startingMonth": 3,
            "startingDay": 0,
            "sunriseTime": 4 * HOUR,
            "sunsetTime": 20 * HOUR,
        },
        {
            "name": "Winter",
            "startingMonth": 0,
            "startingDay": 12,
            "sunriseTime": 8 * HOUR,
            "sunsetTime": 16 * HOUR,
        },
    ],
}
FANTASY = {
    "name": "Vale",
    "static_data": {
        "year_data": {
            "first_day": 3,
            "overflow": True,
            "global_week": WEEK,
            "timespans": SPANS,
            "leap_days": [
                {"name": "Leap", "intercalary": False, "timespan": 0, "interval": "4", "offset": 0}
            ],
        },
        "moons": [
            {"name": "Pale", "cycle": "20", "shift": 3},
            {"name": "Unseen", "cycle": 9, "hidden": True},
        ],
        "seasons": {
            "data": [
                {"name": "Winter", "timespan": 0, "day": 13},
                {"name": "Summer", "timespan": 3, "day": 1},
            ],
            "global_settings": {"periodic_seasons": False},
        },
    },
    "dynamic_data": {"year": 8, "timespan": 2, "day": 5},
}
CALENDARIUM = {
    "name": "Vale",
    "id": "vale",
    "static": {
        "firstWeekDay": 2,
        "overflow": True,
        "weekdays": [{"name": name} for name in WEEK],
        "months": SPANS,
        "leapDays": [{"name": "Leap", "timespan": 0, "interval": [{"interval": 4}], "offset": 0}],
        "moons": [{"name": "Pale", "cycle": 20, "offset": 3 - 8 * 2}],  # it has stood still at 8 Feasts
    },
    "current": {"year": 8, "month": 2, "day": 5},
    "seasonal": {
        "type": "Dated",
        "seasons": [{"name": "Winter", "month": 0, "day": 13}, {"name": "Summer", "month": 3, "day": 1}],
    },
}
FILES = {
    "simple export": {"calendars": [SIMPLE]},
    "simple preset": {"calendar": SIMPLE},
    "fantasy": FANTASY,
    "calendarium settings": {
        "calendars": [{**CALENDARIUM, "id": "other", "name": "No"}, CALENDARIUM],
        "defaultCalendar": "vale",
    },
    "calendarium list": [CALENDARIUM],
}


def read(document, encoding="utf-8"):
    return read_calendar_file("vale.json", json.dumps(document, ensure_ascii=False).encode(encoding)).calendar


def fantasy(**year_data):
    document = copy.deepcopy(FANTASY)
    document["static_data"]["year_data"] |= year_data
    return document


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("kind", FILES)
def test_each_format_gives_the_same_days_weeks_moon_and_seasons(kind, encoding):
    calendar = read(FILES[kind], encoding)
    today = calendar.start
    assert (calendar.name, str(calendar.date(today)), calendar.year_of(today)) == ("Vale", "5 Thaw", 8)
    assert today == 7 * 100 + 1 + 31 + 2 + 4
    assert calendar.weekday(today) == WEEK[(2 + today - 8 * 2) % 7]
    assert (calendar.weekday(today - 5), calendar.weekday(0), calendar.weekday(5)) == ("", "Cy", "Ån")
    assert [moon.name for moon in calendar.moons] == ["Pale"]
    assert [day for day in range(45) if sky.phase(calendar.moons[0], day) == "new"] == [3, 23, 43]
    first_of_summer = calendar.serial(8, "Sun")
    assert [sky.own_season(calendar, first_of_summer + day) for day in (-1, 0)] == ["Winter", "Summer"]
    assert sky.weather_day(calendar, calendar.serial(8, "Frost", 13)) == sky.WINTER_SOLSTICE


def test_calendariums_moons_and_seasons_are_today_where_it_shows_them():
    counted = 7 * 98 + 1 + 31 + 4  # the days before today, but for those of Feast
    document = copy.deepcopy(CALENDARIUM)
    document["static"]["moons"] = [{"name": "Pale", "cycle": 20, "offset": counted}]
    seasons = [{"name": "Dry", "duration": 2}, {"name": "Wet", "duration": 98}]
    document["seasonal"] = {"type": "Periodic", "offset": counted - 1, "seasons": seasons}
    calendar = read(document)
    today = calendar.start
    assert (sky.phase(calendar.moons[0], today), sky.own_season(calendar, today)) == ("new", "Dry")


@pytest.mark.parametrize(
    "document",
    [
        SIMPLE | {"seasons": [{"name": "Inverno", "icon": "winter", "startingMonth": 2, "startingDay": 0}]},
        CALENDARIUM
        | {"seasonal": {"type": "Dated", "seasons": [{"name": "Inverno", "kind": "Winter", "month": 2}]}},
    ],
)
def test_a_season_of_any_name_times_the_weather_if_the_file_says_which_it_is(document):
    calendar = read(document)
    assert sky.weather_day(calendar, calendar.serial(8, "Thaw")) == sky.WINTER_SOLSTICE


@pytest.mark.parametrize(
    ("starts", "told"), [([None] * 4, False), ([1, None, 1, 1], False), ([3, None] * 2, True)]
)
def test_months_that_start_on_weekdays_of_their_own_are_told_of(starts, told):
    months = [month | {"startingWeekday": day} for month, day in zip(SIMPLE["months"], starts, strict=True)]
    found = read_calendar_file("vale.json", json.dumps(SIMPLE | {"months": months}).encode())
    assert found.left_out == (["the weekdays on which its months must start"] if told else [])


def test_a_files_own_sunrise_moves_evenly_from_season_to_season():
    calendar = read({"calendar": SIMPLE})
    assert sky.daylight(calendar, 12, 45) == (8 * HOUR, 16 * HOUR)
    assert sky.daylight(calendar, 37, 45) == (6 * HOUR, 18 * HOUR)


def test_leap_lengths_are_ignored_where_there_are_no_leap_years():
    calendar = read({"calendar": SIMPLE | {"leapYear": {"rule": "none", "customMod": 0}}})
    assert calendar.new_year(9) == 800


def test_a_months_numbers_can_go_on_from_the_days_before_it():
    months = [
        {"name": "Eve", "numberOfDays": 1, "intercalary": True},
        {"name": "Run", "numberOfDays": 99, "numberOfLeapYearDays": 100, "numericRepresentationOffset": 1},
    ]
    calendar = read(
        {"calendar": SIMPLE | {"months": months, "currentDate": {"year": 1, "month": 1, "day": 0}}}
    )
    assert [str(calendar.date(calendar.start + day)) for day in (-1, 0, 98, 99)] == [
        "Eve",
        "2 Run",
        "100 Run",
        "Eve",
    ]
    assert read_date("101 Run 4", calendar, 0, "this year") == calendar.new_year(5) - 1
    with pytest.raises(Refusal, match="starts with day 2"):
        read_date("1 Run", calendar, 0, "this year")


def test_a_month_can_be_shorter_in_leap_years_or_come_only_then():
    months = [
        {"name": "A", "numberOfDays": 10, "numberOfLeapYearDays": 8},
        {"name": "B", "numberOfDays": 0, "numberOfLeapYearDays": 5},
    ]
    calendar = read({"calendar": SIMPLE | {"months": months, "leapYear": {"rule": "gregorian"}}})
    assert [calendar.new_year(year + 1) - calendar.new_year(year) for year in (3, 4, 100, 400)] == [
        10,
        13,
        10,
        13,
    ]
    assert calendar.seasons == ()  # one of them starts in a month that it no longer has


@pytest.mark.parametrize(
    ("not_numbered", "days"), [(True, ["2 Thaw", "Mask", "3 Thaw"]), (False, ["2 Thaw", "Mask", "4 Thaw"])]
)
def test_a_festival_can_fall_in_the_middle_of_a_month(not_numbered, days):
    leap = {
        "name": "Mask",
        "intercalary": True,
        "timespan": 2,
        "day": 2,
        "interval": "1",
        "not_numbered": not_numbered,
    }
    calendar = read(fantasy(leap_days=[leap]))
    assert [str(calendar.date(33 + day)) for day in range(3)] == days
    assert calendar.common_year == 101


def test_a_leap_rule_can_skip_years_and_ignore_its_offset():
    calendar = read(fantasy(leap_days=[{"name": "Leap", "timespan": 0, "interval": "+!9,3", "offset": 3}]))
    assert [year for year in range(1, 20) if calendar.serial(year, "Frost", 31)] == [3, 6, 12, 15]


def test_seasons_with_lengths_run_on_apart_from_the_year():
    document = copy.deepcopy(FANTASY)
    seasons = [
        {"name": "Dry", "transition_length": 10, "duration": 5},
        {"name": "Wet", "transition_length": 25},
    ]
    document["static_data"]["seasons"] = {"data": seasons, "global_settings": {"season_offset": -5}}
    calendar = read(document)
    assert [sky.own_season(calendar, day) for day in (9, 10, 34, 35, 50)] == [
        "Dry",
        "Wet",
        "Wet",
        "Dry",
        "Wet",
    ]


def test_days_are_counted_from_year_zero_where_the_file_has_one():
    document = copy.deepcopy(FANTASY)
    document["static_data"]["settings"] = {"year_zero_exists": True}
    calendar = read(document)
    first = calendar.new_year(0)
    assert (calendar.weekday(first), sky.phase(calendar.moons[0], first + 3)) == ("Cy", "new")


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"name": "Mira"}, "no calendar in vale.json"),
        (7, "no calendar"),
        (fantasy(timespans=[{"name": "Frost", "length": "long"}]), "the length of month 1"),
        (fantasy(timespans=[{"name": "Frost", "length": 10**9}]), "month 1 days"),
        (
            fantasy(timespans=[{"name": "Frost", "length": 30, "interval": 2}], leap_days=[]),
            "every year must have",
        ),
        (fantasy(timespans=[{"name": f"M{n}", "length": 2} for n in range(300)]), "at most 200"),
        (fantasy(leap_days=[{"timespan": 0}] * 201), "201 leap days"),
        (SIMPLE | {"seasons": [{}] * 201}, "201 seasons"),
        (fantasy(leap_days=[{"name": "Leap", "timespan": 9}]), "Leap is in a month that it does not have"),
        (fantasy(leap_days=[{"timespan": 0, "interval": "99991,99989"}]), "must repeat within"),
        (fantasy(leap_days=[{"timespan": 0, "interval": "0"}]), "cannot use that calendar"),
        (FANTASY | {"dynamic_data": {"year": 10**14}}, "cannot use that calendar"),
    ],
)
def test_a_calendar_that_cannot_be_used_is_refused_with_its_cause(document, cause):
    with pytest.raises(Refusal, match=cause):
        read(document)
