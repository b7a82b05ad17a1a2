"""Standing orders: what a party does while the GM is not there to say."""

from bot.rules.context import Context
from bot.rules.context.aids import sheltered
from bot.rules.context.surroundings import Surroundings
from bot.rules.events.journey import Activity, RationSet
from bot.rules.facts import SUPPLIES
from bot.rules.state import FULL, Member
from bot.rules.survival import foraging
from bot.rules.survival.exposure import air_ordeal_here, terrain_ordeals
from bot.rules.survival.providing import daily_draw

DANGEROUS = 2  # ranks: Severe or worse


def concern_the_supplies(ctx: Context) -> bool:
    """Return whether there is a standing order about food and water, or a cut of its own to undo."""
    settings, journey = ctx.settings, ctx.journey
    cut = journey.food.cut_by_orders or journey.water.cut_by_orders
    return bool(settings.ration_below or settings.forage_below or cut)


def mind_the_supplies(ctx: Context, here: Surroundings) -> None:
    """Cut or restore rations, and send out foragers, by the days that each pool will last."""
    settings = ctx.settings
    for supply in SUPPLIES:
        pool, day = ctx.journey.pool(supply), daily_draw(ctx, here, supply)
        if supply == "water" and here.watered:
            day = 0
        low = pool.amount < day * settings.ration_below
        if low and pool.ration == FULL:
            pool.ration, pool.cut_by_orders = ctx.rules.tables.supplies.short_ration, True
            ctx.emit(RationSet(supply, pool.ration, by_standing_orders=True))
        elif not low and pool.cut_by_orders:
            pool.ration, pool.cut_by_orders = FULL, False
            ctx.emit(RationSet(supply, FULL, by_standing_orders=True))
        for member in ctx.marchers.able:
            if pool.amount >= day * settings.forage_below:
                break
            method = "water" if supply == "water" else foraging.best_method(member)
            safe = method == "water" or not foraging.could_drop(ctx, member)
            if safe and foraging.obstacle(ctx, member, method) is None:
                foraging.forage(ctx, member, method, "auto")


def reason_to_wait(ctx: Context, here: Surroundings) -> Activity | None:
    """Return why the party stays put instead of travelling, if it does."""
    settings = ctx.settings
    if settings.shelter_from_weather:
        if here.wind.storm and not here.terrain.at_sea:
            return "sheltering"
        if abs(here.rank.danger) >= DANGEROUS and (settings.tents or sheltered(ctx)):
            ordeal = air_ordeal_here(ctx, here.rank, here.sky)
            if ordeal and ctx.living.open_to(ordeal.id):
                return "sheltering"
    if settings.rest_when_exhausted and not here.vessel:
        for member in ctx.marchers.ailing:
            if member.body.stage and _rest_would_help(ctx, here, member):
                return "resting"
    return None


def _rest_would_help(ctx: Context, here: Surroundings, member: Member) -> bool:
    """Return whether a member is exhausted only by what would heal in camp. Want gets worse for waiting."""
    body, rules = member.body, ctx.rules
    in_camp = rules.rank(here.temperature, rules.tables.weather.tents_ease if ctx.settings.tents else 0)
    exposure = air_ordeal_here(ctx, in_camp, here.sky)
    stuck = [id for id in rules.supply_of if id in body.clocks]
    stuck += [ordeal.id for ordeal in terrain_ordeals(ctx)]
    if exposure and exposure.id not in rules.guards(member.tags).negates and member.id not in sheltered(ctx):
        stuck.append(exposure.id)
    return ctx.harm.rest_would_help(member, stuck)
