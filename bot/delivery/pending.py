"""Changes that have been previewed, and wait for their sender to confirm them."""

import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

from discord import Interaction

from bot.cards.card import Card
from bot.delivery.recent import Recent
from bot.delivery.reply import Reply
from bot.rules.refusal import Refusal
from bot.store.errors import DatabaseUnavailable

MINUTES = 15
MOST_WAITING = 100
# Of each kind of change. One file of tables or one saved world can take several million.
MOST_BYTES = 25_000_000
GONE = (
    f"I no longer have that preview. I keep your latest for {MINUTES} minutes, and none across a restart. "
    "Give the command again."
)
_LATEST = "latest"

_Change = TypeVar("_Change")


@dataclass(slots=True)
class _Held(Generic[_Change]):
    ticket: str
    change: _Change
    size: int
    claimed: bool = False


class Pending(Generic[_Change]):
    """Each user's latest change in each channel. Its buttons carry a ticket, which earlier ones lack."""

    def __init__(self, when_gone: str = GONE) -> None:
        self._when_gone = when_gone
        self._held: Recent[_Held[_Change]] = Recent(MINUTES, MOST_WAITING, MOST_BYTES)

    def hold(self, interaction: Interaction, change: _Change) -> str:
        """Keep a change, and return its ticket."""
        held = _Held(str(interaction.id), change, len(pickle.dumps(change)))
        self._held.keep(interaction, _LATEST, held, held.size)
        return held.ticket

    def look(self, interaction: Interaction, ticket: str) -> _Change:
        """Return a change, and give it its full time again."""
        return self._find(interaction, ticket).change

    @contextmanager
    def claim(self, interaction: Interaction, ticket: str) -> Iterator[_Change]:
        """Use a change up, so that a second click finds it gone. If it fails, it can be tried again."""
        held = self._find(interaction, ticket)
        held.claimed = True
        try:
            yield held.change
        except (Refusal, DatabaseUnavailable):
            held.claimed = False
            raise

    async def cancel(self, interaction: Interaction, ticket: str) -> None:
        """Use a change up, and say so in the place of its preview."""
        with self.claim(interaction, ticket):
            card = Card("", "Cancelled. Nothing was changed.")
            await Reply.to(interaction, in_place=True).send(card, private=True, in_place=True)

    def _find(self, interaction: Interaction, ticket: str) -> _Held[_Change]:
        held = self._held.get(interaction, _LATEST)
        if held is None or held.ticket != ticket:
            raise Refusal(self._when_gone)
        if held.claimed:
            raise Refusal("That has already been confirmed or cancelled.")
        self._held.keep(interaction, _LATEST, held, held.size)
        return held
