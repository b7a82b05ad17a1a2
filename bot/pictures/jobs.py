"""The pictures, as jobs for the worker. Only the worker imports Pillow."""

from dataclasses import dataclass, replace

from bot.odds.scenario import Scenario
from bot.odds.tally import Tally
from bot.play.record import PartyRecord
from bot.rules.context.map_views import party_view, secret_view
from bot.rules.hexes import MapView
from bot.rules.travel.courses.placing import join_the_map

LONGEST_ALT_TEXT = 1024


@dataclass(frozen=True, slots=True)
class Picture:
    name: str
    png: bytes
    alt: str


def route_strip(record: PartyRecord) -> Picture:
    """Draw the route of a party that has one."""
    from bot.pictures import strip
    from bot.pictures.landmarks import Landmarks

    marks = Landmarks.of(record)
    return Picture("route.png", strip.draw(marks), _alt(marks.describe()))


def odds_chart(scenario: Scenario, tally: Tally) -> Picture:
    """Draw supplies and risk by day."""
    from bot.pictures import chart

    ctx = scenario.context()
    return Picture("odds.png", chart.draw(ctx, tally), _alt(chart.describe(ctx, tally)))


def map_picture(view: MapView) -> Picture:
    """Draw what one reader knows of a map."""
    from bot.pictures.map import alt_text, picture

    return Picture("map.png", picture.draw(view), _alt(alt_text.describe(view)))


def map_of_party(record: PartyRecord, secret: bool, whole: bool, band: int) -> Picture:
    """Draw what a party knows of its world's map, or with `secret`, the map as it is."""
    join_the_map(ctx := record.context())
    view = (secret_view if secret else party_view)(ctx, whole=whole)
    return map_picture(replace(view, band=band))


def _alt(text: str) -> str:
    return text if len(text) <= LONGEST_ALT_TEXT else f"{text[: LONGEST_ALT_TEXT - 1]}…"
