"""Foundry actors are read across the shapes that its versions have used."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.files.characters.sheet import STATS, Reading, Sheet
from bot.files.characters.talents import NO_ARMOUR, Talents
from bot.rules.refusal import Refusal
from tests.files.actors import ADD, GAUNTLET, OVERRIDE, UPGRADE, effect, erky, gear, oskar, read, reading


@pytest.mark.parametrize("actor", [oskar(), {"actor": oskar()}])
def test_a_dnd5e_actor_is_derived_from_its_items(actor):
    sheet = Sheet("Oskar", "Dwarf", level=3, con=14, wis=13, max_hp=22, hp=11, speed=25, save=4, survival=6)
    sheet = replace(sheet, perception=1, talents=Talents(armour=NO_ARMOUR))
    assert reading(actor) == Reading("Foundry dnd5e", [sheet])


def test_an_old_actor_keeps_its_fields_under_data():
    data = {
        "abilities": {"con": {"value": "12"}},
        "attributes": {"hp": {"value": 7, "max": 7}, "speed": {"value": "30 ft"}},
        "details": {"race": "Human", "level": {"value": 2}},
    }
    sheet = read({"name": "Tam", "data": data})
    assert (sheet.race, sheet.level, sheet.con, sheet.max_hp, sheet.speed) == ("Human", 2, 12, 7, 30)


def test_a_version_6_actor_is_read_with_effects_of_either_age():
    actor = oskar(
        effects=[
            effect("attributes.movement.speeds.walk", ADD, "10"),
            effect("attributes.movement.walk", ADD, "5"),
            effect("abilities.con.save.roll.bonus", ADD, "2"),
        ]
    )
    actor["items"][0]["system"]["movement"] = {"speeds": {"walk": "30"}}
    actor["system"]["rolls"] = {"ability": {"save": {"bonus": "1"}}}
    sheet = read(actor)
    assert (sheet.speed, sheet.save) == (45, 4 + 2 + 1)


def test_a_monster_has_a_challenge_rating_and_no_level():
    system = {
        "abilities": {"con": {"value": 17, "proficient": 1}},
        "attributes": {"hp": {"value": 76, "max": 76}, "movement": {"walk": 12, "units": "m"}},
        "details": {"cr": 5},
    }
    sheet = read({"name": "Elephant", "type": "npc", "system": system})
    assert (sheet.level, sheet.max_hp, sheet.speed, sheet.save) == (None, 76, 40, 6)


def test_hit_point_bonuses_may_be_formulas():
    assert (
        read(oskar(hp={"bonuses": {"level": "1", "overall": "@classes.monk.levels * 2"}})).max_hp
        == 22 + 3 + 4
    )


def test_an_entered_maximum_replaces_the_working():
    assert read(oskar(hp={"max": 40, "bonuses": {"level": "1"}})).max_hp == 40


def test_a_formula_that_cannot_be_worked_out_is_named():
    sheet = read(oskar(hp={"bonuses": {"overall": "1d4"}}))
    assert (sheet.max_hp, sheet.con) == (None, 14)
    assert sheet.doubts == {"max_hp": 'the formula "1d4" could not be worked out'}


def test_a_level_without_hit_points_is_not_guessed():
    sheet = read(oskar(items=[{"type": "class", "name": "Bard", "system": {"levels": 1, "hitDice": "d8"}}]))
    assert sheet.doubts == {"max_hp": "the file does not give hit points for Bard level 1"}


@pytest.mark.parametrize(
    ("state", "con", "max_hp"),
    [
        ({"equipped": True, "attunement": "required", "attuned": True}, 19, 28),
        ({"equipped": True, "attunement": 2}, 19, 28),
        ({"equipped": True, "attunement": "required"}, 14, 22),
        ({"equipped": True, "attunement": 1}, 14, 22),
        ({"equipped": False}, 14, 22),
    ],
)
def test_an_item_works_only_when_worn_and_attuned(state, con, max_hp):
    sheet = read(oskar(items=[gear(effect("abilities.con.value", UPGRADE, "19"), **state)]))
    assert (sheet.con, sheet.max_hp) == (con, max_hp)


def test_an_effect_copied_from_an_item_counts_once():
    tough = effect("attributes.hp.bonuses.level", ADD, "+2", origin=f"Actor.abc.Item.{GAUNTLET}")
    assert read(oskar(items=[gear(tough)], effects=[tough])).max_hp == 28


@pytest.mark.parametrize("fields", [{"disabled": True}, {"duration": {"seconds": 60}}, {"transfer": False}])
def test_only_lasting_effects_on_the_actor_count(fields):
    assert read(oskar(items=[gear(effect("attributes.movement.walk", ADD, "10", **fields))])).speed == 25


def test_an_override_comes_after_an_addition():
    effects = [effect("abilities.wis.value", OVERRIDE, "6"), effect("abilities.wis.value", ADD, "2")]
    assert read(oskar(effects=effects)).wis == 6


def test_a_change_may_name_its_mode_and_use_a_class_scale():
    change = {
        "key": "system.attributes.movement.walk",
        "type": "add",
        "value": "@scale.monk.unarmored-movement",
    }
    assert read(oskar(effects=[{"system": {"changes": [change]}}])).speed == 35


def test_a_custom_effect_is_left_to_the_user():
    assert read(oskar(effects=[effect("attributes.movement.walk", 0, "10")])).speed is None


def test_an_actor_of_another_game_is_refused():
    with pytest.raises(Refusal, match="no character"):
        read(oskar() | {"_stats": {"systemId": "pf2e"}})


def test_a_d35e_actor_is_read_from_its_totals():
    sheet = Sheet(
        "Erky", "Gnome, Rock", level=2, con=14, wis=15, max_hp=18, hp=-2, speed=20, save=6, survival=3
    )
    assert reading(erky()) == Reading("Foundry D35E", [sheet])


def test_a_construct_has_no_con_rather_than_a_terrible_one():
    sheet = read(erky(con=0))
    assert sheet.con is None
    assert "no Con score" in sheet.doubts["con"]


def fields_of(document):
    """Yield every container and key in a document."""
    for key, value in document.items() if isinstance(document, dict) else enumerate(document):
        yield document, key
        if isinstance(value, dict | list):
            yield from fields_of(value)


@settings(max_examples=200)
@given(st.data())
def test_a_field_of_the_wrong_type_never_gives_an_unbelievable_or_unexplained_number(data):
    tough = effect("attributes.hp.bonuses.level", ADD, "2")
    actor = json.loads(json.dumps(data.draw(st.sampled_from([oskar(items=[gear(tough)]), erky()]))))
    places = [(parent, key) for parent, key in fields_of(actor) if parent is not actor]
    junk = st.sampled_from([None, True, -1, 0.5, 10**12, 10**400, "", "@prof", "1/0", [], [1], {"value": {}}])
    for place, value in data.draw(st.lists(st.tuples(st.integers(0, len(places) - 1), junk), max_size=3)):
        parent, key = places[place]
        parent[key] = value
    try:
        sheet = read(actor)
    except Refusal as refusal:
        assert "no character" in str(refusal)
        return
    for field, stat in STATS.items():
        value = getattr(sheet, field)
        if field == "perception" and reading(actor).source == "Foundry D35E":
            assert value is None  # that edition has no such skill
        elif value is None:
            assert field in sheet.doubts
        else:
            assert value in stat.bound
