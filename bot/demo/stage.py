"""The demo's Discord server: the real bot on a database of its own, a GM and four players."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime
from itertools import chain, count
from pathlib import Path

import discord
import simcord

from bot.app import PERMISSIONS, Hardtack, create_bot
from bot.cards.control import name_in
from bot.delivery.message import offers_in
from bot.demo.simulator import Json, LiveEnv, commands_json, limit_the_bot, name_the_bot, simulate
from bot.demo.typed import Mistake, Upload, split, values
from bot.play.documents import dump
from bot.play.record import PartyRecord
from bot.play.service import NoParty
from bot.rules.engine import publish_outlook
from bot.settings import Settings
from bot.store import parties
from bot.store.database import url_of

GM = "GM"
PLAYERS = ("Mira", "Oskar", "Tam", "Wren")


class Stage:
    """The people by name, and the channel that they are in. Each player's character has the player's name."""

    def __init__(self, env: LiveEnv, bot: Hardtack) -> None:
        self.env = env
        self.bot = bot
        self._guild = env.create_guild()
        limit_the_bot(env, self._guild, PERMISSIONS)
        self.people = {name: self._guild.add_member(env.create_user(name)) for name in (*PLAYERS, GM)}
        self.names = {person.id: name for name, person in self.people.items()}
        self.channels: dict[str, simcord.ChannelHandle] = {}
        self.open_channel("salt-road")

    def open_channel(self, name: str) -> None:
        """Move everyone to an empty channel, with a number after its name if that is taken."""
        names = chain([name], (f"{name}-{number}" for number in count(2)))
        free = next(each for each in names if each not in self.channels)
        self.channel = self.channels[free] = self._guild.create_text_channel(free)

    def commands(self, by: str) -> dict[str, Json]:
        return commands_json(self.env, self.channel.id, self.people[by].id)

    async def run(self, by: str, line: str, file: Upload | None = None) -> simcord.InteractionResult:
        """Run a command as it is typed."""
        typed = split(line, self.commands(by))
        return await self.people[by].slash(self.channel, typed.name, **values(typed, self.people, file))

    def find(self, by: str, control: str) -> tuple[discord.Message, str, str | None] | None:
        """Return the newest card that offers a control of this name, the control's id, and its menu's."""
        for card in reversed(self.channel.history(viewer=self.people[by])):
            for id, _, menu in offers_in(card):
                if name_in(id) == control:
                    return card, id, menu
        return None

    async def press(self, by: str, control: str) -> simcord.InteractionResult:
        """Press a control by its name, whether it is a button or in a menu."""
        if (found := self.find(by, control)) is None:
            raise Mistake(f"No card here offers {control}.")
        (card, id, menu), person = found, self.people[by]
        return await (person.select(card, [id], custom_id=menu) if menu else person.click(card, custom_id=id))

    def cards(self) -> list[discord.Message]:
        """Return the bot's public messages, oldest first."""
        return [each for each in self.channel.history() if each.author.bot and not each.flags.ephemeral]

    async def record(self) -> PartyRecord:
        """Return the party as it is stored."""
        return await self.bot.service.read(self.channel.id)

    async def party(self) -> PartyRecord | None:
        """Return the same, or None if the channel has no party."""
        try:
            return await self.record()
        except NoParty:
            return None

    async def fix_dice(self, seed: str) -> None:
        """Replace the party's secret seed, which no command can do, so that the same story is told again."""
        record = await self.record()
        record.party.seed, record.party.journey.outlook = seed, []
        publish_outlook(record.context())
        async with self.bot.store.write() as connection:
            await parties.save(connection, self.channel.id, dump(record), record.due_at)


@asynccontextmanager
async def staged(starts_at: datetime | None = None) -> AsyncIterator[Stage]:
    """Run the bot on a temporary database, which is erased afterwards."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with tempfile.TemporaryDirectory(prefix="hardtack-demo-") as folder:
        # Built from no source at all, so that neither the environment nor .env can point it at real data.
        database = url_of(Path(folder, "demo.db"))
        bot = create_bot(Settings.model_construct(database_url=database))
        async with simulate(bot, kind=LiveEnv, starts_at=starts_at, check_errors=False) as env:
            assert isinstance(env, LiveEnv)
            try:
                name_the_bot(env, "Hardtack")
                await env.settle()
                yield Stage(env, bot)
            finally:
                await bot.release()
