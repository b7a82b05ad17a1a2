"""The cards that a party of six sees most fit one screen of a phone, with their buttons."""

import io

import pytest
from PIL import Image

from bot.demo.camera import PHONE_SCREEN
from tests.cogs.on_a_map import party_on
from tests.demo.browsing import needs_chromium
from tests.rules.explorers import cells_of
from tests.tabletop import pages_of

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
    assert max(heights) <= PHONE_SCREEN, heights


async def read_through(table, card, turn="Next", by="gm"):
    """Return the text of each page, having checked that it fits."""
    texts = []
    async for page in pages_of(table, card, turn, by):
        assert await table.photograph(of=page) <= PHONE_SCREEN, page
        texts.append(page.text)
    return texts


@needs_chromium
@pytest.mark.parametrize("rules", ["gritty", "5e-2024"])
async def test_every_page_of_the_rules_fits(table, rules):
    await table.party(rules=rules)
    for topic in (await table.do("rules")).offers:
        await read_through(table, await table.do("rules", topic=topic))


@needs_chromium
async def test_the_journal_and_a_catch_up_fit_and_a_long_march_is_told_whole_over_several_pages(table):
    await day_on_the_road(table)
    await roll_each(table, await table.do("travel push", hours=3))
    await table.do("travel advance", hours=20)
    pages = await read_through(table, await table.do("travel journal"), "Earlier")
    march = [page for page in pages if "order a push" in page]
    assert len(march) > 1 and sum(page.count(" Con = ") for page in march) == 18
    missed = await table.do("travel journal", "Mira", view="catch-up")
    assert len(await read_through(table, missed, by="Mira")) > 1


@needs_chromium
async def test_a_card_has_as_much_of_the_map_as_fits_beside_its_words(table, worker_in_process):
    await party_on(table, cells_of("forest"), *SIX, rules="5e-2014")
    await table.do("calendar", kind="Harptos", date="14 Mirtul 1492")
    course = table.now(await table.do("travel go", to="N 2"))
    heights = [await table.photograph(of=course)]
    await table.do("travel schedule", at="18:00", timezone="UTC")
    for _ in range(2):
        await table.wait(days=1)
        heights.append(await table.photograph(of=(tick := table.latest())))
    assert "vote for a direction" in tick and max(heights) <= PHONE_SCREEN, heights
    whole = table.now(await table.do("map show"))
    pictures = [Image.open(io.BytesIO(await card.files[0].read())) for card in (tick, course, whole)]
    assert pictures[0].height < pictures[1].height < pictures[2].height
