"""Running a bot in simcord.

Only this module touches simcord's private parts, which is why it is pinned exactly.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

import discord
import simcord
from simcord import _settlement
from simcord.backend import Backend, serializers
from simcord.backend.cdn import CDN_BASE
from simcord.backend.errors import BackendError
from simcord.backend.models import Interaction
from simcord.http import router
from simcord.interactions import command_leaves

from bot.demo.discord_limits import LARGEST_FILE, faults_in

log = logging.getLogger(__name__)

# simcord asks whether the bot has finished every 50 ms, which is most of the time of a command.
SETTLE_POLL_SECONDS = 0.001
# A first forecast starts a worker, which can outlast simcord's 5 s.
SETTLE_TIMEOUT_SECONDS = 30.0

STEP_SECONDS = 0.02
ANSWER_SECONDS = 3.0  # Discord's deadline
# While the clock stands still, only a timer this short is waited for.
SHORT_TIMER_SECONDS = 1.0

_FONTS = Path(simcord.__file__).parent / "preview/static/fonts"
FONTS = {
    "sans": _FONTS / "noto-sans-latin-v2.015.ttf",
    "italic": _FONTS / "noto-sans-latin-italic-v2.015.ttf",
    "mono": _FONTS / "noto-sans-mono-v2.014.ttf",
}

Json = dict[str, Any]

_simcord_dispatch = router.dispatch


class PastALimit(BackendError):
    """The answer to a request that Discord would refuse, and simcord alone would take."""


def dispatch(backend: Backend, method: str, path: str, **request: Any) -> Any:
    """Answer a request as simcord does, but within all of Discord's limits."""
    if fault := next(faults_in(backend, path, request.get("json"), request.get("files") or ()), None):
        # The bot passes over some failures, such as a picture's. A test must not.
        log.error("Discord would refuse this %s: %s", method, fault)
        raise PastALimit(400, 50035, f"Invalid Form Body: {fault}")
    return _simcord_dispatch(backend, method, path, **request)


@asynccontextmanager
async def simulate(
    bot: discord.Client, *, kind: type[simcord.Env] = simcord.Env, **options: Any
) -> AsyncIterator[simcord.Env]:
    """Run a bot as `simcord.run` does, with the same options, but notice at once when it has finished."""
    defaults = simcord.Env._settle_internal.__kwdefaults__
    assert defaults is not None
    defaults["idle"] = SETTLE_POLL_SECONDS
    router.dispatch = dispatch
    options.setdefault("settle_timeout", SETTLE_TIMEOUT_SECONDS)
    if isinstance(bot, discord.AutoShardedClient) and bot.shard_count is None:
        # Discord would recommend a count, but simcord has to be told one.
        options.setdefault("shard_count", 1)
    # Not `simcord.run`, which must be left in the task that entered it. A fixture is not.
    env = kind(bot, **options)
    env.backend.subscribers += [partial(_name_in_full, env), _limit_uploads]
    await env.start()
    try:
        yield env
    finally:
        await env.shutdown()
    if env.check_errors:
        env._raise_errors_since(env._errors_acknowledged)


def _name_in_full(env: simcord.Env, event: str, payload: Any) -> None:
    """Have a reply say that it answers /party join, as on Discord, where simcord would say /party."""
    if event == "INTERACTION_CREATE" and payload["type"] == discord.InteractionType.application_command.value:
        node = payload["data"]
        names = [node["name"]]
        while (options := node.get("options")) and "value" not in (node := options[0]):
            names.append(node["name"])
        env.backend.interactions[int(payload["id"])].command_name = " ".join(names)


def _limit_uploads(event: str, payload: Any) -> None:
    if event == "INTERACTION_CREATE":
        payload["attachment_size_limit"] = LARGEST_FILE


def name_the_bot(env: simcord.Env, name: str) -> None:
    """Replace the name that simcord gives every bot."""
    env.backend.bot_user.name = name


def limit_the_bot(env: simcord.Env, guild: simcord.GuildHandle, permissions: discord.Permissions) -> None:
    """Give the bot's role what its invite asks for, where simcord would give it nearly everything."""
    (role,) = env.backend.get_member(guild.id, env.backend.bot_user.id).role_ids
    env.backend.edit_role(guild.id, role, {"permissions": permissions.value})


