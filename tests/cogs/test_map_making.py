import io

import pytest
from PIL import Image

from bot.rules.context.chart import world_map
from bot.rules.hexes import Direction, Hex
from bot.workers import Worker
from tests.files.maps import wxx

pytestmark = pytest.mark.usefixtures("worker_in_process")

VALE = (
    "vale.csv",
    b"hex,terrain,name,note\n0101,forest,Old Wood,A troll\n"
    b"0102,plains,Ford\n0103,hills\n0201,fungus\n0202,fungus\n",
)


async def land_of(table, channel=None):
    record = await table.record(channel)

    async def read():
        return world_map(record.context(None))

    return await table.bot.service.with_parts((channel or table.channel).id, record.world.parts, read)


@pytest.fixture
async def vale(table):
    await table.party("Ada")
    await table.press(await table.do("map import", file=VALE, start="Ford"), "Use this map, with the guesses")
    return table


async def test_a_created_map_puts_the_party_in_a_town_and_only_the_gm_sees_the_rest(table):
    await table.party("Ada")
    card = await table.do("map create", miles=10, climate="Tropical")
    land, record = await land_of(table), await table.record()
    assert not card.private and "10 miles a hex" in card and land.name(land.start) in card
    assert (record.party.journey.exploration.at, record.party.settings.climate) == (land.start, "tropical")
    assert next(iter(land.hexes_by_terrain())) == "jungle"
    whole = table.result.followups[-1].message
    assert whole.flags.ephemeral and Image.open(io.BytesIO(await whole.attachments[0].read())).width == 1200


async def test_a_second_map_replaces_the_first_only_once_the_gm_agrees(vale):
    first = await land_of(vale)
    asked = await vale.do("map create")
    assert asked.private and "replaces the present map" in asked
    other = await vale.press(asked, "Try another")
    assert other.text != asked.text and await land_of(vale) == first
    await vale.press(other, "Replace the map")
    land = await land_of(vale)
    assert land.name(land.start) in other and (await vale.journey()).exploration.at == land.start


async def test_a_file_is_previewed_and_each_unknown_word_is_asked_about_once(table):
    await table.party("Ada")
    asked = await table.do("map import", file=VALE, miles=3, start="0102")
    assert (
        asked.private and list(asked.menus) == ["“fungus” is…"] and "in 2 hexes: my guess is plains" in asked
    )
    assert table.answer().picture == "map.png" and (await table.record()).world.index.map is None
    answered = await table.choose(asked, "Swamp")
    assert answered.chosen("“fungus” is…") == ["Swamp"]
    card = await table.press(answered, "Use this map")
    land = await land_of(table)
    assert (land.miles, land.terrain(Hex(2, 1)), land.terrain(Hex(2, 2))) == (3, "swamp", "swamp")
    assert "at Ford, in hex 0102" in card and not card.private and "troll" not in card
    assert "already been confirmed" in await table.press(answered, "Use this map")


async def test_a_preview_does_not_replace_a_map_that_was_made_after_it(table):
    await table.party("Ada")
    asked = await table.do("map import", file=VALE)
    await table.do("map create", blank=True)
    assert "has changed since" in await table.press(asked, "Use this map, with the guesses")
    assert (await land_of(table)).hexes_by_terrain() == {"plains": 480}


async def test_a_bad_file_or_start_changes_nothing(vale):
    before = await land_of(vale)
    await vale.refused("map import", "at most 40,000 hexes", file=("big.wxx", wxx(["1" * 201] * 200)))
    await vale.refused("map import", "runs from 0101 to 0203", file=VALE, start="0909")
    await vale.refused("map hex", "runs through a terrain", at="0101", terrain="River")
    await vale.refused("map create", "no climate called", climate="soggy")
    assert "Nothing was changed" in await vale.press(await vale.do("map import", file=VALE), "Cancel")
    assert await land_of(vale) == before


async def test_only_a_gm_makes_reads_or_paints_a_map(vale):
    await vale.refused("map create", "Only a GM", by="Ada")
    await vale.refused("map import", "Only a GM", by="Ada", file=VALE)
    await vale.refused("map hex", "Only a GM", by="Ada", at="0101")
    await vale.refused("map remove", "Only a GM", by="Ada")


