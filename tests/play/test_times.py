"""Times, days and durations are read as people type them, and never guessed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.play.schedule.days import read_days
from bot.play.schedule.times import describe_duration, describe_times, read_duration
from bot.play.schedule.when import read_when
from bot.rules.refusal import Refusal


def read_times(typed):
    return read_when(typed).times


def read_interval(typed):
    return read_when(typed).every


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        ("18:00", ["6pm", "6 PM", "6 p.m.", "18:00", "18.00", "1800", "18h", "18", "at 6pm", "１８：００"]),
        ("18:30", ["18h30", "6:30pm", "6.30 pm", "630pm", "18:30:00"]),
        ("12:00", ["noon", "12pm", "12 noon", "Midday"]),
        ("00:00", ["midnight", "12am", "0:00", "24:00"]),
        ("09:00", ["9am", "09:00", "0900", "09h", "every morning at 9", "nine a.m."]),
        ("09:00 and 18:30", ["9am, 6:30pm", "9:00 and 18:30", "18:30 9 am", "9am & 09:00; 1830"]),
    ],
)
def test_a_time_reads_the_same_however_it_is_spelled(meant, spellings):
    assert {describe_times(read_times(typed)) for typed in spellings} == {meant}


@pytest.mark.parametrize("typed", ["6", "6h", "6, 9pm"])
def test_an_hour_that_could_be_morning_or_evening_is_refused_with_both(typed):
    with pytest.raises(Refusal, match="6am or 6pm"):
        read_times(typed)


@pytest.mark.parametrize("typed", ["9:00", "900", "9h00", "9:00 and 11pm"])
def test_minutes_do_not_settle_morning_or_evening(typed):
    with pytest.raises(Refusal, match="9:00am or 9:00pm"):
        read_times(typed)


@pytest.mark.parametrize(
    "typed",
    ["", "teatime", "25:00", "18:60", "13pm", "18:5", "18,00", "18 15", "6pm tomorrow", "9pm in the morning"],
)
def test_an_unreadable_time_is_refused_with_examples(typed):
    with pytest.raises(Refusal, match="Try 6pm or 18:00"):
        read_times(typed)


def test_too_many_times_a_day_are_refused():
    with pytest.raises(Refusal, match="24 times"):
        read_times(" ".join(f"10:{minute:02}" for minute in range(25)))


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [("every 6h", 360), ("Every 2 days", 2880), ("every hour", 60), ("every 10 min", 10), ("6pm", None)],
)
def test_an_interval_starts_with_every(typed, minutes):
    assert read_interval(typed) == minutes


def test_an_interval_under_ten_minutes_is_refused():
    with pytest.raises(Refusal, match="at least 10 minutes"):
        read_interval("every 9 min")


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        ("12h", 720),
        ("2 days", 2880),
        ("90 min", 90),
        ("1,5 Hours", 90),
        ("1h30", 90),
        ("a day and 1 hr", 1500),
    ],
)
def test_a_duration_may_use_any_units(typed, minutes):
    assert read_duration(typed) == minutes * 60


@pytest.mark.parametrize(
    "typed", ["", "12", "-2h", "0h", "2 months", "1,000 min", "400 days", "9" * 5000 + "h"]
)
def test_a_duration_needs_a_unit_and_a_sensible_size(typed):
    with pytest.raises(Refusal, match="length of time"):
        read_duration(typed)


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        ((0, 1, 2, 3, 4, 5, 6), ["daily", "every day", "weekdays and weekends"]),
        ((0, 1, 2, 3, 4), ["weekdays", "Monday to Friday", "mon – fri"]),
        ((0, 2, 4), ["mon,wed,fri", "Mondays, Weds and Fri.", "Mon-Wed-Fri", "mo/we/fr"]),
        ((0, 1, 2, 3), ["Mon-Thu", "mon, tues-thurs"]),
        ((0, 4, 5, 6), ["fri-mon", "weekends, friday, monday"]),
    ],
)
def test_days_may_be_groups_lists_or_ranges(meant, spellings):
    assert {read_days(typed) for typed in spellings} == {meant}


@pytest.mark.parametrize(
    "typed",
    ["t", "funday", "mon-", "month", ",", "daily except", "weekdays mon-thu", "no sundays, mon-fri", "m, t"],
)
def test_unreadable_days_are_refused_with_examples(typed):
    with pytest.raises(Refusal, match="mon,wed,fri"):
        read_days(typed)


@given(st.sets(st.integers(0, 1439), min_size=1, max_size=24).map(sorted))
def test_described_times_read_back(times):
    assert list(read_times(describe_times(times))) == times


@given(st.integers(1, 365 * 1440))
def test_a_described_duration_reads_back(minutes):
    assert read_duration(describe_duration(minutes * 60)) == minutes * 60
