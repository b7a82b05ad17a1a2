"""Who is acting, where and when, and on which button."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.play.record import PartyRecord, Version
from bot.rules.refusal import Refusal
from bot.workers import Asker

STALE = {
    "asked": "That card is out of date: it has been answered or undone. Use the newest card, or /check.",
    "moved": "That button is out of date: the party has moved on since. Use the newest card.",
    "ordered": "That button is out of date: another order came after it. /travel undo takes back the latest.",
}


class WriteConflict(Refusal):
    def __str__(self) -> str:
        return "The party changed while that was being worked out, so nothing was done. Try again."


class Unconfirmed(Refusal):
    """The action would lose something for good. Its text says what, and the user is asked to go ahead."""


class AccessUnknown(Exception):
    """The action needs the bot to post by itself, and only Discord can say whether it may."""


@dataclass(frozen=True, slots=True)
class Pressed:
    """A pressed button: which of the versions outdates it, its stamp, and the open card that it sits on."""

    version: Version
    stamp: int
    open_card: int = 0

    def is_current(self, record: PartyRecord) -> bool:
        outdated_below: int = getattr(record.versions, self.version)
        return outdated_below <= self.stamp <= record.versions.entry

    def require_current(self, record: PartyRecord) -> None:
        if not self.is_current(record):
            raise Refusal(STALE[self.version])


@dataclass(frozen=True, slots=True)
class Call:
    """Who is acting, where and when. With no user, it is the bot itself."""

    channel: int
    now: int
    user: int | None = None
    interaction: int | None = None
    pressed: Pressed | None = None
    server: int = 0
    names: Mapping[int, str] = field(default_factory=dict)  # of the user, and of any users that they chose
    obstacle: str | None = None  # what keeps the bot from posting in the channel, with its cure
    access_unknown: bool = False  # there may be an obstacle that the interaction does not show
    queued: bool = False  # an earlier card is on its way, so this one cannot go as the reply
    # The loss that the user has agreed to, if any. A button cannot be asked about one, and has None.
    agreed: str | None = None

    @property
    def asker(self) -> Asker:
        return Asker(self.server, self.user)
