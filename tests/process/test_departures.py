"""A party whose server or channel has gone is kept for 30 days, and then erased."""

import pytest
from sqlalchemy import update

from bot.store.tables import parties
from tests.databases import all_rows

pytestmark = pytest.mark.both_databases
DAY = 86_400
HERE = parties.c.left_at.is_(None) & parties.c.deleted_at.is_(None)


async def until_gone(live, *channels):
    await live.ledger.until_none(parties.c.channel_id.in_(channels) & HERE, patience=15)


async def age(live, days, *channels):
    """Move these parties' departures into the past."""
    earlier = {"left_at": parties.c.left_at - days * DAY, "deleted_at": parties.c.deleted_at - days * DAY}
    async with live.ledger.store.write() as connection:
        await connection.execute(update(parties).where(parties.c.channel_id.in_(channels)).values(earlier))


async def test_all_of_a_departed_party_is_erased_after_thirty_days_and_no_sooner(live, database_url):
    world = live.world
    parent = world.create_channel()
    kicked, deleted, recent, back, stays = [await live.party("Mira") for _ in range(5)]
    thread = await live.party("Mira", channel=world.create_thread(stays))
    orphan = await live.party("Mira", channel=world.create_thread(parent))
    for channel in (kicked, recent, back):
        world.remove_bot(world.guild_of(channel))
    for channel in (deleted, thread, parent):
        world.delete_channel(channel)
    await until_gone(live, kicked, deleted, recent, back, thread, orphan)

    await live.bot.stop()
    await age(live, 30, kicked, deleted, back, thread, orphan)
    await age(live, 29, recent)
    world.invite_bot(world.guild_of(back))
    await live.bot.start()
    await live.discord.until(lambda: live.bot.output.count("Erased the party") == 4)

    rows = await all_rows(database_url)
    kept = {row[0] for row in rows["parties"] + rows["journal"]} | {row[1] for row in rows["people"]}
    assert kept == {recent, back, stays}


async def test_departures_during_downtime_are_noticed_and_ticks_wait_for_a_return(live):
    kicked, deleted, stays = [await live.party("Mira") for _ in range(3)]
    await live.bot.stop()
    live.world.remove_bot(live.world.guild_of(kicked))
    live.world.delete_channel(deleted)
    await live.bot.start()
    await until_gone(live, kicked, deleted)

    await live.tick(kicked, stays)
    await live.ledger.until_quiet()
    assert live.ticks_posted(stays) and not await live.ledger.entries(kicked, "tick")
    live.world.invite_bot(live.world.guild_of(kicked))
    await live.discord.until(lambda: live.ticks_posted(kicked))
