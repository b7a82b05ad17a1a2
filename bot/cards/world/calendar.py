"""Today's date with its sun and moons, and the preview of a calendar."""

from bot.cards import controls
from bot.cards.card import Button, Card, escape
from bot.cards.form import FileField, Form, TextField
from bot.cards.phrases import upper_first
from bot.cards.words.digest import fit
from bot.play.entries import CardContent
from bot.play.record import PartyRecord
from bot.rules.calendars import Calendar, Moon, YearRule, sky
from bot.rules.calendars.dates import Dates
from bot.rules.calendars.known import KNOWN
from bot.rules.calendars.typed import MONTHS_EXAMPLE
from bot.rules.clock import DAY, day_of, time_of
from bot.rules.context import Context
from bot.rules.context.daylight import daylight
from bot.rules.context.weather import season_on
from bot.rules.words import counted, listed

MOONS = dict(zip(sky.PHASES, "🌑🌒🌓🌔🌕🌖🌗🌘", strict=True))
MONTHS_IN_A_PREVIEW = 24

KIND = TextField(
    "kind",
    "Calendar",
    hint="Gregorian, Harptos, or each month with its days",
    required=False,
    most=2000,
    example=MONTHS_EXAMPLE,
)
FILE = FileField(
    "file", "Or a file", hint="From Simple Calendar, Calendarium or fantasy-calendar.com", required=False
)
DATE = TextField("date", "Today's date", required=False, example="14 Mirtul 1492")
FORM = Form("Set the calendar", controls.calendar_form(), (KIND, FILE, DATE))


def _in_days(days: int) -> str:
    return "tomorrow" if days == 1 else f"in {counted(days, 'day')}"


def _sun(ctx: Context) -> str:
    rises, sets = daylight(ctx)
    if sets - rises in (0, DAY):
        return "🌌 The sun does not rise" if sets == rises else "☀️ The sun does not set"
    return f"🌅 Sunrise {time_of(rises)} · sunset {time_of(sets)}"


def _moon(moon: Moon, serial: int) -> str:
    phase = sky.phase(moon, serial)
    line = f"{MOONS[phase]} {moon.name}: {phase}"
    return f"{line}, full {_in_days(days)}" if (days := sky.days_until_full(moon, serial)) else line


def sky_lines(ctx: Context) -> list[str]:
    """Return today's daylight and moons, for a party with a calendar."""
    if (calendar := ctx.dates.calendar) is None:
        return []
    serial = ctx.dates.serial(day_of(ctx.journey.now))
    return [_sun(ctx), *(escape(_moon(moon, serial)) for moon in calendar.moons)]


def season_name(ctx: Context) -> str:
    dates, today = ctx.dates, day_of(ctx.journey.now)
    own = dates.calendar and sky.own_season(dates.calendar, dates.serial(today))
    return own or season_on(ctx.settings, today)


def _next_festival(calendar: Calendar, serial: int) -> list[str]:
    year = calendar.year_of(serial)
    for each in (year, year + 1):
        for _, first, _ in calendar.spans_in(each):
            if first > serial and (festival := calendar.date(first).festival):
                return [escape(f"🎉 {festival} is {_in_days(first - serial)}")]
    return []


def today(record: PartyRecord, ctx: Context) -> Card:
    dates, day = ctx.dates, day_of(ctx.journey.now)
    if dates.calendar is None:
        card = Card(
            f"Day {day}", f"It is {season_name(ctx)}. With a calendar, cards show dates and the moon."
        )
        card.offer(*(Button(name, controls.known_calendar(name)) for name in KNOWN))
        card.offer(Button("Another calendar", controls.ask_calendar()))
        return card
    serial = dates.serial(day)
    about = [dates.calendar.weekday(serial), season_name(ctx), f"day {day} of the journey"]
    first = " · ".join(filter(None, about))
    lines = [escape(upper_first(first)), *sky_lines(ctx), *_next_festival(dates.calendar, serial)]
    return Card(escape(dates.in_full(day)), "\n".join(lines), [Button("Change", controls.ask_calendar())])


def present_date(content: CardContent) -> str:
    card = today(content.record, content.ctx)
    card.text = "\n".join([*fit(content.events, content.ctx.units), card.text])
    return card.dump()


def _years(rule: YearRule) -> str:
    if len(rule) == 1 and not rule[0].skips:
        return f"every {rule[0].every} years"
    return "in some years" if rule[0].every == 1 or rule[0].skips else "in leap years"


def _contents(calendar: Calendar) -> list[str]:
    lengths: dict[str, int] = {}
    for span in calendar.spans:
        if not span.years:
            lengths[span.name] = lengths.get(span.name, 0) + span.days
    months = [f"{name} ({days})" if days > 1 else name for name, days in lengths.items()]
    leaps = [
        f"{counted(span.days, 'more day')} in {span.name} {_years(span.years)}"
        if span.name in lengths and not span.festival
        else f"{span.festival or span.name} {_years(span.years)}"
        for span in calendar.spans
        if span.years
    ]
    parts = {
        f"{calendar.common_year:,} days": listed(months, MONTHS_IN_A_PREVIEW),
        "Also": listed(leaps),
        "Week": counted(len(calendar.weekdays), "day") if calendar.weekdays else "",
        "Moons": listed([f"{moon.name} ({moon.cycle:.4g} days)" for moon in calendar.moons]),
        "Seasons": listed([season.name for season in calendar.seasons]) or "the year starts in winter",
    }
    return [f"**{heading}:** {escape(text)}" for heading, text in parts.items() if text]


def preview(
    record: PartyRecord, ctx: Context, calendar: Calendar | None, left_out: list[str], ticket: str
) -> Card:
    """Ask before a calendar is set from a file, replaced or removed. Its start is today."""
    old = ctx.world.calendar
    if calendar is None:
        card, yes = (
            Card("Remove the calendar?", "Days will be numbered again, and the season stays."),
            "Remove it",
        )
    else:
        lines = [f"Today will be **{escape(Dates(calendar).in_full(1))}**.", *_contents(calendar)]
        if left_out:
            lines.append(f"Left out: {listed(left_out)}.")
        if old:
            lines.append(f"⚠️ It replaces **{escape(old.name)}**.")
        card, yes = Card(escape(calendar.name), "\n".join(lines)), "Use this calendar"
    if record.world.is_shared:
        card.text += "\nThis holds for every party in the world. Each stays as many days ahead or behind."
    card.offer(
        Button(yes, controls.calendar_yes(ticket), "danger" if old else "primary"),
        Button("Cancel", controls.calendar_no(ticket)),
    )
    return card
