"""Falls, foraging and supplies."""

from dataclasses import dataclass

from bot.rules.bounds import MOST_SUPPLIES
from bot.rules.context import Context
from bot.rules.context.names import means_all
from bot.rules.context.roster import choose
from bot.rules.context.surroundings import surroundings
from bot.rules.engine import Order
from bot.rules.events.journey import FallOrdered, Occurred, PoolSet, RationSet, SuppliesForaged
from bot.rules.facts import Supply
from bot.rules.forecast.provisions import enough_for
from bot.rules.refusal import Refusal
from bot.rules.state import WHOLE, Member
from bot.rules.survival import foraging, harm


@dataclass(frozen=True)
class Fall(Order):
    label = "order a fall"
    feet: int
    who: str | None = None

    def apply(self, ctx: Context) -> None:
        members = choose(ctx, self.who)
        ctx.emit(FallOrdered(self.feet))
        for member in members:
            harm.fall(ctx, member, self.feet)
            harm.announce(ctx, member)


@dataclass(frozen=True)
class Forage(Order):
    label, gm_only = "forage", False
    method: foraging.Method
    who: str | None = None
    face: int | None = None

    def foragers(self, ctx: Context) -> list[Member]:
        """Return those of the chosen who can go. Of `all`, the frail stay behind."""
        members = choose(ctx, self.who)
        able = [member for member in members if foraging.obstacle(ctx, member, self.method) is None]
        if not able:
            raise Refusal(foraging.obstacle(ctx, members[0], self.method))
        if means_all(self.who) and self.method != "water":
            able = [member for member in able if not foraging.could_drop(ctx, member)]
            if not able:
                raise Refusal("One failure could drop any of them. To send someone anyway, name them.")
        if self.face and len(able) > 1:
            raise Refusal("One die is one member's roll. Name one forager.")
        return able

    def apply(self, ctx: Context) -> None:
        supply = foraging.supply_of(self.method)
        pool = ctx.journey.pool(supply)
        before = pool.amount
        with ctx.rolling():
            for member in (members := self.foragers(ctx)):
                foraging.forage(ctx, member, self.method, "physical" if self.face else "player", self.face)
        if len(members) > 1:
            ctx.emit(SuppliesForaged(supply, (pool.amount - before) / WHOLE))
        if not ctx.rules.paces:
            ctx.emit(Occurred("foraging-slows"))


@dataclass(frozen=True)
class SetSupplies(Order):
    """Set the pools or add to them, in the party's units, and set the percentage of a ration served."""

    label = "set supplies"
    food: float | None = None
    water: float | None = None
    add: bool = False
    food_ration: int | None = None
    water_ration: int | None = None
    days: int | None = None  # instead of amounts
    keeping: bool = False  # the amounts are of what keeps, and whatever will lapse stays on top of them

    def apply(self, ctx: Context) -> None:
        if self.days and (self.food, self.water) != (None, None):
            raise Refusal("Give days, or amounts of food and water, not both.")
        self._set(ctx, "food", self.food, self.food_ration)
        self._set(ctx, "water", self.water, self.water_ration)
        not_full = ctx.journey.water.amount < ctx.living.carries * WHOLE
        if self.water is not None and not_full and surroundings(ctx).watered:
            ctx.emit(Occurred("skins-will-refill"))

    def _set(self, ctx: Context, supply: Supply, typed: float | None, ration: int | None) -> None:
        pool, unit = ctx.journey.pool(supply), ctx.settings.units.of(supply)
        if self.days:
            typed = unit.convert(enough_for(ctx, supply, self.days))
        if typed is not None:
            amount = round(unit.read(typed) * WHOLE)
            if self.add:
                amount += pool.amount
            elif self.keeping:
                amount += pool.amount - pool.lasting
            if not 0 <= amount <= MOST_SUPPLIES * WHOLE:
                raise Refusal(
                    f"{supply.capitalize()} must come to between 0 and {unit.show(MOST_SUPPLIES)}, "
                    f"and there is {unit.show(pool.amount / WHOLE)} now."
                )
            ctx.emit(PoolSet(supply, pool.amount / WHOLE, amount / WHOLE))
            if self.add:
                pool.take(max(0, pool.amount - amount))
            elif not self.keeping:
                pool.perishables = []  # all of the GM's total keeps
            pool.amount = amount
        if ration is not None:
            pool.ration, pool.cut_by_orders = ration, False
            ctx.emit(RationSet(supply, ration))
