"""A chance as the chart and the odds cards both write it."""

import math

from bot.odds.figures import Chance


def percent(chance: Chance) -> str:
    """Return a percentage that is never 0% or 100%: a sample cannot show either."""
    rounded = round(100 * chance.share)
    if 0 < rounded < 100:
        return f"{rounded}%"
    # What never happened in n runs is, 19 times in 20, less likely than 3 in n. Each time adds about 1.6.
    times = min(chance.hits, chance.runs - chance.hits)
    bound = min(99, math.ceil((300 + 160 * times) / chance.runs))
    return f"over {100 - bound}%" if rounded else f"under {bound}%"
