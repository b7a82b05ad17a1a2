"""Events of encounters, their tables and the watches."""

from dataclasses import dataclass

from bot.rules.events import Event, MemberEvent
from bot.rules.state.encounters import Encounter, EncounterChecks, Lookout, TableUse


@dataclass(slots=True)
class Stirred(Event):
    """All that players learn of an encounter. `watch` is None if all are up, and 0 if no watch is kept."""

    tag = "stirred"
    at: int
    watch: int | None = None
    unwatched: bool = False


@dataclass(slots=True)
class KeptWatch(MemberEvent):
    tag = "kept-watch"


@dataclass(slots=True)
class EncounterDrawn(Event):
    tag, audience = "encounter-drawn", "gms"
    at: int
    encounter: Encounter


@dataclass(slots=True)
class EncounterRevealed(Event):
    tag = "encounter-revealed"
    text: str
    feet: int


@dataclass(slots=True)
class EncounterSkipped(Event):
    tag = "encounter-skipped"


@dataclass(slots=True)
class ChecksSet(Event):
    tag = "encounter-checks-set"
    checks: EncounterChecks | None


@dataclass(slots=True)
class WatchesSet(Event):
    """`watches` is how many the GM set, or None if they are shared out."""

    tag = "watches-set"
    watches: int | None
    lookout: Lookout


@dataclass(slots=True)
class TablesAdded(Event):
    tag, audience = "tables-added", "gms"
    names: list[str]


@dataclass(slots=True)
class TableRemoved(Event):
    tag, audience = "table-removed", "gms"
    name: str


@dataclass(slots=True)
class TableAssigned(Event):
    tag, audience = "table-assigned", "gms"
    name: str
    use: TableUse | None
