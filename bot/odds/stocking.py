"""More supplies, and the animals to carry them. No amount is tried that could not be carried."""

import math
from dataclasses import dataclass, replace

from bot.odds.scenario import Scenario
from bot.rules.bounds import MOST_MEMBERS
from bot.rules.context import Context
from bot.rules.engine import Order
from bot.rules.facts import SUPPLIES, Supply
from bot.rules.forecast.hauling import PACK_ANIMAL, grounds_ahead, least_capacity
from bot.rules.orders.members import Enlist, Recruit
from bot.rules.orders.stats import Stats
from bot.rules.orders.survival import SetSupplies
from bot.rules.state import WHOLE
from bot.rules.survival.loads import weight_of

MOST_ANIMALS = 8
MULE, CAMEL = Stats(f"Pack {PACK_ANIMAL}", con=13, max_hp=11), Stats("Pack camel", con=14, max_hp=15)


@dataclass(frozen=True)
class _WithAnimals(Order):
    label = "add pack animals and supplies"
    animals: Recruit
    supplies: SetSupplies

    def apply(self, ctx: Context) -> None:
        Enlist((self.animals,)).apply(ctx)
        self.supplies.apply(ctx)


@dataclass(frozen=True, slots=True)
class StockUp:
    amounts: dict[Supply, int]  # in the party's units
    animals: Recruit | None = None

    @property
    def order(self) -> Order:
        supplies = SetSupplies(self.amounts.get("food"), self.amounts.get("water"))
        return _WithAnimals(self.animals, supplies) if self.animals else supplies


def a_tenth_more(scenario: Scenario, stock: StockUp, supply: Supply) -> StockUp | None:
    """Return what to try next, or None if more cannot be carried even with more animals.

    One pool is raised from the last try, or else from what it has. An animal is added once no more fits.
    """
    ctx = scenario.after(stock.order).context()
    if amount := _raised(ctx, supply):
        return replace(stock, amounts=stock.amounts | {supply: amount})
    animals = _one_more_animal(scenario.context(), stock.animals)
    return a_tenth_more(scenario, replace(stock, animals=animals), supply) if animals else None


def _raised(ctx: Context, supply: Supply) -> int | None:
    unit = ctx.settings.units.of(supply)
    held = {each: ctx.journey.pool(each).lasting / WHOLE for each in SUPPLIES}
    has, room = unit.convert(held[supply]), least_capacity(ctx)
    if supply == "food":  # the skins will be filled on the way
        fits = room - weight_of(ctx, 0, max(held["water"], ctx.living.carries))
    else:
        gallon = weight_of(ctx, 0, 1)
        fits = (room - held["food"]) / gallon if gallon else math.inf
    amount = math.floor(min(max(has, len(ctx.living.members)) * 1.1 + 1, unit.convert(fits) + 1e-9))
    return amount if amount > has + 1e-6 else None


def _one_more_animal(ctx: Context, so_far: Recruit | None) -> Recruit | None:
    terrains, members = ctx.rules.tables.terrains, ctx.journey.members
    stats = CAMEL if any(terrains[ground.terrain].parching for ground in grounds_ahead(ctx)) else MULE
    # Several are numbered, so they can join one who has the bare name already.
    least = 2 if any(member.name.casefold() == str(stats.name).casefold() for member in members) else 1
    count = so_far.count + 1 if so_far else least
    return Recruit(stats, count=count) if count <= min(MOST_ANIMALS, MOST_MEMBERS - len(members)) else None
