"""Reading the journal: its pages, a card's Details, a catch-up, and files."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Literal

from discord import Interaction

from bot.cards import controls
from bot.cards.card import Card
from bot.cards.jobs import draw_for
from bot.cards.journal import files, pages
from bot.cards.journal.catch_up import catch_up
from bot.cards.journal.secrets import secrets_of
from bot.cards.journal.timeline import worth_telling
from bot.delivery.calls import call_of
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.reply import Reply
from bot.play import visits
from bot.play.record import PartyRecord
from bot.rules.context import Context
from bot.store import journal, journal_batches
from bot.store.rows import Batch, Row
from bot.store.store import Store
from cogs.base import BaseCog, handles

View = Literal["pages", "catch-up", "markdown", "json"]
_Tell = Callable[[PartyRecord, Context, list[Row], int, int], Card]  # one card's entries, by page

# These are in characters of stored entries. A card of the first size takes a few milliseconds to draw.
MOST_DRAWN_HERE = 50_000
PAGE_CHARACTERS = 25_000
PART_CHARACTERS = 3_000_000
ENTRIES_FOR_A_PAGE = 40


async def show_journal(dispatcher: Dispatcher, interaction: Interaction, view: View) -> None:
    if view == "pages":
        await _show_page(dispatcher, interaction)
    elif view == "catch-up":
        await _catch_up(dispatcher, interaction, None)
    else:
        await _send_files(dispatcher, interaction, view)


async def _draw(
    dispatcher: Dispatcher, interaction: Interaction, rows: list[Row], draw: Callable[[], Card]
) -> Card:
    """Draw a card that tells of these rows: here if they are small, and otherwise in the worker."""
    if journal_batches.size_of(rows) <= MOST_DRAWN_HERE:
        return draw()
    return await dispatcher.workers.journals.run(call_of(interaction).asker, draw)


async def _read_page(store: Store, channel: int, below: int, secrets: bool) -> Batch:
    async with store.read() as connection:
        read = partial(journal_batches.batch, connection, channel, below=below, secrets=secrets)
        part = await read(most=ENTRIES_FOR_A_PAGE, room=PAGE_CHARACTERS)
        if len(list(worth_telling(part.rows))) < len(part.rows) / 2 and part.more:  # mostly bookkeeping
            return await read(most=journal_batches.BATCH, room=PART_CHARACTERS)
        return part


async def _show_page(
    dispatcher: Dispatcher, interaction: Interaction, below: int | None = None, days: int = 0, turned: int = 0
) -> None:
    record, ctx = await dispatcher.read(interaction, in_place=below is not None)
    channel = call_of(interaction).channel
    part = await _read_page(dispatcher.service.store, channel, below or journal.LAST, ctx.by_gm)
    draw = partial(draw_for, interaction.user.id, record, pages.page, part, days, turned, not below)
    card = await _draw(dispatcher, interaction, part.rows, draw)
    await dispatcher.answer(interaction, record, card, in_place=below is not None)


async def _catch_up(dispatcher: Dispatcher, interaction: Interaction, page: int | None) -> None:
    record, ctx = await dispatcher.read(interaction, in_place=page is not None)
    channel, user = call_of(interaction).channel, interaction.user.id
    async with dispatcher.service.store.read() as connection:
        seen = await visits.last_visit(connection, channel, record, user)
        missed = await journal_batches.batch(
            connection, channel, above=seen, most=visits.REACH, room=PART_CHARACTERS, secrets=ctx.by_gm
        )
    draw = partial(draw_for, user, record, catch_up, missed, page or 0)
    card = await _draw(dispatcher, interaction, missed.rows, draw)
    await dispatcher.answer(interaction, record, card, in_place=page is not None)


async def _read_file(store: Store, channel: int, below: int, secrets: bool) -> Batch:
    """Return a file's worth of the entries before a number."""
    rows: list[Row] = []
    room = PART_CHARACTERS
    while True:
        async with store.read() as connection:
            batch = await journal_batches.batch(
                connection, channel, below=below, most=journal_batches.BATCH, room=room, secrets=secrets
            )
        rows += batch.rows
        room -= journal_batches.size_of(batch.rows)
        if room <= 0 or not batch.more:
            return Batch(rows, batch.more)
        below = rows[-1].number


async def _send_files(dispatcher: Dispatcher, interaction: Interaction, view: View) -> None:
    """Send the journal as a file or, if it is long, as several, with the latest entries first."""
    record, ctx = await dispatcher.read(interaction)
    call, worker = call_of(interaction), dispatcher.workers.journal_files
    write, suffix = (files.as_json, "json") if view == "json" else (files.as_markdown, "md")
    below = journal.LAST
    with worker.place(call.asker):
        for number in count(1):
            part = await _read_file(dispatcher.service.store, call.channel, below, ctx.by_gm)
            data = await worker.run(
                call.asker, write, record.party.name, part.rows[::-1], ctx.units, ctx.by_gm
            )
            name = f"journal.{suffix}" if number == 1 else f"journal-{number}.{suffix}"
            card = _file_card(number, len(part.rows), ctx.by_gm, part.more)
            await Reply.to(interaction).send_file(card, name, data)
            if not part.more:
                return
            below = part.rows[-1].number


def _file_card(number: int, entries: int, secrets: bool, more: bool) -> Card:
    title = f"The journal, file {number}" if more or number > 1 else "The journal"
    text = f"{title}: {entries:,} entries"
    text += ", with those for GMs only." if secrets else "."
    return Card("", f"{text} Earlier ones follow in another file." if more else text)


class Journal(BaseCog):
    @handles(controls.journal)
    async def earlier(self, interaction: Interaction, below: int, days: int = 0, turned: int = 0) -> None:
        await _show_page(self.dispatcher, interaction, below, days, turned)

    @handles(controls.catchup)
    async def catch_up(self, interaction: Interaction, page: int | None = None) -> None:
        await _catch_up(self.dispatcher, interaction, page)

    @handles(controls.details)
    async def details(self, interaction: Interaction, card: int, page: int | None = None) -> None:
        await self._show_card(interaction, pages.details, card, page)

    @handles(controls.secrets)
    async def secrets(self, interaction: Interaction, card: int, page: int | None = None) -> None:
        await self._show_card(interaction, secrets_of, card, page)

    async def _show_card(self, interaction: Interaction, tell: _Tell, card: int, page: int | None) -> None:
        record, _ = await self.dispatcher.read(interaction, in_place=page is not None)
        async with self.dispatcher.service.store.read() as connection:
            rows = await journal.of_card(connection, call_of(interaction).channel, card)
        draw = partial(draw_for, interaction.user.id, record, tell, rows, card, page or 0)
        shown = await _draw(self.dispatcher, interaction, rows, draw)
        await self.dispatcher.answer(interaction, record, shown, in_place=page is not None)
