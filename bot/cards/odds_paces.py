"""The lines of the odds card that compare the paces."""

from collections.abc import Mapping, Sequence

from bot.odds.figures import anyone, lasting, margin, spread, success
from bot.odds.trial import Trial
from bot.pictures.percent import percent
from bot.rules.clock import day_of
from bot.rules.context.harm_model import EXHAUSTED
from bot.rules.facts import PaceName


def _figures(trials: Sequence[Trial]) -> str:
    arrivals = [trial.ended for trial in trials if trial.arrived]
    arrives = f"day {day_of(spread(arrivals)[1])}" if 2 * len(arrivals) >= len(trials) else "unlikely"
    chances = success(trials), anyone(trials, EXHAUSTED), lasting(trials)
    return " · ".join([arrives, *(percent(chance, under="\\<", over="\\>") for chance in chances)])


def pace_lines(by_pace: Mapping[PaceName, Sequence[Trial]], chosen: PaceName) -> list[str]:
    """Return a line for each pace, after a blank one and a heading, or nothing if none were compared."""
    if not by_pace:
        return []
    error = margin(min(map(len, by_pace.values())))
    lines = ["", f"**Each pace:** arrival · all on their feet · someone exhausted · supplies last (±{error})"]
    for name, trials in by_pace.items():
        lines.append(f"{name.capitalize()}{' (now)' if name == chosen else ''}: {_figures(trials)}")
    return lines
