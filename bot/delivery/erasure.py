"""Erasing the parties that have long been gone, once Discord has confirmed it."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Literal

import discord

from bot.delivery.clock import clock
from bot.delivery.codes import UNKNOWN_CHANNEL, UNKNOWN_SERVER
from bot.delivery.reply import NETWORK_ERRORS
from bot.play.alarm import Alarm
from bot.play.world_storage import erase_party
from bot.store import departures
from bot.store.departures import KEPT_SECONDS, Departure
from bot.store.store import Shards, Store

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Gone:
    """Discord's word that a server or channel is gone, dated by its clock, since the host's may be wrong."""

    at: int


_Presence = _Gone | Literal["present", "unsure"]


async def _ask(request: Awaitable[object]) -> _Presence:
    try:
        await request
    except discord.NotFound as error:
        date = error.response.headers.get("Date")
        if error.code in (UNKNOWN_CHANNEL, UNKNOWN_SERVER) and date:
            return _Gone(int(parsedate_to_datetime(date).timestamp()))
        return "unsure"
    except NETWORK_ERRORS:
        return "unsure"
    return "present"


class Eraser:
    """Its requests to Discord can be slow, so it runs apart from ticks and from storing departures."""

    def __init__(
        self,
        client: discord.Client,
        store: Store,
        shards: Shards,
        deleted: Callable[[int], None],
        just_used: Callable[[int], bool],
        returned: Callable[[], None],
    ) -> None:
        self.alarm = Alarm(self.sweep, clock, periodic=False)
        self._client = client
        self._store = store
        self._shards = shards
        self._deleted = deleted
        self._just_used = just_used
        self._returned = returned
        self._channels_unchecked = False

    def look_for_deleted_channels(self) -> None:
        """Have the sweeps look for channels that were deleted unseen, until Discord has answered for each."""
        self._channels_unchecked = True

    async def sweep(self) -> None:
        async with self._store.read() as connection:
            pending = await departures.pending(connection, self._shards)
        erased = [each for each in pending if not self.alarm.stopped and await self._settle(each)]
        if erased:
            await self._store.wipe_log()
        if self._channels_unchecked:
            self._channels_unchecked = not await self._find_deleted_channels()

    async def _ask_for_channel(self, channel: int, parent: int | None) -> _Presence:
        if parent and isinstance(answer := await _ask(self._client.fetch_channel(parent)), _Gone):
            return answer
        return await _ask(self._client.fetch_channel(channel))

    async def _ask_for_guild(self, guild: int) -> _Presence:
        if self._client.get_guild(guild):  # as it is during an outage, when Discord may deny knowing it
            return "present"
        return await _ask(self._client.fetch_guild(guild, with_counts=False))

    async def _find_deleted_channels(self) -> bool:
        """Ask about each channel that the gateway did not list, and return whether every answer was sure."""
        async with self._store.read() as connection:
            places = await departures.places(connection, self._shards)
        sure = True
        for guild_id, channel, parent in places:
            guild = self._client.get_guild(guild_id)
            if guild is None or guild.get_channel_or_thread(parent or channel):
                continue
            answer = "unsure" if guild.unavailable else await self._ask_for_channel(channel, parent)
            if isinstance(answer, _Gone):
                self._deleted(channel)
            sure &= answer != "unsure"
        return sure

    async def _settle(self, departure: Departure) -> bool:
        """Ask about a departure that looks old, or is dated in the future. Return whether it is erased."""
        now = clock()
        for column, since in (("left_at", departure.left_at), ("deleted_at", departure.deleted_at)):
            if since is None or now - KEPT_SECONDS < since <= now:
                continue
            if column == "left_at":
                answer = await self._ask_for_guild(departure.guild)
            else:
                answer = await self._ask_for_channel(departure.channel, departure.parent)
            if answer == "unsure":
                log.warning(
                    "Discord did not confirm that channel %d has gone, so its party is kept",
                    departure.channel,
                )
            elif await self._act_on(answer, departure, column, since):
                return True
        return False

    async def _act_on(self, answer: _Presence, departure: Departure, column: str, since: int) -> bool:
        channel = departure.channel
        expired = isinstance(answer, _Gone) and since <= answer.at - KEPT_SECONDS
        async with self._store.write() as connection:
            if not await departures.lock_if_unchanged(connection, departure) or self._just_used(channel):
                return False
            if expired:
                await erase_party(connection, channel)
            else:
                corrected = min(since, answer.at) if isinstance(answer, _Gone) else None
                await departures.redate(connection, channel, column, corrected)
        if expired:
            log.info("Erased the party of channel %d, which has been gone for 30 days", channel)
        elif answer == "present":
            self._returned()
        return expired
