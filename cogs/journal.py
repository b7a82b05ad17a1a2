"""Reading the journal: its pages, a card's Details, a catch-up, and files."""

import io
from typing import Literal

from discord import File, Interaction

from bot.cards import journal as cards
from bot.cards.card import Card
from bot.cards.reply import Reply
from bot.cards.table import Table, call_of
from bot.rules.refusal import Refusal
from bot.store import journal
from cogs.base import TableCog, handles

View = Literal["pages", "catch-up", "markdown", "json"]
BATCH = 2000


async def show_journal(table: Table, interaction: Interaction, view: View) -> None:
    if view == "pages":
        await _show_page(table, interaction, None)
    elif view == "catch-up":
        await _catch_up(table, interaction, None)
    else:
        await _send_file(table, interaction, view)


async def _show_page(table: Table, interaction: Interaction, below: int | None) -> None:
    game, run = await table.read(interaction, in_place=below is not None)
    async with table.desk.store.read() as connection:
        channel, most = call_of(interaction).channel, cards.ENTRIES_ON_A_PAGE + 1
        records = await journal.page(connection, channel, below or journal.LAST, most, secrets=run.by_gm)
    await table.answer(interaction, game, cards.page(game, records, not below), in_place=below is not None)


async def _catch_up(table: Table, interaction: Interaction, page: int | None) -> None:
    game, run = await table.read(interaction, in_place=page is not None)
    async with table.desk.store.read() as connection:
        records = await journal.since_last_act(connection, call_of(interaction).channel, interaction.user.id)
    await table.answer(
        interaction, game, cards.catch_up(game, run, records, page or 0), in_place=page is not None
    )


async def _send_file(table: Table, interaction: Interaction, view: View) -> None:
    game, run = await table.read(interaction)
    records: list[journal.Record] = []
    while len(records) % BATCH == 0:
        async with table.desk.store.read() as connection:
            below = records[-1].number if records else journal.LAST
            batch = await journal.page(
                connection, call_of(interaction).channel, below, BATCH, secrets=run.by_gm
            )
        if not batch:
            break
        records += batch
    write, name = (cards.as_json, "journal.json") if view == "json" else (cards.as_markdown, "journal.md")
    data = await table.desk.worker.run(write, game.party.name, records[::-1], run.settings.units)
    if len(data) > interaction.filesize_limit:
        raise Refusal(
            f"The journal is over this server's upload limit of {interaction.filesize_limit // 2**20} MB."
        )
    card = Card("", f"The journal: {len(records):,} entries" + ", with those for GMs only." * run.by_gm)
    await Reply.to(interaction).send(card, private=True, files=[File(io.BytesIO(data), name)])


class Journal(TableCog):
    @handles("journal")
    async def earlier(self, interaction: Interaction, below: str) -> None:
        await _show_page(self.table, interaction, int(below))

    @handles("catchup")
    async def catch_up(self, interaction: Interaction, page: str | None = None) -> None:
        await _catch_up(self.table, interaction, None if page is None else int(page))

    @handles("details")
    async def details(self, interaction: Interaction, card: str, page: str | None = None) -> None:
        game, run = await self.table.read(interaction, in_place=page is not None)
        async with self.table.desk.store.read() as connection:
            records = await journal.of_card(connection, call_of(interaction).channel, int(card))
        shown = cards.details(game, run, records, int(card), int(page or 0))
        await self.table.answer(interaction, game, shown, in_place=page is not None)
