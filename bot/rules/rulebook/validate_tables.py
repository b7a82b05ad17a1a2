"""Whether rule tables agree with each other."""

from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from typing import get_args

from bot.rules.clock import DAY
from bot.rules.facts import RollKind
from bot.rules.rulebook import SICK
from bot.rules.rulebook.loading import tables_with
from bot.rules.rulebook.schema import Tables
from bot.rules.rulebook.schema.harm import Failure, OrdealRule, Scene, Trigger
from bot.rules.rulebook.validation_errors import Path, Problem, unknown
from bot.rules.state import Sky

SLOWEST_EFFECT = 0.1
PLACES = ("land", "underground", "water")
# What gear can guard against, besides the ordeals and the threats that hazards name.
OTHER_THREATS = ("fall", "foraging", "injury", "navigation", "capsize", "hunt", "gather", "water")
# The triggers that any number of ordeals may have. Each of the others belongs to one standard ordeal.
OPEN_TRIGGERS: tuple[Trigger, ...] = ("walking", "hustling", "terrain")
# The keys that the engine honours only under some triggers.
_ONLY_DURING: dict[str, tuple[Trigger, ...]] = {
    "each_round": ("under-water", "no-air"),
    "drowns": ("under-water", "no-air"),
    "gasps": ("under-water", "no-air"),
    "lifts": ("under-water", "no-air"),
    "up_to": ("cold-water",),
    "only_without_water": ("heat",),
    "short_rations": ("no-food", "no-water"),
    "paced": ("heat", "cold", "cold-water"),
    "first_rank_only_in": ("heat", "cold"),
    "terrains": ("terrain",),
}


def among(path: Path, value: str | None, known: Collection[str], kind: str) -> Iterator[Problem]:
    """Yield a fault if a value names something that is not known."""
    if value is not None and value not in known:
        yield unknown(path, value, known, kind)


def _all_among(path: Path, values: Iterable[str], known: Collection[str], kind: str) -> Iterator[Problem]:
    for value in values:
        yield from among(path, value, known, kind)


def contradictions(tables: Tables) -> Iterator[Problem]:
    """Yield what is wrong between values that are each within their own bounds."""
    for check in (_travel, _temperatures, _rule_sets, _ordeals, _creatures, _aids, _vehicles, _hazards):
        yield from check(tables)


def _travel(tables: Tables) -> Iterator[Problem]:
    travel, standard = tables.travel, tables_with("")
    if travel.walking_day + travel.sleep > DAY:
        yield Problem(("travel", "walking_day"), "expected this and travel.sleep to fit into 24 hours.")
    if travel.hazard_on > travel.environment_die:
        yield Problem(("travel", "hazard_on"), f"expected at most the die's {travel.environment_die} faces.")
    for key in ("on_land", "at_sea"):
        if (total := sum(getattr(wind, key) for wind in tables.winds.values())) > 100:
            yield Problem(("winds",), f"expected {key} to add up to at most 100, but it comes to {total}.")
    for id, terrain in tables.terrains.items():
        yield from among(("terrains", id, "climate"), terrain.climate, tables.climates, "climate")
    if tables.terrains["road"].place == "water":
        yield Problem(
            ("terrains", "road", "place"), "expected a place on foot, since roads cross other land."
        )
    for id, edition in tables.editions.items():  # commands offer a fixed choice of them
        yield from among(("editions", id), id, standard.editions, "edition")
        rounds = [str(seconds) for seconds in tables.rounds]
        yield from among(("editions", id, "round"), str(edition.round), rounds, "row of [rounds]")


def _temperatures(tables: Tables) -> Iterator[Problem]:
    for key, tops in (("air", [r.up_to for r in tables.air]), ("water", [r.up_to for r in tables.water])):
        for at, (colder, top) in enumerate(pairwise(tops), 1):
            if top <= colder:
                yield Problem((key, at, "up_to"), f"expected more than the row before, which has {colder}.")
    for at, (before, rank) in enumerate(pairwise(tables.air), 1):
        if rank.danger < before.danger or rank.danger == before.danger != 0:
            yield Problem(
                ("air", at, "danger"), f"expected more than the row before, which has {before.danger}."
            )
    if all(rank.danger for rank in tables.air):
        yield Problem(("air",), "expected at least one safe rank, with a danger of 0.")
    for at, (earlier, watch) in enumerate(pairwise(tables.weather.watches), 1):
        if watch.hour <= earlier.hour:
            yield Problem(("weather", "watches", at, "hour"), f"expected an hour after {earlier.hour}.")


def _rule_sets(tables: Tables) -> Iterator[Problem]:
    for name, rule_set in tables.rule_sets.items():
        path = ("rule_sets", name)
        yield from among((*path, "edition"), rule_set.edition, tables.editions, "edition")
        yield from _all_among((*path, "needs"), rule_set.needs, tables.sizes, "size")
        for id, species in rule_set.species.items():
            yield from _all_among(
                (*path, "species", id), species.traits or (), tables.traits | tables.gear, "trait"
            )


def every_ordeal(tables: Tables) -> Iterator[tuple[Path, str, OrdealRule]]:
    """Yield each ordeal of each rule set, and the shared ones, with the path to it."""
    for id, rule in tables.ordeals.items():
        yield ("ordeals", id), id, rule
    for name, rule_set in tables.rule_sets.items():
        for id, rule in rule_set.ordeals.items():
            yield ("rule_sets", name, "ordeals", id), id, rule


