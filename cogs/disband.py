"""Asking whether to erase a party, and erasing it. Both work on a party that does not load."""

from discord import Interaction

from bot.cards import controls
from bot.cards.card import Button, Card, escape
from bot.cards.world.worlds import contents
from bot.delivery.calls import call_of
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.reply import Reply
from bot.play.call import Pressed
from bot.play.disband import disband, preview_disbanding
from bot.play.preview import PreviewOutdated
from cogs.base import BaseCog, handles

DAMAGED = (
    "This channel's party is damaged. Erase it and its journal for good? "
    "The bot's host may be able to restore it from a backup instead."
)


async def offer_to_disband(dispatcher: Dispatcher, interaction: Interaction, warning: str = "") -> None:
    call, reply = call_of(interaction), Reply.to(interaction)
    party = await preview_disbanding(dispatcher.service.store, call, interaction.permissions.manage_guild)
    text = DAMAGED
    if party.name:
        text = f"Erase **{escape(party.name)}** and its journal for good? `/party export` saves a copy first."
    if party.world:
        text += f"\n⚠️ No other party is in its world, so that goes too: {contents(party.world)}."
    card = Card("", text, [Button("Disband", controls.disband(party.entry), "danger")], tone="alarm")
    if warning:
        card.text = f"⚠️ **{warning}**\n{text}"
    await reply.send(card, private=True)


class Disband(BaseCog):
    @handles(controls.disband)
    async def confirm(self, interaction: Interaction, stamp: int) -> None:
        reply, store = Reply.to(interaction, private=False), self.dispatcher.service.store
        call = call_of(interaction, Pressed("moved", stamp))
        try:
            name = await disband(store, call, interaction.permissions.manage_guild)
        except PreviewOutdated as outdated:
            await offer_to_disband(self.dispatcher, interaction, str(outdated))
        else:
            await reply.send(Card("", f"**{escape(name)}** has disbanded."), private=False)
            await store.wipe_log()
