from dataclasses import replace

import pytest

from bot.odds import stocking, study
from bot.odds.changes import NIGHTFALL, DailySpell, GearForAll, NewSetting
from bot.odds.figures import lasting, success
from bot.odds.scenario import Scenario
from bot.odds.stocking import StockUp
from bot.odds.study import Study
from bot.odds.trial import imagine_some
from bot.rules.forecast.hauling import least_capacity
from bot.rules.orders.survival import SetSupplies
from bot.rules.orders.travel import SetRoute
from bot.rules.refusal import Refusal
from bot.rules.survival.loads import load
from bot.workers import Asker, Worker
from tests.odds.parties import NO_HAZARDS, enlist, give, party_of, trials_of, winter_crossing


class InProcess:
    """A worker that saves starting a process, and refuses after so many jobs."""

    def __init__(self, jobs=10_000):
        self.jobs = jobs

    async def run(self, asker, job, *arguments):
        self.jobs -= 1
        if self.jobs < 0:
            raise Refusal("busy")
        return job(*arguments)


async def unheard(played):
    pass


@pytest.fixture(autouse=True)
def fewer_runs(monkeypatch):
    monkeypatch.setattr(study, "RUNS", 250)


@pytest.fixture
def fewest_runs(monkeypatch):
    monkeypatch.setattr(study, "RUNS", study.FEWEST_ADVICE_RUNS)


async def advise(party, worker=None, way="arrival"):
    scenario, asked = Scenario.of(party, way), Study(worker or InProcess(), Asker(1, 1), unheard)
    trials = await asked.odds(scenario)
    return scenario, trials, await asked.advise(scenario, trials)


def changes_in(advice):
    return [change for tip in advice.tips for change in tip.changes]


@pytest.mark.parametrize("metric", [False, True])
async def test_the_supplies_advised_last_on_fresh_dice_and_much_less_does_not(metric):
    party = party_of(2, "underground 50 mi", food=1, water=1, metric=metric)
    scenario, _, advice = await advise(party)
    (order,) = [change.order for change in changes_in(advice) if isinstance(change, StockUp)]

    def lasts(order):
        return lasting(imagine_some(scenario.after(order), range(5000, 5500), 1e9)).share

    assert lasts(order) >= 0.94
    assert lasts(replace(order, food=order.food * 0.6)) < 0.9
    assert lasts(replace(order, water=order.water * 0.6)) < 0.9


@pytest.mark.parametrize(
    ("route", "animal"), [("desert 24", None), ("desert 60", "Pack camel"), ("underground 100", "Pack mule")]
)
@pytest.mark.usefixtures("fewest_runs")
async def test_the_supplies_advised_can_be_carried_if_need_be_by_more_animals(route, animal):
    scenario, _, advice = await advise(party_of(2, route, hp=90, food=9, water=2, house=NO_HAZARDS))
    (stock,) = [change for change in changes_in(advice) if isinstance(change, StockUp)]
    ctx = scenario.after(stock.order).context()
    assert (stock.animals and stock.animals.stats.name) == animal
    assert load(scenario.context()) < load(ctx) <= least_capacity(ctx)


@pytest.mark.usefixtures("fewest_runs")
async def test_water_that_no_train_of_animals_could_carry_is_said_to_be_too_heavy(monkeypatch):
    monkeypatch.setattr(stocking, "MOST_ANIMALS", 0)
    _, _, advice = await advise(party_of(2, "desert 60", hp=8, house=NO_HAZARDS))
    assert advice.too_heavy


@pytest.mark.parametrize(("spells", "forbidden"), [(("goodberry",), ()), ((), ()), (("goodberry",),) * 2])
@pytest.mark.usefixtures("fewest_runs")
async def test_a_daily_spell_is_advised_only_if_someone_has_it_and_may_cast_it(spells, forbidden):
    party = party_of(2, "road 150", food=2, forbidden_spells=forbidden, house=NO_HAZARDS)
    party.journey.members[1].spells = spells
    _, _, advice = await advise(party)
    assert (DailySpell("goodberry", "Scout 2") in changes_in(advice)) == (bool(spells) and not forbidden)


