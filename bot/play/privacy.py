"""What Hardtack holds on a user, and erasing it from parties, undo history, journals and unposted cards."""

import json
import logging
import re
from dataclasses import dataclass, field, replace
from typing import Literal

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.play.damage import load_if_sound, owners_in
from bot.play.documents import dump, dump_events, load_events
from bot.play.entries import CardContent, Present
from bot.play.events import Noted
from bot.play.notes import notes_by
from bot.play.record import PartyRecord
from bot.rules.events import Event, MemberEvent, seen_by
from bot.rules.events.settings import SettingsChanged
from bot.rules.refusal import Refusal
from bot.rules.state import PartySettings
from bot.store import journal, parties
from bot.store.store import Store

log = logging.getLogger(__name__)

BATCH = 100

# A party from a newer version is left alone, since this version cannot know all that it holds.
Soundness = Literal["sound", "damaged", "newer"]


@dataclass(slots=True)
class Holding:
    """A user's part in one party. Their roles are known only if the party is sound."""

    channel: int
    condition: Soundness
    actions: int
    gm: bool = False
    characters: list[str] = field(default_factory=list)
    stands_in_for: int = 0
    notes: list[str] = field(default_factory=list)


def _open(document: str) -> tuple[PartyRecord | None, Soundness]:
    try:
        record = load_if_sound(document)
    except Refusal:
        return None, "newer"
    return record, "sound" if record else "damaged"


async def holdings(store: Store, user: int) -> list[Holding]:
    found = []
    async with store.read() as connection:
        for channel in await parties.channels_of(connection, user):
            if (document := await parties.read(connection, channel)) is None:
                continue
            record, condition = _open(document)
            holding = Holding(channel, condition, await journal.count_by(connection, channel, user))
            holding.notes = await notes_by(connection, channel, user)
            if record:
                party, owned = record.party, record.party.owned_by(user)
                holding.gm = user in party.gms
                kept = party.journey.members_and_departed
                holding.characters = [member.name for member in kept if member.id in owned]
                holding.stands_in_for = sum(seat.stand_in == user for seat in party.seats.values())
            found.append(holding)
    return found


async def erase(store: Store, user: int, redraw: Present) -> dict[int, Soundness]:
    """Erase a user and their characters from every party, and return the state that each was found in."""
    async with store.read() as connection:
        channels = await parties.channels_of(connection, user)
    found = {channel: await _erase_from(store, channel, user, redraw) for channel in channels}
    await store.wipe_log()
    return found


async def _erase_from(store: Store, channel: int, user: int, redraw: Present) -> Soundness:
    """Work through the journal in short transactions, and do the party itself in the last.

    Until then the party still says whose characters they are, so an interrupted erasure can be run again.
    """
    erasure, done = _Erasure(user), 0
    while True:
        async with store.write() as connection:
            if (locked := await parties.lock(connection, channel)) is None:
                return "sound"
            record, condition = _open(locked.document)
            if condition == "newer":
                return condition
            if record:
                erasure.members = record.party.owned_by(user)
                erasure.scrub(record)
            elif not done:
                await erasure.search(connection, channel, locked.document)
            entries = await journal.contents(connection, channel, done, BATCH)
            newest_card = await journal.newest_unposted(connection, channel)
            for entry in entries:
                stored = entry.user, entry.events, entry.post, entry.before
                events = erasure.scrub_entry(entry)
                if entry.post:
                    entry.post = _redrawn(record, entry, events, newest_card, redraw) if record else None
                if (entry.user, entry.events, entry.post, entry.before) != stored:
                    await journal.rewrite(connection, channel, entry)
            if len(entries) < BATCH:
                document = dump(record) if record else erasure.blot(locked.document)
                await parties.save(connection, channel, document, record.due_at if record else None)
                await parties.disenrol(connection, channel, user)
                return condition
            done = entries[-1].number


