import random

import pytest

from bot.odds.advice import Tip, may_help, ranked, trails
from bot.odds.changes import FullRations, GearForAll, NewSetting, worth_trying
from bot.odds.figures import risks
from bot.odds.scenario import Scenario
from bot.odds.stocking import StockUp
from bot.odds.tally import Tally
from bot.odds.trial import DEAD, Trial
from bot.rules.context.harm_model import COLLAPSED
from bot.rules.facts import Cause
from tests.odds.parties import party_of

FURS, FORAGE, FOOD = GearForAll("furs"), NewSetting("forage_below", 3), StockUp({"food": 35})


def journeys(made_it, dead=0, left=0, hungry=0):
    """Return 200 journeys, in which these things happen so many times."""
    return [
        Trial(
            arrived=True,
            standing=number >= 200 - made_it,
            first={DEAD: 0} if number < dead else {},
            left_behind={1} if number < left else set(),
            ran_out={"food": 0} if number < hungry else {},
        )
        for number in range(200)
    ]


def told(before, *tried):
    return [
        tip.changes
        for tip in ranked([Tip(changes, Tally.of(trials)) for changes, trials in tried], Tally.of(before))
    ]


def test_the_greatest_gain_comes_first_whatever_its_kind():
    tried = (
        ((FOOD,), journeys(100)),
        ((FORAGE,), journeys(130, hungry=50)),
        ((FURS,), journeys(190, hungry=80)),
    )
    assert told(journeys(100, hungry=80), *tried) == [(FURS,), (FORAGE,), (FOOD,)]


def test_a_gain_that_luck_could_give_is_not_advice():
    assert told(journeys(100), ((FURS,), journeys(105))) == []


def test_supplies_that_last_do_not_excuse_fewer_arrivals():
    assert told(journeys(176, hungry=80), ((FOOD,), journeys(170))) == []


def test_more_arrivals_do_not_excuse_more_deaths():
    assert told(journeys(100, dead=4), ((FORAGE,), journeys(150, dead=9))) == []


def test_fewer_deaths_are_a_gain_unless_more_are_left_behind_instead():
    before = journeys(100, dead=30)
    assert told(before, ((FURS,), journeys(100, dead=5))) == [(FURS,)]
    assert told(before, ((FURS,), journeys(100, dead=5, left=60))) == []


def test_no_change_is_told_twice():
    tried = [((FURS,), journeys(150)), ((FOOD,), journeys(140)), ((FORAGE,), journeys(120))]
    assert told(journeys(100), *tried, ((FURS, FOOD), journeys(190))) == [(FURS, FOOD), (FORAGE,)]


def test_supplies_are_no_advice_for_a_party_that_dies_anyway():
    assert told(journeys(0, dead=198, hungry=190), ((FOOD,), journeys(0, dead=198))) == []


def test_fewer_collapses_are_advice_where_they_are_common_though_everyone_arrives():
    def with_collapses(times):
        trials = journeys(200)
        for trial in trials[:times]:
            trial.first[COLLAPSED] = 0
        return trials

    assert told(with_collapses(150), ((FURS,), with_collapses(20))) == [(FURS,)]
    assert told(with_collapses(30), ((FURS,), with_collapses(0))) == []


def test_full_rations_are_tried_for_a_party_on_short_ones():
    party = party_of(1, "mountains 30")
    assert FullRations() not in worth_trying(Scenario.of(party), Tally())
    party.journey.food.ration = 25
    assert FullRations() in worth_trying(Scenario.of(party), Tally())


def test_the_cause_beside_a_risk_of_death_is_that_of_the_deaths():
    [member] = party_of(1, "road 1").journey.members
    march, thirst = Cause("march", "Forced march"), Cause("thirst", "Thirst")
    trials = [Trial(fates={member.id: (DEAD, thirst) if n < 10 else (COLLAPSED, march)}) for n in range(100)]
    assert risks([member], Tally.of(trials))[0].cause == thirst


def paired(pick, was, now, runs):
    """Return tallies before and after a change, which gives half of the seeds other luck."""
    luck = [pick.random() for _ in range(270)]
    later = [pick.choice([each, pick.random()]) for each in luck[:runs]]
    return [
        Tally.of(Trial(arrived=True, standing=each < chance) for each in draws)
        for draws, chance in ((luck, was), (later, now))
    ]


@pytest.mark.parametrize(
    ("was", "now", "least", "most"),
    [
        (0, 0, 0, 0),
        (0.6, 0.3, 0, 5),
        (0.6, 0.6, 0, 65),
        (0.6, 0.8, 98, 100),
        (0, 0.1, 98, 100),
        (0.93, 1, 98, 100),
    ],
)
def test_a_change_is_dropped_early_only_if_it_is_plainly_losing(was, now, least, most):
    pick = random.Random(1)
    tried = [paired(pick, was, now, 54) for _ in range(100)]
    assert least <= sum(may_help(changed, before, 270) for before, changed in tried) <= most


@pytest.mark.parametrize(
    ("gains", "behind"), [((40, 10), [False, True]), ((40, 39), [False, False]), ((2, 0), [False, False])]
)
def test_a_change_waits_only_if_it_is_well_behind_one_that_is_set_to_help(gains, behind):
    before = Tally.of(Trial() for _ in range(270))
    rivals = [Tally.of(Trial(arrived=True, standing=run < gain) for run in range(135)) for gain in gains]
    assert [trails(each, rivals, before, 270) for each in rivals] == behind
