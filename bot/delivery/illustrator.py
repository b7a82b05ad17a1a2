"""Putting a picture into a card that has been sent, so that no card waits for one."""

import io
import logging
from collections.abc import Awaitable, Callable

import discord

from bot.cards.control import Control, ControlId, name_in
from bot.delivery.reply import NETWORK_ERRORS
from bot.pictures.jobs import Picture
from bot.play.call import Call
from bot.rules.refusal import Refusal
from bot.store.errors import DatabaseUnavailable
from bot.workers import WorkerDied

log = logging.getLogger(__name__)

Painter = Callable[..., Awaitable[Picture | None]]
Fetch = Callable[[], Awaitable[discord.Message]]


def file_of(picture: Picture) -> discord.File:
    return discord.File(io.BytesIO(picture.png), picture.name, description=picture.alt)


async def put_in_card(drawing: Awaitable[Picture | None], fetch: Fetch) -> str | None:
    """Put a picture inside a message's card, and return its name if that was done.

    The card is whole without it, so a busy worker is no error.
    The message is fetched once the picture is drawn, since a page may have been turned by then.
    """
    try:
        if picture := await drawing:
            message = await fetch()
            embeds = [embed.set_image(url=f"attachment://{picture.name}") for embed in message.embeds]
            await message.edit(embeds=embeds, attachments=[file_of(picture)])
            return picture.name
    except (Refusal, WorkerDied, DatabaseUnavailable, *NETWORK_ERRORS) as error:
        log.info("A picture was left out (%s)", type(error).__name__)
    return None


class Illustrator:
    """Draws the picture that a card names, by the method of a cog that `@draws` it."""

    def __init__(self) -> None:
        self.painters: dict[str, tuple[Control[...], Painter]] = {}

    async def illustrate(self, picture: ControlId, call: Call, fetch: Fetch) -> None:
        control, painter = self.painters[name_in(picture)]
        await put_in_card(painter(call, *control.arguments_in(picture)), fetch)
