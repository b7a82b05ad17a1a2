"""An order for everyone adds up the party a fixed number of times, and not once for each member."""

import pytest

from bot.rules.context.members import LivingMembers, Marchers
from bot.rules.orders.answers import RollForRest
from bot.rules.orders.edits import Edit, Outfit
from bot.rules.orders.encounters import RollEncounter
from bot.rules.orders.hazards import ForceHazard
from bot.rules.orders.health import Heal, RecordDamage, SetCondition
from bot.rules.orders.members import Remove
from bot.rules.orders.scenes import Rescue, StartScene
from bot.rules.orders.stats import Stats
from bot.rules.orders.survival import Fall, Forage
from bot.rules.orders.travel import Advance, Camp, Push
from tests.rules.expedition import Expedition

ORDERS = {
    "a hazard": [ForceHazard(6)],
    "its rolls": [ForceHazard(6), RollForRest()],
    "an encounter": [RollEncounter()],
    "a fall": [Fall(20, "all")],
    "hunting": [Forage("hunt", "all")],
    "damage and healing": [RecordDamage(3, "all"), Heal(2, "all")],
    "a condition": [SetCondition("all", sick=True)],
    "gear": [Outfit("all", "desert gear")],
    "an edit": [Edit("all", Stats(con=12))],
    "a scene": [StartScene("under-water", "all"), Rescue()],
    "a long day": [Advance(until="camp"), Push(2), RollForRest()],
    "a camp": [Camp(24)],
    "leaving": [Remove("all")],
}


def sums_taken(orders, members, rule_set, monkeypatch):
    trip, sums = Expedition(rule_set=rule_set), []
    for player in range(2, 2 + members):
        trip.join(f"Player {player}", player, hp=500)
    with monkeypatch.context() as patch:
        for kind in (LivingMembers, Marchers):

            def noting(*arguments, add_up=kind.__init__):
                sums.append(add_up(*arguments))

            patch.setattr(kind, "__init__", noting)
        for order in orders:
            trip.order(order)
    return len(sums)


@pytest.mark.parametrize("rule_set", ["gritty", "5e-2024"])
@pytest.mark.parametrize("name", ORDERS)
def test_a_larger_party_is_added_up_no_more_often(name, rule_set, monkeypatch):
    few, many = (sums_taken(ORDERS[name], members, rule_set, monkeypatch) for members in (3, 12))
    assert 0 < many <= few
