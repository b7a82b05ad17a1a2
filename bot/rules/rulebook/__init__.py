"""The rules in force for one party: the tables, its house rules, and its choice of rule set and edition."""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import get_args

from bot.rules.bounds import SCORE
from bot.rules.clock import HOUR
from bot.rules.dice import ability_modifier
from bot.rules.facts import Cause, Supply
from bot.rules.rulebook.loading import tables_with
from bot.rules.rulebook.races import RaceNames
from bot.rules.rulebook.schema import Tables
from bot.rules.rulebook.schema.creatures import Race, Tag
from bot.rules.rulebook.schema.harm import EFFORTS, EXPOSURES, ConditionRule, OrdealRule, Trigger
from bot.rules.rulebook.schema.rule_sets import RuleSet
from bot.rules.rulebook.schema.travel import AirRank
from bot.rules.rulebook.set_tables import tables_under
from bot.rules.state import Ground, PartySettings, Topic

TOPICS: tuple[Topic, ...] = get_args(Topic)
SICK = "sick"


@dataclass(frozen=True, slots=True, eq=False)
class Ordeal:
    """An ordeal's rule with the party's round length worked in."""

    id: str
    rule: OrdealRule
    cause: Cause
    interval: int
    dc_step: int
    grace_by_con: tuple[int, ...]
    breath_by_con: tuple[int, ...]  # the grace, less any rounds of gasping
    short: "Ordeal | None" = None  # for hunger or thirst: the saves that short rations call for


@dataclass(frozen=True, slots=True)
class Guards:
    """What a set of gear and traits does: each maps a threat to the name of what guards against it."""

    negates: dict[str, str]
    eases: dict[str, str]
    halves: dict[str, str]
    water_reserve: int
    cannot_graze: bool
    aids: tuple[Tag, ...]  # those that do more than guard


