"""Looking at a world's map or tables outside an action. Each part is fetched when it proves to be needed."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from bot.play.call import Call
from bot.play.record import PartyRecord
from bot.play.service import PartyService
from bot.workers import Worker

_Found = TypeVar("_Found")


async def look_here(
    service: PartyService, call: Call, record: PartyRecord, look: Callable[[], _Found]
) -> _Found:
    """Return what `look` finds in the record's world. It must be quick."""

    async def work() -> _Found:
        return look()

    return await service.with_parts(call.channel, record.world.parts, work)


async def look_in(
    worker: Worker, service: PartyService, call: Call, record: PartyRecord, job: Callable[[], _Found]
) -> _Found:
    """Do the same in a worker, as one request however many parts it needs. `job` holds the record."""
    with worker.place(call.asker):
        return await service.with_parts(
            call.channel, record.world.parts, partial(worker.run, call.asker, job)
        )
