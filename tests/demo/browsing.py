"""A visitor in a real browser, who checks after each move that the page is fit to use."""

import asyncio
import os
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import expect

from bot.demo.camera import PHONE_WIDTH, find_chromium

needs_chromium = pytest.mark.skipif(
    find_chromium() is None and not os.environ.get("CI"), reason="Chromium is not installed"
)
expect.set_options(timeout=30_000)

SCREENS = {
    "phone": {"viewport": {"width": PHONE_WIDTH, "height": 750}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
# A folder in which to keep a picture of the page after each move.
PICTURES = os.environ.get("HARDTACK_DEMO_PICTURES")

# A control may be scrolled out of its list, unless the guide points at it. Otherwise it must be uncovered.
OUT_OF_REACH = """() => {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const faults = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
  for (const control of top.querySelectorAll("button, select, textarea, input, a, img")) {
    const box = control.getBoundingClientRect();
    const list = control.closest("#channel, .sheet-body")?.getBoundingClientRect();
    if (!box.width) continue;
    if (box.left < 0 || box.right > innerWidth + 1) faults.push(`too wide: ${control.outerHTML}`);
    const scrolledOut = list && (box.top < list.top || box.bottom > list.bottom);
    if (scrolledOut && !control.matches(".pointed")) continue;
    const found = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    if (box.bottom > innerHeight + 1 || !control.contains(found)) faults.push(`hidden: ${control.outerHTML}`);
  }
  return faults;
}"""
# All of a message, or as much as fits.
IN_VIEW = """() => {
  const list = document.getElementById("channel").getBoundingClientRect();
  const box = [...document.querySelectorAll(".message")].at(-1)?.getBoundingClientRect() ?? list;
  const seen = Math.min(box.bottom, list.bottom) - Math.max(box.top, list.top);
  return seen >= Math.min(box.height, list.height) - 2;
}"""


class Visitor:
    """Taps on a phone, and uses the keyboard alone on a desktop."""

    def __init__(self, page, screen):
        self.page, self.screen, self.moves = page, screen, 0
        self.newest = page.locator(".message").last
        self.guide = page.locator("#guide h2")
        self.dialog = page.locator("dialog[open]").last
        self.line = page.locator("#line")

    async def use(self, control):
        if isinstance(control, str):
            control = self.page.locator(control)
        await (control.tap() if self.screen == "phone" else control.press("Space"))
        await self.idle()

    async def idle(self):
        await expect(self.page.locator("body")).not_to_have_attribute("aria-busy", "true")

    async def press(self, name):
        """Press a control of the newest card by its name, whether it is a button or under More…."""
        selector = f'[data-id="{name}"], [data-id^="{name}:"]'
        if await self.newest.locator(selector).count():
            await self.use(self.newest.locator(selector).first)
        else:
            await self.use(self.newest.locator('[data-id^="more:"]').last)
            await self.check()
            await self.use(self.dialog.locator(selector).first)

    async def send(self, text):
        await self.line.fill(text)
        await (self.page.locator("#send").tap() if self.screen == "phone" else self.line.press("Enter"))
        await self.idle()

    async def sit(self, seat):
        await self.page.locator("#seats").select_option(seat)
        await self.idle()

    async def check(self):
        if not await self.dialog.count():
            await eventually(lambda: self.page.evaluate(IN_VIEW))
        if PICTURES:
            self.moves += 1
            test = os.environ["PYTEST_CURRENT_TEST"].partition("::test_")[2][:16]
            await self.page.screenshot(path=Path(PICTURES, f"{test}-{self.screen}-{self.moves:02}.png"))
        assert await self.page.evaluate(OUT_OF_REACH) == []


async def eventually(read):
    """Wait until something is true. The limit only turns a hang into a failure."""
    async with asyncio.timeout(60):
        while not await read():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


@asynccontextmanager
async def visiting(browser, url, screen):
    """Open the page in New York, and fail on any script error, breach of the policy or request elsewhere."""
    faults = []
    async with await browser.new_context(
        **SCREENS[screen], timezone_id="America/New_York", locale="en-US"
    ) as context:
        page = await context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        await page.goto(url)
        await expect(page.locator("#guide h2")).to_be_visible()
        yield Visitor(page, screen)
    assert faults == []
