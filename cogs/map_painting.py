"""Looking at hexes and painting them. It is all private, since a GM may be hiding something."""

from functools import partial

from discord import Interaction

from bot.cards import controls
from bot.cards.world import map_painting as cards
from bot.delivery.calls import call_of
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.pending import Pending
from bot.delivery.reply import Reply
from bot.rules.context import Context
from bot.rules.context.chart import world_map
from bot.rules.hexes import Hex, HexMap
from bot.rules.hexes.painting import Brush, paint_typed
from bot.rules.orders.maps import PaintHexes, understood
from cogs.base import BaseCog, handles
from cogs.map_making import draw_for_gm
from cogs.pictures import add_picture
from cogs.world_parts import look_here

LARGEST_PAINTED_HERE = 1500  # hexes of the map


class MapPainting(BaseCog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        self._latest: Pending[PaintHexes] = Pending(
            "I can put back only your latest painting, for a short while. That card says what was there."
        )

    async def _true_map(self, interaction: Interaction) -> tuple[Context, HexMap]:
        record, ctx = await self.dispatcher.read_as_gm(interaction, PaintHexes.label)
        service, call = self.dispatcher.service, call_of(interaction)
        return ctx, await look_here(service, call, record, partial(world_map, ctx))

    async def paint(self, interaction: Interaction, at: str, brush: Brush) -> None:
        """Paint hexes, or show them if the brush changes nothing."""
        ctx, land = await self._true_map(interaction)
        job = partial(paint_typed, land, at, _party(ctx), understood(brush, ctx.rules))
        worker, asker = self.dispatcher.workers.orders, call_of(interaction).asker
        hexes, changes = job() if len(land) <= LARGEST_PAINTED_HERE else await worker.run(asker, job)
        if changes:
            order = PaintHexes({at: land.get(at) for at in changes}, dict(changes))
            await self._apply(interaction, ctx, land, order, self._latest.hold(interaction, order))
            return
        card = cards.hexes_card({at: land[at] for at in hexes if at in land}, ctx.rules)
        if brush != Brush():
            card.text = f"That is so already. Nothing was changed.\n{card.text}"
        await Reply.to(interaction).send(card, private=True)
        await self._show(interaction, ctx, land, hexes)

    @handles(controls.map_put_back)
    async def put_back(self, interaction: Interaction, ticket: str) -> None:
        ctx, land = await self._true_map(interaction)
        with self._latest.claim(interaction, ticket) as order:
            await self._apply(interaction, ctx, land, order.reversed(), None)

    async def _apply(
        self, interaction: Interaction, ctx: Context, land: HexMap, order: PaintHexes, ticket: str | None
    ) -> None:
        card = cards.painted(order, ctx.rules, ticket)
        await self.dispatcher.play(interaction, order, present=partial(cards.present, card))
        await self._show(interaction, ctx, land.painted(order.after), list(order.after))

    async def _show(self, interaction: Interaction, ctx: Context, land: HexMap, hexes: list[Hex]) -> None:
        middle = hexes[len(hexes) // 2]
        await add_picture(
            interaction, draw_for_gm(self.dispatcher, interaction, ctx, land, _party(ctx), middle)
        )


def _party(ctx: Context) -> Hex | None:
    exploration = ctx.journey.exploration
    return exploration.really_at if exploration else None
