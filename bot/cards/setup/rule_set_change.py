"""The question before a change of rule set that would convert the members' harm."""

from bot.cards import controls
from bot.cards.card import Button, Card, escape, together
from bot.cards.words.exhaustion import conversion_words
from bot.rules.orders.rule_sets import HarmWouldChange

CONVERSIONS_SHOWN = 12


def conversion_card(refusal: HarmWouldChange) -> Card:
    rows = [(event.name, f"then {conversion_words(event)}") for event in refusal.conversions]
    lines = together(rows)
    if len(lines) > CONVERSIONS_SHOWN:
        lines[CONVERSIONS_SHOWN:] = ["… and likewise for the others"]
    closing = (
        "Hit points stay as they are. The button changes only the rule set, and undo cannot take it back."
    )
    return Card(
        f"Change to {escape(refusal.rule_set)}?",
        "\n".join([escape(str(refusal)), *lines, closing]),
        [Button("Change the rules", controls.switch_rules(refusal.rule_set), "danger")],
    )