def _ordeals(tables: Tables) -> Iterator[Problem]:
    standard = {id: rule for _, id, rule in every_ordeal(tables_with(""))}
    for name, rule_set in tables.rule_sets.items():
        for id in sorted(standard.keys() - tables.ordeals.keys() - rule_set.ordeals.keys()):
            yield Problem(("rule_sets", name, "ordeals", id), "every rule set needs this ordeal.")
    for path, id, rule in every_ordeal(tables):
        if usual := standard.get(id):
            for key in ("during", "topic"):
                if getattr(rule, key) != getattr(usual, key):
                    yield Problem((*path, key), "a standard ordeal keeps this as it is.")
        elif rule.during not in OPEN_TRIGGERS:
            yield Problem((*path, "during"), f"expected {' or '.join(OPEN_TRIGGERS)} in a new ordeal.")
        yield from _ordeal(tables, path, rule)


def _ordeal(tables: Tables, path: Path, rule: OrdealRule) -> Iterator[Problem]:
    for key, triggers in _ONLY_DURING.items():
        if getattr(rule, key) and rule.during not in triggers:
            yield Problem((*path, key), f"expected only in an ordeal during {' or '.join(triggers)}.")
    if rule.during == "terrain" and not rule.terrains:
        yield Problem((*path, "terrains"), "expected the terrains in which this ordeal applies.")
    if rule.during in get_args(Scene) and (rule.submerge or rule.suffocate):
        yield Problem(path, "expected neither submerge nor suffocate, since it is already such a scene.")
    for key in ("passed_by", "hindered_by"):
        yield from _all_among((*path, key), getattr(rule, key), tables.gear | tables.traits, "gear or trait")
    yield from _all_among((*path, "terrains"), rule.terrains, tables.terrains, "terrain")
    known = (*tables.terrains, *get_args(Sky))
    yield from _all_among(
        (*path, "first_rank_only_in"), rule.first_rank_only_in or (), known, "terrain or sky"
    )
    yield from among((*path, "condition"), rule.condition, (SICK, *tables.conditions), "condition")


def _threats(tables: Tables) -> Collection[str]:
    # The standard gear names the standard hazards' threats, whichever hazards are in force.
    hazards = [hazard.threat for hazard in (*tables.hazards, *tables_with("").hazards)]
    return dict.fromkeys([*(id for _, id, _ in every_ordeal(tables)), *OTHER_THREATS, *hazards])


def _aids(tables: Tables) -> Iterator[Problem]:
    rolls = dict.fromkeys([*get_args(RollKind), *_threats(tables)])
    for section in ("gear", "traits", "spells"):
        for id, aid in getattr(tables, section).items():
            for key in ("speed", "at_home_in"):
                yield from _all_among((section, id, key), getattr(aid, key), tables.terrains, "terrain")
            for key in ("bonus", "advantage"):
                yield from _all_among((section, id, key), getattr(aid, key), rolls, "roll")


def _vehicles(tables: Tables) -> Iterator[Problem]:
    for id, vehicle in tables.vehicles.items():
        for key in ("speed", "terrains"):
            yield from _all_among(("vehicles", id, key), getattr(vehicle, key), tables.terrains, "terrain")
        if team := vehicle.comes_with:
            animals = [race for race, row in tables.races.items() if row.animal]
            yield from among(("vehicles", id, "comes_with", "race"), team.race, animals, "animal")
        if id in tables.vessels:
            yield Problem(("vehicles", id), "expected an id that no vessel has.")


def _creatures(tables: Tables) -> Iterator[Problem]:
    threats = _threats(tables)
    for section, tags in (("gear", tables.gear), ("traits", tables.traits)):
        for id, tag in tags.items():
            for key in ("negates", "eases", "halves"):
                yield from _all_among((section, id, key), getattr(tag, key), threats, "threat")
    for id in sorted(tables.gear.keys() & tables.traits.keys()):
        yield Problem(("gear", id), "expected an id that no trait has.")
    for id, race in tables.races.items():
        yield from among(("races", id, "size"), race.size, tables.sizes, "size")
        yield from _all_among(("races", id, "traits"), race.traits, tables.traits | tables.gear, "trait")
        yield from _all_among(("races", id, "edition_speed"), race.edition_speed, tables.editions, "edition")


def _hazards(tables: Tables) -> Iterator[Problem]:
    places = (*PLACES, *tables.terrains)
    for at, hazard in enumerate(tables.hazards):
        yield from _all_among(("hazards", at, "text"), hazard.text, places, "place or terrain")
        for number, case in enumerate(hazard.cases):
            yield from _all_among(
                ("hazards", at, "cases", number, "where"), case.where, places, "place or terrain"
            )
        if hazard.who is None and hazard.failure != Failure():
            yield Problem(
                ("hazards", at, "who"), 'expected "each", "one" or "navigator" to roll for its failure.'
            )
        condition = hazard.failure.condition
        yield from among(
            ("hazards", at, "failure", "condition"), condition, (SICK, *tables.conditions), "condition"
        )
        if lasting := hazard.lasting:
            path = ("hazards", at, "lasting")
            yield from among((*path, "wind"), lasting.wind, tables.winds, "wind")
            if lasting.danger not in {rank.danger for rank in tables.air} | {0}:
                yield Problem(
                    (*path, "danger"), f"expected a danger that a rank of air has, not {lasting.danger}."
                )
            if 0 < lasting.speed < SLOWEST_EFFECT:
                yield Problem((*path, "speed"), f"expected 0, or at least {SLOWEST_EFFECT}.")
