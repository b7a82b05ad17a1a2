"""The rows for members: what they need, carry and are."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import Field

from bot.rules.rulebook.schema.aids import Aid, Pounds
from bot.rules.rulebook.schema.row import TableRow
from bot.rules.rulebook.values import (
    NUMBER,
    Count,
    DiceAmount,
    Factor,
    Id,
    Ids,
    Name,
    Names,
    Pace,
    Percent,
    Quantity,
    RollModifier,
    Time,
)


@dataclass(frozen=True, slots=True)
class Supplies(TableRow):
    """SUPPLIES.

    food and water are a Medium member's day. hot_water multiplies it on a hot day.
    The two carries are gallons. short_ration is the percentage to which standing orders cut.
    """

    food: Quantity
    water: Quantity
    hot_water: Factor
    starting_food_days: Quantity
    person_carries: Quantity
    animal_carries: Quantity
    short_ration: Count


@dataclass(frozen=True, slots=True)
class Foraging(TableRow):
    """FORAGING.

    food is days for one, and water gallons. A miss by harm_on_miss_by hurts.
    at_home multiplies the food that a member finds in a terrain where they are at home.
    """

    dc: Count
    food: DiceAmount
    water: DiceAmount
    damage: DiceAmount
    harm_on_miss_by: Count
    at_home: Factor


@dataclass(frozen=True, slots=True)
class Protection(TableRow):
    """PROTECTION: what gear or a trait adds to a roll that it eases."""

    bonus: RollModifier


@dataclass(frozen=True, slots=True, kw_only=True)
class Tag(Aid):
    """GEAR AND TRAITS.

    Add one under a new id, with a name, and the threats that it negates, eases or halves.
    A threat is the id of an ordeal, fall, or the threat of a hazard. navigation, capsize, hunt, gather and
    water are rolls that can be eased.
    water_reserve: how long after leaving water none is needed. cannot_graze: for an animal.
    The keys for food, water, shelter, speed and rolls are listed with the spells.
    """

    negates: Ids = ()
    eases: Ids = ()
    halves: Ids = ()
    water_reserve: Time = 0
    cannot_graze: bool = False


@dataclass(frozen=True, slots=True)
class Race(TableRow):
    """RACES AND ANIMALS.

    Without other keys, one is medium with a speed of 30.
    Keys: size, speed, edition_speed, traits, animal, and carries in gallons. aliases: other words for it.
    load: the pounds that it can carry.
    """

    size: Id = "medium"
    speed: Pace = 30
    edition_speed: dict[Id, Pace] = field(default_factory=dict)
    traits: Ids = ()
    animal: bool = False
    carries: Quantity | None = None
    load: Pounds | None = None
    aliases: Names = ()

    @property
    def numbers(self) -> "Race":
        """What it gives a member, whatever it is called."""
        return replace(self, aliases=())


@dataclass(frozen=True, slots=True)
class Round(TableRow):
    """ROUNDS, by their seconds.

    Breath lasts Con / con_per_round rounds; dc_step speeds its DC.
    """

    con_per_round: Factor
    dc_step: Percent


@dataclass(frozen=True, slots=True)
class Edition(TableRow):
    """EDITIONS.

    round names one of the rounds above. levels_per_save: levels for each +1 on a default save.
    save_target: a save is this number to reach. rest_flat, rest_per_level: hp healed by a night's rest.
    """

    save_name: Name
    round: Annotated[int, Field(ge=1, le=600), NUMBER]
    roll_under: bool = False
    natural_1_fails: bool = False
    natural_20_passes: bool = False
    levels_per_save: Count | None = None
    save_target: Count | None = None
    death_at: Annotated[int, Field(ge=-1000, le=0), NUMBER] = 0
    death_at_minus_max_hp: bool = False
    heals_from_zero: bool = False
    rest_flat: Percent = 0
    rest_per_level: Percent = 0
    rest_heals_all: bool = False
