"""Typed text can neither draw nothing nor turn the line around it."""

import pytest

from bot.rules.events.journey import HazardStruck, RouteSet
from bot.rules.orders.edits import Edit
from bot.rules.orders.hazards import ForceHazard
from bot.rules.orders.members import Enlist, Recruit
from bot.rules.orders.settings import Configure
from bot.rules.orders.stats import Stats
from bot.rules.orders.travel import SetRoute
from bot.rules.refusal import Refusal
from bot.rules.words import find
from tests.rules.expedition import Expedition, alone

ZERO_WIDTH, RIGHT_TO_LEFT = "\u200b", "\u202e"


@pytest.mark.parametrize("blank", [ZERO_WIDTH, f" {ZERO_WIDTH}\u2060", RIGHT_TO_LEFT, "\u3164", "\u0301"])
def test_a_name_that_draws_nothing_is_refused_wherever_it_is_given(blank):
    trip, _ = alone()
    for order in (
        Enlist((Recruit(Stats(blank, 10, 10)),)),
        Edit("Mira", Stats(blank)),
        Configure(name=blank),
        SetRoute(f"road 5 to {blank}{ZERO_WIDTH}"),
    ):
        with pytest.raises(Refusal, match="cannot be blank"):
            trip.order(order)
    with pytest.raises(Refusal, match=r"hazards\[1\].name: expected a name"):
        trip.adopt({"hazards": [{"name": blank}]})


@pytest.mark.parametrize("name", ["مریم\u200cبانو", "🧙\u200d♀️", "Zoë"])
def test_a_name_keeps_the_invisible_signs_that_its_script_needs(name):
    assert Expedition().add(name).name == name


def test_a_route_keeps_nothing_that_turns_the_line():
    trip, _ = alone()
    trip.order(SetRoute(f"{RIGHT_TO_LEFT}forest{RIGHT_TO_LEFT} road, road 5 to Qasr{RIGHT_TO_LEFT}Well"))
    assert (trip.of(RouteSet)[0].assumed, trip.journey.route.legs[1].stop) == (["forest road"], "Qasr Well")
    with pytest.raises(Refusal, match="“phorest 9”"):
        trip.order(SetRoute(f"{RIGHT_TO_LEFT}phorest 9"))


def test_a_house_hazard_keeps_nothing_that_turns_the_line():
    hazard = {"name": f"Ash{RIGHT_TO_LEFT}fall", "text": {"land": f"It {RIGHT_TO_LEFT}falls.\n"}}
    trip, _ = alone(house={"hazards": [hazard]})
    (struck,) = trip.order(ForceHazard(1)).of(HazardStruck)
    assert (struck.name, struck.text) == ("Ash fall", "It falls.")


@pytest.mark.parametrize(("id", "said"), [("sled-dog", "sled dog"), ("half-elf",) * 2, ("5e-2014",) * 2])
def test_an_id_is_guessed_as_it_is_said_and_found_again(id, said):
    with pytest.raises(Refusal) as refusal:
        find("zzz", {id: ()}, "thing")
    assert refusal.value.guesses == (said,) and find(said, {id: ()}, "thing") == id
