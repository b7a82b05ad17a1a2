"""What follows a failed tick: it is tried again until it works, and the GMs are told once.

The party's document is never changed, so the schedule carries on by itself when the cause ends.
"""

import logging
from collections.abc import Callable

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.play.damage import gms_in
from bot.play.documents import dump_events, load
from bot.store import failures, journal, parties
from bot.store.rows import Entry
from bot.store.store import Store

log = logging.getLogger(__name__)

FIRST_RETRIES_SECONDS = (60, 240)  # the GMs are told when these have failed too
RETRY_SECONDS = 600
NOTICE_LABEL = "tick failed"

DrawNotice = Callable[[list[int], bool], str]
"""Returns the card for these GMs, given whether their party can be read."""


async def record_failure(
    store: Store, channel: int, now: int, error: Exception, draw: DrawNotice
) -> int | None:
    """Count a failed try, and return when the next will be."""
    async with store.write() as connection:
        if (locked := await parties.lock(connection, channel)) is None:
            return None
        try:
            due_at, readable = load(locked.document).due_at, True
        except Exception:  # whatever stopped the tick must not stop its notice
            due_at, readable = None, False
        failure = await failures.read(connection, channel)
        if failure is None or failure.due_at != due_at:
            await failures.clear(connection, channel)
            failure = failures.FailureRow(due_at)
        failure.tries += 1
        if failure.tries <= len(FIRST_RETRIES_SECONDS):
            wait = FIRST_RETRIES_SECONDS[failure.tries - 1]
        else:
            wait = RETRY_SECONDS
            if failure.notice is None:
                card = draw(await _gms(connection, channel, locked.document, readable), readable)
                failure.notice = await _queue_notice(connection, channel, now, card)
        await failures.save(connection, channel, failure)
        await parties.postpone(connection, channel, now + wait)
    if failure.tries == 1:
        log.error("The tick in channel %d failed, and will be tried again", channel, exc_info=error)
    else:
        log.warning(
            "Try %d of the tick in channel %d failed (%s)", failure.tries, channel, type(error).__name__
        )
    return now + wait


async def _gms(connection: AsyncConnection, channel: int, document: str, readable: bool) -> list[int]:
    """Return whom to tell. If the document is too damaged to name its GMs, that is its founder."""
    if (gms := gms_in(document)) or readable:
        return gms
    founder = await failures.founder(connection, channel)
    return [founder] if founder else []


async def _queue_notice(connection: AsyncConnection, channel: int, now: int, card: str) -> int:
    number, moment = await failures.place_for_notice(connection, channel)
    await journal.append(
        connection,
        Entry(number, number, moment, NOTICE_LABEL, "aside", dump_events([]), card),
        channel_id=channel,
        interaction_id=None,
        user_id=None,
        at=now,
        replied=False,
        post_after=now,
    )
    return number
