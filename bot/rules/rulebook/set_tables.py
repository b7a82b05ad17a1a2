"""What a rule set changes in the tables that every set shares."""

from collections.abc import Mapping
from dataclasses import replace

from bot.rules.rulebook.schema import Tables
from bot.rules.rulebook.schema.creatures import Race, Tag
from bot.rules.rulebook.schema.harm import OrdealRule
from bot.rules.rulebook.schema.rule_sets import RuleSet, Species
from bot.rules.rulebook.schema.travel import AirRank


def tables_under(
    tables: Tables, own: RuleSet, exposure: RuleSet, ordeals: Mapping[str, OrdealRule]
) -> Tables:
    """Return the tables for a party with its `own` set, the set for `exposure`, and these ordeals."""
    species = {id: _changed(tables.races.get(id, Race()), change) for id, change in own.species.items()}
    return replace(
        tables,
        races=tables.races | species,
        supplies=replace(tables.supplies, hot_water=own.hot_water or tables.supplies.hot_water),
        air=_with_severe_heat_from(tables.air, exposure.severe_heat_from),
        gear=_passing(tables.gear, ordeals),
        traits=_passing(tables.traits, ordeals),
    )


def _changed(race: Race, change: Species) -> Race:
    if change.speed:
        race = replace(race, speed=change.speed, edition_speed={})
    if change.load is not None:
        race = replace(race, load=change.load)
    return race if change.traits is None else replace(race, traits=change.traits)


def _with_severe_heat_from(air: tuple[AirRank, ...], degrees: int | None) -> tuple[AirRank, ...]:
    """Move the top of the first rank of heat, if the ranks on either side of it leave room."""
    for at in range(1, len(air) - 1):
        if degrees and air[at].danger == 1 and air[at - 1].up_to < degrees - 1 < air[at + 1].up_to:
            return (*air[:at], replace(air[at], up_to=degrees - 1), *air[at + 1 :])
    return air


def _passing(tags: Mapping[str, Tag], ordeals: Mapping[str, OrdealRule]) -> dict[str, Tag]:
    """Have each tag negate the ordeals that it passes, in place of easing or halving them."""
    found = dict(tags)
    for threat, rule in ordeals.items():
        for id in found.keys() & rule.passed_by:
            tag = found[id]
            found[id] = replace(
                tag,
                negates=(*tag.negates, threat),
                eases=tuple(other for other in tag.eases if other != threat),
                halves=tuple(other for other in tag.halves if other != threat),
            )
    return found
