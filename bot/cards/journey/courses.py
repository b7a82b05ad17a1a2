"""What a party on a map adds to its cards: where it is, the six directions, the vote, and the picture."""

from collections.abc import Iterable

from bot.cards import controls
from bot.cards.card import Button, Card, Menu, escape, escape_but_commands
from bot.cards.control import ControlId
from bot.cards.layout import menu_of
from bot.cards.paging import pixels_to_spare
from bot.cards.phrases import ground_name
from bot.play.entries import CardContent
from bot.play.events import ScheduleChanged
from bot.play.mismatches import lacked_words
from bot.play.record import PartyRecord
from bot.play.shared_worlds import Neighbour
from bot.rules.context import Context
from bot.rules.context.chart import Chart, exploration_of, terrains_lacked, world_map
from bot.rules.events import Event
from bot.rules.events.exploring import CourseSet, FoundTheWay, Placed, WayBlocked
from bot.rules.events.journey import TimePassed
from bot.rules.state.exploration import WayOn
from bot.rules.travel.courses.votes import needs_a_course, tally
from bot.rules.words import clip, listed

DIRECTIONS = "Choose a direction"
PLACES_ON_A_CARD = 6
# How tall a phone shows the map with its heading and key, and a band of it: each row, and what else it has.
MAP_PIXELS, HEX_PIXELS, BAND_EDGE_PIXELS = 330, 35, 28
FEWEST_ROWS = 3  # which hold every hex next to the party


def place_lines(record: PartyRecord, ctx: Context) -> list[str]:
    """Return where the party believes that it is. On a typed route the map does not say."""
    journey = ctx.journey
    if (exploration := journey.exploration) is None:
        return []
    place, route = f"🗺️ Hex {exploration.at}", journey.route_ahead
    if route is None:
        return [f"{place}, with no course", *_vote_lines(record, ctx)]
    if route.course is None:
        return []
    if any(leg.guessed for leg in route.legs_left):
        return [f"{place} · the way ahead is a guess"]
    return [place]


def _vote_lines(record: PartyRecord, ctx: Context) -> list[str]:
    if not (counts := tally(ctx)):
        return ["🗳️ Players, vote for a direction."] if record.next_tick else []
    votes = " · ".join(f"{direction.word} {count}" for direction, count in counts)
    closes = "The next tick follows the vote." if record.next_tick else "A GM makes the choice."
    return [f"🗳️ Votes: {votes}. {closes}"]


def direction_menu(record: PartyRecord, ctx: Context) -> list[Button | Menu]:
    if not (needs_a_course(ctx) and ctx.marchers.able):
        return []
    stamp = record.versions.entry
    choices = [
        Button(
            way.side.word.capitalize(), controls.direction(stamp, int(way.side)), hint=_way_words(way, ctx)
        )
        for way in exploration_of(ctx).ways_on
    ]
    return [menu_of(DIRECTIONS, choices, "directions")] if choices else []


def _way_words(way: WayOn, ctx: Context) -> str:
    """Return "Forest, by a river, to Tor in hex 0712"."""
    ground, at = ground_name(way.ground, ctx.rules), exploration_of(ctx).at.step(way.side)
    goal = f"{way.place} in hex {at}" if way.place else f"hex {at}"
    return f"{ground}, by a river, to {goal}" if way.ground.riverside else f"{ground}, to {goal}"


def map_button(record: PartyRecord, ctx: Context) -> list[Button | Menu]:
    if ctx.journey.exploration is None:
        return []
    return [Button("Map", controls.show_map(), more=True, hint="What the party knows of the land")]


def picture_for(events: Iterable[Event], card: Card) -> ControlId | None:
    """Return the map's picture for a card that tells of a change to it: as much as there is room for."""
    if not any(map(_changes_the_map, events)):
        return None
    if (room := pixels_to_spare(card)) >= MAP_PIXELS:
        return controls.known_map()
    rows = (room - BAND_EDGE_PIXELS) // HEX_PIXELS
    return controls.known_map(whole=False, band=max(rows, FEWEST_ROWS))


