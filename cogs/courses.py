"""Travel on a map: showing it, the menu of directions, and suggesting the places that a party knows."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Literal, TypeAlias, TypeVar

from discord import Interaction
from discord.app_commands import Choice, Transform

from bot.cards import controls
from bot.cards.journey.courses import map_card, secret_map_card
from bot.cards.journey.route import present_direction
from bot.delivery.calls import call_of
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.reply import Reply
from bot.pictures.jobs import Picture, map_of_party
from bot.play.call import Call, Pressed
from bot.play.directions import ChooseDirection
from bot.play.map_looks import known_places, look_at_map
from bot.play.record import PartyRecord
from bot.play.service import WORK_ON_THE_LOOP
from bot.play.shared_worlds import Neighbour, neighbours_in
from bot.rules.context import Context, TooMuchWork
from bot.rules.context.roster import require_gm
from bot.rules.hexes.geometry import DIRECTIONS
from bot.rules.orders.courses import MoveParty
from bot.rules.refusal import Refusal
from bot.store import worlds
from cogs.base import BaseCog, draws, handles
from cogs.options import Suggested, dispatcher_of, offer_last
from cogs.pictures import add_picture
from cogs.world_parts import look_here, look_in

_Found = TypeVar("_Found")


async def _look(
    dispatcher: Dispatcher, call: Call, record: PartyRecord, look: Callable[[Context], _Found]
) -> _Found:
    """Read something from a party's map: here, or in a worker if that proves long."""
    service, within = dispatcher.service, partial(look_at_map, record, call.user, look)
    with suppress(TooMuchWork):
        return await look_here(service, call, record, partial(within, WORK_ON_THE_LOOP))
    return await look_in(dispatcher.workers.journals, service, call, record, partial(within, math.inf))


async def _draw(
    dispatcher: Dispatcher, call: Call, record: PartyRecord, *, secret: bool, whole: bool, band: int = 0
) -> Picture:
    job = partial(map_of_party, record, secret, whole, band)
    return await look_in(dispatcher.workers.pictures, dispatcher.service, call, record, job)


async def _neighbours(dispatcher: Dispatcher, call: Call) -> list[Neighbour]:
    async with dispatcher.service.store.read() as connection:
        documents = await worlds.documents_of_others(connection, call.channel)
    return await dispatcher.workers.journals.run(call.asker, neighbours_in, documents) if documents else []


async def show_map(
    dispatcher: Dispatcher, interaction: Interaction, *, secret: bool, whole: bool, private: bool
) -> None:
    call = call_of(interaction)
    Reply.to(interaction, private=private)
    record = await dispatcher.service.read(call.channel)
    if secret:
        require_gm(record.context(call.user), "see the whole map with its secrets")
        draw = partial(secret_map_card, record, whole=whole, neighbours=await _neighbours(dispatcher, call))
    else:
        draw = partial(map_card, record, whole=whole)
    card = await _look(dispatcher, call, record, draw)
    await dispatcher.answer(interaction, record, card, private=private)
    if secret:
        await add_picture(interaction, _draw(dispatcher, call, record, secret=True, whole=whole))


class _KnownPlaces(Suggested):
    async def autocomplete(self, interaction: Interaction, value: Any, /) -> list[Choice[Any]]:
        dispatcher, call = dispatcher_of(interaction), call_of(interaction)
        try:
            record = await dispatcher.service.read(call.channel)
            return offer_last(await _look(dispatcher, call, record, known_places), value)
        except Refusal:
            return []


Destination: TypeAlias = Transform[str, _KnownPlaces]


class Courses(BaseCog):
    @handles(controls.direction)
    async def direction(self, interaction: Interaction, stamp: int, side: int) -> None:
        action = ChooseDirection(DIRECTIONS[side % len(DIRECTIONS)])
        await self.dispatcher.play(interaction, action, Pressed("moved", stamp), present_direction)

    @handles(controls.set_right)
    async def set_right(self, interaction: Interaction, stamp: int) -> None:
        await self.dispatcher.play(interaction, MoveParty(), Pressed("moved", stamp))

    @handles(controls.show_map)
    async def show(
        self, interaction: Interaction, how: Literal["whole", "secret-whole"] | None = None
    ) -> None:
        await show_map(
            self.dispatcher, interaction, secret=how == "secret-whole", whole=bool(how), private=True
        )

    @draws(controls.known_map)
    async def known_map(self, call: Call, whole: bool = False, band: int = 0) -> Picture | None:
        record = await self.dispatcher.service.read(call.channel)
        return await _draw(self.dispatcher, call, record, secret=False, whole=whole, band=band)
