"""The odds against exact arithmetic, and against real play."""

from dataclasses import replace

import pytest
from icepool import Die, d6, d20

from bot.odds.trial import DEAD
from bot.play.call import Call
from bot.play.documents import dump, load
from bot.play.record import FORMAT, ButtonVersions, PartyRecord
from bot.play.service import PartyService
from bot.rules.clock import DAY, day_of
from bot.rules.context import Context
from bot.rules.context.harm_model import COLLAPSED, EXHAUSTED
from bot.rules.dice import KeyedDice
from bot.rules.engine import play
from bot.rules.events.members import Rolled
from bot.rules.orders.answers import GiveRuling
from bot.rules.orders.scenes import StartScene, Wait
from bot.rules.orders.spells import Cast
from bot.rules.orders.survival import SetSupplies
from bot.rules.orders.travel import Advance, Camp, Push, SetTerrain
from bot.rules.orders.vehicles import AddVehicles
from bot.rules.state import copy_of
from bot.rules.survival.death import death_rulings
from bot.store import parties
from bot.store.migrate import migrate
from bot.store.store import Store
from bot.workers import Workers
from tests.odds.parties import GM, NO_HAZARDS, agree, enlist, give, party_of, trials_of


def three_checks(first_dc, bonus):
    """Return the exact damage of three checks, each harder by 1, for 1d6, 3d6 and 6d6."""
    total = Die([0])
    for number, dice in enumerate((1, 3, 6)):
        total += (d20 + bonus < first_dc + number).if_else(dice @ d6, 0)
    return total


