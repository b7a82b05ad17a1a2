"""A whole party as a file, to move it between channels or bots."""

import json
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from pydantic import Field, InstanceOf, TypeAdapter, ValidationError

from bot.files.decoding import read_json
from bot.files.saved_world import SavedWorld
from bot.files.validate_save import flaws
from bot.play import upgrade
from bot.play.action import ActionScope, AdminAction
from bot.play.events import PartyImported
from bot.play.preview import require_as_shown
from bot.play.record import FORMAT, PartyRecord, Schedule
from bot.play.replacing import fit_ids, put_in_place
from bot.rules.bounds import MOST_GMS
from bot.rules.refusal import Refusal
from bot.rules.rulebook.house_rules import house_rules
from bot.rules.rulebook.validation_errors import faults_in, refuse_any
from bot.rules.state import Party, copy_of

DAMAGED = "That saved party has been changed or damaged, so I cannot use it."


@dataclass(slots=True)
class Saved:
    hardtack: Literal["party"]
    format: int
    party: Party
    schedule: Schedule | None = None
    world: Annotated[InstanceOf[SavedWorld] | None, Field(exclude=True)] = None  # it has files of its own


_SAVED = TypeAdapter(Saved)


def write_saved(record: PartyRecord) -> bytes:
    """Return the party with its secrets. The events of its open card stay with the journal."""
    return _SAVED.dump_json(Saved("party", FORMAT, record.party, record.schedule), indent=1)


def is_saved(document: object) -> bool:
    return isinstance(document, dict) and document.get("hardtack") == "party"


def read_saved(document: Any) -> Saved:
    """Return the party in an export, trusting none of it."""
    _require_whole_characters(document)
    try:
        saved = _SAVED.validate_python(upgrade.saved_party(document), extra="forbid")
    except upgrade.NewerFormat:
        raise Refusal(
            "That party was saved by a newer version of Hardtack. Ask this bot's host to upgrade."
        ) from None
    except upgrade.Unreadable as error:
        refuse_any(error.problems, DAMAGED)
        raise
    except ValidationError as error:
        refuse_any(faults_in(error, Saved), DAMAGED)
        raise
    settings = saved.party.settings
    changes = read_json(settings.house) if settings.house.strip() else {}
    if not isinstance(changes, dict):
        raise Refusal(f"{DAMAGED} Export it again.")
    _require_whole_characters(changes)
    settings.house = house_rules(changes)
    refuse_any(flaws(saved.party, saved.schedule), DAMAGED)
    return saved


def _require_whole_characters(document: object) -> None:
    """JSON can spell half of a character, which could be neither stored nor sent to Discord."""
    try:
        json.dumps(document, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise Refusal(f"{DAMAGED} It holds text that is not Unicode.") from None


def gms_after_import(saved: Saved, importer: int) -> list[int]:
    gms = saved.party.gms
    return list(gms) if importer in gms else [importer, *gms][:MOST_GMS]


def takes_the_world(record: PartyRecord) -> bool:
    """A world is outside undo, so a saved party brings its own only where nothing would be lost."""
    return record.world.index.is_empty and not record.world.is_shared


@dataclass(frozen=True)
class Restore(AdminAction):
    """Set a saved party up in a channel that had none."""

    label = "import a whole party"
    saved: Saved

    def arrange(self, scope: ActionScope) -> None:
        record, ctx = scope.record, scope.ctx
        assert ctx.user
        party = copy_of(self.saved.party)
        party.gms = gms_after_import(self.saved, ctx.user)
        fit_ids(party, record.party)
        put_in_place(scope, party)
        if self.saved.world and takes_the_world(record):
            self.saved.world.put_in(scope)
        record.schedule = self.saved.schedule and replace(self.saved.schedule, paused=True)
        journey = party.journey
        ctx.emit(PartyImported(party.name, len(journey.members), journey.now, record.schedule is not None))


@dataclass(frozen=True)
class Replace(Restore):
    """Put a saved party in the place of another version of itself, or of one that has no members.

    `shown_at` is the journal entry at which its GM was asked.
    """

    undo_kind = "order"
    shown_at: int

    def require_possible(self, record: PartyRecord) -> None:
        if record.party.journey.members and record.party.seed != self.saved.party.seed:
            raise Refusal(
                "This channel has a different party. Import the file in another channel, "
                "or /party disband this one first."
            )

    def arrange(self, scope: ActionScope) -> None:
        require_as_shown(self.shown_at, scope.record.versions.entry)
        self.require_possible(scope.record)
        super().arrange(scope)
        scope.record.replacements += 1
