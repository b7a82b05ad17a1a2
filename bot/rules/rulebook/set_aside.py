"""The house rules that a party's rule set has no use for. They are kept, and apply again under another."""

from collections.abc import Iterator

from bot.rules.rulebook import Rulebook, rulebook
from bot.rules.rulebook.house_rules import changes_between
from bot.rules.state import PartySettings


def set_aside(settings: PartySettings) -> list[str]:
    """Return their keys, as a GM writes them."""
    if not settings.house:
        return []
    rules = rulebook(settings)
    unused = (*_replaced_keys(rules), *(f"{id}." for id in _unplayed_sets(rules, settings)))
    keys = (".".join(map(str, change.path)) for change in changes_between("", settings.house))
    return [key for key in keys if f"{key}.".startswith(unused)]


def _unplayed_sets(rules: Rulebook, settings: PartySettings) -> set[str]:
    """A set is in play if any topic follows it, or follows a set that is based on it."""
    unplayed = dict(rules.tables.rule_sets)
    for id in (settings.rule_set, *settings.topics.values()):
        while id in unplayed:
            id = unplayed.pop(id).based_on or ""
    return set(unplayed)


def _replaced_keys(rules: Rulebook) -> Iterator[str]:
    """Yield each shared key in whose place the rule set has one of its own, with a dot after it."""
    own = rules.rule_set
    if own.forage:
        yield from (f"foraging.{key}." for key in ("food", "water", "damage", "harm_on_miss_by"))
    if own.terrain_dcs:
        yield from ("foraging.dc.", "travel.navigation_dc.")
    if own.hot_water:
        yield "supplies.hot_water."
    if own.exhaustion:
        yield from (f"recovery.{key}." for key in ("subdual_per_level", "tired_penalty"))
    if own.paces:
        yield "travel.feet_per_mph."
    for id, terrain in rules.tables.terrains.items():
        keys = [] if own.terrain_dcs else ["forage_dc", "navigation_dc"]
        if not own.paces:
            keys += ["greatest_pace", "difficult"]
        elif terrain.greatest_pace and terrain.place != "water":
            keys.append("speed")
        yield from (f"terrains.{id}.{key}." for key in keys)
