"""The shape of the rule tables, with the bounds that keep any house rule playable."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from bot.rules.bounds import MOST_SPELLS
from bot.rules.rulebook.schema.aids import LandVehicle, Loads, Spell
from bot.rules.rulebook.schema.creatures import Edition, Foraging, Protection, Race, Round, Supplies, Tag
from bot.rules.rulebook.schema.harm import ConditionRule, Ordeals, Recovery
from bot.rules.rulebook.schema.hazards import Hazard
from bot.rules.rulebook.schema.row import TableRow
from bot.rules.rulebook.schema.rule_sets import RuleSet
from bot.rules.rulebook.schema.travel import (
    AirRank,
    Climate,
    Terrain,
    Travel,
    Vessel,
    WaterRank,
    WeatherRule,
    Wind,
)
from bot.rules.rulebook.values import NUMBER, Id, Quantity

_SIZES = "SIZES multiply a Medium member's food and water."


@dataclass(frozen=True, slots=True)
class Tables(TableRow):
    travel: Travel
    vessels: Annotated[dict[Id, Vessel], Field(max_length=20)]
    winds: Annotated[dict[Id, Wind], Field(max_length=20)]
    terrains: Annotated[dict[Id, Terrain], Field(max_length=102)]
    ordeals: Ordeals
    rule_sets: Annotated[dict[Id, RuleSet], Field(max_length=12)]
    conditions: Annotated[dict[Id, ConditionRule], Field(max_length=20)]
    recovery: Recovery
    rounds: Annotated[dict[Annotated[int, Field(ge=1, le=600), NUMBER], Round], Field(max_length=20)]
    editions: Annotated[dict[Id, Edition], Field(max_length=20)]
    air: Annotated[tuple[AirRank, ...], Field(min_length=1, max_length=20)]
    water: Annotated[tuple[WaterRank, ...], Field(max_length=20)]
    weather: WeatherRule
    climates: Annotated[dict[Id, Climate], Field(max_length=50)]
    supplies: Supplies
    foraging: Foraging
    sizes: Annotated[dict[Id, Quantity], Field(max_length=20, description=_SIZES)]
    protection: Protection
    gear: Annotated[dict[Id, Tag], Field(max_length=110)]
    traits: Annotated[dict[Id, Tag], Field(max_length=150)]
    races: Annotated[dict[Id, Race], Field(max_length=300)]
    spells: Annotated[dict[Id, Spell], Field(max_length=MOST_SPELLS)]
    loads: Loads
    vehicles: Annotated[dict[Id, LandVehicle], Field(max_length=20)]
    hazards: Annotated[tuple[Hazard, ...], Field(min_length=1, max_length=100)]
