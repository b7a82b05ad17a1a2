"""When a user was last following the game, which is where their catch-up begins.

Reading leaves no mark, so it is worked out from what they did. When in doubt, they are told too much.
"""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.play.damage import events_if_sound
from bot.play.record import PartyRecord
from bot.rules.clock import DAY
from bot.rules.events.members import Became
from bot.store import journal

REACH = 1000  # entries: a catch-up looks no further back

_IS_AWAY_AFTER = {"away": True, "away-with-stand-in": True, "back": False}


async def last_visit(connection: AsyncConnection, channel: int, record: PartyRecord, user: int) -> int:
    """Return the number of the last entry that a user can be taken to have seen."""
    owned = record.party.owned_by(user)
    visit, away = journal.FIRST, False
    for act in await journal.acts(connection, channel, user, Became.tag, REACH):
        was_away = away
        for event in (act.events and events_if_sound(act.events)) or []:
            if isinstance(event, Became) and event.member in owned:
                away = _IS_AWAY_AFTER.get(event.what, away)
        # A setting shows nothing of what they have read, unless it is their word that they are leaving.
        took_part = act.user == user and not was_away and (away or act.undo_kind != "aside")
        if took_part and not _may_be_their_return(act, record):
            visit = act.number
    return visit


def _may_be_their_return(act: journal.Act, record: PartyRecord) -> bool:
    """A returning player often acts first and reads afterwards. One roll can set days of travel going."""
    in_latest_march = act.undo_kind == "answer" and act.number > record.versions.moved
    return in_latest_march or act.moment > record.party.journey.now - DAY
