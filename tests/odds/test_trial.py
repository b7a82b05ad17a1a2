import contextlib
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.odds import trial as trial_module
from bot.odds.figures import anyone, success
from bot.odds.scenario import Scenario
from bot.odds.tally import nobody_dies, tally_some
from bot.odds.trial import DEAD, has_missed_every_aim, horizon, imagine_some
from bot.rules.bounds import MOST_DAYS
from bot.rules.clock import DAY, HOUR, START
from bot.rules.orders.hazards import ForceHazard
from bot.rules.orders.health import RecordDamage
from bot.rules.orders.scenes import StartScene, Wait
from bot.rules.orders.travel import Advance, Camp, Hustle, Push
from bot.rules.orders.weather import PinWeather
from bot.rules.refusal import Refusal
from bot.rules.state import copy_of
from bot.rules.survival.harm import INJURY
from tests.odds.parties import (
    NO_HAZARDS,
    PLAYER,
    give,
    halfling_with_horses,
    party_of,
    tally_of,
    trials_of,
    winter_crossing,
)

orders = st.one_of(
    st.builds(ForceHazard, st.integers(1, 20)),
    st.builds(RecordDamage, st.integers(1, 40), st.sampled_from(["all", "Scout 1"]), st.booleans()),
    st.builds(StartScene, st.sampled_from(["under-water", "cold-water"]), st.just("all"), st.just(40)),
    st.sampled_from([Advance(), Push(14), Hustle(5), Camp(90), Wait(40), PinWeather(wind="storm")]),
)


@settings(max_examples=150)
@given(st.sampled_from(["desert 30", "ocean 90", "arctic 9 to Hut, road 30"]), st.lists(orders, max_size=5))
def test_a_party_in_any_state_can_be_imagined_to_an_end(route, history):
    party = party_of(2, route, player=PLAYER)
    for order in history:
        with contextlib.suppress(Refusal):
            give(changed := copy_of(party), order)
            party = changed
    if party.journey.route and not party.journey.route.finished:
        until = horizon(Scenario.of(party))
        for trial in trials_of(party, 3):
            dead = [fate for fate, _ in trial.fates.values() if fate == DEAD]
            assert trial.arrived or len(dead) == 2 or trial.ended == until
        assert all(trial.ended <= party.journey.now + 2 * HOUR for trial in trials_of(party, 2, Push(2)))


def test_a_push_that_waits_for_a_roll_is_played_out():
    party = party_of(1, "road 33", hp=500, house=NO_HAZARDS, player=PLAYER)
    give(party, Push(12))
    assert party.journey.checks
    assert {trial.ended for trial in trials_of(party, 5)} == {START + 11 * HOUR}


def test_a_member_at_deaths_door_is_not_spared():
    party = party_of(2, "road 5")
    give(party, RecordDamage(40, "Scout 1"))
    (trial,) = trials_of(party, 1)
    assert trial.arrived and not trial.made_it and trial.fates[1] == (DEAD, INJURY)


def test_a_journey_that_leaves_someone_behind_has_not_brought_everyone():
    left = [trial for trial in trials_of(halfling_with_horses(), 30) if trial.left_behind]
    assert any(trial.arrived and DEAD not in trial.first for trial in left)
    assert not any(trial.made_it or 1 in trial.left_behind for trial in left)


def test_a_winter_crossing_kills_one_time_in_six_only_if_the_party_presses_on():
    careful, regardless = (tally_of(winter_crossing(), 400, way=way) for way in ("arrival", "regardless"))
    assert anyone(careful, DEAD).share < 0.04 and 0.11 < anyone(regardless, DEAD).share < 0.21
    assert success(careful).share > success(regardless).share


@pytest.mark.parametrize("way", ["arrival", "day", "period", "regardless"])
def test_keeping_track_of_the_pools_changes_no_journey(way):
    party = party_of(2, "desert 15 to Well (water), arctic 30", hp=9, food=3, water=2, forage_below=1)
    tracked = trials_of(party, 30, way=way, tracked=30)
    assert all(trial.pools for trial in tracked)
    assert [replace(trial, pools={}) for trial in tracked] == trials_of(party, 30, way=way)


def test_the_dead_do_not_count_against_the_living():
    party = party_of(2, "road 5", house=NO_HAZARDS)
    party.journey.members[0].body.dead = True
    assert trials_of(party, 1)[0].made_it


def test_a_capsized_party_is_rescued_and_sails_on():
    party = party_of(2, "ocean 30", hp=200, food=500, water=500)
    give(party, PinWeather(wind="storm"))
    capsized = [trial for trial in trials_of(party, 40) if trial.rescued]
    assert capsized and all(trial.arrived for trial in capsized)


def test_a_party_that_can_never_arrive_is_given_up_within_a_year():
    (trial,) = trials_of(party_of(1, "road 20000", food=10_000, house=NO_HAZARDS, climate="tropical"), 1)
    assert not trial.arrived and trial.ended <= START + MOST_DAYS * DAY


@pytest.mark.parametrize(("terrain", "ran_out"), [("underground", {"water": START}), ("road", {})])
def test_empty_skins_count_only_where_there_is_no_water_at_hand(terrain, ran_out):
    assert trials_of(party_of(1, f"{terrain} 5", water=0, house=NO_HAZARDS), 1)[0].ran_out == ran_out


def test_the_moment_when_a_pool_runs_out_is_exact():
    (trial,) = trials_of(party_of(2, "road 100", food=3, house=NO_HAZARDS), 1)
    assert trial.ran_out == {"food": START + 36 * HOUR}


@pytest.mark.parametrize("harm", [{"roll": "con"}, {"damage": "0"}, {"delay": "1h"}])
def test_a_journey_that_would_take_too_much_work_is_refused_at_the_limit(monkeypatch, harm):
    monkeypatch.setattr(trial_module, "JOURNEY_WORK", 20_000)
    gnats = {"name": "Gnats", "during": "terrain", "terrains": ["swamp"], "interval": "1min"} | harm
    house = NO_HAZARDS | {"ordeals": {"gnats": gnats}}
    assert trials_of(party_of(10, "road 40", house=house), 1)[0].arrived
    with pytest.raises(Refusal, match="too many checks"):
        trials_of(party_of(10, "swamp 40", house=house), 1)


def test_the_biggest_party_on_the_longest_road_is_well_within_the_limit_on_work():
    (trial,) = trials_of(party_of(100, "forest 4000", hp=200, food=1e6, water=1e6), 1)
    assert trial.arrived and trial.work < trial_module.JOURNEY_WORK / 4


def test_a_job_stops_when_its_work_is_done():
    trials = imagine_some(Scenario.of(party_of(6, "road 100")), range(1000), 5000)
    assert sum(trial.work for trial in trials[:-1]) < 5000 <= sum(trial.work for trial in trials)


def test_ending_a_lost_journey_early_changes_none_of_its_aims():
    scenario = Scenario.of(party_of(3, "desert 40", hp=10, food=30, water=12))
    whole, cut = (
        tally_some(scenario, range(60), 1e9, enough=enough) for enough in (None, has_missed_every_aim)
    )
    assert cut.met == whole.met and cut.work < whole.work
    assert 0 < whole.met[nobody_dies].bit_count() < 60
