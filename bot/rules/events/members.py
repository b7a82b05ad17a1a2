"""Events of one member: rolls, harm, and changes to who they are."""

from dataclasses import dataclass, field
from typing import Literal

from bot.rules.dice import Amount
from bot.rules.events import MemberEvent
from bot.rules.facts import Cause, Challenge, Condition, ExhaustionEffects, Modifier, Supply
from bot.rules.state import Kind, RollMode

Roller = Literal["player", "physical", "total", "gm", "auto", "deadline", "routine"]
MemberChange = Literal[
    "exhausted", "collapsed", "no-longer-exhausted", "back-up", "landed-unhurt", "breathed-water", "dying",
    "drowned", "died", "spared", "rescued", "not-sick", "under-water", "without-air", "mounted", "on-foot",
    "new-player", "stand-in", "no-stand-in", "away", "away-with-stand-in", "back", "navigator", "left",
    "too-big-to-ride", "left-behind", "out-of-breath", "suffocated", "woke", "staggered",
]  # fmt: skip


@dataclass(slots=True)
class Rolled(MemberEvent):
    """A d20 check. `face` is the one that counted, or a sheet's whole total if `by` is "total"."""

    tag = "rolled"
    challenge: Challenge
    faces: list[int]
    face: int
    modifiers: list[Modifier]
    target: int
    passed: bool
    by: Roller

    @property
    def total(self) -> int:
        total = self.face
        for modifier in self.modifiers:
            total += modifier.amount
        return total


@dataclass(slots=True)
class RolledBlind(MemberEvent):
    """All that players know of a blind roll. A `SecretRoll` follows it."""

    tag, has_secret = "rolled-blind", True
    challenge: Challenge
    by: Roller


@dataclass(slots=True)
class SecretRoll(Rolled):
    tag, audience = "secret-roll", "gms"


@dataclass(slots=True)
class Harmed(MemberEvent):
    tag = "harmed"
    cause: Cause
    dice: Amount
    faces: list[int]
    points: int
    subdual: bool = False
    halved_by: str | None = None
    left: int | None = None  # their hit points, less their subdual damage if this was more of it


@dataclass(slots=True)
class Protected(MemberEvent):
    """Gear or a trait kept a threat off."""

    tag = "protected"
    threat: str
    by: str


@dataclass(slots=True)
class Became(MemberEvent):
    """A change with no particulars."""

    tag = "became"
    what: MemberChange


@dataclass(slots=True)
class QuotedOf(MemberEvent):
    """Text that follows a member's name, and is shown as it was written."""

    tag = "quoted-of"
    text: str


@dataclass(slots=True)
class ConditionGained(MemberEvent):
    tag = "condition-gained"
    condition: Condition


@dataclass(slots=True)
class Tired(MemberEvent):
    """Fatigue points have started to cost something: a share of their `speed`, or a `penalty` on rolls."""

    tag = "tired"
    points: int
    speed: float | None = None
    penalty: int = 0


@dataclass(slots=True)
class ExhaustionChanged(MemberEvent):
    """It has a `cause` if the journey dealt it."""

    tag = "exhaustion-changed"
    before: int
    level: int
    effects: ExhaustionEffects
    effects_before: ExhaustionEffects
    cause: Cause | None = None


@dataclass(slots=True)
class HarmConverted(MemberEvent):
    """A change of rule set has turned the harm that the old one counted into so many levels or points."""

    tag = "harm-converted"
    into: Literal["exhaustion", "fatigue"]
    points: int


@dataclass(slots=True)
class PulledUnder(MemberEvent):
    tag = "pulled-under"
    rounds: int


@dataclass(slots=True)
class Immersed(MemberEvent):
    tag = "immersed"
    temperature: int
    safe: bool


@dataclass(slots=True)
class Fell(MemberEvent):
    tag = "fell"
    feet: int


@dataclass(slots=True)
class KeptStanding(MemberEvent):
    """One hazard does not drop a member who was unhurt."""

    tag = "kept-standing"
    hp: int


@dataclass(slots=True)
class Foraged(MemberEvent):
    tag = "foraged"
    supply: Supply
    amount: float


@dataclass(slots=True)
class Healed(MemberEvent):
    tag = "healed"
    points: int
    subdual: int
    hp: int
    max_hp: int
    want_remains: bool = False  # harm from hunger or thirst, which magic does not heal
    still_in: list[str] = field(default_factory=list)  # the exposures whose harm could not heal


@dataclass(slots=True)
class Recovered(MemberEvent):
    """Natural healing."""

    tag = "recovered"
    points: int = 0
    subdual: int = 0


@dataclass(slots=True)
class AteRation(MemberEvent):
    """A member whose checks had begun took a day's ration at once."""

    tag = "ate-ration"
    supply: Supply
    amount: float


@dataclass(slots=True)
class WentBackToFull(MemberEvent):
    """Short rations have used up a member's grace."""

    tag = "went-back-to-full"
    supply: Supply


@dataclass(slots=True)
class Underfed(MemberEvent):
    tag = "underfed"
    days: int


@dataclass(slots=True)
class Revived(MemberEvent):
    tag = "revived"
    hp: int


@dataclass(slots=True)
class TrackSet(MemberEvent):
    tag = "track-set"
    track: Literal["fatigue", "subdual"]
    points: int


@dataclass(slots=True)
class ClockSet(MemberEvent):
    tag = "clock-set"
    ordeal: str
    seconds: float


@dataclass(slots=True)
class Particulars:
    """What is said of a member when they join or are edited."""

    kind: Kind
    size: str
    race: str
    level: int
    con: int
    max_hp: int
    speed: int
    tags: list[str] = field(default_factory=list)
    assumed: list[Literal["size", "speed"]] = field(default_factory=list)  # since the race is not known
    race_read_as: str = ""  # the known race that it was taken for, if typed otherwise


@dataclass(slots=True)
class Joined(MemberEvent):
    tag = "joined"
    particulars: Particulars
    returning: bool = False


@dataclass(slots=True)
class Edited(MemberEvent):
    """The last four are given only if the edit set them."""

    tag = "edited"
    particulars: Particulars
    numbers: dict[Literal["wis", "save", "survival", "animal", "perception"], int] = field(
        default_factory=dict
    )
    hp: int | None = None
    carries: float | None = None
    load: float | None = None


@dataclass(slots=True)
class Outfitted(MemberEvent):
    tag = "outfitted"
    tags: list[str]


@dataclass(slots=True)
class RollModeSet(MemberEvent):
    tag = "roll-mode-set"
    mode: RollMode
