"""The bot, put together."""

import asyncio
import hashlib
import json
import logging
from typing import Any
from weakref import WeakSet

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.journey import travel
from bot.cards.tick_failure import tick_failure
from bot.delivery.clock import clock
from bot.delivery.command_links import CommandLinks
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.outbox_sender import OutboxSender
from bot.delivery.reply import NETWORK_ERRORS
from bot.play.alarm import Alarm, wind_up
from bot.play.schedule.clock_repair import ClockRepair
from bot.play.schedule.ticker import Ticker
from bot.play.service import PartyService
from bot.settings import Settings
from bot.store.migrate import migrate
from bot.store.running import RunningLock
from bot.store.store import Store
from bot.tuning import client_options
from bot.workers import Workers
from cogs.aids import Aids
from cogs.buttons import Buttons
from cogs.calendar import CalendarCommands
from cogs.checks import Checks
from cogs.courses import Courses
from cogs.departures import Departures
from cogs.disband import Disband
from cogs.encounter_tables import EncounterTables
from cogs.encounters import Encounters
from cogs.files import Files
from cogs.first_steps import FirstSteps
from cogs.help import Help
from cogs.journal import Journal
from cogs.map import MapCommands
from cogs.map_making import MapMaking
from cogs.map_painting import MapPainting
from cogs.odds import Odds
from cogs.party import PartyCommands
from cogs.pictures import Pictures
from cogs.rules import Rules
from cogs.second_tries import TryAgain
from cogs.settings_panel import SettingsPanel
from cogs.survival import Survival
from cogs.travel import Travel
from cogs.weather import WeatherCommands

log = logging.getLogger(__name__)

COGS = (
    PartyCommands,
    Travel,
    Survival,
    Aids,
    WeatherCommands,
    CalendarCommands,
    Encounters,
    EncounterTables,
    Checks,
    Buttons,
    FirstSteps,
    Journal,
    Odds,
    Files,
    Rules,
    Help,
    Disband,
    TryAgain,
    SettingsPanel,
    Pictures,
    Courses,
    MapCommands,
    MapMaking,
    MapPainting,
)
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)


class _Tree(app_commands.CommandTree["Hardtack"]):
    async def interaction_check(self, interaction: discord.Interaction["Hardtack"]) -> bool:
        self.client.take_in_hand()
        return True


class Hardtack(commands.AutoShardedBot):
    def __init__(self, settings: Settings, force_sync: bool) -> None:
        self._force_sync = force_sync
        self._shards = shards = settings.shards
        own_shards: dict[str, Any] = {"shard_ids": list(shards.ids)} if settings.shard_ids else {}
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_Tree,
            # Where only a user has installed it, the bot is absent and cannot post.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            shard_count=settings.shard_count,
            **client_options(),
            **own_shards,
        )
        self.store = Store(settings.database_url)
        self._running = RunningLock(self.store)
        self.service = PartyService(self.store, Workers())
        self.sender = OutboxSender(self, self.service, shards, self._look_for_work)
        self.ticker = Ticker(self.service, shards, travel.present, tick_failure, clock, self.sender.wake)
        self._departures = Departures(self, self.store, shards, self._look_for_work)
        self._clock_repair = ClockRepair(self.store, shards, clock, self._look_for_work)
        self.ticker.followers += [
            self._departures.alarm,
            self._clock_repair.alarm,
            Alarm(self._running.renew, clock, periodic=False),
        ]
        self.dispatcher = Dispatcher(self.service, self.sender, self.ticker)
        self.tree.error(self.dispatcher.answer_error)
        self.command_links = CommandLinks()
        self._in_hand: WeakSet[asyncio.Task[Any]] = WeakSet()

    async def setup_hook(self) -> None:
        await self._running.hold()
        await migrate(self.store)
        for cog in COGS:
            await self.add_cog(cog(self.dispatcher))
        await self.add_cog(self._departures)
        await self._recall_command_ids()
        if self._force_sync or 0 in self._shards.ids:
            await self._sync_commands()
        self._look_for_work()

    def _look_for_work(self) -> None:
        self.sender.wake()
        self.ticker.alarm.ring_by(clock())

    @property
    def _command_ids_fact(self) -> str:
        return f"command ids of {self.application_id}"

    async def _recall_command_ids(self) -> None:
        if stored := await self.store.recall(self._command_ids_fact):
            self.command_links = CommandLinks.load(stored)

    async def _sync_commands(self) -> None:
        """Sync only a tree that has changed: Discord allows 200 command creations a day."""
        tree = json.dumps(
            [command.to_dict(self.tree) for command in self.tree.get_commands()], sort_keys=True
        )
        fact, digest = f"commands of {self.application_id}", hashlib.sha256(tree.encode()).hexdigest()
        if self._force_sync or await self.store.recall(fact) != digest:
            try:
                self.command_links = CommandLinks.synced(await self.tree.sync())
            except NETWORK_ERRORS as error:  # the old commands mostly still work, and ticks need none
                log.error("The slash commands could not be synced (%s). A restart will try again", error)
                return
            await self.store.remember(self._command_ids_fact, self.command_links.dump())
            await self.store.remember(fact, digest)
            log.info("Synced the slash commands")

    @property
    def invite(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    def take_in_hand(self) -> None:
        """Note that the running task is answering someone, so that a stop waits for it."""
        if task := asyncio.current_task():
            self._in_hand.add(task)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self._departures.note_use(interaction)
        self._clock_repair.read_clock()
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            self.take_in_hand()
            await self.dispatcher.route(interaction)

    async def close(self) -> None:
        # The gateway goes first, so that no new work arrives. Replies do not need it.
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        await self.release()
        await super().close()

    async def release(self) -> None:
        """Stop ticking, let the actions in hand finish, and let go of the worker and the database."""
        await asyncio.gather(
            self.ticker.stop(),
            self._departures.eraser.alarm.stop(),
            self.sender.finish(),
            wind_up(set(self._in_hand)),
        )
        self.service.workers.stop()
        await self._running.release()
        await self.store.close()


def create_bot(settings: Settings, force_sync: bool = False) -> Hardtack:
    """Build the bot without connecting to anything."""
    return Hardtack(settings, force_sync)
