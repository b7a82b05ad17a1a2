"""The forecast's one shortcut: once a whole day has repeated itself, skip the days that would too.

Days are skipped by taking their supplies and miles at once, and by moving the calendar on. The journey's
own clock stays where it is, so nothing that is timed by it needs to change.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

from bot.rules.clock import DAY, HOUR, YEAR, day_of
from bot.rules.context import Context
from bot.rules.context.surroundings import surroundings
from bot.rules.context.weather import climate_of, date_of, temperature_at, weather_of
from bot.rules.facts import SUPPLIES, Supply
from bot.rules.rulebook import Rulebook
from bot.rules.state import Front, Journey, Member
from bot.rules.survival.providing import daily_yields
from bot.rules.survival.supplies import daily_use

_SAME_EACH_DAY = attrgetter(
    "travelled", "slept", "period_left", "foraging", "at_watering", "food.ration", "water.ration"
)


@dataclass(slots=True)
class _Morning:
    now: int
    state: tuple[object, ...]  # everything that decides how the day goes
    pools: dict[Supply, int]


class RepeatedDays:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._first_day = day_of(ctx.journey.now)
        self._miles = ctx.journey.miles  # at the last morning
        self._yesterday: _Morning | None = None
        self.skipped = 0  # seconds

    def note_spoilage(self) -> None:
        """A share of a pool is a different amount each time, so this day will not be repeated."""
        self._yesterday = None

    def skip_if_repeating(self, most: int) -> None:
        """At the hour of setting out, skip up to `most` seconds of days that will be like the last."""
        ctx, journey = self._ctx, self._ctx.journey
        route, miles = journey.route_ahead, journey.miles - self._miles
        self._miles = journey.miles
        if day_of(journey.now) == self._first_day:  # its weather is not the usual
            return
        days = most // DAY
        if route and miles:
            days = min(days, math.floor((route.legs[route.index].miles - route.along - 1e-5) / miles))
        if days < 1:
            return
        yesterday, today = self._yesterday, _morning(ctx)
        self._yesterday = today
        if yesterday is None or yesterday.now != today.now - DAY or yesterday.state != today.state:
            return
        used = {supply: yesterday.pools[supply] - today.pools[supply] for supply in SUPPLIES}
        days = min(days, *(self._days_of_plenty(supply, used[supply]) for supply in SUPPLIES))
        days = _days_of_like_weather(ctx, days)
        if days <= 0:
            return
        for supply in SUPPLIES:
            journey.pool(supply).amount -= days * used[supply]
        if route:
            route.along += days * miles
        ctx.settings.season_day += days
        self.skipped += days * DAY
        today.pools = _pools(journey)

    def _days_of_plenty(self, supply: Supply, used: int) -> int:
        """Return the days until a pool comes near enough to its end for anything to be done about it."""
        if used <= 0:
            return YEAR if used == 0 else 0
        ctx, settings = self._ctx, self._ctx.settings
        here = surroundings(ctx)
        low = max(settings.ration_below, settings.forage_below, 1) * daily_use(ctx, here, supply)
        low += sum(made.of(supply) for made in daily_yields(ctx, here))  # it was lower just before this came
        return (ctx.journey.pool(supply).amount - low) // used


def _morning(ctx: Context) -> _Morning:
    journey, route, now = ctx.journey, ctx.journey.route_ahead, ctx.journey.now
    reserves = [group.reserve for group in ctx.living.ration_groups("water", False)]
    state = (
        route and route.index,
        journey.task and (journey.task.kind, journey.task.until or journey.task.left),
        min(now - journey.watered_at, max(reserves, default=0)),
        min(journey.resting_for, max(ctx.rules.tables.recovery.halt, ctx.rules.tables.travel.sleep)),
        (journey.day_ends - now, journey.fatigue_counted_at - now, max(0, journey.waits_until - now)),
        [effect.until - now for effect in journey.effects],
        (bool(journey.food.amount), bool(journey.water.amount)),
        _SAME_EACH_DAY(journey),
        [(casting.spell, casting.caster, max(0, casting.until - now)) for casting in journey.castings],
        [[(lot.amount, lot.until - now) for lot in journey.pool(each).perishables] for each in SUPPLIES],
        (max(0, journey.gathered_until - now), len(journey.vehicles)),
        [_state_of(ctx, member) for member in ctx.living.members],
    )
    return _Morning(now, state, _pools(journey))


def _pools(journey: Journey) -> dict[Supply, int]:
    return {"food": journey.food.amount, "water": journey.water.amount}


def _state_of(ctx: Context, member: Member) -> object:
    body = member.body
    now, tiredness = ctx.journey.now, (body.fatigue, body.lean_days, body.underfed)
    if not (body.wounds or body.clocks or body.exposed_at or ctx.harm.sources(member)):
        return tiredness
    exposed = {id: now - moment for id, moment in body.exposed_at.items()}
    clocks = dict(body.clocks), dict(body.fed_for), set(body.suspended), exposed
    rest = body.resting_for, min(DAY, now - body.healed_at)
    return tiredness, body.wounds, rest, body.subdual | body.exhaustion, body.healing, body.winded, clocks


def _days_of_like_weather(ctx: Context, most: int) -> int:
    """Return how many days, up to `most`, can be skipped with the weather playing as it did yesterday."""
    settings, terrain, climate = ctx.settings, ctx.journey.ground.terrain, climate_of(ctx.party)
    yesterday = day_of(ctx.journey.now) - 1
    was = _usual_weather(ctx.rules, terrain, climate, date_of(settings, yesterday))
    for days in range(most + 1):  # skipping so many ends on the morning of this date
        if _usual_weather(ctx.rules, terrain, climate, date_of(settings, yesterday + 1 + days)) != was:
            return days - 1
    return most


@lru_cache(maxsize=4096)
def _usual_weather(rules: Rulebook, terrain: str, climate: str, day_of_year: int) -> object:
    """Return all that the rules take from a day's usual weather: its sky, frost, and ranks hour by hour."""
    weather = weather_of(Front(), day_of_year, rules.tables.terrains[terrain], climate, rules)
    hours = [0, *(watch.hour for watch in rules.tables.weather.watches)]
    temperatures = [weather.high, *(temperature_at(weather, hour * HOUR, rules)[0] for hour in hours)]
    return (
        weather.sky,
        weather.frozen,
        [rules.rank(temperature).danger for temperature in temperatures],
    )
