"""Parties and events as the text that is stored. Each says which format it is in."""

import logging
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

# A class can be read back by its tag only once its module has been imported.
import bot.play.events
import bot.rules.events.encounters
import bot.rules.events.exploring
import bot.rules.events.journey
import bot.rules.events.members
import bot.rules.events.settings
import bot.rules.survival.death
import bot.rules.travel.carrying
import bot.rules.travel.courses.keeping
import bot.rules.travel.hazards  # noqa: F401
from bot.play import upgrade
from bot.play.record import FORMAT, PartyRecord
from bot.rules.events import Event, StoredEvent
from bot.rules.refusal import Refusal

log = logging.getLogger(__name__)

_Stored = TypeVar("_Stored")


class DamagedParty(Refusal):
    def __str__(self) -> str:
        return (
            "This channel's party is damaged, so I cannot read it. The bot's host may have a backup. "
            "Otherwise its GM, or someone with Manage Server, can use /party disband, "
            "and then /party import a saved copy or start again."
        )


class BeyondBounds(Refusal):
    def __str__(self) -> str:
        return "That would take one of the party's values beyond what I can store, so nothing was changed."


@dataclass(slots=True)
class StoredEvents:
    format: Literal[2]
    events: list[StoredEvent]


_RECORD = TypeAdapter(PartyRecord)
_EVENTS = TypeAdapter(StoredEvents)


def load(document: str) -> PartyRecord:
    """Read a stored document: the live one, or a snapshot for undo."""
    try:
        return _RECORD.validate_json(document)
    except ValidationError as error:
        as_current = error
    try:
        return upgrade.record(from_json(document))
    except upgrade.NewerFormat:
        raise Refusal(
            "This party was saved by a newer version of Hardtack. Ask its host to upgrade."
        ) from None
    except (ValueError, LookupError) as error:  # the second, if it names a row that its rules lack
        raise DamagedParty from ExceptionGroup("It fits no format", [as_current, error])


def dump(record: PartyRecord) -> str:
    """Return the document to store. It keeps no name of a user who has no part in the party."""
    users = record.users
    if not users.issuperset(record.names):
        record = replace(record, names={user: name for user, name in record.names.items() if user in users})
    return _readable_text(_RECORD, record)


def without_open_events(document: str) -> str:
    """Return a document for looking at. An open card can have thousands of events."""
    return dump(replace(load(document), open_events=[]))


def load_events(text: str) -> list[Event]:
    """Read a journal entry's events, or raise a ValueError."""
    try:
        return _EVENTS.validate_json(text).events
    except ValidationError:
        return upgrade.events(from_json(text))


def dump_events(events: list[Event]) -> str:
    return _readable_text(_EVENTS, StoredEvents(FORMAT, events))


def _readable_text(adapter: TypeAdapter[_Stored], value: _Stored) -> str:
    """Bounds are checked only on reading, so read the text back. Otherwise one action could end a party."""
    text = adapter.dump_json(value, exclude_defaults=True)
    try:
        adapter.validate_json(text)
    except ValidationError as error:
        faults = [(fault["loc"], fault["type"]) for fault in error.errors()]  # but no values, such as names
        log.error("An action was refused, since what it would store could not be read back: %s", faults[:5])
        raise BeyondBounds from None
    return text.decode()


def events_as_data(events: list[Event]) -> Any:
    """Return events for a file that others read, with every field given."""
    return _EVENTS.dump_python(StoredEvents(FORMAT, events), mode="json")["events"]
