"""What has stopped being true, or stopped applying, is not passed off as it was."""

import pytest
from sqlalchemy import update

from bot.store.tables import journal
from tests.tabletop import see
from tests.uploads import send

pytestmark = pytest.mark.usefixtures("worker_in_process")


@pytest.mark.parametrize(
    ("reason", "says", "harm", "cure"),
    [
        ("collapsed", "Mira has collapsed", {"exhaustion": 5}, ("survival condition", {"exhaustion": 0})),
        ("exhausted", "Mira is exhausted", {"exhaustion": 1}, ("survival condition", {"exhaustion": 0})),
        ("badly-exhausted", "Mira is badly", {"exhaustion": 3}, ("survival condition", {"exhaustion": 2})),
        ("collapsed", "Mira has collapsed", {"exhaustion": 5}, ("party remove", {})),
    ],
)
async def test_a_stop_names_who_it_is_about_for_as_long_as_it_is_true(table, reason, says, harm, cure):
    await table.party("Mira", "Tam", rules="5e-2014")
    await table.do("travel schedule", at="6pm", timezone="UTC")
    await table.do("survival condition", who="Mira", **harm)
    async with table.rigged() as record:
        record.context().stop_clock(reason, overrides=True)
    assert f"⏸️ **{says}" in await table.do("party status")
    await table.do(cure[0], who="Mira", **cure[1])
    assert "⏸️ **The march was interrupted.** The schedule waits" in await table.do("party status")


async def test_a_gm_is_told_once_of_the_house_rules_that_a_rule_set_leaves_out(table):
    await table.party("Mira")
    house = "foraging.harm_on_miss_by = 5\ntravel.environment_die = 6\ngritty.thirst.dc = 3\n"
    await table.press(await send(table, "house.toml", house), "Apply")
    assert not any("do not apply" in see(each) for each in table.result.followups)
    await table.do("party settings", rules="5e-2014")
    notice = see(table.result.followups[-1])
    assert notice.private
    assert "under 5e-2014: foraging.harm_on_miss_by and gritty.thirst.dc." in notice.text.replace("\\", "")
    await table.do("party settings", rules="5e-2024")
    assert not table.result.followups


@pytest.mark.parametrize("view", ["pages", "catch-up", "markdown", "json"])
@pytest.mark.parametrize("damage", ['{"format":2,"events":[{"kind":"became', '[{"tag":"became"}]', "7"])
async def test_the_journal_is_read_past_a_damaged_entry(table, view, damage):
    await table.party("Mira")
    await table.do("travel advance")
    damaged = (await table.record()).versions.entry
    await table.do("travel note", text="We owe the ferryman")
    async with table.bot.store.write() as connection:
        await connection.execute(update(journal).where(journal.c.number == damaged).values(events=damage))
    card = await table.read("travel journal", by="Mira", view=view)
    text = (await card.files[0].read()).decode() if card.files else card.text
    assert "ferryman" in text and (view == "catch-up" or "This entry is damaged" in text)


async def test_a_gm_is_told_of_a_new_house_rule_that_their_rule_set_leaves_out(table):
    await table.party("Mira", rules="5e-2024")
    await table.press(await send(table, "house.toml", "foraging.dc = 5"), "Apply")
    assert "do not apply under 5e-2024: foraging.dc." in see(table.result.followups[-1])
