"""The pools of food and water, in exact arithmetic."""

from bot.rules.clock import DAY
from bot.rules.context import Context
from bot.rules.context.aids import purifier
from bot.rules.context.members import RationGroup, daily_need
from bot.rules.context.surroundings import Surroundings, surroundings
from bot.rules.events.aids import SuppliesSaved
from bot.rules.events.journey import SkinsFilled, SuppliesLost
from bot.rules.facts import Supply
from bot.rules.state import FULL, WHOLE, Member
from bot.rules.state.aids import Spoiled


def provided_for(group: RationGroup, here: Surroundings, dry_for: int) -> bool:
    """Return whether these members need nothing from the pool: grazing animals, or camels."""
    return (group.grazers and here.grazing) or dry_for < group.reserve


def _drawing_on(ctx: Context, here: Surroundings, supply: Supply) -> list[RationGroup]:
    dry_for = ctx.journey.now - ctx.journey.watered_at
    groups = ctx.living.ration_groups(supply, here.hot_day)
    return [group for group in groups if not provided_for(group, here, dry_for)]


def daily_use(ctx: Context, here: Surroundings, supply: Supply) -> int:
    """Return what a day on full rations takes from a pool here, with no water at hand to drink."""
    return sum(group.need for group in _drawing_on(ctx, here, supply)) * FULL * DAY


def mean_meal(ctx: Context, here: Surroundings) -> float:
    """Return the pounds of a day's food, on average, for each member who eats from the pool here."""
    eaters = sum(len(group.members) for group in _drawing_on(ctx, here, "food"))
    return daily_use(ctx, here, "food") / WHOLE / eaters if eaters else ctx.rules.tables.supplies.food


def kept_for_people(ctx: Context, here: Surroundings, supply: Supply) -> int:
    """Return a day's full ration for the people, which animals may not have."""
    groups = ctx.living.ration_groups(supply, here.hot_day)
    return sum(group.need for group in groups if not group.animals) * FULL * DAY


def is_out(ctx: Context, supply: Supply) -> bool:
    """Return whether a pool is empty while someone needs it."""
    if ctx.journey.pool(supply).amount:
        return False
    here = surroundings(ctx)
    return not (supply == "water" and here.watered) and daily_use(ctx, here, supply) > 0


def fill_skins(ctx: Context) -> None:
    journey = ctx.journey
    journey.watered_at = journey.now
    if (room := ctx.living.skins - journey.water.lasting) > 0:
        journey.water.amount += room
        ctx.emit(SkinsFilled(room / WHOLE))


def kit(ctx: Context, member: Member) -> tuple[int, int]:
    """Return the food and water that a member brings to the start of a journey."""
    days = ctx.rules.tables.supplies.starting_food_days
    return round(daily_need(member, "food", ctx.rules) * FULL * DAY * days), round(member.carries * WHOLE)


def lose(ctx: Context, share: float) -> None:
    """Take a share of each pool, of what keeps and of what does not alike."""
    lost = []
    for pool in (ctx.journey.food, ctx.journey.water):
        before, lasting = pool.amount, pool.lasting
        for lot in pool.perishables:
            lot.amount -= min(lot.amount, round(lot.amount * share))
        pool.amount = (
            lasting - min(lasting, round(lasting * share)) + sum(lot.amount for lot in pool.perishables)
        )
        lost.append((before - pool.amount) / WHOLE)
    ctx.emit(SuppliesLost(*lost))


def spoil(ctx: Context, share: float) -> None:
    """Lose a share of each pool, unless it is purified now. For a day, a spell can still save it."""
    journey = ctx.journey
    if aid := purifier(ctx):
        ctx.emit(
            SuppliesSaved(aid.name, journey.food.amount * share / WHOLE, journey.water.amount * share / WHOLE)
        )
        return
    food, water = journey.food.lasting, journey.water.lasting
    lose(ctx, share)
    journey.spoiled = Spoiled(food - journey.food.lasting, water - journey.water.lasting, journey.now + DAY)


def restore_spoiled(ctx: Context, by: str) -> None:
    journey = ctx.journey
    spoiled, journey.spoiled = journey.spoiled, None
    if spoiled and spoiled.until > journey.now:
        water = 0 if journey.watered_at > spoiled.until - DAY else spoiled.water  # it has been poured out
        journey.food.amount += spoiled.food
        journey.water.amount += water
        ctx.emit(SuppliesSaved(by, spoiled.food / WHOLE, water / WHOLE))
