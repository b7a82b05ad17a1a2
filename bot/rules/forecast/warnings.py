"""What is about to go wrong. Warnings are public, so they use only what the players can know."""

from dataclasses import dataclass

from bot.rules.clock import DAY
from bot.rules.context import Context
from bot.rules.context.surroundings import surroundings
from bot.rules.facts import Supply
from bot.rules.forecast.calm import SOON, Forecast, Shortage
from bot.rules.forecast.exposure import HarshLand, HarshWeather, harsh_land, harsh_weather
from bot.rules.forecast.hauling import Crowded, Impassable, Overloaded, crowded, impassable, overloaded
from bot.rules.forecast.way_ahead import dry_stretch, legs_ahead
from bot.rules.rulebook import Ordeal
from bot.rules.state import Ground, Member
from bot.rules.travel.carrying import CarryRuling
from bot.rules.travel.vehicles import VehicleRuling

# With nowhere in view to fill it, a pool is warned of when it has this long left.
NOTICE: dict[Supply, int] = {"food": SOON, "water": 7 * DAY}


@dataclass(frozen=True, slots=True)
class Refill:
    """Where a pool can next be filled: at water on the way, or else at a leg's end, which may have a name."""

    at: int
    on_the_way: bool = False
    stop: str = ""


@dataclass(frozen=True, slots=True)
class NoneLeft:
    supply: Supply
    for_animals: bool = False


@dataclass(frozen=True, slots=True)
class RunsOut:
    supply: Supply
    at: int
    refill: Refill | None
    for_animals: bool = False


@dataclass(frozen=True, slots=True)
class FirstChecks:
    ordeal: Ordeal
    members: list[tuple[int, Member]]  # each with their moment, soonest first


@dataclass(frozen=True, slots=True)
class DryCountry:
    """A stretch ahead for which the party cannot carry enough water. Times are in seconds."""

    ground: Ground
    takes: int | None  # if the forecast saw its end
    water_lasts: int


@dataclass(frozen=True, slots=True)
class Uncarried:
    """Nobody can carry these members, and the forecast takes it that the party `leaves` them, or waits."""

    members: list[Member]
    leaves: bool


Caution = (
    NoneLeft
    | RunsOut
    | FirstChecks
    | DryCountry
    | HarshWeather
    | HarshLand
    | Uncarried
    | Impassable
    | Overloaded
    | Crowded
)


def runs_out_before_refilling(ctx: Context, ahead: Forecast, supply: Supply) -> bool:
    """Return whether what is in a pool now is what the forecast saw run out."""
    return _comes_before_refilling(ctx, supply, ahead.shortages.get(supply))


def _comes_before_refilling(ctx: Context, supply: Supply, shortage: Shortage | None) -> bool:
    if shortage is None:
        return False
    if supply == "food":
        return True
    if surroundings(ctx).watered:
        return False
    legs = legs_ahead(ctx)
    if not legs:
        return True
    stretch = dry_stretch(ctx, legs, 0)
    never_refilled = stretch.stop == len(legs) and not legs[-1].watering
    return never_refilled or shortage.legs_done in stretch


def cautions(ctx: Context, ahead: Forecast) -> list[Caution]:
    if not ctx.living.members:
        return []
    being_asked = any(isinstance(prompt, VehicleRuling) for prompt in ctx.journey.prompts)
    return [
        *_uncarried(ctx),
        *([] if being_asked else impassable(ctx)),
        *_dry_country(ctx, ahead),
        *_want(ctx, ahead, "water"),
        *_want(ctx, ahead, "food"),
        *harsh_weather(ctx, ahead),
        *harsh_land(ctx),
        *overloaded(ctx, ahead),
        *crowded(ctx),
    ]


def _refill(ctx: Context, ahead: Forecast, supply: Supply) -> Refill | None:
    legs = legs_ahead(ctx)
    if not legs:
        return None
    last = dry_stretch(ctx, legs, 0)[-1] if supply == "water" else len(legs) - 1
    if last >= len(ahead.arrivals):
        return None
    on_the_way = last + 1 < len(legs) and not legs[last].watering
    return Refill(ahead.arrivals[last], on_the_way, legs[last].stop)


def _running_out(
    ctx: Context, supply: Supply, shortage: Shortage | None, refill: Refill | None, for_animals: bool
) -> Caution | None:
    if shortage is None or not _comes_before_refilling(ctx, supply, shortage):
        return None
    now = ctx.journey.now
    if shortage.at <= now:
        return NoneLeft(supply, for_animals)
    if refill:
        matters = shortage.at < refill.at
    else:  # a route's end may lie beyond what the forecast saw
        matters = ctx.journey.route_ahead is not None or shortage.at < now + NOTICE[supply]
    return RunsOut(supply, shortage.at, refill, for_animals) if matters else None


def _want(ctx: Context, ahead: Forecast, supply: Supply) -> list[Caution]:
    now, refill = ctx.journey.now, _refill(ctx, ahead, supply)
    everyone = _running_out(ctx, supply, ahead.shortages.get(supply), refill, for_animals=False)
    animals = _running_out(ctx, supply, ahead.animal_shortages.get(supply), refill, for_animals=True)
    found = [everyone] if everyone else []
    if animals and (everyone is None or isinstance(animals, NoneLeft)):
        found.insert(0, animals)
    until = ahead.checks_told_until(supply, now)
    soon = [(at, ctx.living.by_id[id]) for id, at in ahead.first_checks[supply].items() if at <= until]
    if soon and (refill is None or soon[0][0] <= refill.at + DAY):
        found.append(FirstChecks(ctx.rules.want[supply], soon))
    return found


def _dry_country(ctx: Context, ahead: Forecast) -> list[DryCountry]:
    legs = legs_ahead(ctx)
    found = (ahead.shortages.get("water"), ahead.animal_shortages.get("water"))
    shortage = next((each for each in found if each and each.legs_done < len(legs)), None)
    if shortage is None or _comes_before_refilling(ctx, "water", shortage):
        return []
    stretch = dry_stretch(ctx, legs, shortage.legs_done)
    starts = ahead.arrivals[stretch[0] - 1] if stretch[0] else ctx.journey.now
    takes = ahead.arrivals[stretch[-1]] - starts if stretch[-1] < len(ahead.arrivals) else None
    return [DryCountry(legs[stretch[0]].ground, takes, shortage.at - starts)]


def _uncarried(ctx: Context) -> list[Uncarried]:
    ruling = CarryRuling()
    if not ruling.still_stands(ctx):
        return []
    return [Uncarried(ctx.marchers.stranded, leaves=ruling.presumed(ctx) == "leave")]
