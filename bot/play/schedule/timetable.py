"""When a play-by-post game moves, in real time. Every instant is whole seconds since the epoch."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from itertools import count, islice
from zoneinfo import ZoneInfo

from bot.play.schedule.days import EVERY_DAY, describe_days, read_days
from bot.play.schedule.times import describe_interval, describe_times
from bot.play.schedule.when import SHORTEST_LOCAL, When, read_when
from bot.play.schedule.zones import read_zone, same_clock
from bot.rules.refusal import Refusal

_MINUTES_A_DAY = 24 * 60
_MINUTES_A_WEEK = 7 * _MINUTES_A_DAY


@dataclass(frozen=True, slots=True)
class Timetable:
    """Ticks at set local times or at an interval, on chosen days of the week."""

    times: tuple[int, ...]
    """Minutes after local midnight. Empty for an interval."""
    every: int | None
    """The interval in minutes. Unless it is `local`, it takes no notice of clock changes."""
    anchor: int
    """An instant on which the interval falls. It counts from there in both directions."""
    zone: str
    days: tuple[int, ...]
    """The local days on which the game runs, with 0 for Monday."""
    local: bool = False
    """The interval is counted on the local clock, so "daily" keeps its time of day."""

    def __post_init__(self) -> None:
        # A stored timetable that broke these would send the searches below on for ever.
        if not self.days or not set(self.days) <= set(EVERY_DAY):
            raise ValueError("days must be one or more of 0 to 6")
        if bool(self.times) == (self.every is not None) or (self.every is not None and self.every < 1):
            raise ValueError("a timetable has either times or a positive interval")
        if not all(0 <= minute < 24 * 60 for minute in self.times):
            raise ValueError("times must fall within a day")
        if self.local and (self.every or 0) < SHORTEST_LOCAL:
            raise ValueError("a local interval must be longer than any change of the clocks")

    def changed(self, at: str | None, zone: str | None, days: str | None, now: int) -> "Timetable":
        """Return this timetable with the parts that a GM typed, and the others as they are."""
        timetable = self if zone is None else self._in_zone(read_zone(zone))
        if days:
            timetable = replace(timetable, days=read_days(days))
        if at is not None:
            when = read_when(at)
            timetable = (
                timetable._with_zone_of(when, zone)._with_days_of(when, days)._with_ticks_of(when, now)
            )
        # An interval that misses all of its days is refused here, while the GM is there to see it.
        timetable.next_tick(now)
        return timetable

    def _in_zone(self, zone: str) -> "Timetable":
        """Return this timetable in another zone, at the same local times."""
        anchor = self.anchor
        if self.local and zone != self.zone:
            anchor = int(self._local(anchor).replace(tzinfo=ZoneInfo(zone)).timestamp())
        return replace(self, zone=zone, anchor=anchor)

    def _with_zone_of(self, when: When, zone_option: str | None) -> "Timetable":
        if not when.zone or same_clock(when.zone, self.zone):
            return self
        if zone_option is not None:
            raise Refusal(
                f'The time is given in "{when.zone}", but the timezone is {self.zone}. Give only one of them.'
            )
        return self._in_zone(read_zone(when.zone))

    def _with_days_of(self, when: When, days_option: str | None) -> "Timetable":
        if when.days is None or (days_option and when.days in (EVERY_DAY, self.days)):
            return self
        if days_option:
            raise Refusal(
                f"The time is given {describe_days(when.days)}, but the game is to run "
                f"{describe_days(self.days)}. Give the days only once."
            )
        return replace(self, days=when.days)

    def _with_ticks_of(self, when: When, now: int) -> "Timetable":
        if when.every is None:
            return replace(self, times=when.times, every=None, anchor=now, local=False)
        # "Every other day at 6pm" starts at the next 6pm.
        anchor = (
            replace(self, times=when.times, every=None, local=False).next_tick(now) if when.times else now
        )
        return replace(self, times=(), every=when.every, anchor=anchor, local=when.local)

    def next_tick(self, after: int) -> int:
        """Return the first tick strictly after an instant."""
        return self._next_local_time(after) if self.every is None else self._next_interval(after, self.every)

    def upcoming(self, after: int, count: int) -> list[int]:
        """Return the next few ticks, in order."""
        ticks = []
        for _ in range(count):
            after = self.next_tick(after)
            ticks.append(after)
        return ticks

    def deadline(self, start: int, seconds: int) -> int:
        """Return the instant that much later, not counting days on which the game does not run."""
        days = self._playing_days(self._date(start))
        while True:
            day = next(days)
            opens = max(start, self._instant(day, 0))
            closes = max(opens, self._instant(day + timedelta(days=1), 0))
            if opens + seconds <= closes:
                return opens + seconds
            seconds -= closes - opens

    def describe(self) -> str:
        """Return a phrase such as "at 09:00 and 18:00 on weekdays (Europe/London)"."""
        if self.every is None:
            return f"at {describe_times(self.times)} {describe_days(self.days)} ({self.zone})"
        interval = describe_interval(self.every * 60)
        if self.local:
            interval += f" {'from' if self.every % _MINUTES_A_DAY else 'at'} {self._local(self.anchor):%H:%M}"
        if set(self.days) == set(EVERY_DAY):
            return f"{interval} ({self.zone})" if self.local else interval
        return f"{interval} {describe_days(self.days)} ({self.zone})"

    def _next_local_time(self, after: int) -> int:
        # A skipped time can slip past a later one, or past midnight. So start from yesterday, and take
        # the earliest of several days' ticks.
        days = islice(self._playing_days(self._date(after) - timedelta(days=1)), 4)
        return min(
            tick for day in days for minute in self.times if (tick := self._instant(day, minute)) > after
        )

    def _next_interval(self, after: int, every: int) -> int:
        step = every * 60
        # Clock changes move a local interval by less than a step, so start one step early.
        ticks = (self._after_anchor(step * number) for number in count((after - self.anchor) // step - 1))
        # Within this many steps, an interval has fallen on every minute of the week that it ever will.
        for tick in islice((tick for tick in ticks if tick > after), _MINUTES_A_WEEK):
            if self._date(tick).weekday() in self.days:
                return tick
        raise Refusal(
            f"From now, a tick {describe_interval(step)} never falls {describe_days(self.days)}. "
            "Give a time of day instead, such as 18:00."
        )

    def _after_anchor(self, seconds: int) -> int:
        if self.local:  # adding to a datetime counts on its local clock
            return int((self._local(self.anchor) + timedelta(seconds=seconds)).timestamp())
        return self.anchor + seconds

    def _playing_days(self, first: date) -> Iterator[date]:
        days = (first + timedelta(days=offset) for offset in count())
        return (day for day in days if day.weekday() in self.days)

    def _local(self, instant: int) -> datetime:
        return datetime.fromtimestamp(instant, ZoneInfo(self.zone))

    def _date(self, instant: int) -> date:
        return self._local(instant).date()

    def _instant(self, day: date, minute: int) -> int:
        """Return one instant for a local time: the first if it repeats, by the old clock if skipped."""
        return int(datetime.combine(day, time(*divmod(minute, 60)), ZoneInfo(self.zone)).timestamp())


def read_timetable(at: str, zone: str | None, days: str | None, now: int) -> Timetable:
    """Return the timetable that a GM typed, such as `6pm`, `London`, `weekdays`."""
    daily_at_midnight = Timetable(times=(0,), every=None, anchor=now, zone="UTC", days=EVERY_DAY)
    return daily_at_midnight.changed(at, zone, days, now)
