"""Sending each channel's cards in order: replies, and those that wait in the outbox."""

import asyncio
import contextlib
import logging
from collections import deque
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, replace
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.cards.card import Card
from bot.delivery.clock import clock
from bot.delivery.codes import is_rejection
from bot.delivery.illustrator import Illustrator
from bot.delivery.poster import ChannelRefuses, Poster
from bot.delivery.reply import NETWORK_ERRORS
from bot.delivery.undelivered import Send, Undelivered
from bot.play.alarm import Alarm, wind_up
from bot.play.call import Call
from bot.play.service import PartyService
from bot.store import outbox
from bot.store.errors import DatabaseUnavailable
from bot.store.store import Shards

log = logging.getLogger(__name__)

POSTS_A_SECOND = 47  # of Discord's 50, which leaves a few for everything else
CHANNELS_AT_ONCE = 24
BATCH = 2000
FIRST_RETRY_SECONDS = 2
LONGEST_RETRY_SECONDS = 300
# How long a command waits for a card that is on its way. discord.py retries a failing request for 25 s.
PATIENCE_SECONDS = 1.0
REPEAT = "*This may be a repeat, since its first posting was cut short. It counted once.*"
FORESEEN = (*NETWORK_ERRORS, DatabaseUnavailable)


@dataclass(frozen=True, slots=True)
class Fallback:
    """A reply needs no permissions, so it can carry the cards that a channel refuses."""

    send: Send
    needed: bool  # the channel is known to refuse them, and is not tried


@dataclass(slots=True)
class _Setback:
    """How long a channel is being left alone after a failure."""

    seconds: int
    until: float
    reported: bool


