"""Travel pace, under the rule sets that have it: slow, normal or fast, whatever the walkers' speed."""

from dataclasses import dataclass
from typing import Literal

from bot.rules.clock import HOUR
from bot.rules.context import Context
from bot.rules.context.aids import OPEN_GROUND, aided_speed
from bot.rules.facts import PACES, PaceName
from bot.rules.rulebook.schema.rule_sets import Paces, TravelPace
from bot.rules.state import Ground

Hindrance = Literal["terrain", "slowed", "foraging"]


@dataclass(slots=True)
class Going:
    """The pace that a party keeps, why it is not the one chosen, and what multiplies its miles."""

    name: PaceName
    pace: TravelPace
    held_by: Hindrance | None
    speed: float


def going(ctx: Context, ground: Ground | None = None) -> Going | None:
    """Return how the party goes now, or would go when fit over some `ground`. Afloat there is no pace."""
    paces, journey, tables = ctx.rules.paces, ctx.journey, ctx.rules.tables
    if paces is None:
        return None
    slowed, foraging = (False, False) if ground else (ctx.marchers.slowed, journey.foraging > 0)
    ground = ground or journey.ground
    if ctx.rules.is_afloat(ground):
        return None
    greatest, speed = _allowed_by_terrain(ctx, paces, ground)
    limits: dict[Hindrance, int] = {"terrain": greatest}
    if slowed and paces.capped:
        limits["slowed"] = 0
    elif slowed:
        speed *= tables.travel.slowed_speed
    if foraging:
        limits["foraging"] = max(
            (step for step, name in enumerate(PACES) if paces.named(name).allows_foraging), default=0
        )
    chosen, held_by = PACES.index(journey.pace), min(limits, key=limits.__getitem__)
    name = PACES[min(chosen, limits[held_by])]
    return Going(name, paces.named(name), None if name == journey.pace else held_by, speed)


def _allowed_by_terrain(ctx: Context, paces: Paces, ground: Ground) -> tuple[int, float]:
    """Return the greatest pace over some ground, as an index, and what multiplies its miles."""
    tables, fastest = ctx.rules.tables, len(PACES) - 1
    terrain = tables.terrains[ground.terrain]
    footing = tables.terrains["road"] if ground.road else terrain
    aided = aided_speed(ctx, ground)
    if terrain.greatest_pace is None:  # a house terrain that has only a speed
        return fastest, max(footing.speed, aided)
    if not paces.capped:
        return fastest, max(tables.travel.slowed_speed if footing.difficult else 1, aided)
    if aided >= OPEN_GROUND:
        return fastest, aided
    steps_up = ground.road or aided > terrain.speed
    return min(fastest, PACES.index(terrain.greatest_pace) + steps_up), 1


def miles_an_hour(ctx: Context, how: Going, *, forced: bool = False) -> float:
    """Return the speed in the day's walking hours, or in a `forced` hour after them."""
    mph = how.pace.forced_mph if forced else how.pace.miles * HOUR / ctx.rules.tables.travel.walking_day
    return mph * how.speed


def miles_a_day(ctx: Context, how: Going) -> float:
    return miles_an_hour(ctx, how) * ctx.rules.tables.travel.walking_day / HOUR


def on_the_move(ctx: Context) -> bool:
    """Return whether the party is travelling, or is just setting out. A pace does nothing in camp."""
    return not ctx.journey.resting_for or ctx.journey.period_left == ctx.period
