"""The lines of the odds cards that give each member's risk."""

from itertools import groupby
from operator import attrgetter

from bot.cards.card import escape
from bot.cards.phrases import cause_name
from bot.odds.figures import SLIGHT, Risk, risks
from bot.odds.tally import Tally
from bot.pictures.percent import percent
from bot.rules.context import Context
from bot.rules.words import listed

MEMBERS_ON_A_CARD = 6


def _figures(risk: Risk) -> str:
    """Return a member's chances, the gravest first, but none that is slight or reads as a graver one does."""
    if risk.exhausted.share < SLIGHT:
        return f"exhaustion or worse {percent(risk.exhausted)}"
    fates: dict[str, str] = {}
    for fate, chance in (("death", risk.dead), ("collapse", risk.collapsed), ("exhaustion", risk.exhausted)):
        if chance.share >= SLIGHT:
            fates.setdefault(percent(chance), fate)
    text = ", ".join(f"{fate} {figure}" for figure, fate in fates.items())
    if risk.cause:
        text += f" ({escape(cause_name(risk.cause).lower())})"
    if risk.left_behind.share >= SLIGHT:
        text += f", left behind {percent(risk.left_behind)}"
    return text


def _lines(found: list[Risk]) -> list[str]:
    """Return a line for each member, or for each few whose figures read the same."""
    joined = attrgetter("member.id")
    return [
        f"{escape(listed([each.member.name for each in sorted(alike, key=joined)], len(found)))}: {figures}"
        for figures, alike in groupby(found, _figures)
    ]


def every_risk(ctx: Context, tally: Tally) -> list[str]:
    return _lines(risks(ctx.living.members, tally))


def gravest_risks(ctx: Context, tally: Tally) -> list[str]:
    found = risks(ctx.living.members, tally)
    lines = ["**Risk to each member**", *_lines(found[:MEMBERS_ON_A_CARD])]
    if rest := found[MEMBERS_ON_A_CARD:]:
        lines.append(f"… and {len(rest)} more, none likelier to collapse")
    return lines
