"""The `data` of commands and modals, as Discord's client would send it."""

from collections.abc import Mapping
from typing import Any

from simcord import interactions
from simcord.backend import serializers
from simcord.enums import AppCommandType, ComponentType, OptionType

from loopback.messages import Json
from loopback.world import World


def command_data(world: World, channel: int, name: str, options: Json, focused: str | None = None) -> Json:
    """Describe a synced command such as "travel advance". Values go unchecked, as from a stale client."""
    root_name, *path = name.split()
    root = world.backend.find_command(root_name, world.backend.get_channel(channel).guild_id)
    if root is None:
        raise LookupError(f"The bot has not synced /{root_name}.")
    leaf, nesting = interactions.walk_to_subcommand(root, path)
    declared = {option["name"]: option for option in leaf.get("options") or ()}
    if unknown := options.keys() - declared.keys():
        raise LookupError(f"/{name} has no option {sorted(unknown)}, only {sorted(declared)}.")
    required = {key for key, option in declared.items() if option.get("required")}
    if not focused and (missing := required - options.keys()):
        raise LookupError(f"/{name} needs {sorted(missing)}.")

    resolved: Json = {}
    given = []
    for key, value in options.items():
        kind = declared[key]["type"]
        if kind == OptionType.ATTACHMENT:
            filename, data = value
            value = interactions.store_interaction_attachment(
                world.backend, channel, filename, data, resolved
            )
        elif kind == OptionType.USER:
            value = _resolve_member(world, channel, value, resolved)
        given.append(
            {"name": key, "type": kind, "value": value} | ({"focused": True} if key == focused else {})
        )
    return {
        "id": root["id"],
        "name": root_name,
        "type": AppCommandType.CHAT_INPUT,
        "options": interactions.nest_options(root, nesting, given),
        "resolved": resolved,
    }


def modal_data(world: World, channel: int, modal: Json, values: Mapping[str, Any]) -> Json:
    """Fill a modal's inputs, each by its label or custom id. The rest keep their defaults."""
    unused = dict(values)
    resolved: Json = {}

    def fill(field: Json, label: str) -> Json:
        key = field["custom_id"] if field["custom_id"] in unused else label
        filled = {"type": field["type"], "custom_id": field["custom_id"]}
        if field["type"] == ComponentType.FILE_UPLOAD and key in unused:
            filename, data = unused[key]
            unused[key] = interactions.store_interaction_attachment(
                world.backend, channel, filename, data, resolved
            )
        if "max_values" in field:
            defaults = [option["value"] for option in field.get("options", ()) if option.get("default")]
            return filled | {"values": [unused.pop(key)] if key in unused else defaults}
        return filled | {"value": unused.pop(key, field.get("value", field.get("default", "")))}

    rows = []
    for row in modal["components"]:
        if "component" in row:
            rows.append({"type": row["type"], "component": fill(row["component"], row["label"])})
        elif "components" in row:
            fields = [fill(field, field.get("label", "")) for field in row["components"]]
            rows.append({"type": row["type"], "components": fields})
    if unused:
        raise LookupError(f"The modal has no field {sorted(unused)}: {modal['components']}")
    return {"custom_id": modal["custom_id"], "components": rows, "resolved": resolved}


def _resolve_member(world: World, channel: int, user: int, resolved: Json) -> str:
    backend = world.backend
    guild = backend.get_guild(world.guild_of(channel))
    world.join(guild.id, user)
    member = serializers.member_payload(backend, guild, guild.members[user], with_user=False)
    resolved.setdefault("users", {})[str(user)] = serializers.user_payload(backend.get_user(user))
    resolved.setdefault("members", {})[str(user)] = member
    return str(user)
