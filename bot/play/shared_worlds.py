"""Starting a party in another party's world, and finding the others there."""

from dataclasses import dataclass, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.play.call import Call
from bot.play.damage import gms_in, load_if_sound, name_in
from bot.play.documents import load
from bot.play.world import dump_value
from bot.rules.clock import DAY
from bot.rules.context.weather import climate_of
from bot.rules.hexes import Hex
from bot.rules.refusal import Refusal
from bot.rules.state import Party
from bot.rules.state.encounters import Watches
from bot.rules.state.world import World
from bot.store import parties, worlds
from bot.store.rows import WorldRow

MOST_PARTIES_IN_A_WORLD = 50
MOST_LOOKED_AT = 100


@dataclass(frozen=True, slots=True)
class Host:
    """A party whose world another may join."""

    channel: int
    name: str


@dataclass(frozen=True, slots=True)
class Neighbour:
    """Another party, and where it believes that it is. One party's GM may be a player in a lost one."""

    name: str
    at: Hex | None = None
    origin: str = ""  # of the map that it was last on


def neighbours_in(documents: list[str]) -> list[Neighbour]:
    """Return the parties that are not damaged. This is a job for the worker."""
    found = []
    for record in filter(None, map(load_if_sound, documents)):
        name, place = record.party.name, record.party.journey.exploration
        found.append(Neighbour(name, place.at, place.discoveries.origin) if place else Neighbour(name))
    return found


async def hosts_for(connection: AsyncConnection, call: Call) -> list[Host]:
    """Return the parties on the caller's server of which they are a GM."""
    found = await worlds.parties_of(connection, call.server, call.user or 0, MOST_LOOKED_AT)
    return [Host(channel, name_in(document)) for channel, document in found if call.user in gms_in(document)]


async def join_world(connection: AsyncConnection, call: Call, party: Party, host: int) -> WorldRow:
    """Put a new party in its host's world, with the host's rules, checks, climate and present date."""
    locked = await parties.lock(connection, host)
    other = load(locked.document).party if locked else None
    if locked is None or other is None or call.user not in other.gms:
        raise Refusal("You are no longer a GM of that party, so you cannot start another in its world.")
    id = locked.world.id
    if id is None:
        id = await worlds.create(connection, host, dump_value(World()))
    await worlds.lock(connection, id)
    if len(await worlds.channels_in(connection, id)) >= MOST_PARTIES_IN_A_WORLD:
        raise Refusal(f"A world can have {MOST_PARTIES_IN_A_WORLD} parties. Disband one that is finished.")
    await worlds.add_party(connection, id, call.channel)

    days_gone = other.journey.now // DAY
    season = round((other.settings.season_day + days_gone) % other.settings.year)
    party.settings = replace(other.settings, season_day=season, navigator=None, deadline=None)
    party.days_later, party.journey.climate = other.days_later + days_gone, climate_of(other)
    party.encounter_checks, party.watches = other.encounter_checks, Watches(lookout=other.watches.lookout)
    joined = await parties.read_with_world(connection, call.channel)
    assert joined
    return joined[1]
