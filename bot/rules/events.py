"""What happened, in the form that cards, the journal and the odds all read.

Events carry names and wording, not ids into the tables, so a later house rule cannot rewrite history.
Anything about one member is a `Personal` event, which is how a catch-up finds it and `/privacy` erases it.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, PlainSerializer, TypeAdapter

Activity = Literal["travel", "forced march", "hustle", "camp", "sheltering", "resting", "scene"]
Roller = Literal["player", "physical", "gm", "auto", "deadline", "routine"]


@dataclass(slots=True)
class Passed:
    """A stretch of time."""

    start: int
    end: int
    activity: Activity
    terrain: str
    miles: float
    temperature: int
    rank: str
    sky: str
    wind: str
    type: Literal["passed"] = "passed"


@dataclass(slots=True)
class Environment:
    """The roll that may bring a hazard."""

    at: int
    sides: int
    face: int
    triggered: bool
    type: Literal["environment"] = "environment"


@dataclass(slots=True)
class Struck:
    """A hazard."""

    at: int
    sides: int
    face: int
    name: str
    text: str
    effect: str
    forced: bool
    type: Literal["struck"] = "struck"


@dataclass(slots=True)
class Noted:
    """Anything else about the whole party, in plain text."""

    text: str
    type: Literal["noted"] = "noted"


@dataclass(slots=True)
class Personal:
    member: int
    name: str


@dataclass(slots=True)
class Rolled(Personal):
    """A d20 check. `under` marks one that must not exceed `target`."""

    title: str
    faces: list[int]
    face: int
    modifiers: list[tuple[str, int]]
    target: int
    under: bool
    passed: bool
    by: Roller
    type: Literal["rolled"] = "rolled"

    @property
    def total(self) -> int:
        total = self.face
        for _, amount in self.modifiers:
            total += amount
        return total


@dataclass(slots=True)
class Harmed(Personal):
    cause: str
    dice: str
    faces: list[int]
    points: int
    subdual: bool
    halved_by: str | None
    type: Literal["harmed"] = "harmed"


@dataclass(slots=True)
class Spared(Personal):
    threat: str
    by: str
    type: Literal["spared"] = "spared"


@dataclass(slots=True)
class Changed(Personal):
    """Anything else about one member, in plain text that follows their name."""

    text: str
    type: Literal["changed"] = "changed"


Event = Annotated[
    Passed | Environment | Struck | Noted | Rolled | Harmed | Spared | Changed, Field(discriminator="type")
]
EVENTS = TypeAdapter(list[Event])
# Events inside a document keep every field, for their `type` is a default too.
Story = Annotated[list[Event], PlainSerializer(lambda events: EVENTS.dump_python(events, mode="json"))]
