"""What happens to members outside the bot, and the GM's word on how they are."""

from dataclasses import dataclass

from bot.rules.clock import HOUR
from bot.rules.context import Context
from bot.rules.context.harm_model import death_threshold
from bot.rules.context.roster import choose, gm_once_begun, require_gm
from bot.rules.dice import Amount
from bot.rules.engine import Order
from bot.rules.events.members import ClockSet, Healed, Revived, TrackSet
from bot.rules.refusal import Refusal
from bot.rules.rulebook import SICK, Ordeal
from bot.rules.state import Member
from bot.rules.survival import harm, ordeals
from bot.rules.survival.challenges import condition
from bot.rules.survival.death import leave_ruling_to_gm
from bot.rules.survival.healing import exposures_now, heal_wounds
from bot.rules.words import find, listed

ONLY_EXHAUSTION = (
    "These rules count only hit points and exhaustion. Use /survival damage with an amount alone, "
    "or /survival condition with exhaustion."
)


@dataclass(frozen=True)
class RecordDamage(Order):
    label, gm_only = "deal damage", False
    points: int
    who: str | None = None
    subdual: bool = False

    def apply(self, ctx: Context) -> None:
        if self.subdual and ctx.rules.exhaustion:
            raise Refusal(ONLY_EXHAUSTION)
        source = harm.INJURY.threat if self.subdual else None
        for member in choose(ctx, self.who):
            harm.hurt(ctx, member, Amount(0, 1, self.points), harm.INJURY, source)


@dataclass(frozen=True)
class Heal(Order):
    """Restore hit points, and as much subdual damage.

    It leaves the subdual damage of hunger and thirst, and the harm of heat or cold that is still there.
    """

    label, gm_only = "heal", False
    points: int
    who: str | None = None

    def apply(self, ctx: Context) -> None:
        members = choose(ctx, self.who)
        if not any(member.body.wounds or ctx.harm.health(member).subdual for member in members):
            raise Refusal(f"There is nothing to heal for {listed([member.name for member in members])}.")
        for member in members:
            leave_ruling_to_gm(ctx, member)
            body = member.body
            if ctx.rules.edition.heals_from_zero:
                body.wounds = min(body.wounds, member.max_hp)
            exposures = exposures_now(ctx, member)
            healed = heal_wounds(ctx, member, self.points, exposures)
            sources = sorted(set(ctx.harm.sources(member)) - exposures - ctx.rules.supply_of.keys())
            eased = ctx.harm.heal(member, self.points, sources)
            event = Healed(member.id, member.name, healed, eased, member.hp, member.max_hp)
            subdual = ctx.harm.health(member).subdual
            left = {*subdual, *body.ordeal_wounds}
            event.want_remains = not ctx.rules.supply_of.keys().isdisjoint(subdual)
            event.still_in = [ctx.rules.ordeals[id].rule.name for id in sorted(exposures & left)]
            ctx.emit(event)


@dataclass(frozen=True)
class SetCondition(Order):
    """Overrule a track or a clock. On the road, a player can only add to their own strain or sickness."""

    label, gm_only = "set a condition", False
    who: str | None = None
    fatigue: int | None = None
    sick: bool | None = None
    subdual: int | None = None
    clock: str | None = None
    hours: float | None = None
    dead: bool | None = None
    exhaustion: int | None = None

    def apply(self, ctx: Context) -> None:
        if self.hours is not None and self.clock is None:
            raise Refusal("Say which clock those hours are for.")
        self._require_tracks_in_force(ctx)
        if self.hours is not None:
            gm_once_begun(ctx, "change clocks")
        if self.subdual is not None:
            gm_once_begun(ctx, "set subdual damage. /survival damage and /survival heal record it")
        if self.sick is False:
            gm_once_begun(ctx, "end a sickness early")
        if self.dead is not None:
            require_gm(ctx, "rule on a death")
        known = ctx.rules.clocks
        names = {id: (ordeal.rule.name,) for id, ordeal in known.items()}
        ordeal = known[find(self.clock, names, "clock")] if self.clock else None
        for member in choose(ctx, self.who, dead_too=True):
            self._set_tracks(ctx, member, ordeal)
            if ordeal and self.hours is not None:
                _set_clock(ctx, member, ordeal, self.hours * HOUR)
            if self.dead is not None:
                _set_dead(ctx, member, self.dead)

    def _require_tracks_in_force(self, ctx: Context) -> None:
        rule = ctx.rules.exhaustion
        if rule and (self.fatigue, self.subdual) != (None, None):
            raise Refusal(ONLY_EXHAUSTION)
        if self.exhaustion is not None:
            if rule is None:
                raise Refusal(
                    f"The {ctx.settings.rule_set} rules have no levels of exhaustion. Set fatigue or "
                    "subdual, or choose a 5e rule set with /party settings."
                )
            if not 0 <= self.exhaustion <= rule.deadly:
                raise Refusal(f"Exhaustion has levels from 0 to {rule.deadly}, not {self.exhaustion}.")
        elif all(value is None for value in (self.fatigue, self.sick, self.subdual, self.hours, self.dead)):
            tracks = "exhaustion, sick" if rule else "fatigue, sick, subdual"
            raise Refusal(f"Give something to set: {tracks}, dead, or a clock and its hours.")

    def _set_tracks(self, ctx: Context, member: Member, ordeal: Ordeal | None) -> None:
        if self.exhaustion is not None:
            if self.exhaustion < ctx.harm.health(member).exhaustion:
                gm_once_begun(ctx, "take exhaustion away")
            if event := ctx.harm.set_exhaustion(member, self.exhaustion, ordeal.id if ordeal else None):
                ctx.emit(event)
        if self.fatigue is not None:
            if ctx.harm.set_tiredness(member, self.fatigue) > self.fatigue:
                gm_once_begun(ctx, "take fatigue points away")
            member.body.lean_days = min(member.body.lean_days, self.fatigue)
            ctx.emit(TrackSet(member.id, member.name, "fatigue", self.fatigue))
        if self.sick:
            harm.afflict(ctx, member, condition(ctx.rules, SICK))
        elif self.sick is not None:
            member.body.conditions.pop(SICK, None)
            ctx.emit_change(member, "not-sick")
        if self.subdual is not None:
            total = ctx.harm.set_harm(member, self.subdual, ordeal.id if ordeal else None)
            ctx.emit(TrackSet(member.id, member.name, "subdual", total))


def _set_clock(ctx: Context, member: Member, ordeal: Ordeal, seconds: float) -> None:
    ordeals.relieve(member, ordeal)
    if seconds:
        ordeals.set_clock(member, ordeal, seconds)
        if ordeal.id in ctx.rules.exposures:
            member.body.exposed_at[ordeal.id] = ctx.journey.now
    ctx.emit(ClockSet(member.id, member.name, ordeal.id, seconds))


def _set_dead(ctx: Context, member: Member, dead: bool) -> None:
    member.body.dead = dead
    ordeals.end_scenes(ctx, member)
    if dead:
        ctx.emit_change(member, "died")
        return
    if member.hp <= death_threshold(member, ctx.rules):
        member.body.wounds = member.max_hp - 1
    ctx.harm.spare(member)
    ctx.emit(Revived(member.id, member.name, member.hp))
