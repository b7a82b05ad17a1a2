"""Who is acting, where and when, as an interaction tells it."""

import discord

from bot.delivery.attempts import Attempt, attempt_of
from bot.delivery.clock import clock
from bot.play.call import Call, Pressed
from bot.rules.refusal import Refusal


def call_of(interaction: discord.Interaction, pressed: Pressed | None = None) -> Call:
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Refusal("A party lives in a server's channel, so this does not work in a direct message.")
    attempt = attempt_of(interaction)
    return Call(
        interaction.channel_id,
        int(clock()),
        interaction.user.id,
        interaction.id,
        pressed,
        interaction.guild_id,
        _names(interaction, attempt),
        agreed=attempt.agreed if attempt else None,
    )


def _names(interaction: discord.Interaction, attempt: Attempt | None) -> dict[int, str]:
    """Return the display names that came with an interaction. Members are not cached."""
    given = attempt.given.values() if attempt else ()
    chosen = [value for value in given if isinstance(value, discord.User | discord.Member)]
    return {user.id: user.display_name for user in (*chosen, interaction.user)}
