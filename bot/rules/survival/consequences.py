"""What follows from a failed check, or from an ordeal that allows none."""

from bot.rules.context import Context
from bot.rules.context.harm_model import COLLAPSED, death_threshold
from bot.rules.context.vehicles import vessel_of
from bot.rules.context.weather import FREEZING
from bot.rules.dice import Amount
from bot.rules.events.forecast import OrdealForeseen
from bot.rules.events.journey import Capsized, StayedUpright
from bot.rules.events.members import (
    Fell,
    KeptStanding,
    MemberChange,
    PulledUnder,
    Rolled,
    Roller,
)
from bot.rules.facts import Cause, Challenge, Consequences, Effect
from bot.rules.prompts import Check
from bot.rules.rulebook import Ordeal
from bot.rules.state import Member
from bot.rules.survival import checks
from bot.rules.survival.blind import BlindCheck, resolve_blind
from bot.rules.survival.challenges import ordeal_challenge, ordeal_stakes
from bot.rules.survival.harm import afflict, announce_staggering, exhaust, fall, hurt, tire, unprotected
from bot.rules.survival.ordeals import breathe_again
from bot.rules.survival.supplies import lose, spoil

_NOTHING = Consequences()


def resolve(ctx: Context, member: Member, check: Check, by: Roller, face: int | None = None) -> Rolled:
    """Roll a check and apply what follows from it."""
    rolled = checks.roll(ctx, member, check, by, face)
    if isinstance(check, BlindCheck):
        resolve_blind(ctx, member, check, by, rolled)
        return rolled
    ctx.emit(rolled)
    stakes = check.challenge.stakes
    if rolled.passed:
        return rolled
    if stakes.on_miss_by <= 1 or rolled.target - rolled.total >= stakes.on_miss_by:
        suffer(ctx, member, check.challenge.cause, stakes)
    elif stakes.capsize:
        ctx.emit(StayedUpright(vessel_of(ctx)))
    return rolled


def suffer(ctx: Context, member: Member, cause: Cause, stakes: Consequences) -> None:
    journey = ctx.journey
    unhurt = not (member.body.wounds or ctx.harm.sources(member))
    if stakes.damage:
        _take_damage(ctx, member, cause, stakes.damage, stakes.subdual)
    if stakes.exhaustion:
        again = ctx.harm.sources(member) and stakes.if_exhausted
        exhaust(ctx, member, again or stakes.exhaustion, cause)
    if stakes.drowning:
        _drown(ctx, member, cause)
    if stakes.suffocation:
        _suffocate(ctx, member, cause, stakes.suffocation)
    if stakes.rounds_under:
        _pull_under(ctx, member, ctx.total(member.id, "rounds under", stakes.rounds_under))
    if stakes.current_damage:
        hurt(ctx, member, stakes.current_damage, cause, subdual_as=ctx.rules.the("walking").id)
    if stakes.fall_steps:
        feet = ctx.total(member.id, "drop", stakes.fall_steps) * ctx.rules.falling.every_feet
        ctx.emit(Fell(member.id, member.name, feet))
        fall(ctx, member, feet)
    for condition in stakes.conditions:
        afflict(ctx, member, condition)
    if stakes.delay:
        _delay(ctx, Effect(cause, journey.now + stakes.delay, speed=0))
    if stakes.spoilage:
        spoil(ctx, stakes.spoilage)
    if stakes.off_course is not None:
        until = journey.now + (journey.period_left or ctx.period)
        journey.effects.append(Effect(cause, until, speed=stakes.off_course))
    if stakes.capsize:
        _capsize(ctx)
    if unhurt and stakes.spares_the_unhurt and ctx.harm.stage(member) == COLLAPSED:
        ctx.harm.keep_standing(member)
        ctx.emit(KeptStanding(member.id, member.name, member.hp))
        announce_staggering(ctx, member)
    if stakes.fatigue:
        tire(ctx, member)


def fall_due(ctx: Context, ordeal: Ordeal, member: Member, number: int) -> Challenge | None:
    """Return the check that an ordeal calls for, or deal its harm if the member gets none."""
    if ordeal.rule.tires and number == 1:
        tire(ctx, member)
    helpless = member.body.rounds_drowned if ordeal.rule.drowns else ctx.harm.is_helpless(member)
    challenge = None if helpless else ordeal_challenge(ctx.rules, ordeal, number)
    if ctx.calm:
        _foresee(ctx, ordeal, member, _NOTHING if challenge else ordeal_stakes(ctx.rules, ordeal, number))
        return None
    if challenge:
        return challenge
    suffer(ctx, member, ordeal.cause, ordeal_stakes(ctx.rules, ordeal, number))
    checks.end_quiet_days(ctx)
    return None


