import pytest

from bot.rules.events.members import Rolled
from bot.rules.orders.answers import Grant, Roll
from bot.rules.orders.hazards import ForceHazard
from bot.rules.orders.travel import Push
from bot.rules.refusal import Refusal
from bot.rules.rulebook import rulebook
from bot.rules.state import PartySettings
from tests.rules.expedition import Expedition

ANA = 2
A_SAVE = next(at for at, row in enumerate(rulebook(PartySettings()).tables.hazards, 1) if row.roll == "save")


def asked(order, edition="3e"):
    trip = Expedition(edition=edition)
    trip.join("Mira", ANA, save=5)
    return trip.order(order)


@pytest.mark.parametrize(("total", "passed"), [(8, True), (7, False), (0, False), (-1, False), (23, True)])
def test_a_total_replaces_the_members_own_bonus_and_keeps_the_others(total, passed):
    trip = asked(Push(9)).order(Grant("all", 2))
    (roll,) = trip.order(Roll(totals=(total,)), ANA).of(Rolled)
    assert (roll.total, roll.passed) == (total + 2, passed)


@pytest.mark.parametrize(
    ("faces", "total", "bonus", "passed"),
    [((), 1, 30, True), ((), 20, -20, False), ((1,), 30, 0, False), ((20,), 21, -20, True)],
)
def test_a_natural_roll_counts_only_when_the_die_is_given(faces, total, bonus, passed):
    trip = asked(ForceHazard(A_SAVE)).order(Grant("all", bonus))
    roll = trip.order(Roll(faces, totals=(total,)), ANA).of(Rolled)[0]
    assert (roll.total, roll.passed) == (total + bonus, passed)


def test_a_roll_under_con_takes_no_total():
    with pytest.raises(Refusal, match="die alone"):
        asked(Push(9), "adnd").order(Roll(totals=(12,)), ANA)


async def test_a_total_is_taken_by_the_command_and_by_the_form(table):
    await table.party("Mira", "Oskar")
    await table.do("travel push", hours=9)
    card = await table.do("check", by="Mira", total=23)
    assert "**23** (own total)" in card
    form = await table.press(card, "I rolled my own", by="Oskar")
    form = await table.press(await table.fill(form, by="Oskar", die0="24"), "Back to the form", by="Oskar")
    assert "**24** (own total)" in await table.fill(form, by="Oskar", meaning="total")
