"""Choosing, for a new party, the world of one that its GM already runs."""

from typing import Any, TypeAlias

from discord import Interaction
from discord.app_commands import Choice, Transform

from bot.delivery.calls import call_of
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.reply import Reply
from bot.play.shared_worlds import hosts_for
from bot.rules.refusal import Refusal
from bot.rules.words import clip, find, folded
from cogs.options import Suggested, dispatcher_of, offer


async def _worlds(dispatcher: Dispatcher, interaction: Interaction) -> dict[str, tuple[int, list[str]]]:
    """Return each party's channel and its other names, by a label such as "The Grey Company in #road"."""
    async with dispatcher.service.store.read() as connection:
        hosts = await hosts_for(connection, call_of(interaction))
    found: dict[str, tuple[int, list[str]]] = {}
    for host in hosts:
        channel = interaction.guild and interaction.guild.get_channel_or_thread(host.channel)
        place = channel.name if channel else str(host.channel)
        label = clip(f"{host.name} in #{place}", 100)
        label = f"{host.name} in #{host.channel}" if label in found else label
        found[label] = host.channel, [host.name, place, str(host.channel)]
    return found


async def host_named(dispatcher: Dispatcher, interaction: Interaction, typed: str) -> int:
    """Return the channel of the party that is named by its own name, or by its channel's."""
    Reply.to(interaction, private=False)  # its clock starts before the database is read
    worlds = await _worlds(dispatcher, interaction)
    if not worlds:
        raise Refusal("You are not a GM of any party on this server, so there is no world to share.")
    alike = [label for label, (_, names) in worlds.items() if folded(typed) == folded(names[0])]
    if len(alike) > 1:
        raise Refusal(f"You are a GM of {len(alike)} parties with that name. Name its channel instead.")
    return worlds[find(typed, {label: names for label, (_, names) in worlds.items()}, "party of yours")][0]


class _World(Suggested):
    async def autocomplete(self, interaction: Interaction, value: Any, /) -> list[Choice[Any]]:
        return offer(await _worlds(dispatcher_of(interaction), interaction), value)


WorldName: TypeAlias = Transform[str, _World]
