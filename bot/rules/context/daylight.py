"""When it is light where the party is."""

from bot.rules.calendars import sky
from bot.rules.clock import DAY, HOUR, day_of
from bot.rules.context import Context
from bot.rules.context.weather import climate_of

USUAL_DAYLIGHT = 6 * HOUR, 20 * HOUR


def daylight(ctx: Context) -> tuple[int, int]:
    """Return today's sunrise and sunset, in seconds after midnight. Only a calendar makes them vary."""
    dates = ctx.dates
    if dates.calendar is None:
        return USUAL_DAYLIGHT
    latitude = ctx.rules.tables.climates[climate_of(ctx.party)].latitude
    return sky.daylight(dates.calendar, dates.serial(day_of(ctx.journey.now)), latitude)


def is_night(ctx: Context) -> bool:
    rises, sets = daylight(ctx)
    return not rises <= ctx.journey.now % DAY < sets
