"""Play carries on after the host's clock has been ahead. Virtual time starts at midnight UTC."""

from contextlib import contextmanager
from datetime import timedelta

import discord
import pytest
from sqlalchemy import select

from bot.play.schedule import actions
from bot.store.tables import journal

pytestmark = pytest.mark.both_databases
YEAR = timedelta(days=365)


@contextmanager
def clock_ahead(by):
    true_time = discord.utils.utcnow
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(discord.utils, "utcnow", lambda: true_time() + by)
        yield


async def count(table, label):
    async with table.bot.store.read() as connection:
        return (await connection.scalars(select(journal.c.label))).all().count(label)


@pytest.mark.parametrize("restarted", [False, True], ids=["while running", "while stopped"])
async def test_ticks_carry_on_after_a_clock_that_was_ahead_is_put_right(table, restarted):
    await table.party("Mira")
    await table.do("travel schedule", at="18:00", timezone="UTC")
    with clock_ahead(YEAR):
        await table.wait(hours=7)
        assert await count(table, "tick") == 1
    if restarted:
        await table.restart()
    await table.wait(days=2)
    assert await count(table, "tick") == 3


async def test_a_tick_that_came_early_does_not_come_again(table):
    await table.party("Mira")
    await table.do("travel schedule", at="18:00", timezone="UTC")
    with clock_ahead(timedelta(hours=12)):
        await table.wait(hours=7)
        assert await count(table, "tick") == 1
    await table.wait(days=1)
    assert await count(table, "tick") == 1
    await table.wait(hours=12)
    assert await count(table, "tick") == 2


@pytest.mark.parametrize("paused", [False, True], ids=["running", "paused"])
async def test_an_interval_that_was_set_meanwhile_ticks(table, paused):
    await table.party("Mira")
    with clock_ahead(YEAR):
        await table.do("travel schedule", at="every 6h", timezone="UTC")
        if paused:
            await table.do("travel pause")
    await table.do("travel resume" if paused else "party status")
    await table.wait(hours=13)
    assert await count(table, "tick") == 2


async def test_a_check_that_was_asked_meanwhile_gets_its_reminder_and_its_deadline(table):
    await table.party("Mira")
    await table.do("party settings", deadline="10h")
    with clock_ahead(YEAR):
        await table.do("travel push", hours=9)
    await table.do("party status")
    await table.wait(hours=9)
    assert (await count(table, "reminder"), await count(table, "deadline")) == (1, 0)
    await table.wait(hours=2)
    assert not (await table.journey()).checks


async def test_a_card_that_was_queued_meanwhile_is_posted(table):
    await table.party("Mira")
    await table.do("travel schedule", at="18:00", timezone="UTC")
    await table.bot.sender.alarm.stop()
    with clock_ahead(YEAR):
        await table.wait(hours=7)
    assert "08:00 to 12:00" not in table.latest()
    await table.restart()
    assert "08:00 to 12:00" in table.latest()


async def test_a_tick_that_failed_meanwhile_is_tried_again(table):
    await table.party("Mira")
    await table.do("travel schedule", at="18:00", timezone="UTC")
    with clock_ahead(YEAR), pytest.MonkeyPatch.context() as patch:
        patch.setattr(actions.Advance, "apply", None)
        await table.wait(hours=7)
    assert table.errors.pop()
    await table.wait(hours=12)
    assert await count(table, "tick") == 1
