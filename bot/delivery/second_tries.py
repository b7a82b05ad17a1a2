"""What lets a user try again after a refusal without typing it all again."""

from collections import OrderedDict
from typing import Generic, TypeVar

import discord

from bot.cards import controls
from bot.cards.card import Button, Card, clip, escape
from bot.cards.form import Form
from bot.delivery.forms import answers
from bot.delivery.outbox_sender import clock
from bot.rules.refusal import Refusal

MINUTES = 60
MOST_KEPT = 500

_Kept = TypeVar("_Kept")


class _Recent(Generic[_Kept]):
    """Things kept in memory for a while, each for one user in one channel. The oldest make room."""

    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[int | None, int, str], tuple[float, _Kept]] = OrderedDict()

    def keep(self, interaction: discord.Interaction, name: str, value: _Kept) -> None:
        key, now = (interaction.channel_id, interaction.user.id, name), clock()
        self._kept[key] = now + MINUTES * 60, value
        self._kept.move_to_end(key)
        while len(self._kept) > MOST_KEPT or next(iter(self._kept.values()))[0] <= now:
            self._kept.popitem(last=False)

    def get(self, interaction: discord.Interaction, name: str) -> _Kept | None:
        expires, value = self._kept.get((interaction.channel_id, interaction.user.id, name), (0, None))
        return value if clock() < expires else None


class SecondTries:
    def __init__(self) -> None:
        self._opened: _Recent[Form] = _Recent()
        self._refused: _Recent[Form] = _Recent()

    def note_opened(self, interaction: discord.Interaction, form: Form) -> None:
        """Keep a form's labels and options, which Discord does not send back with its answers."""
        self._opened.keep(interaction, form.id, form)

    def offer(self, interaction: discord.Interaction, card: Card) -> None:
        """Add to the card of an error a way back to what was entered."""
        if interaction.type is not discord.InteractionType.modal_submit:
            return
        given, ticket = answers(interaction), str(interaction.id)
        if form := self._opened.get(interaction, interaction.custom_id or ""):
            self._refused.keep(interaction, ticket, form.holding(given.entered))
            card.buttons.insert(0, Button("Back to the form", controls.reopen(ticket), "primary"))
        elif not given.files:  # it was opened before a restart
            typed = escape(" · ".join(filter(None, given.texts().values())))
            card.text = clip(f"{card.text}\nYou entered: {typed}", 4000)

    def refused_form(self, interaction: discord.Interaction, ticket: str) -> Form:
        if form := self._refused.get(interaction, ticket):
            return form
        raise Refusal(
            f"I no longer have that form. I keep one for {MINUTES} minutes, and none across a restart."
        )
