"""Calendars from Simple Calendar, fantasy-calendar.com and Calendarium. This is a job for the worker."""

from bot.files.calendars import calendarium, fantasy_calendar, simple_calendar
from bot.files.calendars.building import CalendarFile
from bot.files.decoding import read_json, text_of
from bot.files.node import Node
from bot.rules.refusal import Refusal

FORMATS = "I read the JSON of Simple Calendar, fantasy-calendar.com and Calendarium."

_READERS = (fantasy_calendar, calendarium, simple_calendar)


def read_calendar_file(filename: str, data: bytes) -> CalendarFile:
    """Return the calendar in a file: the default one, or else the first, if it has several."""
    raw = read_json(text_of(data, FORMATS))
    root = Node(raw)
    candidates = list(root) if isinstance(raw, list) else [root, root["calendar"], *root["calendars"]]
    found = [(node, reader) for node in candidates for reader in _READERS if reader.fits(node)]
    if not found:
        raise Refusal(f"I found no calendar in {filename[:60]}. {FORMATS}")
    default = root["defaultCalendar"].text
    node, reader = next((each for each in found if default and each[0]["id"].text == default), found[0])
    result: CalendarFile = reader.read(node)
    if len(found) > 1:
        result.left_out.append(f"the file's other calendars ({len(found) - 1})")
    return result
