"""Fetching a world's parts, storing its changes, and letting parties in and out of it."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.play.call import WriteConflict
from bot.play.world import MOST_IN_A_WORLD, StoredParts, WorldChange, load_world
from bot.rules.refusal import Refusal
from bot.rules.state.world import PartId
from bot.store import parties, worlds
from bot.store.worlds import WorldRow


class WorldChanged(WriteConflict):
    """Another party changed the world while an action was being worked out."""

    def __str__(self) -> str:
        return "The party's world changed while that was being worked out, so nothing was done. Try again."


async def fetch_part(connection: AsyncConnection, channel: int, parts: StoredParts, id: PartId) -> None:
    """Put a part in hand. Each miss repeats the work, so others are fetched too: as many as are in hand."""
    _, row = await parties.read_with_world(connection, channel) or ("", WorldRow())
    missing = [other for other in load_world(row.document).parts if other not in parts.documents]
    if row.id is not None and id in missing:
        parts.documents |= await worlds.read_parts(connection, row.id, [id, *missing[: len(parts.documents)]])
    if id not in parts.documents:
        raise WorldChanged


async def store_change(connection: AsyncConnection, channel: int, row: WorldRow, change: WorldChange) -> None:
    if row.id is None:
        id = await worlds.create(connection, channel, change.document)
    elif await worlds.lock(connection, id := row.id) == row.document:
        await worlds.save(connection, id, change.document)
    else:
        raise WorldChanged
    if await worlds.keep_parts(connection, id, change.parts, change.new_parts) > MOST_IN_A_WORLD:
        raise Refusal(
            f"A world's tables and map can hold {MOST_IN_A_WORLD // 1_000_000} million characters, "
            "so nothing was changed. Remove some tables first."
        )


async def erase_party(connection: AsyncConnection, channel: int) -> None:
    """Erase a party with its journal, and its world too unless another party is in it."""
    locked = await parties.lock(connection, channel)
    if locked and (id := locked.world.id) is not None:
        await worlds.lock(connection, id)
        await worlds.remove_party(connection, id, channel)
    await parties.erase(connection, channel)
