"""The journal tells the story, at the times that things happened, however long it has grown."""

import json
import re

import pytest
from sqlalchemy import func, insert, select

from bot.play.documents import dump_events
from bot.rules.clock import DAY, HOUR
from bot.rules.events.journey import Quoted
from bot.store.tables import journal
from cogs import journal as cog
from tests.tabletop import pages_of

pytestmark = pytest.mark.usefixtures("worker_in_process")


async def pages(table, by="gm"):
    """Return the text of every page, oldest first."""
    card = await table.do("travel journal", by=by)
    return [page.text async for page in pages_of(table, card, "Earlier", by)][::-1]


def headings(found):
    return re.findall("__(.*)__", "\n".join(found))


async def file(table, view, by="gm"):
    (sent,) = (await table.do("travel journal", by=by, view=view)).files
    return (await sent.read()).decode()


async def size(table):
    async with table.bot.store.read() as connection:
        return await connection.scalar(select(func.count()).select_from(journal))


async def add_entries(table, count, label, events):
    """Write entries as an earlier release might have."""
    async with table.rigged() as record:
        first = record.versions.entry + 1
        record.versions.entry += count
    alike = {"channel_id": table.channel.id, "at": 0, "moment": record.party.journey.now, "label": label}
    alike |= {"undo_kind": "aside", "secret": False, "undone": False, "replied": False, "events": events}
    async with table.bot.store.write() as connection:
        rows = [alike | {"number": number, "card": number} for number in range(first, first + count)]
        await connection.execute(insert(journal), rows)


@pytest.mark.both_databases
async def test_a_long_order_is_told_day_by_day_and_each_day_once(table):
    await table.party("Mira")
    await table.do("survival supplies", food=30)
    async with table.rigged() as record:
        record.party.settings.house = '{"travel": {"hazard_on": 0}}'
        record.party.seats[1].rolls = "never"
    await table.do("travel route", legs="road 440 to Tor")
    await table.do("travel advance", until="arrival")
    last = (await table.journey()).now // DAY + 1
    days = [f"Day {day}, 08:00 · advance the party" for day in range(1, last + 1)]

    found = await pages(table)
    assert len(found) > 2 and last > 15 and headings(found)[4:] == days
    assert "The party reaches Tor" in found[-1].split(days[-1])[1]
    assert re.findall("## (.*)", await file(table, "markdown"))[4:] == days


@pytest.mark.both_databases
async def test_a_roll_has_its_own_time_though_the_march_went_on_after_it(table):
    await table.party("Mira")
    await table.do("party edit", by="Mira", rolls="always", hp=200)
    await table.do("travel push", hours=10)
    await table.do("check", by="Mira", die=20)
    await table.do("check", by="Mira", die=19)

    assert re.findall("## (.*)", await file(table, "markdown"))[3:] == [
        "Day 1, 08:00 · order a push",
        "Day 1, 17:00 · roll",
        "Day 1, 17:00 · roll",  # the hour's march that followed
        "Day 1, 18:00 · roll",
    ]
    entries = json.loads(await file(table, "json"))["entries"][3:]
    assert [entry["moment"] / HOUR for entry in entries] == [8, 17, 17, 18]
    rolls = [event for entry in entries for event in entry["events"] if "face" in event and "member" in event]
    assert [(roll["face"], roll["at"] / HOUR) for roll in rolls] == [(20, 17), (19, 18)]
    page = "\n".join(await pages(table))
    assert set(headings([page])[3:]) == {"Day 1, 08:00 · order a push"}
    assert re.findall(r"`(.*)` \*\*Forced march.*\n. Mira rolls \*\*(\d+)", page) == [
        ("17:00", "20"),
        ("18:00", "19"),
    ]


async def hold_the_schedule(table):
    await table.party("Mira")
    await table.do("travel route", legs="road 3 to Tor, road 3 to Ford, road 90")
    await table.do("travel schedule", at="every 6h", timezone="UTC")


@pytest.mark.both_databases
async def test_two_held_weeks_are_one_entry_that_counts_their_ticks(table):
    await hold_the_schedule(table)
    before = await size(table)
    await table.wait(days=7)
    await table.restart()
    await table.wait(days=7, seconds=60)
    assert await size(table) == before + 2  # the tick that arrived, and the rest

    await table.do("travel resume")
    await table.wait(days=1)
    counts = re.findall(r"(\d+) ticks were held", "\n".join(await pages(table)))
    assert counts == ["55", "4"]


async def test_bookkeeping_is_left_off_the_pages(table):
    await table.party("Mira")
    await table.do("party settings", deadline="4h")
    await table.do("travel push", hours=9)
    await table.do("travel grant", who="Mira", bonus=2)
    await table.wait(hours=5)
    labels = [entry["label"] for entry in json.loads(await file(table, "json"))["entries"]]
    assert labels[4:] == ["grant a bonus", "reminder", "deadline"]
    for text in ("\n".join(await pages(table)), await file(table, "markdown")):
        assert "rolled automatically" in text and "reminder" not in text and "grant a bonus" not in text


async def test_held_ticks_that_were_written_one_by_one_are_told_once(table):
    await table.party("Mira")
    await add_entries(table, 300, "held tick", dump_events([Quoted("A tick was held.")]))
    (page,) = await pages(table)
    assert page.count("A tick was held") == 1 and "**Mira** joins" in page
    assert (await file(table, "markdown")).count("A tick was held") == 1


async def test_secret_entries_change_nothing_that_a_player_reads(table, monkeypatch):
    monkeypatch.setattr(cog, "ENTRIES_FOR_A_PAGE", 3)
    monkeypatch.setattr(cog.visits, "REACH", 7)

    async def play(with_secrets):
        async def secret():
            if with_secrets:
                await table.do("weather set", day="90", sky="sandstorm")

        await hold_the_schedule(table)
        for _ in range(4):
            await secret()
            await table.wait(hours=6)
        await table.confirm("travel schedule", clear=True)
        await table.do("travel push", hours=12)
        await table.do("travel push", hours=12)
        await secret()
        await table.settle_checks(None)
        await secret()
        catch_up = await table.do("travel journal", by="Mira", view="catch-up")
        files = [await file(table, view, by="Mira") for view in ("markdown", "json")]
        assert ("sandstorm" in await file(table, "markdown")) == with_secrets
        return (
            await pages(table, by="Mira"),
            catch_up.text,
            files[0],
            re.sub('"timetable": {.*?}', "", files[1]),
        )

    plain = await play(with_secrets=False)
    table.channel = table.guild.create_text_channel("other")
    assert await play(with_secrets=True) == plain


async def test_an_older_journal_costs_the_database_no_more_work(table):
    await table.party("Mira")
    await add_entries(table, 1100, "set supplies", filler := dump_events([Quoted("Filler.")]))

    async def work():
        """Count the steps of SQLite's engine, which do not depend on the machine."""
        steps = []
        async with table.bot.store.read() as one, table.bot.store.read() as other:
            for connection in (one, other):
                driver = connection.sync_connection.connection.driver_connection
                await driver.set_progress_handler(lambda: steps.append(1), 100)
        await table.do("travel journal", by="Mira", view="catch-up")
        await table.press(await table.do("travel journal", by="Mira"), "Earlier", by="Mira")
        return len(steps)

    young = await work()
    await add_entries(table, 10_000, "set supplies", filler)
    assert 0 < await work() < young * 1.05
