"""A line for each day, with its distance and weather, on a card that covers several."""

import math
from collections.abc import Sequence

from bot.cards.card import escape
from bot.rules.clock import DAY, day_of
from bot.rules.events import Event
from bot.rules.events.journey import TimePassed
from bot.rules.units import Units

MOST_LINES = 14  # with more days than this, each line covers several


def day_lines(events: Sequence[Event], units: Units) -> dict[int, str]:
    """Return each line by the day that it begins, or none if the events cover a day or less."""
    spans = [event for event in events if isinstance(event, TimePassed)]
    # The night before setting out is no day of the journey.
    first = next((at for at, span in enumerate(spans) if span.activity != "camp"), 0)
    if not spans or spans[-1].end - spans[first].start <= DAY:
        return {}
    start, last = day_of(spans[first].start), day_of(spans[-1].start)
    size = math.ceil((last - start + 1) / MOST_LINES)
    by_start: dict[int, list[TimePassed]] = {}
    for span in spans[first:]:
        day = day_of(span.start)
        by_start.setdefault(day - (day - start) % size, []).append(span)
    return {day: _line(day, min(last, day + size - 1), own, units) for day, own in by_start.items()}


def _line(first: int, last: int, spans: list[TimePassed], units: Units) -> str:
    """Return "Day 2 · 18 miles · 57 to 63 °F, clear"."""
    abroad = [span for span in spans if span.activity != "camp"] or spans
    miles, degrees = sum(span.miles for span in spans), sorted(span.temperature for span in abroad)
    ends = dict.fromkeys(units.temperature.number(each) for each in (degrees[0], degrees[-1]))
    weather = [span.sky for span in abroad] + [span.wind for span in abroad if span.wind != "calm"]
    parts = [
        f"{' to '.join(ends)} {units.temperature.symbol}",
        *dict.fromkeys(weather),
    ]
    name = escape(units.dates.heading(first, last))
    way = units.distance.show(miles) if miles else "no travel"
    return f"**{name}** · {way} · {escape(', '.join(filter(None, parts)))}"
