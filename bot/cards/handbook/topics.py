"""The handbook's table of contents. A topic's text is templates/ID.md."""

from dataclasses import dataclass

from bot.cards.handbook.view import RulesView
from bot.rules.words import find

FIFTH_ORIGINS = (
    "Each part is marked 5e SRD (from the System Reference Document 5.1 or 5.2), core (from the two survival "
    "texts that Hardtack also plays) or house default (Hardtack's own choice, where those are silent)."
)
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
    "hazards": HandbookTopic("Hazards", ("hazard", "environment roll")),
    "encounters": HandbookTopic(
        "Encounters and watches", ("encounter", "random encounters", "watch", "lookout", "blind roll")
    ),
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


_PACE = HandbookTopic("Pace", ("slow", "normal", "fast", "stealth", "difficult terrain"))
_WITH_PACES = {"marching": HandbookTopic("Marching and galloping", (*CONTENTS["marching"].also, "gallop"))}
_EXHAUSTION = HandbookTopic("Exhaustion and sickness", ("long rest", "rest", "fatigue", "sickness", "sick"))
_WITH_EXHAUSTION = {"harm": HandbookTopic("Harm and recovery", ("hit points", "death", "healing", "damage"))}


def contents(view: RulesView) -> dict[str, HandbookTopic]:
    """Return the topics of the rules that a party plays."""
    found = {}
    for id, topic in CONTENTS.items():
        if id == "fatigue" and view.exhaustion:
            found["exhaustion"] = _EXHAUSTION
        else:
            found[id] = topic
        if id == "travel" and view.paces:
            found["pace"] = _PACE
    return found | (_WITH_PACES if view.paces else {}) | (_WITH_EXHAUSTION if view.exhaustion else {})


def origins(view: RulesView) -> str:
    return FIFTH_ORIGINS if view.exhaustion else ORIGINS


def other_words(view: RulesView) -> dict[str, list[str]]:
    """Return the other words for each topic, with the names of what the house rules add to it."""
    found = {id: list(topic.also) for id, topic in contents(view).items()}
    for rule in view.house_ordeals:
        found["terrain" if rule.during == "terrain" else "marching"].append(rule.name)
    found["exhaustion" if view.exhaustion else "fatigue"] += [
        condition.name for condition in view.tables.conditions.values()
    ]
    found["checks"] += view.house_sets
    return found


def find_topic(typed: str, view: RulesView) -> str:
    topics = contents(view)
    names = {id: (topics[id].title, *others) for id, others in other_words(view).items()}
    return find(typed, names, "topic")
