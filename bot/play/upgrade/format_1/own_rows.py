"""Rows that a GM added under format 1, with an id that has since become standard.

Laid over today's tables, such a row would take the standard row's values for the keys that it leaves out.
"""

from collections.abc import Callable
from typing import Any

from bot.rules.rulebook.loading import STANDS_ALONE, TAGS, standard_tables

Json = dict[str, Any]

# The standard ids of format 1, in each table to which a GM could add.
_RELEASED = {
    "terrains": "plains road forest jungle desert swamp hills mountains arctic underground downstream "
    "upstream ocean",
    "gear": "cold-weather-gear desert-gear mask insect-netting climbing-gear",
    "traits": "hellion aquatic cold-resistant poison-immune needs-no-food needs-no-water needs-no-air "
    "desert-bred",
    "races": "human elf half-elf half-orc orc tiefling dragonborn aasimar beastfolk dwarf gnome halfling "
    "goblin kobold goliath hellion aquatic-beastfolk sea-elf triton warforged horse warhorse mule ox camel "
    "pony donkey dog",
    "winds": "calm tailwind headwind crosswind storm",
    "climates": "temperate arid tropical mediterranean subarctic polar",
}


def _is_newly_standard(table: str, id: str) -> bool:
    tables = TAGS if table in TAGS else (table,)
    return any(id in standard_tables()[each] and id not in _RELEASED[each].split() for each in tables)


def standing_alone(changes: Json, is_whole: Callable[[str, str, Json], bool] | None = None) -> Json:
    """Return house rules in which each such row takes nothing from the standard one, if it `is_whole`."""
    found = dict(changes)
    for table in _RELEASED:
        if isinstance(rows := changes.get(table), dict):
            found[table] = dict(rows)
            for id, row in rows.items():
                own = isinstance(row, dict) and _is_newly_standard(table, id)
                if own and (is_whole is None or is_whole(table, id, row)):
                    found[table][id] = STANDS_ALONE | row
    return found
