"""What the engine needs to know about harm other than hit points.

Such harm is kept by its source, which is the id of the threat that dealt it. The engine says which sources
may heal; the model says what the harm does to a member, and how fast it goes.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal, Protocol

from bot.rules.events import MemberEvent
from bot.rules.events.members import HarmConverted
from bot.rules.facts import Cause, ExhaustionEffects, Modifier
from bot.rules.rulebook import Rulebook
from bot.rules.state import Member

# A member's stage: how badly off they are.
WELL, EXHAUSTED, COLLAPSED = range(3)

OTHER = "injury"  # the source of harm that no ordeal dealt

HealthState = Literal["unconscious", "down", "staggered", "exhausted", "fatigued"]


@dataclass(frozen=True, slots=True)
class Health:
    """What a status card says of a member's harm."""

    states: list[HealthState]  # the worst first
    subdual: dict[str, int]
    fatigue: int
    exhaustion: int = 0
    effects: ExhaustionEffects = field(default_factory=ExhaustionEffects)


class HarmModel(Protocol):
    def stage(self, member: Member) -> int:
        """Return WELL, EXHAUSTED or COLLAPSED."""

    def health(self, member: Member) -> Health: ...

    def sources(self, member: Member) -> Collection[str]:
        """Return the sources of the harm that a member has."""

    def is_slowed(self, member: Member, stage: int) -> bool: ...

    def is_helpless(self, member: Member) -> bool:
        """Return whether an ordeal harms a member with no check."""

    def is_deadly(self, member: Member) -> bool:
        """Return whether this harm has brought a member to death's door, whatever their hit points."""

    def roll_modifier(self, member: Member, is_save: bool) -> Modifier | None: ...

    def take(self, member: Member, points: int, source: str) -> None:
        """Add subdual damage, or what stands for it."""

    def exhaust(self, member: Member, levels: int, cause: Cause) -> MemberEvent | None:
        """Add levels of exhaustion, or what stands for them."""

    def set_exhaustion(self, member: Member, level: int, source: str | None) -> MemberEvent | None:
        """Overrule the level. What is added comes from the source, and what want dealt is the last to go."""

    def lift(self, member: Member, sources: list[str], levels: int) -> MemberEvent | None:
        """Remove up to so many levels of exhaustion from these sources, in order."""

    def set_harm(self, member: Member, points: int, source: str | None) -> int:
        """Overrule one source's harm, or else all of it, and return the total."""

    def heal(self, member: Member, points: int, sources: list[str]) -> int:
        """Heal from these sources, in order, and return how much was healed."""

    def heal_with_time(self, member: Member, seconds: int, sources: list[str]) -> int:
        """As `heal`, by as much as so much time heals."""

    def seconds_until_healing(self, member: Member) -> int: ...

    def tire(self, member: Member) -> MemberEvent | None:
        """Add the strain of a bad day or a failed hazard, and return an event if it starts to cost."""

    def set_tiredness(self, member: Member, points: int) -> int:
        """Overrule the strain, and return what it was."""

    def could_collapse(self, member: Member, damage: int) -> bool:
        """Return whether so much hit point damage would make a member collapse."""

    def keep_standing(self, member: Member) -> None:
        """Take back as little harm as leaves a member on their feet."""

    def spare(self, member: Member) -> None:
        """Take back as little of this harm as brings a member away from death's door."""

    def fit_hit_points(self, member: Member) -> None:
        """Keep a member's hit points within whatever bounds the model sets."""

    def adopt(self, member: Member) -> HarmConverted | None:
        """Convert any harm that another model has dealt."""

    def rest_would_help(self, member: Member, unhealing: Collection[str]) -> bool:
        """Return whether a member is exhausted, and would not be once the other sources had healed."""


def death_threshold(member: Member, rules: Rulebook) -> int:
    edition = rules.edition
    return edition.death_at - (member.max_hp if edition.death_at_minus_max_hp else 0)
