"""An AD&D voyage under the simple rules and a house hazard table, with a crew of 40."""

from tests.campaigns.playing import players_roll, travel_until
from tests.uploads import send

SEA_RULES = """
[[hazards]]
name = "Fouled rigging"
who = "one"
failure = { damage = "1d4", delay = "1h" }
text.water = "A halyard jams aloft, and someone has to go up."

[[hazards]]
name = "Sirens"
encounter = true

[[hazards]]
name = "Rip tide"
who = "each"
threat = "current"
failure = { submerge = "1" }

[[hazards]]
name = "A good omen"
lasting = { time = "24h", survival = 2 }
"""
OFFICERS = [("Fin", 14, 30, "aquatic Beastfolk"), ("Mira", 15, 41, "human"), ("Oskar", 16, 45, "dwarf")]


async def test_the_wreck_of_the_petrel(table, seeded, worker_in_process):
    seeded("the petrel")
    await table.do("party create", name="The Petrel", terrain="ocean", edition="adnd", rules="simple")
    preview = await send(table, "sea.toml", SEA_RULES)
    assert "20 rows → 4 rows" in preview and "Next" not in preview.buttons
    await table.press(preview, "Apply")
    for name, con, hp, race in OFFICERS:
        await table.do("party join", by=name, name=name, con=con, hp=hp, race=race, level=5, wis=14)
    assert "**Sailor 1–40**: each joins" in await table.do(
        "party add", name="Sailor", con=12, hp=16, count=40
    )
    await table.do("party settings", vessel="ship", navigator="Mira", stop_for_hirelings=False)
    await table.do("travel route", legs="sea 700 to Port Sorrow")
    assert "Food 12 days · Water 12 days" in await table.do("survival supplies", days=12)
    await table.do("weather set", day="4", sky="thunderstorm", temperature=52)

    # Three days out, the storm strikes and Mira's own die shows a 1.
    await table.do("travel advance", until="arrival")
    while "capsizing on failing by 10 or more" not in (card := table.latest()):
        await (table.do("check", who="all") if "Roll" in card.buttons else table.press(card, "Go on"))
    card = await table.do("check", by="Mira", die=1)
    assert "The ship capsizes into water at 52 °F" in card
    card = await players_roll(table)
    assert "Fin is spared from rip tide (aquatic)" in card
    assert "Cold water: harm in 1 h" in card

    card = await table.press(card, "Next check")
    assert "Day 4, 00:00 to 01:00" in card and "Damage: " in card
    assert "Sailor 1–40" in await table.press(card, "Rescue")

    # Ashore, with little left, the castaways rest, forage and walk.
    await table.do("travel route", legs="forest 45 to Port Sorrow")
    await table.do("survival supplies", food=60)
    await table.do("survival heal", who="all", amount=4)
    card = await table.do("travel camp")
    assert "As Status explains: food runs out on day 5" in card
    card = await table.press(await table.press(card, "Forage"), "Gather")
    assert "In all they bring" in card
    await table.do("party settings", forage_below=1)
    card, presses = await travel_until(table, "reaches Port Sorrow")
    assert presses <= 5 and "**Gathering:**" in card
    assert "dead" not in await table.do("party status")
