"""The odds: of the route, of another route, and of pushing on. None of it changes the party.

Every step that touches the engine or the trials, drawing the cards included, is a job for the worker.
"""

import asyncio
import contextlib
from typing import Self

from discord import Interaction

from bot.cards import controls
from bot.cards import odds as cards
from bot.cards.card import Card
from bot.delivery.dispatcher import Dispatcher, call_of
from bot.delivery.reply import NETWORK_ERRORS, Reply
from bot.odds.question import pose, way_of
from bot.odds.study import Study
from bot.pictures.jobs import odds_chart
from bot.rules.refusal import Refusal
from cogs.base import BaseCog, handles
from cogs.pictures import add_picture

PROGRESS_EVERY = 2.0  # seconds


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


async def show_odds(
    dispatcher: Dispatcher, interaction: Interaction, route: str | None = None, push: int | None = None
) -> None:
    """Answer in public: GMs and players get the same odds, from what players can see."""
    if route and push:
        raise Refusal("Give route or push, not both.")
    record, _ = await dispatcher.read(interaction, private=False)
    worker, asker = dispatcher.workers.odds, call_of(interaction).asker
    with worker.place(asker):
        question = await worker.run(asker, pose, record.party, way_of(record), route, push)
        asked, own, typed = question.scenario, question.compared_with, bool(route)
        async with _Answer(interaction) as answer:
            study = Study(worker, asker, answer.progress)
            trials = await study.odds(asked, question.plan)
            if push:
                await answer.show(
                    await worker.run(asker, cards.push, asked, trials, push, record.versions.entry)
                )
            elif route and own:
                usual = await study.odds(own)
                present = cards.RouteOdds(own, usual, await study.regardless(own, usual))
                other = cards.RouteOdds(asked, trials, await study.regardless(asked, trials))
                await answer.show(await worker.run(asker, cards.comparison, present, other, route))
            else:
                await answer.show(await worker.run(asker, cards.journey, asked, trials, [], None, typed))
                await add_picture(
                    interaction, dispatcher.workers.pictures.run(asker, odds_chart, asked, trials)
                )
                regardless = await study.regardless(asked, trials)
                by_pace = await study.paces(asked, trials)
                advice = await study.advise(asked, trials)
                await answer.show(
                    await worker.run(asker, cards.journey, asked, trials, regardless, advice, typed, by_pace)
                )


class Odds(BaseCog):
    @handles(controls.odds)
    async def odds(self, interaction: Interaction) -> None:
        await show_odds(self.dispatcher, interaction)

    @handles(controls.risks)
    async def every_member(self, interaction: Interaction, hours: int = 0) -> None:
        """Play the journeys again, which gives the card's own figures unless the party has changed."""
        record, _ = await self.dispatcher.read(interaction)
        worker, asker = self.dispatcher.workers.odds, call_of(interaction).asker
        with worker.place(asker):
            question = await worker.run(asker, pose, record.party, way_of(record), None, hours)
            async with _Answer(interaction, private=True) as answer:
                trials = await Study(worker, asker, answer.progress).odds(question.scenario, question.plan)
                first, *rest = await worker.run(asker, cards.every_member, question.scenario, trials)
                await answer.show(first)
        for card in rest:
            await Reply.to(interaction).send(card, private=True)
