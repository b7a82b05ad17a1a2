"""What is about to go wrong. Warnings are public, so they use only what the players can know."""

from dataclasses import dataclass, replace

from bot.rules.clock import DAY, HOUR, day_of
from bot.rules.context import Context
from bot.rules.context.aids import sheltered
from bot.rules.context.surroundings import has_water, surroundings
from bot.rules.context.weather import (
    Weather,
    climates_along,
    date_of,
    pinned,
    sky_at,
    temperature_at,
    weather_of,
)
from bot.rules.facts import Consequences, Supply
from bot.rules.forecast.calm import SOON, Forecast, Shortage
from bot.rules.forecast.hauling import Crowded, Impassable, Overloaded, crowded, impassable, overloaded
from bot.rules.rulebook import Ordeal
from bot.rules.rulebook.schema.travel import AirRank
from bot.rules.state import Ground, Leg, Member
from bot.rules.survival.challenges import ordeal_stakes
from bot.rules.survival.exposure import air_ordeal
from bot.rules.travel.carrying import CarryRuling
from bot.rules.travel.vehicles import VehicleRuling

A_LONG_PUSH = 4 * HOUR
# With nowhere in view to fill it, a pool is warned of when it has this long left.
NOTICE: dict[Supply, int] = {"food": SOON, "water": 7 * DAY}


@dataclass(frozen=True, slots=True)
class Relief:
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
    relief: Relief | None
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
class HarshWeather:
    rank: AirRank
    interval: int
    harm: Consequences | None  # None if each interval allows a save
    unprotected: list[Member]
    gear: str  # the name of what would protect them, if anything would
    today: bool  # it is known to come today and here, and is no guess


@dataclass(frozen=True, slots=True)
class HarshLand:
    """Terrain here or ahead that is an ordeal in itself, such as high mountains."""

    ordeal: Ordeal
    ground: Ground
    unprotected: list[Member]
    gear: str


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


def legs_ahead(ctx: Context) -> list[Leg]:
    """Return the rest of the route, beginning with what is left of the present leg."""
    journey, route = ctx.journey, ctx.journey.route_ahead
    if route is None:
        return []
    leg, *later = route.legs[route.index :]
    return [Leg(journey.ground, leg.miles - route.along, leg.stop, leg.watering), *later]


def dry_stretch(ctx: Context, legs: list[Leg], index: int) -> range:
    """Return the indexes of the legs that have no water between them and the one at `index`."""
    first = last = index
    while first and not (legs[first - 1].watering or has_water(legs[first - 1].ground, ctx.rules)):
        first -= 1
    while last + 1 < len(legs) and not (legs[last].watering or has_water(legs[last + 1].ground, ctx.rules)):
        last += 1
    return range(first, last + 1)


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
        *_harsh_land(ctx),
        *overloaded(ctx),
        *crowded(ctx),
    ]


def _relief(ctx: Context, ahead: Forecast, supply: Supply) -> Relief | None:
    legs = legs_ahead(ctx)
    if not legs:
        return None
    last = dry_stretch(ctx, legs, 0)[-1] if supply == "water" else len(legs) - 1
    if last >= len(ahead.arrivals):
        return None
    on_the_way = last + 1 < len(legs) and not legs[last].watering
    return Relief(ahead.arrivals[last], on_the_way, legs[last].stop)


def _running_out(
    ctx: Context, supply: Supply, shortage: Shortage | None, relief: Relief | None, for_animals: bool
) -> Caution | None:
    if shortage is None or not _comes_before_refilling(ctx, supply, shortage):
        return None
    now = ctx.journey.now
    if shortage.at <= now:
        return NoneLeft(supply, for_animals)
    if relief:
        matters = shortage.at < relief.at
    else:  # a route's end may lie beyond what the forecast saw
        matters = ctx.journey.route_ahead is not None or shortage.at < now + NOTICE[supply]
    return RunsOut(supply, shortage.at, relief, for_animals) if matters else None


def _want(ctx: Context, ahead: Forecast, supply: Supply) -> list[Caution]:
    now, relief = ctx.journey.now, _relief(ctx, ahead, supply)
    everyone = _running_out(ctx, supply, ahead.shortages.get(supply), relief, for_animals=False)
    animals = _running_out(ctx, supply, ahead.animal_shortages.get(supply), relief, for_animals=True)
    found = [everyone] if everyone else []
    if animals and (everyone is None or isinstance(animals, NoneLeft)):
        found.insert(0, animals)
    until = ahead.checks_told_until(supply, now)
    soon = [(at, ctx.living.by_id[id]) for id, at in ahead.first_checks[supply].items() if at <= until]
    if soon and (relief is None or soon[0][0] <= relief.at + DAY):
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