def message_json(env: simcord.Env, channel: int, message: int) -> Json:
    """Return a message as Discord would send it to a client."""
    return dict(serializers.message_payload(env.backend, env.backend.get_message(channel, message)))


def history_json(env: simcord.Env, channel: int, viewer: int, most: int) -> list[Json]:
    """Return the latest messages that a user can see, oldest first."""
    seen = sorted(id for id, each in env.backend.messages.get(channel, {}).items() if each.visible_to(viewer))
    return [message_json(env, channel, id) for id in seen[-most:]]


def commands_json(env: simcord.Env, channel: int, user: int) -> dict[str, Json]:
    """Return the commands that Discord would offer a user, by their full names."""
    roots = env.backend.visible_commands(user_id=user, channel_id=channel)
    return {" ".join(path): leaf for root in roots for path, leaf in command_leaves(root)}


def people_json(env: simcord.Env) -> list[Json]:
    """Return the id and name of every user but the bot."""
    return [{"id": str(user.id), "name": user.name} for user in env.backend.users.values() if not user.bot]


def attachment_at(env: simcord.Env, path: str) -> bytes | None:
    """Return the attachment whose address has this path."""
    return env.backend.cdn.get(CDN_BASE + path)


class LiveEnv(simcord.Env):
    """A simulated Discord whose clock can run by itself, as a visitor expects.

    simcord is made for tests: time stands still, and every action waits until the bot has nothing left to do,
    which includes any timer that is due soon. While `running`, an action waits only for its own answer.
    """

    _running = False
    _unanswered: Interaction | None = None

    def __init__(self, bot: discord.Client, starts_at: datetime | None = None, **options: Any) -> None:
        super().__init__(bot, **options)
        if starts_at:
            self.backend.clock._epoch = starts_at

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Move the clock with real time, and run the bot's timers as they fall due."""
        stop_watching = self._register_dispatch_observer(self._expect_answer)
        clock = asyncio.create_task(self._keep_time())
        self._running = True
        try:
            yield
        finally:
            self._running = False
            clock.cancel()
            stop_watching()

    @contextmanager
    def scripted(self) -> Iterator[None]:
        """Have each action wait for all of the bot's work again, so that a script can rely on it."""
        was_running, self._running = self._running, False
        try:
            yield
        finally:
            self._running = was_running

    def skip(self, seconds: float) -> None:
        """Move a running clock on. Each timer that it passes runs once, as after a computer's sleep."""
        self._move_clock(self._virtual_time + seconds)

    def take_activity(self) -> bool:
        """Empty the logs that simcord would keep for ever, and return whether there was anything in them."""
        active = bool(self.backend.transcript)
        self.backend.transcript.clear()
        self.backend.http_requests.clear()
        return active

    async def _keep_time(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            before = loop.time()
            await asyncio.sleep(STEP_SECONDS)
            self._move_clock(self._virtual_time + loop.time() - before)
            _settlement._run_due_virtual_callbacks(self._settlement_state(), loop.time() + STEP_SECONDS)
            _settlement._active_callbacks(self._settlement_state())  # forgets the cancelled ones

    def _expect_answer(self, interaction: Interaction) -> None:
        self._unanswered = interaction

    def _schedule_timer(self, record: Any, *details: Any) -> None:
        """simcord gives each timer a twin in real time, and it is the twin that an action waits for."""
        if not self._running and record.when - self._virtual_time <= SHORT_TIMER_SECONDS:
            super()._schedule_timer(record, *details)

    async def _settle_internal(self, **options: Any) -> None:
        if not self._running:
            await super()._settle_internal(**options)
            return
        interaction, self._unanswered = self._unanswered, None
        deadline = self._virtual_time + ANSWER_SECONDS
        # simcord announces no answer, so there is no event to wait for.
        while interaction and not interaction.responded and self._virtual_time < deadline:  # noqa: ASYNC110
            await asyncio.sleep(STEP_SECONDS)
