"""The bot, put together."""

import hashlib
import json
import logging
from typing import Any

import discord
from discord.ext import commands

from bot.cards import travel
from bot.cards.courier import Courier, clock
from bot.cards.errors import answer_error
from bot.cards.table import Table
from bot.play.desk import Desk
from bot.play.ticker import Ticker
from bot.play.worker import Worker
from bot.settings import Settings
from bot.store.migrate import migrate
from bot.store.store import Store
from cogs.buttons import Buttons
from cogs.checks import Checks
from cogs.departures import Departures
from cogs.files import Files
from cogs.first_steps import FirstSteps
from cogs.help import Help
from cogs.journal import Journal
from cogs.odds import Odds
from cogs.party import Party
from cogs.rules import Rules
from cogs.survival import Survival
from cogs.travel import Travel
from cogs.weather import Weather

log = logging.getLogger(__name__)

COGS = (Party, Travel, Survival, Weather, Checks, Buttons, FirstSteps, Journal, Odds, Files, Rules, Help)
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)


class Hardtack(commands.AutoShardedBot):
    def __init__(self, settings: Settings) -> None:
        self._shards = shards = settings.shards
        own_shards: dict[str, Any] = {"shard_ids": list(shards.ids)} if settings.shard_ids else {}
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=settings.shard_count,
            **own_shards,
        )
        self.store = Store(settings.database_url)
        self.desk = Desk(self.store, Worker())
        self.courier = Courier(self, self.desk, shards)
        self.ticker = Ticker(self.desk, shards, travel.present, clock, self.courier.wake)
        self.table = Table(self.desk, self.courier, self.ticker)
        self.tree.error(answer_error)

    async def setup_hook(self) -> None:
        await migrate(self.store)
        for cog in COGS:
            await self.add_cog(cog(self.table))
        await self.add_cog(Departures(self, self.store, self._shards))
        if 0 in self._shards.ids:
            await self._sync_commands()
        self.courier.wake()
        self.ticker.alarm.ring_by(clock())

    async def _sync_commands(self) -> None:
        """Sync only a tree that has changed: Discord allows 200 command creations a day."""
        tree = json.dumps(
            [command.to_dict(self.tree) for command in self.tree.get_commands()], sort_keys=True
        )
        fact, digest = f"commands of {self.application_id}", hashlib.sha256(tree.encode()).hexdigest()
        if await self.store.recall(fact) != digest:
            await self.tree.sync()
            await self.store.remember(fact, digest)
            log.info("Synced the slash commands")

    @property
    def invite(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self.table.route(interaction)

    async def close(self) -> None:
        await self.release()
        await super().close()

    async def release(self) -> None:
        """Stop ticking, let the actions in hand finish, and let go of the worker and the database."""
        await self.ticker.alarm.stop()
        await self.courier.finish()
        self.desk.worker.stop()
        self.table.oracle.stop()
        await self.store.close()


def create_bot(settings: Settings) -> Hardtack:
    """Build the bot without connecting to anything."""
    return Hardtack(settings)
