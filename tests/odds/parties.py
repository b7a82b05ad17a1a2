"""Parties to ask the odds about."""

import json
import math

from bot.odds.scenario import Scenario
from bot.odds.tally import tally_some
from bot.odds.trial import imagine_some
from bot.rules.context import Context
from bot.rules.dice import KeyedDice
from bot.rules.engine import play
from bot.rules.orders.members import Enlist, Recruit
from bot.rules.orders.stats import Stats
from bot.rules.orders.survival import SetSupplies
from bot.rules.orders.travel import SetRoute
from bot.rules.orders.weather import SetClimate
from bot.rules.state import Party, PartySettings

GM, PLAYER = 1, 2
NO_HAZARDS = {"travel": {"hazard_on": 0}}


def give(party, *orders):
    """Play orders for real, as the GM, and return the events."""
    ctx = Context(party, KeyedDice(party.seed), GM)
    for order in orders:
        play(ctx, order)
    return ctx.events


def party_of(count, route=None, *, hp=20, food=None, water=None, house=None, player=None, **settings):
    """Return a party of members with Con 14. They roll for themselves unless they have a player."""
    party = Party("Test", "seed", [GM], settings=PartySettings(house=json.dumps(house or {}), **settings))
    if count:
        enlist(party, "Scout", hp, count=count, player=player)
    if route:
        give(party, SetRoute(route))
    give(party, SetSupplies(food, water))
    return party


def enlist(party, name, hp, kind="character", con=14, count=1, player=None, **stats):
    give(party, Enlist((Recruit(Stats(name, con, hp, **stats), kind, count, player),)))


def winter_crossing():
    """Return four members who are safe enough if they rest and shelter, and not if they press on."""
    party = party_of(1, hp=28, edition="5e")
    for name, con, hp in (("Cleric", 14, 24), ("Rogue", 12, 18), ("Wizard", 10, 14)):
        enlist(party, name, hp, con=con)
    give(party, SetClimate(season="winter"), SetRoute("hills 36, mountains 36"))
    return party


def halfling_with_horses():
    """Return someone who cannot carry the horses that thirst will fell."""
    party = party_of(0)
    enlist(party, "Pip", 60, race="halfling")
    enlist(party, "Horse", 10, kind="mount", count=2)
    give(party, SetRoute("underground 60"), SetSupplies(food=300, water=3))
    return party


def trials_of(party, runs, *plan, way="arrival", tracked=0):
    return imagine_some(Scenario.of(party, way), range(runs), math.inf, plan, tracked)


def tally_of(party, runs, way="arrival", tracked=0):
    return tally_some(Scenario.of(party, way), range(runs), math.inf, (), tracked)


def agree(outcomes, exact, also_sampled=math.inf):
    """Return whether a sample lies within 3.5 standard errors of a chance."""
    outcomes, exact = [bool(outcome) for outcome in outcomes], float(exact)
    assert 0.02 < exact < 0.98, "so sure a thing would agree with almost any rule"
    error = math.sqrt(exact * (1 - exact) * (1 / len(outcomes) + 1 / also_sampled))
    return abs(sum(outcomes) / len(outcomes) - exact) < 3.5 * error
