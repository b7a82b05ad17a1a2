"""The page's requests to the demo's server, made without a browser."""

from contextlib import asynccontextmanager

import aiohttp

from bot.cards.control import name_in
from bot.demo.server import serve
from tests.demo.browsing import eventually


class Tab:
    def __init__(self, http, url):
        self.http, self.url = http, url

    async def look(self):
        async with self.http.get("/state") as response:
            return (await response.json())["view"]

    async def wait_for(self, text):
        async def shown():
            return text in str((await self.look())["messages"])

        await eventually(shown)

    async def post(self, path, **body):
        async with self.http.post(
            path, headers={"Origin": self.url}, raise_for_status=True, **body
        ) as response:
            return await response.json()

    async def attempt(self, action, **details):
        return await self.post(f"/do/{action}", json=details)

    async def do(self, action, **details):
        answer = await self.attempt(action, **details)
        assert "problem" not in answer, answer
        return answer

    async def button(self, name):
        """Return what the page would send for the newest button of this name."""
        return next(
            {"message": message["id"], "id": control["custom_id"]}
            for message in reversed((await self.look())["messages"])
            for row in message["components"]
            for control in row["components"]
            if name_in(control["custom_id"]) == name
        )


@asynccontextmanager
async def opened(stage):
    async with serve(stage) as url, aiohttp.ClientSession(url) as http:
        yield Tab(http, url)
