"""The odds against journeys that a GM plays with real orders and keyed dice.

HARDTACK_FULL_ODDS=1 plays each party 500 times each way, against 1,000 runs. Add -s to see the figures.
"""

import math
import os
from statistics import fmean, variance

import pytest

from bot.odds.margins import Z_95
from bot.odds.trial import DEAD
from bot.rules.clock import DAY
from bot.rules.context import Context
from bot.rules.dice import KeyedDice
from bot.rules.engine import play
from bot.rules.orders.answers import GiveRuling, RollForRest
from bot.rules.orders.scenes import Rescue
from bot.rules.orders.survival import SetSupplies
from bot.rules.orders.travel import Advance, Camp, GoOn, SetRoute
from bot.rules.prompts import Ruling
from bot.rules.state import copy_of
from tests.odds.parties import (
    GM,
    PLAYER,
    give,
    halfling_with_horses,
    party_of,
    trials_of,
    winter_crossing,
)

PLAYS, RUNS = (500, 1000) if os.environ.get("HARDTACK_FULL_ODDS") else (200, 400)

ORDERS = {
    "arrival": Advance(until="arrival"),
    "day": Advance(until="camp", unattended=True),
    "period": Advance(unattended=True),
    "regardless": Advance(),
}


def next_order(ctx, way):
    """Be the GM that the odds card describes."""
    journey = ctx.journey
    if journey.checks:
        return RollForRest()
    if journey.asked and isinstance(ruling := journey.asked[0], Ruling):
        choices = {"death": "dies", "shelter": "press-on" if way == "regardless" else "shelter"}
        return GiveRuling(ruling.tag, choices.get(ruling.tag) or ruling.presumed(ctx), ruling.member)
    if journey.route.finished or not ctx.living.members:
        return None
    if journey.in_scene:
        return Rescue()
    if not ctx.marchers.able:
        return Camp()
    return GoOn() if journey.stop else ORDERS[way]


def played(start, way, number):
    """Return whether all arrived on their feet, whether any died or was left, and the days that it took."""
    party, dice = copy_of(start), KeyedDice(f"{way} {number}")
    while order := next_order(ctx := Context(party, dice, GM), way):
        play(ctx, order)
    journey, count = party.journey, len(start.journey.members)
    made_it = journey.route.finished and len(ctx.marchers.able) == count
    died = any(member.body.dead for member in journey.members)
    return made_it, died, len(journey.members) < count, (journey.now - start.journey.now) / DAY


def imagined(start, way):
    return [
        (trial.made_it, DEAD in trial.first, bool(trial.left_behind), (trial.ended - start.journey.now) / DAY)
        for trial in trials_of(start, RUNS, way=way)
    ]


def disagreements(odds, plays):
    """Return the figures that differ by more than the card's margin and that of the plays themselves."""
    *chances, days = zip(zip(*odds, strict=True), zip(*plays, strict=True), strict=True)
    found = []
    for name, (said, seen) in zip(("made it", "death", "left behind"), chances, strict=True):
        print(f"{name} {fmean(said):.1%} against {fmean(seen):.1%}", end=", ")
        allowed = round(Z_95 / 2 / math.sqrt(len(said) + Z_95**2), 2) + Z_95 * math.sqrt(
            variance(seen) / len(seen)
        )
        if abs(fmean(said) - fmean(seen)) > allowed:
            found.append(name)
    said, seen = days
    print(f"days {fmean(said):.2f} against {fmean(seen):.2f}")
    error = math.sqrt(variance(said) / len(said) + variance(seen) / len(seen))
    if abs(fmean(said) - fmean(seen)) > 3.5 * error:
        found.append("days")
    return found


def thirsty_players():
    return party_of(2, "desert 30", hp=8, water=4, player=PLAYER)


def forced_marchers():
    return party_of(3, "road 70", hp=9, push_hours=3, rest_when_exhausted=False)


def hungry_foragers():
    return party_of(2, "forest 70", hp=7, food=0, forage_below=2, ration_below=3, rule_set="simple")


def sailors():
    party = party_of(2, hp=10, season_day=330)
    give(party, SetRoute("ocean 70"), SetSupplies(food=20, water=4))
    return party


# Each party, and the step of its schedule.
PARTIES = [
    (winter_crossing, "day"),
    (thirsty_players, "period"),
    (forced_marchers, "day"),
    (hungry_foragers, "period"),
    (halfling_with_horses, "day"),
    (sailors, "period"),
]
CASES = [(party, way) for party, step in PARTIES for way in ("arrival", step)]


@pytest.mark.parametrize(("make", "way"), [*CASES, (winter_crossing, "regardless")])
def test_the_odds_agree_with_the_game_as_it_is_played(make, way):
    party = make()
    print(f"\n{make.__name__}, {way}:", end=" ")
    assert not disagreements(imagined(party, way), [played(party, way, number) for number in range(PLAYS)])


def test_the_odds_of_one_way_of_playing_do_not_pass_for_another():
    party = forced_marchers()
    plays = [played(party, "day", number) for number in range(100)]
    assert "made it" in disagreements(imagined(party, "arrival"), plays)
