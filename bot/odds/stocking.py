"""More supplies, and the animals to carry them. No amount is tried that could not be carried."""

import math
from collections import Counter
from dataclasses import dataclass, field, replace

from bot.odds.following import FollowAdvice
from bot.odds.scenario import Scenario
from bot.odds.trial import TooBig, has_gone_short, imagine
from bot.rules.bounds import MOST_MEMBERS
from bot.rules.context import Context
from bot.rules.engine import Order
from bot.rules.facts import SUPPLIES, Supply
from bot.rules.forecast.hauling import DESERT_ANIMAL, PACK_ANIMAL, crosses_desert, least_capacity
from bot.rules.forecast.provisions import held
from bot.rules.orders.members import Enlist, Recruit
from bot.rules.orders.stats import Stats
from bot.rules.orders.survival import SetSupplies
from bot.rules.state import WHOLE
from bot.rules.survival.loads import weight_of

# The search aims high, since it stops at the first amount that looks good enough.
SHORTAGES_ALLOWED = 0.03
SHORTAGES_BY_LUCK = 2  # more than that share, in the first runs
CLEAN_RUNS = 70  # with no shortage in so many, an amount is enough
FIRST_SEED = 2000  # past those on which the answer is then tested
MOST_ANIMALS = 8
MULE = Stats(f"Pack {PACK_ANIMAL}", con=13, max_hp=11)
CAMEL = Stats(f"Pack {DESERT_ANIMAL}", con=14, max_hp=15)


@dataclass(frozen=True, slots=True)
class StockUp:
    amounts: dict[Supply, int]  # in the party's units
    animals: Recruit | None = None

    @property
    def order(self) -> Order:
        supplies = SetSupplies(self.amounts.get("food"), self.amounts.get("water"))
        return FollowAdvice((Enlist((self.animals,)), supplies)) if self.animals else supplies


@dataclass(slots=True)
class StockSearch:
    """How far the search for enough supplies has come. It plays no more than `runs` seeds."""

    runs: int
    # Only the first pool to go counts: a party that thirst has felled then eats all its food too.
    lacking: Supply
    stock: StockUp = field(default_factory=lambda: StockUp({}))
    on_hand: StockUp = field(default_factory=lambda: StockUp({}))  # the most that needs no more animals
    played: int = 0  # seeds
    short: dict[int, Supply] = field(default_factory=dict)  # those of them that go short with this stock
    to_replay: list[int] = field(default_factory=list)  # those that went short with less
    too_heavy: bool = False

    @property
    def is_too_little(self) -> bool:
        """While no seed has ever had enough, one more shortage shows it."""
        if self.short and len(self.short) + len(self.to_replay) == self.played > SHORTAGES_BY_LUCK:
            return True
        allowed = min(self.runs * SHORTAGES_ALLOWED, SHORTAGES_BY_LUCK + self.played * SHORTAGES_ALLOWED)
        return not self.stock.amounts or len(self.short) > allowed

    @property
    def is_over(self) -> bool:
        """Each shortage calls for more runs before an amount is taken to be enough."""
        needed = min(self.runs, CLEAN_RUNS + len(self.short) / SHORTAGES_ALLOWED)
        return self.too_heavy or (self.played >= needed and not (self.to_replay or self.is_too_little))

    def next_seed(self) -> int:
        if self.to_replay:
            return self.to_replay.pop(0)
        self.played += 1
        return FIRST_SEED + self.played - 1

    def raised_to(self, more: StockUp) -> "StockSearch":
        """A seed that had enough needs no second try, unless another animal now shares the supplies."""
        search = StockSearch(self.runs, self.lacking, more, self.on_hand if more.animals else more)
        if more.animals == self.stock.animals:
            search.played, search.to_replay = self.played, [*self.to_replay, *self.short]
        return search

    def given_up(self) -> "StockSearch":
        return replace(self, too_heavy=True)

    def worth_trying(self) -> list[StockUp]:
        """Return what is enough. Failing that, the most that fits with and without more animals may do."""
        stocks = [self.on_hand, self.stock] if self.too_heavy and self.stock.animals else [self.stock]
        return [stock for stock in stocks if stock.amounts]


def commonest(shortages: Counter[Supply]) -> Supply:
    return shortages.most_common(1)[0][0]


def search_on(scenario: Scenario, search: StockSearch, work: float) -> StockSearch:
    """Raise whichever pool tends to run out first, until hardly any journey goes short or no more fits.

    Too little is found out within a few journeys, so climbing costs less than bisecting would. This returns
    after so much work, to be called again.
    """
    while work > 0 and not search.is_over:
        if search.is_too_little:
            lacking = commonest(Counter(search.short.values())) if search.short else search.lacking
            if (more := a_tenth_more(scenario, search.stock, lacking)) is None:
                return search.given_up()
            search = search.raised_to(more)
        stocked = scenario.after(search.stock.order)
        while work > 0 and not (search.is_over or search.is_too_little):
            try:
                trial = imagine(stocked, seed := search.next_seed(), enough=has_gone_short)
            except TooBig:
                return search.given_up()
            if trial.ran_out:
                search.short[seed] = next(iter(trial.ran_out))
            work -= trial.work
    return search


def a_tenth_more(scenario: Scenario, stock: StockUp, supply: Supply) -> StockUp | None:
    """Return what to try next, or None if more cannot be carried even with more animals.

    One pool is raised from the last try, or else from what it has. An animal is added once no more fits.
    """
    ctx = scenario.context(stock.order)
    if amount := _raised(ctx, supply):
        return replace(stock, amounts=stock.amounts | {supply: amount})
    if (animals := _one_more_animal(scenario.context(), stock.animals)) is None:
        return None
    # Animals may bring supplies of their own, and no advice is to throw those away.
    joined = scenario.context(Enlist((animals,)))
    amounts = {each: amount for each, amount in stock.amounts.items() if amount > held(joined, each)}
    return a_tenth_more(scenario, StockUp(amounts, animals), supply)


def _raised(ctx: Context, supply: Supply) -> int | None:
    unit = ctx.settings.units.of(supply)
    stored = {each: ctx.journey.pool(each).lasting / WHOLE for each in SUPPLIES}
    has, room = held(ctx, supply), least_capacity(ctx)
    if supply == "food":  # the skins will be filled on the way
        fits = room - weight_of(ctx, 0, max(stored["water"], ctx.living.carries))
    else:
        gallon = weight_of(ctx, 0, 1)
        fits = (room - stored["food"]) / gallon if gallon else math.inf
    amount = math.floor(min(max(has, len(ctx.living.members)) * 1.1 + 1, unit.convert(fits) + 1e-9))
    return amount if amount > has + 1e-6 else None


def _one_more_animal(ctx: Context, so_far: Recruit | None) -> Recruit | None:
    stats, members = CAMEL if crosses_desert(ctx) else MULE, ctx.journey.members
    # Several are numbered, so they can join one who has the bare name already.
    least = 2 if any(member.name.casefold() == str(stats.name).casefold() for member in members) else 1
    count = so_far.count + 1 if so_far else least
    return Recruit(stats, count=count) if count <= min(MOST_ANIMALS, MOST_MEMBERS - len(members)) else None
