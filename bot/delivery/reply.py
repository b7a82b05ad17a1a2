"""Answering an interaction in one request, or deferring if its three seconds are running out."""

import asyncio
import io
from collections.abc import Sequence

import aiohttp
import discord

from bot.cards.card import Card
from bot.cards.form import Form
from bot.delivery.codes import ALREADY_ANSWERED, is_rejection
from bot.delivery.forms import modal
from bot.delivery.message import calls_for_attention, message, picture_in
from bot.rules.refusal import Refusal

DEFER_AFTER = 1.5
PLACEHOLDER = "…"
# What a request to Discord can raise. After any of these but a 4xx, it may have arrived all the same.
NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)


def _png(files: Sequence[discord.File]) -> str | None:
    return next((file.filename for file in files if file.filename.endswith(".png")), None)


class Reply:
    """The answer to one interaction. `private` and `in_place` say what it is expected to be."""

    def __init__(self, interaction: discord.Interaction, private: bool, in_place: bool) -> None:
        self._interaction = interaction
        self._private = private
        self._in_place = in_place and self._can_replace(private)
        self._deferral: asyncio.Task[bool] | None = None
        self._sent = False
        self._answer_id: int | None = None  # of an answer that had to go as a follow-up
        self.answer: Card | None = None  # the first card sent
        self.edited_pressed = False  # the card that was pressed has been edited, by the answer or after it
        self.picture: str | None = None  # the name of the file inside the answer
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferring)

    @classmethod
    def to(cls, interaction: discord.Interaction, *, private: bool = True, in_place: bool = False) -> "Reply":
        """Return the interaction's reply, starting its clock if this is the first call."""
        if "reply" not in interaction.extras:
            interaction.extras["reply"] = cls(interaction, private, in_place)
        reply: Reply = interaction.extras["reply"]
        return reply

    def _can_replace(self, private: bool) -> bool:
        """Return whether the answer can take the place of the message that was used, and still be seen."""
        used = self._interaction.message
        return used is not None and (private or not used.flags.ephemeral)

    def _start_deferring(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> bool:
        """Return whether Discord has the deferral. It takes one answer, which makes a second try safe."""
        for _ in range(2):
            try:
                await self._interaction.response.defer(ephemeral=self._private, thinking=not self._in_place)
            except NETWORK_ERRORS as error:
                if getattr(error, "code", None) != ALREADY_ANSWERED:
                    continue
            return True
        return False

    async def send(
        self, card: Card, *, private: bool, in_place: bool = False, files: Sequence[discord.File] = ()
    ) -> None:
        """Send a card, as the answer or, once there has been one, after it. Whom it pings is notified.

        A PNG among `files` goes inside the card. Sent in place, a card that names a picture keeps it.
        """
        self._timer.cancel()
        self.answer = self.answer or card
        in_place = in_place and self._can_replace(private)
        if not self._sent:
            self.edited_pressed = in_place
            self.picture = picture_in(self._interaction.message) if in_place and card.picture else _png(files)
        if files and not self._sent and self._deferral is None:  # an upload can outlast the three seconds
            self._private, self._in_place = private, in_place
            self._start_deferring()
        if self._sent:
            await self._follow_up(card, private, files)
            edited = False
        elif self._deferral and await self._deferral:
            self._sent = True
            edited = await self._fill(card, private, in_place, files)
        else:
            edited = await self._respond(card, private, in_place, files)
            self._sent = True  # only now, for if Discord rejects this card, the apology is the answer
        if not private:
            for call in calls_for_attention(card, edited=edited):
                await self._interaction.followup.send(**call)

    async def send_file(self, card: Card, name: str, data: bytes) -> None:
        """Send a private card with a file to download, or refuse one that Discord would."""
        if len(data) > (limit := self._interaction.filesize_limit):
            raise Refusal(f"That file would be over this server's upload limit of {limit // 2**20} MB.")
        await self.send(card, private=True, files=[discord.File(io.BytesIO(data), name)])

    async def fetch_answer(self) -> discord.Message:
        """Return the message that has the first card sent."""
        if self._answer_id:
            return await self._interaction.followup.fetch_message(self._answer_id)
        return await self._interaction.original_response()

    async def _follow_up(self, card: Card, private: bool, files: Sequence[discord.File]) -> int:
        sent: discord.Message = await self._interaction.followup.send(
            wait=True,
            ephemeral=private,
            silent=card.silent,
            files=files or discord.utils.MISSING,
            **message(self._interaction.client, card, _png(files)),
        )
        return sent.id

    def _attachments(self, files: Sequence[discord.File]) -> Sequence[discord.File]:
        """Return an edit's files. Unless it is removed, a picture that is not shown goes above the card."""
        return discord.utils.MISSING if self.picture and not files else files

    # Both ways to send the answer return whether it went as an edit.

    async def _fill(self, card: Card, private: bool, in_place: bool, files: Sequence[discord.File]) -> bool:
        interaction = self._interaction
        if in_place == self._in_place and (in_place or private == self._private):
            await interaction.edit_original_response(
                attachments=self._attachments(files),
                **message(self._interaction.client, card, self.picture),
            )
            return True
        # A deferral fixes who sees the answer, so that one has to go. It is filled first, because a
        # followup to an unfilled deferral takes its place, and its audience.
        if not self._in_place:
            await interaction.edit_original_response(content=PLACEHOLDER)
            await interaction.delete_original_response()
        self._answer_id = await self._follow_up(card, private, files)
        return False

    async def _respond(
        self, card: Card, private: bool, in_place: bool, files: Sequence[discord.File]
    ) -> bool:
        response = self._interaction.response
        parts = message(self._interaction.client, card, self.picture)
        for last_try in (False, True):
            try:
                if in_place:
                    await response.edit_message(attachments=self._attachments(files), **parts)
                else:
                    await response.send_message(
                        ephemeral=private, silent=card.silent, files=files or discord.utils.MISSING, **parts
                    )
                return in_place
            except NETWORK_ERRORS as error:
                if getattr(error, "code", None) == ALREADY_ANSWERED:
                    break
                if last_try or is_rejection(error):
                    raise
            for file in files:
                file.reset()
        # Either this card arrived after all, or a second process deferred. An edit is right for both.
        if not private:
            await self._interaction.edit_original_response(**parts)
        return True

    async def revise(self, card: Card) -> None:
        """Change the answer that was sent, and keep its picture."""
        await self._interaction.edit_original_response(
            **message(self._interaction.client, card, self.picture)
        )

    async def open(self, form: Form) -> None:
        self._timer.cancel()
        if self._deferral:  # a form can only be a first answer
            await self.send(Card("", "I was too slow to open the form. Please try again."), private=True)
        else:
            await self._interaction.response.send_modal(modal(form))
            self._sent = True  # only now, as for a card

    def drop(self) -> None:
        """Send nothing: this interaction was answered when it first came."""
        self._timer.cancel()
