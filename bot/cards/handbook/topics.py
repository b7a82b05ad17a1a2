"""The handbook's table of contents."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bot.cards.handbook import members, perils, road
from bot.cards.handbook.parts import Part, View
from bot.rules.words import find

ORIGINS = (
    "Each part is marked core (from the two survival texts that Hardtack plays), SRD (from the 3.5 System "
    "Reference Document) or house default (Hardtack's own choice, where those are silent)."
)


@dataclass(frozen=True, slots=True)
class Topic:
    title: str
    write: Callable[[View], Iterator[Part]]
    also: tuple[str, ...]  # other words by which people ask for it


CONTENTS = {
    "travel": Topic("Travel", road.travel, ("speed", "period", "camp", "mounts", "night travel")),
    "marching": Topic("Marching and hustling", road.marching, ("forced march", "march", "hustle", "push")),
    "terrain": Topic("Terrain", road.terrain, ("roads", "survival modifiers")),
    "wind": Topic("Wind", road.wind, ("storm",)),
    "navigation": Topic("Navigation and vessels", road.navigation, ("boat", "ship", "capsizing", "lost")),
    "hazards": Topic("Hazards", road.hazards, ("hazard", "environment roll", "encounter")),
    "weather": Topic("Weather", road.weather, ("climate", "forecast", "season")),
    "exposure": Topic(
        "Heat and cold", perils.exposure, ("heat", "cold", "temperature", "immersion", "tents")
    ),
    "falling": Topic("Falling", perils.falling, ("fall",)),
    "drowning": Topic("Drowning and suffocation", perils.drowning, ("suffocation", "breath")),
    "hunger": Topic("Hunger", perils.hunger, ("starvation", "short rations")),
    "thirst": Topic("Thirst", perils.thirst, ("dehydration",)),
    "supplies": Topic("Supplies", perils.supplies, ("food", "water", "rations", "size")),
    "foraging": Topic("Foraging", perils.foraging, ("forage", "hunting", "gathering")),
    "checks": Topic("Checks and editions", members.checks, ("saves", "edition", "ordeal", "rolls")),
    "harm": Topic("Harm and recovery", members.harm, ("subdual", "exhaustion", "death", "healing", "damage")),
    "fatigue": Topic("Fatigue and sickness", members.fatigue, ("sickness", "sick", "rest")),
    "gear": Topic("Gear and traits", members.gear, ("traits", "protection")),
    "races": Topic("Races and animals", members.races, ("race", "animals", "camel")),
}


def find_topic(typed: str) -> str:
    return find(typed, {id: (topic.title, *topic.also) for id, topic in CONTENTS.items()}, "topic")
