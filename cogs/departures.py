"""Keeping the database's record of departed servers and channels true.

An event only notes what must be stored. One job stores it, and is run again until it has.
"""

import math
import time
from collections.abc import Callable

import discord
from discord.ext.commands import Cog

from bot.delivery.clock import clock
from bot.delivery.erasure import Eraser
from bot.play.alarm import Alarm
from bot.store import departures
from bot.store.store import Shards, Store

SWEEP_SECONDS = 3600
# Commands can work in a server that the bot is not in. Its parties go on until it has been idle this long.
IDLE_SECONDS = 7 * 86_400


class Departures(Cog):
    def __init__(
        self, client: discord.Client, store: Store, shards: Shards, returned: Callable[[], None]
    ) -> None:
        self.alarm = Alarm(self.reconcile, clock, periodic=False)
        self.eraser = Eraser(client, store, shards, self.channel_deleted, self._just_used, returned)
        self._client = client
        self._store = store
        self._shards = shards
        self._returned = returned
        self._departed: set[int] = set()  # the channels whose parties were last seen waiting to be erased
        self._guilds_last_used: dict[int, float] = {}
        self._next_sweep: float | None = None  # none until Discord has listed the bot's servers
        # What is still to be stored.
        self._used: set[int] = set()
        self._deleted: set[int] = set()
        self._guild_changes = 0

    def note_use(self, interaction: discord.Interaction) -> None:
        """Keep a party that anyone uses. In the usual case this waits for the next run, and costs nothing."""
        if interaction.guild_id and (channel := interaction.channel_id):
            self._guilds_last_used[interaction.guild_id] = time.monotonic()
            self._used.add(channel)
            if channel in self._departed:
                self.alarm.ring_by(clock())

    def _just_used(self, channel: int) -> bool:
        return channel in self._used

    @Cog.listener()
    async def on_ready(self) -> None:
        """Catch up with what changed while the bot was away."""
        self._next_sweep = time.monotonic()
        self.eraser.look_for_deleted_channels()
        self.alarm.ring_by(clock())

    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_available")  # discord.py can announce a return as the end of an outage
    async def on_guild_change(self, _guild: discord.Guild) -> None:
        self._guild_changes += 1
        self.alarm.ring_by(clock())

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._guilds_last_used.pop(guild.id, None)
        await self.on_guild_change(guild)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.channel_deleted(channel.id)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self.channel_deleted(event.thread_id)

    def channel_deleted(self, channel: int) -> None:
        self._deleted.add(channel)
        self.alarm.ring_by(clock())

    async def reconcile(self) -> None:
        """Store what has been noted. Uses come first, so that none from before a departure cancels it."""
        sweeping = self._next_sweep is not None and self._next_sweep <= time.monotonic()
        comparing = self._next_sweep is not None and (sweeping or self._guild_changes > 0)
        if not (comparing or self._used or self._deleted):
            return
        await self._store_uses()
        for channel in list(self._deleted):
            async with self._store.write() as connection:
                await departures.channel_deleted(connection, channel, int(clock()))
            self._deleted.remove(channel)
        if comparing:
            changes = self._guild_changes
            await self._compare_guilds()
            self._guild_changes -= changes  # any that came meanwhile are left for the next run
        await self._read_departed()
        if self._used & self._departed:
            self.alarm.ring_by(clock())
        if sweeping:
            self._next_sweep = time.monotonic() + SWEEP_SECONDS
            self.eraser.alarm.ring_by(clock())

    async def _read_departed(self) -> None:
        async with self._store.read() as connection:
            self._departed = {each.channel for each in await departures.pending(connection, self._shards)}

    async def _store_uses(self) -> None:
        used = set(self._used)
        await self._read_departed()
        if in_play := used & self._departed:
            async with self._store.write() as connection:
                await departures.cancel(connection, in_play)
            self._returned()
        self._used -= used

    async def _compare_guilds(self) -> None:
        """Make the record agree with the gateway's list of servers, which includes those in an outage."""
        async with self._store.read() as connection:
            guilds = await departures.guilds(connection, self._shards)
        for guild, left in guilds:
            present = self._client.get_guild(guild) is not None
            idle = time.monotonic() - self._guilds_last_used.get(guild, -math.inf) >= IDLE_SECONDS
            if left and present:
                async with self._store.write() as connection:
                    await departures.rejoined_guild(connection, guild)
                self._returned()
            elif not left and not present and idle:
                async with self._store.write() as connection:
                    await departures.left_guild(connection, guild, int(clock()))
