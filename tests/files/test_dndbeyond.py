"""A D&D Beyond character's numbers are worked out from their ingredients."""

import json
from dataclasses import replace

import pytest

from bot.files.characters.read import read_characters
from bot.files.characters.sheet import Reading, Sheet
from bot.files.characters.talents import NO_ARMOUR, Talents
from bot.rules.refusal import Refusal

SECOND_WIND, LATER_FEATURE, DRACONIC_RESILIENCE, RING = 101, 102, 201, 900


def modifier(kind, subtype, value=None, **fields):
    return {"type": kind, "subType": subtype, "value": value, "isGranted": False, **fields}


def feature(id_, level):
    return {"definition": {"id": id_, "requiredLevel": level}}


def item(*, equipped=True, attuned=False, **definition):
    return {"equipped": equipped, "isAttuned": attuned, "definition": {"id": RING, **definition}}


def mira(**changes):
    """Return a fighter 3 / sorcerer 2 with Str 12, Con 13 and Wis 8."""
    fighter_features = [feature(SECOND_WIND, 1), feature(LATER_FEATURE, 4)]
    return {
        "name": "Mira ",
        "race": {"fullName": "Wood Elf", "weightSpeeds": {"normal": {"walk": 35}}},
        "stats": [
            {"id": 1, "value": 12},
            {"id": 3, "value": 13},
            {"id": 5, "value": 8},
            {"id": 6, "value": 16},
        ],
        "overrideStats": [{"id": 3, "value": None}],
        "baseHitPoints": 30,
        "removedHitPoints": 4,
        "classes": [
            {"level": 3, "isStartingClass": True, "classFeatures": fighter_features},
            {"level": 2, "isStartingClass": False, "classFeatures": [feature(DRACONIC_RESILIENCE, 1)]},
        ],
    } | changes


def read(**changes):
    return read_characters("mira.json", json.dumps(mira(**changes)).encode()).sheets[0]


@pytest.mark.parametrize("document", [mira(), {"success": True, "data": mira()}, {"character": mira()}])
def test_a_character_may_be_at_the_root_or_wrapped(document):
    sheet = Sheet("Mira", "Wood Elf", level=5, con=13, wis=8, max_hp=35, hp=31, speed=35, save=1, survival=-1)
    sheet = replace(sheet, perception=-1, talents=Talents(armour=NO_ARMOUR))
    assert read_characters("download.txt", json.dumps(document).encode()) == Reading("D&D Beyond", [sheet])


def test_chosen_increases_count_even_when_they_are_alike():
    increase = modifier("bonus", "constitution-score", 1)
    sheet = read(modifiers={"feat": [increase, increase]}, bonusStats=[{"id": 3, "value": 1}])
    assert (sheet.con, sheet.max_hp) == (16, 45)


def test_increases_stop_at_the_maximum_score():
    increase = modifier("bonus", "constitution-score", 10)
    assert read(modifiers={"feat": [increase]}).con == 20
    assert (
        read(modifiers={"feat": [increase, modifier("bonus", "ability-score-maximum", 2, statId=3)]}).con
        == 22
    )


def test_a_2024_background_replaces_racial_increases():
    background = {"definition": {"grantedFeats": [{"name": "Guide Ability Score Improvements"}]}}
    modifiers = {
        "race": [modifier("bonus", "wisdom-score", 1)],
        "feat": [modifier("bonus", "wisdom-score", 2)],
    }
    assert read(modifiers=modifiers).wis == 11
    assert read(modifiers=modifiers, background=background).wis == 10


def test_a_sheets_overrides_take_the_place_of_what_would_be_worked_out():
    sheet = read(
        modifiers={"race": [modifier("bonus", "constitution-score", 2)]},
        overrideStats=[{"id": 3, "value": 9}],
        overrideHitPoints=50,
        customSpeeds=[{"movementId": 4, "distance": 60}, {"movementId": 1, "distance": 20}],
    )
    assert (sheet.con, sheet.max_hp, sheet.hp, sheet.speed) == (9, 50, 46, 20)


