"""Two months of ticks in 3e, gritty and metric: a desert crossing by night."""

import re

from bot.odds import study
from cogs import pictures
from tests.campaigns.playing import players_roll
from tests.tabletop import no_picture

RIDERS = [
    ("Ash", 14, 38, "Hellion"),
    ("Tam", 12, 24, "halfling"),
    ("Mira", 15, 41, "human"),
    ("Vanya", 13, 30, "elf"),
]


async def odds(table):
    """Return the chance of arriving, and the card."""
    await table.do("travel odds", by="Mira")
    card = table.latest()
    return int(re.search(r"on their feet: \*\*\D*(\d+)%", card.text)[1]), card


async def test_the_salt_road(table, seeded, worker_in_process, monkeypatch):
    seeded("salt")
    monkeypatch.setattr(pictures, "route_strip", no_picture)
    monkeypatch.setattr(study, "RUNS", 50)
    await table.do("party create", name="Salt and Ash", terrain="desert", units="metric")
    for name, con, hp, race in RIDERS:
        await table.do("party join", by=name, name=name, con=con, hp=hp, race=race, level=5, wis=13)
    assert "each is mounted" in await table.do(
        "party add", name="Camel", con=14, hp=30, count=4, kind="mount"
    )
    card = await table.do(
        "travel route",
        legs="desert 300 km to the oasis of Siwar, desert 300 km to Tor (water), desert 300 km to Qasr Amun",
    )
    assert "Food runs out" in card and "As Status explains: hot weather" in card
    assert "Tam, Mira and Vanya lack desert gear" in await table.press(card, "Status")

    # The odds are grim, and the four camels cannot carry enough. The GM lets them, and they go by night.
    before, card = await odds(table)
    assert "with 8 pack camels" in card
    assert "/survival supplies" in await table.press(card, "Details")
    assert "more than the party can carry" in await table.do("survival supplies", food=750)
    await table.do("party settings", set_out=20, ration_below=2)
    await table.do("party gear", who="all", add="desert gear")
    after, _ = await odds(table)
    assert before < 10 and after > 50

    await table.do("travel schedule", at="6pm", timezone="Berlin")
    for day in range(75):
        await table.wait(days=1)
        card = await players_roll(table, absent=["Vanya"] if day > 3 else [])  # Vanya vanishes
        if "reaches Qasr Amun" in card:
            break
        if "Resume" in card.buttons:
            assert card.pings == table.gm.mention
            while "Resume" in card.buttons:
                card = await table.press(card, "Resume")

    story = "\n".join(card.text for card in table.history())
    assert 56 <= day < 74
    assert "📍 At the oasis of Siwar" in story and "everyone fills up" in story
    assert "Water runs out on day" in story and "short rations of water" in story
    assert re.search(r"Vanya .*rolled automatically", story)
    assert not re.search(r"\d (miles|gal|lb|°F)", story)

    # Vanya comes back, to a character who is alive.
    card = await table.read("travel journal", by="Vanya", view="catch-up")
    assert re.search(r"\*\*Vanya\*\* is at [1-9]\d*/30 hp", card.text) and "rolled automatically" in card
