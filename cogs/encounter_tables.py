"""Adding, showing and removing a world's encounter tables. All of it is for GMs, and private."""

from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

from discord import Attachment, Interaction
from discord.app_commands import Choice, Transform
from pydantic import TypeAdapter

from bot.cards import controls
from bot.cards.journey.travel import present_briefly
from bot.cards.world import encounter_tables as cards
from bot.delivery.calls import call_of
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.forms import answers
from bot.delivery.pending import Pending
from bot.delivery.reply import Reply
from bot.delivery.uploads import read_attachment
from bot.files.tables.building import ReadTable
from bot.files.tables.read import read_tables
from bot.play.encounter_tables import AddTables, AssignTable, NewTable, RemoveTable, table_with
from bot.play.record import PartyRecord
from bot.rules.context import Context
from bot.rules.refusal import Refusal
from bot.rules.rulebook import Rulebook
from bot.rules.state.encounters import TableUse, When
from bot.rules.travel.encounters.choosing import heading_named
from bot.rules.travel.encounters.links import id_of
from bot.rules.travel.encounters.standard import built_in_tables
from bot.rules.travel.encounters.uses import places, uses_for
from bot.rules.words import find, find_id, folded
from cogs.base import BaseCog, handles, handles_menu
from cogs.options import Suggested, dispatcher_of, offer
from cogs.world_parts import look_in

ALL = "all"
_WHEN: TypeAdapter[When] = TypeAdapter(When)


class _Place(Suggested):
    def options(self, ctx: Context | None, rules: Rulebook) -> list[str]:
        return list(places(ctx.settings.house if ctx else ""))


class _TableName(Suggested):
    async def autocomplete(self, interaction: Interaction, value: Any, /) -> list[Choice[Any]]:
        dispatcher = dispatcher_of(interaction)
        try:
            record = await dispatcher.service.read(interaction.channel_id or 0)
        except Refusal:
            return []
        if interaction.user.id not in record.party.gms:
            return []
        return offer([ALL, *(each.name for each in record.world.index.tables), *built_in_tables()], value)


Place: TypeAlias = Transform[str, _Place]
TableName: TypeAlias = Transform[str, _TableName]


@dataclass(frozen=True, slots=True)
class _Import:
    found: list[ReadTable]
    action: AddTables


def _place(ctx: Context, typed: str | None) -> str | None:
    return find(typed, places(ctx.settings.house), "terrain") if typed else None


