"""The card on which a party chooses its gear, and stocks up for its route."""

from bot.cards import controls
from bot.cards.card import GAP, Button, Card, Menu, Option, escape
from bot.cards.journey.hauling import why_stuck
from bot.cards.layout import MOST_OPTIONS
from bot.cards.phrases import upper_first
from bot.cards.words.aids import aid_words
from bot.play.record import PartyRecord
from bot.rules.context import Context
from bot.rules.context.roster import choose
from bot.rules.forecast.hauling import impassable
from bot.rules.forecast.route_needs import Amounts, excess_load
from bot.rules.rulebook.schema.creatures import Tag
from bot.rules.words import listed


def _does(ctx: Context, gear: Tag) -> str:
    guards = {"stops": gear.negates, "eases": gear.eases, "halves": gear.halves}
    parts = [f"{verb} {listed(list(threats), 3)}" for verb, threats in guards.items() if threats]
    return "; ".join(filter(None, [*parts, aid_words(gear, ctx.rules.tables, ctx.units)]))


def _needs(ctx: Context, lacking: Amounts) -> list[str]:
    amounts = [f"{amount:,} {ctx.units.of(supply).symbol} of {supply}" for supply, amount in lacking.items()]
    lines = [f"If all goes well, the route takes **{listed(amounts)}** on full rations, with a day to spare."]
    if (over := excess_load(ctx, lacking)) >= 1:
        lines.append(
            f"The load would then be {ctx.units.food.show(over)} more than the party can carry all the way. "
            "Pack animals may need supplies too, which the advice of `/travel odds` allows for."
        )
    return lines


def outfit_card(record: PartyRecord, ctx: Context, lacking: Amounts) -> Card:
    """Offer the gear that does some good. Armour only hinders, and is not for everyone at once."""
    members = choose(ctx, "all")
    options = [
        Option(gear.name.capitalize(), id, upper_first(does))
        for id, gear in ctx.rules.tables.gear.items()
        if (does := _does(ctx, gear))
    ][:MOST_OPTIONS]
    whom = "everyone" if ctx.by_gm else escape(listed([member.name for member in members]))
    lines = [
        f"The gear that you choose goes to {whom}.",
        "`/party gear` is for one member, and takes gear away.",
        "`/survival supplies` sets the food and water.",
    ]
    card = Card("Outfit the party", "")
    if lacking and (stuck := impassable(ctx)) and excess_load(ctx, lacking) >= 1:
        why = escape(why_stuck(ctx, stuck[0]))
        lines[:0] = [f"{why} Without it, the party cannot carry what this route takes.", GAP]
    elif lacking:
        lines[:0] = [*_needs(ctx, lacking), GAP]
        if ctx.by_gm:
            card.offer(Button("Stock up", controls.stock_up(), "primary"))
    if options:
        card.offer(Menu("Choose gear…", controls.give_gear(), options, most=len(options)))
    card.text = "\n".join(lines)
    return card
