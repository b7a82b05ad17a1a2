"""The odds, pictures and long journals are worked out in real worker processes, and not in the bot's."""

import json

import pytest

from bot.cards.journal import timeline
from bot.odds import scenario, study
from bot.workers import Worker
from cogs import journal
from tests.tabletop import see


def forbidden(*arguments, **options):
    pytest.fail("This ran on the event loop.")


async def test_the_odds_and_their_pictures_never_run_the_engine_in_the_bots_process(table, monkeypatch):
    table.bot.service.workers.pictures = Worker()
    await table.party("Mira")
    monkeypatch.setattr(study, "RUNS", 40)
    monkeypatch.setattr(scenario, "Context", forbidden)
    monkeypatch.setattr(scenario, "weather_on", forbidden)
    await table.do("survival supplies", water=0)
    assert (await table.do("travel route", legs="underground 40")).files
    card = await table.do("travel odds")
    assert "What would help" in card and card.files
    assert "two routes" in await table.do("travel odds", route="road 9")
    assert "Likely gain" in await table.do("travel odds", push=1)


async def test_cards_of_long_entries_are_drawn_in_the_worker_and_read_the_same(table, monkeypatch):
    await table.party("Mira")
    await table.do("survival fall", feet=10, who="Mira")
    await table.do("travel advance", until="camp")
    card = await table.do("travel push", hours=1)

    async def read():
        pages = [await table.do("travel journal"), await table.do("travel journal", "Mira", view="catch-up")]
        return [seen.text for seen in (*pages, await table.press(card, "Details"))]

    here = await read()
    monkeypatch.setattr(journal, "MOST_DRAWN_HERE", 0)
    monkeypatch.setattr(timeline, "events_if_sound", forbidden)
    assert await read() == here


@pytest.mark.both_databases
@pytest.mark.parametrize("reader", ["gm", "Mira"])
async def test_a_long_journal_comes_in_several_files_that_hold_every_entry_once(
    table, worker_in_process, monkeypatch, reader
):
    await table.party("Mira")
    for day in range(2, 8):
        await table.do("survival supplies", food=day)
        await table.do("weather set", temperature=60, day=str(day))

    async def entries(seen):
        return json.loads(await seen.files[0].read())["entries"]

    whole = await entries(await table.do("travel journal", reader, view="json"))
    assert not table.result.followups and any(entry["secret"] for entry in whole) == (reader == "gm")
    monkeypatch.setattr(journal, "PART_CHARACTERS", 500)
    monkeypatch.setattr(journal.journal_batches, "BATCH", 2)
    files = [await table.do("travel journal", reader, view="json"), *map(see, table.result.followups)]
    assert [entry for seen in reversed(files) for entry in await entries(seen)] == whole
    assert [seen.files[0].filename for seen in files[:2]] == ["journal.json", "journal-2.json"]
    assert ["Earlier ones follow" in seen for seen in files] == [True] * (len(files) - 1) + [False]
    assert all(seen.private for seen in files)
