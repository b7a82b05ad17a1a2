"""Several tables playing at once and at random, with no regard for whether the bot is alive."""

import asyncio
import random
from collections import Counter
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from loopback import explorers
from loopback.audit import Audit, Sent
from loopback.exchange import Exchange
from loopback.ledger import Ledger
from loopback.server import LoopbackDiscord

PLAYERS = ("Mira", "Oskar", "Tam")
PRESSED = ("Roll", "Roll for the rest", "Advance", "Push on", "Camp", "Shelter", "Spare ")
ORDERS = (
    ("travel advance", {}),
    ("travel push", {"hours": 2}),
    ("check", {"who": "all"}),
    ("survival supplies", {"food": 5, "water": 5, "add": True}),
    ("survival heal", {"amount": 200, "who": "all"}),
)
LONGEST_PAUSE_SECONDS = 0.2
TICK_CHANCE = 0.2
SHUT_CHANCE = 0.1
COURSE_CHANCE = 0.3


class Crowd:
    """Plays in spells, and remembers all that it did so that the results can be audited."""

    def __init__(self, discord: LoopbackDiscord, ledger: Ledger, dice: random.Random) -> None:
        self.channels: list[int] = []
        self._discord = discord
        self._world = discord.world
        self._ledger = ledger
        self._dice = dice
        self._gm = self._world.create_user("gm")
        self._players = [self._world.create_user(name.lower()) for name in PLAYERS]
        self._threads: set[int] = set()
        self._explorers: list[int] = []
        self._sent: list[Sent] = []
        self._ticks: Counter[int] = Counter()
        self._spell = 0

    async def gather(self, parties: int) -> None:
        """Start each party in a server of its own, and every third one in a thread."""
        for at in range(parties):
            channel = self._world.create_channel()
            if at % 3 == 2:
                self._threads.add(channel := self._world.create_thread(channel))
            await self._found(channel)

    async def gather_explorers(self) -> None:
        """Start several parties in one world, on one map."""
        server = self._world.create_guild()
        channels = [self._world.create_channel(server) for _ in range(explorers.PARTIES)]
        await self._found(channels[0])
        await self._note(self._discord.slash(self._gm, channels[0], "map create", blank=True))
        for channel in channels[1:]:
            await self._found(channel, world=str(channels[0]))
        self._explorers = channels

    async def _found(self, channel: int, **options: str) -> None:
        self.channels.append(channel)
        await self._note(self._discord.slash(self._gm, channel, "party create", **options))
        for user, name in zip(self._players, PLAYERS, strict=True):
            await self._note(self._discord.slash(user, channel, "party join", name=name, con=14, hp=500))

    def upset_channels(self) -> set[int]:
        """Archive some threads and shut the bot out of some channels. Return those that are shut."""
        shut = {channel for channel in self.channels if self._dice.random() < SHUT_CHANCE}
        for channel in self.channels:
            self._set_channel(channel, shut=channel in shut, archived=self._dice.random() < 0.5)
        return shut

    @asynccontextmanager
    async def playing(self, shut: Collection[int] = (), *, ticks: bool = True) -> AsyncIterator[None]:
        """Play until the block ends. Parties in the `shut` channels only get ticks, if those."""
        self._spell += 1
        over = asyncio.Event()
        async with asyncio.TaskGroup() as tables:
            for channel in self.channels:
                tables.create_task(self._play(channel, over, acts=channel not in shut, ticks=ticks))
            yield
            over.set()

    def open_channels(self) -> None:
        """Let the bot post everywhere again."""
        for channel in self.channels:
            self._set_channel(channel, shut=False, archived=False)

    async def settle(self) -> None:
        """Give each party a last command, and wait for the bot to catch up."""
        self._spell += 1
        for channel in self.channels:
            await self._tick(channel)
            # The bot notices the tick only after an action, so this must be one that is never refused.
            await self._note(self._discord.slash(self._gm, channel, "survival supplies", food=1, add=True))
        await self._ledger.until_quiet()

    async def audit(self) -> Audit:
        """Compare what was sent, what was stored and what was posted."""
        audit = Audit(self._discord)
        for channel in self.channels:
            sent = [each for each in self._sent if each.exchange.interaction.channel_id == channel]
            entries, record = await self._ledger.entries(channel), await self._ledger.record(channel)
            audit.check(channel, sent, self._ticks[channel], entries, record)
            if channel in self._explorers:
                found = explorers.problems(entries, record, await self._ledger.published(channel))
                audit.problems += [f"Channel {channel}: {problem}" for problem in found]
                audit.counts["hexes"] += explorers.hexes_reached(entries)
        return audit

    def _set_channel(self, channel: int, *, shut: bool, archived: bool) -> None:
        if channel in self._threads:
            self._world.set_thread(channel, archived=archived, locked=shut)
        elif shut:
            self._world.deny_bot(channel, "send_messages")
        else:
            self._world.deny_bot(channel)

    def _note(self, exchange: Exchange) -> Exchange:
        self._sent.append(Sent(exchange, self._spell))
        return exchange

    async def _tick(self, channel: int) -> None:
        if await self._ledger.make_due(channel):
            self._ticks[channel] += 1

    async def _play(self, channel: int, over: asyncio.Event, *, acts: bool, ticks: bool) -> None:
        while not over.is_set():
            if ticks and self._dice.random() < TICK_CHANCE:
                await self._tick(channel)
            if acts:
                self._act(channel)
            await asyncio.sleep(self._dice.uniform(0, LONGEST_PAUSE_SECONDS))

    def _act(self, channel: int) -> None:
        """Press a button on the latest card that has one, often twice, or else give an order."""
        dice = self._dice
        for card in reversed(self._world.history(channel, last=5) if dice.random() < 0.6 else []):
            if labels := [label for label in card.offers if label.startswith(PRESSED + explorers.DIRECTIONS)]:
                label = dice.choice(labels)
                for _ in range(dice.choice((1, 2))):
                    votes = label.startswith(explorers.DIRECTIONS) and dice.random() < 0.5
                    user = dice.choice(self._players) if label == "Roll" or votes else self._gm
                    self._note(self._discord.click(user, card, label))
                return
        sets_course = channel in self._explorers and dice.random() < COURSE_CHANCE
        name, options = explorers.any_course(dice) if sets_course else dice.choice(ORDERS)
        self._note(self._discord.slash(self._gm, channel, name, **options))
