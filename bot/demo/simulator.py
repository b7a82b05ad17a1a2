"""Running a bot in simcord.

Only this module, `live_env` and `browser` touch simcord's private parts, which is why it is pinned exactly.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import discord
import simcord
from simcord.backend import serializers
from simcord.backend.cdn import CDN_BASE

# simcord asks whether the bot has finished every 50 ms, which is most of the time of a command.
SETTLE_POLL_SECONDS = 0.001
# A first forecast starts a worker, which can outlast simcord's 5 s.
SETTLE_TIMEOUT_SECONDS = 30.0

_FONTS = Path(simcord.__file__).parent / "preview/static/fonts"
FONTS = {
    "sans": _FONTS / "noto-sans-latin-v2.015.ttf",
    "italic": _FONTS / "noto-sans-latin-italic-v2.015.ttf",
    "mono": _FONTS / "noto-sans-mono-v2.014.ttf",
}

Json = dict[str, Any]


@asynccontextmanager
async def simulate(
    bot: discord.Client, *, kind: type[simcord.Env] = simcord.Env, **options: Any
) -> AsyncIterator[simcord.Env]:
    """Run a bot as `simcord.run` does, with the same options, but notice at once when it has finished."""
    defaults = simcord.Env._settle_internal.__kwdefaults__
    assert defaults is not None
    defaults["idle"] = SETTLE_POLL_SECONDS
    options.setdefault("settle_timeout", SETTLE_TIMEOUT_SECONDS)
    if isinstance(bot, discord.AutoShardedClient) and bot.shard_count is None:
        # Discord would recommend a count, but simcord has to be told one.
        options.setdefault("shard_count", 1)
    # Not `simcord.run`, which must be left in the task that entered it. A fixture is not.
    env = kind(bot, **options)
    await env.start()
    try:
        yield env
    finally:
        await env.shutdown()
    if env.check_errors:
        env._raise_errors_since(env._errors_acknowledged)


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


def people_json(env: simcord.Env) -> list[Json]:
    """Return the id and name of every user but the bot."""
    return [{"id": str(user.id), "name": user.name} for user in env.backend.users.values() if not user.bot]


def attachment_at(env: simcord.Env, path: str) -> bytes | None:
    """Return the attachment whose address has this path."""
    return env.backend.cdn.get(CDN_BASE + path)
