"""Dice on a card: checks, damage, the environment roll and hazards, as Markdown."""

from bot.cards.card import escape
from bot.cards.phrases import bonus, cause_name, number, signed, upper_first
from bot.cards.words.challenges import costs, modifier_name
from bot.rules.clock import how_long
from bot.rules.events.journey import EnvironmentRolled, HazardStruck
from bot.rules.events.members import Harmed, Rolled
from bot.rules.facts import Challenge, Effect
from bot.rules.survival.harm import INJURY
from bot.rules.units import Units
from bot.rules.words import listed

DICE_ON_A_CARD = 3
ENVIRONMENT_ROLLS_ON_A_CARD = 8
_BY = {
    "physical": " (own die)",
    "total": " (own total)",
    "gm": " (GM rolled)",
    "deadline": " (⏰ rolled automatically)",
}


def check_clause(event: Rolled, *, full: bool) -> str:
    """Return "rolls **12** + 2 Con = 14"."""
    text, judged = f"rolls **{number(event.face)}**", event.challenge.judged
    if len(event.faces) > 1:
        text += f" (of {event.faces[0]} and {event.faces[1]})"
    numbers = [modifier for modifier in event.modifiers if modifier.amount]
    for modifier in numbers:
        text += f" {signed(modifier.amount)} {escape(modifier_name(modifier))}"
    if numbers:
        text += f" = {number(event.total)}"
    if judged == "under-con":
        text += f" against Con {event.target}"
    elif judged == "own-save":
        text += f" against {event.target}"
    if judged != "under-con" and event.passed != (event.total >= event.target):
        text += f", a natural {event.face}"
    for modifier in event.modifiers:
        if modifier.edge:
            text += f", with {modifier.edge} from {escape(modifier_name(modifier))}"
    if full or event.by != "gm":
        text += _BY.get(event.by, "")
    return text


def harm_clause(event: Harmed, failed: Challenge | None, *, full: bool) -> str:
    """Return "takes 11 damage (3d6: 4, 5, 2)", less what the heading of the `failed` check has said."""
    said = not full and failed is not None and _is_all_that_was_at_stake(event, failed)
    notes, dice = [], []
    if failed is None and event.cause != INJURY:
        notes.append(escape(cause_name(event.cause).lower()))
    if event.faces and not said:
        dice.append(str(event.dice))
    if len(event.faces) > 1 and not said and (full or len(event.faces) <= DICE_ON_A_CARD):
        dice.append(", ".join(map(str, event.faces)))
    if dice:
        notes.append(": ".join(dice))
    if event.halved_by:
        notes.append(f"halved by {escape(event.halved_by)}")
    text = f"takes **{event.points}**"
    if not said:
        text += " subdual damage" if event.subdual else " damage"
    return f"{text} ({'; '.join(notes)})" if notes else text


def left_clause(alike: list[Harmed]) -> str:
    """Return what the same harm left each of several members with, or nothing if they can bear no more."""
    amounts = [harm.left for harm in alike if harm.left is not None]
    if not amounts or (alike[0].subdual and max(amounts) <= 0):
        return ""
    if alike[0].subdual:
        amounts = [max(0, amount) for amount in amounts]
    shown = amounts if len(set(amounts)) > 1 else amounts[:1]
    told = listed([number(amount) for amount in shown], len(shown))
    return f"{told} left before collapse" if alike[0].subdual else f"down to {told} hp"


def _is_all_that_was_at_stake(event: Harmed, failed: Challenge) -> bool:
    stakes = failed.stakes
    return (stakes.damage, stakes.subdual) == (event.dice, event.subdual) and len(costs(stakes)) == 1


def environment_line(rolls: list[EnvironmentRolled]) -> str:
    hazards = sum(roll.triggered for roll in rolls)
    outcome = "no hazard" if not hazards else "a hazard" if hazards == 1 else f"{hazards} hazards"
    if not hazards and (most := rolls[0].hazard_on) and len(rolls) == 1:
        outcome += " (only on 1)" if most == 1 else f" (only on 1 to {most})"
    if len(rolls) > ENVIRONMENT_ROLLS_ON_A_CARD:
        return f"Environment d{rolls[0].sides}: {len(rolls)} rolls, {outcome}"
    return f"Environment d{rolls[0].sides}: **{', '.join(str(roll.face) for roll in rolls)}**, {outcome}"


def hazard_line(event: HazardStruck, units: Units) -> str:
    roll = "The GM calls for hazard" if event.forced else f"Hazard d{event.sides}:"
    about = ""
    if event.creatures:
        about = f"Perhaps {event.creatures}."
    elif event.guided:
        about = "The way is plain enough that it costs nothing."
    elif event.effect:
        about = _effect(event, event.effect, units)
    return f"⚠️ {roll} **{event.face}, {escape(event.name)}.** {escape(f'{event.text} {about}'.strip())}"


def _effect(event: HazardStruck, effect: Effect, units: Units) -> str:
    """Return "No progress for 1 h."."""
    parts = []
    if effect.temperature is not None:
        parts.append(f"{event.rank} ({units.temperature.show(effect.temperature)})")
    if event.wind:
        parts.append(event.wind)
    if effect.speed != 1:
        parts.append(f"{effect.speed:.0%} speed" if effect.speed else "no progress")
    if effect.barren:
        parts.append("no food to be found")
    if effect.survival:
        parts.append(f"{bonus(effect.survival)} on Survival rolls")
    text = ", ".join(parts)
    return text and f"{upper_first(text)} for {how_long(effect.until - event.at)}."
