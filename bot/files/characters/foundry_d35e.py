"""Actors of Foundry's D35E system, which saves its totals in the file."""

from collections.abc import Iterator
from functools import partial

from bot.files.characters.foundry import (
    class_levels,
    items_of,
    race_of,
    refuse_transformed,
    size_of,
    system_of,
)
from bot.files.characters.settle import Uncounted, Unsettled, need, settle
from bot.files.characters.sheet import Sheet
from bot.files.node import Node

_CON = ("con", "mhp")
# Where each total is kept, and the targets of a buff's changes that reach it.
_TOTALS = {
    "con": ("abilities.con.total", ("con",)),
    "wis": ("abilities.wis.total", ("wis",)),
    "max_hp": ("attributes.hp.max", _CON),
    "hp": ("attributes.hp.value", _CON),
    "speed": ("attributes.speed.land.total", ("landSpeed", "allSpeeds")),
    "save": ("attributes.savingThrows.fort.total", ("con", "fort", "allSavingThrows")),
    "survival": ("skills.sur.mod", ("wis", "skill.sur", "wisSkills", "skills")),
}
_ALL_ROLLS = ("allSavingThrows", "skills")
_CONDITIONS = {
    "fear": _ALL_ROLLS, "shaken": _ALL_ROLLS, "sickened": _ALL_ROLLS,
    "blind": ("allSpeeds",), "entangled": ("allSpeeds",), "exhausted": ("allSpeeds",),
}  # fmt: skip


def is_d35e(actor: Node) -> bool:
    """Tell whether this is a D35E actor."""
    return bool(system_of(actor)["attributes.savingThrows.fort"])


def read_d35e(actor: Node) -> Sheet:
    """Read an actor's totals. An ability's `value` is its score before race, items and damage."""
    system = system_of(actor)
    if system["attributes.conditions.polymorphed"] or system["attributes.conditions.wildshaped"]:
        refuse_transformed()
    passing = dict(_passing(actor))

    def total(field: str) -> int:
        path, targets = _TOTALS[field]
        value = need(system[path].whole, "it")
        if field == "con" and not value:
            raise Unsettled("this creature has no Con score, like a construct or the undead")
        # Bonuses of one type do not stack, so a passing one cannot simply be taken off again.
        if cause := next((passing[target] for target in targets if target in passing), None):
            raise Unsettled(f"the file's {value} was saved under “{cause[:30]}”, which will pass")
        return value

    return settle(
        actor["name"].text,
        race_of(actor),
        Uncounted(),
        size=lambda: size_of(system["traits.size"].text),
        level=lambda: class_levels(actor) or need(system["attributes.hd.total"].whole, "it"),
        **{field: partial(total, field) for field in _TOTALS},
    )


def _passing(actor: Node) -> Iterator[tuple[str, str]]:
    """Yield each target that is changed for the time being, and what changes it."""
    system = system_of(actor)
    for condition, targets in _CONDITIONS.items():
        if system["attributes.conditions"][condition]:
            yield from ((target, condition) for target in targets)
    if system["attributes.energyDrain"].whole:
        yield from ((target, "energy drain") for target in (*_ALL_ROLLS, "mhp"))
    for ability in ("con", "wis"):
        if any(system["abilities"][ability][harm].whole for harm in ("damage", "penalty", "userPenalty")):
            yield ability, "ability damage"
    for buff in items_of(actor, "buff"):
        fields = system_of(buff)
        if fields["active"] and fields["buffType"].raw not in ("perm", "item"):
            # A change is a list: its formula, the group of its target, its target, and its type of bonus.
            for change in fields["changes"].items:
                yield from ((target, buff["name"].text or "a buff") for target in change.texts[2:3])
