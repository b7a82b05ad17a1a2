"""The rows for what helps a party along: spells, vehicles, and the keys that gear shares with spells."""

from dataclasses import dataclass, field, fields
from typing import Annotated

from pydantic import Field

from bot.rules.bounds import MOST_SPELL_LEVEL
from bot.rules.rulebook.schema.row import TableRow
from bot.rules.rulebook.values import (
    NUMBER,
    Count,
    Factor,
    Id,
    Ids,
    Name,
    Names,
    Percent,
    Quantity,
    RollModifier,
    time_within,
)

Pounds = Annotated[float, Field(ge=0, le=1_000_000), NUMBER]
Speeds = Annotated[dict[Id, Factor], Field(max_length=100)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Aid(TableRow):
    """What a spell, a piece of gear or a trait does for the journey."""

    name: Name
    aliases: Names = ()
    food: Quantity = 0
    water: Quantity = 0
    feeds: Quantity = 0
    waters: Quantity = 0
    any_size: bool = False
    keeps: Annotated[int, *time_within("1h", "30d")] | None = None
    from_the_land: bool = False
    rain_water: Quantity = 0
    purifies: bool = False
    shelters: Percent = 0
    speed: Speeds = field(default_factory=dict, hash=False)
    at_home_in: Ids = ()
    bonus: Annotated[dict[Id, RollModifier], Field(max_length=30)] = field(default_factory=dict, hash=False)
    advantage: Ids = ()

    @property
    def helps(self) -> bool:
        """Whether any of these keys is set. Most gear only guards against threats."""
        return any(getattr(self, key.name) for key in fields(Aid) if key.name not in ("name", "aliases"))


@dataclass(frozen=True, slots=True, kw_only=True)
class Spell(Aid):
    """SPELLS.

    Add one under a new id, with a name and its lowest level. grows: a slot of twice the level makes twice as
    much. A spell helps the whole party, until it is next time to set out.
    Gear and traits take the rest of these keys too, and work every day.
    food, water: pounds and gallons made. feeds, waters: the same, in days for a Medium member.
    any_size: feeds counts members instead, whatever each eats.
    keeps: how long that food lasts. from_the_land: only where things grow. rain_water: on a day of rain.
    purifies: saves what a hazard spoils. shelters: how many members, up to Medium, rest out of the weather.
    speed: by terrain, in place of the terrain's own if that is less. Every walker needs such gear.
    at_home_in: terrains in which the party is never slowed or lost, and this member finds more food.
    bonus: by roll. advantage: a list of rolls. A roll is "con", "save", "survival", or a threat.
    """

    level: Annotated[int, Field(ge=0, le=MOST_SPELL_LEVEL), NUMBER] = 1
    grows: bool = False


@dataclass(frozen=True, slots=True)
class Loads(TableRow):
    """LOADS, in pounds.

    water is a gallon's weight, and person what one has to spare. A team draws so many times its load.
    rider, by size, is taken from a mount's load. animal, by size, is for one whose race gives no load.
    """

    water: Quantity
    person: Pounds
    draws: Factor
    rider: Annotated[dict[Id, Pounds], Field(max_length=20)]
    animal: Annotated[dict[Id, Pounds], Field(max_length=20)]


@dataclass(frozen=True, slots=True)
class Team(TableRow):
    race: Id
    con: Annotated[int, Field(ge=1, le=50), NUMBER]
    hp: Count


@dataclass(frozen=True, slots=True)
class LandVehicle(TableRow):
    """VEHICLES on land.

    Add one under a new id, with its weight and the terrains that it can cross. "road" is any road, and
    on_snow adds any land on a freezing day. team: how many animals draw it, unless the GM names them.
    comes_with: the race, con and hp of animals that join with it. seats: how many people ride in it, at most
    one for each animal. speed: as for gear.
    """

    weight: Pounds
    terrains: Ids
    on_snow: bool = False
    team: Count = 1
    comes_with: Team | None = None
    seats: Percent = 0
    speed: Speeds = field(default_factory=dict, hash=False)
    aliases: Names = ()
