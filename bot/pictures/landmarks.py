"""What the route strip shows, by the mile, and the same in words."""

from dataclasses import dataclass
from itertools import accumulate

from bot.play.look_ahead import look_ahead
from bot.play.record import PartyRecord
from bot.rules.calendars.dates import Dates
from bot.rules.clock import day_of
from bot.rules.context import Context
from bot.rules.context.surroundings import has_water
from bot.rules.forecast.calm import MOST_WORK, Forecast
from bot.rules.forecast.way_ahead import dry_stretch, legs_ahead
from bot.rules.state import Route
from bot.rules.units import Unit
from bot.rules.words import counted, listed


@dataclass(frozen=True, slots=True)
class Stretch:
    start: float
    end: float
    terrain: str
    name: str
    dry: bool


@dataclass(frozen=True, slots=True)
class NamedStop:
    number: int
    mile: float
    name: str
    watering: bool
    passed: bool
    day: int | None  # of reaching it, if the forecast saw that


@dataclass(frozen=True, slots=True)
class Drought:
    """From where the water should run out to where there is more."""

    start: float
    end: float
    day: int


@dataclass(frozen=True, slots=True)
class Landmarks:
    now: int
    dates: Dates
    unit: Unit
    covered: float
    stretches: list[Stretch]
    stops: list[NamedStop]
    hazards: list[tuple[float, str]]
    drought: Drought | None

    @classmethod
    def of(cls, record: PartyRecord) -> "Landmarks":
        ctx = record.public().context()
        journey, rules, route = ctx.journey, ctx.rules, ctx.journey.route
        assert route
        ahead = look_ahead(record, MOST_WORK)
        ends = list(accumulate(leg.miles for leg in route.legs))
        days = dict(enumerate(map(day_of, ahead.arrivals), route.index))
        stretches: list[Stretch] = []
        stops: list[NamedStop] = []
        for index, (leg, end) in enumerate(zip(route.legs, ends, strict=True)):
            terrain, dry = leg.ground.terrain, not has_water(leg.ground, rules)
            stretches.append(Stretch(end - leg.miles, end, terrain, rules.tables.terrains[terrain].name, dry))
            if leg.stop:
                passed = index < route.index
                stops.append(NamedStop(len(stops) + 1, end, leg.stop, leg.watering, passed, days.get(index)))
        drought, unit = _drought(ctx, route, ahead, stretches), ctx.units.distance
        return cls(journey.now, ctx.dates, unit, route.miles_done, stretches, stops, route.hazards, drought)

    @property
    def miles(self) -> float:
        return self.stretches[-1].end

    @property
    def progress(self) -> str:
        """Such as "31 of 80 miles"."""
        covered, whole = (self.unit.convert(miles) for miles in (self.covered, self.miles))
        decimals = 0 if whole >= 10 else 1
        return f"{covered:,.{decimals}f} of {whole:,.{decimals}f} {self.unit.symbol}"

    def describe(self) -> str:
        """Return alt text. It names the stops ahead in any script, as the picture cannot."""
        terrains = list(dict.fromkeys(stretch.name.lower() for stretch in self.stretches))
        parts = [
            f"Route of {counted(len(self.stretches), 'leg')} through {listed(terrains)}.",
            f"On {self.dates.when(self.now)} the party has come {self.progress}.",
        ]
        if self.drought:
            parts.append(f"Water runs out on {self.dates.day(self.drought.day)}.")
        if ahead := [_described(stop, self.dates) for stop in self.stops if not stop.passed]:
            parts.append(f"Stops ahead are {listed(ahead)}.")
        if self.hazards:
            parts.append(f"Past hazards: {listed([name for _, name in reversed(self.hazards)], 4)}.")
        return " ".join(parts)


def _described(stop: NamedStop, dates: Dates) -> str:
    return f"{stop.number}: {stop.name}" + (f" ({dates.day(stop.day)})" if stop.day else "")


def _drought(ctx: Context, route: Route, ahead: Forecast, stretches: list[Stretch]) -> Drought | None:
    shortage, legs = ahead.shortages.get("water"), legs_ahead(ctx)
    if shortage is None or shortage.legs_done >= len(legs):
        return None
    first, last = shortage.legs_done, dry_stretch(ctx, legs, shortage.legs_done)[-1]
    start = stretches[route.index + first].start + shortage.along
    return Drought(start, stretches[route.index + last].end, day_of(shortage.at))
