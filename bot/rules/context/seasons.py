"""Keeping a party's weather in step with its world's calendar."""

from bot.rules.calendars import Calendar
from bot.rules.calendars.sky import weather_day
from bot.rules.clock import YEAR, day_of
from bot.rules.state import Party


def follow_calendar(party: Party, calendar: Calendar | None) -> None:
    """Put the calendar's seasons into the settings, where forecasts and the odds have them too."""
    if calendar:
        settings = party.settings
        settings.year = calendar.seasons_take or calendar.mean_year
        first_day = weather_day(calendar, calendar.start + party.days_later)
        settings.season_day = round(first_day * settings.year / YEAR)


def set_season(party: Party, weather_day: int) -> None:
    """Have today fall on this day of a year of 365, for a party with no calendar."""
    party.settings.year = YEAR
    party.settings.season_day = (weather_day + 1 - day_of(party.journey.now)) % YEAR
