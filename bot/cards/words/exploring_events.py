"""What happened on the map, as lines of plain text."""

from bot.cards.words.member_events import clause
from bot.cards.words.party_events import sentences
from bot.rules.events import exploring
from bot.rules.units import Units

_CLUES: dict[exploring.Clue, str] = {
    "roll": "The navigator finds that the party has strayed",
    "landmark": "A known landmark shows that the party has strayed",
    "land": "The land does not match the map, so the party has strayed",
    "gm": "The party learns that it has strayed",
}


def hexes_counted(count: int) -> str:
    return "1 hex" if count == 1 else f"{count:,} hexes"


@sentences.register
def _map_set(event: exploring.MapSet, units: Units) -> list[str]:
    made = "A new map takes the place of the old one" if event.replaced else "The party has a map"
    return [f"🗺️ {made}, at {units.distance.show(event.miles)} a hex. /travel go sets a course."]


@sentences.register
def _map_removed(event: exploring.MapRemoved, units: Units) -> list[str]:
    return ["The map is removed. Travel is by typed route again."]


@sentences.register
def _placed(event: exploring.Placed, units: Units) -> list[str]:
    place = f"at {event.name}, in hex {event.at}" if event.name else f"in hex {event.at}"
    return [f"The party is {place}.{' Its course is cleared.' if event.course_dropped else ''}"]


@sentences.register
def _course_set(event: exploring.CourseSet, units: Units) -> list[str]:
    lines = [f"A course to {event.goal}: {hexes_counted(event.hexes)}, {units.distance.show(event.miles)}."]
    if event.guessed:
        unknown = f"{hexes_counted(event.guessed)} of it {'is' if event.guessed == 1 else 'are'} unknown"
        lines.append(f"{unknown}, and guessed to be {event.guess.lower()}.")
    return lines


@sentences.register
def _course_bent(event: exploring.CourseBent, units: Units) -> list[str]:
    return ["The course bends to avoid slow ground."]


@sentences.register
def _turned_aside(event: exploring.TurnedAside, units: Units) -> list[str]:
    made = units.distance.show(event.miles)
    return [f"The party turns aside, and loses the {made} that it had made toward hex {event.at}."]


@sentences.register
def _stayed_in_hex(event: exploring.StayedInHex, units: Units) -> list[str]:
    return [f"With no course, the party stays in hex {event.at}. Choose a direction, or use /travel go."]


@sentences.register
def _way_blocked(event: exploring.WayBlocked, units: Units) -> list[str]:
    cause = event.terrain or "The map's edge"
    longer = f", and is {units.distance.show(event.miles_added)} longer" if event.miles_added else ""
    cure = f"A new course goes round it{longer}." if event.goes_round else "The course now ends short of it."
    return [f"{cause} blocks the way at hex {event.at}. {cure}"]


@sentences.register
def _something_here(event: exploring.SomethingHere, units: Units) -> list[str]:
    return ["There is something here for the GM to describe."]


@sentences.register
def _note_found(event: exploring.NoteFound, units: Units) -> list[str]:
    return [f"The note on hex {event.at}:", *filter(None, map(str.strip, event.note.splitlines()))]


@sentences.register
def _veered(event: exploring.Veered, units: Units) -> list[str]:
    return [f"The party loses its way, and bears one hex side to the {event.to}."]


@sentences.register
def _strayed(event: exploring.Strayed, units: Units) -> list[str]:
    return [f"The party believes that it is in hex {event.believed}, and is in {event.really}."]


@sentences.register
def _found_the_way(event: exploring.FoundTheWay, units: Units) -> list[str]:
    if event.believed == event.really:
        return [f"🧭 {_CLUES[event.clue]}, though it has come to hex {event.really} all the same."]
    return [f"🧭 {_CLUES[event.clue]}: it came to hex {event.really}, not {event.believed}."]


@clause.register
def _voted(event: exploring.Voted, units: Units) -> str:
    return f"votes to go {event.direction.word}"


@sentences.register
def _vote_closed(event: exploring.VoteClosed, units: Units) -> list[str]:
    if event.of == 1:
        return [f"The party goes {event.direction.word}, on one vote."]
    told = f"The party goes {event.direction.word}, with {event.votes} of {event.of} votes."
    return [f"{told} In a tie, the first vote cast decides." if event.tied else told]
