import asyncio
import random
from dataclasses import replace

import pytest

from bot.cards.odds.advice import advice_lines
from bot.odds import adviser, sampler, stocking, study
from bot.odds.adviser import Adviser
from bot.odds.changes import NIGHTFALL, DailySpell, GearForAll, NewSetting
from bot.odds.figures import lasting, success
from bot.odds.margins import margin
from bot.odds.sampler import Sampler
from bot.odds.scenario import Scenario
from bot.odds.stocking import StockUp
from bot.odds.study import Study
from bot.odds.tally import tally_some
from bot.rules.forecast.hauling import least_capacity
from bot.rules.orders.survival import SetSupplies
from bot.rules.orders.travel import SetRoute
from bot.rules.refusal import Refusal
from bot.rules.survival.loads import load
from bot.workers import Asker, Worker
from tests.odds.parties import NO_HAZARDS, enlist, give, party_of, tally_of, winter_crossing


class InProcess:
    """A worker that saves starting a process, and refuses after so many jobs."""

    def __init__(self, jobs=10_000):
        self.jobs = jobs

    async def run(self, asker, job, *arguments, brief=False):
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
    monkeypatch.setattr(study, "RUNS", adviser.FEWEST_RUNS)


async def in_full(search):
    await search.best()
    return await search.rest()


async def advise(party, worker=None, way="arrival"):
    scenario, jobs = Scenario.of(party, way), Sampler(worker or InProcess(), Asker(1, 1), unheard)
    tally = await Study(jobs, scenario).finish()
    return scenario, tally, await in_full(Adviser(jobs, scenario, tally))


def changes_in(advice):
    return [change for tip in advice.tips for change in tip.changes]


@pytest.mark.parametrize("metric", [False, True])
async def test_the_supplies_advised_last_on_fresh_dice_and_much_less_does_not(metric):
    party = party_of(2, "underground 50 mi", food=1, water=1, metric=metric)
    scenario, _, advice = await advise(party)
    (order,) = [change.order for change in changes_in(advice) if isinstance(change, StockUp)]

    def lasts(order):
        return lasting(tally_some(scenario.after(order), range(5000, 5500), 1e9)).share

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
    scenario, tally, advice = await advise(party_of(2, "desert 60", hp=8, house=NO_HAZARDS))
    assert advice.too_heavy
    assert "the party can carry 100 lb in all" in advice_lines(scenario.context(), advice, tally)[-1]


@pytest.mark.usefixtures("fewest_runs")
async def test_the_most_that_the_animals_carry_is_advised_if_it_helps_though_it_is_too_little(monkeypatch):
    monkeypatch.setattr(stocking, "MOST_ANIMALS", 1)
    scenario, _, advice = await advise(party_of(2, "desert 110", hp=20, house=NO_HAZARDS))
    (stock,) = [change for change in changes_in(advice) if isinstance(change, StockUp)]
    ctx = scenario.after(stock.order).context()
    assert advice.too_heavy and stock.animals.count == 1 and load(ctx) <= least_capacity(ctx)
    assert success(advice.tips[0].tally).share > 0.5


@pytest.mark.parametrize(("spells", "forbidden"), [(("goodberry",), ()), ((), ()), (("goodberry",),) * 2])
@pytest.mark.usefixtures("fewest_runs")
async def test_a_daily_spell_is_advised_only_if_someone_has_it_and_may_cast_it(spells, forbidden):
    party = party_of(2, "road 150", food=2, forbidden_spells=forbidden, house=NO_HAZARDS)
    party.journey.members[1].spells = spells
    _, _, advice = await advise(party)
    assert (DailySpell("goodberry", "Scout 2") in changes_in(advice)) == (bool(spells) and not forbidden)


async def test_the_best_advice_comes_before_the_rest_is_played_and_is_then_still_the_best():
    party = party_of(2, "road 10, desert 50", hp=9, food=30, water=14)
    scenario, jobs = Scenario.of(party), Sampler(InProcess(), Asker(1, 1), unheard)
    search = Adviser(jobs, scenario, await Study(jobs, scenario).finish())
    early, whole = await search.best(), await search.rest()
    assert early.tips[0] == whole.tips[0] and len(early.tips) < len(whole.tips)