class EncounterTables(BaseCog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        self._pending: Pending[_Import] = Pending()

    async def _read(self, interaction: Interaction, in_place: bool = False) -> tuple[PartyRecord, Context]:
        return await self.dispatcher.read_as_gm(
            interaction, "see or change encounter tables", in_place=in_place
        )

    async def open(
        self,
        interaction: Interaction,
        file: Attachment | None,
        terrain: str | None,
        when: When | None,
        show: str | None,
    ) -> None:
        _, ctx = await self._read(interaction)
        place = _place(ctx, terrain)
        if file and show:
            raise Refusal("Give either a file to add or a table to show, not both.")
        if file:
            worker = self.dispatcher.workers.tables
            found = await read_attachment(self.dispatcher, interaction, file, read_tables, worker)
            await self._propose(interaction, ctx, found, place, when)
        elif show is None:
            await self.dispatcher.ask(interaction, cards.form(ctx, place, when))
        elif heading := heading_named(ctx, show):
            await self.show_table(interaction, id_of(heading.name))
        elif folded(show) == ALL:
            await self.list_tables(interaction)
        else:
            own = [each.name for each in ctx.world.tables]
            name = find_id(show, [*built_in_tables(), *own], "table")
            if name in own:
                await self.show_table(interaction, id_of(name))
            else:
                await self.show_standard(interaction, name)

    @handles(controls.table_paste)
    async def ask(self, interaction: Interaction) -> None:
        await self.open(interaction, None, None, None, None)

    @handles(controls.table_pasted)
    async def take_rows(self, interaction: Interaction) -> None:
        _, ctx = await self._read(interaction)
        given = answers(interaction)
        place, when = _place(ctx, given[cards.TERRAIN]), given[cards.WHEN]
        hours = {"day": "by day", "night": "at night"}.get(when or "")
        untitled = " ".join(filter(None, (place, "encounters", hours)))
        if not (rows := given[cards.ROWS]):
            raise Refusal("Paste the table's rows, one on each line.")
        found = await self.dispatcher.workers.tables.run(
            call_of(interaction).asker, read_tables, untitled, rows.encode(), given[cards.NAME]
        )
        await self._propose(interaction, ctx, found, place, _WHEN.validate_python(when) if when else None)

    async def _propose(
        self,
        interaction: Interaction,
        ctx: Context,
        found: list[ReadTable],
        place: str | None,
        when: When | None,
    ) -> None:
        uses = uses_for([read.outline for read in found], ctx.settings.house, place, when)
        tables = [NewTable(read.table, read.outline, use) for read, use in zip(found, uses, strict=True)]
        action = AddTables(tables, ctx.world.tables)
        action.require_possible()
        ticket = self._pending.hold(interaction, _Import(found, action))
        await Reply.to(interaction).send(cards.preview(found, action, ticket, 0), private=True)

    @handles(controls.tables_page)
    async def turn_preview(self, interaction: Interaction, ticket: str, page: int = 0) -> None:
        await self._read(interaction, in_place=True)
        held = self._pending.look(interaction, ticket)
        card = cards.preview(held.found, held.action, ticket, page)
        await Reply.to(interaction).send(card, private=True, in_place=True)

    @handles(controls.tables_yes)
    async def confirm(self, interaction: Interaction, ticket: str) -> None:
        with self._pending.claim(interaction, ticket) as held:
            await self.dispatcher.play(interaction, held.action, present=cards.present_added)

    @handles(controls.tables_no)
    async def cancel(self, interaction: Interaction, ticket: str) -> None:
        await self._pending.cancel(interaction, ticket)

    @handles(controls.tables)
    async def list_tables(self, interaction: Interaction, page: int | None = None) -> None:
        record, ctx = await self._read(interaction, page is not None)
        await self.dispatcher.answer(
            interaction, record, cards.listing(ctx, page or 0), in_place=page is not None
        )

    @handles(controls.standard_table)
    async def show_standard(self, interaction: Interaction, id: str, page: int | None = None) -> None:
        record, _ = await self._read(interaction, page is not None)
        card = cards.standard_table(find_id(id, built_in_tables(), "table"), page or 0)
        await self.dispatcher.answer(interaction, record, card, in_place=page is not None)

    @handles(controls.table)
    async def show_table(self, interaction: Interaction, id: int, page: int | None = None) -> None:
        record, _ = await self._read(interaction, page is not None)
        call, worker = call_of(interaction), self.dispatcher.workers.journals
        job = partial(cards.one_table, record, interaction.user.id, id, page or 0)
        card = await look_in(worker, self.dispatcher.service, call, record, job)
        await self.dispatcher.answer(interaction, record, card, in_place=page is not None)

    @handles_menu(controls.table_where)
    async def move(self, interaction: Interaction, chosen: list[str], id: int) -> None:
        _, ctx = await self._read(interaction)
        was = table_with(ctx, id).use
        place = None if chosen == [cards.UNUSED] else _place(ctx, chosen[0])
        use = TableUse(place, was.when if was else "always") if place else None
        await self.dispatcher.play(interaction, AssignTable(id, use), present=present_briefly)

    @handles_menu(controls.table_when)
    async def set_hours(self, interaction: Interaction, chosen: list[str], id: int) -> None:
        _, ctx = await self._read(interaction)
        if (was := table_with(ctx, id).use) is None:
            raise Refusal("First choose where that table is rolled.")
        use = TableUse(was.terrain, _WHEN.validate_python(chosen[0]))
        await self.dispatcher.play(interaction, AssignTable(id, use), present=present_briefly)

    @handles(controls.table_remove)
    async def ask_to_remove(self, interaction: Interaction, id: int) -> None:
        record, ctx = await self._read(interaction, in_place=True)
        await self.dispatcher.answer(interaction, record, cards.removing(ctx, id), in_place=True)

    @handles(controls.table_removed)
    async def remove(self, interaction: Interaction, id: int, part: str) -> None:
        await self.dispatcher.play(interaction, RemoveTable(id, part), present=present_briefly)
