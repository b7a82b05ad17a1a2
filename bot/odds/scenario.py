"""A party as its players see it, which is all that the odds are ever given."""

import io
import pickle
import zlib
from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import Any, Literal

from bot.rules.calendars import Calendar
from bot.rules.clock import day_of
from bot.rules.context import Context
from bot.rules.context.view import public_view
from bot.rules.context.weather import Weather, pinned, weather_on, weather_under
from bot.rules.dice import Dice, LooseDice
from bot.rules.engine import Order, apply
from bot.rules.rulebook import rulebook
from bot.rules.state import Front, Party, Pin
from bot.rules.state.world import World

PERCENTILES = range(100)

# How a party is played: by an order to go on until arrival, by ticks of a day or of a period, or by
# pressing Advance and never resting or sheltering.
Way = Literal["arrival", "day", "period", "regardless"]


@dataclass(frozen=True, slots=True)
class Scenario:
    """The start of many imagined journeys. It has no secret seed, no true front and no pins to come."""

    pickled: bytes
    # Each warmth, damp and gust that would give today's weather.
    fronts: tuple[list[int], ...] = field(hash=False)
    seed: int
    way: Way
    calendar: Calendar | None = field(default=None, hash=False)  # only to name the days by

    @classmethod
    def of(cls, party: Party, way: Way = "arrival", calendar: Calendar | None = None) -> "Scenario":
        seen = public_view(party)
        fronts, pin = _explain_the_weather(seen)
        journey = replace(seen.journey, front=Front(), departed=[], outlook=[], rolled={}, before_hazard=None)
        start = replace(seen, gms=[], seats={}, journey=journey, pins={day_of(journey.now): pin})
        # Pickles of equal parties can differ, so the seed comes from a few plain numbers.
        seed = zlib.crc32(repr((journey.now, journey.food.amount, journey.water.amount)).encode())
        return cls(_pickled(start), fronts, seed << 32, way, calendar)

    @property
    def by_ticks(self) -> bool:
        return self.way in ("day", "period")

    def party(self, dice: Dice) -> Party:
        """Return a fresh copy of the party, under one of the fronts that fit today's weather."""
        party: Party = pickle.loads(self.pickled)
        party.journey.front = Front(*[fit[dice.roll(("front",), 1, len(fit))[0] - 1] for fit in self.fronts])
        return party

    def context(self, *orders: Order) -> Context:
        """Return a copy to look at, as any orders would leave it."""
        dice = LooseDice(self.seed)
        ctx = Context(self.party(dice), dice, imagined=True)
        ctx.world = World(self.calendar)
        for order in orders:
            apply(ctx, order)
        return ctx

    def after(self, *orders: Order) -> "Scenario":
        """Return the scenario as these orders would leave it. It keeps its seed, and so its luck."""
        return replace(self, pickled=_pickled(self.context(*orders).party))


class _QuickToLoad(pickle.Pickler):
    """Has each dataclass loaded by calling it, which takes half as long as setting its fields one by one."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, type) or not is_dataclass(value) or any(each.kw_only for each in fields(value)):
            return NotImplemented
        return type(value), tuple(getattr(value, each.name) for each in fields(value))


def _pickled(party: Party) -> bytes:
    file = io.BytesIO()
    _QuickToLoad(file).dump(party)
    return file.getvalue()


def _explain_the_weather(party: Party) -> tuple[tuple[list[int], ...], Pin]:
    """Return the fronts that would give today's weather, and a pin for any part of it that none would.

    Both follow from the weather alone, so a storm that the GM pinned looks like one that blew in.
    """
    rules, day = rulebook(party.settings), day_of(party.journey.now)
    terrain = rules.tables.terrains[party.journey.ground.terrain]
    today, pin = weather_on(party, rules), Pin()

    def under(front: Front) -> Weather:
        return pinned(weather_under(front, party, rules), pin, terrain)

    if day == 1 and under(Front()) == today:  # everyone knows how a journey starts
        return ([0], [0], [0]), pin
    drift = rules.tables.weather.most_drift
    days = {warmth: under(Front(warmth)) for warmth in range(-drift, drift + 1)}
    warmths = [warmth for warmth, its in days.items() if (its.low, its.high) == (today.low, today.high)]
    if not warmths:
        warmths, pin.temperature = [0], today.high
    gusts = [gust for gust in PERCENTILES if under(Front(gust=gust)).wind == today.wind]
    if not gusts:
        gusts, pin.wind = [0], today.wind
    damps = [damp for damp in PERCENTILES if under(Front(warmths[0], damp, gusts[0])).sky == today.sky]
    if not damps:
        damps, pin.sky, pin.wind = list(PERCENTILES), today.sky, today.wind
    return (warmths, damps, gusts), pin
