"""The odds: of the route, of another route, and of pushing on. None of it changes the party."""

import asyncio
import contextlib
from typing import Self

from discord import Interaction

from bot.cards import odds as cards
from bot.cards.card import Card
from bot.cards.reply import NETWORK_ERRORS, Reply
from bot.cards.table import Table
from bot.odds.pictures import odds_chart
from bot.odds.scenario import Scenario
from bot.odds.study import Study
from bot.rules.march import NOBODY_CAN_WALK
from bot.rules.orders.travel import Push, SetRoute
from bot.rules.refusal import Refusal
from bot.rules.run import Run
from cogs.base import TableCog, handles
from cogs.pictures import add_picture

PROGRESS_EVERY = 2.0  # seconds
NO_ROUTE = (
    "The odds need a route. A GM sets one with /travel route, or try one out like this: "
    "/travel odds route: road 24, desert 60. The push option works without one."
)


class _Answer:
    """One message that grows: progress if the work is slow, then the figures, then the advice."""

    def __init__(self, interaction: Interaction, private: bool = False) -> None:
        self._reply = Reply.to(interaction)
        self._private = private
        self._clock = asyncio.get_running_loop().time
        self._due = self._clock() + PROGRESS_EVERY
        self._has_figures = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        """Do not leave a message that promises figures which will never come."""
        if self._reply.answer and not self._has_figures:
            with contextlib.suppress(*NETWORK_ERRORS):
                await self._put(Card("", "The odds could not be worked out this time."))

    async def progress(self, played: int) -> None:
        if not self._has_figures and self._clock() >= self._due:
            self._due = self._clock() + PROGRESS_EVERY
            with contextlib.suppress(*NETWORK_ERRORS):
                await self._put(cards.working(played))

    async def show(self, card: Card) -> None:
        self._has_figures = True
        await self._put(card)

    async def _put(self, card: Card) -> None:
        if self._reply.answer:
            await self._reply.revise(card)
        else:
            await self._reply.send(card, private=self._private)


def _require_odds(run: Run, push: int | None) -> None:
    if not run.company.living:
        raise Refusal("The party has no living members, so it has no odds. Players join with /party join.")
    if push and not run.column.able:
        raise Refusal(NOBODY_CAN_WALK)
    if not push and not run.journey.route_ahead:
        raise Refusal(NO_ROUTE)


async def show_odds(
    table: Table, interaction: Interaction, route: str | None = None, push: int | None = None
) -> None:
    """Answer in public: GMs and players get the same odds, from what players can see."""
    if route and push:
        raise Refusal("Give route or push, not both.")
    game, _ = await table.read(interaction, private=False)
    present = Scenario.of(game.party)
    asked = present.after(SetRoute(route)) if route else present
    run = asked.run()
    _require_odds(run, push)
    async with _Answer(interaction) as answer:
        study = Study(table.oracle, answer.progress)
        trials = await study.odds(asked, (Push(push),) if push else ())
        if push:
            await answer.show(cards.push(run, trials, push, game.marks.entry))
        elif route and (own := present.run()).journey.route_ahead:
            await answer.show(cards.comparison(own, await study.odds(present), run, trials, route))
        else:
            await answer.show(cards.journey(run, trials, None, typed=bool(route)))
            await add_picture(interaction, table.oracle.run(odds_chart, asked, trials))
            advice = await study.advise(asked, trials)
            await answer.show(cards.journey(run, trials, advice, typed=bool(route)))


class Odds(TableCog):
    @handles("odds")
    async def odds(self, interaction: Interaction) -> None:
        await show_odds(self.table, interaction)

    @handles("risks")
    async def every_member(self, interaction: Interaction, hours: str = "0") -> None:
        """Play the journeys again, which gives the card's own figures unless the party has changed."""
        game, run = await self.table.read(interaction)
        push = int(hours)
        _require_odds(run, push)
        async with _Answer(interaction, private=True) as answer:
            study = Study(self.table.oracle, answer.progress)
            trials = await study.odds(Scenario.of(game.party), (Push(push),) if push else ())
            first, *rest = cards.every_member(run, trials)
            await answer.show(first)
        for card in rest:
            await Reply.to(interaction).send(card, private=True)
