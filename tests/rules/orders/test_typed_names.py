"""Races, members, gear and other names are read as they are meant, or asked about."""

import pytest

from bot.rules.context.roster import choose
from bot.rules.events.members import Edited, Joined
from bot.rules.events.settings import ClimateSet
from bot.rules.orders.edits import Edit
from bot.rules.orders.settings import Configure
from bot.rules.orders.stats import Stats
from bot.rules.orders.weather import SetClimate
from bot.rules.refusal import Refusal
from tests.rules.expedition import Expedition, alone


def joined(race, **stats):
    trip = Expedition(edition="5e")
    trip.add(race=race, **stats)
    said = trip.of(Joined)[0].particulars
    return said.size, said.speed, said.race_read_as, said.assumed


@pytest.mark.parametrize(
    ("race", "stats", "expected"),
    [
        ("Halfling", {}, ("small", 25, "", [])),
        ("hafling", {}, ("small", 25, "halfling", [])),
        ("Hill Dwarf", {}, ("medium", 25, "dwarf", [])),
        ("Half-Elf (Wood)", {}, ("medium", 30, "half-elf", [])),
        ("wod elf", {}, ("medium", 35, "wood-elf", [])),
        ("Salamander", {}, ("medium", 30, "", ["size", "speed"])),
        ("half-dwarf", {}, ("medium", 30, "", ["size", "speed"])),
        ("Dworf (homebrew)", {}, ("medium", 30, "", ["size", "speed"])),
        ("Dworf", {"speed": 40}, ("medium", 40, "", ["size"])),
        ("Salamander", {"speed": 40, "size": "large"}, ("large", 40, "", [])),
        ("", {}, ("medium", 30, "", [])),
    ],
)
def test_joining_says_how_the_race_was_taken_and_what_was_assumed(race, stats, expected):
    assert joined(race, **stats) == expected


@pytest.mark.parametrize(("race", "guess"), [("dworf", "dwarf"), ("elf/dwarf", "elf or dwarf")])
def test_a_race_that_is_nearly_known_is_asked_about(race, guess):
    with pytest.raises(Refusal, match=f"Did you mean {guess}\\?"):
        joined(race)


def test_an_edit_says_what_was_assumed_only_when_it_sets_the_race():
    trip, _ = alone()
    edits = [trip.order(Edit("Mira", stats)).of(Edited)[0] for stats in (Stats(race="Yeti"), Stats(con=9))]
    assert [edit.particulars.assumed for edit in edits] == [["size", "speed"], []]


def test_a_wood_elf_is_faster_only_in_the_edition_that_says_so():
    assert [Expedition(edition=id).add(race="wood elf").speed for id in ("3e", "5e")] == [30, 35]


def test_a_house_race_is_never_taken_for_a_misspelt_one():
    trip = Expedition(house={"races": {"hafling": {"speed": 45, "aliases": ["hin"]}}})
    assert [trip.add(name, race=name).speed for name in ("Hafling", "Hin")] == [45, 45]


def test_a_hireling_whose_name_is_nearly_an_animals_is_a_person():
    assert [Expedition().add(name).kind for name in ("Carmel", "Camel")] == ["hireling", "pack"]


def chosen(names, who):
    trip = Expedition()
    for name in names:
        trip.add(name)
    return [member.name for member in choose(trip.context(), who)]


@pytest.mark.parametrize(
    ("names", "who", "expected"),
    [
        (["Party", "Bob"], "party", ["Party"]),
        (["Salt and Pepper", "Salt", "Bob"], "Bob, salt and pepper", ["Bob", "Salt and Pepper"]),
        (["The Ox", "Ox 1"], "the ox", ["The Ox"]),
        (["Mule 1", "Mule 2", "Mule 10"], "Mule 1, 10", ["Mule 1", "Mule 10"]),
    ],
)
def test_a_members_own_name_comes_before_any_other_reading(names, who, expected):
    assert chosen(names, who) == expected


@pytest.mark.parametrize("who", ["Mule 1", "Mira's mule", "Bob Vale", "Sir Bob", "Mule 10-12", "Mina"])
def test_a_name_is_not_made_to_fit(who):
    with pytest.raises(Refusal, match="Nobody"):
        chosen(["Mira Vale", "Sir Al", "Bob", "Mule 10"], who)


def test_a_second_navigator_is_not_dropped():
    trip, _ = alone()
    trip.add("Bob")
    with pytest.raises(Refusal, match="one navigator"):
        trip.order(Configure(navigator="Mira and Bob"))


@pytest.mark.parametrize("typed", ["gear", "clothes", "fishing net", "acid resistance", "cold immunity"])
def test_gear_that_only_shares_a_word_with_known_gear_is_refused(typed):
    with pytest.raises(Refusal, match="no gear or trait"):
        Expedition().add(gear=typed)


@pytest.mark.parametrize(
    ("climate", "season", "expected"),
    [
        ("Sub-Arctic", "Midwinter", ("subarctic", "winter")),
        ("tropicl climate", "late fall", ("tropical", "late autumn")),
    ],
)
def test_a_row_of_a_table_is_found_whatever_its_spacing_or_with_one_slip(climate, season, expected):
    (event,) = alone()[0].order(SetClimate(climate, season)).of(ClimateSet)
    assert (event.climate, event.season) == expected
