"""The README's three commands and then a desert, for a GM who wants the two source texts and nothing else.

The first release took the same taps for this game.
"""

import re

from tests.campaigns.playing import players_roll

HEROES = [("Mira", 14, 20), ("Tam", 12, 18), ("Oskar", 16, 30)]
NOT_ASKED_FOR = r"(?i)exhaustion \d|\bpace\b|\bhex|\bmap\b|encounter|spell|vehicle|\bwatch|calendar|Go ahead"


async def tap(table, label):
    """Press a button on the newest card, and not an option under More…, which would take two taps."""
    assert label in table.latest().buttons, table.latest()
    await table.press(table.latest(), label)
    return await players_roll(table)


async def test_a_desert_is_crossed_in_nine_taps_with_none_of_the_newer_features(table, seeded):
    seeded("dune 1")
    await table.do("party create")
    for name, con, hp in HEROES:
        await table.do("party join", by=name, name=name, con=con, hp=hp)
    card = await table.do("travel advance")
    assert "**12 miles**" in card and "Set a route" in card.more

    # The desert is as hot as if it had been planned, and the card says what is lacking.
    card = await table.do("travel route", legs="desert 60 to Qasr Well")
    assert "The climate is now arid" in card and "nobody has desert gear" in card
    assert "Water runs out on day 3 at 12:00, 3 days short of Qasr Well" in card
    assert "more than the party can carry" in await table.do("survival supplies", days=10)

    # An afternoon with no gear, and then two hours of forced march.
    assert "**Heat:** Fortitude save, DC 15" in await tap(table, "Advance")
    await table.do("party gear", who="all", add="desert gear")
    assert "**Forced march:** Con check, DC 10" in await tap(table, "Push on")
    assert "DC 11" in await tap(table, "Push on")
    assert "Odds" in table.latest().buttons

    card = await tap(table, "To next stop")
    assert "The party reaches Qasr Well" in card and "Spared from heat by desert gear" in card
    assert table.actions["gm"] == 9

    welcome, *cards = table.history()
    assert "✅ **gritty:**" in welcome
    assert [card for card in cards if re.search(NOT_ASKED_FOR, repr(card))] == []
    assert sum("carry" in card for card in cards) == 1


async def test_the_same_desert_is_crossed_by_buttons_alone_with_no_sums(table, seeded):
    seeded("dune 1")
    await table.party("Mira", "Tam", "Oskar")
    form = await table.press(await table.do("travel advance"), "Set a route")
    card = await table.fill(form, legs="desert 60 to Qasr Well")
    assert "Water runs out" in card and "Outfit" in card.buttons

    outfit = await table.press(card, "Outfit")
    assert "lasts 5 days and takes **36 gal of water**" in outfit
    await table.press(outfit, "Stock up")
    assert "⚠️" not in await table.press(outfit, "Desert gear")

    card = await tap(table, "To next stop")
    assert "The party reaches Qasr Well" in card and "hirst" not in card
