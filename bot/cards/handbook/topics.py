"""The handbook's table of contents. A topic's text is templates/ID.md."""

from dataclasses import dataclass

from bot.cards.handbook.view import RulesView
from bot.rules.words import find

ORIGINS = (
    "Each part is marked core (from the two survival texts that Hardtack plays), SRD (from the 3.5 System "
    "Reference Document) or house default (Hardtack's own choice, where those are silent)."
)


@dataclass(frozen=True, slots=True)
class HandbookTopic:
    title: str
    also: tuple[str, ...]  # other words by which people ask for it


CONTENTS = {
    "travel": HandbookTopic("Travel", ("speed", "period", "camp", "mounts", "night travel")),
    "marching": HandbookTopic("Marching and hustling", ("forced march", "march", "hustle", "push")),
    "terrain": HandbookTopic("Terrain", ("roads", "survival modifiers")),
    "wind": HandbookTopic("Wind", ("storm",)),
    "navigation": HandbookTopic("Navigation and vessels", ("boat", "ship", "capsizing", "lost")),
    "maps": HandbookTopic(
        "Travel on a map", ("map", "hexes", "course", "fog of war", "getting lost", "vote")
    ),
    "hazards": HandbookTopic("Hazards", ("hazard", "environment roll", "encounter")),
    "weather": HandbookTopic("Weather", ("climate", "forecast", "season")),
    "exposure": HandbookTopic("Heat and cold", ("heat", "cold", "temperature", "immersion", "tents")),
    "falling": HandbookTopic("Falling", ("fall",)),
    "drowning": HandbookTopic("Drowning and suffocation", ("suffocation", "breath")),
    "hunger": HandbookTopic("Hunger", ("starvation", "short rations")),
    "thirst": HandbookTopic("Thirst", ("dehydration",)),
    "supplies": HandbookTopic("Supplies", ("food", "water", "rations", "size")),
    "foraging": HandbookTopic("Foraging", ("forage", "hunting", "gathering")),
    "checks": HandbookTopic("Checks and editions", ("saves", "edition", "ordeal", "rolls")),
    "harm": HandbookTopic("Harm and recovery", ("subdual", "exhaustion", "death", "healing", "damage")),
    "fatigue": HandbookTopic("Fatigue and sickness", ("sickness", "sick", "rest")),
    "gear": HandbookTopic("Gear and traits", ("traits", "protection")),
    "magic": HandbookTopic(
        "Spells and features", ("spells", "goodberry", "tiny hut", "natural explorer", "forager")
    ),
    "loads": HandbookTopic(
        "Loads and vehicles", ("vehicles", "carrying", "encumbrance", "wagon", "sled", "cart")
    ),
    "races": HandbookTopic("Races and animals", ("race", "animals", "camel")),
}


def other_words(view: RulesView) -> dict[str, list[str]]:
    """Return the other words for each topic, with the names of what the house rules add to it."""
    found = {id: list(topic.also) for id, topic in CONTENTS.items()}
    for rule in view.house_ordeals:
        found["terrain" if rule.during == "terrain" else "marching"].append(rule.name)
    found["fatigue"] += [condition.name for condition in view.tables.conditions.values()]
    found["checks"] += view.house_sets
    return found


def find_topic(typed: str, view: RulesView) -> str:
    names = {id: (CONTENTS[id].title, *others) for id, others in other_words(view).items()}
    return find(typed, names, "topic")
