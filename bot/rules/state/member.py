"""A member, what the journey has done to them, and who plays them."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from bot.rules import bounds
from bot.rules.bounds import Bound, Fahrenheit, Natural, NaturalFloat, Points, Text, UserId
from bot.rules.clock import DAY, HOUR, NEVER
from bot.rules.facts import Cause

Kind = Literal["character", "hireling", "mount", "pack"]
RollMode = Literal["once", "always", "never"]

_Score = Annotated[int, bounds.SCORE]
_Levels = Annotated[int, Bound(1, bounds.MOST_EXHAUSTION)]
_Bonus = Annotated[int, bounds.BONUS]


@dataclass(slots=True)
class Body:
    """What the journey has done to a member."""

    wounds: Points = 0
    ordeal_wounds: dict[Text, Points] = field(default_factory=dict)  # those of them that ordeals dealt
    resting_for: Natural = 0  # seconds of unbroken rest with wounds to heal
    healed_at: Natural = 0  # by a rest
    dead: bool = False
    stage: Annotated[int, Bound(0, 2)] = 0  # how badly off they were when last announced
    last_harm: Cause | None = None
    conditions: dict[Text, Natural] = field(default_factory=dict)  # when each wears off
    rested: bool = False
    foraged_on: Natural = 0
    lean_days: Natural = 0  # on short rations, and not yet made up for by days on full ones
    underfed: Annotated[int, Bound(-DAY, NEVER)] = 0  # seconds toward one more of them, or one fewer

    # Ordeals, by id.
    clocks: dict[Text, NaturalFloat] = field(default_factory=dict)  # seconds endured, at the full pace
    counts: dict[Text, Natural] = field(default_factory=dict)  # how often each has fallen due
    exposed_at: dict[Text, Natural] = field(default_factory=dict)  # when each exposure last reached them
    scenes: dict[Text, Fahrenheit] = field(default_factory=dict)  # with the water's temperature
    fed_for: dict[Text, Annotated[int, Bound(0, DAY)]] = field(default_factory=dict)  # on full rations
    warned: set[Text] = field(default_factory=set)
    suspended: set[Text] = field(default_factory=set)  # until they are relieved
    winded: bool = False  # the harm of an effort will not heal before a halt
    rounds_drowned: Natural = 0

    # The subdual harm model's own.
    subdual: dict[Text, Points] = field(default_factory=dict)  # by the threat that dealt it
    healing: Annotated[int, Bound(0, HOUR - 1)] = 0  # seconds toward the next hour's healing
    fatigue: Natural = 0

    # The exhaustion harm model's own: levels, by the threat that dealt them.
    exhaustion: Annotated[dict[Text, _Levels], Field(max_length=bounds.MOST_EXHAUSTION)] = field(
        default_factory=dict
    )


@dataclass(slots=True)
class Member:
    id: Annotated[int, Bound(1, NEVER)]
    name: Text
    con: _Score
    max_hp: Annotated[int, bounds.HIT_POINTS]
    kind: Kind = "character"
    race: Text = ""
    level: Annotated[int, bounds.LEVEL] = 1
    wis: _Score = 10
    size: Text = "medium"
    speed: Annotated[int, bounds.SPEED] = 30
    carries: Annotated[float, bounds.GALLONS_CARRIED] = 0
    save: _Bonus | None = None
    save_target: _Bonus | None = None  # in editions where a save is a number to reach
    survival: _Bonus | None = None
    animal: _Bonus | None = None
    perception: _Bonus | None = None
    tags: Annotated[tuple[Text, ...], Field(max_length=200)] = ()
    mount: Natural | None = None
    spells: Annotated[tuple[Text, ...], Field(max_length=bounds.MOST_SPELLS)] = ()  # imported, or once cast
    load: Annotated[float, bounds.LOAD] | None = None  # pounds of supplies, if not the usual
    body: Body = field(default_factory=Body)

    @property
    def hp(self) -> int:
        return self.max_hp - self.body.wounds

    @property
    def is_animal(self) -> bool:
        return self.kind in ("mount", "pack")


@dataclass(slots=True)
class Seat:
    """Who plays a member."""

    owner: UserId | None = None
    stand_in: UserId | None = None
    rolls: RollMode = "once"
    away: bool = False

    @property
    def users(self) -> list[int]:
        """Those who may act for this member."""
        return [user for user in (self.owner, self.stand_in) if user]

    @property
    def acting(self) -> int | None:
        """The user who is playing this member for now."""
        return self.stand_in if self.away else self.owner

    @property
    def roller(self) -> int | None:
        """The user who is asked for this member's checks."""
        return None if self.rolls == "never" else self.acting
