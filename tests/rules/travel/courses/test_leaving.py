"""A member who leaves takes their vote with them, so the votes that are stored never outnumber a party."""

from bot.rules.hexes import Direction
from bot.rules.orders.members import Remove
from tests.rules.explorers import Explorers, cells_of


def test_the_vote_of_a_member_who_has_left_is_not_kept():
    trip = Explorers(cells_of("plains"))
    (member,) = trip.party.journey.members
    trip.exploration.votes[member.id] = Direction.S
    assert trip.order(Remove(member.name)).exploration.votes == {}
