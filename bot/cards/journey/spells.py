"""The party's spells: what is at work, and menus to cast, stop and forbid them."""

from contextlib import suppress

from bot.cards import controls
from bot.cards.card import Button, Card, Menu, escape
from bot.cards.layout import menu_of
from bot.cards.paging import PAGE_LINES, ROW_LINES, paged
from bot.cards.words.aids import aid_words
from bot.play.record import PartyRecord
from bot.rules.context import Context
from bot.rules.context.aids import can_be_cast
from bot.rules.orders.spells import acted_for, caster_for
from bot.rules.refusal import Refusal
from bot.rules.state.aids import Casting
from bot.rules.words import listed


def spells_offer(record: PartyRecord, ctx: Context) -> list[Button]:
    """Offer the spells to a party in which someone is known to have one."""
    if not any(member.spells for member in ctx.living.members):
        return []
    return [Button("Spells", controls.spells(), more=True, hint="Cast one, or stop a daily one")]


def _casting(ctx: Context, casting: Casting) -> str:
    spell, notes = ctx.rules.tables.spells[casting.spell], [ctx.journey.member(casting.caster).name]
    if casting.level != spell.level:
        notes.append(f"level {casting.level}")
    if not casting.daily:
        notes.append(f"until {ctx.dates.when(casting.until)}")
    elif casting.spell in ctx.settings.forbidden_spells:
        notes.append("forbidden")
    elif not can_be_cast(ctx, casting):
        notes.append("who cannot cast now")
    return f"{spell.name} ({', '.join(notes)})"


def casting_lines(ctx: Context) -> list[str]:
    castings, now = ctx.journey.castings, ctx.journey.now
    kinds = {
        "Daily spells": [casting for casting in castings if casting.daily],
        "Cast today": [casting for casting in castings if not casting.daily and casting.until > now],
    }
    return [
        f"**{heading}** {escape(listed([_casting(ctx, casting) for casting in found]))}"
        for heading, found in kinds.items()
        if found
    ]


def _cast_menus(ctx: Context, stamp: int) -> list[Menu]:
    """Offer each spell whose caster is plain: the user's one character, or the only member who has it."""
    once, daily = [], []
    running = {(casting.spell, casting.caster) for casting in ctx.journey.castings if casting.daily}
    for id, spell in ctx.rules.tables.spells.items():
        if id not in ctx.settings.forbidden_spells:
            with suppress(Refusal):
                caster = caster_for(ctx, id, None)
                name, hint = spell.name.capitalize(), f"Cast by {caster.name}"
                once.append(Button(name, controls.cast(stamp, id, "once"), hint=hint))
                if (id, caster.id) not in running:
                    daily.append(Button(name, controls.cast(stamp, id, "daily"), hint=hint))
    return [menu_of("Cast now…", once, "once"), menu_of("Cast now and each day…", daily, "daily")]


def _stop_menu(ctx: Context) -> Menu:
    own = {member.id: member.name for member in acted_for(ctx)}
    stops = [
        Button(
            ctx.rules.tables.spells[casting.spell].name.capitalize(),
            controls.stop_casting(casting.spell, casting.caster),
            hint=f"Cast by {own[casting.caster]}",
        )
        for casting in ctx.journey.castings
        if casting.daily and casting.caster in own
    ]
    return menu_of("Stop a daily spell…", stops, "stop")


def _ruling_menu(ctx: Context) -> Menu:
    rulings = [
        Button(f"Allow {spell.name}", controls.rule_on_spell(id, "allow"))
        if id in ctx.settings.forbidden_spells
        else Button(f"Forbid {spell.name}", controls.rule_on_spell(id, "forbid"))
        for id, spell in ctx.rules.tables.spells.items()
    ]
    return menu_of("Forbid or allow a spell…", rulings if ctx.by_gm else [], "rule")


def spells_card(record: PartyRecord, ctx: Context, page: int = 0) -> Card:
    tables, lines = ctx.rules.tables, casting_lines(ctx)
    for id, spell in tables.spells.items():
        forbidden = id in ctx.settings.forbidden_spells
        does = "forbidden by the GM" if forbidden else aid_words(spell, tables, ctx.units)
        lines.append(f"• **{escape(spell.name.capitalize())}:** {escape(does)}")
    lines.append("Keep count of your own spell slots. `/survival cast` can name a level or a caster.")
    menus = [*_cast_menus(ctx, record.versions.entry), _stop_menu(ctx), _ruling_menu(ctx)]
    menus = [menu for menu in menus if menu.options]
    room = PAGE_LINES - ROW_LINES * len(menus)
    card = paged(f"{escape(record.party.name)} · spells", lines, controls.spells(), page, room)
    card.offer(*menus)
    return card
