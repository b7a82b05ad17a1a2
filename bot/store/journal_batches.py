"""Reading the journal a limited amount at a time. One entry can be far larger than another."""

from sqlalchemy import bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import journal, tables
from bot.store.prepared import Prepared
from bot.store.rows import Batch, Row

BATCH = 1000
# What an entry counts for besides its events, so that a batch of empty entries is limited too.
ROW_CHARACTERS = 100

_c = tables.journal.c
_LENGTHS = Prepared(
    select(_c.number, func.length(_c.events))
    .where(journal.in_range)
    .order_by(_c.number.desc())
    .limit(bindparam("most"))
)


def size_of(rows: list[Row]) -> int:
    return sum(ROW_CHARACTERS + len(row.events) for row in rows)


async def batch(
    connection: AsyncConnection,
    channel: int,
    *,
    most: int,
    room: int,
    secrets: bool,
    above: int = journal.FIRST,
    below: int = journal.LAST,
) -> Batch:
    """Return the latest entries between two numbers, up to the one that uses up the room."""
    lengths = await _LENGTHS.run(
        connection, channel=channel, above=above, below=below, secrets=secrets, most=most + 1
    )
    if not lengths:
        return Batch([], more=False)
    taken = 0
    for _, length in lengths[:most]:
        if room <= 0:
            break
        taken += 1
        room -= ROW_CHARACTERS + length
    newest = lengths[0][0]  # another may have been written since
    rows = await journal.page(connection, channel, newest + 1, taken, secrets, above)
    return Batch(rows, more=taken < len(lengths))
