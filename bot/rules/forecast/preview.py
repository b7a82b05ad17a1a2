"""The GM's preview: the coming days played with the party's true dice, so that play then matches it."""

from dataclasses import dataclass, field

from bot.rules.clock import DAY, HOUR, day_of
from bot.rules.context import Context, TooMuchWork
from bot.rules.context.weather import Weather
from bot.rules.engine import reconcile
from bot.rules.events.encounters import EncounterDrawn
from bot.rules.events.journey import Arrived, HazardStruck
from bot.rules.forecast.autopilot import Autopilot
from bot.rules.survival.death import DeathRuling

MOST_DAYS_PREVIEWED = 30
WORK = 1_000_000
_NOON = 12 * HOUR


@dataclass(slots=True)
class DayAhead:
    """Its terrain and weather are those of noon."""

    terrain: str
    weather: Weather
    events: list[tuple[int, EncounterDrawn | HazardStruck | Arrived]] = field(default_factory=list)


def days_ahead(ctx: Context, days: int, *, unattended: bool, by_period: bool) -> dict[int, DayAhead]:
    """Play on a party, which is changed, and return each day from today. There may be fewer than were asked.

    Every check is rolled as pressing Roll would roll it, and the GM always goes on.
    """
    journey, found = ctx.journey, dict[int, DayAhead]()
    end = (day_of(journey.now) - 1 + days) * DAY + ctx.settings.set_out * HOUR  # with the last day's night
    reconcile(ctx)  # as the next order would, if the world has changed
    ctx.work_left, ctx.deadline_passed = WORK, True
    autopilot = Autopilot(ctx, unattended=unattended, choices={DeathRuling.tag: "spare"}, by_period=by_period)
    try:
        _note(ctx, found)
        autopilot.take_over(keep_task=True)
        while ctx.living.members and journey.now < end:
            autopilot.play_until(journey.now + 1)
            _note(ctx, found)
    except TooMuchWork:
        return found
    last = day_of(end)
    for ahead in found.values():
        ahead.events = [(at, event) for at, event in ahead.events if at < end]
    return {day: ahead for day, ahead in found.items() if day < last or ahead.events}


def _note(ctx: Context, found: dict[int, DayAhead]) -> None:
    now, terrain = ctx.journey.now, ctx.rules.tables.terrains[ctx.journey.ground.terrain].name
    today = found.setdefault(day_of(now), DayAhead(terrain, ctx.weather))
    if now % DAY <= _NOON:
        today.terrain, today.weather = terrain, ctx.weather
    for event in ctx.events:
        if isinstance(event, EncounterDrawn | HazardStruck | Arrived):
            at = now if isinstance(event, Arrived) else event.at
            found.get(day_of(at), today).events.append((at, event))
    ctx.events.clear()
