"""Imports bring Perception, resistances, armour, and the spells and features that the rules know."""

import json

import pytest

from tests.files.actors import ADD, effect, gear, oskar
from tests.files.test_dndbeyond import feature, item, mira, modifier
from tests.uploads import send

pytestmark = pytest.mark.usefixtures("worker_in_process")

EXPLORER = feature(7, 1)
EXPLORER["definition"]["name"] = "Natural Explorer"
RANGER = mira(
    classes=[{"level": 5, "isStartingClass": True, "classFeatures": [EXPLORER]}],
    options={"class": [{"componentId": 7, "definition": {"name": "Mountain"}}]},
    background={"definition": {"name": "Outlander"}},
    modifiers={
        "race": [
            modifier("resistance", "cold"),
            modifier("resistance", "fire", restriction="while raging"),
            modifier("resistance", "acid"),
            modifier("expertise", "perception"),
        ]
    },
    inventory=[item(armorTypeId=4), item(armorTypeId=3, equipped=False), item(armorTypeId=2)],
    classSpells=[{"spells": [{"definition": {"name": name}} for name in ("Goodberry", "Fireball")]}],
)


def actor(armour="heavy"):
    found = oskar(
        items=[
            gear(effect("traits.dr.value", ADD, "cold"), equipped=True, type={"value": armour}),
            {"type": "spell", "name": "Leomund's Tiny Hut"},
            {"type": "feat", "name": "Natural Explorer: Swamp"},
        ],
        effects=[effect("traits.dr.value", ADD, "fire", duration={"seconds": 3600})],
    )
    found["system"]["traits"] = {"di": {"value": ["poison"]}}
    found["system"]["skills"]["prc"] = {"value": 1}
    return json.dumps(found)


ROSTER = (
    "Name,Con,HP,Passive Perception,Armor,Resistances,Features,Spells\n"
    'Tam,12,9,15,Chain Mail (16),"Fire; poison damage",Outlander,"Shield, Create Food and Water"'
)


async def imported(table, name, content, by="gm"):
    card = await send(table, name, content, by=by)
    await table.press(card, "Import", by=by)
    return card, (await table.journey()).members[-1]


@pytest.mark.parametrize(
    ("name", "content", "perception", "tags", "spell"),
    [
        (
            "a.json",
            json.dumps(RANGER),
            5,
            {"cold-resistant", "forager", "natural-explorer-mountains", "medium-armour"},
            "goodberry",
        ),
        (
            "a.json",
            actor(),
            3,
            {"cold-resistant", "poison-immune", "poison-resistant", "natural-explorer-swamp", "heavy-armour"},
            "tiny-hut",
        ),
        (
            "a.csv",
            ROSTER,
            5,
            {"fire-resistant", "poison-resistant", "forager", "heavy-armour"},
            "create-food-and-water",
        ),
    ],
    ids=["D&D Beyond", "Foundry", "roster"],
)
async def test_each_kind_of_file_brings_them_and_the_preview_names_them(
    table, name, content, perception, tags, spell
):
    await table.party(rules="5e-2024")
    card, member = await imported(table, name, content)
    assert (member.perception, set(member.tags), member.spells) == (perception, tags, (spell,))
    assert f"Perception +{perception}" in card and "armour" in card and "can cast" in card
    assert not (await table.journey()).castings


async def test_armour_is_left_out_where_the_rules_have_no_use_for_it(table):
    await table.party()
    card, member = await imported(table, "a.json", actor())
    assert "armour" not in card and "heavy-armour" not in member.tags and "cold-resistant" in member.tags


async def test_on_the_road_a_players_import_changes_their_armour_and_not_their_traits(table):
    await table.party(rules="5e-2024")
    await imported(table, "a.json", actor(), by="Oskar")
    await table.do("party gear", who="Oskar", remove="cold-resistant")
    await table.do("travel advance")
    _, member = await imported(table, "a.json", actor("light"), by="Oskar")
    assert not {"heavy-armour", "cold-resistant"} & set(member.tags)
