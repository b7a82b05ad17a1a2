"""The risk of foraging, shown before the roll."""

from bot.cards import controls
from bot.cards.card import Button, Card, escape
from bot.cards.phrases import cause_name, signed, speed_words
from bot.cards.words.challenges import terms
from bot.play.record import PartyRecord
from bot.rules.clock import how_long
from bot.rules.context import Context
from bot.rules.context.roster import played_by
from bot.rules.dice import Amount
from bot.rules.facts import Challenge
from bot.rules.orders.survival import Forage
from bot.rules.refusal import Refusal
from bot.rules.state import Member
from bot.rules.survival import checks, foraging
from bot.rules.survival.foraging import METHODS, Method
from bot.rules.units import Units
from bot.rules.words import LONGEST_NAME, listed

LABELS = {"hunt": "Hunt", "gather": "Gather", "water": "Find water"}


def _roll(ctx: Context, member: Member, challenge: Challenge) -> str:
    check = checks.check_for(ctx, member, challenge)
    text = f"{member.name} rolls d20 {signed(sum(modifier.amount for modifier in check.modifiers))}"
    return f"{text} with {check.net_edge}" if check.net_edge else text


def _gain(ctx: Context, method: Method) -> str:
    rule, units = ctx.rules.tables.foraging, ctx.units
    if dice := ctx.rules.rule_set.forage:
        supply = foraging.supply_of(method)
        each = units.of(supply).show(1)
        return f"{each} of {supply} for each point of {dice} + the forager's Wis modifier"
    return _water(rule.water, units) if method == "water" else f"{rule.food} days of food for one person"


def _water(gallons: Amount, units: Units) -> str:
    """Return the range, since dice count gallons and cannot be converted."""
    least, most = gallons.count + gallons.plus, units.water.show(gallons.most)
    return f"{most} of water" if least == gallons.most else f"{units.water.number(least)} to {most} of water"


def risks(record: PartyRecord, ctx: Context, method: Method | None = None, who: str | None = None) -> Card:
    """Return the odds and stakes of one method, or of each that is open, with a button to commit."""
    own = [member for member in played_by(record.party, ctx.user) if not member.is_animal]
    if who is None and (len(own) > 1 or (ctx.by_gm and not own)):
        who = "all"
    if who and len(who) > LONGEST_NAME:  # it has to fit in a button's id
        raise Refusal("That list is too long. Name fewer foragers at a time, or use all.")
    card, lines, refusals = Card("Foraging", ""), [], []
    offered = METHODS[1:] if ctx.rules.rule_set.forage else METHODS  # there, hunting is the same roll
    for way in [method] if method else offered:
        try:
            members = Forage(way, who).foragers(ctx)
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        challenge = foraging.foraging_challenge(ctx, way)
        gain = _gain(ctx, way)
        lines.append(f"**{cause_name(challenge.cause)}:** {escape(terms(challenge))}. Success brings {gain}.")
        rolls = [_roll(ctx, member, challenge) for member in members]
        lines.append(escape(listed(rolls)))
        if way != "water" and (frail := [m.name for m in members if foraging.could_drop(ctx, m)]):
            lines.append(f"⚠️ One failure could drop {escape(listed(frail))}.")
        card.buttons.append(
            Button(
                "Roll" if method else LABELS[way],
                controls.foraging(record.versions.entry, way, who or ""),
                "primary",
            )
        )
    if not card.buttons:
        raise refusals[0]
    slowed = speed_words(ctx.rules.tables.travel.slowed_speed)
    cost = "at no more than a normal pace" if ctx.rules.paces else f"at {slowed}"
    card.text = "\n".join(
        [*lines, f"Whatever is found, the party travels its next {how_long(ctx.period)} {cost}."]
    )
    return card