@pytest.mark.parametrize(
    ("amulet", "con"),
    [(item(canAttune=True, attuned=True), 19), (item(canAttune=True), 13), (item(equipped=False), 13)],
)
def test_an_item_works_only_when_worn_and_attuned(amulet, con):
    health = modifier("set", "constitution-score", 19, componentId=RING)
    assert read(modifiers={"item": [health]}, inventory=[amulet]).con == con


def test_a_potion_does_not_raise_maximum_hit_points():
    healing = modifier("bonus", "hit-points", 2, componentId=RING)
    assert read(modifiers={"item": [healing]}, inventory=[item(isConsumable=True)]).max_hp == 35


def test_a_class_gives_hit_points_for_its_own_levels_and_a_feat_for_all():
    resilience = modifier("bonus", "hit-points-per-level", 1, componentId=DRACONIC_RESILIENCE)
    tough = modifier("bonus", "hit-points-per-level", 2)
    assert read(modifiers={"class": [resilience], "feat": [tough]}).max_hp == 35 + 2 + 10


def test_a_feature_of_a_later_level_does_not_count_yet():
    assert (
        read(modifiers={"class": [modifier("bonus", "wisdom-score", 2, componentId=LATER_FEATURE)]}).wis == 8
    )


@pytest.mark.parametrize(("source", "save"), [(SECOND_WIND, 4), (DRACONIC_RESILIENCE, 1)])
def test_only_the_first_class_gives_saving_throws(source, save):
    grant = modifier(
        "proficiency", "constitution-saving-throws", componentId=source, availableToMulticlass=False
    )
    assert read(modifiers={"class": [grant]}).save == save


def test_a_save_takes_an_aura_but_not_a_conditional_bonus():
    aura = modifier("bonus", "saving-throws", statId=6)
    ward = modifier("bonus", "saving-throws", 2, restriction="against spells")
    assert read(modifiers={"class": [aura, ward]}).save == 1 + 3


@pytest.mark.parametrize(
    ("kind", "subtype", "survival"),
    [
        ("half-proficiency", "ability-checks", 0),
        ("half-proficiency-round-up", "wisdom-ability-checks", 1),
        ("proficiency", "survival", 2),
        ("expertise", "survival", 5),
    ],
)
def test_survival_takes_its_share_of_proficiency(kind, subtype, survival):
    assert read(modifiers={"background": [modifier(kind, subtype)]}).survival == survival


@pytest.mark.parametrize(
    ("worn", "speed"),
    [([], 50), ([item(armorTypeId=1)], 45), ([item(armorTypeId=3)], 35),
     ([item(armorTypeId=3, strengthRequirement=15)], 25)],
)  # fmt: skip
def test_speed_depends_on_armour(worn, speed):
    fast = modifier("bonus", "speed", 10, restriction="while you aren't wearing heavy armor")
    assert (
        read(modifiers={"class": [fast, modifier("bonus", "unarmored-movement", 5)]}, inventory=worn).speed
        == speed
    )


@pytest.mark.parametrize(
    ("entered", "save", "survival"),
    [
        ({(39, 3): 1, (40, 3): 2, (24, 15): -1, (25, 15): "3"}, 4 + 3, 2 + 2),
        ({(41, 3): 1, (26, 15): 1}, 1, -1),
        ({(41, 3): 2, (26, 15): 4}, 1 + 1, -1 + 6),
        ({(38, 3): 0, (40, 3): 2, (23, 15): 9}, 0, 9),
        ({(27, 15): 6, (41, 5): 4, (38, 3): None}, 4, 3 + 3),
        ({(41, 3): 9, (27, 15): 9}, None, None),
    ],
)
def test_what_is_entered_under_customize_counts(entered, save, survival):
    values = [{"typeId": kind, "valueId": str(id_), "value": value} for (kind, id_), value in entered.items()]
    trained = [modifier("proficiency", "constitution-saving-throws"), modifier("proficiency", "survival")]
    sheet = read(characterValues=values, modifiers={"feat": trained})
    assert (sheet.save, sheet.survival) == (save, survival)


def test_a_custom_skill_called_survival_is_asked_about():
    assert read(customProficiencies=[{"name": "Survival", "type": 1}]).doubts.keys() == {"survival"}


