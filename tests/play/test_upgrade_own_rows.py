"""A row that a GM added under the first release plays as it did, although its id is now standard."""

import json
import tomllib
from pathlib import Path

import pytest
import tomli_w
from pydantic import TypeAdapter

from bot.files.house_file import read_house_file, write_house_file
from bot.play import upgrade
from bot.rules.rulebook import rulebook
from bot.rules.rulebook.gear import read_tags
from bot.rules.rulebook.loading import overlay, standard_tables, tables_with
from bot.rules.state import PartySettings

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASED = tomllib.loads((FIXTURES / "released-1-rules" / "standard.toml").read_text("utf-8"))
OWN = {
    "terrains": {"name": "Own", "speed": 0.9},
    "gear": {"name": "own", "eases": ["sinking"]},
    "traits": {"name": "own", "eases": ["sinking"]},
    "races": {"speed": 25},
}


def own_rows(swap_tags=False):
    """Return house rules that define every id which the release did not have."""
    house = {}
    for table, row in OWN.items():
        into = {"gear": "traits", "traits": "gear"}.get(table, table) if swap_tags else table
        house[into] = {
            id: row | ({"animal": True} if standard.get("animal") else {})
            for id, standard in standard_tables()[table].items()
            if id not in RELEASED[table]
        }
    return house


def as_stored(house):
    export = json.loads((FIXTURES / "format-1.json").read_bytes())
    export["party"].setdefault("settings", {})["house"] = json.dumps(overlay(house_in(export), house))
    return export


def house_in(export):
    return json.loads(export["party"].get("settings", {}).get("house") or "{}")


WAYS_IN = {
    "stored": lambda house: (
        upgrade.record(
            {"format": 1, "party": as_stored(house)["party"], "marks": {"entry": 1}}
        ).party.settings.house
    ),
    "export": lambda house: upgrade.saved_party(as_stored(house))["party"]["settings"]["house"],
    "whole file": lambda house: read_house_file(tomli_w.dumps(overlay(RELEASED, house)).encode()),
    "short file": lambda house: read_house_file(tomli_w.dumps(house).encode()),
}


@pytest.mark.parametrize("swap_tags", [False, True])
@pytest.mark.parametrize("way", WAYS_IN)
def test_an_own_row_takes_nothing_from_the_new_standard_one(way, swap_tags):
    house = own_rows(swap_tags)
    assert {"coast", "snowshoes", "centaur", "fire-resistant"} <= {
        id for rows in house.values() for id in rows
    }
    stored = WAYS_IN[way](house)
    assert read_house_file(write_house_file(stored)) == stored
    rules = rulebook(PartySettings(house=stored))
    for table, rows in house.items():
        for id, row in rows.items():
            found = getattr(rules.tables, table)[id]
            assert found == TypeAdapter(type(found)).validate_python(row)
            assert table not in ("gear", "traits") or rules.tags[id] is found


def test_a_change_to_a_new_standard_row_still_takes_the_rest_from_it():
    text = """
        terrains.coast.speed = 0.5
        gear.snowshoes.eases = ["sinking"]
        races.sled-dog.speed = 50
        races.triton.speed = 35
        races.fairy = { speed = 20, inherits = true }
    """
    tables = tables_with(read_house_file(text.encode()))
    assert (tables.terrains["coast"].name, tables.gear["snowshoes"].speed) == ("Coast", {"arctic": 0.8})
    assert tables.races["sled-dog"].animal and tables.races["triton"].traits
    assert tables.races["fairy"].size == "small"


def test_todays_export_is_not_taken_for_the_releases():
    assert read_house_file(write_house_file("")) == ""


@pytest.mark.parametrize("way", WAYS_IN)
def test_own_gear_keeps_a_name_that_has_become_a_standard_id(way):
    house = {"gear": {"bearpaws": {"name": "Snowshoes", "aliases": ["skis"], "eases": ["sinking"]}}}
    tags = rulebook(PartySettings(house=WAYS_IN[way](house))).tags
    assert read_tags("snowshoes", tags) == read_tags("skis", tags) == {"bearpaws"}
