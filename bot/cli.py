"""The `hardtack` command.

Imports wait until they are needed, because each worker process imports this module too.
"""

import argparse
import asyncio
import getpass
import importlib.util
import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import ValidationError

from bot.logs import start_logging
from bot.rules.refusal import Refusal

if TYPE_CHECKING:
    from bot.settings import Settings

HOW_TO_GET_A_TOKEN = """\
Hardtack needs a Discord bot token.
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. Put it in a file named .env here, as DISCORD_TOKEN=..., or set that variable.
To try Hardtack with no token, run it with the argument: demo"""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="hardtack", description="With no command, run the bot.")
    parser.add_argument(
        "--sync", action="store_true", help="send the slash commands to Discord even if they have not changed"
    )
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(title="commands")
    demo = commands.add_parser("demo", help="play in a simulated Discord, with no token")
    demo.add_argument(
        "--text", action="store_true", help="print a short journey instead of opening a browser"
    )
    demo.add_argument("--no-browser", action="store_true", help="print the address without opening it")
    demo.set_defaults(run=_demo)
    doctor = commands.add_parser("doctor", help="check the settings, the database and the backlog")
    doctor.set_defaults(run=_doctor)
    backup = commands.add_parser("backup", help="copy the database to a file, even while the bot runs")
    backup.add_argument("to", nargs="?", type=Path, help="a new file, or a folder for a dated one")
    backup.set_defaults(run=_backup)
    restore = commands.add_parser("restore", help="fill the database from a backup or a SQLite database")
    restore.add_argument("file", type=Path)
    restore.add_argument("--replace", action="store_true", help="back up and replace the parties there")
    restore.set_defaults(run=_restore)
    return parser


def main() -> None:
    arguments = _parser().parse_args()
    from bot.store.errors import DatabaseUnavailable

    try:
        arguments.run(arguments)
    except Refusal as refusal:
        sys.exit(str(refusal))
    except DatabaseUnavailable as trouble:
        sys.exit(f"{trouble} Check DATABASE_URL, or run: hardtack doctor")
    except PermissionError as error:
        sys.exit(f"This user may not use {error.filename}.")
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception:
        logging.getLogger(__name__).exception("Hardtack has crashed")  # the log hides secrets
        sys.exit(1)


def _settings() -> "Settings":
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
    except OSError as error:
        raise Refusal(f"The file .env cannot be read ({error.strerror}).") from None


def _ask_for_token() -> str:
    from bot.settings import ENV_FILE, bare_token

    print(HOW_TO_GET_A_TOKEN, file=sys.stderr)
    token = None
    if sys.stdin and sys.stdin.isatty():
        try:
            token = bare_token(getpass.getpass("Or paste the token here (it is not shown): "))
        except (EOFError, ValueError):
            print("\nThat is not a token.", file=sys.stderr)
    if not token:
        sys.exit(2)
    try:
        ENV_FILE.touch(0o600)
        ENV_FILE.chmod(0o600)
        with ENV_FILE.open("a", encoding="utf-8") as file:
            file.write(f"\nDISCORD_TOKEN={token}\n")
        print(f"Saved to {ENV_FILE.resolve()}, which only you can read.", file=sys.stderr)
    except OSError as error:
        print(f"It could not be saved to {ENV_FILE.resolve()} ({error.strerror}).", file=sys.stderr)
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
    token = settings.discord_token.get_secret_value() if settings.discord_token else _ask_for_token()
    start_logging(settings.log_level, [token, *settings.secrets])
    from bot.process import serve

    asyncio.run(serve(settings, token, force_sync=arguments.sync))


def _quiet_settings() -> "Settings":
    """Return the settings for a command that prints its own results."""
    settings = _settings()
    start_logging("WARNING", settings.secrets)
    return settings


def _doctor(arguments: argparse.Namespace) -> None:
    from bot.doctor import examine

    async def report() -> bool:
        well = True
        async for finding in examine(_quiet_settings()):
            print(f"{finding.verdict:8} {finding.text}", flush=True)
            well &= finding.verdict != "problem"
        return well

    if not asyncio.run(report()):
        sys.exit(1)


def _backup(arguments: argparse.Namespace) -> None:
    from bot.store.backup import back_up
    from bot.store.files import backup_name
    from bot.store.store import Store

    settings = _quiet_settings()
    to: Path = arguments.to or settings.backup_folder
    target = backup_name(to) if to.is_dir() or not to.suffix else to

    async def write() -> None:
        async with Store(settings.database_url) as store:
            await back_up(store, target)

    asyncio.run(write())
    print(f"Backed up to {target}")


def _restore(arguments: argparse.Namespace) -> None:
    from bot.rules.words import counted
    from bot.store.backup import restore
    from bot.store.database import describe
    from bot.store.store import Store

    settings = _quiet_settings()

    async def fill() -> tuple[int, Path | None]:
        async with Store(settings.database_url) as store:
            return await restore(store, arguments.file, settings.backup_folder if arguments.replace else None)

    parties, kept = asyncio.run(fill())
    if kept:
        print(f"What was there before is in {kept}")
    print(f"Restored {counted(parties, 'party', 'parties')} to {describe(settings.database_url)}")
