"""Whether the values in a party from a file fit together, so that the engine can trust it.

The bounds of each value by itself are declared with the state, and are checked as the file is read.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator

from bot.play.record import Schedule
from bot.play.schedule.times import LONGEST_DURATION, MOST_TIMES, SHORTEST_INTERVAL
from bot.play.schedule.zones import read_zone
from bot.rules.bounds import LATEST, MOST_DAYS, MOST_POINTS
from bot.rules.clock import DAY, NEVER
from bot.rules.context.names import is_reserved
from bot.rules.facts import SUPPLIES, Effect
from bot.rules.prompts import Check, Prompt, Stop
from bot.rules.refusal import Refusal
from bot.rules.rulebook import Rulebook, rulebook
from bot.rules.rulebook.in_use import lacking_rules
from bot.rules.rulebook.validate_tables import among
from bot.rules.rulebook.validation_errors import Path, Problem
from bot.rules.state import Body, Course, Journey, Member, Party, Pool, Route
from bot.rules.state.encounters import Encounter
from bot.rules.state.exploration import MOST_STEPS_LOST
from bot.rules.state.journey import MOST_IN_A_POOL
from bot.rules.survival.death import DeathRuling
from bot.rules.travel.hazards import ShelterRuling
from bot.rules.words import tidy_name

# The numbers that play adds to, with the most that can be stored of each.
_GROWING: dict[type, dict[str, int]] = {
    Party: dict.fromkeys(("last_member", "last_prompt"), NEVER),
    Journey: dict.fromkeys(
        ("miles", "travelled", "resting_for", "stalled", "rolled", "hazard_encounters"), NEVER
    )
    | {"now": LATEST},
    Encounter: {"rerolls": NEVER},
    Pool: {"amount": MOST_IN_A_POOL},
    Body: dict.fromkeys(("fatigue", "rounds_drowned", "clocks"), NEVER)
    | dict.fromkeys(("wounds", "subdual"), MOST_POINTS),
}


def flaws(party: Party, schedule: Schedule | None) -> list[Problem]:
    """Return what the party needs and its rules lack or, if nothing, what does not fit together."""
    return list(lacking_rules(party)) or [*_party(party, rulebook(party.settings)), *_schedule(schedule)]


def _expect(holds: object, path: Path, what: str) -> Iterator[Problem]:
    if not holds:
        yield Problem(path, f"expected {what}.")


def _reads_as_itself(read: Callable[[str], str], text: str) -> bool:
    try:
        return read(text) == text
    except Refusal:
        return False


def _is_name(text: str) -> bool:
    return _reads_as_itself(tidy_name, text)


def _room_to_grow(value: object, path: Path) -> Iterator[Problem]:
    """A number at the very top of its bounds could not be stored once play had added to it."""
    for key, most in _GROWING.get(type(value), {}).items():
        held = getattr(value, key)
        largest = max(held.values(), default=0) if isinstance(held, dict) else held
        yield from _expect(largest <= most // 2, (*path, key), f"at most {most // 2:,}")


def _party(party: Party, rules: Rulebook) -> Iterator[Problem]:
    journey, path = party.journey, ("party",)
    yield from _expect(_is_name(party.name), (*path, "name"), "a name")
    yield from _expect(len(set(party.gms)) == len(party.gms), (*path, "gms"), "each GM once")
    yield from _expect(max(party.seats, default=0) <= party.last_member, (*path, "seats"), "members' ids")
    yield from _room_to_grow(party, path)
    yield from _journey(party, journey, rules, (*path, "journey"))
    for at, member in enumerate(journey.members):
        # Only the present members' clocks run before the engine has fitted them to the rules.
        for key in ("clocks", "exposed_at"):
            for id in getattr(member.body, key):
                yield from among((*path, "journey", "members", at, "body", key), id, rules.ordeals, "ordeal")
    if earlier := journey.before_hazard:
        where = (*path, "journey", "before_hazard")
        yield from _journey(party, earlier, rules, where)
        ids = {member.id for member in journey.members}
        plausible = earlier.now <= journey.now and ids.issuperset(m.id for m in earlier.members)
        yield from _expect(
            plausible and not (earlier.waiting or earlier.before_hazard),
            where,
            "an earlier moment of this journey",
        )


def _journey(party: Party, journey: Journey, rules: Rulebook, path: Path) -> Iterator[Problem]:
    yield from _room_to_grow(journey, path)
    yield from _room_to_grow(journey.encounter, (*path, "encounter"))
    for supply in SUPPLIES:
        yield from _room_to_grow(journey.pool(supply), (*path, supply))
    yield from _members(party, journey, rules, path)
    yield from _prompts(party, journey, rules, (*path, "prompts"))
    yield from _effects(journey, (*path, "effects"))
    yield from _aids(journey, rules, path)
    now, task, route = journey.now, journey.task, journey.route
    yield from _expect(journey.watered_at <= now, (*path, "watered_at"), "a time that has passed")
    yield from _expect(journey.day_ends <= now + DAY, (*path, "day_ends"), "a time within a day")
    if task:
        yield from _expect(
            task.ends <= now + MOST_DAYS * DAY, (*path, "task", "ends"), "a time within a year"
        )
    if route and route.index < len(route.legs):
        within = route.along <= route.leg.miles
        yield from _expect(within, (*path, "route", "along"), "a distance within its leg")
    elif route:
        moving = task and task.kind not in ("camp", "scene")
        yield from _expect(route.legs and route.finished and not moving, (*path, "route", "index"), "a leg")
    if exploration := journey.exploration:
        on_a_map = exploration.discoveries.fit_a_map_with(exploration.at)
        yield from _expect(on_a_map, (*path, "exploration", "discoveries"), "hexes that fit on one map")
        lost = exploration.discoveries.straying
        near = lost is None or lost.since.distance(exploration.at) <= MOST_STEPS_LOST
        yield from _expect(near, (*path, "exploration", "discoveries", "straying"), "to start near the party")
    if route and (course := route.course):
        yield from _expect(
            _fits(course, route, journey), (*path, "route", "course"), "to fit the route's legs"
        )


def _fits(course: Course, route: Route, journey: Journey) -> bool:
    if route.index >= len(route.legs):
        return True
    within_leg = course.behind <= route.along + 1e-3 and course.next_at <= route.leg.miles + 1e-3
    return bool(journey.exploration and course.sides and within_leg)


def _effects(journey: Journey, path: Path) -> Iterator[Problem]:
    effects: list[Effect] = [*journey.effects]
    effects += [prompt.effect for prompt in journey.prompts if isinstance(prompt, ShelterRuling)]
    yield from _expect(all(e.until > journey.now for e in effects), path, "each to end in the future")
    # Speeds multiply, and their product must neither vanish nor overflow.
    speeds = [effect.speed for effect in effects] + [c.challenge.stakes.off_course for c in journey.checks]
    strength = sum(abs(math.log10(speed)) for speed in speeds if speed)
    yield from _expect(strength < 100, path, "fewer changes of speed")


def _aids(journey: Journey, rules: Rulebook, path: Path) -> Iterator[Problem]:
    for supply in SUPPLIES:
        pool = journey.pool(supply)
        ends = [lot.until for lot in pool.perishables]
        fits = pool.lasting >= 0 and ends == sorted(ends)
        yield from _expect(fits, (*path, supply, "perishables"), "parts of the amount, soonest first")
    if spoiled := journey.spoiled:
        small = max(spoiled.food, spoiled.water) <= MOST_IN_A_POOL // 4
        yield from _expect(small, (*path, "spoiled"), "less than a pool can hold")
    casters = {casting.caster for casting in journey.castings}
    yield from _expect(casters <= {m.id for m in journey.members}, (*path, "castings"), "members as casters")
    animals = {member.id for member in journey.members if member.is_animal}
    hitched = Counter(id for vehicle in journey.vehicles for id in vehicle.team)
    for at, vehicle in enumerate(journey.vehicles):
        drawn = vehicle.kind in rules.tables.vehicles
        fits = all(drawn and id in animals and hitched[id] == 1 for id in vehicle.team)
        yield from _expect(fits, (*path, "vehicles", at, "team"), "animals of its own, and none for a vessel")


def _members(party: Party, journey: Journey, rules: Rulebook, path: Path) -> Iterator[Problem]:
    ids = Counter(member.id for member in (*journey.members, *journey.departed))
    animals = {member.id for member in journey.members if member.is_animal}
    lists: dict[str, list[Member]] = {"members": journey.members, "departed": journey.departed}
    names = Counter(member.name.casefold() for member in journey.members)
    for key, members in lists.items():
        for at, member in enumerate(members):
            where, name, present = (*path, key, at), member.name, key == "members"
            own_id = ids[member.id] == 1 and member.id <= party.last_member
            yield from _expect(own_id, (*where, "id"), "an id of their own, no higher than last_member")
            shared = present and names[name.casefold()] > 1
            own_name = _is_name(name) and not shared and not is_reserved(name)
            yield from _expect(own_name, (*where, "name"), "a name of their own")
            if member.mount is not None:
                rides = present and member.mount in animals and not member.is_animal
                yield from _expect(rides, (*where, "mount"), "the id of an animal, under a person")
            yield from _body(member.body, journey.now, rules, (*where, "body"))
            if present:
                for id in member.body.conditions:
                    yield from among((*where, "body", "conditions"), id, rules.conditions, "condition")


def _body(body: Body, now: int, rules: Rulebook, path: Path) -> Iterator[Problem]:
    yield from _room_to_grow(body, path)
    scenes = [rules.the(trigger).id for trigger in ("under-water", "no-air", "cold-water")]
    for id in body.scenes:
        yield from among((*path, "scenes"), id, scenes, "scene")
    yield from _expect(body.counts.keys() <= body.clocks.keys(), (*path, "counts"), "a clock for each")
    past = all(moment <= now for moment in body.exposed_at.values())
    yield from _expect(past, (*path, "exposed_at"), "times that have passed")


def _prompts(party: Party, journey: Journey, rules: Rulebook, path: Path) -> Iterator[Problem]:
    living = {member.id for member in journey.members if not member.body.dead}
    ids = Counter(prompt.id for prompt in journey.prompts)
    questions = Counter(map(_question, journey.prompts))
    for at, prompt in enumerate(journey.prompts):
        where = (*path, at)
        own_id = ids[prompt.id] == 1 and prompt.id <= party.last_prompt
        yield from _expect(own_id, (*where, "id"), "an id of its own, no higher than last_prompt")
        if isinstance(prompt, Stop | ShelterRuling):
            yield from _expect(not prompt.member, (*where, "member"), "0, for the whole party")
        elif prompt.member or isinstance(prompt, Check | DeathRuling):
            yield from _expect(prompt.member in living, (*where, "member"), "the id of a living member")
        if isinstance(prompt, Check):
            for condition in prompt.challenge.stakes.conditions:
                yield from among((*where, "challenge"), condition.id, rules.conditions, "condition")
        else:
            yield from _expect(questions[_question(prompt)] == 1, where, "to be asked only once")
        if isinstance(prompt, ShelterRuling):
            yield from among((*where, "effect", "wind"), prompt.effect.wind, rules.tables.winds, "wind")


def _question(prompt: Prompt) -> tuple[str, int]:
    return prompt.tag, prompt.member


def _schedule(schedule: Schedule | None) -> Iterator[Problem]:
    if schedule is None:
        return
    timetable, path = schedule.timetable, ("schedule", "timetable")
    known = _reads_as_itself(read_zone, timetable.zone)
    yield from _expect(known, (*path, "zone"), "a time zone such as Europe/London")
    yield from _expect(len(timetable.times) <= MOST_TIMES, (*path, "times"), f"at most {MOST_TIMES} entries")
    yield from _expect(len(timetable.days) <= 7, (*path, "days"), "at most 7 entries")
    yield from _expect(0 <= timetable.anchor <= 2**33, (*path, "anchor"), "a real time")
    if timetable.every is not None:
        possible = SHORTEST_INTERVAL <= timetable.every * 60 <= LONGEST_DURATION
        yield from _expect(possible, (*path, "every"), "an interval that /travel schedule allows")
