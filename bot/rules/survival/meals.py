"""Who is served from the pools as time passes, and what going short does to them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.clock import DAY, NEVER
from bot.rules.context import Context
from bot.rules.context.exhaustion import free_levels
from bot.rules.context.members import can_graze, daily_need
from bot.rules.context.surroundings import Surroundings
from bot.rules.events.journey import PoolEmptied
from bot.rules.events.members import AteRation, Underfed, WentBackToFull
from bot.rules.facts import Supply
from bot.rules.rulebook import Ordeal
from bot.rules.rulebook.schema.harm import ShortRations
from bot.rules.state import FULL, WHOLE, Member, Pool
from bot.rules.survival.checks import end_quiet_days
from bot.rules.survival.harm import tire
from bot.rules.survival.ordeals import Pressure, relieve, run_clocks, seconds_of_grace
from bot.rules.survival.providing import is_about_to_be_made
from bot.rules.survival.supplies import fill_skins, kept_for_people, provided_for


@dataclass(slots=True)
class Meal:
    """How one pool is being shared out, and the seconds for which that holds."""

    supply: Supply
    pool: Pool
    rate: int = 0  # taken from the pool each second
    holds_for: int = NEVER
    floor: int = 0  # what is kept for the people, while animals are served
    unserved: Sequence[Member] = ()
    short: Sequence[Member] = ()
    weakening: Sequence[Member] = ()  # those of them whose clocks run
    pace: float = 0  # of those clocks
    recovering: Sequence[Member] = ()  # on full rations, with a clock to reset
    pressure: Pressure | None = None  # on those who are short, where the rule has its own for short rations


def serve(ctx: Context, here: Surroundings) -> list[Meal]:
    """Fill the skins and relieve the deprived, as far as can be done here, and share out each pool."""
    if here.watered:
        fill_skins(ctx)
    journey, anyone_deprived = ctx.journey, not ctx.all_fed and relieve_the_deprived(ctx, here)
    meals = [Meal("food", journey.food)]
    if not here.watered:
        meals.append(Meal("water", journey.water))
    for meal in meals:
        served = _share(ctx, here, meal)
        if served and meal.pool.ration < FULL:
            _serve_less(ctx, here, meal, served)
        elif anyone_deprived:
            _note_who_recovers(ctx, meal, served)
        if meal.short or meal.unserved:
            ctx.all_fed = False
        if meal.rate:
            meal.holds_for = min(meal.holds_for, -((meal.floor - meal.pool.amount) // meal.rate))
    return meals


def _share(ctx: Context, here: Surroundings, meal: Meal) -> list[Member]:
    """Work out what full rations take from a pool and who gets nothing, and return who is served."""
    served: list[Member] = []
    kept, dry_for = 0, ctx.journey.now - ctx.journey.watered_at
    for group in ctx.living.ration_groups(meal.supply, here.hot_day):
        if provided_for(group, here, dry_for):
            if not here.watered:
                meal.holds_for = min(meal.holds_for, group.reserve - dry_for)
            continue
        # People come first: animals are served only while a day's ration for the people is left.
        least = kept * FULL * DAY if group.animals else 0
        if meal.pool.amount > least:
            served += group.members
            meal.rate += group.need * FULL
            meal.floor = least
        else:
            meal.unserved = [*meal.unserved, *group.members]
        if not group.animals:
            kept += group.need
    return served


def _serve_less(ctx: Context, here: Surroundings, meal: Meal, served: list[Member]) -> None:
    if rule := ctx.rules.want[meal.supply].rule.short_rations:
        _serve_short(ctx, meal, served, rule)
    else:
        _cut_rations(ctx, here, meal, served)


def _note_who_recovers(ctx: Context, meal: Meal, served: list[Member]) -> None:
    want = ctx.rules.want[meal.supply]
    meal.recovering = [member for member in served if want.id in member.body.clocks]
    for member in meal.recovering:
        left = _seconds_to_reset(want, member) - member.body.fed_for.get(want.id, 0)
        meal.holds_for = min(meal.holds_for, max(1, left))


def _seconds_to_reset(want: Ordeal, member: Member) -> int:
    """Return how long full rations take to reset a clock: a day, or the part of one that does no harm."""
    rule = want.rule.short_rations
    if rule is None or rule.add_up or want.id in member.body.exhaustion:
        return DAY
    return DAY * min(FULL, max(rule.none_below, rule.save_below)) // FULL


def _end_want(member: Member, want: Ordeal) -> None:
    relieve(member, want)
    free_levels(member, want.id)


def _serve_short(ctx: Context, meal: Meal, served: list[Member], rule: ShortRations) -> None:
    """Serve everyone the short ration, and put them under whatever the rule says that it brings."""
    ordeal, ration = ctx.rules.want[meal.supply], meal.pool.ration
    meal.short, meal.rate = served, meal.rate * ration // FULL
    for member in served:  # with a clock, what want has done stays until a full day's ration
        member.body.clocks.setdefault(ordeal.id, 0)
    if ration < rule.none_below:
        meal.pressure = ordeal, served, 1
    elif ordeal.short and ration < rule.save_below:
        meal.pressure = ordeal.short, served, 1
    elif rule.add_up:
        meal.pressure = ordeal, served, 1 - ration / FULL


def _cut_rations(ctx: Context, here: Surroundings, meal: Meal, served: list[Member]) -> None:
    """Serve short rations to those who have grace left. The others are served in full."""
    rules, supply = ctx.rules, meal.supply
    ordeal, cut = rules.want[supply], FULL - meal.pool.ration
    meal.short = [member for member in served if seconds_of_grace(ordeal, member)]
    if not meal.short:
        return
    saved = cut * sum(daily_need(member, supply, rules, here.hot_day) for member in meal.short)
    # The clocks run at half the shortfall. They run slower if what is saved would not buy that much time
    # on a day of the greatest need, or else rationing could bring a check sooner.
    greatest = FULL * sum(group.need for group in ctx.living.ration_groups(supply, True))
    meal.pace = saved / max(2 * meal.rate, greatest)
    meal.rate -= saved
    # A hot day can cut the animals off at once, whatever was saved. So they pay in fatigue alone.
    meal.weakening = [member for member in meal.short if not member.is_animal]
    if meal.weakening:
        grace = min(seconds_of_grace(ordeal, member) for member in meal.weakening)
        meal.holds_for = min(meal.holds_for, max(1, math.ceil(grace / meal.pace - 1e-6)))


def eat(ctx: Context, meals: list[Meal], seconds: int) -> None:
    """Take some seconds of each meal from its pool. The clocks of the unserved run as other ordeals' do."""
    if not (ctx.all_fed or ctx.rules.exhaustion):  # or else no fatigue points can come or go
        _weigh_rations(ctx, meals, seconds)
    for meal in meals:
        if meal.short or meal.unserved or meal.recovering:
            _note_want(ctx, meal, seconds)
        if meal.rate:
            pool = meal.pool
            pool.take(meal.rate * seconds)
            if pool.amount <= meal.floor and not is_about_to_be_made(ctx, meal.supply):
                ctx.emit(PoolEmptied(meal.supply, for_animals=pool.amount > 0))
                end_quiet_days(ctx)


