"""The card on which a party chooses its gear."""

from bot.cards import controls
from bot.cards.card import Card, Menu, Option, escape
from bot.cards.layout import MOST_OPTIONS
from bot.cards.phrases import upper_first
from bot.cards.words.aids import aid_words
from bot.play.record import PartyRecord
from bot.rules.context import Context
from bot.rules.context.roster import choose
from bot.rules.rulebook.schema.creatures import Tag
from bot.rules.words import listed


def _does(ctx: Context, gear: Tag) -> str:
    guards = {"stops": gear.negates, "eases": gear.eases, "halves": gear.halves}
    parts = [f"{verb} {listed(list(threats), 3)}" for verb, threats in guards.items() if threats]
    return "; ".join(filter(None, [*parts, aid_words(gear, ctx.rules.tables, ctx.units)]))


def outfit_card(record: PartyRecord, ctx: Context) -> Card:
    """Offer the gear that does some good. Armour only hinders, and is not for everyone at once."""
    members = choose(ctx, "all")
    options = [
        Option(gear.name.capitalize(), id, upper_first(does))
        for id, gear in ctx.rules.tables.gear.items()
        if (does := _does(ctx, gear))
    ][:MOST_OPTIONS]
    whom = "everyone" if ctx.by_gm else escape(listed([member.name for member in members]))
    text = (
        f"What you choose goes to {whom}.\n"
        "`/party gear` is for one member, and takes gear away.\n"
        "`/survival supplies` is for food and water."
    )
    menu = Menu("Choose gear…", controls.give_gear(), options, most=len(options))
    return Card("Outfit the party", text, menus=[menu] if options else [])
