"""The loopback Discord itself: one port for REST, the gateway and attachments."""

import asyncio
import socket
from collections.abc import Callable
from typing import Any, Self, cast

from aiohttp import web
from simcord.backend.cdn import CDN_BASE
from simcord.backend.errors import BackendError
from simcord.http.router import RouteNotImplemented, UnsupportedField

from bot.demo.simulator import PastALimit
from loopback.driver import Driver
from loopback.exchange import Exchange
from loopback.faults import Fault, Faults, Rejection
from loopback.gateway import Gateway
from loopback.rest import RateLimited, Request, Rest
from loopback.wire import Call, StampedConnection, StampedServer, read_call, respond
from loopback.world import World

TOKEN = "loopback.only.token"
DROPPED = 0


class LoopbackDiscord(Driver):
    """One application's Discord, served for the length of an `async with`.

    It runs in the caller's event loop, so whatever blocks that loop is added to the times it reports.
    """

    def __init__(self, *, rate_limit: int | None = None) -> None:
        self._socket = socket.create_server(("127.0.0.1", 0))
        self.origin = f"http://127.0.0.1:{self._socket.getsockname()[1]}"
        world = World()
        super().__init__(world, Gateway(world, TOKEN, self.origin))
        self.rest = Rest(world, TOKEN, self.gateway.url, rate_limit)
        self.traffic = self.rest.traffic
        self.faults = Faults()
        self._gaps: list[Exception] = []

    async def __aenter__(self) -> Self:
        """Start serving."""
        self._runner = web.ServerRunner(StampedServer(self._handle), shutdown_timeout=1)
        await self._runner.setup()
        await web.SockSite(self._runner, self._socket).start()
        return self

    async def __aexit__(self, *_: object) -> None:
        """Stop serving, and fail if the bot asked for anything past a limit, or not simulated."""
        await self.gateway.disconnect()
        await self._runner.cleanup()
        if self._gaps:
            raise ExceptionGroup("The loopback Discord could not answer these requests", self._gaps)

    async def until(self, condition: Callable[[], object], patience: float = 10) -> None:
        """Keep serving until a condition holds, or raise `TimeoutError`."""
        async with asyncio.timeout(patience):
            while not condition():  # noqa: ASYNC110 - an arbitrary condition has no event to wait on
                await asyncio.sleep(0.01)

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.path == "/gateway":
            return await self.gateway.accept(request)
        if request.path.startswith("/attachments/"):
            cast(StampedConnection, request.protocol).first_byte_at = None  # ready for its next request
            data = self.world.backend.cdn.get(CDN_BASE + request.path)
            return web.Response(status=404 if data is None else 200, body=data)
        try:
            call = await read_call(request)
        except ConnectionError:
            return web.Response(status=400)  # The bot was killed in mid-request.

        exchange = self.attribute(call)
        channel = exchange.interaction.channel_id if exchange else call.channel
        fault, posts = self.faults.draw(call, channel), len(self.traffic.post_times)
        status, answer = self._answer(call, exchange, fault)
        action = f"{call.method} {call.path.rpartition('/')[2]}"
        (self.traffic.reply_statuses if call.interaction_token else self.traffic.statuses)[status] += 1
        if exchange:
            exchange.calls.append((action, status))
        if channel:
            self.traffic.requests.append(
                Request(
                    at=call.arrived_at,
                    channel=channel,
                    interaction=exchange.interaction.id if exchange else None,
                    action=action,
                    status=status,
                    fault=str(fault) if fault else None,
                    nonce=call.body.get("nonce") if call.is_post else None,
                    text=call.text,
                    posted=len(self.traffic.post_times) > posts,
                )
            )
        if status == DROPPED:
            if request.transport:
                request.transport.abort()
            return web.Response()
        return respond(status, answer, self.origin)

    def _answer(
        self, call: Call, exchange: Exchange | None, fault: Fault | Rejection | None
    ) -> tuple[int, Any]:
        """Return the status and body for a call, after any fault that befalls it."""
        match fault:
            case Rejection(status, code):
                return status, {"code": code, "message": "Rejected"}
            case Fault.DROP_BEFORE:
                return DROPPED, None
            case Fault.RATE_LIMIT:
                return 429, RateLimited(0.05, is_global=False).to_json()
            case Fault.ERROR_500:
                return 500, {"code": 0, "message": "Internal Server Error"}
            case Fault.ERROR_503:
                return 503, {"code": 0, "message": "Service Unavailable"}
        try:
            answer = self.rest.answer(call)
        except BackendError as error:
            if isinstance(error, RouteNotImplemented | UnsupportedField | PastALimit):
                self._gaps.append(error)
            return error.status, error.to_json()
        except Exception as error:
            # The bot would retry a 500, and so hide a defect of this server.
            self._gaps.append(error)
            raise
        if exchange:
            exchange.observe(call, answer)
        if fault is Fault.DROP_AFTER:
            return DROPPED, None
        return (204 if answer is None else 200), answer
