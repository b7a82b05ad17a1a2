"""The one write path. Each action is one transaction: refuse a repeat, load, decide, write, commit."""

import math
import secrets
from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.play.game import FORMAT, UNDO_LEVELS, Game, Marks, dump, load
from bot.play.turn import Action, Call, Decision, Present, decide
from bot.play.undo import Undo
from bot.play.worker import Worker
from bot.rules.engine import TooMuchWork
from bot.rules.refusal import Refusal
from bot.rules.roster import require_gm
from bot.rules.state import Party
from bot.store import journal, parties
from bot.store.store import Store

# The work, in `Run.work_left`, that may be done with the write lock held: some ten milliseconds.
WORK_IN_HAND = 6000
# How long a reply has to deliver its card before it is taken to have been cut short.
REPLY_SECONDS = 10
PRUNE_EVERY = 16


class NoParty(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no party in this channel yet. Start one with /party create.")


class Overtaken(Refusal):
    def __init__(self) -> None:
        super().__init__("The party changed while that was being worked out, so nothing was done. Try again.")


class Repeated(Exception):
    """This interaction has already been applied."""


@dataclass(frozen=True, slots=True)
class Place:
    guild: int
    parent: int | None


@dataclass(frozen=True, slots=True)
class Outcome:
    decision: Decision
    backlog: bool  # earlier cards are waiting, so these must queue behind them


def new_seed() -> str:
    return secrets.token_hex(16)


class Desk:
    def __init__(self, store: Store, worker: Worker) -> None:
        self.store = store
        self.worker = worker

    async def read(self, channel: int) -> Game:
        async with self.store.read() as connection:
            document = await parties.read(connection, channel)
        if document is None:
            raise NoParty
        return load(document)

    async def act(self, call: Call, action: Action, present: Present) -> Outcome:
        """Apply an action to a channel's party."""
        try:
            async with self.store.write() as connection:
                locked = await _lock(connection, call)
                if isinstance(action, Undo):
                    action = action.of(await journal.last_step(connection, call.channel))
                decision = decide(locked.document, call, action, present, WORK_IN_HAND)
                if isinstance(action, Undo) and action.step:
                    await journal.mark_undone(connection, call.channel, action.step.number)
                return await _write(connection, call, decision, locked.backlog)
        except TooMuchWork:
            decision = await self.worker.run(decide, locked.document, call, action, present, math.inf)
        async with self.store.write() as connection:
            again = await _lock(connection, call)
            if again.document != locked.document:
                raise Overtaken
            return await _write(connection, call, decision, again.backlog)

    async def found(self, call: Call, place: Place, action: Action, present: Present) -> Outcome:
        """Start a party with the caller as its GM, and apply its first action."""
        assert call.user and call.interaction
        party = Party("The party", new_seed(), [call.user])
        # Entries are numbered on from a snowflake, so no button of an earlier party here can fit this one.
        document = dump(
            Game(
                FORMAT,
                party,
                Marks(
                    call.interaction, asked=call.interaction, moved=call.interaction, ordered=call.interaction
                ),
            )
        )
        async with self.store.write() as connection:
            # Inserting comes first, because a row that is not there yet cannot be locked.
            if not await parties.create(connection, call.channel, place.guild, place.parent, document):
                await _lock(connection, call)
                raise Refusal(
                    "This channel already has a party. Use another channel or a thread, or /party disband."
                )
            decision = decide(document, call, action, present, math.inf)
            decision.new_users.add(call.user)
            return await _write(connection, call, decision, backlog=False)

    async def disband(self, call: Call) -> str:
        """Erase a party with its journal, and return its name."""
        async with self.store.write() as connection:
            game = load((await _lock(connection, call)).document)
            require_gm(game.run(call.user), "disband it")
            if call.pressed:
                call.pressed.require_current(game)
            await parties.erase(connection, call.channel)
        return game.party.name


async def _lock(connection: AsyncConnection, call: Call) -> parties.Locked:
    locked = await parties.lock(connection, call.channel, call.interaction)
    if locked is None:
        raise NoParty
    if locked.repeated:
        raise Repeated
    return locked


async def _write(connection: AsyncConnection, call: Call, decision: Decision, backlog: bool) -> Outcome:
    await parties.save(connection, call.channel, decision.document, decision.due_at)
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
            post_after=None if entry.secret or not entry.post else call.now + REPLY_SECONDS * bool(call.user),
        )
        if entry.number % PRUNE_EVERY == 0:
            await journal.prune(connection, call.channel, UNDO_LEVELS)
    if decision.new_users:
        await parties.enrol(connection, call.channel, decision.new_users)
    return Outcome(decision, backlog)
