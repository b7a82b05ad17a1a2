"""The messages that answer no interaction, sent within Discord's rate limit."""

import asyncio
import contextlib
import hashlib
import logging
from collections.abc import Sequence

import discord

from bot.cards.card import Card, escape, escape_but_commands
from bot.delivery.codes import CHANNEL_ERRORS, NO_EMBED
from bot.delivery.message import calls_for_attention, message, plain
from bot.delivery.reply import NETWORK_ERRORS
from bot.rules.state import Party
from bot.store.outbox import Address

log = logging.getLogger(__name__)

BURST = 2


class ChannelRefuses(Exception):
    """The channel takes no cards. `code` is one of the `CHANNEL_ERRORS`."""

    def __init__(self, code: int) -> None:
        super().__init__(f"error {code}")
        self.code = code


class Pacer:
    """Spaces requests evenly, so that Discord never has to say slow down."""

    def __init__(self, per_second: float) -> None:
        self._gap = 1 / per_second
        self._next = 0.0

    @property
    def backlog(self) -> float:
        """The seconds for which a request made now would wait."""
        return self._next - asyncio.get_running_loop().time()

    async def wait(self) -> None:
        now = asyncio.get_running_loop().time()
        self._next = max(self._next, now - BURST * self._gap) + self._gap
        if self._next > now:
            await asyncio.sleep(self._next - now)


def _nonce(*parts: object) -> str:
    """Return what lets Discord drop a second try at the same message. It has room for 25 characters."""
    return hashlib.blake2s(repr(parts).encode(), digest_size=12).hexdigest()


class Poster:
    def __init__(self, client: discord.Client, per_second: float) -> None:
        self.pacer = Pacer(per_second)
        self._client = client

    async def post(self, channel: int, number: int, card: Card, paced: bool = False) -> discord.Message:
        """Post a card, or raise `ChannelRefuses`. With `paced`, the caller has waited for the pacer."""
        if not paced:
            await self.pacer.wait()
        target = self._client.get_partial_messageable(channel)  # an archived thread is not in the cache
        try:
            posted = await target.send(
                nonce=f"{channel % 10**6}-{number:x}", silent=card.silent, **message(self._client, card)
            )
        except discord.HTTPException as error:
            if error.code in CHANNEL_ERRORS:
                raise ChannelRefuses(error.code) from error
            raise
        if not posted.embeds:  # without Embed Links, Discord keeps only the mentions and the buttons
            await self.pacer.wait()
            with contextlib.suppress(*NETWORK_ERRORS):
                await posted.delete()
            raise ChannelRefuses(NO_EMBED)
        for call in calls_for_attention(card, edited=False):
            await self.pacer.wait()
            await target.send(nonce=_nonce(channel, number, call["content"]), **call)
        return posted

    async def ready_to_edit(self, posted: discord.Message) -> discord.Message:
        """Return a post once there is room to edit it. Fetching it would need Read Message History."""
        await self.pacer.wait()
        return posted

    async def tell_gms(
        self, party: Party, address: Address, number: int, text: str, in_channel: bool
    ) -> None:
        """Get word about card `number` to a party's GMs, by the first way that is open.

        That is plain text in the party's channel if `in_channel`, then a direct message, and then a
        mention in a channel nearby. An error that may pass is raised, so that the caller tries again.
        """
        text = f"**{escape(party.name)}** in <#{address.channel}>: {escape_but_commands(text)}"
        if in_channel and await self._say(address.channel, number, text, party.gms):
            return
        untold = [gm for gm in party.gms if not await self._say_directly(gm, number, text)]
        if not untold:
            return
        for channel in self._nearby(address):
            if await self._say(channel, number, text, untold):
                return
        log.warning("Not every GM of channel %d could be reached before their next command", address.channel)

    def _nearby(self, address: Address) -> list[int]:
        """Return the thread's own channel and the server's system channel, where the bot may post."""
        server = self._client.get_guild(address.server)
        if server is None or server.unavailable:
            return []
        return [
            channel.id
            for channel in dict.fromkeys((server.get_channel(address.parent or 0), server.system_channel))
            if isinstance(channel, discord.TextChannel)
            and channel.id != address.channel
            and channel.permissions_for(server.me).send_messages
        ]

    async def _say_directly(self, user: int, number: int, text: str) -> bool:
        await self.pacer.wait()
        try:
            direct = await self._client.create_dm(discord.Object(user))
        except discord.HTTPException as error:
            if not _is_final(error):
                raise
            return False
        return await self._say(direct.id, number, text, ())

    async def _say(self, channel: int, number: int, text: str, users: Sequence[int]) -> bool:
        """Post plain text, and return whether Discord took it."""
        await self.pacer.wait()
        try:
            await self._client.get_partial_messageable(channel).send(
                nonce=_nonce(channel, number, text), **plain(text, users)
            )
        except discord.HTTPException as error:
            if not _is_final(error):
                raise
            return False
        return True


def _is_final(error: discord.HTTPException) -> bool:
    return error.status in (400, 403, 404)
