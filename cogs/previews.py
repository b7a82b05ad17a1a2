"""What the previews of all kinds of file share."""

from typing import Any

from discord import Interaction

from bot.cards.card import Card
from bot.delivery.dispatcher import call_of
from bot.delivery.reply import Reply
from bot.files.pending import Pending


async def cancel_preview(pending: Pending[Any], interaction: Interaction, ticket: str) -> None:
    with pending.claim(call_of(interaction), ticket):
        card = Card("", "Cancelled. Nothing was changed.")
        await Reply.to(interaction, in_place=True).send(card, private=True, in_place=True)
