"""Where interactions meet the game: commit first, and only then talk to Discord."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.cards import controls
from bot.cards.card import Card, escape_but_commands
from bot.cards.control import Control, name_in
from bot.cards.form import Form
from bot.cards.journey import travel
from bot.cards.journey.encounters import encounter_card
from bot.delivery import access
from bot.delivery.attempts import Attempt
from bot.delivery.calls import call_of
from bot.delivery.codes import is_rejection
from bot.delivery.errors import answer_error
from bot.delivery.outbox_sender import Fallback, OutboxSender
from bot.delivery.pressed_card import clear_choice, remove_buttons
from bot.delivery.reply import NETWORK_ERRORS, Reply
from bot.delivery.second_tries import SecondTries
from bot.play import upgrade
from bot.play.action import Action
from bot.play.call import AccessUnknown, Call, Pressed
from bot.play.decide import Decision
from bot.play.entries import Present
from bot.play.notices import ClearNotice
from bot.play.record import PartyRecord
from bot.play.schedule.ticker import Ticker
from bot.play.service import Outcome, PartyService, Place
from bot.rules.context import Context
from bot.rules.context.roster import require_gm
from bot.rules.refusal import Refusal

log = logging.getLogger(__name__)

Handler = Callable[..., Awaitable[None]]
Draw = Callable[[PartyRecord, Context], Card]

QUEUED = Card("", "Done. Its card follows the earlier ones that are still to be posted here.")
NOT_SHOWN = Card("", "Done, but Discord rejected its card.", tone="alarm")
COMMANDS_ONLY = (
    "Commands and buttons work here. But I cannot post by myself, which schedules and deadlines need."
)


async def _reply_publicly(reply: Reply, card: Card, in_place: bool) -> None:
    try:
        await reply.send(card, private=False, in_place=in_place)
    except discord.HTTPException as error:
        if is_rejection(error):  # or its user would take the action to have failed, and repeat it
            await reply.send(NOT_SHOWN, private=True)
        raise


async def _send_notice(reply: Reply, notice: str | None) -> None:
    if notice:
        await reply.send(Card("", escape_but_commands(notice), tone="alarm"), private=True)


class Dispatcher:
    def __init__(self, service: PartyService, sender: OutboxSender, ticker: Ticker) -> None:
        self.service = service
        self.workers = service.workers
        self.handlers: dict[str, tuple[Control[...], Handler]] = {}
        self.illustrator = sender.illustrator
        self.second_tries = SecondTries()
        self._sender = sender
        self._ticker = ticker

    async def route(self, interaction: discord.Interaction) -> None:
        """Hand a pressed button, a menu's choice or a submitted form to the handler that its id names."""
        data: dict[str, Any] = dict(interaction.data or {})
        id, chosen = str(data.get("custom_id")), [data["values"]] if "values" in data else []
        if as_button := name_in(id) == controls.more.name:
            id, chosen = "".join(data.get("values", ())), []
        try:
            handler, arguments = self._handler_of(id)
            await handler(interaction, *chosen, *arguments)
        except Exception as error:
            await self.answer_error(interaction, error)
        if as_button or chosen:
            await clear_choice(interaction, self._sender.poster.pacer)

    async def try_again(self, interaction: discord.Interaction, attempt: Attempt) -> None:
        """Run a command or a form that was refused, as the answer to a guess or a confirmation."""
        attempt.stand_for(interaction)
        if isinstance(command := attempt.target, str):
            handler, arguments = self._handler_of(command)
            await handler(interaction, *arguments)
        else:
            names = {option.display_name: option.name for option in command.parameters}
            callback: Handler = command.callback
            await callback(command.binding, interaction, **{names[k]: v for k, v in attempt.given.items()})

    async def answer_error(self, interaction: discord.Interaction, error: Exception) -> None:
        await answer_error(interaction, error, self.second_tries, self.service.store)

    async def ask(self, interaction: discord.Interaction, form: Form) -> None:
        """Answer with a form. If its answers are refused, the refusal offers it again with them in it."""
        self.second_tries.note_opened(interaction, form)
        await Reply.to(interaction).open(form)

    def _handler_of(self, posted_id: str) -> tuple[Handler, list[Any]]:
        id = upgrade.button_id(posted_id)
        try:
            control, handler = self.handlers[name_in(id)]
            return handler, control.arguments_in(id)
        except (KeyError, ValueError):
            raise Refusal(
                "That button is from another version of Hardtack. Use /party status for fresh ones."
            ) from None

    async def play(
        self,
        interaction: discord.Interaction,
        action: Action,
        pressed: Pressed | None = None,
        present: Present = travel.present,
        redraw: Draw | None = None,
    ) -> None:
        """Apply an action to the channel's party, and answer with its card.

        With `redraw`, the answer is the card that was pressed, drawn anew, and the action's card follows it.
        """
        call = replace(
            call_of(interaction, pressed),
            obstacle=access.obstacle(interaction),
            access_unknown=access.needs_membership(interaction),
        )
        reply = Reply.to(interaction, private=action.secret, in_place=bool(pressed and pressed.open_card))
        act = partial(self.service.act, action=action, present=present)
        lead = partial(self.redraw, interaction, redraw) if redraw else None
        try:
            decision = await self._apply(call, reply, act, lead)
        except AccessUnknown:
            obstacle = await access.membership_obstacle(interaction)
            call = replace(call, obstacle=obstacle, access_unknown=False)
            decision = await self._apply(call, reply, act, lead)
        if decision.stirred:
            await self._show_encounter(call, reply)
        if decision.outdates_pressed:
            await remove_buttons(interaction, self._sender.poster.pacer)
        await self._illustrate(interaction, reply.answer)

    async def redraw(self, interaction: discord.Interaction, draw: Draw) -> None:
        """Answer by bringing the card that was pressed up to date. Its audience stays as it is."""
        await Reply.to(interaction).send(draw(*await self.read(interaction)), private=True, in_place=True)

    async def _show_encounter(self, call: Call, reply: Reply) -> None:
        """Spare a GM the press of the card's button, which is still there if this does not reach them."""
        ctx = (await self.service.read(call.channel)).context(call.user)
        if ctx.by_gm and (encounter := ctx.journey.encounter):
            with suppress(*NETWORK_ERRORS):
                await reply.send(encounter_card(ctx, encounter), private=True)

    async def _illustrate(self, interaction: discord.Interaction, answer: Card | None) -> None:
        if answer and answer.picture:
            fetch = Reply.to(interaction).fetch_answer
            await self.illustrator.illustrate(answer.picture, call_of(interaction), fetch)

    async def create_party(
        self, interaction: discord.Interaction, action: Action, present: Present, host: int | None = None
    ) -> None:
        """Start a party in the channel, with its first action. A live table needs no permissions."""
        call, reply = call_of(interaction), Reply.to(interaction, private=False)
        if access.is_absent(interaction):
            raise Refusal(f"I cannot keep a party here. {access.ABSENT}")
        obstacle = access.obstacle(interaction)
        if obstacle is None and access.needs_membership(interaction):
            obstacle = await access.membership_obstacle(interaction)
        place = Place(call.server, getattr(interaction.channel, "parent_id", None), host)

        async def create(call: Call) -> Outcome:
            outcome = await self.service.create_party(call, place, action, present)
            if obstacle:
                outcome.decision.notice = f"{COMMANDS_ONLY} {obstacle}"
            return outcome

        await self._apply(call, reply, create)

    async def _apply(
        self, call: Call, reply: Reply, act: Callable[[Call], Awaitable[Outcome]], lead: Handler | None = None
    ) -> Decision:
        """Commit an action, and deliver its cards after any `lead`. Whatever fails, the outbox has them."""
        sender, channel = self._sender, call.channel
        fallback = Fallback(partial(reply.send, private=False), needed=call.obstacle is not None)
        async with sender.turn(channel) as turn:
            outcome = await act(replace(call, queued=True) if sender.is_sending(channel) else call)
            decision = outcome.decision
            self._ticker.alarm.ring_by(decision.due_at)
            first, *later = decision.entries
            assert first.post
            log.debug("Channel %d, entry %d: %s", channel, first.number, first.label)
            if not (first.secret or outcome.backlog):
                async with sender.sending(channel, turn):
                    if lead:
                        await lead()
                    await _reply_publicly(reply, Card.load(first.post), decision.in_place)
                    await sender.delivered(channel, first.number)
                    await _send_notice(reply, decision.notice)
                    if later:
                        sender.want(channel, fallback)
                return decision
        # A private answer has no place in the channel's order, so nobody waits for it.
        try:
            if lead:
                await lead()
            await reply.send(Card.load(first.post) if first.secret else QUEUED, private=True)
            await _send_notice(reply, decision.notice)
        except NETWORK_ERRORS as error:
            log.warning("An answer in channel %d could not be delivered (%s)", channel, type(error).__name__)
            sender.wake()
        else:
            if outcome.backlog:
                await sender.flush(channel, fallback)
        return decision

    async def read(
        self,
        interaction: discord.Interaction,
        *,
        private: bool = True,
        in_place: bool = False,
        secrets: bool = False,
    ) -> tuple[PartyRecord, Context]:
        """Return the channel's party to look at, and start the reply's clock.

        It is the public view, unless `secrets` are asked for and the caller is a GM.
        """
        call = call_of(interaction)
        Reply.to(interaction, private=private, in_place=in_place)
        record = await self.service.read(call.channel)
        record.names.update(call.names)
        if not (secrets and call.user in record.party.gms):
            record = record.public()
        return record, record.context(call.user)

    async def read_as_gm(
        self, interaction: discord.Interaction, deed: str, *, private: bool = True, in_place: bool = False
    ) -> tuple[PartyRecord, Context]:
        """Return the party with its secrets, or refuse anyone but its GMs."""
        record, ctx = await self.read(interaction, private=private, in_place=in_place, secrets=True)
        require_gm(ctx, deed)
        return record, ctx

    async def show(
        self, interaction: discord.Interaction, draw: Draw, *, private: bool = True, in_place: bool = False
    ) -> None:
        """Answer with a card that changes nothing."""
        record, ctx = await self.read(interaction, private=private, in_place=in_place)
        await self.answer(interaction, record, draw(record, ctx), private=private, in_place=in_place)

    async def answer(
        self,
        interaction: discord.Interaction,
        record: PartyRecord,
        card: Card,
        *,
        private: bool = True,
        in_place: bool = False,
    ) -> None:
        """Answer with a card drawn from a party that was read, and then hand its GM any notice."""
        reply = Reply.to(interaction)
        await reply.send(card, private=private, in_place=in_place)
        if record.refused_posts and interaction.user.id in record.party.gms:
            await _send_notice(reply, record.refused_posts)
            outcome = await self.service.act(call_of(interaction), ClearNotice(), travel.present_briefly)
            self._ticker.alarm.ring_by(outcome.decision.due_at)
        if not in_place:  # a turned page keeps the picture that it has
            await self._illustrate(interaction, card)