class Rulebook:
    """Look-ups over one party's tables."""

    def __init__(
        self, tables: Tables, rule_set: str, topics: dict[Topic, str], edition: str, round_length: int | None
    ) -> None:
        own = tables.rule_sets[rule_set]
        by_topic = {topic: tables.rule_sets[topics.get(topic, rule_set)] for topic in TOPICS}
        ordeals = _ordeals(tables, own, by_topic)
        self.tables = tables = tables_under(tables, own, by_topic["exposure"], ordeals)
        self.rule_set, self.exhaustion, self.paces = own, own.exhaustion, own.paces
        self.needs = tables.sizes | own.needs
        self._edition_id = own.edition or edition
        self.edition = tables.editions[self._edition_id]
        self.round = round_length or self.edition.round
        self.falling = by_topic["falling"].falling
        self.current_subdual = by_topic["drowning"].current_subdual
        self.current_damage = by_topic["drowning"].current_damage
        self.tags: dict[str, Tag] = tables.gear | tables.traits
        sickness = ConditionRule(SICK, tables.recovery.sick_for, tables.recovery.sick_penalty)
        self.conditions = {SICK: sickness} | tables.conditions

        self.ordeals = {id: self._ordeal(id, rule) for id, rule in ordeals.items()}
        self.during: dict[Trigger, list[Ordeal]] = {
            trigger: [ordeal for ordeal in self.ordeals.values() if ordeal.rule.during == trigger]
            for trigger in get_args(Trigger)
        }
        self.efforts = frozenset(ordeal.id for trigger in EFFORTS for ordeal in self.during[trigger])
        self.exposures = frozenset(ordeal.id for trigger in EXPOSURES for ordeal in self.during[trigger])
        self.want: dict[Supply, Ordeal] = {"food": self.the("no-food"), "water": self.the("no-water")}
        self.supply_of: dict[str, Supply] = {ordeal.id: supply for supply, ordeal in self.want.items()}
        self.clocks = dict(self.ordeals)  # those that a GM can set
        for supply, want in self.want.items():
            if short := want.short:
                self.ordeals[short.id], self.supply_of[short.id] = short, supply
        # A hazard's bad air is too brief for a rule that counts in rounds, so it keeps the shared one.
        air = self.the("no-air")
        self.bad_air = self._ordeal(air.id, tables.ordeals[air.id]) if air.rule.each_round else air

        self._rank_tops = [rank.up_to for rank in tables.air[:-1]]
        self.safe = self._safe_within(0)
        self.safe_in_tents = self._safe_within(tables.weather.tents_ease)
        self.watch_by_hour = [self._watch(hour) for hour in range(24)]
        self._guards: dict[tuple[str, ...], Guards] = {}

    def the(self, trigger: Trigger) -> Ordeal:
        """Return the standard ordeal that a trigger brings, which every rule set has."""
        return self.during[trigger][0]

    def _ordeal(self, id: str, rule: OrdealRule) -> Ordeal:
        rounds = self.tables.rounds[self.round]

        def breath(con: int) -> int:
            held = math.ceil(con / rounds.con_per_round) * self.round if rule.breath else 0
            by_con = rule.grace_per_con * con + rule.grace_per_modifier * ability_modifier(con)
            return max(rule.least_grace, rule.grace + by_con + held)

        def grace(con: int) -> int:
            """The last round of gasping is the first interval."""
            return breath(con) + (max(0, ability_modifier(con) - 1) * self.round if rule.gasps else 0)

        interval, pace = (self.round, rounds.dc_step) if rule.each_round else (rule.interval, 1)
        graces, breaths = (tuple(map(time, range(SCORE.most + 1))) for time in (grace, breath))
        ordeal = Ordeal(id, rule, Cause(id, rule.name), interval, rule.dc_step * pace, graces, breaths)
        return replace(ordeal, short=_on_short_rations(ordeal))

    def _safe_within(self, ranks: int) -> range:
        """Return the temperatures that do no harm once they are eased by so many ranks."""
        tops = [-9999, *self._rank_tops, 9999]
        safe = [at for at, top in enumerate(tops[1:]) if not self.rank(top, ranks).danger]
        return range(tops[safe[0]] + 1, tops[safe[-1] + 1] + 1)

    def _watch(self, hour: int) -> tuple[float, int]:
        """Return how far from the day's low to its high an hour stands, and the second when that ends."""
        watches = self.tables.weather.watches
        share = next((watch.share for watch in reversed(watches) if watch.hour <= hour), 0.0)
        return share, min((watch.hour for watch in watches if watch.hour > hour), default=24) * HOUR

    def rank(self, temperature: int, eased_by: int = 0) -> AirRank:
        """Return the rank of an air temperature, moved `eased_by` ranks toward safety."""
        air, index = self.tables.air, bisect_left(self._rank_tops, temperature)
        while eased_by and air[index].danger:
            index += 1 if air[index].danger < 0 else -1
            eased_by -= 1
        return air[index]

    def is_afloat(self, ground: Ground) -> bool:
        return self.tables.terrains[ground.terrain].place == "water"

    def bulk(self, size: str) -> float:
        """Sizes go by what they eat. The standard ones keep their order, whatever house rules feed them."""
        return tables_with("").sizes.get(size) or self.tables.sizes.get(size, 1)

    def guards(self, tags: tuple[str, ...]) -> Guards:
        """Return what these tags do. One that the house rules no longer have does nothing."""
        if tags not in self._guards:
            known = [self.tags[tag] for tag in tags if tag in self.tags]
            self._guards[tags] = Guards(
                negates={threat: tag.name for tag in known for threat in tag.negates},
                eases={threat: tag.name for tag in known for threat in tag.eases},
                halves={threat: tag.name for tag in known for threat in tag.halves},
                water_reserve=max((tag.water_reserve for tag in known), default=0),
                cannot_graze=any(tag.cannot_graze for tag in known),
                aids=tuple(tag for tag in known if tag.helps),
            )
        return self._guards[tags]

    def speed_of(self, race: Race) -> int:
        return race.edition_speed.get(self._edition_id, race.speed)

    @cached_property
    def terrain_names(self) -> dict[str, str]:
        return {id: terrain.name for id, terrain in self.tables.terrains.items()}

    @cached_property
    def race_names(self) -> RaceNames:
        return RaceNames(self.tables.races)

    def race(self, typed: str) -> Race | None:
        """Return the known race that `typed` names most fully, so "Gnome, Rock" is a gnome."""
        id = self.race_names.read(typed).id
        return self.tables.races[id] if id else None


def _on_short_rations(want: Ordeal) -> Ordeal | None:
    """Return the saves for short rations as an ordeal with a clock of its own, and the want's harm."""
    rations = want.rule.short_rations
    if rations is None or not rations.save_below:
        return None
    rule, no_grace = replace(want.rule, roll="save", dc=rations.dc), (0,) * len(want.grace_by_con)
    return Ordeal(f"{want.id} on short rations", rule, want.cause, want.interval, 0, no_grace, no_grace)


def _ordeals(tables: Tables, own: RuleSet, by_topic: dict[Topic, RuleSet]) -> dict[str, OrdealRule]:
    """Return the shared ordeals and the party's own set's, with each topic's from the set chosen for it."""
    found = tables.ordeals | {id: rule for id, rule in own.ordeals.items() if rule.topic is None}
    for topic, rule_set in by_topic.items():
        found |= {id: rule for id, rule in rule_set.ordeals.items() if rule.topic == topic}
    return found


@lru_cache(maxsize=256)
def _rulebook(
    house: str, rule_set: str, topics: tuple[tuple[Topic, str], ...], edition: str, round_length: int | None
) -> Rulebook:
    return Rulebook(tables_with(house), rule_set, dict(topics), edition, round_length)


def rulebook(settings: PartySettings) -> Rulebook:
    """Return the rules in force under these settings."""
    topics = tuple(settings.topics.items())
    return _rulebook(settings.house, settings.rule_set, topics, settings.edition, settings.round)
