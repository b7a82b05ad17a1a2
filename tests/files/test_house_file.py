"""A house-rules file means the same however it is saved, and a wrong one says where and why."""

import json
import re
import tomllib
import tracemalloc
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.files.house_file import read_house_file, write_house_file
from bot.rules.clock import DAY
from bot.rules.refusal import Refusal
from bot.rules.rulebook.loading import standard_tables, tables_with, validated
from bot.rules.rulebook.schema.harm import OrdealRule
from bot.rules.rulebook.schema.hazards import Hazard
from bot.rules.rulebook.schema.rule_sets import RuleSet
from bot.rules.rulebook.schema.travel import AirRank, Travel
from bot.rules.rulebook.validate_tables import contradictions

RELEASED = Path(__file__).parents[1] / "fixtures" / "released-1-rules"

FILE = """\
# Our rules
[terrains."forêt"]
name = "Forêt noire"
speed = 0.25

[terrains.desert]
water = true
climate = "none"

[gritty.thirst]
interval = "90min"
damage = "1d4"
growth = "steady"
"""
STORED = {
    "terrains": {"forêt": {"name": "Forêt noire", "speed": 0.25}, "desert": {"water": True, "climate": None}},
    "gritty": {"thirst": {"interval": "90min", "damage": "1d4", "growth": "steady"}},
}


def read(content):
    return json.loads(read_house_file(content.encode() if isinstance(content, str) else content) or "{}")


@given(
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    case=st.sampled_from([str.upper, str.title, str]),
    speed=st.sampled_from(["0.25", '"0,25"', '"0.25"', "0,25"]),
    interval=st.sampled_from(["90min", "1,5 Hours", "1.5h"]),
)
def test_how_the_file_is_saved_makes_no_difference(encoding, line_end, case, speed, interval):
    text = re.sub(r'(?m)^(\[.*|\w+)|"steady"|"1d4"', lambda found: case(found[0]), FILE)
    text = text.replace("0.25", speed).replace("90min", interval).replace("\n", line_end)
    assert read(text.encode(encoding)) == STORED


@pytest.mark.parametrize(
    "text", [FILE, "# nothing", "[[hazards]]\nname = 'Rain'\n[rounds.12]\ncon_per_round = 1\ndc_step = 1"]
)
def test_the_rules_in_force_read_back_as_the_same_house_rules(text):
    house = read_house_file(text.encode())
    assert read_house_file(write_house_file(house)) == house


def test_rules_copied_from_a_chat_are_read():
    assert read("```toml\n" + FILE.replace(" = ", "\xa0=\xa0") + "```") == STORED


def test_the_standard_tables_pass_the_checks_and_every_section_is_exported():
    assert not list(contradictions(tables_with("")))
    assert tomllib.loads(write_house_file("").decode()) == standard_tables()


@pytest.mark.parametrize(
    ("row", "section"),
    [
        (Travel, "[travel]"),
        (AirRank, "air = "),
        (OrdealRule, "[ordeals."),
        (RuleSet, "[gritty]"),
        (Hazard, "[[haz"),
    ],
)
def test_a_section_is_headed_by_the_docstring_of_its_rows(row, section):
    last_line = row.__doc__.strip().splitlines()[-1].strip()
    assert write_house_file("").decode().count(f"# {last_line}\n{section}") == 1


def test_no_comment_is_a_docstring_that_python_made_up():
    assert not re.search(r"(?m)^# \w+\(", write_house_file("").decode())


def test_none_switches_off_any_optional_key_and_is_a_word_anywhere_else():
    text = """
        gritty.thirst.damage = "None"
        ordeals.hustle.damage = "none"
        gear.none.name = "none"
        terrains.time = { name = "None", speed = 1 }
        hazards = [{ name = "none", text.time = "none", lasting = { time = "none" } }]
    """
    tables = tables_with(read_house_file(text.encode()))
    (hazard,) = tables.hazards
    assert tables.rule_sets["gritty"].ordeals["thirst"].damage is tables.ordeals["hustle"].damage is None
    assert (hazard.name, hazard.text, hazard.lasting.time) == ("none", {"time": "none"}, None)
    assert (tables.gear["none"].name, tables.terrains["time"].name) == ("none", "None")


