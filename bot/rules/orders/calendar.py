"""The world's calendar, and the party's date in it. Undo leaves both alone."""

from dataclasses import dataclass, replace

from bot.rules.calendars import Calendar
from bot.rules.calendars.sky import weather_day, with_weather_day
from bot.rules.calendars.typed import read_date
from bot.rules.clock import YEAR, day_of
from bot.rules.context import Context
from bot.rules.context.seasons import follow_calendar, set_season
from bot.rules.context.weather import date_of
from bot.rules.engine import Order
from bot.rules.events.settings import CalendarRemoved, DateSet
from bot.rules.refusal import Refusal


def in_the_present_season(calendar: Calendar, ctx: Context) -> Calendar:
    """Return a calendar whose start is the day of its year that has the season that the party is in."""
    wanted = date_of(ctx.settings, day_of(ctx.journey.now))
    share = (wanted - weather_day(calendar, calendar.start)) % YEAR / YEAR
    return replace(calendar, start=calendar.start + round(share * calendar.mean_year))


def on_date(calendar: Calendar, typed: str | None) -> Calendar:
    """Return a calendar whose start is the typed date, if there is one."""
    if typed is None:
        return calendar
    return replace(calendar, start=read_date(typed, calendar, calendar.start, "this year"))


def move_seasons(ctx: Context, day_of_weather: int) -> None:
    """Have today fall on this day of a year of 365. With a calendar, that moves the world's seasons."""
    if calendar := ctx.world.calendar:
        today = ctx.dates.serial(day_of(ctx.journey.now))
        ctx.world = replace(ctx.world, calendar=with_weather_day(calendar, today, day_of_weather))
        follow_calendar(ctx.party, ctx.world.calendar)
    else:
        set_season(ctx.party, day_of_weather)


def _announce(ctx: Context, was: str = "") -> None:
    calendar, today = ctx.world.calendar, day_of(ctx.journey.now)
    assert calendar
    follow_calendar(ctx.party, calendar)
    ctx.emit(DateSet(calendar.name, ctx.dates.in_full(today), was))


@dataclass(frozen=True)
class SetCalendar(Order):
    """Give the world a calendar, whose `start` is this party's today, or take it away.

    Other parties in the world stay as many days ahead or behind as they were.
    """

    label, undo_kind = "set the calendar", "aside"
    calendar: Calendar | None

    def apply(self, ctx: Context) -> None:
        today = day_of(ctx.journey.now)
        if self.calendar is None:
            ctx.world = replace(ctx.world, calendar=None)
            set_season(ctx.party, date_of(ctx.settings, today))
            ctx.emit(CalendarRemoved(today))
        else:
            start = self.calendar.start - ctx.party.days_later - (today - 1)
            ctx.world = replace(ctx.world, calendar=replace(self.calendar, start=start))
            _announce(ctx)


@dataclass(frozen=True)
class SetDate(Order):
    """Say what date it is for this party. No time passes."""

    label, undo_kind = "set the date", "aside"
    date: str

    def apply(self, ctx: Context) -> None:
        dates, today = ctx.dates, day_of(ctx.journey.now)
        if dates.calendar is None:
            raise Refusal("A date needs a calendar. Give its kind too, as in /calendar kind:Harptos.")
        now = dates.serial(today)
        ctx.party.days_later += read_date(self.date, dates.calendar, now, "this year") - now
        _announce(ctx, was=dates.in_full(today))
