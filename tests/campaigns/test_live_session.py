"""One evening in 5e: five players and two mules, twelve days over road, forest and mountains."""

from tests.campaigns.playing import players_roll, travel_until

HEROES = [
    ("Mira", 14, 31, "human"),
    ("Oskar", 16, 44, "hill dwarf"),
    ("Tam", 12, 27, "halfling"),
    ("Wren", 10, 22, "elf"),
    ("Ilse", 13, 33, "tiefling"),
]
ROUTE = (
    "road 60 to Ashford, forest 55 to the ford, forest 15, mountains 15 to the cliff, "
    "mountains 25 to High Hold"
)


async def test_twelve_days_to_high_hold_take_the_gm_at_most_twenty_actions(table, seeded):
    seeded("lantern")
    await table.do("party create", name="The Lantern Company", edition="5e")
    for name, con, hp, race in HEROES:
        await table.do("party join", by=name, name=name, con=con, hp=hp, race=race, level=4, wis=12)
    await table.do("party add", name="Mule", con=13, hp=11, count=2)
    table.actions.clear()

    card = await table.do("travel route", legs=ROUTE)
    assert "to High Hold · ends on day 12" in card
    await table.do("travel advance", until="arrival")
    card, _ = await travel_until(table, "📍 At Ashford")

    # A misclick: the GM meant Go on.
    await table.press(card, "Push on")
    await players_roll(table)
    assert "Undone: order a push" in await table.press(table.latest(), "Undo")
    await travel_until(table, "📍 At the ford")

    # The crossing goes wrong. Tam is swept under, and a pack goes with him.
    await table.do("travel hazard", roll=9)
    assert "is under water for" in await table.do("check", by="Tam", die=2)
    await players_roll(table)
    card = await table.do("survival drown", who="Tam")
    assert "breath for 24 more rounds" in card
    await table.press(card, "Next check")
    assert "collapses" in await table.do("check", by="Tam", die=3)
    assert "is rescued" in await table.press(table.latest(), "Rescue")
    assert "is back on their feet" in await table.do("survival heal", by="Tam", amount=12)
    await table.do("survival supplies", food=-10, add=True)

    await travel_until(table, "📍 At the cliff")
    assert "(fall; 6d6)" in await table.do("survival fall", feet=30, who="Oskar")
    card, _ = await travel_until(table, "The party reaches High Hold")

    assert table.actions["gm"] <= 20
    status = await table.do("party status", by="Wren")
    assert (
        "Day 13, " in status and "dead" not in status
    )  # the standing orders lost some hours to rest and shelter
