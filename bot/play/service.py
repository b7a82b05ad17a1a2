"""The one write path. Each action is one transaction: refuse a repeat, load, decide, write, commit."""

import math
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Self, TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.play.action import Action
from bot.play.call import Call, WriteConflict
from bot.play.decide import Decision, decide
from bot.play.documents import dump, load, without_open_events
from bot.play.entries import Present
from bot.play.loop_turns import LoopTurns
from bot.play.record import FORMAT, ButtonVersions, PartyRecord
from bot.play.shared_worlds import join_world
from bot.play.undo import Undo
from bot.play.world import PartNeeded, PartyWorld, StoredParts
from bot.play.world_storage import fetch_part, store_change
from bot.rules.context import TooMuchWork
from bot.rules.refusal import Refusal
from bot.rules.state import Party
from bot.store import journal, parties, worlds
from bot.store.rows import WorldRow
from bot.store.store import BackgroundStore, Store
from bot.workers import Asker, Workers

# Lengths of documents. Six members take 2,000 characters, and 100 with the longest route 20,000.
SMALL, MOST_DECIDED_HERE, MOST_READ_HERE = 8_000, 50_000, 200_000
# Work, in `Context.work_left`: a few milliseconds on the event loop, and a fifth of a second in a worker.
WORK_ON_THE_LOOP, SHORT_WORK = 3000, 150_000
# How long a reply has to deliver its card before it is taken to have been cut short.
REPLY_SECONDS = 10
PRUNE_EVERY = 16
TRIES_IN_A_CONFLICT = 5

_Result = TypeVar("_Result")


