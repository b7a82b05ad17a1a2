"""The party of format 1: first its values, and then what takes its rules to work out."""

from typing import Any

from bot.play.upgrade.format_1 import shapes
from bot.play.upgrade.format_1.house import UNNAMED, is_invisible, visible
from bot.play.upgrade.format_1.journal import FIXED_CAUSES
from bot.play.upgrade.format_1.prompts import effect_of, finish_effect, hazard_named, prompts_of
from bot.play.upgrade.reading import as_json, read_as
from bot.rules import bounds
from bot.rules.context import Context
from bot.rules.context.weather import climate_of
from bot.rules.dice import KeyedDice
from bot.rules.engine import publish_outlook
from bot.rules.facts import Cause
from bot.rules.rulebook import SICK, TOPICS, Rulebook
from bot.rules.rulebook.schema.creatures import Race
from bot.rules.rulebook.validation_errors import Path
from bot.rules.state import Party
from bot.rules.survival.ordeals import set_clock

_EFFORTS = ("march", "hustle")


def _without(value: object, *keys: str) -> dict[str, Any]:
    return {key: entry for key, entry in as_json(value).items() if key not in keys}


def party_of(old: shapes.Party) -> Party:
    """Return the party within today's bounds, but without what `finish` adds."""
    party = _without(old, "story") | {
        "name": visible(old.name),
        "seed": old.seed,
        "journey": _journey(old.journey),
        "settings": _settings(old.settings),
    }
    return read_as(Party, party, ("party",))


def _settings(old: shapes.Settings) -> dict[str, Any]:
    topics = {topic: "simple" for topic in TOPICS if topic in old.simple}
    all_simple = len(topics) == len(TOPICS)
    return _without(old, "simple", "calendar") | {
        "season_day": old.calendar,
        "rule_set": "simple" if all_simple else "gritty",
        "topics": {} if all_simple else topics,
        # An edited export could hold more of these than the command allows.
        "push_hours": min(old.push_hours, bounds.PUSH_HOURS.most),
        "forage_below": min(old.forage_below, bounds.DAYS_OF_SUPPLIES.most),
        "ration_below": min(old.ration_below, bounds.DAYS_OF_SUPPLIES.most),
    }


def _journey(old: shapes.Journey) -> dict[str, Any]:
    names = {member.name.casefold() for member in old.members}
    return _without(old, "halted", "covered", "checks", "dying", "shelter_offer", "halt", "short_day") | {
        "members": [_member(member, old.now, names) for member in old.members],
        "effects": [effect_of(effect) for effect in old.effects],
        "resting_for": old.halted,
        "rolled_once": old.covered,
        "before_hazard": old.before_hazard and _journey(old.before_hazard),
    }


def _member(old: shapes.Member, now: int, taken: set[str]) -> dict[str, Any]:
    name, number = old.name, old.id
    if is_invisible(name):
        while (name := f"{UNNAMED} {number}").casefold() in taken:
            number += 1
        taken.add(name.casefold())
    body = _without(old.body, "sick_until", "cause", "spared") | {
        "conditions": {SICK: old.body.sick_until} if old.body.sick_until > now else {},
        "suspended": [old.body.spared] if old.body.spared else [],
    }
    return as_json(old) | {"name": name, "tags": list(dict.fromkeys(old.tags)), "body": body}


def finish(party: Party, old: shapes.Party) -> None:
    """Add what format 1 worked out only when it was needed, or knew only by name."""
    ctx, journey = Context(party, KeyedDice(party.seed)), party.journey
    with ctx.editing():
        if journey.before_hazard and old.journey.before_hazard:
            party.journey = journey.before_hazard
            _finish_journey(ctx, old.journey.before_hazard, ("party", "journey", "before_hazard"))
            party.journey = journey
        _finish_journey(ctx, old.journey, ("party", "journey"))
    party.settings.climate_by_terrain = _expects_another_climate(ctx)
    publish_outlook(ctx)


def _expects_another_climate(ctx: Context) -> bool:
    """In format 1 each terrain brought its own climate. A route that was laid then still does."""
    route, terrains = ctx.journey.route_ahead, ctx.rules.tables.terrains
    if ctx.settings.climate or route is None:
        return False
    ahead = {terrains[leg.ground.terrain].climate for leg in route.legs_left}
    return bool(ahead - {None, climate_of(ctx.party)})


def _finish_journey(ctx: Context, old: shapes.Journey, path: Path) -> None:
    journey, rules = ctx.journey, ctx.rules
    journey.climate = ctx.settings.climate or rules.tables.terrains[journey.ground.terrain].climate
    for member, was in zip(journey.members, old.members, strict=True):
        if member.is_animal and (race := _race_spelt_rightly(rules, member.race)):
            diet = {trait for trait in race.traits if rules.tags[trait].cannot_graze}  # format 1 had none
            member.tags += tuple(sorted(diet.difference(member.tags)))
        member.body.last_harm = _last_harm(rules, was.body) if was.body.cause else None
        for id in member.body.clocks.keys() & rules.ordeals.keys():
            set_clock(member, rules.ordeals[id], member.body.clocks[id])
    for effect in journey.effects:
        finish_effect(rules, effect)
    for prompt in prompts_of(ctx, old, path):
        ctx.ask(prompt)


def _race_spelt_rightly(rules: Rulebook, typed: str) -> Race | None:
    """Format 1 corrected no spelling, so a misspelt race was not known to it."""
    return None if rules.race_names.read(typed).corrected else rules.race(typed)


def _last_harm(rules: Rulebook, body: shapes.Body) -> Cause:
    """Of several ordeals with the name, prefer the one that sparing the member would have suspended."""
    ids = [*(id for id in body.clocks if id not in _EFFORTS), *rules.ordeals]
    causes = [rules.ordeals[id].cause for id in ids if id in rules.ordeals]
    name = visible(body.cause)
    ordeal = next((cause for cause in causes if cause.name == name), None)
    return ordeal or FIXED_CAUSES.get(name) or hazard_named(rules, name)
