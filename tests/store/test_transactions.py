"""Overlapping writers, each with connections of its own as separate processes have."""

import asyncio

import pytest
from sqlalchemy import select, text
from sqlalchemy.exc import DBAPIError

from bot.cards.journey.travel import present
from bot.play.call import Call
from bot.play.record import UNDO_LEVELS
from bot.play.service import PRUNE_EVERY, PartyService, Place, Repeated
from bot.rules.orders.settings import Configure, CreateParty
from bot.rules.orders.survival import SetSupplies
from bot.rules.refusal import Refusal
from bot.rules.survival.supplies import WHOLE
from bot.store import database, parties
from bot.store.errors import DatabaseUnavailable
from bot.store.store import Shards, Store
from bot.store.tables import journal
from bot.workers import Workers

CHANNEL, GM = 1, 7


@pytest.fixture
async def services(store, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 30)  # SQLite's lock is unfair, and a test machine is slow
    async with Store(store.url) as one, Store(store.url) as other:
        yield [PartyService(one, Workers()), PartyService(other, Workers())]


def found(service, interaction):
    action = CreateParty(Configure({}, {}, None), None)
    return service.create_party(Call(CHANNEL, 0, GM, interaction), Place(2, None), action, present)


def add_food(service, interaction):
    return service.act(Call(CHANNEL, 0, GM, interaction), SetSupplies(food=1, add=True), present)


async def kinds(*actions):
    return sorted(type(result).__name__ for result in await asyncio.gather(*actions, return_exceptions=True))


@pytest.mark.both_databases
async def test_of_racing_creations_one_wins_and_the_rest_are_refused(services):
    results = await kinds(*[found(service, 100 + at) for at, service in enumerate(services * 3)])
    assert results == ["Outcome", *[Refusal.__name__] * 5]


@pytest.mark.both_databases
async def test_overlapping_actions_all_count_and_their_repeats_do_not(services):
    await found(services[0], 100)
    results = await kinds(
        *[add_food(service, interaction) for interaction in range(1, 26) for service in services]
    )
    assert results == ["Outcome"] * 25 + [Repeated.__name__] * 25
    assert (await services[0].read(CHANNEL)).party.journey.food.amount == 25 * WHOLE


async def test_an_action_takes_one_statement_of_each_kind(services):
    await found(services[0], 100)
    statements = []
    async with services[0].store.write() as connection:
        await (await connection.get_raw_connection()).driver_connection.set_trace_callback(statements.append)
    await add_food(services[0], 1)
    verbs = [statement.split()[0] for statement in statements]
    assert verbs[verbs.index("BEGIN") :] == ["BEGIN", "SELECT", "UPDATE", "INSERT", "COMMIT"]


@pytest.mark.both_databases
async def test_each_party_belongs_to_one_shard_by_discords_formula(store):
    guilds = [(2**40 + at) << 22 | 12345 for at in range(9)]
    async with store.write() as connection:
        for guild in guilds:
            await parties.create(connection, guild, guild, None, "")
            await parties.postpone(connection, guild, 1)
        due = await parties.due(connection, Shards(3, (0, 2)), now=1, most=99)
    assert sorted(party.guild for party in due) == [guild for guild in guilds if (guild >> 22) % 3 in (0, 2)]


@pytest.mark.both_databases
async def test_snapshots_and_delivered_cards_are_pruned_and_the_journal_is_kept(table):
    await table.party()
    orders = UNDO_LEVELS + 2 * PRUNE_EVERY
    for pounds in range(orders):
        await table.do("survival supplies", food=pounds)
    async with table.bot.store.read() as connection:
        rows = (await connection.execute(select(journal).order_by(journal.c.number))).all()
    assert len(rows) == orders + 1
    assert all(row.before for row in rows[-UNDO_LEVELS:])
    assert not any(row.before for row in rows[: -UNDO_LEVELS - PRUNE_EVERY])
    assert not any(row.post or row.post_after for row in rows)


async def test_a_full_database_is_trouble_and_takes_writes_again_when_it_has_room(store):
    async with store.write() as connection:
        await connection.execute(text("PRAGMA max_page_count = 1"))
    with pytest.raises(DatabaseUnavailable, match="disk may be full"):
        await store.remember("large", "x" * 100_000)
    async with store.write() as connection:
        await connection.execute(text("PRAGMA max_page_count = 1000"))
    await store.remember("large", "x" * 100_000)
    assert len(await store.recall("large")) == 100_000


async def test_a_long_wait_for_a_lock_on_postgres_is_trouble(postgres_url):
    async with Store(postgres_url) as store, store.write() as holder:
        await holder.execute(text("SELECT pg_advisory_xact_lock(1)"))
        with pytest.raises(DatabaseUnavailable, match="locked"):
            async with store.write() as waiter:
                assert await waiter.scalar(text("SHOW lock_timeout")) == "5s"
                await waiter.execute(text("SET LOCAL lock_timeout = 1"))
                await waiter.execute(text("SELECT pg_advisory_xact_lock(1)"))


@pytest.mark.both_databases
async def test_a_mistaken_query_is_not_blamed_on_the_database(store):
    with pytest.raises(DBAPIError):
        async with store.read() as connection:
            await connection.execute(text("SELECT * FROM nowhere"))