def test_what_the_first_release_exported_means_what_it_did():
    assert read((RELEASED / "standard.toml").read_bytes()) == {}
    # The JSON is what that release stored for the same file.
    stored = json.loads((RELEASED / "house.json").read_bytes())
    stored["gear"]["snowshoes"]["inherits"] = False  # the id has since become standard
    assert read((RELEASED / "house.toml").read_bytes()) == stored


def test_an_edit_of_the_first_releases_export_changes_only_that():
    edited = (RELEASED / "standard.toml").read_text("utf-8").replace('grace = "72h"', 'grace = "2d"')
    assert read(edited) == {"gritty": {"hunger": {"grace": "48h"}}}


def test_an_exported_rule_set_still_follows_its_base():
    exported = write_house_file(read_house_file(b"harsh = { based_on = 'gritty', thirst.dc = 12 }")).decode()
    assert tomllib.loads(exported)["harsh"] == {"based_on": "gritty", "thirst": {"dc": 12}}
    tables = tables_with(read_house_file(exported.replace('grace = "72h"', 'grace = "2d"').encode()))
    assert tables.rule_sets["harsh"].ordeals["hunger"].grace == 2 * DAY


ordeal_changes = st.fixed_dictionaries(
    {},
    optional={
        "roll": st.sampled_from(["none", "con"]),
        "damage": st.sampled_from(["none", "1d6"]),
        "grace": st.sampled_from(["0s", "8h"]),
        "condition": st.sampled_from(["none", "dizzy"]),
        "subdual": st.booleans(),
    },
)
new_ordeals = ordeal_changes.map({"name": "Thin air", "during": "terrain", "terrains": ["hills"]}.__or__)
shared_changes = {"march": ordeal_changes, "altitude": new_ordeals}
set_changes = shared_changes | {"thirst": ordeal_changes, "current_subdual": st.sampled_from(["none", "1d6"])}


def based_on(*ids):
    return st.fixed_dictionaries({"based_on": st.sampled_from(ids)}, optional=set_changes)


