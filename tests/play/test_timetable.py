"""Ticks and deadlines fall where a GM expects them, whatever the clocks do."""

from collections import Counter
from contextlib import suppress
from datetime import datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from bot.play.schedule.timetable import Timetable, read_timetable
from bot.rules.refusal import Refusal

HOUR = 3600
DAY = 24 * HOUR
LONDON = "Europe/London"
# Changes of half an hour, at midnight and just before it, and offsets that are not whole hours.
ZONES = [LONDON, "America/New_York", "Australia/Lord_Howe", "America/Santiago", "America/Havana",
         "America/Nuuk", "Asia/Kathmandu", "UTC"]  # fmt: skip


def at(local, zone=LONDON):
    return int(datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(zone)).timestamp())


def local(instant, zone=LONDON):
    return datetime.fromtimestamp(instant, ZoneInfo(zone))


def shown(ticks):
    return [f"{local(tick):%a %H:%M %Z}" for tick in ticks]


NOW = at("2027-01-04 12:00")  # A Monday.

instants = st.integers(NOW, NOW + 730 * DAY)
days = st.sets(st.integers(0, 6), min_size=1).map(lambda chosen: tuple(sorted(chosen)))
times = st.sets(st.integers(0, 1439), min_size=1, max_size=4).map(lambda chosen: tuple(sorted(chosen)))
zones = st.sampled_from(ZONES)
timetables = st.builds(Timetable, times, st.none(), st.just(NOW), zones, days) | st.builds(
    Timetable, st.just(()), st.integers(10, 1380), st.just(NOW), zones, days
)
timetables |= st.builds(Timetable, st.just(()), st.integers(180, 1380), instants, zones, days, st.just(True))


def test_a_london_tick_comes_once_a_day_at_nine_across_both_clock_changes():
    ticks = [local(tick) for tick in read_timetable("09:00", LONDON, None, NOW).upcoming(NOW, 365)]
    assert {f"{tick:%H:%M}" for tick in ticks} == {"09:00"}
    assert [(tick.date() - ticks[0].date()).days for tick in ticks] == list(range(365))


@pytest.mark.parametrize(
    ("typed", "hours", "days_apart"),
    [
        ("daily", {12}, 1),
        ("once a day", {12}, 1),
        ("weekly", {12}, 7),
        ("every other day at 6pm", {18}, 2),
        ("twice a day", {0, 12}, 0.5),
    ],
)
def test_an_interval_in_days_keeps_its_local_time_across_both_clock_changes(typed, hours, days_apart):
    ticks = read_timetable(typed, LONDON, None, NOW).upcoming(NOW, int(364 / days_apart))
    assert {(local(tick).hour, local(tick).minute) for tick in ticks} == {(hour, 0) for hour in hours}
    assert {(local(b) - local(a)).total_seconds() / DAY for a, b in pairwise(ticks)} == {days_apart}


def test_an_interval_in_hours_or_one_stored_without_the_word_local_is_elapsed_time():
    stored = {"times": [], "every": 1440, "anchor": NOW, "zone": LONDON, "days": list(range(7))}
    timetable = TypeAdapter(Timetable).validate_python(stored)
    assert timetable == read_timetable("every 24h", LONDON, None, NOW)
    assert shown(timetable.upcoming(at("2027-03-27 00:00"), 2)) == ["Sat 12:00 GMT", "Sun 13:00 BST"]


def test_a_new_zone_keeps_a_local_intervals_time_of_day():
    timetable = read_timetable("every 2 days at 6pm", LONDON, None, NOW).changed(None, "Tokyo", None, NOW)
    assert local(timetable.next_tick(NOW), "Asia/Tokyo").hour == 18


@pytest.mark.parametrize(
    ("typed", "zone", "typed_days", "expected"),
    [
        ("8pm EST", None, None, ("America/New_York", (5, 6))),
        ("8pm CET", "Paris", None, ("Europe/Paris", (5, 6))),
        ("8pm GMT", "UTC", None, ("UTC", (5, 6))),
        ("every weekday at 8pm", None, None, (LONDON, (0, 1, 2, 3, 4))),
        ("daily at 8pm", None, "mon", (LONDON, (0,))),
    ],
)
def test_a_zone_or_days_given_with_the_time_are_used(typed, zone, typed_days, expected):
    timetable = read_timetable("noon", LONDON, "weekends", NOW).changed(typed, zone, typed_days, NOW)
    assert (timetable.times, (timetable.zone, timetable.days)) == ((20 * 60,), expected)


@pytest.mark.parametrize(
    ("typed", "typed_days", "why"),
    [
        ("8pm EST", None, "timezone is Europe/London"),
        ("8pm UTC", None, "timezone is Europe/London"),
        ("8pm on fridays", "weekdays", "days only once"),
        ("mon 6pm, fri 8pm", None, "same times on all its days"),
        ("every 2 weeks on monday at 6pm", None, "either an interval"),
    ],
)
def test_parts_that_disagree_are_refused(typed, typed_days, why):
    with pytest.raises(Refusal, match=why):
        read_timetable(typed, LONDON, typed_days, NOW)


def test_a_time_that_the_clocks_skip_ticks_once_that_day():
    ticks = read_timetable("01:30", LONDON, None, NOW).upcoming(at("2027-03-27 00:00"), 3)
    assert shown(ticks) == ["Sat 01:30 GMT", "Sun 02:30 BST", "Mon 01:30 BST"]


