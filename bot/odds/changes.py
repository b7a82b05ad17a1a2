"""What a party could change. Each change is carried out by a real order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from bot.odds.following import FollowAdvice
from bot.odds.scenario import Scenario
from bot.odds.stocking import StockUp
from bot.odds.tally import Tally
from bot.rules.bounds import MOST_CASTINGS
from bot.rules.context import Context
from bot.rules.context.aids import is_up
from bot.rules.engine import Order
from bot.rules.facts import Supply
from bot.rules.orders.edits import Outfit
from bot.rules.orders.settings import Configure
from bot.rules.orders.spells import Cast
from bot.rules.orders.survival import SetSupplies
from bot.rules.state import FULL, PartySettings

NIGHTFALL = 20
FORAGE_BELOW, RATION_BELOW = 3, 7  # days of supplies
MOST_GEAR = MOST_SPELLS = 3

AdvisedSetting = Literal[
    "set_out",
    "tents",
    "forage_below",
    "ration_below",
    "rest_when_exhausted",
    "shelter_from_weather",
    "push_hours",
]


@dataclass(frozen=True, slots=True)
class GearForAll:
    gear: str

    @property
    def order(self) -> Outfit:
        return Outfit("all", add=self.gear)


@dataclass(frozen=True, slots=True)
class NewSetting:
    setting: AdvisedSetting
    value: int | bool

    @property
    def order(self) -> Configure:
        return Configure({self.setting: self.value})


@dataclass(frozen=True, slots=True)
class FullRations:
    @property
    def order(self) -> SetSupplies:
        return SetSupplies(food_ration=FULL, water_ration=FULL)


@dataclass(frozen=True, slots=True)
class DailySpell:
    spell: str
    caster: str

    @property
    def order(self) -> Cast:
        return Cast(self.spell, daily=True, who=self.caster)


Change = DailySpell | GearForAll | NewSetting | StockUp | FullRations


def order_for(changes: Sequence[Change]) -> Order:
    """Return one order for some changes. Settings alone are no step of undo, as when they are typed."""
    settings = [change for change in changes if isinstance(change, NewSetting)]
    if len(settings) == len(changes):
        return Configure({each.setting: each.value for each in settings})
    return FollowAdvice(tuple(change.order for change in changes))


def overlap(one: Change, other: Change) -> bool:
    """Return whether two changes are to the same thing, so that one would repeat or undo the other."""
    if isinstance(one, NewSetting) and isinstance(other, NewSetting):
        return one.setting == other.setting
    return one == other or (isinstance(one, StockUp) and isinstance(other, StockUp))


def worth_trying(scenario: Scenario, tally: Tally) -> Iterator[Change]:
    """Yield the changes that bear on what went wrong in these runs."""
    ctx = scenario.context()
    settings, rules = ctx.settings, ctx.rules
    threats: Counter[str] = Counter()
    for (_, _, cause), times in tally.fates.items():
        if cause:
            threats[cause.threat] += times

    bearing = Counter(
        {
            id: sum(threats[threat] for threat in {*gear.negates, *gear.eases, *gear.halves})
            for id, gear in rules.tables.gear.items()
            if any(id not in member.tags for member in ctx.living.members)
        }
    )
    for id, _ in (+bearing).most_common(MOST_GEAR):
        yield GearForAll(id)

    heat, cold = threats[rules.the("heat").id], threats[rules.the("cold").id]
    if heat and settings.set_out != NIGHTFALL:
        yield NewSetting("set_out", NIGHTFALL)
    if cold and settings.set_out != PartySettings().set_out:
        yield NewSetting("set_out", PartySettings().set_out)
    if (heat or cold) and not settings.tents:
        yield NewSetting("tents", True)
    short_of = {supply for supply, moments in tally.ran_out.items() if moments}
    yield from islice(_spells(ctx, short_of, exposed=bool(heat or cold)), MOST_SPELLS)
    if short_of:
        if settings.forage_below < FORAGE_BELOW:
            yield NewSetting("forage_below", FORAGE_BELOW)
        if settings.ration_below < RATION_BELOW:
            yield NewSetting("ration_below", RATION_BELOW)
    if any(pool.ration < FULL and not pool.cut_by_orders for pool in (ctx.journey.food, ctx.journey.water)):
        yield FullRations()
    if scenario.by_ticks and settings.push_hours:
        yield NewSetting("push_hours", 0)
    if not settings.rest_when_exhausted:
        yield NewSetting("rest_when_exhausted", True)
    if not settings.shelter_from_weather:
        yield NewSetting("shelter_from_weather", True)


def _spells(ctx: Context, short_of: set[Supply], exposed: bool) -> Iterator[DailySpell]:
    """Yield the spells that bear on what went wrong, and that a member is known to have."""
    castings = ctx.journey.castings
    running = {(casting.spell, casting.caster) for casting in castings if casting.daily}
    able = [member for member in ctx.living.members if not member.is_animal and is_up(ctx, member)]
    for id, spell in ctx.rules.tables.spells.items():
        feeds = "food" in short_of and (spell.food or spell.feeds)
        waters = "water" in short_of and (spell.water or spell.waters)
        bears = feeds or waters or (short_of and spell.purifies) or (exposed and spell.shelters)
        caster = next((m for m in able if id in m.spells and (id, m.id) not in running), None)
        if bears and caster and id not in ctx.settings.forbidden_spells and len(castings) < MOST_CASTINGS:
            yield DailySpell(id, caster.name)
