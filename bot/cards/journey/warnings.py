"""What is about to go wrong, in plain text."""

from bot.cards.journey.hauling import crowded_words, impassable_words, overloaded_words
from bot.cards.phrases import days, ground_name
from bot.cards.words.challenges import costs
from bot.rules.clock import DAY, HOUR, how_long
from bot.rules.context import Context
from bot.rules.forecast.exposure import HarshLand, HarshWeather
from bot.rules.forecast.hauling import Crowded, Impassable, Overloaded
from bot.rules.forecast.warnings import Caution, DryCountry, FirstChecks, NoneLeft, RunsOut, Uncarried
from bot.rules.state import Member
from bot.rules.words import counted, listed


def warning(ctx: Context, caution: Caution) -> str:
    match caution:
        case NoneLeft():
            if caution.for_animals:
                return f"The animals go without {caution.supply}: the people need what is left."
            return f"There is no {caution.supply} left."
        case RunsOut():
            return _runs_out(ctx, caution)
        case FirstChecks():
            return _first_checks(ctx, caution)
        case DryCountry():
            takes = "" if caution.takes is None else f" takes {days(caution.takes)}"
            return (
                f"Dry country ahead ({ground_name(caution.ground, ctx.rules).lower()}){takes}, "
                f"and water for it lasts {days(caution.water_lasts)}."
            )
        case HarshWeather():
            return _harsh_weather(ctx, caution)
        case HarshLand():
            place = ground_name(caution.ground, ctx.rules).lower()
            text = f"{caution.ordeal.rule.name} is a danger on the way ({place})"
            return (
                f"{text}, and {_lack(ctx, caution.unprotected)} {caution.gear}."
                if caution.gear
                else f"{text}."
            )
        case Impassable():
            return impassable_words(ctx, caution)
        case Overloaded():
            return overloaded_words(ctx, caution)
        case Crowded():
            return crowded_words(caution)
        case Uncarried():
            choice = "leaves" if caution.leaves else "waits for"
            names = listed([member.name for member in caution.members], 4)
            return f"Times here assume that the party {choice} {names}, whom nobody can carry."


def gist(ctx: Context, caution: Caution) -> tuple[str, int]:
    """Return a warning in a few words, and a measure of it. If either changes, the warning is news again."""
    tomorrow, day_at = ctx.journey.now + DAY, ctx.dates.day_at
    match caution:
        case NoneLeft():
            return f"no {_pool_name(caution)}", 0
        case RunsOut():
            return f"{_pool_name(caution)} runs out on {day_at(caution.at)}", caution.at <= tomorrow
        case FirstChecks():
            first = caution.members[0][0]
            return f"{_falling_due(caution).lower()} on {day_at(first)}", first <= tomorrow
        case DryCountry():
            return "too little water for the dry country ahead", caution.water_lasts // DAY
        case HarshWeather():
            name = _weather_name(caution).lower()
            return f"{name} today" if caution.today else f"{name} ahead", len(caution.unprotected)
        case HarshLand():
            return f"{caution.ordeal.rule.name.lower()} on the way", len(caution.unprotected)
        case Impassable():
            place = ground_name(caution.ground, ctx.rules).lower()
            return f"a vehicle cannot cross the {place}", sum(caution.vehicles.values())
        case Overloaded():
            return "too much to carry", 0
        case Crowded():
            return "too few seats on the water", caution.more
        case Uncarried():
            return f"{counted(len(caution.members), 'member')} whom nobody can carry", caution.leaves


def _pool_name(caution: NoneLeft | RunsOut) -> str:
    return f"{caution.supply} for the animals" if caution.for_animals else caution.supply


def _runs_out(ctx: Context, caution: RunsOut) -> str:
    text = f"{_pool_name(caution).capitalize()} runs out on {ctx.dates.when(caution.at)}"
    refill = caution.refill
    if refill is None:
        return f"{text}."
    place = "the next water" if refill.on_the_way else refill.stop or "the end"
    return f"{text}, {days(refill.at - caution.at)} short of {place}."


def _first_checks(ctx: Context, caution: FirstChecks) -> str:
    first = caution.members[0][0]
    names = [member.name for moment, member in caution.members if moment == first]
    later = len(caution.members) - len(names)
    others = f", and later for {counted(later, 'other')}" if later else ""
    return f"{_falling_due(caution)} on {ctx.dates.when(first)} for {listed(names, 3)}{others}."


def _falling_due(caution: FirstChecks) -> str:
    rule = caution.ordeal.rule
    if rule.exhaustion:
        return f"Exhaustion from {rule.name.lower()} threatens"
    return f"{rule.name} {'checks are' if rule.roll else 'damage is'} due"


def _weather_name(caution: HarshWeather) -> str:
    rank = caution.rank
    return f"{rank.name} weather" if abs(rank.danger) == 1 else rank.name


def _harsh_weather(ctx: Context, caution: HarshWeather) -> str:
    cost = "a save" if caution.harm is None else " and ".join(costs(caution.harm)) or "no harm"
    interval = "hour" if caution.interval == HOUR else how_long(caution.interval)
    return (
        f"{_weather_name(caution)} {'today' if caution.today else 'may lie ahead'} "
        f"({cost} every {interval}), "
        f"and {_lack(ctx, caution.unprotected)} {caution.gear or 'protection'}."
    )


def _lack(ctx: Context, members: list[Member]) -> str:
    if len(members) == len(ctx.living.members) > 1:
        return "nobody has"
    return f"{listed([member.name for member in members], 4)} {'lacks' if len(members) == 1 else 'lack'}"
