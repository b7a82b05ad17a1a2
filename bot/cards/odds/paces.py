"""The lines of the odds card that compare the paces."""

from collections.abc import Mapping

from bot.cards.card import GAP, escape
from bot.odds.figures import anyone, lasting, spread, success
from bot.odds.margins import margin
from bot.odds.tally import Tally
from bot.odds.trial import DEAD
from bot.pictures.percent import percent
from bot.rules.calendars.dates import Dates
from bot.rules.context.harm_model import EXHAUSTED
from bot.rules.facts import PaceName


def _arrival(tally: Tally, dates: Dates) -> str:
    if 2 * len(tally.arrivals) < tally.runs:
        return "unlikely to arrive"
    return f"arrives on {escape(dates.day_at(spread(tally.arrivals)[1]))}"


def pace_lines(by_pace: Mapping[PaceName, Tally], chosen: PaceName, dates: Dates) -> list[str]:
    """Return a line for each pace, after a blank one and a heading, or nothing if none were compared.

    Each gives the arrival, and only the chances in which the paces differ by more than the margin.
    """
    if not by_pace:
        return []
    tallies = by_pace.values()
    chances = {
        "everyone on their feet": [success(tally) for tally in tallies],
        "someone dies": [anyone(tally, DEAD) for tally in tallies],
        "someone is exhausted": [anyone(tally, EXHAUSTED) for tally in tallies],
        "supplies last": [lasting(tally) for tally in tallies],
    }
    points = margin(*tallies)
    differing = {
        label: row
        for label, row in chances.items()
        if 100 * (max(each.share for each in row) - min(each.share for each in row)) > points
    }
    note = f" (±{points} points)" if differing else ", with much the same risks"
    lines = [GAP, f"**At each pace**{note}"]
    for at, (name, tally) in enumerate(by_pace.items()):
        figures = [_arrival(tally, dates)]
        figures += [f"{label} {percent(row[at])}" for label, row in differing.items()]
        lines.append(f"{name.capitalize()}{' (now)' if name == chosen else ''}: {', '.join(figures)}")
    return lines
