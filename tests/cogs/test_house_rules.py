"""House rules go out as one file, and come back as the differences."""

import json

import pytest

from tests.uploads import exported, send

pytestmark = pytest.mark.usefixtures("worker_in_process")

HOUSE = """
[terrains.salt-flats]
name = "Salt flats"
speed = 0.5

[gear.goggles]
name = "goggles"
negates = ["glare"]

[traits.stout]
name = "stout"
eases = ["glare"]

[races.salamander]
speed = 40
traits = ["stout"]

[[hazards]]
name = "Glare"
who = "each"
threat = "glare"
failure = { damage = "1d4" }
"""


async def house(table):
    return json.loads((await table.record()).party.settings.house or "{}")


async def test_an_edited_export_shows_its_changes_and_stores_only_those(table):
    await table.party("Mira")
    data = await exported(table, "rules")
    await table.refused("party import", "already in force", file=("house-rules.toml", data))
    card = await send(
        table, "house-rules.toml", data.replace(b"environment_die = 10", b"environment_die = 6")
    )
    assert card.private and "10 → 6" in card and await house(table) == {}
    await table.press(card, "Apply")
    assert await house(table) == {"travel": {"environment_die": 6}}
    assert "Environment d6" in await table.do("travel advance")


async def test_a_gms_own_terrain_gear_race_and_hazards_are_played(table):
    await table.party("Mira")
    await table.press(await send(table, "mine.toml", HOUSE), "Apply")
    await table.do("party edit", who="Mira", race="Salamander")
    await table.do("party gear", who="Mira", add="goggles")
    await table.do("travel terrain", terrain="salt flats")
    assert "8 miles" in await table.do("travel advance")
    assert "Spared from glare by goggles" in await table.do("travel hazard", roll=1)


async def test_the_standard_rules_come_back_once_nothing_of_the_house_rules_is_in_use(table):
    await table.party("Mira")
    await table.press(await send(table, "mine.toml", HOUSE), "Apply")
    await table.do("travel route", legs="plains 5, salt flats 10")
    offer = await table.do("party export", what="rules")
    assert "terrains.salt-flats: the party uses this" in await table.press(
        offer, "Back to the standard rules"
    )
    await table.do("travel route", legs="clear")
    await table.press(await table.press(offer, "Back to the standard rules"), "Apply")
    assert await house(table) == {}


async def test_new_rules_wait_for_open_checks_and_then_end_undo_and_rerolls(table):
    await table.party("Mira")
    card = await send(table, "mine.toml", HOUSE)
    await table.do("travel hazard", roll=6)
    assert "waiting for Mira" in await table.press(card, "Apply")
    await table.do("check", by="Mira")
    await table.press(card, "Apply")
    assert "hazards" in await house(table)
    await table.refused("travel undo", "nothing to undo")
    await table.refused("travel hazard", "no hazard to take back", dismiss=True)


async def test_only_a_gm_changes_the_rules_and_an_error_names_its_key(table):
    await table.party("Mira")
    await table.refused("party import", "Only a GM", by="Mira", file=("h.toml", HOUSE.encode()))
    await table.refused("party import", "foraging.dc: expected", file=("h.txt", b"[foraging]\ndc = 0"))


async def test_a_new_rule_set_is_previewed_played_and_kept_while_it_is_in_use(table):
    await table.party("Mira")
    rules = """
        harsh.based_on = "gritty"
        harsh.falling.damage = "1d8"
        harsh.name = { name = "An ordeal whose id is also a key", during = "hustling" }
    """
    preview = await send(table, "mine.toml", rules)
    assert "**harsh**: new" in preview
    await table.press(preview, "Apply")
    await table.do("party settings", falling="harsh")
    assert "1d8" in await table.do("survival fall", who="Mira", feet=10)
    await table.refused("party import", "already in force", file=("h.toml", await exported(table, "rules")))
    await table.refused("party import", "harsh: the party uses this", file=("h.toml", b"foraging.dc = 12"))


async def test_members_take_what_new_house_rules_give_their_race(table):
    await table.party()
    await table.do("party add", name="Plain", con=14, hp=20, race="dwarf")
    await table.do("party add", name="Monk", con=14, hp=20, race="dwarf", speed=45)
    await table.do("party add", name="Newt", con=14, hp=20, race="salamander")
    await table.press(await send(table, "h.toml", f'races.dwarf.size = "small"\n{HOUSE}'), "Apply")
    assert [(m.size, m.speed, m.tags) for m in (await table.journey()).members] == [
        ("small", 20, ()),
        ("small", 45, ()),
        ("medium", 40, ("stout",)),
    ]


async def test_an_animal_takes_its_size_once_house_rules_know_its_race(table):
    await table.party()
    await table.do("party add", name="Tusk", con=14, hp=20, race="behemoth", kind="pack")
    await table.press(
        await send(table, "h.toml", 'races.behemoth = { size = "huge", animal = true }'), "Apply"
    )
    assert (await table.member("Tusk")).size == "huge"


@pytest.mark.parametrize("way_back", ["undo", "rejoin"])
async def test_a_member_who_comes_back_from_before_a_change_of_edition_has_its_speed(table, way_back):
    await table.party("Mira")
    await table.do("party join", by="Dain", name="Dain", con=14, hp=20, race="dwarf")
    await table.do("travel advance")
    if way_back == "rejoin":
        await table.do("party remove", by="Dain", who="Dain")
    await table.do("party settings", edition="5e")
    if way_back == "undo":
        await table.do("travel undo")
    else:
        await table.do("party join", by="Dain", name="Dain", con=14, hp=20)
    assert (await table.member("Dain")).speed == 25
