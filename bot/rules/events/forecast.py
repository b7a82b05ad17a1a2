"""What a calm journey tells the forecast. These are never stored or shown."""

from dataclasses import dataclass

from bot.rules.events import Event
from bot.rules.facts import Supply


@dataclass(slots=True)
class OrdealForeseen(Event):
    """An ordeal has fallen due. It `harms` if no check could keep its damage off."""

    member: int
    ordeal: str
    harms: bool


@dataclass(slots=True)
class ShortageForeseen(Event):
    """Time is about to pass with someone unserved. It is `for_animals` if the people still have some."""

    supply: Supply
    for_animals: bool


@dataclass(slots=True)
class WaitForeseen(Event):
    """Time is about to be spent sheltering or resting, when the party could have been travelling."""


@dataclass(slots=True)
class LegEndForeseen(Event):
    pass


@dataclass(slots=True)
class PoolsAboutToChange(Event):
    """Something is about to be made or to lapse, all at once. The odds note what the pools held before."""
