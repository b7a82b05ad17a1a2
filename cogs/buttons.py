"""The buttons that offer what comes next, and those that turn pages."""

from functools import partial
from typing import Literal

from discord import Interaction

from bot.cards import controls
from bot.cards.journey import status
from bot.cards.journey.supplies import supplies_card
from bot.play.action import Action
from bot.play.call import Pressed
from bot.play.schedule.actions import Resume
from bot.play.undo import Undo
from bot.rules.facts import PaceName
from bot.rules.orders.hazards import DismissHazard, RerollHazard
from bot.rules.orders.pace import Gallop, SetPace
from bot.rules.orders.scenes import Rescue, Wait
from bot.rules.orders.travel import Advance, Camp, GoOn, Push
from cogs.base import BaseCog, handles
from cogs.route import show_route


class Buttons(BaseCog):
    async def _march(self, interaction: Interaction, action: Action, stamp: int) -> None:
        await self.dispatcher.play(interaction, action, Pressed("moved", stamp))

    @handles(controls.advance)
    async def advance(self, interaction: Interaction, stamp: int) -> None:
        await self._march(interaction, Advance(), stamp)

    @handles(controls.onward)
    async def to_next_stop(self, interaction: Interaction, stamp: int) -> None:
        await self._march(interaction, Advance(until="arrival"), stamp)

    @handles(controls.push)
    async def push(self, interaction: Interaction, stamp: int, hours: int = 1) -> None:
        await self._march(interaction, Push(hours), stamp)

    @handles(controls.camp)
    async def camp(self, interaction: Interaction, stamp: int) -> None:
        await self._march(interaction, Camp(), stamp)

    @handles(controls.pace)
    async def set_pace(self, interaction: Interaction, stamp: int, pace: PaceName) -> None:
        await self._march(interaction, SetPace(pace), stamp)

    @handles(controls.gallop)
    async def gallop(self, interaction: Interaction, stamp: int) -> None:
        await self._march(interaction, Gallop(), stamp)

    @handles(controls.resume)
    async def resume(self, interaction: Interaction, stamp: int) -> None:
        await self._march(interaction, Resume(), stamp)

    @handles(controls.go_on)
    async def go_on(self, interaction: Interaction, stamp: int) -> None:
        await self._march(interaction, GoOn(), stamp)

    @handles(controls.wait)
    async def wait(self, interaction: Interaction, stamp: int, rounds: int) -> None:
        await self._march(interaction, Wait(rounds), stamp)

    @handles(controls.rescue)
    async def rescue(self, interaction: Interaction, stamp: int) -> None:
        await self._march(interaction, Rescue(), stamp)

    @handles(controls.reroll)
    async def reroll(self, interaction: Interaction, stamp: int) -> None:
        await self._march(interaction, RerollHazard(), stamp)

    @handles(controls.dismiss)
    async def dismiss(self, interaction: Interaction, stamp: int) -> None:
        await self._march(interaction, DismissHazard(), stamp)

    @handles(controls.undo)
    async def undo(
        self, interaction: Interaction, stamp: int, confirmed: Literal["sure"] | None = None
    ) -> None:
        await self.dispatcher.play(interaction, Undo(stamp if confirmed else None), Pressed("ordered", stamp))

    @handles(controls.status)
    async def status(self, interaction: Interaction, page: int | None = None) -> None:
        draw = status.status if page is None else partial(status.full_status, page=page)
        await self.dispatcher.show(interaction, draw, in_place=page is not None)

    @handles(controls.full_status)
    async def full_status(self, interaction: Interaction) -> None:
        await self.dispatcher.show(interaction, status.full_status)

    @handles(controls.supplies)
    async def supplies(self, interaction: Interaction, page: int = 0) -> None:
        await self.dispatcher.show(interaction, partial(supplies_card, page=page), in_place=True)

    @handles(controls.legs)
    async def legs(self, interaction: Interaction, page: int = 0) -> None:
        await show_route(self.dispatcher, interaction, page)
