"""The route, leg by leg, with when the party should get there."""

from bot.cards.card import Card, escape, paged
from bot.cards.travel import draw, progress
from bot.play.game import Game
from bot.play.turn import Telling
from bot.rules.clock import day_of, when
from bot.rules.itinerary import itinerary
from bot.rules.refusal import Refusal
from bot.rules.run import Run
from bot.rules.surroundings import ground_name, has_water

LEGS_ON_A_CARD = 8


def _legs(run: Run) -> list[str]:
    lines = []
    for stage in itinerary(run):
        leg = stage.leg
        text = f"{ground_name(stage.ground, run.rules)}, {run.settings.units.distance.show(stage.miles)}"
        text += "" if has_water(stage.ground, run.rules) else ", dry"
        text += f", to {leg.stop}" * bool(leg.stop) + " 💧" * leg.watering
        lines.append(f"• {escape(text)} · day {day_of(stage.ends)}")
    return lines


def _arrival(run: Run) -> list[str]:
    return [f"If all goes well, it ends on {when(stage.ends)}." for stage in itinerary(run)[-1:]]


def route(game: Game, run: Run, page: int = 0) -> Card:
    if run.journey.route_ahead is None:
        raise Refusal(
            "The party has no route ahead. A GM sets one like this: /travel route legs: road 24, forest 18 mi"
        )
    return paged(
        f"{escape(game.party.name)} · route", [progress(run), *_arrival(run), *_legs(run)], "legs", page
    )


def present_route(telling: Telling) -> str:
    legs = _legs(telling.run)
    if len(legs) > LEGS_ON_A_CARD or sum(map(len, legs)) > 900:
        legs = [*legs[:3], f"… and {len(legs) - 3} more, which `/travel route` lists"]
    return draw(telling, legs + _arrival(telling.run)).dump()