def assert_fates_follow(trials, damage, hp):
    assert agree((trial.harmed for trial in trials), damage.probability(">", 0))
    assert agree((EXHAUSTED in trial.first for trial in trials), damage.probability(">=", hp // 2))
    assert agree((COLLAPSED in trial.first for trial in trials), damage.probability(">", hp))


def played_by_days(party, runs):
    """Return how so many real journeys end, under the GM that the odds assume."""
    real = []
    for seed in range(runs):
        run = Context(replace(copy_of(party), seed=str(seed)), KeyedDice(str(seed)), GM)
        while run.living.members and not run.journey.route.finished and run.journey.now < 30 * DAY:
            order = Advance(until="camp", unattended=True) if run.marchers.able else Camp()
            if run.journey.waiting:
                ruling = run.journey.asked[0]
                order = GiveRuling(ruling.tag, "dies" if ruling.tag == "death" else ruling.presumed(run))
            play(run := Context(run.party, run.dice, GM), order)
        real.append(run)
    return real


def test_a_forced_march_agrees_with_icepool():
    party = party_of(1, house=NO_HAZARDS)
    give(party, Advance(hours=8))
    assert_fates_follow(trials_of(party, 3000, Push(3)), three_checks(10, 2), 20)


def test_cold_water_agrees_with_icepool():
    plan = StartScene("cold-water", "all", 65), Wait(minutes=180)
    assert_fates_follow(trials_of(party_of(1), 3000, *plan), three_checks(15, 2), 20)


def test_thirst_agrees_with_icepool():
    party = party_of(1, water=0)
    give(party, SetTerrain("underground"))
    assert_fates_follow(trials_of(party, 3000, Camp(24 + 14 + 3)), three_checks(10, 2), 20)


@pytest.mark.parametrize("dc", [5, 18])
def test_one_number_in_the_tables_moves_both_play_and_the_odds(dc):
    party = party_of(1, house=NO_HAZARDS | {"ordeals": {"march": {"dc": dc}}})
    give(party, Advance(hours=8))
    assert agree((trial.harmed for trial in trials_of(party, 1000, Push(1))), (d20 + 2).probability("<", dc))
    assert [event.target for event in give(party, Push(1)) if isinstance(event, Rolled)] == [dc]


def test_the_odds_agree_with_play_on_daily_spells_and_with_a_cart():
    """The party has nothing but what its caster makes, and must leave the cart at the hills."""
    party = party_of(3, "desert 36, dry hills 30", hp=6, food=12, water=0, stop_for_hirelings=False)
    enlist(party, "Camel", 30, kind="pack", race="camel")
    casts = [Cast(spell, daily=True, who="Scout 1") for spell in ("goodberry", "create water", "tiny hut")]
    give(party, AddVehicles("cart"), SetSupplies(0, 0), *casts)
    trials, real = trials_of(party, 400, way="day"), played_by_days(party, 400)
    for imagined, played in (
        (lambda t: day_of(t.ended) <= 5, lambda r: day_of(r.journey.now) <= 5),
        (lambda t: day_of(t.ended) <= 6, lambda r: day_of(r.journey.now) <= 6),
    ):
        assert agree(map(imagined, trials), sum(map(played, real)) / len(real), also_sampled=len(real))


@pytest.mark.parametrize("rule_set", ["5e-2014", "5e-2024"])
def test_two_forced_hours_under_a_5e_rule_set_agree_with_icepool(rule_set):
    party = party_of(1, house=NO_HAZARDS, rule_set=rule_set)
    give(party, Advance(hours=8))
    chance = ((d20 + 2 < 11) | (d20 + 2 < 12)).probability(True)
    assert agree((EXHAUSTED in trial.first for trial in trials_of(party, 1500, Push(2))), chance)


@pytest.mark.parametrize(
    ("rule_set", "route", "push", "day"),
    [("simple", "underground 71", 0, 5), ("5e-2014", "desert 84", 3, 3), ("5e-2024", "desert 150", 3, 6)],
)
def test_the_odds_agree_with_play_under_the_other_rule_sets(rule_set, route, push, day):
    """The water runs out on the way."""
    party = party_of(
        2, route, hp=12, water=3 if rule_set == "simple" else 5, rule_set=rule_set, push_hours=push
    )
    trials, real = trials_of(party, 300, way="day"), played_by_days(party, 300)
    for imagined, played in (
        (lambda t: t.made_it, lambda r: r.journey.route.finished and len(r.marchers.able) == 2),
        (lambda t: DEAD in t.first, lambda r: len(r.living.members) < 2),
        (lambda t: day_of(t.ended) <= day, lambda r: day_of(r.journey.now) <= day),
    ):
        assert agree(map(imagined, trials), sum(map(played, real)) / len(real), also_sampled=len(real))


async def play_to_the_end(service, channel):
    """Be the GM that the odds assume, and return how the journey stands at its end."""
    order = tick = Advance(until="camp", unattended=True)
    while True:
        outcome = await service.act(Call(channel, 0, GM), order, lambda content: "")
        run = load(outcome.decision.document).context()
        if death_rulings(run.journey):
            order = GiveRuling("death", "dies")
        elif run.journey.route.finished or not run.living.members:
            return run
        else:
            order = tick if run.marchers.able else Camp()


async def test_the_odds_agree_with_2000_journeys_through_the_write_path(database_url):
    party = party_of(2, "desert 22", hp=4, water=2, stop_for_hirelings=False)
    for member in party.journey.members:
        member.kind = "hireling"  # their collapse stops no clock, which saves transactions
    trials, channels = trials_of(party, 2000, way="day"), range(1, 2001)
    store = Store(database_url)
    try:
        await migrate(store)
        async with store.write() as connection:
            for channel in channels:
                party.seed = f"seed {channel}"
                await parties.create(
                    connection, channel, 1, None, dump(PartyRecord(FORMAT, party, ButtonVersions(1)))
                )
        service = PartyService(store, Workers())
        real = [await play_to_the_end(service, channel) for channel in channels]
    finally:
        await store.close()

    for imagined, played in (
        (lambda t: t.made_it, lambda r: r.journey.route.finished and len(r.marchers.able) == 2),
        (lambda t: DEAD in t.first, lambda r: len(r.living.members) < 2),
        (lambda t: day_of(t.ended) <= 2, lambda r: day_of(r.journey.now) <= 2),
        (lambda t: t.miles < 21.9, lambda r: r.journey.miles < 21.9),
    ):
        assert agree(map(imagined, trials), sum(map(played, real)) / len(real), also_sampled=len(real))
