"""Noticing that a server or a channel has gone, so that its data is erased in time."""

import discord
from discord.ext.commands import Cog

from bot.cards.courier import clock
from bot.store import departures
from bot.store.store import Shards, Store


class Departures(Cog):
    def __init__(self, client: discord.Client, store: Store, shards: Shards) -> None:
        self._client = client
        self._store = store
        self._shards = shards

    @Cog.listener()
    async def on_ready(self) -> None:
        """Catch up with what changed while the bot was down. A server in an outage is still listed."""
        async with self._store.read() as connection:
            guilds = await departures.guilds(connection, self._shards)
        for guild, left in guilds:
            if left != (self._client.get_guild(guild) is None):
                await (self.on_guild_join if left else self.on_guild_remove)(discord.Object(guild))

    @Cog.listener()
    async def on_guild_join(self, guild: discord.abc.Snowflake) -> None:
        async with self._store.write() as connection:
            await departures.rejoined_guild(connection, guild.id)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.abc.Snowflake) -> None:
        async with self._store.write() as connection:
            await departures.left_guild(connection, guild.id, int(clock()))

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._deleted(channel.id)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._deleted(event.thread_id)

    async def _deleted(self, channel: int) -> None:
        async with self._store.write() as connection:
            await departures.channel_deleted(connection, channel, int(clock()))
