"""Fitting a hazard's name, wording and creatures to the place, the season and the road."""

from functools import lru_cache
from typing import NamedTuple

from bot.rules.context import Context
from bot.rules.context.weather import FREEZING, climate_of
from bot.rules.facts import Effect
from bot.rules.rulebook import Rulebook
from bot.rules.rulebook.loading import tables_with
from bot.rules.rulebook.schema.hazards import Circumstance

TOO_COLD_FOR_INSECTS = 50  # a mean below this, in °F


class Wording(NamedTuple):
    name: str
    text: str
    creatures: str


def fitted(ctx: Context, face: int, effect: Effect | None) -> Wording:
    """Return the name, the text and the creatures of the hazard on a face of the die, for here and now."""
    holds = frozenset(circumstances(ctx, effect))
    return _wording(ctx.rules, face, ctx.journey.ground.terrain, holds)


@lru_cache(maxsize=4096)
def _wording(rules: Rulebook, face: int, id: str, holds: frozenset[Circumstance]) -> Wording:
    hazard, terrain = rules.tables.hazards[face - 1], rules.tables.terrains[id]
    cases = [
        case
        for case in hazard.cases
        if holds.issuperset(case.when) and (not case.where or id in case.where or terrain.place in case.where)
    ]
    texts = [*(case.text for case in cases), *map(hazard.text.get, (id, terrain.place, "land"))]
    creatures, standard = terrain.creatures, tables_with("").terrains.get(id)
    if standard is None or standard.creatures == creatures:  # a GM's change to a list holds all year
        creatures = next((case.creatures for case in cases if case.creatures), creatures)
    return Wording(
        name=next((case.name for case in cases if case.name), hazard.name),
        text=next(filter(None, texts), ""),
        creatures=creatures if hazard.suggests_creatures else "",
    )


def circumstances(ctx: Context, effect: Effect | None = None) -> set[Circumstance]:
    rules, ground, weather = ctx.rules, ctx.journey.ground, ctx.weather
    found: dict[Circumstance, bool] = {
        "road": ground.road or ground.terrain == "road",
        "frozen": weather.frozen,
        "cold": weather.mean < TOO_COLD_FOR_INSECTS,
        "cold-winters": rules.tables.climates[climate_of(ctx.party)].winter < TOO_COLD_FOR_INSECTS,
    }
    if effect and effect.temperature is not None:
        found["warming"] = effect.warms
        found["harmless"] = not is_harsh(ctx, effect)
        found["freezing"] = effect.temperature <= FREEZING
    return {circumstance for circumstance, holds in found.items() if holds}


def is_harsh(ctx: Context, effect: Effect) -> bool:
    """Return whether a hazard brings harmful air. A thaw that leaves the air cold is not to blame for it."""
    danger = 0 if effect.temperature is None else ctx.rules.rank(effect.temperature).danger
    return danger > 0 if effect.warms else danger < 0
