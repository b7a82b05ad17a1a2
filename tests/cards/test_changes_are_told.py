"""Each change in supplies or hit points between two cards is explained on the second."""

import random
import re

import pytest

from bot.cards.journey import travel
from bot.cards.words.narration import narrate
from bot.play.entries import CardContent
from bot.play.record import FORMAT, ButtonVersions, PartyRecord
from bot.rules.events import MemberEvent, journey, members
from bot.rules.refusal import Refusal
from bot.rules.state import copy_of
from bot.rules.units import IMPERIAL
from tests.rules.expedition import GM
from tests.rules.random_play import any_answer, any_order, any_party

# Each of these tells what a member's hit points have become, in place of how much they changed.
SETS_HIT_POINTS = (members.Edited, members.KeptStanding, members.Revived, members.Healed, members.Joined)
SETTING_CHANGES = ("breathed-water", "dying", "drowned", "spared")


def pool_change(event, supply):
    match event:
        case journey.TimePassed() | journey.SuppliesLost():
            return -getattr(event, supply)
        case journey.SuppliesBrought() | journey.SkinsFilled():
            return getattr(event, supply, 0)
        case journey.PoolSet() if event.supply == supply:
            return event.after - event.before
        case members.Foraged() if event.supply == supply:
            return event.amount
        case members.AteRation() if event.supply == supply:
            return -event.amount
    return 0


def assert_harm_adds_up(before, after, events):
    if any(isinstance(e, (*SETS_HIT_POINTS, members.TrackSet)) for e in events):
        return
    harm = [event for event in events if isinstance(event, members.Harmed)]
    healing = [event for event in events if isinstance(event, members.Recovered)]
    subdual = sum(e.points for e in harm if e.subdual) - sum(e.subdual for e in healing)
    assert sum(after.body.subdual.values()) - sum(before.body.subdual.values()) == subdual
    if not any(isinstance(e, members.Became) and e.what in SETTING_CHANGES for e in events):
        lost = sum(e.points for e in harm if not e.subdual) - sum(e.points for e in healing)
        assert before.hp - after.hp == lost


def assert_on_the_card(trip):
    """A card tells every such event, or else sums them up and offers Details, which does."""
    record = PartyRecord(FORMAT, trip.party, ButtonVersions(1)).public()
    card = travel.draw(CardContent(record, record.context(GM), trip.events, 1))
    text = card.text
    details = "\n".join(narrate(trip.events, IMPERIAL, full=True))
    for span in trip.of(journey.TimePassed):
        assert span.food < 0.06 or f"used {IMPERIAL.food.show(span.food)} of food" in details
    abridged = "This is a summary" in text or re.search(r"[✅❌]\u00a0", text)  # the second, a line of totals
    if abridged or trip.of(journey.TimePassed):
        assert "Details" in [button.label for button in card.buttons]
    if abridged:
        text = details
    for event in trip.events:
        if isinstance(event, members.Harmed):
            assert f"takes **{event.points}**" in text
        elif isinstance(event, members.Recovered):
            assert "ecover" in text
        elif isinstance(event, members.AteRation | members.Foraged):
            assert IMPERIAL.of(event.supply).show(event.amount) in text
        elif isinstance(event, journey.SkinsFilled | journey.SuppliesLost):
            assert IMPERIAL.water.show(event.water) in text


@pytest.mark.parametrize("seed", range(60))
def test_the_events_of_an_order_add_up_to_what_it_changed(seed):
    pick = random.Random(seed)
    trip = any_party(pick)
    for _ in range(30):
        answer = any_answer(pick, trip.journey)
        before, pools = copy_of(trip.party), {"food": trip.food, "water": trip.water}
        try:
            trip.order(*((answer, GM) if answer else any_order(pick)))
        except Refusal:
            trip.party = before
            continue
        assert_on_the_card(trip)
        if trip.of(journey.HazardTakenBack):  # which says that all since the hazard is taken back
            continue
        for supply, was in pools.items():
            told = sum(pool_change(event, supply) for event in trip.events)
            assert getattr(trip, supply) - was == pytest.approx(told, abs=1e-6)
        earlier = {member.id: member for member in before.journey.members}
        for member in trip.journey.members:
            if member.id in earlier:
                own = [event for event in trip.of(MemberEvent) if event.member == member.id]
                assert_harm_adds_up(earlier[member.id], member, own)
