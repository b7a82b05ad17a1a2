"""What optional features add to the travel card and to Status. Each adds its function to a list here.

A function takes the public record and its context, and returns nothing for a party without the feature.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.cards.card import Button, Menu
from bot.cards.journey import courses, encounters
from bot.cards.journey.pace import pace_lines, pace_offers
from bot.cards.journey.spells import spells_offer
from bot.play.record import PartyRecord
from bot.rules.context import Context

_Added = TypeVar("_Added")
Addition = Callable[[PartyRecord, Context], Sequence[_Added]]

# Lines on how things stand, after what happened and before the warnings.
LINES: list[Addition[str]] = [pace_lines, courses.place_lines]

# Offers that are likelier than Advance, made when nobody is being asked anything.
FIRST_OFFERS: list[Addition[Button | Menu]] = [encounters.encounter_button, courses.direction_menu]

# Offers that follow the usual ones. Most belong under More…: `Button(..., more=True)`.
OFFERS: list[Addition[Button | Menu]] = [pace_offers, spells_offer, courses.map_button]


def added(additions: list[Addition[_Added]], record: PartyRecord, ctx: Context) -> list[_Added]:
    return [each for addition in additions for each in addition(record, ctx)]
