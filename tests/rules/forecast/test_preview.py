"""The GM's preview is what play then brings, hazards and their delays included."""

import random
from copy import deepcopy

import pytest

from bot.rules.clock import DAY, HOUR, day_of
from bot.rules.events.encounters import EncounterDrawn
from bot.rules.events.journey import HazardStruck
from bot.rules.forecast.preview import days_ahead
from bot.rules.orders.answers import GiveRuling, RollForRest
from bot.rules.orders.encounters import RerollEncounter, SetChecks
from bot.rules.orders.scenes import Rescue
from bot.rules.orders.survival import SetSupplies
from bot.rules.orders.travel import Advance, Camp, GoOn
from tests.rules.random_play import any_party, any_route

DAYS = 10


def next_order(trip, advance):
    """Return what a GM does who always goes on."""
    journey, ctx = trip.journey, trip.context()
    if journey.checks:
        return RollForRest()
    if journey.waiting:
        ruling = journey.asked[0]
        return GiveRuling(ruling.tag, "spare" if ruling.tag == "death" else ruling.presumed(ctx))
    if journey.in_scene:
        return Rescue()
    if not ctx.marchers.able:
        return Camp()
    return GoOn() if journey.stop and journey.task else advance


@pytest.mark.parametrize("seed", range(12))
def test_ten_days_of_play_bring_the_hazards_and_encounters_of_their_preview(seed):
    pick = random.Random(seed)
    trip = any_party(pick).order(SetSupplies(9000, 9000)).order(any_route(pick)).order(SetChecks("1 in 3"))
    unattended, by_period = pick.choice([(False, True), (True, True), (True, False)])
    ahead = days_ahead(deepcopy(trip).context(), DAYS, unattended=unattended, by_period=by_period)
    end = (day_of(trip.journey.now) - 1 + DAYS) * DAY + trip.party.settings.set_out * HOUR
    foreseen = [
        e for day in ahead.values() for _, e in day.events if isinstance(e, EncounterDrawn | HazardStruck)
    ]

    played, advance = [], Advance(until=None if by_period else "camp", unattended=unattended)
    while trip.journey.now < end:
        played += trip.order(next_order(trip, advance)).of(EncounterDrawn | HazardStruck)
        if encounter := trip.journey.encounter:  # which must not disturb those that follow
            trip.order(RerollEncounter(encounter.id))
    assert len(foreseen) > 3 and [event for event in played if event.at < end] == foreseen
