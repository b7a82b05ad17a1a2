"""The route, leg by leg, with when the party should get there."""

from bot.cards import controls
from bot.cards.card import Card, escape
from bot.cards.journey.courses import vote_card
from bot.cards.journey.travel import draw, progress
from bot.cards.paging import PAGE_LINES, STRIP_LINES, paged
from bot.cards.phrases import ground_name
from bot.cards.words.digest import fit
from bot.play.entries import CardContent
from bot.play.look_ahead import look_ahead
from bot.play.record import PartyRecord
from bot.rules.context import Context
from bot.rules.context.surroundings import has_water
from bot.rules.events.exploring import Voted
from bot.rules.forecast.calm import USUAL_WORK, Forecast
from bot.rules.forecast.way_ahead import legs_ahead
from bot.rules.refusal import Refusal
from bot.rules.travel.courses.votes import needs_a_course

LEGS_ON_A_CARD = 8


def _legs(ctx: Context, ahead: Forecast) -> list[str]:
    lines = []
    for at, leg in enumerate(legs_ahead(ctx)):
        parts = [ground_name(leg.ground, ctx.rules), ctx.units.distance.show(leg.miles)]
        if not has_water(leg.ground, ctx.rules):
            parts.append("no water on the way")
        if leg.guessed:
            parts.append("a guess")
        if leg.stop:
            parts.append(f"to {leg.stop}")
        line = f"• {escape(', '.join(parts))}"
        if leg.watering:
            line += ", which has water" if leg.stop else ", with water at its end"
        if at < len(ahead.arrivals):
            line += f" · ends on {escape(ctx.dates.day_at(ahead.arrivals[at]))}"
        lines.append(line)
    return lines


def sees_the_end(ctx: Context, ahead: Forecast) -> bool:
    return len(ahead.arrivals) == len(legs_ahead(ctx))


def _arrival(ctx: Context, ahead: Forecast) -> list[str]:
    lines = []
    if not sees_the_end(ctx, ahead):
        lines.append(
            f"Even if all goes well, it does not end before {escape(ctx.dates.day_at(ahead.looked_to))}."
        )
    elif ahead.arrivals:
        lines.append(f"If all goes well, it ends on {escape(ctx.dates.when(ahead.arrivals[-1]))}.")
    if ahead.waits:
        lines.append("That counts time spent sheltering or resting. **Advance** presses on regardless.")
    if ahead.arrivals and ahead.harm_at < ahead.arrivals[-1]:
        begins = escape(ctx.dates.when(ahead.harm_at))
        lines.append(f"Harm that allows no check begins on {begins}, and may slow the party.")
    if ctx.journey.exploration and ctx.journey.route_ahead and not ctx.journey.course:
        lines.append("A typed route does not move the party on its map. A course from `/travel go` does.")
    return lines


def route_card(record: PartyRecord, ctx: Context, page: int = 0, work: int = USUAL_WORK) -> Card:
    if needs_a_course(ctx):
        raise Refusal("The party has no course. A GM sets one like this: /travel go to: NE 3")
    if ctx.journey.route_ahead is None:
        raise Refusal(
            "The party has no route ahead. A GM sets one like this: /travel route legs: road 24, forest 18 mi"
        )
    ahead = look_ahead(record, work)
    lines = [progress(ctx), *_arrival(ctx, ahead), *_legs(ctx, ahead)]
    card = paged(
        f"{escape(record.party.name)} · route", lines, controls.legs(), page, PAGE_LINES - STRIP_LINES
    )
    card.picture = controls.strip()
    return card


def _with_outfit_at_hand(card: Card) -> Card:
    """On a new route a warning is likelier to be put right than slept on, so Outfit takes Camp's place."""
    offers = {button.label: button for button in card.buttons}
    if "Outfit" in offers and "Camp" in offers:
        offers["Outfit"].more, offers["Camp"].more = False, True
    return card


def present_route(content: CardContent) -> str:
    ahead = look_ahead(content.record)
    legs = _legs(content.ctx, ahead)
    if len(legs) > LEGS_ON_A_CARD or sum(map(len, legs)) > 900:
        legs = [*legs[:3], f"… and {len(legs) - 3} more, which `/travel route` lists"]
    card = _with_outfit_at_hand(draw(content, legs + _arrival(content.ctx, ahead)))
    if content.ctx.journey.route:
        card.picture = controls.strip()
    return card.dump()


def present_course(content: CardContent) -> str:
    """The picture shows the way, so the card tells only when it ends."""
    return _with_outfit_at_hand(draw(content, _arrival(content.ctx, look_ahead(content.record)))).dump()


def present_direction(content: CardContent) -> str:
    record, ctx, events = content.record, content.ctx, content.events
    if any(isinstance(event, Voted) for event in events):
        return vote_card(record, ctx, fit(events, ctx.units)).dump()
    return draw(content).dump()
