"""The one error path, for commands, buttons and forms."""

import logging
import secrets
from contextlib import suppress

import discord
from discord import app_commands

from bot.cards import controls
from bot.cards.card import Button, Card, escape_but_commands
from bot.cards.setup.rule_set_change import conversion_card
from bot.delivery.attempts import attempt_of
from bot.delivery.reply import NETWORK_ERRORS, Reply
from bot.delivery.second_tries import SecondTries
from bot.play.documents import DamagedParty
from bot.play.service import NoParty, Repeated
from bot.play.undo import EditsWouldGo
from bot.rules.orders.rule_sets import HarmWouldChange
from bot.rules.refusal import Refusal
from bot.rules.words import clip
from bot.store import parties
from bot.store.errors import DatabaseUnavailable
from bot.store.store import Store

log = logging.getLogger(__name__)


def explain(error: Exception, users_text: str = "") -> Card:
    """Return what to tell the user. Anything unforeseen is logged under a reference that they can quote."""
    if isinstance(error, HarmWouldChange):
        return conversion_card(error)
    if isinstance(error, Refusal):
        card = Card("", clip(escape_but_commands(str(error), users_text), 4000))
        if isinstance(error, NoParty):
            card.buttons.append(Button("Start a party", controls.create(), "primary"))
        elif isinstance(error, DamagedParty):
            log.warning("A stored party is damaged", exc_info=error.__cause__)
        elif isinstance(error, EditsWouldGo):
            card.buttons.append(Button("Undo anyway", controls.undo(error.stamp, "sure"), "danger"))
        return card
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        return Card("", "That command has changed. Restart Discord and try again.")
    if isinstance(error, DatabaseUnavailable):
        log.error("%s", error)
        # A connection can be lost between a commit and its confirmation.
        saved = "may not have been saved" if error.kind == "unreachable" else "was not saved"
        text = f"My database {error.words}, so that {saved}. Try again shortly, or tell the bot's host."
        return Card("", text, tone="alarm")
    reference = secrets.token_hex(4)
    log.error("Reference %s", reference, exc_info=error)
    return Card(
        "",
        f"Sorry, something went wrong on my side. The host can look up reference `{reference}`.",
        tone="alarm",
    )


async def _users_text(interaction: discord.Interaction, store: Store) -> str:
    """Return all that a refusal may be quoting: what was just typed, and the party with its names."""
    typed = attempt.texts.values() if (attempt := attempt_of(interaction)) else ()
    document = None
    with suppress(DatabaseUnavailable):
        async with store.read() as connection:
            document = await parties.read(connection, interaction.channel_id or 0)
    return " ".join([*typed, document or ""])


async def answer_error(
    interaction: discord.Interaction, error: Exception, second_tries: SecondTries, store: Store
) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    reply = Reply.to(interaction)
    if isinstance(error, Repeated):
        reply.drop()
        return
    names_a_command = isinstance(error, Refusal) and "/" in str(error)
    card = explain(error, await _users_text(interaction, store) if names_a_command else "")
    second_tries.offer(interaction, error, card)
    try:
        await reply.send(card, private=True)
    except NETWORK_ERRORS as failure:
        log.warning("An error message could not be delivered (%s)", type(failure).__name__)
