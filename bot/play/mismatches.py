"""Telling a GM when their action has left house rules or a map's terrains out of play."""

from dataclasses import dataclass
from typing import Self

from bot.rules.context import Context
from bot.rules.context.chart import terrains_lacked
from bot.rules.rulebook.set_aside import set_aside
from bot.rules.state import PartySettings
from bot.rules.words import listed


def lacked_words(terrains: list[str]) -> str:
    return (
        f"The map has {listed(terrains)}, which this party's rules lack, so it plays those hexes as plains. "
        "Use /party export what:rules in the party that has those house rules, and /party import here."
    )


@dataclass(frozen=True, slots=True)
class RulesAndMap:
    """A party's settings and its version of the map, from before an action."""

    settings: PartySettings
    painting: str

    @classmethod
    def of(cls, ctx: Context) -> Self:
        exploration = ctx.journey.exploration
        return cls(ctx.settings, exploration.painting if exploration else "")

    def mismatches_since(self, ctx: Context) -> list[str]:
        """Return what the action has newly put out of play. One that changed neither costs nothing."""
        was, now, found = self.settings, RulesAndMap.of(ctx), []
        rules_changed = _rules_of(was) != _rules_of(now.settings)
        if rules_changed and (keys := sorted({*set_aside(now.settings)} - {*set_aside(was)})):
            found.append(
                f"These house rules do not apply under {now.settings.rule_set}: {listed(keys, 12)}. "
                "They are kept, for a rule set that uses them."
            )
        map_in_doubt = now.painting and (rules_changed or now.painting != self.painting)
        if map_in_doubt and (lacked := terrains_lacked(ctx)):
            found.append(lacked_words(lacked))
        return found


def _rules_of(settings: PartySettings) -> tuple[object, ...]:
    return settings.house, settings.rule_set, settings.topics
