"""Notes that users write in the journal. An entry's user is the author, by whom a note is erased."""

from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.play.action import ActionScope, AdminAction
from bot.play.damage import events_if_sound
from bot.play.events import Noted, SecretlyNoted
from bot.rules.refusal import Refusal
from bot.rules.words import is_blank, one_line
from bot.store import journal

LONGEST_NOTE = 800
MOST_EXPORTED = 2000  # of one user in one party


@dataclass(frozen=True)
class WriteNote(AdminAction):
    label, gm_only = "write a note", False
    text: str

    def arrange(self, scope: ActionScope) -> None:
        text = one_line(self.text)
        if is_blank(text):
            raise Refusal("A note cannot be blank.")
        if len(text) > LONGEST_NOTE:
            raise Refusal(f"A note can have {LONGEST_NOTE} characters, and that one has {len(text):,}.")
        assert scope.ctx.user
        author = scope.record.names.get(scope.ctx.user, "")
        scope.ctx.emit((SecretlyNoted if self.secret else Noted)(author, text))


@dataclass(frozen=True)
class WriteSecretNote(WriteNote):
    secret = True


async def notes_by(connection: AsyncConnection, channel: int, user: int) -> list[str]:
    notes: list[str] = []
    for stored in await journal.events_by(connection, channel, user, WriteNote.label, MOST_EXPORTED):
        notes += [event.text for event in events_if_sound(stored) or [] if isinstance(event, Noted)]
    return notes
