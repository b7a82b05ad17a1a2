import pytest

from bot.rules.calendars.dates import Dates
from bot.rules.calendars.known import GREGORIAN, HARPTOS
from bot.rules.calendars.typed import read_calendar, read_date
from bot.rules.refusal import Refusal


def read(typed, calendar):
    date = calendar.date(read_date(typed, calendar, calendar.start, "this year"))
    return f"{date} {date.year}"


@pytest.mark.parametrize(
    "typed",
    [
        "14 Mirtul 1489",
        "Mirtul 14, 1489",
        "14th of Mirtul, 1489 DR",
        "the 14th day of mirtul in the year 1489",
        "1489-5-14",
        "1489 Mirtul 14",
        "14 MIR 1489",
        "14 Mirtull 1,489 dr",
        "14/5/1489",
        "5/14/1489",
        "14.05.1489",
        "14Mirtul 1489DR",
    ],
)
def test_a_date_is_read_however_it_is_written(typed):
    assert read(typed, HARPTOS) == "14 Mirtul 1489"


@pytest.mark.parametrize(
    ("typed", "date"),
    [
        ("Shieldmeet", "Shieldmeet 1492"),
        ("feast of the moon 1358", "Feast of the Moon 1358"),
        ("Midwinter 12", "Midwinter 12"),
        ("Ches", "1 Ches 1492"),
        ("Ches 1372", "1 Ches 1372"),
        ("3 Hammer -339", "3 Hammer -339"),
    ],
)
def test_what_a_date_leaves_out_is_taken_from_today(typed, date):
    assert read(typed, HARPTOS) == date


@pytest.mark.parametrize(
    ("typed", "calendar", "cause"),
    [
        ("31 Mirtul", HARPTOS, "Mirtul has 30 days"),
        ("Shieldmeet 1491", HARPTOS, "no Shieldmeet in 1491"),
        ("29 February 1900", GREGORIAN, "February has 28 days in 1900"),
        ("3/4/1999", GREGORIAN, "more than one date"),
        ("1999-13-40", GREGORIAN, "no date in this calendar"),
        ("3 Ele", HARPTOS, "cannot read"),
        ("3 May or so", GREGORIAN, "cannot read"),
        ("3 May 99999999999", GREGORIAN, "A year can be"),
        ("", GREGORIAN, "cannot read"),
    ],
)
def test_a_doubtful_date_is_refused_with_its_cause(typed, calendar, cause):
    with pytest.raises(Refusal, match=cause):
        read(typed, calendar)


@pytest.mark.parametrize(
    "typed",
    [
        "Deep Frost 40, Thaw 30, Yule 1, Leapday every 4 years",
        "Deep Frost: 40; Thaw; Yule (1 day); Leapday 1 (every 4th year)",
        "40 days of Deep Frost\n30 Thaw\n\n1 Yule\nLeapday = 1 every 4 years,",
    ],
)
def test_months_are_read_from_a_line(typed):
    calendar = read_calendar(typed)
    assert [(span.name, span.days, bool(span.years)) for span in calendar.spans] == [
        ("Deep Frost", 40, False), ("Thaw", 30, False), ("Yule", 1, False), ("Leapday", 1, True),
    ]  # fmt: skip
    assert calendar.new_year(5) == 4 * 71 + 1


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Greyhawk", "no calendar called"),
        ("Frost 30, Frost 30", "one name"),
        ("30, 30, 31", "a name"),
        ("Frost 0, Thaw 30", "month 1 days"),
        ("Frost 9000, Thaw 9000", "10,000 days"),
        ("Frost 30, Leap every 0 years", "month 2"),
    ],
)
def test_an_impossible_calendar_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_calendar(typed)


def test_a_day_may_be_given_as_its_number_or_as_a_date():
    dates = Dates(HARPTOS, days_later=360)  # day 1 is 25 Nightal 1492
    ahead = {
        typed: dates.read(typed, 3, ahead=True)
        for typed in ("7", "Day 7", "tomorrow", "in 4 days", "1 Hammer")
    }
    assert ahead == {"7": 7, "Day 7": 7, "tomorrow": 4, "in 4 days": 7, "1 Hammer": 7}
    assert dates.read("26 Nightal", 9, ahead=False) == 2
    assert [dates.days(1, 3), dates.days(6, 7), Dates().days(1, 3)] == [
        "25 to 27 Nightal",
        "30 Nightal to 1 Hammer",
        "days 1 to 3",
    ]
    with pytest.raises(Refusal, match="need a calendar"):
        Dates().read("1 Hammer", 3, ahead=True)
