"""The forecast: the real engine, played ahead from what the players know, with luck left out.

In a calm journey no hazard strikes, every check is passed, and foragers find nothing. Today's wind and sky
hold until midnight, and then the weather is the usual for the season. Damage that allows no check is left
out too, since its dice decide whether it slows anyone. Everything else is as in play.
"""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from bot.rules.bounds import MOST_DAYS
from bot.rules.clock import DAY, NEVER, next_hour
from bot.rules.context import ImaginedContext, TooMuchWork
from bot.rules.context.surroundings import has_water
from bot.rules.context.view import public_view
from bot.rules.dice import NoDice
from bot.rules.events import Event
from bot.rules.events.forecast import LegEndForeseen, OrdealForeseen, ShortageForeseen, WaitForeseen
from bot.rules.events.journey import SuppliesLost
from bot.rules.facts import SUPPLIES, Supply
from bot.rules.forecast.autopilot import Autopilot
from bot.rules.forecast.repeated_days import RepeatedDays
from bot.rules.prompts import Check
from bot.rules.state import PARTY, Party
from bot.rules.survival.death import DeathRuling
from bot.rules.survival.loads import load

# Limits, in the units of `Context.work_left`. The first is for any card, and takes 15 ms at most.
USUAL_WORK, MOST_WORK = 6000, 600_000
SOON = 2 * DAY
FURTHEST = 5 * DAY  # nobody's first check is looked for beyond this


@dataclass(frozen=True, slots=True)
class Shortage:
    """When a pool runs out, how many legs of the route ahead are done by then, and how far into the next."""

    at: int
    legs_done: int
    along: float


@dataclass(frozen=True, slots=True)
class Remaining:
    """What is in each pool at the end of a leg, before any water there, and what that weighs."""

    amounts: dict[Supply, int]
    load: float


@dataclass(slots=True)
class Forecast:
    """What was found. A pool with no shortage lasts at least until `looked_to`."""

    unattended: bool = False
    by_period: bool = False
    looked_to: int = 0
    cut_short: bool = False  # by the limit on work
    harm_at: int = NEVER  # the first damage that allows no check. Later times hold only if it slows nobody
    arrivals: list[int] = field(default_factory=list)  # at the end of each leg ahead, as far as it looked
    remaining: list[Remaining] = field(default_factory=list)  # at each of those
    shortages: dict[Supply, Shortage] = field(default_factory=dict)
    # When the rest of a pool is kept for the people.
    animal_shortages: dict[Supply, Shortage] = field(default_factory=dict)
    waits: bool = False  # on the route, to shelter or to rest
    # When want first falls due for each member, by their id and soonest first.
    first_checks: dict[Supply, dict[int, int]] = field(default_factory=lambda: {"food": {}, "water": {}})

    def runs_out(self, supply: Supply) -> int:
        return self.shortages[supply].at if supply in self.shortages else NEVER

    def checks_told_until(self, supply: Supply, now: int) -> int:
        """Return how far ahead first checks are worth telling: further if someone soon goes without."""
        animals = self.animal_shortages.get(supply)
        first = min(self.runs_out(supply), animals.at if animals else NEVER)
        return now + (SOON if first > now + DAY else FURTHEST)


def forecast(party: Party, *, unattended: bool, by_period: bool = False, work: int = USUAL_WORK) -> Forecast:
    """Return the forecast, which must not be changed.

    An `unattended` party travels by ticks, which go a day at a time, or else `by_period`. Any other travels
    as on its GM's order to go on until arrival.
    """
    seen = public_view(party)
    journey, route = seen.journey, seen.journey.route_ahead
    start = replace(
        journey,
        route=route and replace(route, legs=route.legs[route.index :], index=0, hazards=[], course=None),
        exploration=None,
        prompts=[replace(prompt, id=0) for prompt in journey.prompts if not isinstance(prompt, Check)],
        departed=[],
        outlook=[],
        rolled={},
        rolled_once=set(),
        before_hazard=None,
    )
    # The text is both the copy that is played and the key under which the result is kept.
    bare = Party("", "", [], start, replace(seen.settings, house=""), pins=seen.pins, watches=seen.watches)
    text = PARTY.dump_json(bare, exclude_defaults=True)
    return _play(text, seen.settings.house, unattended, by_period, work)


