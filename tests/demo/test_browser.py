"""The demo, played in a real browser."""

import os
import re

import pytest
from playwright.async_api import async_playwright, expect

from bot.demo.camera import find_chromium
from bot.demo.opening import play_opening
from bot.demo.show import visit
from bot.demo.stage import staged

pytestmark = pytest.mark.skipif(
    find_chromium() is None and not os.environ.get("CI"), reason="Chromium is not installed"
)
expect.set_options(timeout=30_000)


async def test_a_visitor_rolls_as_a_player_and_then_advances_as_the_gm():
    async with staged() as stage, async_playwright() as playwright:
        await play_opening(stage)
        browser = await playwright.chromium.launch(executable_path=find_chromium())
        page = await browser.new_page()
        channel = page.get_by_role("log")

        def newest(label):
            return channel.get_by_role("button", name=label, exact=True).last

        async with visit(stage, beat=0.2) as preview:
            await page.goto(preview.url)
            await expect(channel).to_contain_text("⏳ Mira")
            await newest("Roll").click()
            await expect(channel).not_to_contain_text("⏳ Mira, Tam")
            # With no more from the visitor, Tam rolls and the GM leads on until Mira is needed again.
            await expect(channel).to_contain_text(re.compile(r"Day 3.*⏳.*Mira", re.DOTALL))

            await page.get_by_label("Viewing as").select_option(label="GM")
            await expect(channel).not_to_contain_text("⏳")
            cards, before = len(stage.cards()), (await stage.record()).party.journey.now
            titles = await channel.get_by_text(re.compile(r"^Day \d+, ")).count()
            await newest("Advance").click()
            await expect(channel.get_by_text(re.compile(r"^Day \d+, ")).nth(titles)).to_be_visible()
            assert len(stage.cards()) > cards
            assert (await stage.record()).party.journey.now > before
            await browser.close()
