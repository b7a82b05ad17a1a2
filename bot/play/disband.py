"""Erasing a party at its GM's word."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bot.play.call import Call
from bot.play.damage import gms_in, load_if_sound
from bot.play.preview import require_as_shown
from bot.play.service import NoParty, lock_party
from bot.play.world import DamagedWorld, PartyWorld, StoredParts
from bot.play.world_storage import erase_party
from bot.rules.refusal import Refusal
from bot.rules.state.world import World
from bot.store import parties
from bot.store.store import Store


@dataclass(frozen=True, slots=True)
class Disbanding:
    """What would be erased: the party as of a journal entry. A damaged one has no name, and entry 0."""

    name: str | None
    entry: int
    world: World | None = None  # unless it is empty, or another party is in it


def _disbanding(document: str, user: int | None, manages_server: bool) -> Disbanding:
    """Return what would be erased, or refuse a user who may not erase it."""
    if record := load_if_sound(document):
        if user not in record.party.gms:
            raise Refusal("Only a GM of this channel's party can disband it.")
        return Disbanding(record.party.name, record.versions.entry)
    if not (manages_server or user in gms_in(document)):
        raise Refusal(
            "This channel's party is damaged, and I cannot see that you are its GM. "
            "Someone with Manage Server can disband it."
        )
    return Disbanding(None, 0)


async def preview_disbanding(store: Store, call: Call, manages_server: bool) -> Disbanding:
    async with store.read() as connection:
        found = await parties.read_with_world(connection, call.channel)
    if found is None:
        raise NoParty
    document, row = found
    party = _disbanding(document, call.user, manages_server)
    with suppress(DamagedWorld):
        world = PartyWorld.load(row, StoredParts())
        if not (world.is_shared or world.index.is_empty):
            return replace(party, world=world.index)
    return party


async def disband(store: Store, call: Call, manages_server: bool) -> str:
    """Erase a party with its journal, if it is as it was when the button was drawn, and return its name."""
    assert call.pressed
    async with store.write() as connection:
        party = _disbanding((await lock_party(connection, call)).document, call.user, manages_server)
        require_as_shown(call.pressed.stamp, party.entry)
        await erase_party(connection, call.channel)
    return party.name or "The damaged party"
