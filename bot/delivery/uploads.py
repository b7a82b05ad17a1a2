"""Fetching a file that a user sent, and reading it in a worker."""

from collections.abc import Callable
from typing import TypeVar

import discord

from bot.delivery.calls import call_of
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.reply import NETWORK_ERRORS, Reply
from bot.files.decoding import check_length
from bot.rules.refusal import Refusal
from bot.workers import Worker

_Content = TypeVar("_Content")


async def read_attachment(
    dispatcher: Dispatcher,
    interaction: discord.Interaction,
    file: discord.Attachment,
    read: Callable[[str, bytes], _Content],
    worker: Worker | None = None,
) -> _Content:
    """Return what `read` makes of a file's name and bytes."""
    Reply.to(interaction)
    check_length(file.size)
    worker, asker = worker or dispatcher.workers.files, call_of(interaction).asker
    with worker.place(asker):  # first, so that no file is fetched only to be turned away
        try:
            data = await file.read()
        except NETWORK_ERRORS:
            raise Refusal("I could not fetch that file from Discord. Please send it again.") from None
        return await worker.run(asker, read, file.filename, data)
