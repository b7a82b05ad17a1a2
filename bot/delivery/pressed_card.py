"""What becomes of the card that was pressed, once the press has been answered.

None of it is needed for play, since a stale button is refused. So nothing here is waited for long.
"""

import asyncio
import logging
from typing import Any

import discord

from bot.cards import controls
from bot.cards.card import Button, Card
from bot.cards.control import ControlId, name_in
from bot.delivery import access
from bot.delivery.message import Controls, offers_in
from bot.delivery.poster import Pacer
from bot.delivery.reply import NETWORK_ERRORS, Reply

log = logging.getLogger(__name__)

# Discord caps edits to messages over an hour old (error 30046), and discord.py would wait and try again.
PATIENCE_SECONDS = 3
LONGEST_BACKLOG_SECONDS = 1  # beyond this, the rate limit is left to cards


async def clear_choice(interaction: discord.Interaction, pacer: Pacer) -> None:
    """Let a menu's option be chosen again. Discord shows it as chosen until the message is edited.

    The edit changes nothing, so it cannot take back what another user's press has done meanwhile.
    """
    await _edit(interaction, pacer)


async def remove_buttons(interaction: discord.Interaction, pacer: Pacer) -> None:
    """Take away the offers of a card that the game has moved on from, all but the way to its secrets."""
    kept = [
        Button(offer.label, ControlId(offer.id))
        for offer in offers_in(interaction.message)
        if name_in(offer.id) == controls.secrets.name
    ]
    await _edit(interaction, pacer, view=Controls(Card("", "", kept)))


async def _edit(interaction: discord.Interaction, pacer: Pacer, **changes: Any) -> None:
    pressed, reply = interaction.message, Reply.to(interaction)
    if pressed is None or reply.edited_pressed:
        return
    reply.edited_pressed = True
    # Only an answer sent in its place can change a private message.
    if pressed.flags.ephemeral or access.obstacle(interaction) or pacer.backlog > LONGEST_BACKLOG_SECONDS:
        return
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await pacer.wait()
            await pressed.edit(**changes)
    except NETWORK_ERRORS as error:  # a timeout is one of them
        log.info("A pressed card was left as it was (%s)", type(error).__name__)
