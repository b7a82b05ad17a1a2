"""Making, importing and removing a map. A file, and anything that replaces a map, is previewed first."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from discord import Attachment, Interaction

from bot.cards import controls
from bot.cards.world import map_making as cards
from bot.delivery.calls import call_of
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.illustrator import file_of
from bot.delivery.pending import Pending
from bot.delivery.reply import Reply
from bot.delivery.uploads import read_attachment
from bot.files.maps import read_map
from bot.files.maps.draft import OFF_THE_MAP, USUAL_MILES, MapDraft
from bot.pictures.jobs import Picture, map_picture
from bot.play.record import PartyRecord
from bot.rules.bounds import PartId
from bot.rules.context import Context
from bot.rules.context.chart import NO_MAP
from bot.rules.context.weather import climate_of
from bot.rules.hexes import Hex, HexMap, MapView
from bot.rules.hexes.generator import Biome, blank_land, generate
from bot.rules.hexes.painting import read_hexes
from bot.rules.orders.maps import RemoveMap, SetMap, map_in_use
from bot.rules.refusal import Refusal
from bot.rules.travel.courses.placing import usual_start
from bot.rules.travel.routes.tokens import terrain_spellings
from bot.rules.words import find_id
from bot.workers import Busy, WorkerDied
from cogs.base import BaseCog, handles, handles_menu
from cogs.pictures import add_picture


async def draw_for_gm(
    dispatcher: Dispatcher,
    interaction: Interaction,
    ctx: Context,
    land: HexMap,
    party: Hex | None,
    centre: Hex | None = None,
) -> Picture:
    """Draw all of a map with its secrets, or the part around one hex."""
    view = MapView(
        land, party, terrain_names=ctx.rules.terrain_names, metric=ctx.settings.metric, secret=True
    )
    view = replace(view, title="For the GM", whole=centre is None, centre=centre)
    return await dispatcher.workers.pictures.run(call_of(interaction).asker, map_picture, view)


class MapMaking(BaseCog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        self._pending: Pending[MapDraft] = Pending()

    async def create(
        self, interaction: Interaction, miles: float | None, climate: str | None, blank: bool
    ) -> None:
        record, ctx = await self.dispatcher.read_as_gm(interaction, SetMap.label)
        climate = find_id(climate, ctx.rules.tables.climates, "climate") if climate else None
        if blank:
            draft = MapDraft(None, replace(blank_land(miles or USUAL_MILES), climate=climate))
        else:
            draft = await self._generate(
                interaction, ctx, miles or USUAL_MILES, climate or climate_of(ctx.party), 0
            )
        if ctx.world.map:
            await self._propose(interaction, record, ctx, draft)
            return
        land = _with_start(draft, ctx)
        await self.dispatcher.play(interaction, SetMap(land, replacing=None))
        files = []
        with suppress(Busy, WorkerDied):  # the map is made, with or without its picture
            files.append(file_of(await draw_for_gm(self.dispatcher, interaction, ctx, land, land.start)))
        await Reply.to(interaction).send(cards.whole_land(ctx, land), private=True, files=files)

    async def _generate(
        self, interaction: Interaction, ctx: Context, miles: float, climate: str, attempt: int
    ) -> MapDraft:
        row, worker = ctx.rules.tables.climates[climate], self.dispatcher.workers.maps
        seed = f"{ctx.party.seed}/map/{map_in_use(ctx)}/{attempt}"
        biome = Biome.of(row.winter, row.summer, row.wet)
        land = await worker.run(call_of(interaction).asker, generate, seed, miles, biome)
        return MapDraft(None, replace(land, climate=climate), attempt=attempt)

    async def receive(
        self, interaction: Interaction, file: Attachment, miles: float | None, start: str | None, reveal: bool
    ) -> None:
        record, ctx = await self.dispatcher.read_as_gm(interaction, SetMap.label)
        draft = await read_attachment(
            self.dispatcher, interaction, file, partial(read_map, terrain_spellings(ctx.rules))
        )
        land = draft.sketched.all_revealed() if reveal else draft.sketched
        draft.sketched = replace(
            land, miles=miles or land.miles, start=_one_hex(start, draft) if start else None
        )
        await self._propose(interaction, record, ctx, draft)

    async def _propose(
        self,
        interaction: Interaction,
        record: PartyRecord,
        ctx: Context,
        draft: MapDraft,
        ticket: str | None = None,
    ) -> None:
        """Show a draft, in the place of any card that was pressed."""
        land, draft.replacing = _with_start(draft, ctx), map_in_use(ctx)
        ticket = ticket or self._pending.hold(interaction, draft)
        card = cards.preview(ctx, draft, land, ticket, shared=record.world.is_shared)
        await Reply.to(interaction).send(card, private=True, in_place=True)
        await add_picture(interaction, draw_for_gm(self.dispatcher, interaction, ctx, land, land.start))

    @handles_menu(controls.map_word)
    async def explain(self, interaction: Interaction, chosen: list[str], ticket: str, number: int) -> None:
        record, ctx = await self.dispatcher.read_as_gm(interaction, SetMap.label, in_place=True)
        draft = self._pending.look(interaction, ticket)
        if chosen[0] != OFF_THE_MAP and chosen[0] not in ctx.rules.tables.terrains:
            raise Refusal("The party's rules no longer have that terrain. Choose another.")
        draft.answer(number, chosen[0])
        await self._propose(interaction, record, ctx, draft, ticket)

    @handles(controls.map_another)
    async def another(self, interaction: Interaction, ticket: str) -> None:
        record, ctx = await self.dispatcher.read_as_gm(interaction, SetMap.label, in_place=True)
        last = self._pending.look(interaction, ticket)
        climate = find_id(last.sketched.climate or "", ctx.rules.tables.climates, "climate")
        draft = await self._generate(interaction, ctx, last.sketched.miles, climate, (last.attempt or 0) + 1)
        await self._propose(interaction, record, ctx, draft)

    @handles(controls.map_yes)
    async def confirm(self, interaction: Interaction, ticket: str) -> None:
        _, ctx = await self.dispatcher.read_as_gm(interaction, SetMap.label, private=False)
        with self._pending.claim(interaction, ticket) as draft:
            await self.dispatcher.play(interaction, SetMap(_with_start(draft, ctx), draft.replacing))

    @handles(controls.map_no)
    async def cancel(self, interaction: Interaction, ticket: str) -> None:
        await self._pending.cancel(interaction, ticket)

    async def offer_to_remove(self, interaction: Interaction) -> None:
        record, ctx = await self.dispatcher.read_as_gm(interaction, RemoveMap.label)
        if (part := map_in_use(ctx)) is None:
            raise Refusal(NO_MAP)
        await Reply.to(interaction).send(
            cards.ask_to_remove(part, shared=record.world.is_shared), private=True
        )

    @handles(controls.map_remove)
    async def remove(self, interaction: Interaction, part: PartId) -> None:
        await self.dispatcher.play(interaction, RemoveMap(part))


def _with_start(draft: MapDraft, ctx: Context) -> HexMap:
    land = draft.land()
    return replace(land, start=land.start or usual_start(land, ctx.rules))


def _one_hex(typed: str, draft: MapDraft) -> Hex:
    at, *others = read_hexes(typed, draft.sketched)
    if others or at not in draft.sketched:
        first, last = draft.sketched.corners
        raise Refusal(f"The start must be one hex of that map, which runs from {first} to {last}.")
    return at