class NoParty(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no party in this channel yet. Start one with /party create.")


class Repeated(Exception):
    """This interaction has already been applied."""


@dataclass(frozen=True, slots=True)
class Place:
    guild: int
    parent: int | None
    host: int | None = None  # the channel of the party whose world it shares


@dataclass(frozen=True, slots=True)
class Outcome:
    decision: Decision
    backlog: bool  # earlier cards are waiting, so these must queue behind them


def new_seed() -> str:
    return secrets.token_hex(16)


class PartyService:
    def __init__(self, store: Store, workers: Workers) -> None:
        self.store = store
        self.workers = workers
        self.turns = LoopTurns()
        # What was long to work out is long to write, so only one such write is ever ahead of a command.
        self._long_writes = BackgroundStore(store)

    def using(self, store: Store) -> Self:
        """Return a service that has another way to the same database, and takes the same turns."""
        service = copy(self)
        service.store = store
        return service

    async def read(self, channel: int) -> PartyRecord:
        """Return a party to look at, which may lack the events of its open card.

        A party that is not small waits for a turn, which covers whatever the caller then draws from it.
        """
        async with self.turns.ahead(), self.store.read() as connection:
            found = await parties.read_with_world(connection, channel)
        if found is None:
            raise NoParty
        document, world = found
        if len(document) > MOST_READ_HERE:
            document = await self.workers.orders.run(Asker(channel, None), without_open_events, document)
        if len(document) > SMALL:
            await self.turns.wait()
        record = load(document)
        record.enter(PartyWorld.load(world, StoredParts()))
        return record

    async def with_parts(
        self, channel: int, parts: StoredParts, work: Callable[[], Awaitable[_Result]]
    ) -> _Result:
        """Do work that reads a world's parts, here or in a worker, and fetch each that it proves to need."""
        while True:
            try:
                return await work()
            except PartNeeded as needed:
                async with self.store.read() as connection:
                    await fetch_part(connection, channel, parts, needed.id)

    async def act(self, call: Call, action: Action, present: Present) -> Outcome:
        """Apply an action to a channel's party."""
        parts = StoredParts()
        work = partial(self._act, call, action, present, parts)
        for _ in range(TRIES_IN_A_CONFLICT - 1):
            with suppress(WriteConflict):  # a tick, or another party of its world, came first
                return await self.with_parts(call.channel, parts, work)
        return await self.with_parts(call.channel, parts, work)

    async def _act(self, call: Call, action: Action, present: Present, parts: StoredParts) -> Outcome:
        """Unless the party and the work are both small, the action is worked out with no lock held.

        It is then stored only if the party has not changed meanwhile.
        """
        async with self.turns.ahead(), self.store.write() as connection:
            locked = await lock_party(connection, call)
            size = len(locked.document)
            if isinstance(action, Undo):
                step = await journal.last_step(connection, call.channel)
                action, size = action.of(step), max(size, len(step.before) if step else 0)
            world = PartyWorld.load(locked.world, parts)
            within = partial(decide, locked.document, call, action, present, world=world)
            if size <= SMALL:
                with suppress(TooMuchWork):
                    return await _write(connection, call, action, within(WORK_ON_THE_LOOP), locked)
        decision = await self._decide_unlocked(call.asker, within, size)
        async with self._long_writes.write() as connection:
            again = await lock_party(connection, call)
            if again.document != locked.document:
                raise WriteConflict
            return await _write(connection, call, action, decision, replace(again, world=locked.world))

    async def _decide_unlocked(
        self, asker: Asker, within: Callable[[float], Decision], size: int
    ) -> Decision:
        """Try each place that allows more work, so that an action waits only behind its like."""
        if SMALL < size <= MOST_DECIDED_HERE:
            await self.turns.wait()
            with suppress(TooMuchWork):
                return within(WORK_ON_THE_LOOP)
        with suppress(TooMuchWork):
            return await self.workers.orders.run(asker, within, SHORT_WORK)
        return await self.workers.long_orders.run(asker, within, math.inf)

    async def create_party(self, call: Call, place: Place, action: Action, present: Present) -> Outcome:
        """Start a party with the caller as its GM, and apply its first action."""
        assert call.user and call.interaction
        party = Party("The party", new_seed(), [call.user])
        # Entries are numbered on from a snowflake, so no button of an earlier party here can fit this one.
        first = call.interaction
        record = PartyRecord(FORMAT, party, ButtonVersions(first, asked=first, moved=first, ordered=first))
        async with self.store.write() as connection:
            # Inserting comes first, because a row that is not there yet cannot be locked.
            if not await parties.create(connection, call.channel, place.guild, place.parent, dump(record)):
                await lock_party(connection, call)
                raise Refusal(
                    "This channel already has a party. Use another channel or a thread, or /party disband."
                )
            row = await join_world(connection, call, party, place.host) if place.host else WorldRow()
            world, document = PartyWorld.load(row, StoredParts()), dump(record)
            decision = await _decide_in_transaction(
                connection, call, world, partial(decide, document, call, action, present, math.inf, world)
            )
            decision.new_users.add(call.user)
            return await _write(
                connection, call, action, decision, parties.Locked(document, False, False, row)
            )


async def _decide_in_transaction(
    connection: AsyncConnection, call: Call, world: PartyWorld, work: Callable[[], Decision]
) -> Decision:
    while True:
        try:
            return work()
        except PartNeeded as needed:
            await fetch_part(connection, call.channel, world.parts, needed.id)


async def lock_party(connection: AsyncConnection, call: Call) -> parties.Locked:
    locked = await parties.lock(connection, call.channel, call.interaction)
    if locked is None:
        raise NoParty
    if locked.repeated:
        raise Repeated
    return locked


async def _write(
    connection: AsyncConnection, call: Call, action: Action, decision: Decision, locked: parties.Locked
) -> Outcome:
    if isinstance(action, Undo) and action.step:
        await journal.mark_undone(connection, call.channel, action.step.number)
    if decision.world:
        await store_change(connection, call.channel, locked.world, decision.world)
    if decision.discovered is not None:
        await worlds.publish(connection, call.channel, decision.discovered)
    backlog = locked.backlog or call.queued
    await parties.save(connection, call.channel, decision.document, decision.due_at)
    post_after = call.now + REPLY_SECONDS if call.user else call.now
    for entry in decision.entries:
        first = entry is decision.entries[0]
        replied = first and call.interaction is not None and not backlog
        await journal.append(
            connection,
            entry,
            channel_id=call.channel,
            interaction_id=call.interaction if first else None,
            user_id=call.user,
            at=call.now,
            replied=replied,
            post_after=None if entry.secret or not entry.post else post_after,
        )
        if entry.number % PRUNE_EVERY == 0:
            await journal.prune(connection, call.channel, decision.undo_steps)
    if decision.revised:
        await journal.revise(connection, call.channel, *decision.revised, at=call.now)
    if decision.new_users:
        await parties.enrol(connection, call.channel, decision.new_users)
    return Outcome(decision, backlog)
