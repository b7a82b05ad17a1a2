"""What is done about a card that cannot be posted. None is given up without word to the party's GMs."""

import contextlib
import logging
from collections.abc import Awaitable, Callable

import discord

from bot.cards import controls
from bot.cards.card import Button, Card
from bot.cards.journey.prompts import with_deadline
from bot.cards.journey.travel import present_briefly
from bot.delivery import access
from bot.delivery.clock import clock
from bot.delivery.codes import NO_EMBED, UNKNOWN_CHANNEL, is_rejection
from bot.delivery.poster import Poster
from bot.play.call import Call
from bot.play.notices import KeepNotice
from bot.play.record import PartyRecord
from bot.play.schedule.actions import AllowForDelay, restart_deadline
from bot.play.service import REPLY_SECONDS, PartyService
from bot.rules.refusal import Refusal
from bot.store import departures, outbox

log = logging.getLogger(__name__)

REJECTED = (
    "A card could not be shown, though what it told of has happened. "
    "/travel journal has the story, and /party status has any open checks."
)
DELAYED = (
    "Discord has failed to take the party's card for several minutes. It is kept, and I am still trying. "
    "Ticks and deadlines wait for it."
)

Send = Callable[[Card], Awaitable[None]]


def _is_first_to_ask(post: outbox.Post, record: PartyRecord) -> bool:
    """Return whether there are checks with a deadline, which no earlier card has shown."""
    return record.deadline is not None and post.due_at <= record.asked_at + REPLY_SECONDS


class Undelivered:
    def __init__(self, client: discord.Client, service: PartyService, poster: Poster) -> None:
        self._client = client
        self._service = service
        self._store = service.store
        self._poster = poster

    async def replace(self, channel: int, number: int, pings: list[int], send: Send) -> None:
        """Send word in place of a card that is unreadable, or that Discord rejects."""
        gms = (await self._service.read(channel)).party.gms
        users = list(dict.fromkeys([*gms, *pings]))
        try:
            await send(Card("", REJECTED, [Button("Status", controls.status())], users, "alarm"))
        except discord.HTTPException as error:
            if not is_rejection(error):
                raise
            await self._tell(channel, number, KeepNotice(REJECTED, pause=False), in_channel=True)

    async def park(self, channel: int, number: int, code: int, told: bool) -> None:
        """Stop posting to a channel that refuses: too many refusals get a bot's address banned.

        Parking comes last, so that after a crash the card is tried again and the GMs are told then.
        `told` says that they know already, from an earlier card that is still parked.
        """
        log.warning("Channel %d refuses posts (error %d)", channel, code)
        if code != UNKNOWN_CHANNEL and (address := await self._address(channel)):
            cure = access.cure(code, self._client.get_guild(address.server), address.parent)
            notice = KeepNotice(f"I could not post the party's card. {cure}", pause=True)
            await self._tell(channel, number, notice, in_channel=code == NO_EMBED, told=told)
        async with self._store.write() as connection:
            await outbox.park(connection, channel)
            if code == UNKNOWN_CHANNEL:
                await departures.channel_deleted(connection, channel, int(clock()))

    async def report_delay(self, channel: int) -> None:
        """Tell the GMs of a channel that keeps failing. It carries on by itself once its cards arrive."""
        if address := await self._address(channel):
            record = await self._service.read(channel)
            await self._poster.tell_gms(
                record.party, address, record.versions.entry, DELAYED, in_channel=False
            )

    async def correct_deadline(self, channel: int, post: outbox.Post, card: Card) -> None:
        """Have a late card give the deadline that will hold once it is posted."""
        with contextlib.suppress(Refusal):  # the party has gone, or cannot be read
            record = await self._service.read(channel)
            if _is_first_to_ask(post, record):
                restart_deadline(record, int(clock()))
            card.text = with_deadline(card.text, record.deadline)

    async def allow_for_delay(self, channel: int, post: outbox.Post) -> None:
        """Put off the deadline of any checks that nobody could see until this card was posted."""
        with contextlib.suppress(Refusal):  # the party has gone, or cannot be read
            if _is_first_to_ask(post, await self._service.read(channel)):
                await self._service.act(Call(channel, int(clock())), AllowForDelay(), present_briefly)

    async def _address(self, channel: int) -> outbox.Address | None:
        async with self._store.read() as connection:
            return await outbox.address(connection, channel)

    async def _tell(
        self, channel: int, number: int, notice: KeepNotice, in_channel: bool, told: bool = False
    ) -> None:
        with contextlib.suppress(Refusal):  # the party has gone, or cannot be read
            record = await self._service.read(channel)
            if not notice.is_kept(record):
                await self._service.act(Call(channel, int(clock())), notice, present_briefly)
            if not told and (address := await self._address(channel)):
                await self._poster.tell_gms(record.party, address, number, notice.text(record), in_channel)