def _redrawn(
    record: PartyRecord,
    entry: journal.Contents,
    events: list[Event],
    newest_card: int | None,
    redraw: Present,
) -> str | None:
    """Draw an unposted card again. The newest shows how things stand, and the others only what happened."""
    newest, journey = entry.number == newest_card, record.party.journey
    if not (events or newest):
        return None
    if newest and journey.waiting and entry.card == record.versions.open_card:
        events = record.open_events
    needs_someone = newest and bool(journey.prompts)
    try:
        public = record.public()
        content = CardContent(public, public.context(), seen_by(events, gm=False), entry.card)
        content.asks = content.pings = needs_someone
        if not newest:
            content.closed, content.moment = True, entry.moment
        return redraw(content)
    except Exception:  # a party that loads but cannot be drawn must not stop an erasure
        log.exception("Card %d could not be drawn again, so it is dropped", entry.number)
        return None


@dataclass(slots=True)
class _Erasure:
    """A user, the ids of their characters in one party, and the names that those have had so far."""

    user: int
    members: set[int] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    others: set[int] | None = None  # in a damaged party, the members who are known not to be theirs

    async def search(self, connection: AsyncConnection, channel: int, damaged: str) -> None:
        """Find their characters in a damaged party, from what is left of it and from its undo history."""
        step = await journal.last_step(connection, channel)
        owners = owners_in(step.before if step else "") | owners_in(damaged)
        self.members = {id for id, owner in owners.items() if owner == self.user}
        self.others = owners.keys() - self.members

    def scrub(self, record: PartyRecord) -> None:
        party, journey, user = record.party, record.party.journey, self.user
        self.names |= {m.name for m in journey.members_and_departed if m.id in self.members}
        record.held_for = None  # what the GMs were told of may go with the user
        party.gms = [gm for gm in party.gms if gm != user]
        party.seats = {id: seat for id, seat in party.seats.items() if id not in self.members}
        for seat in party.seats.values():
            seat.owner = None if seat.owner == user else seat.owner
            seat.stand_in = None if seat.stand_in == user else seat.stand_in
        party.settings = self._without_navigator(party.settings)
        record.open_events = self._without_theirs(record.open_events)
        journey.strike_off(self.members)
        if journey.task and not journey.prompts:
            record.context().stop_clock("member-left")

    def scrub_entry(self, entry: journal.Contents) -> list[Event]:
        """Take the user out of an entry's events and snapshot, and return the events that are left."""
        try:
            events = load_events(entry.events)
        except ValueError:
            entry.events, kept = self.blot(entry.events), []
        else:
            self._claim_newcomers(events, entry.user)
            kept = self._without_theirs(events)
            if entry.user == self.user:
                kept = [event for event in kept if not isinstance(event, Noted)]
            if kept != events:
                entry.events = dump_events(kept)
        entry.user = None if entry.user == self.user else entry.user
        if entry.before and (snapshot := _open(entry.before)[0]):
            self.scrub(snapshot)
            entry.before = dump(snapshot)
        else:
            entry.before = self.blot(entry.before) if entry.before else None
        return kept

    def blot(self, text: str) -> str:
        """Overwrite the user's id and names in text that does not load, and keep the rest for a repair."""
        text = re.sub(rf'"{self.user}":"(?:[^"\\]|\\.)*"?', '"0":""', text)  # their display name
        for name in self.names:
            text = text.replace(f'"name":{json.dumps(name, ensure_ascii=False)}', '"name":"Erased"')
        return text.replace(str(self.user), "0")

    def _claim_newcomers(self, events: list[Event], by: int | None) -> None:
        """In a damaged party, a member with no seat left belongs to whoever's action first tells of them."""
        if self.others is not None:
            told_of = {event.member for event in events if isinstance(event, MemberEvent)}
            newcomers = told_of - self.members - self.others
            (self.members if by == self.user else self.others).update(newcomers)

    def _without_theirs(self, events: list[Event]) -> list[Event]:
        kept: list[Event] = []
        for event in events:
            if isinstance(event, MemberEvent) and event.member in self.members:
                self.names.add(event.name)
            elif isinstance(event, SettingsChanged):
                kept.append(SettingsChanged(*map(self._without_navigator, (event.before, event.after))))
            else:
                kept.append(event)
        return kept

    def _without_navigator(self, settings: PartySettings) -> PartySettings:
        return replace(settings, navigator=None) if settings.navigator in self.members else settings
