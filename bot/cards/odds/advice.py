"""The advice on the odds card. Everyone reads the same card, so each command says who can use it."""

from bot.cards.card import GAP, escape
from bot.cards.phrases import upper_first
from bot.odds.advice import SAFE, Advice, Tip, calls_for_advice, goes_short
from bot.odds.changes import (
    NIGHTFALL,
    AdvisedSetting,
    Change,
    DailySpell,
    FullRations,
    GearForAll,
    NewSetting,
)
from bot.odds.comparing import beats
from bot.odds.figures import anyone, lasting, success
from bot.odds.stocking import StockUp
from bot.odds.tally import Tally, made_it, nobody_collapses, nobody_dies, supplies_last
from bot.odds.trial import DEAD
from bot.pictures.percent import percent
from bot.rules.context import Context
from bot.rules.context.harm_model import COLLAPSED
from bot.rules.facts import SUPPLIES
from bot.rules.forecast.hauling import least_capacity
from bot.rules.state.settings import declared
from bot.rules.words import counted

_ADVICE: dict[AdvisedSetting, str] = {
    "set_out": "travel by day",
    "tents": "bring tents",
    "forage_below": "forage when low",
    "ration_below": "go on short rations when low",
    "rest_when_exhausted": "rest when exhausted",
    "shelter_from_weather": "shelter from bad weather",
    "push_hours": "stop the forced marches",
}


def _change(ctx: Context, change: Change) -> tuple[str, str]:
    """Return a change in words, and who can make it with which command."""
    match change:
        case GearForAll(gear):
            command = f"Each player, or a GM for all: `/party gear who:all add:{gear}`"
            return f"{ctx.rules.tables.gear[gear].name} for all", command
        case NewSetting(setting, value):
            advice = "travel by night" if change == NewSetting("set_out", NIGHTFALL) else _ADVICE[setting]
            return advice, f"A GM: `/party settings {declared()[setting].option}:{value}`"
        case DailySpell(spell, caster):
            command = f"Their player or a GM: `/survival cast spell:{spell} daily:True`"
            return f"{caster} casts {ctx.rules.tables.spells[spell].name} each day", command
        case FullRations():
            return "eat and drink in full", "A GM: `/survival supplies rations:full`"
        case StockUp(amounts, animals):
            units = ctx.units
            pools = [(supply, amounts[supply]) for supply in SUPPLIES if supply in amounts]
            advice = "carry " + " and ".join(
                f"{amount:,} {units.of(supply).symbol} of {supply}" for supply, amount in pools
            )
            options = " ".join(f"{supply}:{amount}" for supply, amount in pools)
            command = f"A GM: `/survival supplies {options}`"
            if animals:
                stats, count = animals.stats, animals.count
                advice += f" with {counted(count, str(stats.name).lower())}"
                add = f"name:{stats.name} con:{stats.con} hp:{stats.max_hp} count:{count}"
                return advice, f"A GM: `/party add {add}`\n{command}"
            if units.water.read(amounts.get("water", 0)) > ctx.living.carries:
                advice += f" (the skins hold {units.water.show(ctx.living.carries)})"
            return advice, command


def _gains(changed: Tally, before: Tally) -> list[str]:
    """Return each chance that a change betters by more than luck would."""
    figures = [
        ("Everyone arrives on their feet", made_it, success(before), success(changed)),
        ("Someone dies", nobody_dies, anyone(before, DEAD), anyone(changed, DEAD)),
        ("Food and water last", supplies_last, lasting(before), lasting(changed)),
    ]
    # Where arriving is in doubt and is bettered, that figure already tells of collapses.
    if success(before).share >= SAFE or not beats(changed, before, made_it):
        collapses = anyone(before, COLLAPSED), anyone(changed, COLLAPSED)
        figures.insert(2, ("Someone collapses", nobody_collapses, *collapses))
    return [
        f"{label}: {percent(was)} → **{percent(now)}**"
        for label, aim, was, now in figures
        if beats(changed, before, aim)
    ]


def _tip(ctx: Context, tip: Tip) -> tuple[str, list[str]]:
    """Return a piece of advice in words, and its commands."""
    changes = [_change(ctx, change) for change in tip.changes]
    return ", and ".join(escape(words) for words, _ in changes), [command for _, command in changes]


def best_advice(ctx: Context, advice: Advice | None, tally: Tally) -> tuple[list[str], list[str]]:
    """Return the best piece of advice with its chief gain, or else why there is none, and its commands."""
    if not (advice and advice.tips):
        return advice_lines(ctx, advice, tally), []
    title, commands = _tip(ctx, advice.tips[0])
    return [f"**What would help most:** {title}", *_gains(advice.tips[0].tally, tally)[:1]], commands


def advice_lines(ctx: Context, advice: Advice | None, tally: Tally) -> list[str]:
    if advice is None:
        return ["⏳ Trying out what would help…"] if calls_for_advice(tally) else []
    lines: list[str] = []
    for tip in advice.tips:
        title, commands = _tip(ctx, tip)
        lines.append(GAP if lines else "**What would help**, best first")
        lines += [f"• **{upper_first(title)}**", *_gains(tip.tally, tally), *commands]
    if advice.too_heavy and all(goes_short(tip.tally) for tip in advice.tips):
        lines.append(
            "Enough supplies would need a long train of animals, since the party can carry "
            f"{ctx.units.food.show(least_capacity(ctx))} in all. "
            "A GM can add water on the way, or a `/party vehicle` that suits the ground."
        )
    if not advice.finished:
        lines.append("There was no time to try every change. Ask again when I am less busy.")
    elif not lines and calls_for_advice(tally):
        lines.append(
            "No change of supplies, gear, hours or standing orders helped by more than luck would."
            if advice.runs
            else "This journey is too big to try out changes. Ask about its first legs with the route option."
        )
    return lines
