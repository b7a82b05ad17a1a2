"""The odds, pictures and long journals are worked out in real worker processes, and not in the bot's."""

import json
import math

import pytest

from bot.cards.journal import timeline
from bot.odds import scenario, study
from bot.rules.context.chart import Chart
from bot.rules.hexes import painting
from bot.workers import Worker
from cogs import courses, journal
from tests.cogs.on_a_map import party_on
from tests.rules.explorers import cells_of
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


async def test_the_places_of_a_crowded_map_are_listed_in_a_worker_and_read_the_same(table, monkeypatch):
    cells = {
        at: cell._replace(name=f"Inn {at}") for at, cell in cells_of("plains", 40, 40, revealed=True).items()
    }
    await party_on(table, cells)
    table.bot.service.workers.pictures = Worker(places=0)

    async def read():
        choices = await table.gm.autocomplete(table.channel, "travel go", "to", "inn 07")
        return choices, (await table.do("map show")).text

    with monkeypatch.context() as patch:
        patch.setattr(courses, "WORK_ON_THE_LOOP", math.inf)
        here = await read()
    monkeypatch.setattr(Chart, "get", forbidden)
    assert await read() == here and len(here[0]) == 25 and "Known places: Inn" in here[1]


async def test_painting_on_a_large_map_is_worked_out_in_a_worker(table, monkeypatch):
    await party_on(table, cells_of("plains", 40, 40))
    table.bot.service.workers.pictures = Worker(places=0)
    monkeypatch.setattr(painting, "paint", forbidden)
    assert "7 hexes painted" in await table.do("map hex", at="2020+1", terrain="forest")
    assert "is no hex or place" in await table.do("map hex", at="Nowhere", terrain="forest")
