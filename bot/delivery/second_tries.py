"""What lets a user try again after a refusal without typing it all again."""

from dataclasses import replace

import discord

from bot.cards import controls
from bot.cards.card import Button, Card, Menu, Option, escape
from bot.cards.form import Form
from bot.cards.layout import MOST_OPTIONS
from bot.delivery.attempts import Attempt, attempt_of
from bot.delivery.recent import Recent
from bot.play.call import Unconfirmed
from bot.rules.refusal import Doubt, Refusal
from bot.rules.words import clip

MINUTES = 60
MOST_KEPT = 500
GONE = "I no longer have what you typed, or it has been run already. Please send it again."


class SecondTries:
    def __init__(self) -> None:
        self._opened: Recent[Form] = Recent(MINUTES, MOST_KEPT)
        self._refused: Recent[Form] = Recent(MINUTES, MOST_KEPT)
        self._unconfirmed: Recent[Attempt] = Recent(MINUTES, MOST_KEPT)
        self._doubted: Recent[tuple[Attempt, Doubt]] = Recent(MINUTES, MOST_KEPT)

    def note_opened(self, interaction: discord.Interaction, form: Form) -> None:
        """Keep a form's labels and options, which Discord does not send back with its answers."""
        self._opened.keep(interaction, form.id, form)

    def offer(self, interaction: discord.Interaction, error: Exception, card: Card) -> None:
        """Add to the card of an error any guesses, a way to confirm, and a way back to a form."""
        if (attempt := attempt_of(interaction)) is None:
            return
        ticket = str(interaction.id)
        if isinstance(error, Unconfirmed):
            self._unconfirmed.keep(interaction, ticket, replace(attempt, agreed=str(error)))
            card.title, card.tone = "Are you sure?", "asking"
            card.offer(Button("Go ahead", controls.go_ahead(ticket), "danger"))
        elif isinstance(error, Doubt) and error.guesses and attempt.place_of(error):
            # A copy, since the error's traceback would keep a whole party in memory.
            doubt = Doubt("", error.typed, error.guesses[:MOST_OPTIONS], error.kind)
            self._doubted.keep(interaction, ticket, (attempt, doubt))
            options = [Option(guess, str(at)) for at, guess in enumerate(doubt.guesses)]
            card.offer(Menu("I meant…", controls.guess(ticket), options))
        if not isinstance(attempt.target, str):
            return
        if form := self._opened.get(interaction, attempt.target):
            self._refused.keep(interaction, ticket, form.holding(attempt.given))
            card.buttons.insert(0, Button("Back to the form", controls.reopen(ticket), "primary"))
        elif not attempt.files:  # it was opened before a restart
            typed = escape(" · ".join(filter(None, attempt.texts.values())))
            card.text = clip(f"{card.text}\nYou entered: {typed}", 4000)

    def refused_form(self, interaction: discord.Interaction, ticket: str) -> Form:
        if form := self._refused.get(interaction, ticket):
            return form
        raise Refusal(
            f"I no longer have that form. I keep one for {MINUTES} minutes, and none across a restart."
        )

    def take_guess(self, interaction: discord.Interaction, ticket: str, index: int) -> Attempt:
        """Return a refused attempt with a guess in it. It is given out only once."""
        if (kept := self._doubted.take(interaction, ticket)) is None:
            raise Refusal(GONE)
        attempt, doubt = kept
        return attempt.corrected(doubt, doubt.guesses[index])

    def take_confirmed(self, interaction: discord.Interaction, ticket: str) -> Attempt:
        if attempt := self._unconfirmed.take(interaction, ticket):
            return attempt
        raise Refusal(GONE)
