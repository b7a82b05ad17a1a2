"""A new party's card, and the offers that take it to its first advance."""

from dataclasses import replace

from bot.cards import controls
from bot.cards.card import GAP, Card, Menu, escape
from bot.cards.journey.next_steps import next_offers
from bot.cards.phrases import ground_name
from bot.cards.setup.settings_panel import values_menu
from bot.cards.words.settings import rule_set_line, unit_system
from bot.play.entries import CardContent
from bot.play.record import PartyRecord
from bot.rules.context import Context
from bot.rules.context.weather import climate_of

RULE_SETS_DESCRIBED = 6  # house rules can add more, which the menu has


def _world_lines(ctx: Context) -> list[str]:
    """Return where and when a party starts in a world that has a map or a calendar."""
    journey = ctx.journey
    parts = [f"in hex {journey.exploration.at}"] if journey.exploration else []
    if ctx.world.calendar:
        parts.append(f"on {ctx.dates.moment(journey.now)}")
    return [escape(f"The party starts {' '.join(parts)}.")] if parts else []


def welcome(record: PartyRecord, ctx: Context) -> Card:
    settings = ctx.settings
    gm = record.names.get(next(iter(record.party.gms), 0), "Its founder")
    place = f"{ground_name(ctx.journey.ground, ctx.rules)} · {climate_of(ctx.party)} climate"
    lines = [
        escape(f"{gm} is the GM."),
        escape(f"{place} · {settings.edition} rolls · {unit_system(settings)}"),
        *_world_lines(ctx),
        GAP,
    ]
    for id in list(ctx.rules.tables.rule_sets)[:RULE_SETS_DESCRIBED]:
        mark = "✅" if id == settings.rule_set else "▫️"
        lines.append(f"{mark} **{escape(id)}:** {escape(rule_set_line(ctx.rules, id))}")
    if not ctx.journey.members:
        lines += [GAP, "Each player now presses **Join**. A GM who is alone can join too."]
    card = Card(escape(record.party.name), "\n".join(lines))
    card.offer(*next_offers(record, ctx))
    # With one shown as chosen, the menu would hide its prompt.
    options = [replace(option, chosen=False) for option in values_menu(ctx, "rule_set")]
    card.offer(Menu("Choose the rules…", controls.rule_set(), options))
    return card


def present_welcome(content: CardContent) -> str:
    return welcome(content.record, content.ctx).dump()
