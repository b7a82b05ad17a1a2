"""One party's rules, as the templates see them."""

import json
from dataclasses import dataclass, replace

from bot.cards.handbook.phrases import consequences
from bot.cards.words.aids import aid_words, goes_over
from bot.cards.words.exhaustion import added_words
from bot.rules.context.exhaustion import effects_at
from bot.rules.rulebook import TOPICS, rulebook
from bot.rules.rulebook.loading import tables_with
from bot.rules.rulebook.schema.aids import Aid, LandVehicle
from bot.rules.rulebook.schema.harm import Failure, Falling, OrdealRule, Trigger
from bot.rules.rulebook.schema.travel import AirRank
from bot.rules.rulebook.validate_tables import every_ordeal
from bot.rules.state import PartySettings, Topic
from bot.rules.travel.encounters.standard import standard_for

HOUSE_RULE = "house rule"


@dataclass(frozen=True, slots=True)
class OrdealEntry:
    rule: OrdealRule
    origin: str


class RulesView:
    """With `everything`, it has every edition and round, and every rule set that counts harm as its own does.

    Templates reach rule sets and ordeals only through these methods, and never through `tables`.
    """

    def __init__(self, settings: PartySettings, *, everything: bool = False) -> None:
        self._rules = rules = rulebook(settings)
        standard = tables_with("")
        self._standard_ordeals = {id for _, id, _ in every_ordeal(standard)}
        self.settings = settings
        self.everything = everything
        self.tables = tables = rules.tables
        self.tags, self.needs, self.speed_of = rules.tags, rules.needs, rules.speed_of
        self.rule_set, self.exhaustion, self.paces = rules.rule_set, rules.exhaustion, rules.paces
        self.editions = {id: row for id, row in tables.editions.items() if everything or row is rules.edition}
        self.rounds = {s: row for s, row in tables.rounds.items() if everything or s == rules.round}
        self.house_sets = {id: row for id, row in tables.rule_sets.items() if id not in standard.rule_sets}
        self.house_ordeals = [
            ordeal.rule for id, ordeal in rules.clocks.items() if id not in self._standard_ordeals
        ]

    def without_house_rules(self) -> "RulesView":
        """Return the rules against which the house rules are marked.

        There, each house rule set is a plain copy of the standard set that it comes from.
        """
        copies = {id: {"based_on": self._standard_set_behind(id)} for id in self.house_sets}
        return RulesView(replace(self.settings, house=json.dumps(copies) if copies else ""))

    def _standard_set_behind(self, id: str) -> str:
        while id in self.house_sets:
            id = self.house_sets[id].based_on or PartySettings().rule_set
        return id

    def rule_sets(self, topic: Topic) -> list[str]:
        """Return the ids of the rule sets to describe for a topic."""
        if self.everything:
            return [id for id, row in self.tables.rule_sets.items() if row.exhaustion == self.exhaustion]
        return [self.settings.topics.get(topic, self.settings.rule_set)]

    def topics_under(self, rule_set: str) -> list[Topic]:
        """Return the topics for which the party plays by a rule set."""
        return [topic for topic in TOPICS if rule_set in self.rule_sets(topic)]

    def origin_of(self, rule_set: str) -> str:
        if rule_set in self.house_sets:
            return HOUSE_RULE
        return "5e SRD" if self.tables.rule_sets[rule_set].edition else "core"

    @property
    def origin(self) -> str:
        """Where the standard rules of the party's own set come from."""
        return self.origin_of(self._standard_set_behind(self.settings.rule_set))

    def ordeals(self, during: Trigger, rule_set: str | None = None) -> list[OrdealEntry]:
        """Return the ordeals that a trigger brings in a rule set, or else for the party."""
        if rule_set:
            rules, origin = self.tables.rule_sets[rule_set].ordeals, self.origin_of(rule_set)
        else:
            rules, origin = {id: ordeal.rule for id, ordeal in self._rules.clocks.items()}, self.origin
        return [
            OrdealEntry(rule, origin if id in self._standard_ordeals else HOUSE_RULE)
            for id, rule in rules.items()
            if rule.during == during
        ]

    def falling(self, rule_set: str | None = None) -> Falling:
        """Return a rule set's falling, or the party's own."""
        return self.tables.rule_sets[rule_set].falling if rule_set else self._rules.falling

    @property
    def holds_breath(self) -> bool:
        return any(ordeal.rule.breath for ordeal in self._rules.ordeals.values())

    def can_harm(self, rank: AirRank) -> bool:
        if abs(rank.danger) != 1:
            return rank.danger != 0
        return self._rules.the("heat" if rank.danger > 0 else "cold").rule.first_rank_only_in != ()

    def tag_names(self, ids: tuple[str, ...]) -> list[str]:
        return [self.tags[id].name for id in ids]

    def added_at(self, level: int) -> str:
        """Return what a level of exhaustion does that the one below it does not."""
        assert self.exhaustion
        effects, before = effects_at(self.exhaustion, level), effects_at(self.exhaustion, level - 1)
        return added_words(effects, before, self.settings.units)

    def encounter_distances(self) -> dict[str, list[str]]:
        """Return the terrains' names, by the dice that give their encounters' distance in tens of feet."""
        found: dict[str, list[str]] = {}
        for id, terrain in self.tables.terrains.items():
            found.setdefault(standard_for(id, terrain).distance.removesuffix("*10"), []).append(terrain.name)
        return found

    def consequences(self, failure: Failure) -> list[str]:
        """Return what failing a roll brings."""
        return consequences(failure, self._rules)

    def helps(self, aid: Aid) -> str:
        return aid_words(aid, self.tables, self.settings.units)

    def goes_over(self, vehicle: LandVehicle) -> str:
        return goes_over(vehicle, self.tables)
