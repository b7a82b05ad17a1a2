"""The rows of the tables that a party refers to, and so cannot do without."""

from collections.abc import Iterator

from bot.rules.rulebook.loading import tables_with
from bot.rules.rulebook.schema import Tables
from bot.rules.rulebook.validation_errors import Problem
from bot.rules.state import Journey, Party


def _in_use(party: Party, journey: Journey) -> set[tuple[str, str]]:
    """Return the table and id of each row that a party refers to. "tags" stands for gear and traits."""
    settings = party.settings
    grounds = [journey.ground, *(leg.ground for leg in (journey.route.legs if journey.route else ()))]
    grounds += [journey.exploration.ground] if journey.exploration else []
    used = {("terrains", ground.terrain) for ground in grounds}
    if journey.route and journey.route.course:
        used.add(("terrains", journey.route.course.guess))
    used |= {("winds", effect.wind) for effect in journey.effects if effect.wind}
    used |= {("winds", pin.wind) for pin in party.pins.values() if pin.wind}
    used |= {("sizes", member.size) for member in journey.members}
    used |= {("tags", tag) for member in journey.members for tag in member.tags}
    used |= {("spells", casting.spell) for casting in journey.castings}
    used |= {("vehicles", vehicle.kind) for vehicle in journey.vehicles}
    used |= {("rule_sets", id) for id in (settings.rule_set, *settings.topics.values())}
    used |= {("editions", settings.edition), ("vessels", settings.vessel)}
    return used | {("climates", id) for id in (settings.climate, journey.climate) if id}


def lacking(tables: Tables, party: Party, journey: Journey) -> Iterator[Problem]:
    """Yield each row that the party refers to and the tables do not have."""
    joined = {"tags": {*tables.gear, *tables.traits}, "vehicles": {*tables.vehicles, *tables.vessels}}
    for table, id in sorted(_in_use(party, journey)):
        if id not in (joined.get(table) or getattr(tables, table)):
            path = {"tags": ("gear or traits", id), "rule_sets": (id,)}.get(table, (table, id))
            yield Problem(path, "the party uses this, so the rules must have it.")


def lacking_rules(party: Party) -> Iterator[Problem]:
    """Yield what a party from a file refers to and its own rules do not have."""
    tables, rounds = tables_with(party.settings.house), tables_with("").rounds
    if party.settings.round not in (None, *rounds):
        yield Problem(("party", "settings", "round"), f"expected one of {[*rounds]}.")
    for journey in filter(None, (party.journey, party.journey.before_hazard)):
        yield from lacking(tables, party, journey)
