"""The environment roll, and the hazards that it brings."""

from dataclasses import dataclass, replace

from bot.rules.clock import day_of
from bot.rules.context import Context
from bot.rules.context.surroundings import Surroundings, is_guided, surroundings
from bot.rules.context.weather import extremes_on, sky_at
from bot.rules.events.journey import EnvironmentRolled, HazardStruck, Occurred
from bot.rules.facts import Cause, Effect
from bot.rules.prompts import Ruling
from bot.rules.rulebook import Rulebook
from bot.rules.rulebook.schema.hazards import Hazard, Lasting
from bot.rules.state import HAZARDS_REMEMBERED, copy_of
from bot.rules.survival import checks
from bot.rules.survival.exposure import air_ordeal_here
from bot.rules.travel.courses.straying import lose_bearings
from bot.rules.travel.encounters.meeting import meet_by_hazard
from bot.rules.travel.hazard_cases import Wording, fitted, is_harsh


@dataclass(slots=True, kw_only=True)
class ShelterRuling(Ruling):
    """Press on through a hazard's heat or cold, or shelter from it and lose those hours."""

    tag, choices, unattended = "shelter", ("shelter", "press-on"), "shelter"

    effect: Effect

    def refusal(self, ctx: Context) -> str:
        return "A GM must first choose between pressing on and sheltering, on the card or in /party status."

    def settle(self, ctx: Context, choice: str) -> None:
        ctx.journey.effects.append(replace(self.effect, sheltered=choice == "shelter"))
        ctx.emit(Occurred("sheltered" if choice == "shelter" else "pressed-on"))


def roll_environment(ctx: Context) -> None:
    """Roll the d10, and on a 1 the hazard."""
    journey = ctx.journey
    journey.roll_due = False
    if ctx.calm:
        return
    travel = ctx.rules.tables.travel
    (face,) = ctx.faces(0, "environment", 1, travel.environment_die)
    ctx.emit(
        EnvironmentRolled(
            journey.now, travel.environment_die, face, face <= travel.hazard_on, travel.hazard_on
        )
    )
    if face <= travel.hazard_on:
        strike(ctx)


def strike(ctx: Context, forced: int | None = None) -> None:
    """Bring on a hazard: the one that the GM chose, or else the one that the die gives."""
    journey, table = ctx.journey, ctx.rules.tables.hazards
    face = forced or ctx.faces(0, "hazard", 1, len(table))[0]
    if not ctx.imagined:
        journey.before_hazard = copy_of(replace(journey, before_hazard=None, route=None))
        journey.before_hazard.route = journey.route and replace(journey.route)  # its legs will not change
    hazard, here = table[face - 1], surroundings(ctx)
    effect = _effect_of(ctx, hazard, here)
    strays = bool(effect and hazard.lasting and hazard.lasting.strays and journey.course and not ctx.imagined)
    told = fitted(ctx, face, effect)
    if told.name != hazard.name:
        hazard = replace(hazard, name=told.name)
        if effect:
            effect.cause = Cause(hazard.threat, hazard.name)
    ctx.emit(struck := _struck(ctx, face, bool(forced), told, effect))
    checks.end_quiet_days(ctx)
    if (route := journey.route) and not ctx.imagined:  # they are kept only for its picture
        route.hazards = [*route.hazards, (route.miles_done, hazard.name)][-HAZARDS_REMEMBERED:]
    if strays:
        struck.effect = None
        lose_bearings(ctx)
    elif effect:
        _begin(ctx, effect, here)
    if hazard.encounter:
        meet_by_hazard(ctx, fauna=hazard.suggests_creatures, suggested=told.creatures)
    checks.ask_for_hazard(ctx, hazard)


def _struck(ctx: Context, face: int, forced: bool, told: Wording, effect: Effect | None) -> HazardStruck:
    tables = ctx.rules.tables
    event = HazardStruck(ctx.journey.now, len(tables.hazards), face, told.name, told.text, forced, effect)
    event.guided = tables.hazards[face - 1].lasting is not None and effect is None
    if not tables.hazards[face - 1].encounter:  # or else they are for the GM alone
        event.creatures = told.creatures
    if effect and effect.temperature is not None:
        event.rank = ctx.rules.rank(effect.temperature).name
    if effect and effect.wind:
        event.wind = tables.winds[effect.wind].name
    return event


def _effect_of(ctx: Context, hazard: Hazard, here: Surroundings) -> Effect | None:
    lasting = hazard.lasting
    if lasting is None or (lasting.unless_guided and is_guided(ctx, ctx.journey.ground)):
        return None
    effect = Effect(
        Cause(hazard.threat, hazard.name),
        ctx.journey.now + (lasting.time or ctx.journey.period_left or ctx.period),
        lasting.speed,
        lasting.fog,
        None if here.terrain.place == "underground" else lasting.wind,
        barren=lasting.barren,
        survival=lasting.survival,
    )
    if (degrees := _temperature(ctx.rules, lasting, here)) is not None:
        effect.warms = ctx.rules.rank(degrees).danger > 0
        effect.temperature = (
            _in_season(ctx, here.temperature, degrees, effect.warms) if lasting.in_season else degrees
        )
    return effect


def _in_season(ctx: Context, now: int, wanted: int, warms: bool) -> int:
    """Return a temperature that is far enough from the present one to be felt, if the date can bring it."""
    coldest, hottest = extremes_on(ctx.party, ctx.rules)
    least = ctx.rules.tables.weather.least_shift
    if warms:
        return max(now, min(max(wanted, now + least), hottest))
    return min(now, max(min(wanted, now - least), coldest))


def _temperature(rules: Rulebook, lasting: Lasting, here: Surroundings) -> int | None:
    """Return the mildest temperature of the rank that a hazard brings."""
    if not (lasting.shift or lasting.danger):
        return None
    air = rules.tables.air
    edges = {rank.danger: rank.up_to for rank in air if rank.danger < 0}
    edges |= {rank.danger: air[index - 1].up_to + 1 for index, rank in enumerate(air) if rank.danger > 0}
    if not lasting.shift:
        return edges.get(lasting.danger)
    if danger := here.rank.danger:
        return edges.get(danger + (1 if danger > 0 else -1), here.temperature)
    return min(edges.values(), key=lambda edge: abs(edge - here.temperature), default=None)


def _begin(ctx: Context, effect: Effect, here: Surroundings) -> None:
    journey = ctx.journey
    if effect.temperature is not None and is_harsh(ctx, effect):
        rank = ctx.rules.rank(effect.temperature)
        if effect.warms:
            journey.hot_day = day_of(journey.now)
        ordeal = air_ordeal_here(ctx, rank, sky_at(here.sky, effect.temperature))
        if ordeal and ctx.living.open_to(ordeal.id):
            ctx.ask(ShelterRuling(effect=effect))
            return
    journey.effects.append(effect)