def forecast_alike(other: Forecast, party: Party, work: int = USUAL_WORK) -> Forecast:
    """Return the forecast for a party that travels as another forecast's does."""
    return forecast(party, unattended=other.unattended, by_period=other.by_period, work=work)


@lru_cache(maxsize=256)
def _play(start: bytes, house: str, unattended: bool, by_period: bool, work: int) -> Forecast:
    party = PARTY.validate_json(start)
    party.settings.house = house
    for number, prompt in enumerate(party.journey.prompts, 1):
        prompt.id = party.last_prompt = number
    return play_ahead(party, unattended, work, by_period)


def play_ahead(party: Party, unattended: bool, work: int, by_period: bool = False) -> Forecast:
    """Work out a forecast by playing on a party, which is changed."""
    return _CalmJourney(party).play(unattended, by_period, work)


class _CalmJourney:
    def __init__(self, party: Party) -> None:
        self._ctx = ImaginedContext(party, NoDice(), self._hear, calm=True)
        self._days = RepeatedDays(self._ctx)
        self._start = party.journey.now
        self._route = party.journey.route_ahead
        self._found = Forecast()

    @property
    def _now(self) -> int:
        return self._ctx.journey.now + self._days.skipped

    def play(self, unattended: bool, by_period: bool, work: int) -> Forecast:
        ctx, found = self._ctx, self._found
        ctx.work_left, found.unattended, found.by_period = work, unattended, by_period
        autopilot = Autopilot(
            ctx, unattended=unattended, choices={DeathRuling.tag: "spare"}, by_period=by_period
        )
        try:
            autopilot.take_over(keep_task=True)
            while ctx.living.members and not self._has_seen_enough():
                morning = next_hour(ctx.journey.now, ctx.settings.set_out)
                autopilot.play_until(morning)
                if ctx.journey.now == morning:
                    self._days.skip_if_repeating(self._start + MOST_DAYS * DAY - self._now)
        except TooMuchWork:
            found.cut_short = True
        found.looked_to = self._now
        del ctx.emit  # it leads back here, which would leave the party for the garbage collector
        return found

    def _hear(self, event: Event) -> None:
        found = self._found
        if type(event) is LegEndForeseen:
            found.arrivals.append(self._now)
            amounts = {supply: self._ctx.journey.pool(supply).amount for supply in SUPPLIES}
            found.remaining.append(Remaining(amounts, load(self._ctx)))
        elif type(event) is ShortageForeseen:
            shortages = found.animal_shortages if event.for_animals else found.shortages
            if event.supply not in shortages:
                along = self._route.along if self._route else 0
                shortages[event.supply] = Shortage(self._now, len(found.arrivals), along)
        elif type(event) is WaitForeseen:
            found.waits |= self._route is not None and not self._route.finished
        elif type(event) is SuppliesLost:
            self._days.note_spoilage()
        elif type(event) is OrdealForeseen:
            if supply := self._ctx.rules.supply_of.get(event.ordeal):
                found.first_checks[supply].setdefault(event.member, self._now)
            if event.harms:
                found.harm_at = min(found.harm_at, self._now)

    def _has_seen_enough(self) -> bool:
        now, found = self._now, self._found
        if now >= self._start + MOST_DAYS * DAY:
            return True
        if self._route and not self._route.finished:
            return False
        at_water = has_water(self._ctx.journey.ground, self._ctx.rules)
        return all(
            supply in found.shortages and now >= found.checks_told_until(supply, self._start)
            for supply in (("food",) if at_water else SUPPLIES)
        )
