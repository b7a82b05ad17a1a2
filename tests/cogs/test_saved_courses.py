"""A course outlasts a restart and an export, is checked on import, and is planned off the event loop."""

import io
import json
import zipfile

import pytest

from bot.workers import Worker
from tests.cogs.on_a_map import lead_astray, party_on, place_of
from tests.rules.explorers import cells_of
from tests.uploads import exported, send

pytestmark = pytest.mark.usefixtures("worker_in_process")


async def lost_party(table):
    await party_on(table, cells_of("plains", 20, 20), start="1010")
    await table.do("travel go", to="N 8")
    await lead_astray(table)
    await table.do("travel advance", hours=5)
    return await table.journey()


async def test_a_lost_party_is_as_lost_after_a_restart_and_an_import(table):
    journey = await lost_party(table)
    saved = await exported(table, "party")
    await table.restart()
    await table.do("map move", to="0101")
    await table.press(await send(table, "party.zip", saved), "Replace the party")
    assert (await table.journey()).exploration == journey.exploration
    await table.do("travel advance", hours=1)
    assert await place_of(table) == "1007" != str((await table.journey()).exploration.really_at)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("route.course.sides", ""),
        ("route.course.sides", "07"),
        ("route.course.behind", 500),
        ("exploration", None),
        ("exploration.at", [5, 10**9]),
        ("exploration.ground.terrain", "cheese"),
        ("exploration.discoveries.seen", "1:99999999999:f"),
        ("exploration.discoveries.straying.walked", "0"),
    ],
)
async def test_a_save_whose_course_does_not_fit_is_refused(table, path, value):
    await lost_party(table)
    saved = json.loads(zipfile.ZipFile(io.BytesIO(await exported(table, "party"))).read("party.json"))
    *parents, key = path.split(".")
    part = saved["party"]["journey"]
    for parent in parents:
        part = part.setdefault(parent, {})
    part[key] = value
    refusal = await send(table, "party.json", json.dumps(saved))
    assert not refusal.offers and any(word in refusal for word in ("route.course", "exploration", "cheese"))


async def test_only_a_long_course_is_planned_in_a_worker(table, monkeypatch):
    await party_on(table, cells_of("forest", 60, 60), start="0101")
    kinds, run = [], Worker.run
    monkeypatch.setattr(Worker, "run", lambda worker, *job: kinds.append(worker) or run(worker, *job))
    orders = table.bot.service.workers.orders
    assert "A course to hex 0505" in await table.do("travel go", to="0505")
    assert orders not in kinds
    assert "A course to hex 6060" in await table.do("travel go", to="6060") and orders in kinds
