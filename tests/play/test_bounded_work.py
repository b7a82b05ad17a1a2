"""Where an action is worked out depends on the size of its party and on its work."""

import asyncio
import math
from itertools import pairwise

import pytest

from bot.cards.journey.travel import present
from bot.play import service as service_module
from bot.play.call import Call
from bot.play.decide import decide
from bot.play.documents import dump, load
from bot.play.loop_turns import LoopTurns
from bot.play.schedule.actions import Due
from bot.play.service import MOST_DECIDED_HERE, MOST_READ_HERE, SHORT_WORK, SMALL, WORK_ON_THE_LOOP
from bot.rules.context import TooMuchWork
from bot.rules.engine import run_clock
from bot.rules.events.journey import TimePassed
from bot.rules.orders.travel import Advance
from bot.store import parties


@pytest.fixture
def places(table, monkeypatch):
    """Where each action has been tried since this was last cleared, and with how much work allowed."""
    service, seen = table.bot.service, []

    def decide_and_note(*arguments, **named):
        seen.append(arguments[-1])
        return decide(*arguments, **named)

    async def wait():
        seen.append("turn")

    def worker(name):
        async def run(asker, job, *arguments):
            seen.append(name)
            return job(*arguments)

        return run

    monkeypatch.setattr(service_module, "decide", decide_and_note)
    monkeypatch.setattr(service.turns, "wait", wait)
    for name in ("orders", "long_orders"):
        monkeypatch.setattr(getattr(service.workers, name), "run", worker(name))
    return seen


async def store(table, document):
    async with table.bot.service.store.write() as connection:
        await parties.save(connection, table.channel.id, document, None)


async def pad(table, length):
    await store(table, (await table.document()).ljust(length))


@pytest.mark.parametrize(
    ("length", "tried"),
    [
        (SMALL, [WORK_ON_THE_LOOP]),
        (SMALL + 1, ["turn", WORK_ON_THE_LOOP]),
        (MOST_DECIDED_HERE + 1, ["orders", SHORT_WORK]),
    ],
)
async def test_a_larger_party_takes_turns_and_the_largest_goes_straight_to_a_worker(
    table, places, length, tried
):
    await table.party("Mira")
    await pad(table, length)
    places.clear()
    assert "12:00" in await table.do("travel advance")
    assert places == tried

    places.clear()  # the party is small again, but what undo restores is not
    assert "Undone" in await table.do("travel undo")
    assert places == tried
    assert "Undone" not in await table.do("travel advance")
    assert "Undone" in await table.do("travel undo")


@pytest.mark.parametrize(
    ("short_work", "last"), [(SHORT_WORK, []), (WORK_ON_THE_LOOP, ["long_orders", math.inf])]
)
async def test_only_an_order_that_proves_long_waits_among_the_long_orders(
    table, places, monkeypatch, short_work, last
):
    monkeypatch.setattr(service_module, "SHORT_WORK", short_work)
    await table.party(terrain="jungle")
    await table.do("party add", name="Porter", con=14, hp=20, count=6, race="warforged")
    places.clear()
    assert "day 366" in await table.do("travel camp", hours=365 * 24, shelter="building")
    assert places == [WORK_ON_THE_LOOP, "orders", short_work, *last]


async def with_story(table, events):
    """Return the party's document, as if a card that tells of so many events were waiting."""
    await table.party("Mira")
    record = load(await table.document())
    ctx = load(await table.document()).context()
    Advance().apply(ctx)
    run_clock(ctx)
    record.open_events = [next(event for event in ctx.events if isinstance(event, TimePassed))] * events
    return dump(record)


async def test_the_events_that_a_card_must_tell_count_as_work_before_it_is_drawn(table):
    document = await with_story(table, WORK_ON_THE_LOOP // 5)
    with pytest.raises(TooMuchWork):
        decide(document, Call(1, 0), Advance(), pytest.fail, WORK_ON_THE_LOOP)
    assert decide(document, Call(1, 0), Advance(), present, SHORT_WORK).entries


async def test_a_long_story_is_never_read_on_the_event_loop(table, places, monkeypatch):
    document = await with_story(table, 5000)
    assert len(document) > MOST_READ_HERE
    await store(table, document)
    lengths = []
    monkeypatch.setattr(service_module, "load", lambda text: lengths.append(len(text)) or load(text))
    places.clear()
    record = await table.bot.service.read(table.channel.id)
    assert record.party == load(document).party
    assert places == ["orders"] and max(lengths) < SMALL


@pytest.mark.parametrize(("length", "tried"), [(SMALL, []), (SMALL + 1, ["turn"])])
async def test_a_card_of_a_larger_party_waits_for_a_turn(table, places, length, tried):
    await table.party("Mira")
    await pad(table, length)
    places.clear()
    assert "°F" in await table.do("weather now")
    assert places == tried


async def test_a_command_waits_for_one_turn_at_most_and_a_stream_of_them_starves_none():
    turns, ran = LoopTurns(), []

    async def large():
        await turns.wait()
        ran.append("turn")

    tasks = asyncio.gather(*(large() for _ in range(5)))
    while not tasks.done():
        async with turns.ahead():
            for _ in range(100):
                await asyncio.sleep(0)
        ran.append("command")
        await asyncio.sleep(0)
    assert ran.count("turn") == 5 and ("turn", "turn") not in pairwise(ran)


async def test_a_larger_partys_command_is_done_again_if_a_tick_came_first(table, monkeypatch):
    await table.party("Mira")
    await table.do("travel schedule", at="every 6h", timezone="UTC")
    await pad(table, SMALL + 1)
    service, due = table.bot.service, (await table.record()).next_tick
    ticks = [Call(table.channel.id, due)]

    async def tick_meanwhile():
        if ticks:
            await service.act(ticks.pop(), Due(), present)

    monkeypatch.setattr(service.turns, "wait", tick_meanwhile)
    await table.do("travel advance")
    assert not ticks and (await table.journey()).miles == 24