async def test_a_freezing_party_is_told_to_bring_furs():
    _, tally, advice = await advise(party_of(2, "arctic 50", hp=8, food=50))
    best = advice.tips[0]
    assert best.changes[0] == GearForAll("cold-weather-gear")
    assert success(best.tally).share > success(tally).share + 0.2


async def test_a_change_that_helps_only_a_watered_party_is_found_too():
    _, _, advice = await advise(party_of(2, "desert 36", hp=8, food=50, water=0, season_day=196))
    (stock,) = [change for change in advice.tips[0].changes if isinstance(change, StockUp)]
    (other,) = [change for change in advice.tips[0].changes if change is not stock]
    assert "water" in stock.amounts
    assert other in (GearForAll("desert-gear"), NewSetting("set_out", NIGHTFALL))
    assert sum(change == other for change in changes_in(advice)) == 1


async def test_the_real_cure_comes_first_and_once_and_all_advice_holds_on_fresh_dice():
    scenario, tally, advice = await advise(winter_crossing())
    furs = GearForAll("cold-weather-gear")
    assert advice.tips[0].changes == (furs,) and changes_in(advice).count(furs) == 1
    assert success(tally).share < 0.9 < 0.97 < success(advice.tips[0].tally).share
    fresh = range(5000, 5500)
    nothing = success(tally_some(scenario, fresh, 1e9)).share
    for tip in advice.tips:
        changed = scenario.after(*(change.order for change in tip.changes))
        assert success(tally_some(changed, fresh, 1e9)).share > nothing - 0.03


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
    monkeypatch.setattr(study, "ODDS_WORK", 150_000)
    monkeypatch.setattr(study, "FIRST_WORK", 0)
    _, tally, advice = await advise(party_of(100, "road 700", food=9000))
    assert study.FEWEST_RUNS <= tally.runs < 50 and not advice.runs


async def test_a_refused_job_costs_only_the_advice():
    scenario, tally, advice = await advise(party_of(2, "underground 30", water=0))
    cut_short = await in_full(Adviser(Sampler(InProcess(jobs=2), Asker(1, 1), unheard), scenario, tally))
    assert advice.finished and not cut_short.finished


async def test_a_study_that_is_out_of_time_answers_with_what_it_has(monkeypatch):
    monkeypatch.setattr(sampler, "SECONDS", -1)
    _, tally, advice = await advise(party_of(6, "road 300", food=0))
    assert 0 < tally.runs < 250 and not advice.finished


async def test_a_real_worker_gives_the_same_odds():
    party, worker = party_of(2, "desert 10"), Worker()
    try:
        with worker.place(asker := Asker(1, 1)):
            tally = await Study(Sampler(worker, asker, unheard), Scenario.of(party)).finish()
        assert tally == tally_of(party, 250)
    finally:
        worker.stop()


class OutOfOrder(InProcess):
    """A worker whose jobs end in any order."""

    pick = random.Random(1)

    async def run(self, *job, brief=False):
        for _ in range(self.pick.randrange(30)):
            await asyncio.sleep(0)
        return await super().run(*job)


@pytest.mark.usefixtures("fewest_runs")
async def test_the_answer_is_the_same_however_the_jobs_are_shared_out(monkeypatch):
    party = party_of(2, "desert 36", hp=8, food=50, water=0, season_day=196)
    monkeypatch.setattr(sampler, "MOST_PROCESSES", 1)
    _, tally, advice = await advise(party)
    monkeypatch.setattr(sampler, "MOST_PROCESSES", 7)
    for module in (sampler, adviser):
        monkeypatch.setattr(module, "JOB_WORK", 2500)
    _, again, advised_again = await advise(party, OutOfOrder())
    assert advice.tips and (again, advised_again) == (tally, advice)
    assert list(again.fates) == list(tally.fates)  # which settles ties between causes


@pytest.mark.parametrize(("route", "water", "runs"), [("road 20", 4, 300), ("underground 36", 2.2, 700)])
async def test_play_stops_when_every_figure_has_the_margin(monkeypatch, route, water, runs):
    monkeypatch.setattr(study, "RUNS", 1100)
    scenario = Scenario.of(party_of(1, route, water=water))
    tally = await Study(Sampler(InProcess(), Asker(1, 1), unheard), scenario).finish()
    assert (tally.runs, margin(tally)) == (runs, 3)
