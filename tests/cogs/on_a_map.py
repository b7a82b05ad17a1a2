"""Putting a table's party on a map of the test's own."""

from itertools import count

from bot.cards.journey import travel
from bot.play.call import Call
from bot.rules.hexes import HexMap, read_hex
from bot.workers import Worker
from tests.rules.explorers import Redraw

DIRECTIONS = "Choose a direction"
_interactions = count(1)


async def redraw(table, land, channel=None):
    """Replace or repaint the map through the real write path, with a card that nobody is sent."""
    call = Call((channel or table.channel).id, 0, table.gm.id, next(_interactions))
    await table.bot.service.act(call, SecretRedraw(land), travel.present)


class SecretRedraw(Redraw):
    secret, undo_kind = True, "aside"


async def party_on(table, cells, *names, start="0606", miles=6, **options):
    """Create a party whose navigator never fails a roll, and put it on a map."""
    table.bot.service.workers.pictures = Worker()
    await table.party(*(names or ["Mira"]), **options)
    await table.do("party edit", who="Mira", survival=30)
    await redraw(table, HexMap.of(miles, cells, read_hex(start)))


async def place_of(table, channel=None):
    return str((await table.journey(channel)).exploration.at)


async def lead_astray(table):
    """Have the navigator fail the first day's roll."""
    async with table.rigged() as record:
        exploration = record.party.journey.exploration
        exploration.veer, exploration.navigated_on = 1, 1
