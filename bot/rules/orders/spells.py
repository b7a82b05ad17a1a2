"""Casting spells once or daily, and the GM's word on which may be cast."""

from dataclasses import dataclass

from bot.rules.bounds import MOST_CASTINGS, MOST_SPELL_LEVEL, MOST_SPELLS
from bot.rules.clock import next_hour
from bot.rules.context import Context
from bot.rules.context.aids import is_up
from bot.rules.context.roster import choose, played_by
from bot.rules.context.surroundings import surroundings
from bot.rules.engine import Order
from bot.rules.events.aids import SpellCast, SpellRuled, SpellStopped
from bot.rules.refusal import Refusal
from bot.rules.rulebook import Rulebook
from bot.rules.rulebook.row_names import names_of
from bot.rules.rulebook.schema.aids import Spell
from bot.rules.state import WHOLE, Member
from bot.rules.state.aids import Casting
from bot.rules.survival import providing
from bot.rules.survival.supplies import restore_spoiled
from bot.rules.words import LONGEST_NAME, find


def find_spell(typed: str, rules: Rulebook) -> str:
    names = names_of(rules.tables.spells)
    return find(typed[: 2 * LONGEST_NAME], names, "spell")


def acted_for(ctx: Context) -> list[Member]:
    """Return the living people for whom the acting user may cast."""
    members = ctx.journey.members if ctx.by_gm else played_by(ctx.party, ctx.user)
    return [member for member in members if not (member.is_animal or member.body.dead)]


def caster_for(ctx: Context, spell: str, who: str | None) -> Member:
    """Return the member who is named, or else the only one known to have the spell, or the user's own."""
    knowing = [member for member in acted_for(ctx) if spell in member.spells]
    caster, *others = knowing if who is None and len(knowing) == 1 else choose(ctx, who)
    if others:
        raise Refusal("A spell has one caster. Name one member with the who option.")
    return caster


def _stop(ctx: Context, casting: Casting) -> None:
    """Today's casting runs its course."""
    casting.daily, caster = False, ctx.journey.member(casting.caster)
    ctx.emit(SpellStopped(caster.id, caster.name, ctx.rules.tables.spells[casting.spell].name))


@dataclass(frozen=True)
class Cast(Order):
    """Cast a spell now. `daily` also starts casting it each morning, or if false, only stops that."""

    label, gm_only = "cast a spell", False
    spell: str
    level: int | None = None
    daily: bool | None = None
    who: str | None = None

    def apply(self, ctx: Context) -> None:
        journey, id = ctx.journey, find_spell(self.spell, ctx.rules)
        spell, caster = ctx.rules.tables.spells[id], caster_for(ctx, id, self.who)
        earlier = next((c for c in journey.castings if (c.spell, c.caster) == (id, caster.id)), None)
        running = earlier if earlier and earlier.daily else None
        if running and self.daily is False:
            _stop(ctx, running)
            return
        level = self._level(spell)
        self._require_able(ctx, caster, id)
        if running and self.daily and running.level == level:
            raise Refusal(f"{caster.name} already casts {spell.name} each day. daily:False stops that.")
        casting = Casting(
            id, caster.id, level, next_hour(journey.now, ctx.settings.set_out), bool(self.daily)
        )
        if self.daily or not running:
            journey.castings = [other for other in journey.castings if other is not earlier]
            _keep(ctx, casting)
        if id not in caster.spells:
            caster.spells = (*caster.spells, id)[-MOST_SPELLS:]
        _work(ctx, caster, spell, casting)

    def _level(self, spell: Spell) -> int:
        if self.level is not None and not spell.level <= self.level <= MOST_SPELL_LEVEL:
            raise Refusal(
                f"The level of {spell.name} must be from {spell.level} to {MOST_SPELL_LEVEL}, "
                f"not {self.level}."
            )
        return spell.level if self.level is None else self.level

    @staticmethod
    def _require_able(ctx: Context, caster: Member, id: str) -> None:
        if id in ctx.settings.forbidden_spells:
            raise Refusal(f"The GM has forbidden {ctx.rules.tables.spells[id].name} in this party.")
        if caster.is_animal:
            raise Refusal(f"{caster.name} is an animal, and cannot cast spells.")
        if not is_up(ctx, caster):
            raise Refusal(f"{caster.name} has collapsed, and cannot cast spells.")


def _keep(ctx: Context, casting: Casting) -> None:
    journey = ctx.journey
    journey.castings = [other for other in journey.castings if other.daily or other.until > journey.now]
    if len(journey.castings) >= MOST_CASTINGS:
        raise Refusal(f"A party can have {MOST_CASTINGS} spells at work. Stop one in /survival spells.")
    journey.castings.append(casting)


def _work(ctx: Context, caster: Member, spell: Spell, casting: Casting) -> None:
    made = providing.spell_yield(ctx, surroundings(ctx), casting)
    event = SpellCast(
        caster.id, caster.name, spell.name, casting.daily, made.food / WHOLE, made.water / WHOLE
    )
    event.spare_water = providing.add(ctx, made) / WHOLE
    event.food_keeps, event.shelters = spell.keeps or 0, spell.shelters
    event.feeds = spell.feeds if spell.any_size else 0
    ctx.emit(event)
    if spell.purifies:
        restore_spoiled(ctx, spell.name)


@dataclass(frozen=True)
class StopCasting(Order):
    """Stop a daily spell: one caster's, by id, or else that of everyone whom the user acts for."""

    label, gm_only = "stop a daily spell", False
    spell: str
    caster: int | None = None

    def apply(self, ctx: Context) -> None:
        id, journey = find_spell(self.spell, ctx.rules), ctx.journey
        name = ctx.rules.tables.spells[id].name
        daily = [c for c in journey.castings if c.daily and c.spell == id and self.caster in (None, c.caster)]
        if not daily:
            raise Refusal(f"Nobody is casting {name} each day.")
        own = {member.id for member in played_by(ctx.party, ctx.user)}
        if not (allowed := [casting for casting in daily if ctx.by_gm or casting.caster in own]):
            caster = journey.member(daily[0].caster).name
            raise Refusal(f"Only {caster}'s player, a stand-in or a GM can stop their {name}.")
        for casting in allowed:
            _stop(ctx, casting)


@dataclass(frozen=True)
class RuleOnSpell(Order):
    """Forbid a spell or allow it again. A daily one is not cast while it is forbidden."""

    label, undo_kind = "forbid or allow a spell", "aside"
    spell: str
    forbid: bool

    def apply(self, ctx: Context) -> None:
        id, spells = find_spell(self.spell, ctx.rules), ctx.rules.tables.spells
        others = [other for other in ctx.settings.forbidden_spells if other != id and other in spells]
        ctx.settings.forbidden_spells = (*others, id) if self.forbid else tuple(others)
        ctx.emit(SpellRuled(spells[id].name, self.forbid))
