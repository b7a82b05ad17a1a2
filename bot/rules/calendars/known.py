"""The calendars that a GM can ask for by name."""

from dataclasses import replace

from bot.rules.calendars import Calendar, Cycle, Moon, Span


def _months(names: str, *days: int) -> list[Span]:
    return [Span(name, length) for name, length in zip(names.split(), days, strict=True)]


def _festival(name: str, *years: Cycle) -> Span:
    return Span(name, years=years, in_week=False)


def _starting_in(year: int, calendar: Calendar) -> Calendar:
    return replace(calendar, start=calendar.new_year(year))


GREGORIAN = _starting_in(
    2000,
    Calendar(
        "Gregorian calendar",
        (
            *_months("January February", 31, 28),
            Span("February", years=(Cycle(4), Cycle(100, skips=True), Cycle(400))),
            *_months("March April May June July", 31, 30, 31, 30, 31),
            *_months("August September October November December", 31, 30, 31, 30, 31),
        ),
        weekdays=("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
        moons=(Moon("The moon", 29.530588853, new_at=730_124.6),),  # 6 January 2000
        solstice=354,
    ),
)

HARPTOS = _starting_in(
    1492,
    Calendar(
        "Calendar of Harptos",
        (
            *_months("Hammer", 30),
            _festival("Midwinter"),
            *_months("Alturiak Ches Tarsakh", 30, 30, 30),
            _festival("Greengrass"),
            *_months("Mirtul Kythorn Flamerule", 30, 30, 30),
            _festival("Midsummer"),
            _festival("Shieldmeet", Cycle(4)),
            *_months("Eleasis Eleint", 30, 30),
            _festival("Highharvestide"),
            *_months("Marpenoth Uktar", 30, 30),
            _festival("Feast of the Moon"),
            *_months("Nightal", 30),
        ),
        era="DR",
        # It is full 48 times in four years, and at the start of each leap year. Year 4 begins at 1,095.
        moons=(Moon("Selûne", 1461 / 48, new_at=1095 - 1461 / 96),),
        solstice=354,
    ),
)

# Each with the other names that it is typed as.
KNOWN = {"Gregorian": GREGORIAN, "Harptos": HARPTOS}
OTHER_NAMES = {
    "Gregorian": ("earth", "real", "real world", "normal", "standard"),
    "Harptos": ("of Harptos", "Forgotten Realms", "Faerun", "realms", "FR"),
}
