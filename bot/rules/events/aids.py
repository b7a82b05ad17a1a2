"""Events of spells, supplies that do not keep, and vehicles."""

from dataclasses import dataclass, field
from typing import Literal

from bot.rules.events import Event, MemberEvent


@dataclass(slots=True)
class SpellCast(MemberEvent):
    """By an order. The later castings of a daily spell are not told."""

    tag = "spell-cast"
    spell: str
    daily: bool = False
    food: float = 0
    water: float = 0
    food_keeps: int = 0  # seconds, or 0 for ever
    spare_water: float = 0  # that the skins have no room for
    shelters: int = 0
    feeds: float = 0  # members of any size, whose day's food is in `food`


@dataclass(slots=True)
class SpellStopped(MemberEvent):
    tag = "spell-stopped"
    spell: str


@dataclass(slots=True)
class SpellRuled(Event):
    tag = "spell-ruled"
    spell: str
    forbidden: bool


@dataclass(slots=True)
class SuppliesSaved(Event):
    """From spoiling."""

    tag = "supplies-saved"
    by: str
    food: float
    water: float


@dataclass(slots=True)
class FoodLapsed(Event):
    tag = "food-lapsed"
    food: float


@dataclass(slots=True)
class RainCaught(Event):
    tag = "rain-caught"
    water: float


@dataclass(slots=True)
class VehiclesChanged(Event):
    """`counts` has how many of each kind, and `mph` is the party's speed on water if a vessel changed."""

    tag = "vehicles-changed"
    how: Literal["added", "removed", "left-behind"]
    counts: dict[str, int] = field(default_factory=dict)
    vessel: str = ""
    mph: float = 0


@dataclass(slots=True)
class HaltedForVehicles(Event):
    tag = "halted-for-vehicles"


@dataclass(slots=True)
class Hitched(MemberEvent):
    tag = "hitched"
    vehicle: str


@dataclass(slots=True)
class Boarded(MemberEvent):
    tag = "boarded"
    vehicle: str
