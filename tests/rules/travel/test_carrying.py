import pytest

from bot.rules.clock import DAY, START
from bot.rules.orders.answers import GiveRuling
from bot.rules.orders.health import Heal, RecordDamage
from bot.rules.orders.travel import Advance, Push
from tests.rules.expedition import TICK, Expedition

WAIT, LEAVE = GiveRuling("carry", "wait"), GiveRuling("carry", "leave")


def party(standing, fallen, terrain="plains", house=None):
    trip = Expedition(terrain, house=house)
    for number, race in enumerate([*standing, *fallen]):
        trip.add(f"M{number}", hp=30, race=race)
    for number in range(len(standing), len(standing) + len(fallen)):
        trip.order(RecordDamage(35, f"M{number}"))
    return trip


@pytest.mark.parametrize(
    ("standing", "fallen", "stranded"),
    [
        (["human"], ["human"], []),
        (["human"], ["halfling", "halfling"], ["halfling"]),
        (["halfling"], ["human"], ["human"]),
        (["halfling", "human"], ["halfling", "human"], []),
        (["halfling", "mule"], ["human", "human"], []),
        (["halfling", "mule"], ["human", "human", "human"], ["human"]),
        (["human", "mule"], ["horse"], ["horse"]),
        (["human"], ["pony", "halfling"], ["pony"]),
    ],
)
def test_a_person_carries_one_of_their_own_size_and_an_animal_two_that_are_smaller(
    standing, fallen, stranded
):
    assert [member.race for member in party(standing, fallen).context().marchers.stranded] == stranded


def test_a_house_rule_on_what_each_size_eats_does_not_change_who_can_be_carried():
    all_eat_alike = {"sizes": {"small": 1, "large": 1}}
    assert (
        not party(["halfling", "mule"], ["human", "human"], house=all_eat_alike).context().marchers.stranded
    )
    assert party(["halfling"], ["human"], house=all_eat_alike).context().marchers.stranded


@pytest.mark.parametrize("order", [Advance(), Push(2), TICK])
def test_the_party_does_not_move_until_the_gm_chooses_to_wait_or_to_leave(order):
    trip = party(["halfling"], ["horse", "horse"]).order(order)
    assert ([prompt.tag for prompt in trip.journey.asked], trip.journey.now) == (["carry"], START)


def test_those_left_behind_leave_the_party_and_the_others_go_on_at_their_own_speed():
    trip = party(["halfling"], ["horse", "horse"]).order(Advance()).order(LEAVE)
    assert (len(trip.journey.members), trip.miles) == (1, 8)


def test_a_party_that_waits_rests_and_is_asked_again_the_next_day():
    trip = party(["halfling"], ["horse"]).order(TICK).order(WAIT).order(TICK)
    assert trip.journey.miles == 0 and not trip.journey.waiting
    trip.order(TICK)
    assert (trip.journey.asked[0].tag, trip.journey.now) == ("carry", START + DAY)


def test_the_question_lapses_when_they_get_up():
    trip = party(["halfling"], ["horse"]).order(Advance()).order(Heal(30, "M1"))
    assert not trip.journey.prompts and trip.miles == 8


def test_a_vessel_carries_everyone():
    assert party(["halfling"], ["horse", "horse"], "ocean").order(Advance()).miles == 12


def test_waiting_turns_an_ordinary_order_into_a_camp_until_morning():
    trip = party(["halfling"], ["horse"]).order(Push(2)).order(WAIT)
    assert (trip.journey.now, trip.journey.miles, trip.journey.task) == (START + DAY, 0, None)


def test_animals_that_are_left_take_the_water_that_nobody_else_can_carry():
    trip = party(["halfling"], ["camel"], "underground")
    assert trip.water == 34
    assert trip.order(Push(1)).order(LEAVE).water == pytest.approx(4, abs=0.1)


def test_a_character_who_was_left_behind_can_only_come_back_as_they_were():
    trip = party(["halfling"], [])
    trip.join("Mira", 2)
    trip.order(RecordDamage(21, "Mira")).order(Advance()).order(LEAVE)
    assert trip.join("Mira", 2).hp == -1
