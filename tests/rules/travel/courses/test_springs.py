"""Water in dry country is in its hex, and not on the way there."""

from bot.rules.context.surroundings import surroundings
from bot.rules.orders.courses import SetCourse
from bot.rules.orders.survival import SetSupplies
from bot.rules.orders.travel import Advance, Push
from tests.rules.explorers import Explorers, cells_of, paint


def near_a_spring(to):
    trip = Explorers(paint(cells_of("desert", revealed=True), "0605", water=True))
    return trip.order(SetSupplies(water=0.5)).order(SetCourse(to))


def test_the_skins_are_filled_on_reaching_a_spring_and_not_before():
    trip = near_a_spring("N 3")
    assert [(leg.miles, leg.watering) for leg in trip.journey.route.legs] == [(6, True), (12, False)]
    while trip.at == "0606":
        assert trip.water <= 0.5
        trip.order(Push(1))
    assert trip.water > 0.5


def test_a_party_that_ends_its_course_at_a_spring_keeps_its_water_while_it_searches_the_hex():
    trip = near_a_spring("N 1").order(Advance(until="arrival")).order(Push(1))
    assert trip.at == "0605" and surroundings(trip.context()).watered
