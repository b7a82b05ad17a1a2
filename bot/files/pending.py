"""Imports that wait for their sender to confirm them. They are held in memory, briefly."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.play.call import Call
from bot.rules.refusal import Refusal
from bot.store.errors import DatabaseUnavailable

MINUTES = 15
MOST_WAITING = 100
GONE = (
    f"I no longer have that import. I keep your latest for {MINUTES} minutes, and none across a restart. "
    "Give the command again."
)

_Import = TypeVar("_Import")


@dataclass(slots=True)
class _Held(Generic[_Import]):
    ticket: str
    expires: int
    content: _Import
    claimed: bool = False


class Pending(Generic[_Import]):
    """Each user's latest import in each channel. Its buttons carry a ticket, which earlier ones lack."""

    def __init__(self, when_gone: str = GONE) -> None:
        self._when_gone = when_gone
        self._held: dict[tuple[int, int | None], _Held[_Import]] = {}

    def hold(self, call: Call, content: _Import) -> str:
        """Keep an import, in place of the oldest if there is no room, and return its ticket."""
        key = call.channel, call.user
        others = [item for item in self._held.items() if item[0] != key and item[1].expires > call.now]
        held = _Held(str(call.interaction), call.now + MINUTES * 60, content)
        self._held = dict([*others, (key, held)][-MOST_WAITING:])
        return held.ticket

    def look(self, call: Call, ticket: str) -> _Import:
        """Return an import, and give it its full time again."""
        held = self._held.get((call.channel, call.user))
        if held is None or held.ticket != ticket or held.expires <= call.now:
            raise Refusal(self._when_gone)
        if held.claimed:
            raise Refusal("That has already been confirmed or cancelled.")
        held.expires = call.now + MINUTES * 60
        return held.content

    @contextmanager
    def claim(self, call: Call, ticket: str) -> Iterator[_Import]:
        """Use an import up, so that a second click finds it gone. If it fails, it can be tried again."""
        content, held = self.look(call, ticket), self._held[call.channel, call.user]
        held.claimed = True
        try:
            yield content
        except (Refusal, DatabaseUnavailable):
            held.claimed = False
            raise