@given(
    st.fixed_dictionaries(
        {
            "conditions": st.just({"dizzy": {"name": "dizzy", "lasts": "1d"}}),
            "ordeals": st.fixed_dictionaries({}, optional=shared_changes),
            "gritty": based_on("none"),
            "simple": based_on("none"),
            "harsh": based_on("gritty", "simple"),
            "harsher": based_on("gritty", "harsh"),
        }
    )
)
def test_any_ordeals_and_rule_sets_are_stored_as_meant_and_survive_export_and_import(document):
    sections = ("conditions", "ordeals", "gritty", "simple", "harsh", "harsher")
    text = tomli_w.dumps({name: document[name] for name in sections})
    house = read_house_file(text.encode())
    meant = json.loads(json.dumps(tomllib.loads(text)).replace('"none"', "null"))
    assert tables_with(house) == validated(meant)
    assert read_house_file(write_house_file(house)) == house


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "travel.hazard_cd = 3",
            "travel.hazard_cd: there is no key called “hazard_cd”. Did you mean hazard_dc?",
        ),
        ("terrain.forest.speed = 1", "Did you mean terrains?"),
        ("terrains.dessert.speed = 1", "Or did you mean desert?"),
        ("hazards = [{name = 'A', lasting = {sped = 1}}]", "hazards[1].lasting.sped"),
        ("travel.hazard_dc = 101", "travel.hazard_dc: expected at most 100, but found “101”"),
        ("travel.hazard_dc = true", "expected a number"),
        ("travel.lost_speed = nan", "travel.lost_speed"),
        ("supplies.food = '1,000'", "thousands or decimals"),
        ("gritty.thirst.interval = '0h'", 'gritty.thirst.interval: expected a time from "1min"'),
        ("gritty.thirst.interval = 4", "a time with its unit"),
        ("gritty.thirst.each_round = true", "expected only in an ordeal during under-water"),
        ("gritty.thirst.grace = '1,000h'", "no thousands mark"),
        ("rule_sets.harsh.based_on = 'gritty'", "a table of its own"),
        ("simple.based_on = 'gritty'", "simple: expected a new id"),
        ("none.based_on = 'gritty'", "none: expected a new id"),
        ("harsh.based_on = 'grity'", "Did you mean gritty?"),
        ("foraging.damage = '999999d999999'", "foraging.damage: expected dice"),
        ("hazards = [{name = 'A', who = 'one', failure = {submerge = '100d100'}}]", "at most 50"),
        ("hazards = [{name = 'A', who = 'one', failure = {fall_steps = '51'}}]", "at most 50"),
        ("hazards = [{name = 'A', failure = {sick = true}}]", "hazards[1].who"),
        ("hazards = [{name = 'A', lasting = {wind = 'strom'}}]", "Did you mean storm?"),
        ("hazards = [{name = 'A', text = {moon = 'x'}}]", "no place or terrain"),
        ("hazards = [{name = 'A', cases = [{where = ['moon']}]}]", "hazards[1].cases[1].where"),
        ("hazards = [{name = 'A', cases = [{when = ['wet']}]}]", "'frozen'"),
        ("hazards = []", "at least 1"),
        ("air = [{name = 'A', up_to = 9, danger = 1}]", "one safe rank"),
        ("air = [{name = 'A', up_to = 9}, {name = 'B', up_to = 9}]", "air[2].up_to"),
        ("air = [{name = 'A', up_to = 9}, {name = 'B', up_to = 19, danger = -1}]", "air[2].danger"),
        ("winds.storm.on_land = 100", "add up to at most 100"),
        ("terrains.forest.climate = 'artic'", "no climate"),
        ("races.imp.size = 'smal'", "Did you mean small?"),
        ("races.imp.traits = ['fiery']", "no trait"),
        ("editions.3e.round = 7", "editions.3e.round"),
        ("gear.mask.negates = ['gass']", "Did you mean gas?"),
        ("gear.'a:b'.name = 'x'", "expected an id"),
        ("gear.aquatic.name = 'x'", "no trait has"),
        ("gear.hat.name = ' '", "expected a name"),
        ("travel.sleep = '20h'", "fit into 24 hours"),
        ("foraging.dc = 1\nForaging.DC = 2", "given twice"),
        ("\n[travel]\nperiod = 4h", "Line 3 is not TOML: “period = 4h”"),
        ('[travel]\nperiod = "4', "cut short"),
    ],
)
def test_a_wrong_file_is_refused_with_the_key_and_what_was_expected(text, message):
    with pytest.raises(Refusal, match=re.escape(message)):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "a" + ".a" * 50_000 + " = 1",
        "a = " + "[" * 50_000,
        "a = " + "[" * 100 + "]" * 100,
        "travel.hazard_dc = 0x" + "f" * 100_000,
        "#" * 300_000,
        "[[hazards]]\nname = 'A'\ntext = "
        f"{{land = '{'x' * 300}', water = '{'x' * 300}', road = '{'x' * 300}'}}\n" * 100,
    ],
    ids=["dotted", "unclosed", "nested", "number", "oversized", "wordy"],
)
def test_a_monstrous_file_is_refused_in_little_memory(text):
    read(FILE)  # so that imports are not counted
    tracemalloc.start()
    try:
        with pytest.raises(Refusal):
            read(text)
        assert tracemalloc.get_traced_memory()[1] < 30 * 2**20
    finally:
        tracemalloc.stop()


@settings(max_examples=150)
@given(st.integers(0, len(FILE)), st.integers(0, 12), st.text('[]{}.,="\n -0aé', max_size=4))
def test_any_slip_of_the_keyboard_gives_rules_or_a_refusal(at, cut, typed):
    try:
        house = read_house_file((FILE[:at] + typed + FILE[at + cut :]).encode())
    except Refusal as refusal:
        assert re.search("TOML|•|twice", str(refusal))
    else:
        assert read_house_file(write_house_file(house)) == house


def test_the_first_releases_hazards_are_kept_whole_once_the_gm_has_edited_them():
    edited = (RELEASED / "standard.toml").read_text("utf-8").replace("hornets", "wasps")
    hazards = tables_with(read_house_file(edited.encode())).hazards
    assert (len(hazards), hazards[2].roll, hazards[12].lasting.in_season) == (20, "con", False)
    assert "wasps" in hazards[17].text["land"] and not any(hazard.cases for hazard in hazards)


def test_todays_hazards_can_be_edited_and_read_back():
    house = read_house_file(write_house_file("").replace(b"ravens", b"rooks"))
    assert "rooks" in tables_with(house).hazards[17].cases[1].text
    assert read_house_file(write_house_file(house)) == house
