"""Fields that version 6 of dnd5e moved. The readers use the older paths, and find the fields at either."""

from bot.files.node import Node

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")

_MOVED = {
    "attributes.movement.walk": "attributes.movement.speeds.walk",
    "movement.walk": "movement.speeds.walk",
    "abilities.con.bonuses.save": "abilities.con.save.roll.bonus",
    **{f"abilities.{name}.bonuses.check": f"abilities.{name}.check.roll.bonus" for name in ABILITIES},
    **{f"skills.{name}.bonuses.check": f"skills.{name}.roll.bonus" for name in ("prc", "sur")},
    "bonuses.abilities.check": "rolls.ability.check.bonus",
    "bonuses.abilities.save": "rolls.ability.save.bonus",
    "bonuses.abilities.skill": "rolls.ability.skill.bonus",
}
_OLDER = {new: old for old, new in _MOVED.items()} | {
    "attributes.movement.speed": "attributes.movement.walk",
    "attributes.movement.all": "attributes.movement.walk",  # a key of the module Dynamic Active Effects
}


def field_at(system: Node, path: str) -> Node:
    """Return the field with this older path, wherever the file keeps it."""
    moved = system[_MOVED.get(path, path)]
    return system[path] if moved.raw is None else moved


def path_of(key: str) -> str:
    """Return the older path of the field that an effect's key names. One actor's effects may mix both."""
    path = key.removeprefix("system.").removeprefix("data.")
    return _OLDER.get(path, path)
