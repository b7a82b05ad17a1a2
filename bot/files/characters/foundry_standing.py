"""Which of a dnd5e actor's effects belong to the character, and which will be gone before the journey is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from bot.files.characters.foundry import system_of
from bot.files.node import Node

_ITEM_IN_ORIGIN = re.compile(r"Item\.(\w+)")
_USED_UP = {"potion", "food", "poison", "scroll"}
_SIGNS_OF_AN_END = (
    "duration.seconds", "duration.rounds", "duration.turns", "duration.value", "duration.expiry",
    "flags.dae.specialDuration", "flags.dnd5e.isTemporary", "flags.dnd5e.dependentOn",
)  # fmt: skip
# Modules and GMs also make conditions that have nothing but their name to tell them by.
_CONDITION = re.compile(
    "(blinded|charmed|deafened|(heavily )?encumbered|exhaust(ed|ion)|frightened|grappled|incapacitated"
    r"|invisible|paraly[sz]ed|petrified|poisoned|prone|restrained|stunned|unconscious)\b",
    re.IGNORECASE,
)


class Standing(Enum):
    """Whether an effect counts. The value says why not."""

    LASTING = ""
    PASSING = "passing"
    OFF = "switched off"
    DORMANT = "not worn or not attuned"
    UNSURE = "may not always apply"


@dataclass(frozen=True, slots=True)
class ActorEffect:
    """An effect that changes something. `item` is the actor's own item that it comes from, if any."""

    name: str
    changes: Node
    standing: Standing
    item: Node


def effects_on(actor: Node) -> Iterator[ActorEffect]:
    """Yield the actor's own effects and those that its items hand on, each once."""
    items = {item["_id"].text: item for item in actor["items"]}
    # An item that hands on none of its effects puts one on its owner only by being used.
    used = {
        id
        for id, item in items.items()
        if item["effects"] and not any(e["transfer"] for e in item["effects"])
    }
    # Older versions copied an item's effects to its owner, so that the file has them twice.
    copies = set()
    for effect in _changing(actor):
        found = _ITEM_IN_ORIGIN.search(effect["origin"].text or effect["system.origin.item"].text)
        origin = found[1] if found else None
        item = items.get(origin, Node()) if origin else Node()
        copies.add((origin, _keys(effect)))
        if _is_condition(effect) or _CONDITION.match(_name(effect)):
            yield _judged(effect, item, Standing.PASSING)
        elif origin and (not item or origin in used):
            yield _judged(effect, item, Standing.UNSURE)
        else:
            yield _judged(effect, item, Standing.LASTING)
    for item in actor["items"]:
        id = item["_id"].text
        for effect in _changing(item):
            if effect["transfer"] and (id, _keys(effect)) not in copies:
                yield _judged(effect, item, Standing.UNSURE if _is_condition(effect) else Standing.LASTING)


def has_conditions(holder: Node) -> bool:
    """Tell whether an effect or a change applies only when a filter, saved as JSON text, is met."""
    conditions = holder["conditions"]
    return bool(conditions) and conditions.text not in {"{}", "[]"}


def _judged(effect: Node, item: Node, otherwise: Standing) -> ActorEffect:
    if effect["disabled"]:
        standing = Standing.OFF
    elif any(effect[sign] for sign in _SIGNS_OF_AN_END) or _is_spent_by_use(item):
        standing = Standing.PASSING
    elif _dormant(item):
        standing = Standing.DORMANT
    elif otherwise is Standing.LASTING and has_conditions(effect["system"]):
        standing = Standing.UNSURE
    else:
        standing = otherwise
    return ActorEffect(_name(effect) or item["name"].text or "an effect", _changes(effect), standing, item)


def _changing(holder: Node) -> Iterator[Node]:
    """Yield the effects that change an actor. An enchantment changes an item."""
    return (e for e in holder["effects"] if any(_changes(e)) and e["type"].raw != "enchantment")


def _changes(effect: Node) -> Node:
    return effect["changes"] or effect["system.changes"]


def _keys(effect: Node) -> frozenset[str]:
    return frozenset(change["key"].text for change in _changes(effect))


def _name(effect: Node) -> str:
    return effect["name"].text or effect["label"].text


def _is_condition(effect: Node) -> bool:
    return bool(effect["statuses"] or effect["flags.core.statusId"]) or effect["type"].raw == "condition"


def _is_spent_by_use(item: Node) -> bool:
    system = system_of(item)
    return (
        item["type"].raw == "spell"
        or (system["type.value"].text or system["consumableType"].text) in _USED_UP
    )


def _dormant(item: Node) -> bool:
    system = system_of(item)
    # Attunement was once a number: 1 for required, and 2 for attuned.
    unattuned = system["attunement"].raw in (1, "required") and not system["attuned"]
    return unattuned or system["equipped"].raw is False
