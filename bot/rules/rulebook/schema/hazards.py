"""The rows of the hazard table."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from bot.rules.rulebook.schema.harm import Failure
from bot.rules.rulebook.schema.row import TableRow
from bot.rules.rulebook.values import (
    ANY_CASE,
    NUMBER,
    Count,
    Danger,
    Id,
    Ids,
    Name,
    RollModifier,
    Sentence,
    time_within,
)

Circumstance = Literal["road", "frozen", "cold", "cold-winters", "warming", "harmless", "freezing"]


@dataclass(frozen=True, slots=True)
class Lasting(TableRow):
    """What a hazard does to the journey, for `time` or else for the rest of the period."""

    # Effects multiply, so their time and speed are bounded tightly enough for a pile of them to stay finite.
    time: Annotated[int, *time_within("1min", "3d")] | None = None
    speed: Annotated[float, Field(ge=0, le=2), NUMBER] = 1
    unless_guided: bool = False
    strays: bool = False
    fog: bool = False
    wind: Id | None = None
    danger: Danger = 0  # at least this rank of heat or cold
    shift: bool = False  # one rank toward heat or cold, whichever is nearer
    in_season: bool = False  # either stops at the extreme for the place and the date
    barren: bool = False
    survival: RollModifier = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Case(TableRow):
    """How a hazard is told in any of the places in `where`, while everything in `when` holds."""

    where: Ids = ()
    when: Annotated[tuple[Annotated[Circumstance, ANY_CASE], ...], Field(max_length=10)] = ()
    name: Name | None = None
    text: Sentence = ""
    creatures: Sentence = ""


@dataclass(frozen=True, slots=True)
class Hazard(TableRow):
    """HAZARDS.

    The hazard die has as many faces as there are rows, from 1 to 100. Only name is needed.
    who rolls: "each", "one" or "navigator". roll: "survival", "con" or "save". dc.
    threat: what gear must name.
    encounter stops the clock for the GM, and suggests_creatures lists the terrain's.
    text: the wording, by terrain or by place.
    cases: a name, text or creatures for where (terrains or places) and when (all of "road", "frozen", "cold",
    "cold-winters" and, of the hazard's own air, "warming", "harmless", "freezing"). The first to fit is used.
    failure, for those who fail: the consequences that ordeals have, listed above.
    lasting, for its time or else the period: speed, unless_guided, fog, wind, danger (a rank of air), shift
    (one rank worse), in_season (both stop at the extremes for the place and date), barren (no forage),
    survival (a modifier), strays (on a map, the navigator rolls afresh with disadvantage instead).
    """

    name: Name
    text: dict[Id, Sentence] = field(default_factory=dict, hash=False)
    who: Annotated[Literal["each", "one", "navigator"], ANY_CASE] | None = None
    roll: Annotated[Literal["survival", "con", "save"], ANY_CASE] = "survival"
    dc: Count | None = None
    threat: Id = "hazard"
    failure: Failure = field(default_factory=Failure)
    lasting: Lasting | None = None
    encounter: bool = False
    suggests_creatures: bool = False
    cases: Annotated[tuple[Case, ...], Field(max_length=30)] = ()
