"""Food and water that spells, features and gear make, and its lapsing."""

from dataclasses import dataclass

from bot.rules.bounds import MOST_PERISHABLES
from bot.rules.clock import DAY, NEVER, day_of, next_hour
from bot.rules.context import Context
from bot.rules.context.aids import at_work, can_be_cast, is_up
from bot.rules.context.surroundings import Surroundings, surroundings
from bot.rules.context.weather import SNOW_FOR_RAIN
from bot.rules.events.aids import FoodLapsed, RainCaught
from bot.rules.events.forecast import PoolsAboutToChange
from bot.rules.facts import Supply
from bot.rules.rulebook.schema.aids import Aid
from bot.rules.rulebook.schema.travel import Terrain
from bot.rules.state import WHOLE, Journey, Pool
from bot.rules.state.aids import Casting, Perishable
from bot.rules.survival.supplies import daily_use, mean_meal


@dataclass(frozen=True, slots=True)
class Yield:
    """What one aid makes in a day, in the units of a pool."""

    aid: Aid
    food: int
    water: int

    def of(self, supply: Supply) -> int:
        return self.food if supply == "food" else self.water


def is_fertile(terrain: Terrain) -> bool:
    """Return whether an aid that lives off the land can find anything there."""
    return terrain.grazing and not terrain.parching


def _yield_of(ctx: Context, here: Surroundings, aid: Aid, times: float = 1) -> Yield:
    grows_here = is_fertile(here.terrain) and not here.barren
    if aid.from_the_land and not grows_here:
        return Yield(aid, 0, 0)
    need = ctx.rules.tables.supplies
    food = aid.food + aid.feeds * (mean_meal(ctx, here) if aid.any_size else need.food)
    water = aid.water + aid.waters * need.water * (need.hot_water if here.hot_day else 1)
    return Yield(aid, round(food * times * WHOLE), round(water * times * WHOLE))


def spell_yield(ctx: Context, here: Surroundings, casting: Casting) -> Yield:
    spell = ctx.rules.tables.spells[casting.spell]
    return _yield_of(ctx, here, spell, max(1, casting.level) / max(1, spell.level) if spell.grows else 1)


def _gear_yields(ctx: Context, here: Surroundings) -> list[Yield]:
    return [_yield_of(ctx, here, aid) for member, aid in ctx.living.aided if is_up(ctx, member)]


def daily_yields(ctx: Context, here: Surroundings) -> list[Yield]:
    """Return what will be made each day, while the party stays as and where it is."""
    daily = [each for each in ctx.journey.castings if each.daily and can_be_cast(ctx, each)]
    return [*(spell_yield(ctx, here, casting) for casting in daily), *_gear_yields(ctx, here)]


def daily_draw(ctx: Context, here: Surroundings, supply: Supply) -> int:
    """Return what a day on full rations takes from a pool, beyond what is made each day."""
    return max(0, daily_use(ctx, here, supply) - sum(each.of(supply) for each in daily_yields(ctx, here)))


def add(ctx: Context, made: Yield) -> int:
    """Put what was made into the pools. Return the water that the skins cannot hold, which lasts a day."""
    journey = ctx.journey
    if ctx.imagined and (made.food or made.water):
        ctx.emit(PoolsAboutToChange())
    journey.food.amount += made.food
    if made.aid.keeps:
        _keep_until(journey.food, made.food, journey.now + made.aid.keeps)
    spare = max(0, made.water - _room_in_skins(ctx))
    journey.water.amount += made.water
    _keep_until(journey.water, spare, journey.now + DAY)
    return spare


def _room_in_skins(ctx: Context) -> int:
    return max(0, round(ctx.living.carries * WHOLE) - ctx.journey.water.lasting)


def _keep_until(pool: Pool, amount: int, until: int) -> None:
    if not amount:
        return
    lots = pool.perishables
    same = next((lot for lot in lots if lot.until == until), None)
    if same is None and len(lots) < MOST_PERISHABLES:
        pool.perishables = sorted([*lots, Perishable(amount, until)], key=lambda lot: lot.until)
    else:
        (same or lots[-1]).amount += amount


def _castings_due(ctx: Context) -> list[Casting]:
    now = ctx.journey.now
    return [
        each for each in ctx.journey.castings if each.daily and each.until <= now and can_be_cast(ctx, each)
    ]


def _gathered(ctx: Context) -> list[Yield]:
    """Return what features and gear give, if they have yet to give today."""
    if ctx.journey.gathered_until > ctx.journey.now or not ctx.living.provides:
        return []
    return [made for made in _gear_yields(ctx, surroundings(ctx)) if made.food or made.water]


def is_about_to_be_made(ctx: Context, supply: Supply) -> bool:
    spells = [spell_yield(ctx, surroundings(ctx), casting) for casting in _castings_due(ctx)]
    return any(made.of(supply) for made in (*spells, *_gathered(ctx)))


def is_at_work(ctx: Context) -> bool:
    """Return whether anything here could apply, so that most parties skip all of it."""
    journey = ctx.journey
    return bool(
        ctx.living.provides or journey.castings or journey.food.perishables or journey.water.perishables
    )


def renew(ctx: Context) -> None:
    """Cast the daily spells that are due, take in what features and gear give, and let the old lapse."""
    journey = ctx.journey
    ctx.spend(len(journey.castings) + len(ctx.living.aided) / 10)
    if _anything_is_due(ctx):
        _renew(ctx)


def _timed(journey: Journey) -> tuple[Casting | Perishable, ...]:
    return *journey.castings, *journey.food.perishables, *journey.water.perishables


def _anything_is_due(ctx: Context) -> bool:
    journey = ctx.journey
    for each in _timed(journey):
        if each.until <= journey.now:
            return True
    return ctx.living.provides and journey.gathered_until <= journey.now


def _renew(ctx: Context) -> None:
    journey, morning = ctx.journey, next_hour(ctx.journey.now, ctx.settings.set_out)
    journey.castings = [each for each in journey.castings if each.daily or each.until > journey.now]
    for casting in _castings_due(ctx):
        casting.until = morning
        add(ctx, spell_yield(ctx, surroundings(ctx), casting))
    for made in _gathered(ctx):
        journey.gathered_until = morning
        add(ctx, made)
    _lapse(ctx)


def catch_rain(ctx: Context, here: Surroundings) -> None:
    journey, today = ctx.journey, day_of(ctx.journey.now)
    raining = here.sky in SNOW_FOR_RAIN and here.terrain.place != "underground"
    if not raining or here.watered or journey.rain_day == today:
        return
    if caught := min(round(sum(aid.rain_water for _, aid in at_work(ctx)) * WHOLE), _room_in_skins(ctx)):
        journey.rain_day = today
        journey.water.amount += caught
        ctx.emit(RainCaught(caught / WHOLE))


def _lapse(ctx: Context) -> None:
    """Throw out what no longer keeps. It is not told on a morning when more has just been made."""
    journey = ctx.journey
    for pool in (journey.food, journey.water):
        if gone := sum(lot.amount for lot in pool.perishables if lot.until <= journey.now):
            if ctx.imagined:
                ctx.emit(PoolsAboutToChange())
            pool.take(gone)
            if pool is journey.food and not pool.perishables:
                ctx.emit(FoodLapsed(gone / WHOLE))


def seconds_until_change(ctx: Context) -> int:
    """Return the time until a spell ends, or something lapses."""
    journey = ctx.journey
    now = journey.now
    soonest = journey.gathered_until if journey.gathered_until > now else now + NEVER
    for each in _timed(journey):
        if now < each.until < soonest:
            soonest = each.until
    return soonest - now
