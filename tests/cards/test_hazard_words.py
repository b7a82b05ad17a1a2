"""A hazard's words fit the place, the season and the road."""

import re
from functools import cache

import pytest

from bot.cards.words.rolls import hazard_line
from bot.rules.events.encounters import EncounterDrawn
from bot.rules.events.journey import HazardStruck
from bot.rules.events.members import Rolled
from bot.rules.orders.hazards import ForceHazard
from bot.rules.orders.weather import SetClimate
from bot.rules.rulebook.loading import tables_with
from bot.rules.state import copy_of
from bot.rules.units import IMPERIAL
from tests.rules.expedition import alone

TERRAINS = tables_with("").terrains
AFLOAT = [id for id, terrain in TERRAINS.items() if terrain.place == "water"]
ON_FOOT = [id for id in TERRAINS if id not in AFLOAT]
ROADS = ["road", *(f"{id} road" for id in ON_FOOT if id != "road")]
WINTRY = [id for id in TERRAINS if id not in ("jungle", "desert", "underground")]


@cache
def every_hazard(ground, season, climate=None):
    trip = alone(ground, temperature=None)[0].order(SetClimate(climate, season))
    start, struck = trip.party, []
    for face in range(1, 21):
        trip.party = copy_of(start)
        struck += trip.order(ForceHazard(face)).of(HazardStruck | EncounterDrawn)
    return struck


def told(ground, season, climate=None):
    return "\n".join(
        hazard_line(event, IMPERIAL) if isinstance(event, HazardStruck) else event.encounter.suggested
        for event in every_hazard(ground, season, climate)
    )


@pytest.mark.parametrize("season", ["summer", "winter"])
def test_every_face_is_itself_and_has_words_everywhere(season):
    for ground in [*TERRAINS, *ROADS]:
        events = every_hazard(ground, season)
        assert [e.face for e in events if isinstance(e, HazardStruck) and e.text] == list(range(1, 21))
        assert events[7].encounter.suggested


@pytest.mark.parametrize(
    ("grounds", "seasons", "absurd"),
    [
        (
            WINTRY,
            ["winter"],
            "hornet|mosquito|flies|ticks|crocodile|leech|snake|spider|lion pride|extreme heat",
        ),
        (["arctic", "arctic road"], ["summer"], "hornet|weeds|turf|thunder|extreme heat"),
        (["jungle", "jungle road"], ["summer", "winter"], r"frost|snow|\bice\b|freez|extreme cold|wolves"),
        (["plains", "swamp", "upstream", "ocean"], ["summer"], r"frost|snow|\bice\b|crocodile|lion"),
        (["desert", "desert road"], ["summer"], r"frost|snow|\bice\b|downpour|\bfog\b|\bford\b"),
        (ROADS, ["summer", "winter"], r"quicksand|\bbog\b|turf|silt|brush|own tracks|only gap"),
        (AFLOAT, ["summer", "winter"], "underfoot|trail|hornet|turf"),
        (["ocean"], ["summer", "winter"], r"rockfall|ground|river|mudbank|\bbog\b"),
        (["underground"], ["summer", "winter"], r"\bsky|thunder|\brain|snow|storm"),
    ],
)
def test_nothing_is_told_that_does_not_belong(grounds, seasons, absurd):
    for ground in grounds:
        for season in seasons:
            assert not re.findall(absurd, told(ground, season), re.IGNORECASE), (ground, season)


def test_a_cold_snap_in_a_jungle_is_a_downpour_and_heat_in_winter_mountains_is_a_thaw():
    assert "12, Cold snap.** A chilling downpour soaks everyone to the skin. Cool (54 °F)" in told(
        "jungle", "winter"
    )
    assert "13, Thaw." in told("mountains", "winter")


def test_the_creatures_follow_the_climate():
    assert "crocodiles" in told("swamp", "winter", "tropical")
    assert "scorpions" not in told("desert", "winter", "polar").lower()


def test_a_gms_own_creatures_are_drawn_all_year():
    trip, _ = alone("swamp", temperature=10, house={"terrains": {"swamp": {"creatures": "bog hags"}}})
    assert trip.order(ForceHazard(7)).journey.encounter.drawn.text == "bog hags"


def test_a_check_has_the_name_that_its_hazard_was_given():
    assert alone("road")[0].order(ForceHazard(5)).of(Rolled)[0].challenge.cause.name == "Sinkhole"
