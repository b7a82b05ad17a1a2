"""The harm model of fifth edition: levels of exhaustion."""

import math
from collections.abc import Collection
from functools import lru_cache

from bot.rules.clock import NEVER
from bot.rules.context.harm_model import COLLAPSED, EXHAUSTED, OTHER, WELL, Health, death_threshold
from bot.rules.events.members import ExhaustionChanged, HarmConverted
from bot.rules.facts import Cause, ExhaustionEffects, Modifier
from bot.rules.rulebook import Rulebook
from bot.rules.rulebook.schema.rule_sets import Exhaustion
from bot.rules.state import Member

HALF = 0.5


def level_of(member: Member) -> int:
    return sum(member.body.exhaustion.values())


def free_levels(member: Member, source: str) -> None:
    """Let rest remove the levels that a source has dealt so far, even if that source comes back."""
    held = member.body.exhaustion
    if source in held:
        held[OTHER] = held.get(OTHER, 0) + held.pop(source)


@lru_cache(maxsize=256)
def effects_at(rule: Exhaustion, level: int) -> ExhaustionEffects:
    """Return all that a level does, with the levels below it."""
    rows = rule.levels[:level]
    return ExhaustionEffects(
        hinders_checks=any(row.hinders_checks for row in rows),
        hinders_saves=any(row.hinders_saves for row in rows),
        rolls=sum(row.rolls for row in rows),
        lost_feet=sum(row.lost_feet for row in rows),
        speed=math.prod(row.speed for row in rows),
        max_hp=math.prod(row.max_hp for row in rows),
        deadly=level >= rule.deadly,
    )


@lru_cache(maxsize=256)
def _effects_by_level(rules: Rulebook) -> list[ExhaustionEffects]:
    """Return the effects of each level, up to one past which nothing changes."""
    rule = rules.exhaustion
    assert rule
    return [effects_at(rule, level) for level in range(max(len(rule.levels), rule.deadly) + 1)]


