"""Sums over the members, worked out once instead of at every step of the clock."""

import math
from dataclasses import dataclass

from bot.rules.context.harm_model import COLLAPSED, HarmModel
from bot.rules.facts import Supply
from bot.rules.rulebook import Rulebook
from bot.rules.rulebook.schema.aids import Aid
from bot.rules.state import THOUSANDTHS, WHOLE, Member


@dataclass(slots=True)
class RationGroup:
    """Members who are served alike, and their daily need in thousandths of a pound or gallon."""

    members: list[Member]
    need: int
    animals: bool
    reserve: int
    grazers: bool


def can_graze(member: Member, rules: Rulebook) -> bool:
    return member.is_animal and not rules.guards(member.tags).cannot_graze


def _provides(aid: Aid) -> bool:
    return bool(aid.food or aid.water or aid.feeds or aid.waters or aid.rain_water)


def daily_need(member: Member, supply: Supply, rules: Rulebook, hot: bool = False) -> int:
    """Return a day's food or water, in thousandths of a pound or gallon."""
    if rules.want[supply].id in rules.guards(member.tags).negates:
        return 0
    supplies = rules.tables.supplies
    base = supplies.food if supply == "food" else supplies.water * (supplies.hot_water if hot else 1)
    return round(base * rules.needs.get(member.size, 1) * THOUSANDTHS)


class LivingMembers:
    """The living members: what they need and carry, and what they are open to."""

    __slots__ = (
        "_alike",
        "_groups",
        "_open_to",
        "_rules",
        "aided",
        "aided_terrains",
        "by_id",
        "carries",
        "members",
        "provides",
        "skins",
    )

    def __init__(self, members: list[Member], rules: Rulebook) -> None:
        self.members = [member for member in members if not member.body.dead]
        self.by_id = {member.id: member for member in self.members}
        self.carries = sum(member.carries for member in self.members)
        self.skins = round(self.carries * WHOLE)  # the same, in the units of a pool
        self._rules = rules
        alike: dict[object, list[Member]] = {}
        for member in self.members:
            alike.setdefault((member.kind, member.size, member.tags), []).append(member)
        self._alike = list(alike.values())
        # Each piece of gear and trait that does more than guard, with whose it is.
        self.aided: list[tuple[Member, Aid]] = [
            (member, aid)
            for alike in self._alike
            for aid in rules.guards(alike[0].tags).aids
            for member in alike
        ]
        aids = [aid for alike in self._alike for aid in rules.guards(alike[0].tags).aids]
        self.provides = any(map(_provides, aids))
        self.aided_terrains = {id for aid in aids for id in (*aid.speed, *aid.at_home_in)}
        self._groups: dict[tuple[str, bool], list[RationGroup]] = {}
        self._open_to: dict[str, list[Member]] = {}

    def open_to(self, threat: str) -> list[Member]:
        """Return those whom nothing guards against a threat."""
        if threat not in self._open_to:
            self._open_to[threat] = self._unguarded(threat)
        return self._open_to[threat]

    def _unguarded(self, threat: str) -> list[Member]:
        return [member for member in self.members if threat not in self._rules.guards(member.tags).negates]

    def in_need_of(self, supply: Supply) -> set[int]:
        """Return the ids of those who eat, or who drink."""
        return {member.id for group in self.ration_groups(supply, False) for member in group.members}

    def ration_groups(self, supply: Supply, hot: bool) -> list[RationGroup]:
        """Return who eats or drinks, people first."""
        if (found := self._groups.get((supply, hot))) is None:
            found = self._groups[supply, hot] = self._grouped(supply, hot)
        return found

    def _grouped(self, supply: Supply, hot: bool) -> list[RationGroup]:
        groups: dict[tuple[bool, int, bool], RationGroup] = {}
        for alike in self._alike:
            member = alike[0]
            if need := daily_need(member, supply, self._rules, hot):
                reserve = self._rules.guards(member.tags).water_reserve if supply == "water" else 0
                key = member.is_animal, reserve, supply == "food" and can_graze(member, self._rules)
                group = groups.setdefault(key, RationGroup([], 0, *key))
                group.members += alike
                group.need += need * len(alike)
        return [groups[key] for key in sorted(groups)]


class Marchers:
    """Who is on their feet, and how fast they can go together, in feet."""

    __slots__ = (
        "able",
        "ailing",
        "all_well",
        "carried",
        "slowed",
        "slowed_speed",
        "speed",
        "stranded",
        "walkers",
    )

    def __init__(self, living: list[Member], rules: Rulebook, harm: HarmModel) -> None:
        self.able: list[Member] = []
        self.ailing: list[Member] = []
        self.all_well = True  # nobody is exhausted or collapsed
        fallen: list[Member] = []
        stages = {}
        for member in living:
            stages[member.id] = stage = harm.stage(member)
            (fallen if stage == COLLAPSED else self.able).append(member)
            if stage:
                self.all_well = False
            if harm.sources(member):
                self.ailing.append(member)

        self.walkers: list[Member] = []
        half = rules.tables.travel.slowed_speed
        slowest = speed = math.inf
        slowed = False
        for member in self.able:
            if not _rides(member, stages):
                self.walkers.append(member)
                own: float = member.speed
                if harm.is_slowed(member, stages[member.id]):
                    own, slowed = own * half, True
                slowest = member.speed if member.speed < slowest else slowest
                speed = own if own < speed else speed
        loads = [member for member in fallen if not _rides(member, stages)]
        self.slowed = slowed or bool(loads)  # a walker is, or is carrying someone
        # Speed is halved once, whatever the number of causes.
        self.slowed_speed = slowest * half if self.walkers else 0
        self.speed = self.slowed_speed if loads or not self.walkers else speed
        self.stranded = _uncarried(loads, self.able, living, rules) if loads else []
        stranded = {member.id for member in self.stranded}
        self.carried = [member for member in loads if member.id not in stranded]


def _rides(member: Member, stages: dict[int, int]) -> bool:
    return member.mount is not None and stages.get(member.mount, COLLAPSED) != COLLAPSED


def _uncarried(
    loads: list[Member], able: list[Member], living: list[Member], rules: Rulebook
) -> list[Member]:
    """Return whom nobody can carry.

    A person carries one member of their own size or less. An animal carries two that are smaller than
    itself, counting its rider.
    """

    def size(member: Member) -> float:
        return rules.bulk(member.size)

    ridden = {member.mount for member in living}
    people = sorted(size(member) for member in able if not member.is_animal)
    animals = sorted(size(m) for m in able if m.is_animal for _ in range(1 if m.id in ridden else 2))
    stranded = set()
    for load in sorted(loads, key=lambda member: (member.is_animal, -size(member))):
        if animals and animals[-1] > size(load):
            animals.pop()
        elif people and people[-1] >= size(load):
            people.pop()
        else:
            stranded.add(load.id)
    return [load for load in loads if load.id in stranded]
