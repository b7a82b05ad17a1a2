"""The card on which a party chooses its gear, and stocks up for its route."""

from bot.cards import controls
from bot.cards.card import GAP, Button, Card, Menu, Option, escape
from bot.cards.journey.hauling import why_stuck
from bot.cards.layout import MOST_OPTIONS
from bot.cards.phrases import days, upper_first
from bot.cards.words.aids import aid_words
from bot.play.record import PartyRecord
from bot.rules.context import Context
from bot.rules.context.roster import choose
from bot.rules.forecast.hauling import impassable
from bot.rules.forecast.route_needs import RouteNeeds
from bot.rules.forecast.way_ahead import dry_stretch, legs_ahead
from bot.rules.rulebook.schema.creatures import Tag
from bot.rules.state import FULL
from bot.rules.words import listed


def _does(ctx: Context, gear: Tag) -> str:
    guards = {"stops": gear.negates, "eases": gear.eases, "halves": gear.halves}
    parts = [f"{verb} {listed(list(threats), 3)}" for verb, threats in guards.items() if threats]
    return "; ".join(filter(None, [*parts, aid_words(gear, ctx.rules.tables, ctx.units)]))


def _amounts(ctx: Context, needs: RouteNeeds) -> list[str]:
    units, pools = ctx.units, (ctx.journey.food, ctx.journey.water)
    amounts = [
        f"{amount:,} {units.of(supply).symbol} of {supply}" for supply, amount in needs.lacking.items()
    ]
    waits = ", with waits to shelter or rest," if needs.waits else ""
    rations = "present" if any(pool.ration < FULL and not pool.cut_by_orders for pool in pools) else "full"
    lines = [
        f"If all goes well, the route lasts {days(needs.seconds)}{waits} and takes **{listed(amounts)}** "
        f"on {rations} rations, with a day to spare."
    ]
    legs = legs_ahead(ctx)
    if "water" in needs.lacking and len(dry_stretch(ctx, legs, 0)) < len(legs):
        lines.append(
            f"Water on the way fills only the skins, which hold {units.water.show(ctx.living.carries)}."
        )
    if needs.too_heavy_by >= 1:
        lines.append(
            f"The load would be up to {units.food.show(needs.too_heavy_by)} more than the party can carry. "
            "Pack animals may need supplies too, which the advice of `/travel odds` allows for."
        )
    return lines


def _why_not_stock_up(ctx: Context, needs: RouteNeeds) -> str:
    """Stock that would only be left behind with a vehicle is not offered."""
    if needs.lacking and needs.too_heavy_by >= 1 and (stuck := impassable(ctx)):
        return f"{escape(why_stuck(ctx, stuck[0]))} The party cannot carry what this route takes."
    return ""


def outfit_card(record: PartyRecord, ctx: Context, needs: RouteNeeds | None) -> Card:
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
    if needs is None:
        lines[:0] = ["I cannot see to the end of this route, so I cannot say what it takes.", GAP]
    elif why_not := _why_not_stock_up(ctx, needs):
        lines[:0] = [why_not, GAP]
    elif needs.lacking:
        lines[:0] = [*_amounts(ctx, needs), GAP]
        if ctx.by_gm:
            card.offer(Button("Stock up", controls.stock_up(), "primary"))
    if options:
        card.offer(Menu("Choose gear…", controls.give_gear(), options, most=len(options)))
    card.text = "\n".join(lines)
    return card
