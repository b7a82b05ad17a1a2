"""Spells, features and vehicles drawn at random, for the property tests."""

from contextlib import suppress

from bot.rules.orders import edits, spells, vehicles
from bot.rules.refusal import Refusal
from bot.rules.rulebook.loading import tables_with
from bot.rules.state import copy_of
from tests.rules.random_play import NAMES, any_party, any_route, any_supplies, play_at_random

SPELLS = list(tables_with("").spells)
GEAR = ["Forager", "rain catcher", "skis", "natural explorer forest", "natural explorer desert"]
VEHICLES = ["cart", "wagon", "sled", "dogsled", "2 canoes", "longship"]


def any_aid_order(pick):
    who, spell = pick.choice(NAMES), pick.choice(SPELLS)
    return pick.choice(
        [
            spells.Cast(spell, pick.choice([None, 3]), True, who),
            spells.Cast(pick.choice(SPELLS[:3]), None, True, who),
            spells.Cast(spell, None, None, who),
            pick.choice([spells.StopCasting(spell), spells.RuleOnSpell(spell, pick.random() < 0.7)]),
            edits.Outfit(pick.choice([who, "all"]), pick.choice(GEAR)),
            vehicles.AddVehicles(pick.choice(VEHICLES)),
        ]
    )


def any_aided_party(pick, longest_leg, most_supplies):
    """Return a party some way along a route, with aids that it took up at different moments."""
    trip = any_party(pick).order(any_route(pick, longest_leg)).order(any_supplies(pick, most_supplies))
    for _ in range(pick.randint(1, 5)):
        play_at_random(pick, trip, pick.choice([0, 0, 1, 4]))
        party = copy_of(trip.party)
        with suppress(Refusal):
            party = trip.order(any_aid_order(pick)).party
        trip.party = party
    return trip
