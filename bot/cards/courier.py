"""Posting the cards that wait in the outbox, in order, within Discord's rate limit."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

import discord

from bot.cards.card import Card
from bot.cards.message import message
from bot.cards.reply import NETWORK_ERRORS
from bot.cards.travel import present_briefly
from bot.play.alarm import Alarm
from bot.play.desk import Desk
from bot.play.schedule import PostsRefused
from bot.play.turn import Call
from bot.store import departures, outbox
from bot.store.store import Shards

log = logging.getLogger(__name__)

POSTS_A_SECOND = 47  # of Discord's 50, which leaves a few for everything else
BURST = 2
CHANNELS_AT_ONCE = 24
BATCH = 2000
FINISH_SECONDS = 5
FIRST_RETRY_SECONDS = 2
LONGEST_RETRY_SECONDS = 300
REPEAT = "*This may be a repeat, since its first posting was cut short. It counted once.*"

UNKNOWN_CHANNEL = 10003
LOCKED_THREAD = (160005, 50083)

Fallback = Callable[[Card], Awaitable[None]]


def clock() -> float:
    return discord.utils.utcnow().timestamp()


class Pacer:
    """Spaces requests evenly, so that Discord never has to say slow down."""

    def __init__(self, per_second: float) -> None:
        self._gap = 1 / per_second
        self._next = 0.0

    async def wait(self) -> None:
        now = asyncio.get_running_loop().time()
        self._next = max(self._next, now - BURST * self._gap) + self._gap
        if self._next > now:
            await asyncio.sleep(self._next - now)


class Courier:
    def __init__(self, client: discord.Client, desk: Desk, shards: Shards) -> None:
        self.alarm = Alarm(self.deliver_due, clock)
        self._client = client
        self._desk = desk
        self._store = desk.store
        self._shards = shards
        self._pacer = Pacer(POSTS_A_SECOND * shards.share)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._failures: dict[int, int] = {}
        self._unrecorded: set[tuple[int, int]] = set()  # posted, while the database could not be told

    def turn(self, channel: int) -> asyncio.Lock:
        """Return the lock that keeps a channel's cards, and edits to them, in order."""
        return self._turns.setdefault(channel, asyncio.Lock())

    def wake(self) -> None:
        self.alarm.ring_by(clock())

    async def finish(self) -> None:
        """Stop delivering, and give the replies that are on their way a moment to arrive."""
        await self.alarm.stop()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(FINISH_SECONDS):
                for turn in list(self._turns.values()):
                    async with turn:
                        pass

    async def delivered(self, channel: int, number: int) -> None:
        self._unrecorded.add((channel, number))
        async with self._store.write() as connection:
            await outbox.delivered(connection, channel, number)
        self._unrecorded.discard((channel, number))

    async def deliver_due(self) -> int | None:
        """Post for a batch of the channels that are due, and return when the next will be."""
        async with self._store.read() as connection:
            found = await outbox.channels(connection, self._shards, BATCH)
        now = clock()
        due = iter([channel for channel, after in found if after <= now])

        async def work() -> None:
            for channel in due:
                await self._pacer.wait()  # before taking the channel's turn, which commands also need
                async with self.turn(channel):
                    await self.flush(channel, paced=True)

        workers = [work() for _ in range(min(CHANNELS_AT_ONCE, len(found)))]
        for result in await asyncio.gather(*workers, return_exceptions=True):
            if isinstance(result, BaseException):
                raise result
        return found[0][1] if found else None

    async def flush(self, channel: int, fallback: Fallback | None = None, paced: bool = False) -> None:
        """Post a channel's waiting cards, while holding its turn. `fallback` takes those that it refuses."""
        async with self._store.read() as connection:
            posts = await outbox.waiting(connection, channel)
        refused = False
        for post in posts:
            if (channel, post.number) not in self._unrecorded:
                card = Card.load(post.card)
                if post.replied:
                    card.text = f"{REPEAT}\n{card.text}"
                try:
                    refused = refused or not await self._post(
                        channel, post.number, card, paced, park=not fallback
                    )
                    if refused and fallback:
                        await fallback(card)
                    elif refused:
                        return
                except NETWORK_ERRORS as error:
                    await self._retry_later(channel, error)
                    return
                paced = False
            await self.delivered(channel, post.number)
        self._failures.pop(channel, None)

    async def _post(self, channel: int, number: int, card: Card, paced: bool, park: bool) -> bool:
        """Post one card, and return False if the channel refuses it."""
        if not paced:
            await self._pacer.wait()
        # An archived thread is not in the cache. The nonce lets Discord drop a second try at the same card.
        try:
            await self._client.get_partial_messageable(channel).send(
                nonce=f"{channel % 10**6}-{number:x}", **message(card)
            )
        except discord.HTTPException as error:
            if error.status in (403, 404) or error.code in LOCKED_THREAD:
                if park:
                    await self._park(channel, error)
                return False
            if error.status != 400:
                raise
            log.exception("Discord rejected card %d of channel %d, so it is skipped", number, channel)
        return True

    async def _park(self, channel: int, error: discord.HTTPException) -> None:
        """Stop posting to a channel: too many refusals get a bot's address banned."""
        log.warning("Channel %d refuses posts (%s)", channel, error.text)
        async with self._store.write() as connection:
            await outbox.hold(connection, channel, outbox.PARKED)
            if error.code == UNKNOWN_CHANNEL:
                await departures.channel_deleted(connection, channel, int(clock()))
                return
        reason = "I need View Channel, Send Messages (in threads too) and Embed Links"
        refused = PostsRefused("the thread is locked" if error.code in LOCKED_THREAD else reason)
        await self._desk.act(Call(channel, int(clock())), refused, present_briefly)

    async def _retry_later(self, channel: int, error: Exception) -> None:
        self._failures[channel] = failures = self._failures.get(channel, 0) + 1
        delay = min(LONGEST_RETRY_SECONDS, FIRST_RETRY_SECONDS << min(failures - 1, 10))
        log.warning(
            "Posting to channel %d failed (%s). Trying again in %d s", channel, type(error).__name__, delay
        )
        async with self._store.write() as connection:
            await outbox.hold(connection, channel, int(clock()) + delay)
        self.alarm.ring_by(clock() + delay)