class OutboxSender:
    def __init__(
        self, client: discord.Client, service: PartyService, shards: Shards, caught_up: Callable[[], None]
    ) -> None:
        self.alarm = Alarm(self.deliver_due, clock)
        self.illustrator = Illustrator()
        self._store = service.store
        self._shards = shards
        self._caught_up = caught_up  # called when an overdue card has been posted
        self.poster = Poster(client, POSTS_A_SECOND * shards.share)
        self._undelivered = Undelivered(client, service, self.poster)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._sending: set[int] = set()
        self._wanted: dict[int, Fallback | None] = {}  # channels whose outbox is to be read
        self._setbacks: dict[int, _Setback] = {}
        self._queue: deque[int] = deque()
        self._in_hand: set[int] = set()  # channels that are queued, or that a runner has
        self._runners: set[asyncio.Task[None]] = set()
        self._drawing: set[asyncio.Task[None]] = set()
        self._unrecorded: set[tuple[int, int]] = set()  # posted, while the database could not be told

    @contextlib.asynccontextmanager
    async def turn(self, channel: int) -> AsyncIterator[contextlib.ExitStack]:
        """Wait for the channel's earlier actions and cards. Closing what this yields ends the turn early."""
        lock = self._turns.setdefault(channel, asyncio.Lock())
        await lock.acquire()
        with contextlib.ExitStack() as turn:
            turn.callback(lock.release)
            yield turn

    def is_sending(self, channel: int) -> bool:
        """Return whether a card is still on its way from an earlier turn, so that a new one must queue."""
        return channel in self._sending

    @contextlib.asynccontextmanager
    async def sending(
        self, channel: int, turn: contextlib.ExitStack, paced: bool = False
    ) -> AsyncIterator[None]:
        """Be the only one to send to a channel, and end by posting whatever is wanted there.

        If Discord is slow, the turn passes on meanwhile. Whatever fails, the outbox still has the cards.
        """
        self._sending.add(channel)
        patience = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, turn.close)
        try:
            yield
            while channel in self._wanted:
                await self._post_waiting(channel, self._wanted.pop(channel), paced)
                paced = False
            self._setbacks.pop(channel, None)
        except Exception as error:
            self._set_back(channel, error)
            self.wake()
        finally:
            patience.cancel()
            self._sending.discard(channel)
            self._wanted.pop(channel, None)

    def want(self, channel: int, fallback: Fallback | None = None) -> None:
        """Have whoever sends to a channel next, or is doing so now, post its waiting cards."""
        self._wanted[channel] = fallback or self._wanted.get(channel)

    async def flush(self, channel: int, fallback: Fallback | None = None, paced: bool = False) -> None:
        """Post a channel's waiting cards, or leave them to whoever is already sending there."""
        async with self.turn(channel) as turn:
            self.want(channel, fallback)
            if not self.is_sending(channel):
                async with self.sending(channel, turn, paced):
                    if channel in self._setbacks:  # it is likely to fail again, so nobody should wait
                        turn.close()

    def wake(self) -> None:
        self.alarm.ring_by(clock())

    async def finish(self) -> None:
        """Stop delivering, and give the cards that are on their way a moment to arrive."""
        await self.alarm.stop()
        await wind_up(self._runners | self._drawing)

    async def delivered(self, channel: int, number: int) -> None:
        self._unrecorded.add((channel, number))
        async with self._store.write() as connection:
            await outbox.delivered(connection, channel, number)
        self._unrecorded.discard((channel, number))

    async def deliver_due(self) -> float | None:
        """Send runners to the channels that are due, and return when the next will be.

        It does not wait for them, since a failing channel can keep one busy for half a minute.
        """
        if self._queue:
            return None  # the runners will ring when they have emptied it
        busy = set(self._in_hand)
        async with self._store.read() as connection:
            found = await outbox.channels(connection, self._shards, BATCH)
        now, later = clock(), []
        for channel, after in found:
            setback = self._setbacks.get(channel)
            if (moment := setback.until if setback else after) > now:
                later.append(moment)
            elif self.is_sending(channel) and channel not in busy:
                self.want(channel)
            elif channel not in busy:
                self._queue.append(channel)
        self._in_hand.update(self._queue)
        for _ in range(min(len(self._queue), CHANNELS_AT_ONCE - len(self._runners))):
            self._runners.add(asyncio.create_task(self._run()))
        return min(later, default=None)

    async def _run(self) -> None:
        while self._queue and not self.alarm.stopped:
            channel = self._queue.popleft()
            await self.poster.pacer.wait()  # before taking the channel's turn, which commands also need
            await self.flush(channel, paced=True)
            await self._report_delay(channel)
            self._in_hand.discard(channel)
        # Not in a callback, or the alarm could count this runner and send no other.
        self._runners -= {asyncio.current_task()}
        self.wake()

    async def _post_waiting(self, channel: int, fallback: Fallback | None, paced: bool) -> None:
        async with self._store.read() as connection:
            posts = await outbox.waiting(connection, channel)
        for post in posts:
            if (channel, post.number) not in self._unrecorded:
                try:
                    fallback = await self._deliver(channel, post, fallback, paced)
                except ChannelRefuses as refusal:
                    await self._undelivered.park(channel, post.number, refusal.code, post.parked)
                    return
                paced = False
                self._unrecorded.add((channel, post.number))
            await self._record_posted(channel, post)

    async def _deliver(
        self, channel: int, post: outbox.Post, fallback: Fallback | None, paced: bool
    ) -> Fallback | None:
        """Post a card, or else send it by the fallback. Return the fallback for the cards after it."""
        if fallback is None or not fallback.needed:
            try:
                await self._send(channel, post, partial(self._post, channel, post.number, paced=paced))
            except (ChannelRefuses, discord.Forbidden, discord.NotFound):
                if fallback is None:
                    raise
            else:
                return fallback
        async with self._store.write() as connection:
            await outbox.mark_replied(connection, channel, post.number)
        await self._send(channel, post, fallback.send)
        return replace(fallback, needed=True)

    async def _record_posted(self, channel: int, post: outbox.Post) -> None:
        overdue = post.is_overdue(clock())
        if overdue:  # first, while the card still keeps the ticker away
            await self._undelivered.allow_for_delay(channel, post)
        await self.delivered(channel, post.number)
        if overdue:
            self._caught_up()

    async def _post(self, channel: int, number: int, card: Card, paced: bool) -> None:
        """Post a card, and leave its picture to follow, so that no later card waits for it."""
        posted = await self.poster.post(channel, number, card, paced)
        if card.picture:
            call, fetch = Call(channel, int(clock())), partial(self.poster.ready_to_edit, posted)
            drawing = asyncio.create_task(self.illustrator.illustrate(card.picture, call, fetch))
            self._drawing.add(drawing)
            drawing.add_done_callback(self._drawing.discard)

    async def _send(self, channel: int, post: outbox.Post, send: Send) -> None:
        """Send a card, or word in its place if it could never be sent, so that it holds up no later one."""
        try:
            card = Card.load(post.card)
        except ValueError:
            log.exception("Card %d of channel %d cannot be read", post.number, channel)
            await self._undelivered.replace(channel, post.number, [], send)
            return
        if post.parked or post.is_overdue(clock()):
            await self._undelivered.correct_deadline(channel, post, card)
        if post.replied:
            card.text = f"{REPEAT}\n{card.text}"
        try:
            await send(card)
        except discord.HTTPException as error:
            if not is_rejection(error):
                raise
            log.exception("Discord rejected card %d of channel %d", post.number, channel)
            await self._undelivered.replace(channel, post.number, card.pings, send)

    def _set_back(self, channel: int, error: Exception) -> None:
        """Leave a channel alone for a while. This is kept in memory, as the database may be the trouble."""
        last = self._setbacks.get(channel)
        seconds = min(LONGEST_RETRY_SECONDS, last.seconds * 2) if last else FIRST_RETRY_SECONDS
        self._setbacks[channel] = _Setback(seconds, clock() + seconds, last is not None and last.reported)
        _log_failure(f"Posting to channel {channel} failed, and will be tried again in {seconds} s", error)

    async def _report_delay(self, channel: int) -> None:
        """Tell the GMs, once, when a channel has failed for so long that its retries are at their slowest."""
        setback = self._setbacks.get(channel)
        if setback and setback.seconds == LONGEST_RETRY_SECONDS and not setback.reported:
            try:
                await self._undelivered.report_delay(channel)
            except Exception as error:
                _log_failure(f"The GMs of channel {channel} could not be told of its delay", error)
            else:
                setback.reported = True


def _log_failure(what: str, error: Exception) -> None:
    if isinstance(error, FORESEEN):
        log.warning("%s (%s: %s)", what, type(error).__name__, error)
    else:
        log.error("%s", what, exc_info=error)
