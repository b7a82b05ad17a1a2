"""The pictures, as jobs for the worker. Only the worker imports Pillow."""

from dataclasses import dataclass, replace

from bot.odds.scenario import Scenario
from bot.odds.tally import Tally
from bot.play.record import PartyRecord
from bot.rules.context.map_views import party_view, secret_view
from bot.rules.hexes import MapView
from bot.rules.travel.courses.placing import join_the_map
from bot.rules.words import clip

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
    return Picture("route.png", strip.draw(marks), clip(marks.describe(), LONGEST_ALT_TEXT))


def odds_chart(scenario: Scenario, tally: Tally) -> Picture:
    """Draw supplies and risk by day."""
    from bot.pictures import chart

    ctx = scenario.context()
    return Picture("odds.png", chart.draw(ctx, tally), clip(chart.describe(ctx, tally), LONGEST_ALT_TEXT))


def map_picture(view: MapView) -> Picture:
    """Draw what one reader knows of a map."""
    from bot.pictures.map import alt_text, picture

    return Picture("map.png", picture.draw(view), clip(alt_text.describe(view), LONGEST_ALT_TEXT))


def map_of_party(record: PartyRecord, secret: bool, whole: bool, band: int) -> Picture:
    """Draw what a party knows of its world's map, or with `secret`, the map as it is."""
    join_the_map(ctx := record.context())
    view = (secret_view if secret else party_view)(ctx, whole=whole)
    return map_picture(replace(view, band=band))