async def test_one_who_is_no_longer_a_gm_cannot_use_their_cards(vale):
    cards = {
        "Put back": await vale.do("map hex", at="0103", terrain="desert"),
        "Remove the map": await vale.do("map remove"),
        "Swamp": (preview := await vale.do("map import", file=VALE)),
        "Replace the map, with the guesses": preview,
    }
    async with vale.rigged() as record:
        record.party.gms = [vale.player("Ada").id]
    for label, card in cards.items():
        assert "Only a GM" in await vale.press(card, label)


async def test_painting_is_private_says_what_was_there_and_can_be_put_back(vale):
    before, posted = await land_of(vale), len(vale.history())
    card = await vale.do("map hex", at="old wood", terrain="marsh", name="*Mire*", note="none", water=False)
    assert card.private and len(vale.history()) == posted
    assert (
        "swamp. It was forest." in card and r"\*Mire\*. It was Old Wood." in card and "It was A troll" in card
    )
    cell = (await land_of(vale))[Hex(1, 1)]
    assert (cell.terrain, cell.name, cell.note, cell.water) == ("swamp", "*Mire*", "", False)
    assert "paint" not in (await vale.read("travel journal", by="Ada")).text
    await vale.press(card, "Put back")
    assert (await land_of(vale))[Hex(1, 1)] == before[Hex(1, 1)]


async def test_putting_back_does_not_overwrite_another_gms_painting(vale):
    await vale.do("party gm", user=vale.player("Ada"))
    card = await vale.do("map hex", at="0103", terrain="desert")
    await vale.do("map hex", by="Ada", at="0103", note="Mine")
    assert "changed since" in await vale.press(card, "Put back")
    assert (await land_of(vale))[Hex(1, 3)].note == "Mine"


async def test_a_hex_is_shown_when_nothing_is_painted(vale):
    card = await vale.do("map hex", at="0101")
    assert card.private and "Old Wood" in card and "A troll" in card
    assert "5 hexes" in await vale.do("map hex", at="all")


async def test_a_river_is_painted_along_a_line_and_the_party_stands_on_what_is_painted(vale):
    await vale.do("map hex", at="0103-0101", river=True, terrain="desert")
    ground = (await vale.journey()).ground
    assert (await land_of(vale))[Hex(1, 2)].rivers_out == {Direction.N}
    assert (ground.terrain, ground.water) == ("desert", True)


async def test_removing_the_map_asks_first(vale):
    asked = await vale.do("map remove")
    assert (await vale.journey()).exploration
    assert "The map is removed" in await vale.press(asked, "Remove the map")
    assert (await vale.journey()).exploration is None
    await vale.refused("map hex", "has no map", at="0101")


async def test_undo_leaves_a_new_map_and_its_paintings_alone(vale):
    await vale.do("survival supplies", food=9)
    await vale.press(await vale.do("map create", climate="arid"), "Replace the map")
    await vale.do("map hex", at="here", note="Quicksand")
    land = await land_of(vale)
    await vale.do("travel undo")
    assert await land_of(vale) == land and (await vale.journey()).exploration.at == land.start


async def test_a_revealed_import_shows_players_its_names_and_not_its_notes(table):
    table.bot.service.workers.pictures = Worker()
    await table.party("Ada")
    asked = await table.do("map import", file=VALE, start="0103", reveal=True)
    await table.press(asked, "Use this map, with the guesses")
    await table.do("map show", by="Ada")
    (picture,) = table.answer().files
    assert "Old Wood at 0101" in picture.description and "troll" not in picture.description


async def test_a_hex_can_be_measured_in_kilometres(table):
    await table.party("Mira", units="metric")
    await table.refused("map create", "not both", blank=True, miles=6, km=10)
    assert "at 10 km a hex" in await table.do("map create", blank=True, km=10)
    assert "each 5 km across" in await table.do("map import", file=("a.txt", b"0101 forest"), km=5)
