"""The harm model of the two source texts: subdual damage, and fatigue points."""

from collections.abc import Collection

from bot.rules.clock import HOUR
from bot.rules.context.harm_model import COLLAPSED, EXHAUSTED, OTHER, WELL, Health, HealthState
from bot.rules.events.members import HarmConverted, Tired
from bot.rules.facts import Cause, Modifier
from bot.rules.rulebook.schema import Tables
from bot.rules.state import Member


def _total(member: Member) -> int:
    return sum(member.body.subdual.values())


def is_staggered(member: Member) -> bool:
    """Return whether subdual damage exactly equals a member's hit points."""
    return 0 < _total(member) == member.hp


class SubdualHarm:
    """A `HarmModel`, whose methods are described there."""

    __slots__ = ("_rule", "_slowed_speed")

    def __init__(self, tables: Tables) -> None:
        self._rule, self._slowed_speed = tables.recovery, tables.travel.slowed_speed

    def stage(self, member: Member) -> int:
        body = member.body
        hp = member.max_hp - body.wounds
        if not body.subdual:
            return WELL if hp > 0 else COLLAPSED
        points = sum(body.subdual.values())
        if points > hp or hp <= 0:
            return COLLAPSED
        return EXHAUSTED if points >= member.max_hp * self._rule.exhausted_at else WELL

    def health(self, member: Member) -> Health:
        states: list[HealthState] = []
        points, stage = _total(member), self.stage(member)
        if stage == COLLAPSED:
            states.append("unconscious" if member.hp > 0 else "down")
        elif points:
            if is_staggered(member):
                states.append("staggered")
            states.append("exhausted" if stage == EXHAUSTED else "fatigued")
        return Health(states, dict(member.body.subdual), member.body.fatigue)

    def sources(self, member: Member) -> Collection[str]:
        return member.body.subdual

    def is_slowed(self, member: Member, stage: int) -> bool:
        return stage == EXHAUSTED or member.body.fatigue >= self._rule.slowed_at

    def is_helpless(self, member: Member) -> bool:
        return self.stage(member) == COLLAPSED

    def is_deadly(self, member: Member) -> bool:
        return False

    def roll_modifier(self, member: Member, is_save: bool) -> Modifier | None:
        tired = member.body.fatigue >= self._rule.tired_at
        return Modifier("fatigue", self._rule.tired_penalty) if tired else None

    def exhaust(self, member: Member, levels: int, cause: Cause) -> Tired | None:
        """Only a check that was asked under other rules, and that undo has brought back, comes here."""
        return self.tire(member)

    def set_exhaustion(self, member: Member, level: int, source: str | None) -> None:
        return None

    def lift(self, member: Member, sources: list[str], levels: int) -> None:
        return None

    def take(self, member: Member, points: int, source: str) -> None:
        member.body.subdual[source] = member.body.subdual.get(source, 0) + points

    def set_harm(self, member: Member, points: int, source: str | None) -> int:
        if source:
            member.body.subdual.pop(source, None)
        else:
            member.body.subdual.clear()
        if points:
            self.take(member, points, source or OTHER)
        return _total(member)

    def heal(self, member: Member, points: int, sources: list[str]) -> int:
        body, left = member.body, points
        for source in sources:
            if body.subdual[source] > left:
                body.subdual[source] -= left
                return points
            left -= body.subdual.pop(source)
        if not body.subdual:
            body.healing, body.winded = 0, False
        return points - left

    def heal_with_time(self, member: Member, seconds: int, sources: list[str]) -> int:
        hours, member.body.healing = divmod(member.body.healing + seconds, HOUR)
        return self.heal(member, hours * member.level * self._rule.subdual_per_level, sources)

    def seconds_until_healing(self, member: Member) -> int:
        return HOUR - member.body.healing

    def tire(self, member: Member) -> Tired | None:
        member.body.fatigue = points = member.body.fatigue + 1
        if points == self._rule.slowed_at:
            return Tired(member.id, member.name, points, speed=self._slowed_speed)
        if points == self._rule.tired_at:
            return Tired(member.id, member.name, points, penalty=self._rule.tired_penalty)
        return None

    def set_tiredness(self, member: Member, points: int) -> int:
        was, member.body.fatigue = member.body.fatigue, points
        return was

    def could_collapse(self, member: Member, damage: int) -> bool:
        left = member.hp - damage
        return left <= 0 or left < _total(member)

    def keep_standing(self, member: Member) -> None:
        body = member.body
        body.wounds = min(body.wounds, member.max_hp - 1)
        room = member.hp
        for source, points in list(body.subdual.items()):
            self.heal(member, max(0, points - room), [source])
            room = max(0, room - points)

    def spare(self, member: Member) -> None:
        pass

    def fit_hit_points(self, member: Member) -> None:
        pass

    def adopt(self, member: Member) -> HarmConverted | None:
        """One level of exhaustion becomes the fatigue points that cost on rolls, and more those that slow."""
        body = member.body
        if not body.exhaustion:
            return None
        body.fatigue = self._rule.tired_at if sum(body.exhaustion.values()) == 1 else self._rule.slowed_at
        body.exhaustion = {}
        return HarmConverted(member.id, member.name, "fatigue", body.fatigue)

    def rest_would_help(self, member: Member, unhealing: Collection[str]) -> bool:
        stays = sum(points for source, points in member.body.subdual.items() if source in unhealing)
        return stays < member.max_hp * self._rule.exhausted_at <= _total(member)
