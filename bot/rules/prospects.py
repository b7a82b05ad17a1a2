"""How long the pools will last, and when want will start to do harm."""

from dataclasses import dataclass, replace

from bot.rules import ordeals
from bot.rules.clock import DAY, NEVER
from bot.rules.company import THOUSANDTHS
from bot.rules.itinerary import Stage, itinerary
from bot.rules.rulebook import Ordeal
from bot.rules.run import Run
from bot.rules.state import Member, Pool
from bot.rules.supplies import WHOLE, pool_for, serve
from bot.rules.surroundings import Surroundings, has_water, surroundings

FURTHEST = 5 * DAY  # nobody's first check is worked out beyond this


@dataclass(slots=True)
class Prospect:
    """How a pool will last if nothing changes."""

    runs_out: int
    first_harm: list[tuple[int, Member]]  # when each member's ordeal next falls due, soonest first


def prospect(run: Run, here: Surroundings, ordeal: str, fresh: Pool | None = None) -> Prospect:
    """Follow a pool to its end, by the same sharing-out that play uses. A `fresh` one was filled just now."""
    journey, rule = run.journey, run.rules.ordeals[ordeal]
    pool = replace(fresh or pool_for(journey, ordeal))
    watered_at = journey.now if fresh else journey.watered_at
    groups, moment = run.company.mouths(ordeal, here.hot_day), journey.now
    result = Prospect(NEVER, [])
    if ordeal == "thirst" and here.watered:
        return result
    unserved: set[int] = set()
    while moment < NEVER:
        draw = serve(groups, here, pool, moment - watered_at)
        if not pool.amount and draw.short:
            result.runs_out = min(result.runs_out, moment)
        for members, shortfall in draw.short:
            if shortfall == 1 and moment <= journey.now + FURTHEST and members[0].id not in unserved:
                unserved.add(members[0].id)
                gone_short = (moment - journey.now) * (1 - pool.ration / 100)
                result.first_harm += [
                    (moment + _time_left(rule, m, gone_short), m) for m in members if not m.body.spared
                ]
        pool.amount = max(0, pool.amount - draw.rate * draw.holds_for)
        moment += draw.holds_for
    result.first_harm.sort(key=lambda found: found[0])
    return result


def _time_left(ordeal: Ordeal, member: Member, gone_short: float) -> int:
    left = ordeals.seconds_until_due(ordeal, [member], 1)
    if gone_short < left:
        return round(left - gone_short)
    # On short rations, each clock is reset by a full ration just as it falls due.
    whole = ordeal.grace_by_con[member.con] + ordeal.interval
    return round(whole - (gone_short - left) % whole)


def dry_stretches(run: Run, stages: list[Stage]) -> list[list[Stage]]:
    """Return each run of legs that has no water on the way."""
    stretches: list[list[Stage]] = [[]]
    for stage in stages:
        wet = has_water(stage.ground, run.rules)
        if not wet:
            stretches[-1].append(stage)
        if wet or stage.leg.watering:
            stretches.append([])
    return [stretch for stretch in stretches if stretch]


def water_runs_out(run: Run, here: Surroundings, stages: list[Stage]) -> tuple[int, list[Stage]] | None:
    """Return when the water should first run out on the route, and the dry stretch in which it does."""
    journey, terrains = run.journey, run.rules.tables.terrains
    full = round(run.company.carries * WHOLE)
    lasts: dict[tuple[bool, int], int] = {}
    for number, stretch in enumerate(dry_stretches(run, stages)):
        if stretch[0] is stages[0] and not here.watered:
            moment = prospect(run, here, "thirst").runs_out
        else:
            hot = here.hot_day or any(terrains[stage.ground.terrain].parching for stage in stretch)
            amount = max(full, journey.water.amount) if number == 0 else full
            if (hot, amount) not in lasts:
                dry = replace(here, watered=False, hot_day=hot)
                found = prospect(run, dry, "thirst", Pool(amount, journey.water.ration))
                lasts[hot, amount] = found.runs_out - journey.now
            moment = stretch[0].starts + lasts[hot, amount]
        if moment < stretch[-1].ends:
            return moment, stretch
    return None


def enough_for(run: Run, ordeal: str, days: int) -> float:
    """Return the pounds or gallons that so many days take, in the worst country here or on the route."""
    journey, rules = run.journey, run.rules
    here, grounds = surroundings(run), [stage.ground for stage in itinerary(run)]
    dry = not here.watered or not all(has_water(ground, rules) for ground in grounds)
    hot = here.hot_day or any(rules.tables.terrains[ground.terrain].parching for ground in grounds)
    total = 0.0
    for group in run.company.mouths(ordeal, hot):
        reserve = max(0, journey.watered_at + group.reserve - journey.now)
        if dry or not group.animals:
            total += group.need * max(0, days - reserve / DAY)
    return total / THOUSANDTHS