def _foresee(ctx: Context, ordeal: Ordeal, member: Member, certain: Consequences) -> None:
    """Apply what an ordeal is certain to do to a calm journey, apart from its harm, which takes dice."""
    ctx.spend(1)
    ctx.emit(OrdealForeseen(member.id, ordeal.id, certain.harms))
    supply = ctx.rules.supply_of.get(ordeal.id)
    still_runs = ordeal.id in member.body.clocks  # the marching day may have ended in the same second
    if certain.delay or certain.spoilage:
        suffer(ctx, member, ordeal.cause, Consequences(delay=certain.delay, spoilage=certain.spoilage))
    elif still_runs and ctx.marchers.all_well and not (supply and ctx.journey.pool(supply).amount):
        # Its later checks could neither end a rest nor bring a full ration, so they need not be played.
        member.body.suspended.add(ordeal.id)


def _take_damage(ctx: Context, member: Member, cause: Cause, amount: Amount, subdual: bool) -> None:
    """To the collapsed, only an effort's damage stays subdual."""
    subdual = subdual and (cause.threat in ctx.rules.efforts or ctx.harm.stage(member) != COLLAPSED)
    hurt(ctx, member, amount, cause, cause.threat if subdual else None)


def _delay(ctx: Context, delay: Effect) -> None:
    """Hold the party up. This takes the place of the shorter delays of its cause, so that none pile up."""
    journey = ctx.journey
    others = [e for e in journey.effects if e != Effect(delay.cause, min(e.until, delay.until), speed=0)]
    journey.effects = [*others, delay]
    ctx.spend(len(journey.effects))


def _drown(ctx: Context, member: Member, cause: Cause) -> None:
    body = member.body
    in_water = cause.threat != ctx.rules.the("no-air").id
    steps: list[tuple[int, MemberChange]] = [
        (0, "breathed-water" if in_water else "out-of-breath"),
        (-1, "dying"),
        (death_threshold(member, ctx.rules), "drowned" if in_water else "suffocated"),
    ]
    hp, change = steps[min(body.rounds_drowned, 2)]
    body.rounds_drowned += 1
    body.wounds = max(body.wounds, member.max_hp - hp)
    ctx.harm.fit_hit_points(member)
    body.last_harm = cause
    ctx.emit_change(member, change)
    ctx.health_changed()


def _suffocate(ctx: Context, member: Member, cause: Cause, seconds: int) -> None:
    ordeal = ctx.rules.bad_air
    for number in range(1, seconds // ordeal.interval + 1):
        if damage := ordeal_stakes(ctx.rules, ordeal, number).damage:
            hurt(ctx, member, damage, cause)


def _pull_under(ctx: Context, member: Member, rounds: int) -> None:
    """Put a member through a few rounds under water at once, too briefly for the party's clock to move."""
    ordeal = ctx.rules.the("under-water")
    ctx.emit(PulledUnder(member.id, member.name, rounds))
    if not unprotected(ctx, [member], ordeal.cause):
        return
    breath = ordeal.grace_by_con[member.con] // ordeal.interval
    for number in range(1, rounds - breath + 1):
        if challenge := fall_due(ctx, ordeal, member, number):
            resolve(ctx, member, checks.check_for(ctx, member, challenge), "auto")
        if member.hp <= 0 or ctx.harm.is_deadly(member):
            break  # their companions pull them out
    if ordeal.id not in member.body.scenes:
        breathe_again(ctx, member, ordeal)


def _capsize(ctx: Context) -> None:
    """Put everyone in the water until the GM ends the scene. Open water is at the day's mean."""
    tables, journey = ctx.rules.tables, ctx.journey
    temperature = max(FREEZING, (ctx.weather.low + ctx.weather.high) // 2)
    ctx.emit(Capsized(vessel_of(ctx), temperature))
    lose(ctx, tables.travel.capsize_loss)
    cold_water = ctx.rules.the("cold-water")
    for member in ctx.living.members:
        member.body.scenes[cold_water.id] = temperature
    journey.task = None
    ctx.stop_clock("capsized", overrides=True)
    if current := next((hazard for hazard in tables.hazards if hazard.failure.submerge), None):
        checks.ask_for_hazard(ctx, current)
