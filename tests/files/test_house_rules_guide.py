"""The examples in docs/house-rules.md do what the page says."""

import re
from pathlib import Path

import pytest

from bot.files.house_file import read_house_file, write_house_file
from bot.rules.clock import HOUR, START
from bot.rules.events.members import Harmed, Rolled
from bot.rules.facts import Modifier
from bot.rules.orders.edits import Outfit
from bot.rules.orders.pace import SetPace
from bot.rules.orders.settings import Configure
from bot.rules.orders.spells import Cast
from bot.rules.orders.survival import Fall, Forage, SetSupplies
from bot.rules.orders.travel import Advance, Camp, Hustle, Push, SetTerrain
from bot.rules.rulebook import rulebook
from bot.rules.state import WHOLE
from tests.odds.parties import give, party_of

GUIDE = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text(encoding="utf-8")
EXAMPLES = dict(re.findall(r"(?ms)^## ([^\n]+).*?```toml\n(.*?)```", GUIDE))


def party_under(heading):
    party = party_of(1, hp=500, climate="temperate")
    party.settings.house = read_house_file(f"travel.hazard_on = 0\n{EXAMPLES[heading]}".encode())
    return party


def dcs(events, threat):
    rolls = [event.challenge for event in events if isinstance(event, Rolled)]
    return [challenge.dc for challenge in rolls if challenge.cause.threat == threat]


@pytest.mark.parametrize("heading", EXAMPLES)
def test_each_example_is_accepted_and_survives_export_and_import(heading):
    house = read_house_file(EXAMPLES[heading].encode())
    assert house and read_house_file(write_house_file(house)) == house


def test_altitude_calls_for_checks_in_the_mountains_unless_the_gear_keeps_it_off():
    party = party_under("Ordeals")
    assert dcs(give(party, Camp(18), SetTerrain("mountains"), Camp(11)), "altitude") == []
    assert dcs(give(party, Camp(7)), "altitude") == [12, 13]
    assert dcs(give(party, Outfit("all", add="coca leaves"), Camp(12)), "altitude") == []


def test_the_spell_speeds_the_party_and_the_still_waters_it():
    party = party_under("Spells, gear and vehicles")
    give(party, SetTerrain("dry swamp"), SetSupplies(water=2), Outfit("all", "solar still"))
    give(party, Cast("pathfinding", who="all"), Advance(hours=4), Camp(8))
    assert (party.journey.miles, party.journey.water.amount) == (9, 2 * WHOLE)


def test_an_hour_of_hustling_brings_the_condition_and_its_modifier():
    party = party_under("Conditions")
    give(party, Hustle(1))
    assert party.journey.members[0].body.conditions == {"winded": START + 4 * HOUR}
    (rolled,) = (event for event in give(party, Forage("gather", "all")) if isinstance(event, Rolled))
    assert Modifier("named", -2, "winded") in rolled.modifiers


@pytest.mark.parametrize(
    ("choice", "march_dc", "falling_die", "thirst_grace"),
    [
        (Configure({"rule_set": "harsh"}), 15, 8, 12),
        (Configure(topics={"thirst": "harsh"}), 10, 6, 12),
        (Configure(), 10, 6, 24),
    ],
)
def test_the_rule_set_is_played_for_what_it_is_chosen_for(choice, march_dc, falling_die, thirst_grace):
    party = party_under("Rule sets")
    assert dcs(give(party, choice, Push(9)), "march") == [march_dc]
    assert [e.dice.sides for e in give(party, Fall(10, "all")) if isinstance(e, Harmed)] == [falling_die]
    assert rulebook(party.settings).want["water"].rule.grace == thirst_grace * HOUR


def test_a_set_based_on_fifth_edition_has_its_own_levels_pace_and_ordeal():
    party = party_under("Fifth edition")
    give(party, Configure({"rule_set": "grim"}), SetPace("fast"), Advance(hours=8))
    assert party.journey.miles == 32 and rulebook(party.settings).exhaustion.deadly == 4
    assert dcs(give(party, SetTerrain("swamp"), Camp(1)), "miasma") == [10]
