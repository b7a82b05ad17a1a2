"""`hardtack doctor`: the settings, the database and the backlog, in plain words. It changes nothing."""

import os
import shutil
import time
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.play.documents import load
from bot.play.schedule.actions import LATE_AFTER
from bot.play.world import load_world
from bot.rules.refusal import Refusal
from bot.rules.words import listed
from bot.settings import ENV_FILE, Settings
from bot.store import survey
from bot.store.database import describe, file_of
from bot.store.errors import DatabaseUnavailable
from bot.store.migrate import prove_writable, revisions, stored_revision
from bot.store.store import Store

LITTLE_SPACE = 100_000_000


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Literal["ok", "note", "problem"]
    text: str


async def examine(settings: Settings) -> AsyncIterator[Finding]:
    """Yield what a host should know. Discord is not contacted."""
    for finding in _settings(settings):
        yield finding
    try:
        async with Store(settings.database_url) as store:
            async for finding in _database(store):
                yield finding
    except (Refusal, DatabaseUnavailable) as error:
        yield Finding("problem", str(error))
    except PermissionError as error:
        yield Finding("problem", f"This user may not use {error.filename}.")


def _settings(settings: Settings) -> Iterator[Finding]:
    if settings.discord_token is None:
        yield Finding("problem", "DISCORD_TOKEN is not set. Start the bot on a terminal, and it will ask.")
    elif settings.discord_token.get_secret_value().count(".") != 2:
        yield Finding("problem", "DISCORD_TOKEN is not a bot token, which has three parts joined by dots.")
    else:
        yield Finding("ok", "DISCORD_TOKEN is set.")
    if settings.shard_ids:
        ids = ", ".join(map(str, settings.shards.ids))
        yield Finding("ok", f"Of {settings.shard_count} shards, this process runs: {ids}.")
    yield from _privacy(ENV_FILE)


def _privacy(file: Path) -> Iterator[Finding]:
    if os.name == "posix" and file.is_file() and file.stat().st_mode & 0o004:
        yield Finding("note", f"Other users can read {file}, which holds secrets. Run: chmod 600 {file}")


def _disk(file: Path) -> Iterator[Finding]:
    free = shutil.disk_usage(file.parent).free
    sizes = f"It takes {file.stat().st_size / 1e6:,.1f} MB, and its disk has {free / 1e6:,.0f} MB free."
    yield Finding("problem" if free < LITTLE_SPACE else "ok", sizes)
    yield from _privacy(file)


async def _database(store: Store) -> AsyncIterator[Finding]:
    yield Finding("ok", f"DATABASE_URL points to {describe(store.url)}.")
    file, revision = file_of(store.url), await stored_revision(store)
    if revision != revisions()[0]:
        state = (
            "is from an older version. The bot will upgrade" if revision else "is new. The bot will set up"
        )
        yield Finding("note", f"The database {state} its tables when it starts.")
        return
    for finding in _disk(file) if file else ():
        yield finding
    async with store.write() as connection:
        await prove_writable(connection)
    async with store.read() as connection:
        if fault := await survey.damage(connection):
            yield Finding("problem", f"The database is damaged ({fault}). Restore a backup.")
            return
        yield Finding("ok", "The database is up to date, sound and writable.")
        if unreadable := await _unreadable(connection):
            yield Finding("problem", f"These channels' parties cannot be read: {listed(unreadable, 10)}.")
        for finding in _backlog(await survey.survey(connection, int(time.time()) - LATE_AFTER)):
            yield finding


async def _unreadable(connection: AsyncConnection) -> list[str]:
    channels = []
    async for channel, document, world in survey.documents(connection):
        try:
            load(document)
            load_world(world)
        except (ValueError, Refusal):
            channels.append(str(channel))
    return channels


def _backlog(found: survey.Survey) -> Iterator[Finding]:
    late = f"over {LATE_AFTER // 60} minutes late"
    yield Finding("ok", f"Parties: {found.live:,}.")
    if found.overdue:
        yield Finding("problem", f"Parties with a tick {late}: {found.overdue:,}. Is every shard running?")
    if found.failing:
        yield Finding("problem", f"Parties with a failing tick: {found.failing:,}. The log says why.")
    if found.unposted:
        yield Finding("problem", f"Parties with a card {late}: {found.unposted:,}. The log says why.")
    if not (found.overdue or found.failing or found.unposted):
        yield Finding("ok", "No tick or card is late.")
    if found.parked:
        yield Finding("note", f"Channels that refuse posts: {found.parked:,}. Their GMs will be told.")
    if found.gone:
        yield Finding("note", f"Parties kept 30 days after their server or channel went: {found.gone:,}.")
