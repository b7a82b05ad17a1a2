"""Photographs of messages and forms as wide as a phone, drawn by the demo's page. Needs Playwright."""

import shutil
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import discord
import simcord
from playwright.async_api import Browser, Page, Route, async_playwright
from yarl import URL

from bot.demo.assets import asset_at
from bot.demo.simulator import Json, message_json, people_json

PHONE_WIDTH = 390
# What a phone 844 px tall leaves for messages, between Discord's header and its message box.
PHONE_SCREEN = 660
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# Every request is answered in this process, so the host is never looked up.
STUDIO = "http://camera.invalid/page/photo.html"

Subject = discord.Message | simcord.InteractionResult


def find_chromium() -> str | None:
    """Return the installed browser, if one is on PATH."""
    return next(filter(None, map(shutil.which, BROWSERS)), None)


@asynccontextmanager
async def chromium() -> AsyncIterator[Browser]:
    """Run the installed browser, where Playwright would look for one that it had downloaded."""
    path = find_chromium()
    if path is None:
        raise FileNotFoundError(f"One of these must be on PATH: {', '.join(BROWSERS)}.")
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=path) as browser,
    ):
        yield browser


class Camera:
    """One browser page, used for any number of photographs."""

    def __init__(self, env: simcord.Env, page: Page) -> None:
        self._env = env
        self._page = page

    async def photograph(
        self, path: str | Path | None, subjects: Sequence[Subject], *, menus: bool = False
    ) -> int:
        """Save a PNG of messages as they are now, or of forms that actions opened, and return its height.

        With no path it only measures. With `menus`, each message is followed by its menus, opened.
        """
        view = {"people": people_json(self._env), "now": self._env.now().timestamp()}
        scene = {"subjects": [self._json(each) for each in subjects], "view": view, "menus": menus}
        height: int = await self._page.evaluate(
            "async scene => (await import('./photo.js')).pose(scene)", scene
        )
        if path is not None:
            await self._page.locator("body").screenshot(path=path)
        return height

    def _json(self, subject: Subject) -> Json:
        if isinstance(subject, discord.Message):
            return message_json(self._env, subject.channel.id, subject.id)
        if subject.modal is None:
            raise ValueError("That action opened no form.")
        return subject.modal


@asynccontextmanager
async def camera(env: simcord.Env, scale: int = 1) -> AsyncIterator[Camera]:
    """Set up a camera, whose pictures have `scale` pixels for each of the page's."""

    async def answer(route: Route) -> None:
        if asset := asset_at(env, URL(route.request.url).path):
            await route.fulfill(body=asset.body, content_type=asset.content_type)
        else:
            await route.abort()

    async with chromium() as browser:
        page = await browser.new_page(
            viewport={"width": PHONE_WIDTH, "height": PHONE_SCREEN},
            device_scale_factor=scale,
            timezone_id="UTC",
        )
        await page.route("**/*", answer)
        await page.goto(STUDIO)
        yield Camera(env, page)
