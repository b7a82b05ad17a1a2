"""What happened to the world and its calendar, as lines of plain text."""

from bot.cards.words.party_events import sentences
from bot.play.events import WorldImported
from bot.rules.events import settings
from bot.rules.units import Units


@sentences.register
def _date_set(event: settings.DateSet, units: Units) -> list[str]:
    if event.was:
        return [f"The date was {event.was}, and is now {event.today}. No time has passed."]
    return [f"{event.calendar} is now in use."]


@sentences.register
def _calendar_removed(event: settings.CalendarRemoved, units: Units) -> list[str]:
    return [f"The calendar is removed. It is day {event.day}."]


@sentences.register
def _world_imported(event: WorldImported, units: Units) -> list[str]:
    return ["A saved world is imported."]
