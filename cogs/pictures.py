"""The route strip, and adding a picture to an answer that has been sent."""

from collections.abc import Awaitable

from discord import Interaction

from bot.cards import controls
from bot.delivery.illustrator import put_in_card
from bot.delivery.reply import Reply
from bot.pictures.jobs import Picture, route_strip
from bot.play.call import Call
from cogs.base import BaseCog, draws


async def add_picture(interaction: Interaction, drawing: Awaitable[Picture | None]) -> None:
    """Put a picture inside the answer. A picture that the party alone decides is a `Card.picture` instead."""
    reply = Reply.to(interaction)
    reply.picture = await put_in_card(drawing, reply.fetch_answer)


class Pictures(BaseCog):
    @draws(controls.strip)
    async def strip(self, call: Call) -> Picture | None:
        record = (await self.dispatcher.service.read(call.channel)).public()
        if not record.party.journey.route:
            return None
        return await self.dispatcher.workers.pictures.run(call.asker, route_strip, record)
