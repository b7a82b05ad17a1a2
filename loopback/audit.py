"""Holding a bot to its promises: nothing acknowledged is lost, nothing counts twice, and cards keep order."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from sqlalchemy import Row

from bot.delivery.dispatcher import QUEUED
from bot.delivery.outbox_sender import REPEAT
from bot.play.documents import load_events
from bot.play.events import TickHeld
from bot.play.record import PartyRecord
from bot.rules.clock import START
from bot.rules.events.journey import TimePassed
from loopback.exchange import Exchange
from loopback.rest import Request
from loopback.server import LoopbackDiscord

WITHOUT_CARDS = ("held tick", "posts refused", "card delayed")
CARD_NONCE = re.compile(r"\d+-([0-9a-f]+)")
NEARBY = 3  # requests, to print on each side of those at fault

Entries = Sequence[Row[Any]]


@dataclass(frozen=True, slots=True)
class Sent:
    """An interaction, and the spell of play that it belongs to. A spell may end in a crash."""

    exchange: Exchange
    spell: int


@dataclass(frozen=True, slots=True, order=True)
class _Arrival:
    at: float
    entry: int
    marked: bool


class Audit:
    """Collects `problems`, and `counts` of what was examined."""

    def __init__(self, discord: LoopbackDiscord) -> None:
        self.problems: list[str] = []
        self.counts: Counter[str] = Counter()
        self._requests = discord.traffic.requests
        self._world = discord.world

    def check(
        self, channel: int, sent: Sequence[Sent], ticks: int, entries: Entries, record: PartyRecord
    ) -> None:
        """Examine one party, which was made due `ticks` times."""
        found = [
            *self._answers(sent, entries),
            *self._time(ticks, entries, record),
            *self._cards(channel, sent, entries),
        ]
        self.problems += [f"Channel {channel}: {problem}" for problem in found]

    def _answers(self, sent: Sequence[Sent], entries: Entries) -> Iterator[str]:
        stored = {entry.interaction_id for entry in entries}
        for each in sent:
            if (reply := each.exchange.reply) is None or reply.message is None:
                continue
            accepted = not reply.ephemeral or reply.text == QUEUED.text
            self.counts["acknowledged actions" if accepted else "refusals"] += 1
            if accepted != (reply.interaction.id in stored) and "may not have been saved" not in reply.text:
                yield f"{'lost' if accepted else 'applied, though refused'}: {reply.text}"

    def _time(self, ticks: int, entries: Entries, record: PartyRecord) -> Iterator[str]:
        self.counts["ticks"] += (ticked := sum(map(ticks_in, entries)))
        if ticked != ticks:
            yield f"{ticks} ticks fell due, and {ticked} were taken"
        now = START
        for entry in entries:
            for event in load_events(entry.events):
                if isinstance(event, TimePassed):
                    if event.start != now:
                        yield f"entry {entry.number} starts at {event.start}, but the time was {now}"
                    now = event.end
        if now != record.party.journey.now or entries[-1].number != record.versions.entry:
            yield "the journal and the party end at different points"

    def _cards(self, channel: int, sent: Sequence[Sent], entries: Entries) -> Iterator[str]:
        requests = [request for request in self._requests if request.channel == channel]
        still_there = {post.nonce for post in self._world.history(channel)}
        # The mark is not read from the history: an answer rewrites its card in place, and the mark goes too.
        arrivals = [
            _Arrival(request.at, number, REPEAT in request.text)
            for request in requests
            if request.posted and request.nonce in still_there and (number := _entry_of(request))
        ]
        numbers = {entry.interaction_id: entry.number for entry in entries}
        # A reply can be cut short by a fault of its own, or by being its channel's last before a crash.
        faulted, last_of_spell = set(), defaultdict[int, int](int)
        for each in sent:
            exchange, reply = each.exchange, each.exchange.reply
            if reply and reply.message and not reply.ephemeral and reply.interaction.id in numbers:
                number = numbers[reply.interaction.id]
                arrivals.append(_Arrival(exchange.answered_at, number, marked=False))
                last_of_spell[each.spell] = max(last_of_spell[each.spell], number)
                if any(status not in (200, 204) for _, status in exchange.calls):
                    faulted.add(number)
        cut_short = faulted | set(last_of_spell.values())

        def traced(problem: str, *cards: int) -> str:
            """Add the requests for these cards, and those just before and after."""
            found = [
                at
                for at, request in enumerate(requests)
                if _entry_of(request) in cards or numbers.get(request.interaction or 0) in cards
            ]
            near = sorted({at + offset for at in found for offset in range(-NEARBY, NEARBY + 1)})
            lines = [
                f"  {'*' if at in found else ' '} {requests[at]}" for at in near if 0 <= at < len(requests)
            ]
            stored = [
                f"  entry {entry.number:x}: {entry.label}, interaction {entry.interaction_id}, "
                f"replied {entry.replied}, post after {entry.post_after}"
                for entry in entries
                if entry.number in cards
            ]
            return "\n".join([problem, *stored, *lines])

        seen: dict[int, None] = {}
        for arrival in sorted(arrivals):
            if arrival.entry in seen:
                self.counts["marked repeats"] += 1
                if not arrival.marked or arrival.entry not in cut_short:
                    how = "needlessly" if arrival.marked else "unmarked"
                    yield traced(f"card {arrival.entry} came again {how}", arrival.entry)
                cut_short.discard(arrival.entry)
            seen[arrival.entry] = None
        self.counts["cards"] += len(seen)
        if missing := {entry.number for entry in entries if entry.label not in WITHOUT_CARDS} - seen.keys():
            yield traced(f"cards never arrived: {sorted(missing)}", *missing)
        for first, second in pairwise(seen):
            if first > second:
                yield traced(f"card {first} arrived before card {second}", first, second)


def ticks_in(entry: Row[Any]) -> int:
    """Return how many ticks an entry stands for. Those that are held for one cause share an entry."""
    if entry.label == "tick":
        # A deadline can stand for a tick. If the march then needs someone, a second entry begins a new card.
        return 0 if entry.undo_kind == "answer" and entry.card == entry.number else 1
    return sum(event.times for event in load_events(entry.events) if isinstance(event, TickHeld))


def _entry_of(request: Request) -> int | None:
    """Return the number of the card that a request posts. Notices and calls for attention have none."""
    card = CARD_NONCE.fullmatch(request.nonce or "")
    return int(card[1], 16) if card else None
