"""What becomes of the card that was pressed, once the press has been answered."""

import logging

import discord

from bot.delivery import access
from bot.delivery.poster import Pacer
from bot.delivery.reply import NETWORK_ERRORS, Reply

log = logging.getLogger(__name__)


async def clear_choice(interaction: discord.Interaction, pacer: Pacer) -> None:
    """Let a menu's option be chosen again. Discord shows it as chosen until the message is edited.

    The edit changes nothing, so it cannot take back what another user's press has done meanwhile.
    """
    pressed = interaction.message
    if pressed is None or Reply.to(interaction).replaced_card:
        return
    try:
        if pressed.flags.ephemeral:
            await interaction.followup.edit_message(pressed.id)
        elif not access.obstacle(interaction):
            await pacer.wait()
            await pressed.edit()
    except NETWORK_ERRORS as error:
        log.info("A pressed card was left as it was (%s)", type(error).__name__)
