"""The `hardtack` command."""

import argparse
import asyncio
import contextlib
import getpass
import importlib.util
import logging
import os
import signal
import sys
from typing import TYPE_CHECKING

from pydantic import ValidationError

from bot.rules.refusal import Refusal

if TYPE_CHECKING:
    from bot.settings import Settings

HOW_TO_GET_A_TOKEN = """\
Hardtack needs a Discord bot token.
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. Put it in a file named .env here, as DISCORD_TOKEN=..., or set that variable.
To try Hardtack with no token, run it with the argument: demo"""


def main() -> None:
    parser = argparse.ArgumentParser(prog="hardtack", description="With no command, run the bot.")
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(title="commands")
    demo = commands.add_parser("demo", help="play in a simulated Discord, with no token")
    demo.add_argument(
        "--text", action="store_true", help="print a short journey instead of opening a browser"
    )
    demo.add_argument("--no-browser", action="store_true", help="print the address without opening it")
    demo.set_defaults(run=_demo)
    arguments = parser.parse_args()
    try:
        arguments.run(arguments)
    except Refusal as refusal:
        sys.exit(str(refusal))
    except KeyboardInterrupt:
        sys.exit(130)


def _settings() -> "Settings":
    # Imports wait until they are needed, because each worker process imports this module too.
    from bot.settings import Settings

    try:
        return Settings()
    except ValidationError as error:
        problems = [
            f"{' '.join(map(str, e['loc'][:1])).upper()} {e['msg'].removeprefix('Value error, ')}"
            for e in error.errors()
        ]
        raise Refusal(f"A setting is wrong: {'; '.join(map(str.strip, problems))}.") from None
    except UnicodeDecodeError:
        raise Refusal("The file .env is not UTF-8. Save it again as UTF-8.") from None


def _ask_for_token() -> str:
    from bot.settings import ENV_FILE

    print(HOW_TO_GET_A_TOKEN, file=sys.stderr)
    token = (
        getpass.getpass("Or paste the token here (it is not shown): ").strip() if sys.stdin.isatty() else ""
    )
    if not token:
        sys.exit(2)
    with os.fdopen(os.open(ENV_FILE, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), "a") as file:
        ENV_FILE.chmod(0o600)
        file.write(f"\nDISCORD_TOKEN={token}\n")
    print(f"Saved to {ENV_FILE.resolve()}, which only you can read.", file=sys.stderr)
    return token


def _demo(arguments: argparse.Namespace) -> None:
    if importlib.util.find_spec("simcord") is None:
        raise Refusal(
            'The demo needs its extra. In a checkout, use scripts/run demo, or pip install ".[demo]".'
        )
    from bot.demo.show import show

    asyncio.run(show(text=arguments.text, open_browser=not arguments.no_browser))


def _serve(arguments: argparse.Namespace) -> None:
    settings = _settings()
    token = settings.discord_token.get_secret_value().strip() if settings.discord_token else _ask_for_token()
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s", level=logging.WARNING)
    # Only our own loggers go lower: at DEBUG, the libraries would log tokens and parties' secrets.
    for name in ("bot", "cogs"):
        logging.getLogger(name).setLevel(settings.log_level)
    asyncio.run(_connect(settings, token))


async def _connect(settings: "Settings", token: str) -> None:
    import aiohttp
    import discord

    from bot.app import create_bot

    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # Hardtack has no voice
    stopping = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with contextlib.suppress(NotImplementedError):  # on Windows, Ctrl-C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)

    async with create_bot(settings) as bot:
        try:
            await bot.login(token)
        except discord.LoginFailure:
            raise Refusal(
                "Discord rejected the token. Reset it on the Bot page and update DISCORD_TOKEN."
            ) from None
        except aiohttp.ClientError:
            raise Refusal("Discord cannot be reached. Check this machine's connection.") from None
        print(f"Connected as {bot.user}. Invite it to a server with:\n{bot.invite}", flush=True)
        running, stopped = asyncio.create_task(bot.connect()), asyncio.create_task(stopping.wait())
        await asyncio.wait([running, stopped], return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
    logging.getLogger(__name__).info("Stopped")