def harsh_weather(ctx: Context, ahead: Forecast) -> list[HarshWeather]:
    """Warn of heat and cold today and tomorrow.

    The outlook's error is allowed for only in the cold, which comes at night, before any card can tell of
    it. Heat that the outlook misses is known by that morning.
    """
    journey, rules = ctx.journey, ctx.rules
    today, error = day_of(journey.now), rules.tables.weather.outlook_error
    starts = zip(legs_ahead(ctx)[1:], ahead.arrivals, strict=False)
    ids = [journey.ground.terrain, *(leg.ground.terrain for leg, at in starts if at <= journey.now + DAY)]
    worst: dict[Ordeal, tuple[AirRank, bool]] = {}
    climates = climates_along(ctx.party, [rules.tables.terrains[id] for id in ids])
    date = date_of(ctx.settings, today)
    for id, climate in dict.fromkeys(zip(ids, climates, strict=True)):
        terrain = rules.tables.terrains[id]
        usual = weather_of(journey.front, date, terrain, climate, rules)
        days = [(pinned(usual, ctx.party.pins.get(today), terrain), journey.now)]
        for expected in journey.outlook[:1]:
            next_day = weather_of(expected, date + 1, terrain, climate, rules)
            next_day.low -= error
            days.append((next_day, today * DAY))
            if terrain.temperature is None:  # the outlook may also miss snow, in which mere Cold can harm
                days.append((replace(next_day, sky=sky_at("rain", next_day.mean - error)), today * DAY))
        for weather, moment in days:
            for rank in _ranks_met(ctx, weather, moment, afloat=terrain.place == "water"):
                ordeal = air_ordeal(rules, rank, id, weather.sky)
                if ordeal and (ordeal not in worst or abs(rank.danger) > abs(worst[ordeal][0].danger)):
                    worst[ordeal] = rank, moment == journey.now and id == ids[0]
    has_water_throughout = ahead.runs_out("water") > journey.now + SOON
    return [
        _harsh(ctx, ordeal, *found)
        for ordeal, found in worst.items()
        if ctx.living.open_to(ordeal.id) and not (ordeal.rule.only_without_water and has_water_throughout)
    ]


def _ranks_met(ctx: Context, weather: Weather, moment: int, afloat: bool) -> list[AirRank]:
    """Return the ranks of the rest of a day, with tents and shelters in the hours surely spent in camp."""
    rules, settings = ctx.rules, ctx.settings
    if weather.low in rules.safe and weather.high in rules.safe:
        return []
    inside = sheltered(ctx)
    abroad = (
        DAY if afloat or not (settings.tents or inside) else rules.tables.travel.walking_day + A_LONG_PUSH
    )
    ranks, midnight = [], day_of(moment) * DAY
    while moment < midnight:
        temperature, holds_for = temperature_at(weather, moment, rules)
        since_setting_out = (moment - settings.set_out * HOUR) % DAY
        in_camp = abroad <= since_setting_out <= DAY - holds_for
        rank = rules.rank(temperature, rules.tables.weather.tents_ease if in_camp and settings.tents else 0)
        exposed = ctx.living.open_to(rules.the("heat" if rank.danger > 0 else "cold").id)
        if not (in_camp and inside.issuperset(member.id for member in exposed)):
            ranks.append(rank)
        moment += holds_for
    return ranks


def _harsh(ctx: Context, ordeal: Ordeal, rank: AirRank, today: bool) -> HarshWeather:
    interval = rank.interval if ordeal.rule.paced else ordeal.interval
    harm = None if ordeal.rule.roll else ordeal_stakes(ctx.rules, ordeal, 1)
    return HarshWeather(
        rank, interval, harm, ctx.living.open_to(ordeal.id), _gear_against(ctx, ordeal), today
    )


def _gear_against(ctx: Context, ordeal: Ordeal) -> str:
    return next((tag.name for tag in ctx.rules.tables.gear.values() if ordeal.id in tag.negates), "")


def _harsh_land(ctx: Context) -> list[HarshLand]:
    found = []
    for ordeal in ctx.rules.during["terrain"]:
        grounds = [leg.ground for leg in legs_ahead(ctx)] or [ctx.journey.ground]
        ground = next((ground for ground in grounds if ground.terrain in ordeal.rule.terrains), None)
        if ground and (members := ctx.living.open_to(ordeal.id)):
            found.append(HarshLand(ordeal, ground, members, _gear_against(ctx, ordeal)))
    return found


def _uncarried(ctx: Context) -> list[Uncarried]:
    ruling = CarryRuling()
    if not ruling.still_stands(ctx):
        return []
    return [Uncarried(ctx.marchers.stranded, leaves=ruling.presumed(ctx) == "leave")]
