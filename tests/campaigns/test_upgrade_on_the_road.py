"""A game by post that the first release began is finished by this version, and takes up what is new.

That release wrote fixtures/released-1-game, which is never rewritten: its database, and the ids of the
buttons on its last card. Mira, Tam and two mules are 27 miles along "road 30 to Ashford, salt pan 16, desert
30 to Qasr Well". House rules add the salt flats, and a day passes at 18:00 each evening. An hour of forced
march waits for Tam's check. The rolls, temperatures and times here are what the release gave next.
"""

import json
import shutil
from pathlib import Path

import pytest

from bot.store.database import url_of
from tests.campaigns.playing import players_roll
from tests.released import posted_card, restart_on

GAME = Path(__file__).parents[1] / "fixtures" / "released-1-game"
HOURS_TO_UPGRADE = 18.2  # from the start of the simulated clock


pytestmark = pytest.mark.usefixtures("released_ids")


@pytest.fixture
async def old_card(table, tmp_path):
    """Start this version on the release's database, and return the card that was left in the channel."""
    posted = json.loads((GAME / "posted.json").read_bytes())
    assert {name: table.player(name).id for name in posted["players"]} == posted["players"]
    await table.wait(hours=HOURS_TO_UPGRADE)
    await restart_on(table, url_of(shutil.copy(GAME / "hardtack.sqlite", tmp_path / "old.db")))
    return await posted_card(table, posted["buttons"])


async def next_evening(table):
    await table.wait(days=1)
    return await players_roll(table)


async def test_the_salt_road_is_finished_and_goes_on_over_a_map(table, old_card, worker_in_process):
    card = await table.press(old_card, "Roll", by="Tam")
    assert "❌ Mira rolls **2** + 2 Con = 4, takes **6**" in card and "✅ Tam rolls **14**" in card

    # The schedule, the route and the house rules carry on, and the GM has one button to press.
    card = await next_evening(table)
    assert "Day 2, 08:00 to 09:00" in card and "reaches Ashford" in card and "Salt flats" in card
    await table.press(card, "Resume")
    assert "93 °F, Hot" in await next_evening(table)
    assert "94 °F, Hot" in await next_evening(table)
    card = await next_evening(table)
    assert "Day 5, 08:00 to 11:40" in card and "reaches Qasr Well" in card
    assert table.actions["gm"] == 1
    assert "by 5 or more__ ✏️" in await table.read("rules", topic="foraging")
    assert sum("carry" in card for card in table.history()) == 1  # the release weighed nothing

    # Each new feature takes one command.
    assert "day 5 of the journey" in await table.do("calendar", kind="Harptos", date="14 Mirtul 1492")
    await table.do("encounter checks", chance="100%", times="afternoon")
    assert "Climate: arid" in await table.do("map create")
    assert "Normal pace" in await table.do("party settings", rules="5e-2024")
    await table.press(await table.do("travel go", to="NE 3"), "Resume")

    card = await next_evening(table)
    assert card.text.startswith("14 Mirtul, 11:40") and "Something stirs" in card and "🗺️ Hex" in card
    assert (await table.press(card, "Encounter (GM)")).private
    await table.confirm("encounter checks", chance="off")
    await table.do("travel resume")
    assert "15 Mirtul" in await next_evening(table)

    assert "Salt flats" in await table.read("rules", topic="terrain")
    journal = await (await table.do("travel journal", view="markdown")).files[0].read()
    assert "## 10 Mirtul, 16:00 · order a push" in journal.decode()  # as the release recorded it, now dated


async def test_rolls_from_before_and_after_the_upgrade_share_their_checks_heading(table, old_card):
    details = await table.press(old_card, "Details")
    assert "Still to roll: Tam" in details and details.text.count("DC 10") == 1
    details = await table.press(await table.press(old_card, "Roll", by="Tam"), "Details")
    assert "Mira rolls" in details and "Tam rolls" in details and details.text.count("DC 10") == 1
