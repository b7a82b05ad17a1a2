"""The cards that a party of six sees most fit one screen of a phone, with their buttons."""

from tests.demo.browsing import needs_chromium

SCREEN = 650  # pixels of 844, less Discord's own bars
SIX = ("Mira", "Oskar", "Tam", "Wren", "Brannoc", "Ilse")


async def day_on_the_road(table):
    await table.party(*SIX)
    await table.do("party edit", who="all", hp=60)
    await table.do("survival supplies", food=20)
    await table.do("travel route", legs="forest 120 to the Old Tower")
    return [await table.do("travel advance") for _ in range(2)]


async def roll_each(table, card):
    for name in SIX:
        card = await table.press(card, "Roll", by=name)
    return card


@needs_chromium
async def test_a_period_and_a_three_hour_push_each_fit(table):
    _, period = await day_on_the_road(table)
    asking = await table.do("travel push", hours=3)
    heights = [await table.photograph(of=card) for card in (period, asking)]
    pushed = await roll_each(table, asking)
    assert "16:00 to 19:00" in pushed and pushed.text.count("✅") + pushed.text.count("❌") == 18
    assert "⚠️" in pushed and len(pushed.buttons) >= 4
    heights.append(await table.photograph(of=pushed))
    assert max(heights) <= SCREEN, heights
