"""The demo's web server, which answers only its own page on this computer."""

import asyncio
import json
from base64 import b64decode
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import asdict
from typing import Any

import simcord
from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import ValidationError, validate_call

from bot.demo.assets import asset_at
from bot.demo.simulator import Json
from bot.demo.stage import Stage
from bot.demo.suggestions import suggest
from bot.demo.typed import Mistake, NeedsFile
from bot.demo.visit import Answer, Visit

ADDRESS = "127.0.0.1"
# Any other name could be a site that has pointed itself at this computer.
HOSTS = (ADDRESS, "localhost")
LARGEST_REQUEST = 16 * 2**20  # holds Discord's 10 MB of files, in base 64
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
ACTIONS = (
    "begin_story", "begin_empty", "leave_story", "follow_guide", "enter", "sit",
    "send", "press", "choose", "submit", "jump",
)  # fmt: skip


@web.middleware
async def _own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    own = f"http://{request.host}"
    # A browser leaves the origin out only when it reads.
    origin = request.headers.get("Origin", own if request.method == "GET" else None)
    if request.host.partition(":")[0] not in HOSTS or origin != own:
        raise web.HTTPForbidden(text="The demo answers only its own page.")
    return await handler(request)


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


def _decode_file(sent: Json) -> Any:
    return (sent["filename"], b64decode(sent["base64"])) if sent.keys() == {"filename", "base64"} else sent


class _Routes:
    def __init__(self, stage: Stage) -> None:
        self._env = stage.env
        self._visit = Visit(stage)
        checked = validate_call(config={"arbitrary_types_allowed": True})
        self._actions: dict[str, Callable[..., Awaitable[Answer]]] = {
            name: checked(getattr(self._visit, name)) for name in ACTIONS
        }
        self._turn = asyncio.Lock()
        self._revision = 0

    async def asset(self, request: web.Request) -> web.Response:
        asset = asset_at(self._env, "/page/index.html" if request.path == "/" else request.path)
        if asset is None:
            raise web.HTTPNotFound
        return web.Response(body=asset.body, content_type=asset.content_type)

    async def state(self, request: web.Request) -> web.Response:
        """Answer with the time, and with the view if it has changed since the revision that was `seen`."""
        async with self._turn:
            self._revision += self._env.take_activity()
            state: Json = {"revision": self._revision, "now": self._env.now().timestamp()}
            if request.query.get("seen") != str(self._revision):
                state["view"] = await self._visit.view()
        return web.json_response(state)

    async def suggestions(self, request: web.Request) -> web.Response:
        line = await request.text()
        async with self._turn:
            found = await suggest(self._visit.stage, self._visit.seat, line)
        return web.json_response([asdict(each) for each in found])

    async def act(self, request: web.Request) -> web.Response:
        """Do what the visitor asks, and answer with the reply's id, the form that opened, or the problem."""
        try:
            arguments = json.loads(await request.text(), object_hook=_decode_file)
            action = self._actions[request.match_info["action"]](**arguments)
        except (KeyError, TypeError, ValueError) as error:
            raise web.HTTPBadRequest from error
        async with self._turn:
            self._revision += 1
            try:
                answer = await action
            except (Mistake, simcord.SetupError, simcord.BackendError) as error:
                return web.json_response({"problem": str(error), "needsFile": isinstance(error, NeedsFile)})
            except ValidationError as error:
                raise web.HTTPBadRequest from error
        if answer is None:
            return web.json_response({})
        if not answer.acknowledged:
            return web.json_response({"problem": "Hardtack did not answer in time."})
        return web.json_response({"form": answer.modal, "reply": answer.response and str(answer.response.id)})


@asynccontextmanager
async def serve(stage: Stage) -> AsyncIterator[str]:
    """Run the stage's clock and serve the page, on a free port. Yield its address."""
    routes = _Routes(stage)
    app = web.Application(middlewares=[_own_page_only], client_max_size=LARGEST_REQUEST)
    app.on_response_prepare.append(_add_headers)
    app.add_routes(
        [
            web.get("/state", routes.state),
            web.post("/suggestions", routes.suggestions),
            web.post("/do/{action}", routes.act),
            web.get("/{path:.*}", routes.asset),
        ]
    )
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    async with stage.env.running():
        await runner.setup()
        try:
            await web.TCPSite(runner, ADDRESS, 0).start()
            yield f"http://{ADDRESS}:{runner.addresses[0][1]}"
        finally:
            await runner.cleanup()
