"""A tick that keeps failing is tried again until it works, and its GMs hear of it once."""

import json

import pytest

from bot.cards.journey import travel
from bot.play.schedule import actions
from bot.rules.refusal import Refusal
from bot.store import parties
from tests.moments import when

pytestmark = pytest.mark.both_databases


@pytest.fixture
async def scheduled(table):
    await table.party("Mira")
    await table.do("travel schedule", at="01:00", timezone="UTC")
    return table


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


def notices(table):
    return [seen for seen in table.history() if "cannot go on by itself" in seen]


def take_errors(table):
    count = len(table.errors)
    table.errors.clear()
    return count


async def store_document(table, document):
    due_at = int(table.env.now().timestamp()) + 3600
    async with table.bot.store.write() as connection:
        await parties.save(connection, table.channel.id, document, due_at)


@pytest.mark.parametrize(
    ("owner", "name", "error"),
    [
        (actions.Advance, "apply", RuntimeError()),
        (actions.Advance, "apply", Refusal("No.")),
        (travel, "draw", RuntimeError()),
    ],
    ids=["a fault in the rules", "a refusal", "a card that cannot be drawn"],
)
async def test_the_gm_is_pinged_once_and_ticks_carry_on_when_the_cause_ends(scheduled, owner, name, error):
    table, before = scheduled, await scheduled.document()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, name, raising(error))
        await table.wait(hours=2)
        await table.restart()
        await table.wait(hours=1)
    (notice,) = notices(table)
    assert notice.pings == table.gm.mention and "/travel pause" in notice
    assert await table.document() == before and take_errors(table) == 1

    await table.wait(seconds=601)
    assert "08:00 to 12:00" in table.latest()
    await table.wait(days=1)
    assert when((await table.journey()).now) == "day 1 at 16:00"
    assert "failed" not in await table.read("travel journal")


async def test_a_tick_that_fails_only_briefly_troubles_nobody(scheduled):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(actions.Advance, "apply", raising(RuntimeError()))
        await scheduled.wait(hours=1, seconds=100)
    await scheduled.wait(seconds=300)
    assert "08:00 to 12:00" in scheduled.latest()
    assert not notices(scheduled) and take_errors(scheduled) == 1


async def test_play_repeats_no_notice_but_a_resumed_schedule_that_fails_again_does(scheduled, monkeypatch):
    table = scheduled
    monkeypatch.setattr(actions.Due, "_tick", raising(RuntimeError()))
    await table.wait(hours=2)
    await table.do("travel advance")
    await table.do("party edit", by="Mira", con=12)
    await table.wait(hours=1)
    await table.do("travel pause")
    await table.wait(hours=12)
    assert len(notices(table)) == 1
    await table.do("travel resume")
    await table.wait(hours=11)
    assert len(notices(table)) == take_errors(table) == 2


@pytest.mark.parametrize("damage", ["cut short", "from a newer version"])
async def test_an_unreadable_party_pings_its_gm_and_plays_on_when_it_is_repaired(scheduled, damage):
    table, sound = scheduled, await scheduled.document()
    heir = table.player("Heir")
    newer = json.loads(sound) | {"format": 99}
    newer["party"]["gms"] = [heir.id]
    await store_document(table, sound[:20] if damage == "cut short" else json.dumps(newer))
    await table.wait(hours=3)
    (notice,) = notices(table)
    assert notice.pings == (table.gm if damage == "cut short" else heir).mention and "cannot read" in notice
    assert take_errors(table) == 1

    await store_document(table, sound)
    await table.wait(hours=2)
    assert "08:00 to 12:00" in table.latest()