class ExhaustionHarm:
    """A `HarmModel`, whose methods are described there. Only a long rest heals it, and nothing tires."""

    __slots__ = ("_by_level", "_rule", "_rules")

    def __init__(self, rules: Rulebook, rule: Exhaustion) -> None:
        self._rules, self._rule = rules, rule
        self._by_level = _effects_by_level(rules)

    def _effects(self, member: Member) -> ExhaustionEffects:
        return self._by_level[min(level_of(member), len(self._by_level) - 1)]

    def _speed(self, member: Member) -> float:
        effects = self._effects(member)
        return max(0, member.speed - effects.lost_feet) * effects.speed

    def stage(self, member: Member) -> int:
        if member.hp <= 0:
            return COLLAPSED
        if not member.body.exhaustion:
            return WELL
        return COLLAPSED if self.is_deadly(member) or not self._speed(member) else EXHAUSTED

    def health(self, member: Member) -> Health:
        return Health(["down"] if member.hp <= 0 else [], {}, 0, level_of(member), self._effects(member))

    def sources(self, member: Member) -> Collection[str]:
        return member.body.exhaustion

    def is_slowed(self, member: Member, stage: int) -> bool:
        return stage == EXHAUSTED and self._speed(member) <= member.speed * HALF

    def is_helpless(self, member: Member) -> bool:
        return False  # even the unconscious make Con saves

    def is_deadly(self, member: Member) -> bool:
        return level_of(member) >= self._rule.deadly

    def roll_modifier(self, member: Member, is_save: bool) -> Modifier | None:
        if not member.body.exhaustion:
            return None
        effects = self._effects(member)
        hindered = effects.hinders_saves if is_save else effects.hinders_checks
        return Modifier("exhaustion", effects.rolls, edge="disadvantage" if hindered else None)

    def take(self, member: Member, points: int, source: str) -> None:
        """Only a check that was asked under other rules, and that undo has brought back, comes here."""
        self._add(member, 1, source)

    def exhaust(self, member: Member, levels: int, cause: Cause) -> ExhaustionChanged | None:
        before = level_of(member)
        self._add(member, levels, cause.threat)
        return self._change(member, before, cause) if level_of(member) > before else None

    def set_exhaustion(self, member: Member, level: int, source: str | None) -> ExhaustionChanged:
        before = level_of(member)
        self._add(member, level - before, source or OTHER)
        want = self._rules.supply_of
        self._remove(member, before - level, sorted(member.body.exhaustion, key=lambda id: id in want))
        return self._change(member, before)

    def lift(self, member: Member, sources: list[str], levels: int) -> ExhaustionChanged | None:
        before = level_of(member)
        self._remove(member, levels, sources)
        return self._change(member, before) if level_of(member) < before else None

    def _add(self, member: Member, levels: int, source: str) -> None:
        if (levels := min(levels, self._rule.deadly - level_of(member))) > 0:
            member.body.exhaustion[source] = member.body.exhaustion.get(source, 0) + levels
            self.fit_hit_points(member)

    @staticmethod
    def _remove(member: Member, levels: int, sources: list[str]) -> None:
        held = member.body.exhaustion
        for source in sources:
            if levels > 0 and source in held:
                levels -= held.pop(source)
                if levels < 0:
                    held[source] = -levels

    def _change(self, member: Member, before: int, cause: Cause | None = None) -> ExhaustionChanged:
        was = effects_at(self._rule, before)
        return ExhaustionChanged(
            member.id, member.name, before, level_of(member), self._effects(member), was, cause
        )

    def set_harm(self, member: Member, points: int, source: str | None) -> int:
        return 0

    def heal(self, member: Member, points: int, sources: list[str]) -> int:
        return 0

    def heal_with_time(self, member: Member, seconds: int, sources: list[str]) -> int:
        return 0

    def seconds_until_healing(self, member: Member) -> int:
        return NEVER

    def tire(self, member: Member) -> None:
        return None

    def set_tiredness(self, member: Member, points: int) -> int:
        return 0

    def could_collapse(self, member: Member, damage: int) -> bool:
        return member.hp <= damage

    def keep_standing(self, member: Member) -> None:
        member.body.wounds = min(member.body.wounds, member.max_hp - 1)
        while member.body.exhaustion and self.stage(member) == COLLAPSED:
            self._remove(member, 1, sorted(member.body.exhaustion))

    def spare(self, member: Member) -> None:
        self.set_exhaustion(member, min(level_of(member), self._rule.deadly - 1), None)

    def fit_hit_points(self, member: Member) -> None:
        """They stop at 0, unless one blow has taken them to death's door. A level may lower the maximum."""
        body = member.body
        if body.exhaustion:
            most = max(1, int(member.max_hp * self._effects(member).max_hp))
            body.wounds = max(body.wounds, member.max_hp - most)
        if death_threshold(member, self._rules) < member.hp < 0:
            body.wounds = member.max_hp

    def rest_would_help(self, member: Member, unhealing: Collection[str]) -> bool:
        stays = sum(levels for source, levels in member.body.exhaustion.items() if source in unhealing)
        starving = self._rule.rest_needs_rations and not self._rules.supply_of.keys().isdisjoint(unhealing)
        return not starving and stays < self._rule.serious_at <= level_of(member)

    def adopt(self, member: Member) -> HarmConverted | None:
        """What slowed a member becomes two levels, and whatever else told on them becomes one."""
        body, rule = member.body, self._rules.tables.recovery
        body.lean_days = body.underfed = body.healing = 0
        body.winded = False
        if not (body.subdual or body.fatigue):
            return None
        points = sum(body.subdual.values())
        slowed = (points and points >= member.max_hp * rule.exhausted_at) or body.fatigue >= rule.slowed_at
        levels = 2 if slowed else int(points > 0 or body.fatigue >= rule.tired_at)
        source = max(body.subdual, key=body.subdual.__getitem__, default=OTHER)
        self._add(member, min(levels, self._rule.deadly - 1), source)
        body.subdual, body.fatigue = {}, 0
        return HarmConverted(member.id, member.name, "exhaustion", level_of(member))
