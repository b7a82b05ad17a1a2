"""The odds: of the route, of another route, and of pushing on. Asking changes nothing.

Every step that touches the engine or the tallies, drawing the cards included, is a job for the worker.
"""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Self, TypeVarTuple

from discord import Interaction

from bot.cards import controls
from bot.cards.card import Card
from bot.cards.odds import cards
from bot.delivery.calls import call_of
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.recent import Recent
from bot.delivery.reply import NETWORK_ERRORS, Reply
from bot.odds.adviser import Adviser
from bot.odds.changes import order_for
from bot.odds.following import FollowAdvice
from bot.odds.question import OddsQuestion, basis_of, pose, pose_on_a_map, way_of
from bot.odds.sampler import Sampler
from bot.odds.scenario import Scenario
from bot.odds.study import Study
from bot.pictures.jobs import odds_chart
from bot.play.call import Pressed
from bot.rules.context.roster import require_gm
from bot.rules.refusal import Refusal
from bot.workers import Workers, together
from cogs.base import BaseCog, cog_of, handles
from cogs.pictures import add_picture

PROGRESS_EVERY = 2.0  # seconds
DETAILS_MINUTES, MOST_DETAILS = 24 * 60, 1000
DETAILS_GONE = "I keep the details of the odds for a day, and none across a restart. Ask /travel odds again."
ADVICE_GONE = "That advice may no longer hold, so nothing was changed. Ask /travel odds again."

_Arguments = TypeVarTuple("_Arguments")


class _Answer:
    """One message that grows: progress if the work is slow, then the figures, then the advice."""

    def __init__(self, interaction: Interaction, private: bool = False) -> None:
        self._reply = Reply.to(interaction)
        self._private = private
        self._clock = asyncio.get_running_loop().time
        self._due = self._clock() + PROGRESS_EVERY
        self._shown: Card | None = None  # the latest card with figures
        self._sending = asyncio.Lock()  # or progress that is on its way could overwrite the figures

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        """Do not leave a message that promises figures which will never come."""
        if self._reply.answer and not self._shown:
            with contextlib.suppress(*NETWORK_ERRORS):
                await self._put(Card("", "The odds could not be worked out this time."))

    async def progress(self, played: int) -> None:
        if not self._shown and self._clock() >= self._due:
            self._due = self._clock() + PROGRESS_EVERY
            with contextlib.suppress(*NETWORK_ERRORS):
                await self._put(cards.working(played))

    async def show(self, card: Card) -> None:
        if card != self._shown:
            self._shown = card
            await self._put(card)

    async def _put(self, card: Card) -> None:
        async with self._sending:
            if self._reply.answer:
                await self._reply.revise(card)
            else:
                await self._reply.send(card, private=self._private)


class _Answering:
    """The steps of each kind of answer."""

    def __init__(self, interaction: Interaction, workers: Workers, answer: _Answer, basis: int) -> None:
        self._interaction = interaction
        self._workers = workers
        self._asker = call_of(interaction).asker
        self._answer = answer
        self._basis = basis
        self.sampler = Sampler(workers.odds, self._asker, answer.progress)

    async def _show(self, draw: Callable[[*_Arguments], cards.Folded], *arguments: *_Arguments) -> None:
        folded = await self._workers.odds.run(self._asker, draw, *arguments)
        key = f"{self._interaction.id:x}"
        cog_of(self._interaction, Odds).kept.keep(self._interaction, key, folded)
        await self._answer.show(folded.brief(key, self._basis))

    async def push(self, question: OddsQuestion, hours: int, stamp: int) -> None:
        tally = await Study(self.sampler, question.scenario, question.plan).finish()
        card = await self._workers.odds.run(self._asker, cards.push, question.scenario, tally, hours, stamp)
        await self._answer.show(card)

    async def comparison(self, own: Scenario, other: Scenario, typed: str) -> None:
        async def odds_of(scenario: Scenario) -> cards.RouteOdds:
            study = Study(self.sampler, scenario)
            return cards.RouteOdds(scenario, await study.finish(), await study.regardless())

        present, proposed = await together(odds_of(own), odds_of(other))
        await self._show(cards.comparison, present, proposed, typed)

    async def journey(self, scenario: Scenario, typed: bool) -> None:
        """Show first figures, then better ones with their chart, and then the best advice.

        What only Details has is worked out last, so that the card does not wait for it.
        """
        study = Study(self.sampler, scenario, charted=True)
        odds = cards.RouteOdds(scenario, await study.first_look(), refining=not study.is_done)
        if odds.refining:
            await together(self._show(cards.journey, odds, typed), study.finish())
        odds = cards.RouteOdds(scenario, study.tally, comparing=True)

        adviser = Adviser(self.sampler, scenario, study.tally)
        advice = asyncio.create_task(adviser.best())
        await together(self._show_with_chart(odds, typed), advice)
        await self._show(cards.journey, replace(odds, advice=advice.result()), typed)

        regardless, paces = asyncio.create_task(study.regardless()), asyncio.create_task(study.paces())
        advice = asyncio.create_task(adviser.rest())
        await together(regardless, paces, advice)
        whole = cards.RouteOdds(scenario, study.tally, regardless.result(), paces.result(), advice.result())
        await self._show(cards.journey, whole, typed)

    async def _show_with_chart(self, odds: cards.RouteOdds, typed: bool) -> None:
        await self._show(cards.journey, odds, typed)
        chart = self._workers.pictures.run(self._asker, odds_chart, odds.scenario, odds.tally)
        await add_picture(self._interaction, chart)


