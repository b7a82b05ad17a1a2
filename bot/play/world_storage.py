"""Fetching a world's parts, storing its changes, and letting parties in and out of it."""

from contextlib import suppress

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.play.call import WriteConflict
from bot.play.world import (
    LONGEST_WORLD,
    MOST_PACKED,
    DamagedWorld,
    PartyWorld,
    StoredParts,
    WorldChange,
    dump_value,
    load_world,
)
from bot.rules.bounds import PartId
from bot.rules.refusal import Refusal
from bot.store import parties, worlds
from bot.store.rows import WorldRow


class WorldChanged(WriteConflict):
    """Another party changed the world while an action was being worked out."""

    def __str__(self) -> str:
        return "The party's world changed while that was being worked out, so nothing was done. Try again."


async def fetch_part(connection: AsyncConnection, channel: int, parts: StoredParts, id: PartId) -> None:
    """Put a part in hand. Each miss repeats the work, so others are fetched too: as many as are in hand."""
    _, row = await parties.read_with_world(connection, channel) or ("", WorldRow())
    missing = [other for other in load_world(row.document).parts if other not in parts.packed]
    if row.id is not None and id in missing:
        parts.packed |= await worlds.read_parts(connection, row.id, [id, *missing[: len(parts.packed)]])
    if id not in parts.packed:
        raise WorldChanged


async def store_change(connection: AsyncConnection, channel: int, row: WorldRow, change: WorldChange) -> None:
    if row.id is None:
        id = await worlds.create(connection, channel, change.document)
    elif await worlds.lock(connection, id := row.id) == row.document:
        await worlds.save(connection, id, change.document)
    else:
        raise WorldChanged
    for part in change.dropped:
        await worlds.drop_part(connection, id, part)
    for part, (length, packed) in change.new_parts.items():
        await worlds.add_part(connection, id, part, length, packed)
    if change.new_parts:
        _require_exportable(*await worlds.sizes(connection, id))


def _require_exportable(length: int, packed: int) -> None:
    if length > LONGEST_WORLD or packed > MOST_PACKED:
        raise Refusal(
            f"A world can hold {LONGEST_WORLD / 1e6:g} MB, or {MOST_PACKED / 1e6:g} MB compressed. "
            "That would make this one too large to export and import again, so nothing was changed. "
            "Remove some tables first."
        )


async def fetch_all_parts(connection: AsyncConnection, world: PartyWorld) -> dict[PartId, bytes]:
    wanted = world.index.parts
    packed = await worlds.read_parts(connection, world.row.id, wanted) if world.row.id is not None else {}
    if packed.keys() != wanted.keys():
        raise WorldChanged
    return packed


async def erase_party(connection: AsyncConnection, channel: int) -> None:
    """Erase a party with its journal. Its world goes too, unless another party is in it."""
    locked = await parties.lock(connection, channel)
    if locked and (id := locked.world.id) is not None:
        document = await worlds.lock(connection, id)
        published = await worlds.remove_party(connection, id, channel)
        with suppress(DamagedWorld):
            await worlds.save(
                connection, id, dump_value(load_world(document).having_discovered(published.split()))
            )
    await parties.erase(connection, channel)
