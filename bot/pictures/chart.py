"""The odds chart: food, water and the chance of each fate, as time passes."""

from bisect import bisect

from bot.odds.figures import anyone, pool_spreads, spread, success
from bot.odds.tally import Tally
from bot.odds.trial import DEAD
from bot.pictures.canvas import FAINT, INK, ORANGE, PINK, SKY, VERMILION, WIDTH, YELLOW, Canvas
from bot.pictures.key import Key
from bot.pictures.pen import Point
from bot.pictures.percent import percent
from bot.pictures.plot import LEFT, RIGHT, Line, Plot, round_step, sample
from bot.pictures.text import drawable
from bot.rules.calendars.dates import Dates
from bot.rules.clock import DAY, HOUR, NEVER, day_of, next_hour, time_of
from bot.rules.context import Context
from bot.rules.context.harm_model import COLLAPSED, EXHAUSTED
from bot.rules.facts import SUPPLIES, Supply
from bot.rules.state import WHOLE

HEIGHT = 270  # which leaves a phone room for the figures above it
POOL_PLOTS = {"food": (20, 58), "water": (82, 120)}  # the top and bottom of each
CHANCE_PLOT = (146, 218)
STEPS = 300  # along a line, which is more than a phone has pixels for
BY_THE_HOUR = 3 * DAY  # the longest chart whose axis shows times of day
POOL_COLOURS = {"food": ORANGE, "water": SKY}
ARRIVAL = Line(INK)
FATES = (
    (EXHAUSTED, "Exhaustion", Line(YELLOW, (0.1, 4.5))),
    (COLLAPSED, "Collapse", Line(PINK, (5, 5))),
    (DEAD, "Death", Line(VERMILION, (9, 4.5, 0.1, 4.5))),
)


def _last_moment(ctx: Context, tally: Tally) -> int:
    """Return the midnight by which nearly all journeys are over. A few stragglers would squeeze the rest."""
    ends = sorted(tally.ends)
    return next_hour(max(ctx.journey.now, ends[len(ends) * 19 // 20]), 0)


def moments_drawn(ctx: Context, tally: Tally) -> list[int]:
    """Return evenly spaced moments, and those at which the pools typically run out."""
    now, last = ctx.journey.now, _last_moment(ctx, tally)
    moments = {now + (last - now) * step // STEPS for step in range(STEPS + 1)}
    for supply in SUPPLIES:
        if emptied := tally.ran_out[supply]:
            moments.add(min(last, spread(emptied)[1]))
    return sorted(moments)


def draw(ctx: Context, tally: Tally) -> bytes:
    canvas, moments = Canvas(HEIGHT), moments_drawn(ctx, tally)
    now, last = moments[0], moments[-1]
    ticks = _time_ticks(now, last, ctx.dates)
    for supply in SUPPLIES:
        low, middle, high = pool_lines(ctx, tally, supply, moments)
        most, colour = max(1, *(amount for _, amount in high)) * 1.1, POOL_COLOURS[supply]
        plot = Plot(canvas, *POOL_PLOTS[supply], now, last, most)
        title = f"{supply.capitalize()}, {ctx.settings.units.of(supply).symbol}"
        plot.heading(title, colour, "shaded: 8 runs in 10" if supply == "food" else "")
        plot.grid(ticks, round_step(most / 3))
        plot.draw([(Line(colour), middle)], band=(f"{colour}4D", [*low, *reversed(high)]))

    plot = Plot(canvas, *CHANCE_PLOT, now, last, 100)
    plot.heading("Chance so far, %", INK, "harm: to anyone")
    plot.grid(ticks, 25)
    times = {ARRIVAL: tally.arrivals} | {line: tally.first[fate] for fate, _, line in FATES}
    plot.draw([(line, _chance_so_far(each, tally.runs, moments)) for line, each in times.items()])
    plot.label_times(ticks)
    if last - now > BY_THE_HOUR:
        days = f"Dates from {drawable(ctx.dates.day_at(now))}" if ctx.world.calendar else "Day"
        canvas.write((LEFT + RIGHT) / 2, plot.bottom + 23, f"{days}, marked at noon", FAINT, align="centre")
    entries = [(sample(ARRIVAL), "Arrival"), *((sample(line), name) for _, name, line in FATES)]
    Key(entries, WIDTH / 50, size=9, icon=18).draw(canvas, HEIGHT - 19)
    return canvas.png()


def _time_ticks(now: int, last: int, dates: Dates) -> dict[int, list[str]]:
    """Return the moments that the axis marks, each with the lines of its label."""
    if last - now > BY_THE_HOUR:
        step = round_step((last - now) / DAY / 7)
        noons = {day * DAY - DAY // 2: day for day in range(day_of(now), day_of(last)) if day % step == 0}
        return {noon: [str(dates.number(day))] for noon, day in noons.items() if noon >= now}
    gap = next(hours * HOUR for hours in (1, 2, 4, 6, 12, 24) if last - now <= 6 * hours * HOUR)
    moments = range(now + -now % gap, last, gap)
    ticks = {moment: [time_of(moment)] for moment in moments}
    for moment, label in ticks.items():
        if moment == moments[0] or moment % DAY == 0:
            label.append(drawable(dates.day_at(moment)))
    return ticks


def pool_lines(ctx: Context, tally: Tally, supply: Supply, moments: list[int]) -> list[list[Point]]:
    """Return the low, typical and high amounts of a pool at each moment, in the party's units."""
    unit = ctx.settings.units.of(supply)
    amounts = zip(*pool_spreads(tally, supply, moments), strict=True)
    return [list(zip(moments, map(unit.convert, line), strict=True)) for line in amounts]


def _chance_so_far(times: list[int], runs: int, moments: list[int]) -> list[Point]:
    in_order = sorted(times)
    return [(moment, 100 * bisect(in_order, moment) / runs) for moment in moments]


def describe(ctx: Context, tally: Tally) -> str:
    """Return the chart in words."""
    journey, units = ctx.journey, ctx.settings.units
    food, water = (pool_spreads(tally, supply, [NEVER])[0][1] for supply in SUPPLIES)
    fates = ", ".join(f"{name.lower()} {percent(anyone(tally, fate))}" for fate, name, *_ in FATES)
    return (
        f"Chart of supplies and risk from {ctx.dates.day_at(journey.now)} to "
        f"{ctx.dates.day_at(_last_moment(ctx, tally) - 1)}. Typically, food goes from "
        f"{units.food.show(journey.food.amount / WHOLE)} to {units.food.show(food)}, and water from "
        f"{units.water.show(journey.water.amount / WHOLE)} to {units.water.show(water)}. "
        f"Chance for anyone of {fates}. "
        f"Chance of arriving with all on their feet: {percent(success(tally))}."
    )
