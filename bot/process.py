"""Running the bot as a process: connecting, and stopping cleanly."""

import asyncio
import contextlib
import logging
import signal

import aiohttp
import discord

from bot.app import Hardtack, create_bot
from bot.rules.refusal import Refusal
from bot.settings import Settings
from bot.store.database import describe
from bot.tuning import collect_rarely
from bot.warm_up import warm_up

log = logging.getLogger(__name__)

WORKERS_AFTER_SECONDS = 5  # so that logging in, and any ticks that were missed, come first
REJECTED = "Discord rejected the token. Reset it on the Bot page and update DISCORD_TOKEN."
CERTIFICATE_CURES = (
    "Check this machine's date, and install its root certificates: the ca-certificates package on Linux, "
    "or Python's Install Certificates.command on macOS. Behind a proxy that inspects traffic, "
    "set SSL_CERT_FILE to the proxy's certificate."
)
_BY_CLOSE_CODE = {
    4004: REJECTED,
    4010: "Discord rejected the shards. Check SHARD_COUNT and SHARD_IDS.",
    4011: "Discord needs more shards for this many servers. Raise SHARD_COUNT, or leave it unset.",
}


async def serve(settings: Settings, token: str, force_sync: bool = False) -> None:
    """Run the bot until SIGTERM or Ctrl-C."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # Hardtack has no voice
    log.info("Starting, with the database at %s", describe(settings.database_url))
    async with create_bot(settings, force_sync) as bot:
        running = asyncio.create_task(_run(bot, token))
        starting_workers = asyncio.create_task(_start_workers(bot))
        running.add_done_callback(lambda _: starting_workers.cancel())
        for number in (signal.SIGINT, signal.SIGTERM):
            with contextlib.suppress(NotImplementedError):  # on Windows, asyncio cancels on Ctrl-C itself
                asyncio.get_running_loop().add_signal_handler(number, running.cancel)
        with contextlib.suppress(asyncio.CancelledError):
            await running
    log.info("Stopped")


async def _start_workers(bot: Hardtack) -> None:
    await asyncio.sleep(WORKERS_AFTER_SECONDS)
    await bot.service.workers.start(warm_up)


async def _run(bot: Hardtack, token: str) -> None:
    try:
        await bot.login(token)
        print(f"Connected as {bot.user}. Invite it to a server with:\n{bot.invite}", flush=True)
        collect_rarely()
        await bot.connect()
    except discord.LoginFailure:
        raise Refusal(REJECTED) from None
    except discord.ConnectionClosed as closed:
        raise Refusal(_BY_CLOSE_CODE.get(closed.code, f"Discord hung up (code {closed.code}).")) from None
    except discord.HTTPException as error:
        raise Refusal(f"Discord is not taking logins (HTTP {error.status}). Try again later.") from None
    except aiohttp.ClientConnectorCertificateError as error:
        reason = getattr(error.certificate_error, "verify_message", error.certificate_error)
        raise Refusal(
            f"Discord's certificate could not be verified ({reason}). {CERTIFICATE_CURES}"
        ) from None
    except (aiohttp.ClientError, discord.GatewayNotFound, TimeoutError):
        raise Refusal("Discord cannot be reached. Check this machine's connection.") from None
