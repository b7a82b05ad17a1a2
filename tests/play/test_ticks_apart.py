"""No party's tick waits for another's, and no command queues behind many ticks."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import select

from bot.cards.journey.travel import present
from bot.cards.tick_failure import tick_failure
from bot.play import service as service_module
from bot.play.call import Call
from bot.play.documents import dump, load
from bot.play.schedule import ticker as ticker_module
from bot.play.schedule.actions import Due
from bot.play.schedule.ticker import Ticker
from bot.play.service import PartyService
from bot.rules.context import TooMuchWork
from bot.rules.orders.survival import SetSupplies
from bot.store import parties, tables
from bot.store.database import url_of
from bot.store.migrate import migrate
from bot.store.store import Shards, Store
from bot.workers import Workers
from tests.tabletop import tabletop

pytestmark = pytest.mark.both_databases
NOW = 2_000_000_000
HEAVY = "Heavy"


@pytest.fixture
async def document(tmp_path):
    async with tabletop(url_of(tmp_path / "template.db")) as table:
        await table.party("Mira")
        await table.do("travel schedule", at="18:00", timezone="UTC")
        return await table.document()


@pytest.fixture
async def service(database_url):
    async with Store(database_url) as store:
        await migrate(store)
        yield PartyService(store, Workers())


async def add_due(service, document, channels, name="Light"):
    """Store a party in each channel. Its server is the channel's number plus 1000."""
    record = load(document)
    record.party.name = name
    async with service.store.write() as connection:
        for channel in channels:
            await parties.create(connection, channel, 1000 + channel, None, dump(record))
            await parties.postpone(connection, channel, channel)


@asynccontextmanager
async def ticking(service):
    """Run a ticker, and yield a function that waits until so many more parties have been attended to."""
    attended = asyncio.Semaphore(0)
    ticker = Ticker(service, Shards(), present, tick_failure, lambda: NOW, attended.release)

    async def until_attended(count):
        async with asyncio.timeout(30):
            for _ in range(count):
                await attended.acquire()

    ticker.alarm.ring_by(NOW)
    try:
        yield until_attended
    finally:
        await ticker.stop()


async def ticked(service):
    async with service.store.read() as connection:
        query = select(tables.journal.c.channel_id).where(tables.journal.c.label == "tick")
        return sorted(await connection.scalars(query))


async def test_ticks_in_workers_and_failing_ticks_hold_up_no_other(document, service, monkeypatch):
    monkeypatch.setattr(ticker_module, "BATCH", 4)
    arrange, servers, worker_done = Due.arrange, [], asyncio.Event()

    def heavy_by_name(self, scope):
        if scope.record.party.name == "Failing":
            raise RuntimeError
        if scope.record.party.name == HEAVY and scope.ctx.work_left <= service_module.WORK_ON_THE_LOOP:
            raise TooMuchWork
        return arrange(self, scope)

    async def slow_worker(asker, job, *arguments):
        servers.append(asker.server)
        await worker_done.wait()
        return job(*arguments)

    monkeypatch.setattr(Due, "arrange", heavy_by_name)
    monkeypatch.setattr(service.workers.orders, "run", slow_worker)
    heavy, failing, light = range(1, 7), range(7, 13), range(13, 23)
    for channels, name in ((heavy, HEAVY), (failing, "Failing"), (light, "Light")):
        await add_due(service, document, channels, name)

    async with ticking(service) as until_attended:
        await until_attended(len(failing) + len(light))
        assert await ticked(service) == list(light)
        worker_done.set()
        await until_attended(len(heavy))
    assert await ticked(service) == [*heavy, *light]
    assert sorted(servers) == [1000 + channel for channel in heavy]


async def test_a_command_waits_for_few_of_the_ticks_that_are_due(document, service):
    await add_due(service, document, due := range(1, 61))
    gm = load(document).party.gms[0]
    async with ticking(service) as until_attended:
        await until_attended(1)
        await service.act(Call(due[0], NOW, gm, 1), SetSupplies(food=1), present)
        assert len(await ticked(service)) < len(due) / 2
        await until_attended(len(due) - 1)
    assert await ticked(service) == list(due)


async def test_a_party_whose_row_is_locked_on_postgres_holds_up_no_other(document, postgres_url):
    async with Store(postgres_url) as store:
        await migrate(store)
        await add_due(service := PartyService(store, Workers()), document, range(1, 6))
        async with store.write() as holder:
            await parties.lock(holder, 1)
            async with ticking(service) as until_attended:
                await until_attended(4)
                assert await ticked(service) == [2, 3, 4, 5]
                await holder.rollback()
                await until_attended(1)
