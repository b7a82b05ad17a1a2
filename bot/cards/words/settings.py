"""A party's settings in words."""

from typing import NamedTuple

from bot.rules.rulebook import TOPICS, Rulebook
from bot.rules.state import PartySettings
from bot.rules.state.settings import declared
from bot.rules.units import Units


class Said(NamedTuple):
    name: str
    value: object
    words: str


def rule_sets(settings: PartySettings) -> str:
    """Return "gritty", or "gritty, but simple hunger, thirst"."""
    others: dict[str, list[str]] = {}
    for topic in TOPICS:
        if topic in settings.topics:
            others.setdefault(settings.topics[topic], []).append(topic)
    exceptions = "; ".join(f"{id} {', '.join(topics)}" for id, topics in others.items())
    return f"{settings.rule_set}, but {exceptions}" if others else settings.rule_set


def unit_system(settings: PartySettings) -> str:
    return "metric" if settings.metric else "imperial"


def rule_set_line(rules: Rulebook, id: str) -> str:
    """Return what a rule set is like. A house set does not repeat the line of the set that it copies."""
    sets = rules.tables.rule_sets
    row = sets[id]
    if row.based_on and row.summary == sets[row.based_on].summary:
        return f"House rules, based on {row.based_on}"
    return row.summary or "House rules"


def summary(settings: PartySettings, units: Units) -> dict[str, Said]:
    """Return each setting. They must have the values in force, with none left to the tables."""
    said = {
        key: Said(setting.name, value := getattr(settings, key), setting.words(value, units))
        for key, setting in declared().items()
    }
    return said | {"rule_set": Said("Rules", (settings.rule_set, settings.topics), rule_sets(settings))}