async def test_a_freezing_party_is_told_to_bring_furs():
    _, trials, advice = await advise(party_of(2, "arctic 50", hp=8, food=50))
    best = advice.tips[0]
    assert best.changes[0] == GearForAll("cold-weather-gear")
    assert success(best.trials).share > success(trials).share + 0.2


async def test_a_change_that_helps_only_a_watered_party_is_found_too():
    _, _, advice = await advise(party_of(2, "desert 36", hp=8, food=50, water=0, calendar=196))
    (stock,) = [change for change in advice.tips[0].changes if isinstance(change, StockUp)]
    (other,) = [change for change in advice.tips[0].changes if change is not stock]
    assert "water" in stock.amounts
    assert other in (GearForAll("desert-gear"), NewSetting("set_out", NIGHTFALL))
    assert sum(change == other for change in changes_in(advice)) == 1


async def test_the_real_cure_comes_first_and_once_and_all_advice_holds_on_fresh_dice():
    scenario, trials, advice = await advise(winter_crossing())
    furs = GearForAll("cold-weather-gear")
    assert advice.tips[0].changes == (furs,) and changes_in(advice).count(furs) == 1
    assert success(trials).share < 0.9 < 0.97 < success(advice.tips[0].trials).share
    fresh = range(5000, 5500)
    nothing = success(imagine_some(scenario, fresh, 1e9)).share
    for tip in advice.tips:
        changed = scenario.after(*(change.order for change in tip.changes))
        assert success(imagine_some(changed, fresh, 1e9)).share > nothing - 0.03


@pytest.mark.parametrize(("setting", "food"), [("forage_below", 2), ("ration_below", 7)])
async def test_foraging_and_rationing_are_advised_where_they_help(setting, food):
    party = party_of(0)
    enlist(party, "Ranger", 60, count=2, wis=18, survival=10)
    give(party, SetRoute("road 100"), SetSupplies(food=food))
    _, _, advice = await advise(party)
    assert setting in [change.setting for change in changes_in(advice) if isinstance(change, NewSetting)]


async def test_only_a_party_that_goes_by_ticks_is_told_to_stop_its_forced_marches():
    party = party_of(3, "road 70", hp=9, push_hours=4, rest_when_exhausted=False)
    assert NewSetting("push_hours", 0) in changes_in((await advise(party, way="day"))[2])
    assert not (await advise(party))[2].tips


async def test_gear_against_a_house_ordeal_is_advised_too():
    altitude = {"name": "Altitude", "during": "terrain", "terrains": ["hills"], "damage": "1"}
    house = {"ordeals": {"altitude": altitude}, "gear": {"coca": {"name": "coca", "negates": ["altitude"]}}}
    _, _, advice = await advise(party_of(2, "hills 40", house=house))
    assert advice.tips[0].changes == (GearForAll("coca"),)


async def test_a_safe_party_gets_no_advice():
    _, _, advice = await advise(party_of(2, "road 20"))
    assert advice.finished and not advice.tips


async def test_a_big_journey_gets_fewer_runs_and_no_advice(monkeypatch):
    monkeypatch.setattr(study, "ODDS_WORK", study.JOB_WORK)
    _, trials, advice = await advise(party_of(100, "road 700", food=9000))
    assert study.FEWEST_RUNS <= len(trials) < 50 and not advice.runs


async def test_a_refused_job_costs_only_the_advice():
    _, trials, advice = await advise(party_of(2, "underground 30", water=0), InProcess(jobs=2))
    assert len(trials) == 250 and not advice.finished


async def test_a_study_that_is_out_of_time_answers_with_what_it_has(monkeypatch):
    monkeypatch.setattr(study, "SECONDS", -1)
    _, trials, advice = await advise(party_of(6, "road 300", food=0))
    assert 0 < len(trials) < 250 and not advice.finished


async def test_a_real_worker_gives_the_same_odds():
    party, worker = party_of(2, "desert 10"), Worker()
    try:
        assert await Study(worker, Asker(1, 1), unheard).odds(Scenario.of(party)) == trials_of(party, 250)
    finally:
        worker.stop()
