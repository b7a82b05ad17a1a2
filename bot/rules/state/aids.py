"""Spells that are at work, supplies that will not keep, and vehicles."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from bot.rules import bounds
from bot.rules.bounds import Bound, Natural, Text

_Amount = Annotated[int, Bound(0, 2**100)]  # in the units of a pool


@dataclass(slots=True)
class Casting:
    """A spell that works `until` the party next sets out. A `daily` one is then cast again."""

    spell: Text
    caster: Natural
    level: Annotated[int, Bound(0, bounds.MOST_SPELL_LEVEL)]
    until: Natural
    daily: bool = False


@dataclass(slots=True)
class Perishable:
    """A part of a pool that is gone at a moment, if it has not been used by then."""

    amount: _Amount
    until: Natural


@dataclass(slots=True)
class Vehicle:
    """One cart, sled or vessel. Whoever has one of its team for a mount rides in it."""

    kind: Text
    team: Annotated[tuple[Natural, ...], Field(max_length=bounds.MOST_MEMBERS)] = ()


@dataclass(slots=True)
class Spoiled:
    """What a hazard last spoiled, which a spell can save `until` it is thrown away."""

    food: _Amount
    water: _Amount
    until: Natural
