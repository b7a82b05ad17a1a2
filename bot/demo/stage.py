"""The demo's Discord server: the real bot on a database of its own, a GM and four players."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import discord
import simcord

from bot.app import PERMISSIONS, Hardtack, create_bot
from bot.demo.live_env import LiveEnv
from bot.demo.simulator import limit_the_bot, name_the_bot, simulate
from bot.play.documents import dump
from bot.play.record import PartyRecord
from bot.rules.engine import publish_outlook
from bot.settings import Settings
from bot.store import parties

GM = "GM"
PLAYERS = ("Mira", "Oskar", "Tam", "Wren")
TOPIC = "Hardtack in a simulated Discord. Change seats with “Viewing as”: the others play by themselves."


def labels(message: discord.Message) -> list[str]:
    """Return the labels of a message's buttons and options."""
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    items = [item for row in rows for item in row.children]
    return [each.label or "" for item in items for each in getattr(item, "options", [item])]


class Stage:
    """One channel, and the people in it by name. Each player's character has the player's name."""

    def __init__(self, env: LiveEnv, bot: Hardtack) -> None:
        self.env = env
        self.bot = bot
        guild = env.create_guild()
        limit_the_bot(env, guild, PERMISSIONS)
        self.channel = guild.create_text_channel("salt-road", topic=TOPIC)
        self.people = {name: guild.add_member(env.create_user(name)) for name in (*PLAYERS, GM)}
        self.names = {person.id: name for name, person in self.people.items()}

    async def do(self, by: str, command: str, /, **options: Any) -> simcord.InteractionResult:
        """Run a slash command."""
        return await self.people[by].slash(self.channel, command, **options)

    async def press(self, by: str, label: str) -> simcord.InteractionResult:
        """Press a button on the newest card that has it."""
        card = next(card for card in reversed(self.cards()) if label in labels(card))
        menu = getattr(card.components[-1], "children")[0]  # noqa: B009
        if values := [option.value for option in getattr(menu, "options", ()) if option.label == label]:
            return await self.people[by].select(card, values, custom_id=menu.custom_id)
        return await self.people[by].click(card, label=label)

    def cards(self) -> list[discord.Message]:
        """Return the bot's public messages, oldest first."""
        return [each for each in self.channel.history() if each.author.bot and not each.flags.ephemeral]

    async def record(self) -> PartyRecord:
        """Return the party as it is stored."""
        return await self.bot.service.read(self.channel.id)

    async def fix_dice(self, seed: str) -> None:
        """Replace the party's secret seed, which no command can do, so that the same story is told again."""
        record = await self.record()
        record.party.seed, record.party.journey.outlook = seed, []
        publish_outlook(record.context())
        async with self.bot.store.write() as connection:
            await parties.save(connection, self.channel.id, dump(record), record.due_at)


@asynccontextmanager
async def staged() -> AsyncIterator[Stage]:
    """Run the bot on a temporary database, which is erased afterwards."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with tempfile.TemporaryDirectory(prefix="hardtack-demo-") as folder:
        # Built from no source at all, so that neither the environment nor .env can point it at real data.
        database = f"sqlite+aiosqlite:///{Path(folder, 'demo.db')}"
        bot = create_bot(Settings.model_construct(database_url=database))
        async with simulate(bot, kind=LiveEnv, check_errors=False) as env:
            assert isinstance(env, LiveEnv)
            try:
                name_the_bot(env, "Hardtack")
                await env.settle()
                yield Stage(env, bot)
            finally:
                await bot.release()