@pytest.mark.parametrize(
    ("fields", "save"),
    [
        ({"statId": 5}, 1 + 1),
        ({"statId": 6, "value": 1}, 1 + 4),
        ({"bonusTypes": [1]}, 1 + 3),
        ({"bonusTypes": [2]}, 1 + 1),
    ],
)
def test_a_bonus_may_grow_with_the_character(fields, save):
    bonus = modifier("bonus", "saving-throws", **fields)
    assert read(modifiers={"feat": [bonus]}, inventory=[item(attuned=True), item()]).save == save


def test_a_bonus_that_is_rolled_or_conditional_is_named_and_not_counted():
    ward = modifier("bonus", "saving-throws", 2, restriction="against spells")
    knack = modifier("bonus", "survival", fixedValue=1, dice={"diceCount": 1, "diceString": "1d4 + 1"})
    healing = modifier("bonus", "hit-points", fixedValue=2, dice={"diceCount": 2})
    sheet = read(modifiers={"race": [ward, knack, healing]})
    assert (sheet.save, sheet.survival, sheet.max_hp) == (1, -1, 35)
    assert sheet.uncounted == [
        "+2 to saving throws (against spells)",
        "1d4 + 1 to survival (rolled each time)",
    ]


@pytest.mark.parametrize(
    ("race", "chosen", "size"),
    [
        ({"sizeId": 3}, [], "small"),
        ({"size": "Small"}, [], "small"),
        ({"sizeId": 4}, [modifier("size", "small")], "small"),
        ({"sizeId": 3, "baseName": "Verdan"}, [], "medium"),
        ({"sizeId": 10}, [], ""),
    ],
)
def test_size_is_the_races_or_the_one_chosen_or_is_asked_for(race, chosen, size):
    sheet = read(race=race, modifiers={"race": chosen})
    assert (sheet.size, "size" in sheet.doubts) == (size, not size)


def test_fixed_hit_points_come_from_the_classes_and_not_from_the_saved_figure():
    classes = [
        {"level": 3, "isStartingClass": True, "definition": {"hitDice": 10}},
        {"level": 2, "definition": {"hitDice": 6}},
    ]
    assert read(classes=classes, baseHitPoints=10, preferences={"hitPointType": 1}).max_hp == 22 + 8 + 5
    assert read(classes=classes, baseHitPoints=10, preferences={"hitPointType": 2}).max_hp == 10 + 5


@pytest.mark.parametrize(
    ("feet", "restriction", "speed"),
    [
        (20, "", 20),
        (30, "unless your speed is already higher", 35),
        (40, "unless your speed is already higher", 40),
    ],
)
def test_a_modifier_may_set_the_speed(feet, restriction, speed):
    boots = modifier("set", "speed-walking", feet, restriction=restriction)
    assert read(modifiers={"feat": [boots]}).speed == speed


def test_armour_does_not_slow_under_variant_encumbrance():
    plate = item(armorTypeId=3, strengthRequirement=15)
    assert read(inventory=[plate], preferences={"encumbranceType": 3}).speed == 35


def test_an_unattuned_item_gives_what_needs_no_attunement():
    bonus = modifier("bonus", "saving-throws", 1, componentId=RING, requiresAttunement=False)
    assert read(modifiers={"item": [bonus]}, inventory=[item(canAttune=True)]).save == 1 + 1


def test_a_feature_that_an_optional_one_replaces_does_not_count():
    sheet = read(
        modifiers={"class": [modifier("proficiency", "survival", componentId=SECOND_WIND)]},
        optionalClassFeatures=[{"affectedClassFeatureId": SECOND_WIND}],
        preferences={"enableOptionalClassFeatures": True},
    )
    assert sheet.survival == -1


def test_an_unfinished_character_keeps_what_it_has():
    sheet = read(stats=[{"id": 3, "value": None}, {"id": 5, "value": 12}])
    assert (sheet.con, sheet.max_hp, sheet.wis) == (None, None, 12)
    assert sheet.doubts["max_hp"] == "the file does not give a Constitution score"


def test_the_error_for_a_private_character_is_explained():
    with pytest.raises(Refusal, match="Make the character public"):
        read_characters("1.json", b'{"success": false, "data": {"errorCode": "403"}}')