def _note_want(ctx: Context, meal: Meal, seconds: int) -> None:
    """Count some seconds against those who go short, and in favour of those who are making up for it."""
    ordeal = ctx.rules.want[meal.supply]
    if meal.weakening:
        run_clocks(ordeal, meal.weakening, seconds * meal.pace)
        for member in meal.weakening:
            if not seconds_of_grace(ordeal, member):
                ctx.emit(WentBackToFull(member.id, member.name, meal.supply))
    for member in (*meal.short, *meal.unserved):
        member.body.fed_for.pop(ordeal.id, None)
    for member in meal.recovering:
        fed_for = member.body.fed_for
        fed_for[ordeal.id] = fed_for.get(ordeal.id, 0) + seconds
        if fed_for[ordeal.id] >= _seconds_to_reset(ordeal, member):
            _end_want(member, ordeal)


def _weigh_rations(ctx: Context, meals: list[Meal], seconds: int) -> None:
    """Count time on short rations against each member, and time on full ones in their favour."""
    short = {member.id for meal in meals for member in meal.short}
    for member in ctx.living.members:
        body = member.body
        if member.id in short:
            body.underfed += seconds
        elif (body.lean_days or body.underfed) and _eats_in_full(member, meals):
            body.underfed = max(body.underfed - seconds, -DAY if body.lean_days else 0)


def _eats_in_full(member: Member, meals: list[Meal]) -> bool:
    unserved = any(other is member for meal in meals for other in meal.unserved)
    return not unserved and all(meal.pool.ration == FULL for meal in meals)


def count_lean_days(ctx: Context, member: Member) -> None:
    """Each day on short rations adds a fatigue point that rest does not clear. A day on full ones does."""
    body = member.body
    if body.underfed >= DAY:
        body.underfed, body.lean_days = body.underfed - DAY, body.lean_days + 1
        ctx.emit(Underfed(member.id, member.name, body.lean_days))
        tire(ctx, member)
    elif body.underfed <= -DAY and body.lean_days:
        body.underfed, body.lean_days = 0, body.lean_days - 1
        ctx.harm.set_tiredness(member, max(0, ctx.harm.health(member).fatigue - 1))
        ctx.health_changed()


def relieve_the_deprived(ctx: Context, here: Surroundings) -> bool:
    """Reset the clocks that can be reset at once, the worst off first, and return whether any ran."""
    want, all_fed = ctx.rules.want, True
    hunger, thirst = want["food"].id, want["water"].id
    for member in ctx.living.members:
        body = member.body
        if hunger in body.clocks or thirst in body.clocks:
            for supply in want:
                _relieve_want(ctx, here, supply)
            return True
        all_fed = all_fed and not (body.lean_days or body.underfed)
    ctx.all_fed = all_fed
    return False


def _relieve_want(ctx: Context, here: Surroundings, supply: Supply) -> None:
    ordeal, pool = ctx.rules.want[supply], ctx.journey.pool(supply)
    id, in_need, overdue = ordeal.id, ctx.living.in_need_of(supply), []
    for member in ctx.living.members:
        if id in member.body.clocks:
            free = here.watered if supply == "water" else here.grazing and can_graze(member, ctx.rules)
            if free or member.id not in in_need:
                _end_want(member, ordeal)
            elif id in member.body.counts:
                overdue.append(member)
    kept_short = ordeal.rule.short_rations and pool.ration < FULL
    if overdue and pool.amount and not kept_short:
        for member in sorted(overdue, key=lambda member: (member.is_animal, -member.body.clocks[id])):
            _take_a_days_ration(ctx, here, member, supply)


def _take_a_days_ration(ctx: Context, here: Surroundings, member: Member, supply: Supply) -> None:
    pool = ctx.journey.pool(supply)
    ration = daily_need(member, supply, ctx.rules, here.hot_day) * FULL * DAY
    kept = kept_for_people(ctx, here, supply) if member.is_animal else 0
    if pool.amount - ration >= kept:
        pool.take(ration)
        _end_want(member, ctx.rules.want[supply])
        ctx.emit(AteRation(member.id, member.name, supply, ration / WHOLE))
