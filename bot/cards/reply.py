"""Answering an interaction in one request, or deferring if its three seconds are running out."""

import asyncio
import contextlib
from collections.abc import Sequence

import aiohttp
import discord

from bot.cards.card import Card
from bot.cards.message import message

DEFER_AFTER = 1.5
# What a request to Discord can raise. After any of these but a 4xx, it may have arrived all the same.
NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)


class Reply:
    """The answer to one interaction. `private` and `in_place` say what it is expected to be."""

    def __init__(self, interaction: discord.Interaction, private: bool, in_place: bool) -> None:
        self._interaction = interaction
        self._private = private
        self._in_place = in_place and interaction.message is not None
        self._deferral: asyncio.Task[None] | None = None
        self._sent = False
        self.answer: Card | None = None  # the first card sent
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferring)

    @classmethod
    def to(cls, interaction: discord.Interaction, *, private: bool = True, in_place: bool = False) -> "Reply":
        """Return the interaction's reply, starting its clock if this is the first call."""
        if "reply" not in interaction.extras:
            interaction.extras["reply"] = cls(interaction, private, in_place)
        reply: Reply = interaction.extras["reply"]
        return reply

    def _start_deferring(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        with contextlib.suppress(*NETWORK_ERRORS):  # the reply that follows will find out
            await self._interaction.response.defer(ephemeral=self._private, thinking=not self._in_place)

    async def send(
        self, card: Card, *, private: bool, in_place: bool = False, files: Sequence[discord.File] = ()
    ) -> None:
        """Send a card, as the answer or, once there has been one, after it."""
        self._timer.cancel()
        interaction, parts = self._interaction, message(card)
        first, self._sent = not self._sent, True
        self.answer = self.answer or card
        if first and self._deferral is None:
            await self._respond(card, private, in_place, files)
            return
        if first and self._deferral:
            await self._deferral
            if in_place == self._in_place and (in_place or private == self._private):
                await interaction.edit_original_response(attachments=files or discord.utils.MISSING, **parts)
                return
            if not self._in_place:  # a deferral fixes who sees the answer, so that one has to go
                await interaction.edit_original_response(content="…")
                await interaction.delete_original_response()
        await interaction.followup.send(ephemeral=private, files=files or discord.utils.MISSING, **parts)

    async def _respond(
        self, card: Card, private: bool, in_place: bool, files: Sequence[discord.File]
    ) -> None:
        response, parts = self._interaction.response, message(card)

        async def attempt() -> None:
            for file in files:
                file.reset()
            if in_place:  # with no files of its own, the new page keeps the message's picture
                await response.edit_message(attachments=files or discord.utils.MISSING, **parts)
            else:
                await response.send_message(ephemeral=private, files=files or discord.utils.MISSING, **parts)

        try:
            await attempt()
        except NETWORK_ERRORS as error:
            if not _already_answered(error):
                try:
                    await attempt()
                except discord.HTTPException as again:
                    if not _already_answered(again):
                        raise

    async def revise(self, card: Card) -> None:
        """Change the answer that was sent, and keep its picture."""
        await self._interaction.edit_original_response(**message(card))

    async def attach(self, file: discord.File) -> None:
        """Add a picture to the answer. Its text is left alone, since a page may have been turned by now."""
        await self._interaction.edit_original_response(attachments=[file])

    async def open(self, modal: discord.ui.Modal) -> None:
        self._timer.cancel()
        if self._deferral:  # a form can only be a first answer
            await self.send(
                Card("", "I was too slow to open the form. Please press the button again."), private=True
            )
        else:
            self._sent = True
            await self._interaction.response.send_modal(modal)

    def drop(self) -> None:
        """Send nothing: this interaction was answered when it first came."""
        self._timer.cancel()


def _already_answered(error: Exception) -> bool:
    """Discord takes one answer to an interaction, which makes trying again safe."""
    return isinstance(error, discord.HTTPException) and error.code == 40060
