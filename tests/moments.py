"""Game time as tests spell it."""

from bot.rules.calendars.dates import Dates

when = Dates().when
