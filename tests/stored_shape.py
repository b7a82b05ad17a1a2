"""Everything that stored text relies on: each key and its default, each tag, and each choice of a value."""

import importlib
import pkgutil
from dataclasses import MISSING, fields, is_dataclass
from typing import Literal, get_args, get_origin, get_type_hints

from pydantic_core import to_json

import bot.play
import bot.rules
from bot.cards.card import Card
from bot.play.record import PartyRecord
from bot.play.world import PartyWorld
from bot.rules import tagged
from bot.rules.hexes import HexMap
from bot.rules.state.encounters import EncounterTable
from bot.rules.state.world import World


def tagged_classes():
    """Return the product's events and prompts by their tags, without any that a test has defined."""
    for package in (bot.rules, bot.play):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)
    return {tag: kind for tag, kind in tagged._CLASSES.items() if kind.__module__.startswith("bot.")}


def part_classes():
    """Return the classes of a world's parts, which it holds only by their ids."""
    return {"map part": HexMap, "table part": EncounterTable}


def stored_shape():
    """Each class is described once, where it is first met, so that renaming it changes nothing."""
    found, seen = {}, {PartyWorld}  # a record holds its world, but does not store it
    documents = {"record": PartyRecord, "card": Card, "world": World}
    for name, kind in (documents | dict(sorted(tagged_classes().items())) | part_classes()).items():
        found[name] = "stored"
        _describe(kind, name, found, seen)
    return found


def _describe(kind, path, found, seen):
    if get_origin(kind) is Literal:
        found |= {f"{path} may be {choice}": "stored" for choice in get_args(kind)}
    elif get_origin(kind):
        for part in get_args(kind):
            _describe(part, path, found, seen)
    elif is_dataclass(kind) and kind not in seen:
        seen.add(kind)
        hints = get_type_hints(kind)
        for field in fields(kind):
            found[f"{path}.{field.name}"] = _default(field)
            _describe(hints[field.name], f"{path}.{field.name}", found, seen)
    elif hasattr(kind, "_fields"):  # a named tuple is stored by position
        for at, (name, hint) in enumerate(get_type_hints(kind).items()):
            found[f"{path}[{at}]"] = name
            _describe(hint, f"{path}[{at}]", found, seen)


def _default(field):
    value = field.default if field.default_factory is MISSING else field.default_factory()
    if value is MISSING:
        return "required"
    return "its own defaults" if is_dataclass(value) and value == type(value)() else to_json(value).decode()
