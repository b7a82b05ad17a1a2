"""What every game system's actors have in common in Foundry VTT."""

from typing import NoReturn

from bot.files.node import Node
from bot.rules.refusal import Refusal

_SIZES = {
    "dim": "diminutive",
    "sm": "small",
    "med": "medium",
    "lg": "large",
    "grg": "gargantuan",
    "col": "colossal",
}


def system_of(document: Node) -> Node:
    """Return the game's own fields of an actor or an item, which were under `data` before Foundry 10."""
    return document["system"] or document["data"]


def items_of(actor: Node, kind: str) -> list[Node]:
    """Return an actor's items of one type. Classes and races are items too."""
    return [item for item in actor["items"] if item["type"].raw == kind]


def identifier_of(item: Node) -> str:
    """Return what formulas call an item, which is the same in every language if it is given."""
    return system_of(item)["identifier"].text or slug(item["name"].text)


def slug(name: str) -> str:
    return name.lower().replace(" ", "-")


def size_of(code: str) -> str:
    return _SIZES.get(code, code)


def refuse_transformed() -> NoReturn:
    raise Refusal(
        "That actor was exported in another shape, so its numbers are not the character's. "
        "End the transformation and export it again."
    )


def class_levels(actor: Node) -> int:
    """Return the sum of an actor's levels in every class."""
    return sum(system_of(taken)["levels"].whole or 0 for taken in items_of(actor, "class"))


def race_of(actor: Node) -> str:
    """Return the name of an actor's race. Where there is a race item, `details.race` is only its id."""
    if races := items_of(actor, "race"):
        return races[0]["name"].text
    return system_of(actor)["details.race"].text