async def show_odds(
    dispatcher: Dispatcher, interaction: Interaction, route: str | None = None, push: int | None = None
) -> None:
    """Answer in public: GMs and players get the same odds, from what players can see."""
    if route and push:
        raise Refusal("Give route or push, not both.")
    record, ctx = await dispatcher.read(interaction, private=False)
    worker, call = dispatcher.workers.odds, call_of(interaction)
    with worker.place(call.asker):
        if route and ctx.journey.exploration:
            whole = await dispatcher.service.read(call.channel)  # a public view has no chart
            job = partial(worker.run, call.asker, pose_on_a_map, whole, route)
            question = await dispatcher.service.with_parts(call.channel, whole.world.parts, job)
        else:
            question = await worker.run(
                call.asker, pose, record.party, way_of(record), route, push, ctx.world.calendar
            )
        async with _Answer(interaction) as answer:
            answering = _Answering(interaction, dispatcher.workers, answer, basis_of(record))
            if push:
                steps = answering.push(question, push, record.versions.entry)
            elif route and question.compared_with:
                steps = answering.comparison(question.compared_with, question.scenario, route)
            else:
                steps = answering.journey(question.scenario, typed=bool(route))
            await together(steps, answering.sampler.warm_up(question.scenario))


class Odds(BaseCog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        self.kept: Recent[cards.Folded] = Recent(DETAILS_MINUTES, MOST_DETAILS, shared=True)

    @handles(controls.odds_details)
    async def details(self, interaction: Interaction, key: str, page: int | None = None) -> None:
        """Show the rest of what the same journeys found, without playing any again."""
        record, ctx = await self.dispatcher.read(interaction, in_place=page is not None)
        if (folded := self.kept.get(interaction, key)) is None:
            raise Refusal(DETAILS_GONE)
        card = folded.details(ctx, key, page or 0)
        await self.dispatcher.answer(interaction, record, card, in_place=page is not None)

    @handles(controls.follow_advice)
    async def follow_advice(self, interaction: Interaction, key: str, basis: int) -> None:
        record, ctx = await self.dispatcher.read(interaction, private=False)
        require_gm(ctx, FollowAdvice.label)
        folded = self.kept.get(interaction, key)
        if not (folded and folded.offered and basis == basis_of(record)):
            raise Refusal(ADVICE_GONE)
        pressed = Pressed("ordered", record.versions.entry)  # which refuses the second of two at once
        await self.dispatcher.play(interaction, order_for(folded.offered), pressed)

    @handles(controls.odds)
    async def odds(self, interaction: Interaction) -> None:
        await show_odds(self.dispatcher, interaction)

    @handles(controls.risks)
    async def every_member(self, interaction: Interaction, hours: int = 0) -> None:
        """Play the journeys again, which gives the card's own figures unless the party has changed."""
        record, ctx = await self.dispatcher.read(interaction)
        worker, asker = self.dispatcher.workers.odds, call_of(interaction).asker
        with worker.place(asker):
            question = await worker.run(
                asker, pose, record.party, way_of(record), None, hours, ctx.world.calendar
            )
            async with _Answer(interaction, private=True) as answer:
                sampler = Sampler(worker, asker, answer.progress)
                tally = await Study(sampler, question.scenario, question.plan).finish()
                first, *rest = await worker.run(asker, cards.every_member, question.scenario, tally)
                await answer.show(first)
        for card in rest:
            await Reply.to(interaction).send(card, private=True)