def _changes_the_map(event: Event) -> bool:
    if type(event) is TimePassed:
        return bool(event.hexes)
    return type(event) in (CourseSet, FoundTheWay, Placed, WayBlocked)


def voters(content: CardContent) -> list[int]:
    """Return the players to call to a vote: on a tick's card, or on one that ends a march or a hold."""
    record, ctx = content.record, content.ctx
    if not (record.next_tick and needs_a_course(ctx)) or ctx.journey.prompts or tally(ctx):
        return []
    if ctx.user and not any(type(event) in (TimePassed, ScheduleChanged) for event in content.events):
        return []
    seats = [record.party.seats.get(member.id) for member in ctx.living.members if not member.is_animal]
    users = (seat.acting for seat in seats if seat)
    return list(dict.fromkeys(user for user in users if user and user != ctx.user))


def vote_card(record: PartyRecord, ctx: Context, told: list[str]) -> Card:
    lines = [*told, *_vote_lines(record, ctx)]
    if record.next_tick:
        lines.append(f"Next tick <t:{record.next_tick}:R>")
    card = Card(escape(record.party.name), "\n".join(lines))
    card.offer(*direction_menu(record, ctx))
    return card


def map_card(record: PartyRecord, ctx: Context, *, whole: bool) -> Card:
    """Return the card for the party's own map. It needs the whole record, and tells only of the chart."""
    at, places = exploration_of(ctx).at, Chart(ctx).places()
    lines = [f"The party is {f'at {escape(places[at])}, ' if at in places else ''}in hex {at}."]
    nearest = sorted(places.keys() - {at}, key=lambda place: (at.distance(place), place))
    if nearest:
        names = [f"{places[place]} ({place})" for place in nearest]
        lines.append(f"Known places: {escape(listed(names, PLACES_ON_A_CARD))}.")
    card = Card(f"{escape(record.party.name)} · map", "\n".join(lines), picture=controls.known_map(whole))
    if not whole:
        card.offer(Button("All that is known", controls.show_map("whole")))
    if not ctx.journey.waiting:
        card.offer(*direction_menu(record, ctx))
    return card


def _neighbour_lines(ctx: Context, neighbours: Iterable[Neighbour]) -> list[str]:
    origin = exploration_of(ctx).discoveries.origin
    places = [
        f"{each.name} in hex {each.at}" if each.origin == origin else f"{each.name} at the map's start"
        for each in neighbours
    ]
    return [f"Other parties, by their own reckoning: {escape('; '.join(places))}."] if places else []


def secret_map_card(
    record: PartyRecord, ctx: Context, *, whole: bool, neighbours: Iterable[Neighbour] = ()
) -> Card:
    exploration = exploration_of(ctx)
    at, true = exploration.at, exploration.really_at
    lost = exploration.discoveries.straying is not None
    if lost:
        lines = [f"**The party is lost.** It believes that it is in hex {at}, and is in {true}."]
    else:
        lines = [f"The party is in hex {at}, and knows it."]
    if exploration.veer:
        side = "left" if exploration.veer < 0 else "right"
        lines.append(f"Off roads and rivers, each step goes one hex side to the {side} of its course.")
    if cell := world_map(ctx).get(true):
        lines += filter(None, (cell.name and f"**{escape(cell.name)}**", escape(cell.note)))
    if lacked := terrains_lacked(ctx):
        lines.append(f"⚠️ {escape_but_commands(lacked_words(lacked))}")
    lines += _neighbour_lines(ctx, neighbours)
    card = Card(f"{escape(record.party.name)} · map, for GMs only", clip("\n".join(lines), 4000))
    if lost or exploration.veer:
        card.offer(Button("Set the party right", controls.set_right(record.versions.entry), "primary"))
    if not whole:
        card.offer(Button("The whole map", controls.show_map("secret-whole")))
    return card
