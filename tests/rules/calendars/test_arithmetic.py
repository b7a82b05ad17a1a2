import datetime
import random

import pytest

from bot.rules.calendars import MOST_LEAP_RULES, Calendar, Cycle, Span, has_year, sky
from bot.rules.calendars.known import GREGORIAN, HARPTOS
from bot.rules.clock import DAY, HOUR, MINUTE


def serial_of(date):
    return date.toordinal() - 1


def test_every_day_of_four_hundred_gregorian_years_is_pythons_own():
    for year in range(1801, 2201):
        expected = datetime.date(year, 1, 1)
        for span, first, number in GREGORIAN.spans_in(year):
            for later in range(span.days):
                assert (first + later, span.name, number + later) == (
                    serial_of(expected),
                    f"{expected:%B}",
                    expected.day,
                )
                expected += datetime.timedelta(1)
        assert expected == datetime.date(year + 1, 1, 1)


def test_a_gregorian_day_is_found_by_its_serial_and_has_pythons_weekday():
    edges = [
        datetime.date(year, 3, 1) + datetime.timedelta(days)
        for year in (1900, 2000, 2024)
        for days in (-60, -61, -1, 0)
    ]
    any_days = map(datetime.date.fromordinal, random.Random(0).sample(range(1, 3_000_000), 1000))
    for day in (*edges, *any_days):
        found = GREGORIAN.date(serial_of(day))
        assert (found.year, found.month, found.day) == (day.year, f"{day:%B}", day.day)
        assert GREGORIAN.weekday(serial_of(day)) == f"{day:%A}"
        assert GREGORIAN.serial(day.year, found.month, day.day) == serial_of(day)


def test_a_harptos_year_has_365_days_and_every_fourth_has_shieldmeet():
    for year in range(-8, 1600):
        leap = year % 4 == 0
        assert HARPTOS.new_year(year + 1) - HARPTOS.new_year(year) == (366 if leap else 365)
        assert (HARPTOS.serial(year, "Shieldmeet") is not None) == leap


def test_harptos_festivals_stand_between_the_months():
    last = HARPTOS.serial(1492, "Flamerule", 30)
    assert [str(HARPTOS.date(last + n)) for n in range(4)] == [
        "30 Flamerule",
        "Midsummer",
        "Shieldmeet",
        "1 Eleasis",
    ]


@pytest.mark.parametrize("seed", range(20))
def test_any_calendar_counts_its_days_as_walking_through_them_does(seed):
    chance = random.Random(seed)

    def rule():
        return tuple(
            Cycle(chance.randint(1, 7), chance.randint(-3, 9), chance.random() < 0.3)
            for _ in range(chance.randint(0, 2))
        )

    spans = (
        Span("First", 5),
        *(Span(f"M{'abcd'[n]}", chance.randint(1, 30), rule(), in_week=n != 2) for n in range(4)),
    )
    calendar = Calendar("Any", spans, weekdays=("a", "b", "c"))
    serial, weekday = calendar.new_year(-6), calendar.week_days_before(calendar.new_year(-6))
    for year in range(-6, 7):
        for span in (span for span in spans if has_year(span.years, year)):
            for day in {1, span.days}:
                date = calendar.date(serial + day - 1)
                assert (date.year, date.month, date.day) == (year, span.name, day)
                assert calendar.weekday(serial + day - 1) == (
                    "abc"[(weekday + day - 1) % 3] if span.in_week else ""
                )
            serial += span.days
            weekday += span.days if span.in_week else 0
        assert year or serial == 0


def test_a_year_is_found_in_a_few_tries_however_uneven_the_years_are(monkeypatch):
    calendar = Calendar("Uneven", (Span("Short", 4), Span("Long", 9000, (Cycle(99_999),))))
    tries, new_year = [], Calendar.new_year
    monkeypatch.setattr(Calendar, "new_year", lambda *asked: tries.append(asked) or new_year(*asked))
    for year in (-99_999, 0, 1, 99_999, 100_000, 999_999):
        first = 4 * (year - 1) + 9000 * ((year - 1) // 99_999)
        tries.clear()
        assert (calendar.year_of(first - 1), calendar.year_of(first)) == (year - 1, year)
        assert len(tries) <= 50


def test_many_months_can_share_a_leap_rule_but_different_rules_are_limited():
    def calendar(rules):
        leaps = (Span(f"Leap {n}", 1, (Cycle(2 + n % rules),)) for n in range(199))
        return Calendar("Leaps", (Span("Common", 30), *leaps))

    assert calendar(MOST_LEAP_RULES).new_year(3) == 30 + 30 + 10
    with pytest.raises(ValueError, match="20 different rules"):
        calendar(MOST_LEAP_RULES + 1)


@pytest.mark.parametrize(
    ("day", "phase"),
    [
        ("1969-07-14", "new"),
        ("1999-08-11", "new"),
        ("2017-08-21", "new"),
        ("2018-07-27", "full"),
        ("2018-01-31", "full"),
        ("2018-02-03", "waning gibbous"),
    ],
)
def test_the_gregorian_moon_is_the_real_one_to_within_a_day(day, phase):
    serial = serial_of(datetime.date.fromisoformat(day))
    assert phase in {sky.phase(GREGORIAN.moons[0], serial + off) for off in (-1, 0, 1)}


def test_a_moon_goes_through_its_phases_in_order_and_is_full_once_a_cycle():
    selune, start = HARPTOS.moons[0], HARPTOS.new_year(1372)
    phases = [sky.phase(selune, start + day) for day in range(1461)]
    assert list(dict.fromkeys(phases)) == [*sky.PHASES[4:], *sky.PHASES[:4]]
    assert phases.count("full") == 48
    for day in range(100):
        assert phases.index("full", day) - day == sky.days_until_full(selune, start + day)


def test_daylight_follows_the_season_and_the_latitude():
    def hours(month, day, latitude):
        rises, sets = sky.daylight(GREGORIAN, GREGORIAN.serial(2001, month, day), latitude)
        return sets - rises

    assert hours("March", 21, 45) == pytest.approx(12 * HOUR, abs=10 * MINUTE)
    assert hours("June", 21, 45) == pytest.approx(15.4 * HOUR, abs=10 * MINUTE)
    assert hours("December", 21, 45) == pytest.approx(8.6 * HOUR, abs=10 * MINUTE)
    assert (hours("December", 21, 72), hours("June", 21, 72)) == (0, DAY)
