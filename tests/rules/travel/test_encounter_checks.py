"""When encounters fall, and who is awake for them."""

from collections import Counter

import pytest

from bot.rules.clock import DAY, HOUR
from bot.rules.context.watches import tonights_watches
from bot.rules.dice import KeyedDice
from bot.rules.events.encounters import EncounterDrawn, KeptWatch, Stirred
from bot.rules.orders.encounters import SetChecks, SetWatches
from bot.rules.orders.hazards import DismissHazard, ForceHazard
from bot.rules.orders.survival import SetSupplies
from bot.rules.orders.travel import Advance, Camp
from bot.rules.refusal import Refusal
from bot.rules.state import copy_of
from bot.rules.state.encounters import EncounterChecks
from bot.rules.travel.encounters.timing import expected_encounters, next_encounter
from bot.rules.travel.encounters.typed import read_chance, read_times
from tests.rules.expedition import Expedition

NO_HAZARDS = {"travel": {"hazard_on": 0}}


def party(people=4, chance="1 in 2", times=None, seed="checks", **settings):
    trip = Expedition("swamp", KeyedDice(seed), NO_HAZARDS, **settings)
    for number in range(people):
        trip.add("ABCDEFGHI"[number] * 3, wis=6 + 4 * number)
    return trip.order(SetSupplies(5000, 5000)).order(SetChecks(chance, times))


def met(trip, order, days):
    """Give an order again and again, and return each encounter's time and what it was."""
    found = []
    while trip.journey.now < days * DAY:
        found += [(each.at, each.encounter) for each in trip.through(order).of(EncounterDrawn)]
    return [(at, each.drawn, each.feet, each.stealth) for at, each in found if at < days * DAY]


@pytest.mark.parametrize("seed", "abc")
def test_however_the_hours_are_split_the_same_encounters_come(seed):
    orders = (
        Advance(),
        Advance(hours=1),
        Advance(hours=7),
        Advance(until="camp", unattended=True),
        Camp(5),
        Camp(50),
    )
    first, *others = (met(party(seed=seed), order, days=6) for order in orders)
    assert len(first) >= 4 and all(other == first for other in others)


def test_a_hazard_brings_the_same_encounter_whenever_it_strikes_and_the_next_brings_another():
    trip = party(chance="off")
    start, first = copy_of(trip.party), trip.order(ForceHazard(19)).journey.encounter
    assert trip.order(DismissHazard()).journey.encounter is None
    trip.party = start
    assert trip.order(Advance(hours=3)).order(ForceHazard(19)).journey.encounter == first
    assert trip.order(Advance(hours=1)).order(ForceHazard(19)).journey.encounter.key != first.key


def test_each_check_strikes_at_its_chance_and_within_its_hours():
    checks, dice, days = EncounterChecks(5, 20, ("morning", "night")), KeyedDice("rate"), 2000
    hours, now = Counter(), 8 * HOUR
    while due := next_encounter(checks, dice, now, min(now + 40 * DAY, days * DAY)):
        hours[(now := due.at) % DAY // HOUR] += 1
        if now > (days - 40) * DAY:
            break
    assert hours.keys() == {8, 9, 10, 11, 22, 23, 0, 1, 2, 3, 4, 5}
    expected = expected_encounters(checks, 8 * HOUR, now)
    assert expected == pytest.approx(now / DAY / 2, abs=1)
    assert abs(hours.total() - expected) < 3 * (0.75 * expected) ** 0.5


def test_thirty_nights_in_camp_bring_checks_but_none_indoors_or_with_checks_off():
    assert len(party(chance="100%", times="night").camp(30 * 24).of(Stirred)) == 30
    assert not party(chance="100%").camp(30 * 24, "building").of(Stirred)
    assert not party(chance="off").camp(30 * 24).of(Stirred)


@pytest.mark.parametrize("rule_set", ["gritty", "5e-2014"])
def test_encounters_and_watches_cost_nobody_their_rest(rule_set):
    trips = [party(chance=chance, rule_set=rule_set) for chance in ("100%", "off")]
    for trip in trips:
        trip.journey.members[0].body.wounds = 40
        for _ in range(4):
            trip.through(Advance(until="camp"))
    assert trips[0].journey.members == trips[1].journey.members


@pytest.mark.parametrize(("people", "sizes"), [(1, []), (2, [1, 1]), (3, [1, 1, 1]), (6, [2, 2, 1, 1])])
def test_nobody_stands_more_than_one_watch(people, sizes):
    trip = party(people)
    trip.add("Mule", kind="pack")
    watches = tonights_watches(trip.context())
    assert [len(watch.members) for watch in watches] == sizes
    assert len({member.id for watch in watches for member in watch.members}) == sum(sizes)


def test_only_those_on_watch_can_notice_and_they_do_by_passive_perception():
    trip = party(chance="100%", times="night").order(SetWatches("DDD, nobody"))
    keen, outcomes = trip.journey.members[3].id, set()
    events = [each for each in trip.camp(40 * 24).events if isinstance(each, KeptWatch | EncounterDrawn)]
    for before, event in zip([None, *events], events, strict=False):
        if isinstance(event, EncounterDrawn):
            on_watch = (event.at - 22 * HOUR) % DAY < 4 * HOUR
            assert isinstance(before, KeptWatch) == on_watch
            assert event.encounter.noticed == ((keen,) if on_watch and event.encounter.stealth <= 14 else ())
            outcomes.add((on_watch, bool(event.encounter.noticed)))
    assert len(outcomes) == 3


@pytest.mark.parametrize(
    ("typed", "chance"),
    [
        *((typed, (5, 20)) for typed in ("16+", "16 or higher", "16–20", "d20 16+", "16+ on a D20", "1-5")),
        *((typed, (1, 6)) for typed in ("1 in 6", "1-in-6", "1/6", "one in six", "1 on d6", "6+ on 1d6")),
        *((typed, (25, 100)) for typed in ("25%", "25 %", "25 percent", "25% chance")),
        ("12,5%", (125, 1000)),
        ("OFF", None),
    ],
)
def test_a_chance_as_people_type_it(typed, chance):
    assert read_chance(typed) == chance


@pytest.mark.parametrize("typed", ["16", "21+", "7 in 6", "1 in 0", "101%", "often", "2d6 7+"])
def test_a_doubtful_chance_is_refused(typed):
    with pytest.raises(Refusal, match="chance"):
        read_chance(typed)


def test_times_as_people_type_them():
    assert read_times("Nights, and in the mornnig") == ("morning", "night")
    with pytest.raises(Refusal, match="no time of day"):
        read_times("teatime")


def test_a_row_of_our_own_tables_does_not_soon_come_again():
    rows = [each.encounter.drawn.row for each in party(chance="100%").camp(20 * 24).of(EncounterDrawn)]
    assert len(rows) == 60 and not any(row in rows[max(0, at - 6) : at] for at, row in enumerate(rows))