def test_a_time_that_the_clocks_repeat_ticks_once_that_day():
    ticks = read_timetable("01:30", LONDON, None, NOW).upcoming(at("2027-10-30 00:00"), 3)
    assert shown(ticks) == ["Sat 01:30 BST", "Sun 01:30 BST", "Mon 01:30 GMT"]


def test_a_skipped_time_does_not_hide_the_one_that_it_slips_past():
    ticks = read_timetable("01:45, 02:15", LONDON, None, NOW).upcoming(at("2027-03-28 00:00"), 2)
    assert shown(ticks) == ["Sun 02:15 BST", "Sun 02:45 BST"]


def test_a_time_that_slips_past_midnight_still_ticks():
    nuuk = "America/Nuuk"  # Its clocks go from 23:00 on Saturday to midnight.
    timetable = read_timetable("23:30", nuuk, "sat", NOW)
    assert timetable.next_tick(at("2027-03-28 00:10", nuuk)) == at("2027-03-28 00:30", nuuk)


def test_a_weekday_game_skips_the_weekend():
    ticks = read_timetable("9am, 6pm", LONDON, "weekdays", NOW).upcoming(at("2027-01-08 09:00"), 2)
    assert shown(ticks) == ["Fri 18:00 GMT", "Mon 09:00 GMT"]


def test_an_interval_counts_from_when_it_was_set_however_late_we_ask():
    timetable = read_timetable("every 6h", LONDON, None, NOW)
    assert timetable.next_tick(NOW) == NOW + 6 * HOUR
    assert timetable.next_tick(NOW + 13 * HOUR) == NOW + 18 * HOUR


def test_an_interval_that_never_meets_its_days_is_refused():
    with pytest.raises(Refusal, match="never falls on Tuesday"):
        read_timetable("every 7 days", LONDON, "tue", NOW)


@pytest.mark.parametrize(
    ("start", "hours", "due"),
    [
        ("2027-01-08 18:00", 24, "2027-01-11 18:00"),
        ("2027-01-07 18:00", 24, "2027-01-08 18:00"),
        ("2027-01-09 15:00", 12, "2027-01-11 12:00"),
        ("2027-03-26 18:00", 24, "2027-03-29 18:00"),
    ],
)
def test_a_deadline_counts_only_the_days_on_which_the_game_runs(start, hours, due):
    assert read_timetable("6pm", LONDON, "weekdays", NOW).deadline(at(start), hours * HOUR) == at(due)


@pytest.mark.parametrize(
    ("typed", "typed_days", "description"),
    [
        ("6pm", None, "at 18:00 every day (Europe/London)"),
        ("6pm 9am", "mon-fri", "at 09:00 and 18:00 on weekdays (Europe/London)"),
        ("noon", "fri,mon,wed", "at 12:00 on Monday, Wednesday and Friday (Europe/London)"),
        ("every 48h", None, "every 2 days"),
        ("hourly", "sat sun", "every hour on weekends (Europe/London)"),
    ],
)
def test_a_timetable_says_what_was_understood(typed, typed_days, description):
    assert read_timetable(typed, "london", typed_days, NOW).describe() == description


@pytest.mark.parametrize(
    "damage", [{"days": []}, {"days": [7]}, {"times": []}, {"times": [1440]}, {"every": 60}, {"local": True}]
)
def test_a_stored_timetable_that_could_not_tick_is_rejected(damage):
    stored = {"times": [540], "every": None, "anchor": NOW, "zone": LONDON, "days": [0]}
    with pytest.raises(ValidationError):
        TypeAdapter(Timetable).validate_python(stored | damage)


@settings(max_examples=60)
@given(timetables)
def test_a_timetable_survives_being_stored(timetable):
    adapter = TypeAdapter(Timetable)
    assert adapter.validate_json(adapter.dump_json(timetable)) == timetable


@settings(max_examples=60)
@given(timetables, instants)
def test_the_next_tick_is_the_same_from_any_moment_before_it(timetable, after):
    tick = timetable.next_tick(after)
    assert after < tick < timetable.next_tick(tick)
    assert timetable.next_tick((after + tick) // 2) == timetable.next_tick(tick - 1) == tick


@settings(max_examples=25)
@given(st.sampled_from([0, 30, 90, 135, 150]) | st.integers(0, 1379), zones)
def test_any_local_time_ticks_once_on_every_day_of_a_year(minute, zone):
    ticks = Timetable((minute,), None, NOW, zone, tuple(range(7))).upcoming(NOW, 365)
    dates = Counter(local(tick, zone).date() for tick in ticks)
    assert len(dates) == 365
    assert (max(dates) - min(dates)).days == 364


@settings(max_examples=60)
@given(timetables, instants, st.integers(1, 200))
def test_a_deadline_agrees_with_counting_quarter_hours(timetable, moment, quarters):
    start = clock = moment // 900 * 900
    left = quarters
    while left:
        left -= local(clock, timetable.zone).weekday() in timetable.days
        clock += 900
    assert timetable.deadline(start, quarters * 900) == clock


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from([*"0123569:.,h -", "am", "pm", "every ", "days", "noon", "٣"]), max_size=7).map(
        "".join
    ),
    st.none() | st.sampled_from(["mon", "fri-", "-", "sat-tue"]) | st.text(max_size=5),
)
def test_whatever_is_typed_gives_a_working_timetable_or_a_refusal(typed, typed_days):
    with suppress(Refusal):
        assert read_timetable(typed, LONDON, typed_days, NOW).next_tick(NOW) > NOW
