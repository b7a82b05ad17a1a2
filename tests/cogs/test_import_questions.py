"""A file's members get the values on their sheets, and the preview names whatever was left out."""

import json
from pathlib import Path

import pytest

from tests.uploads import send

pytestmark = pytest.mark.usefixtures("worker_in_process")

FILES = Path(__file__).parents[1] / "fixtures" / "characters"


async def preview(table, name, **options):
    return await send(table, name, (FILES / name).read_bytes(), **options)


def mousefolk(**system):
    actor = json.loads((FILES / "foundry-small.json").read_bytes())
    actor["system"] |= system
    return json.dumps(actor)


@pytest.mark.parametrize(
    ("name", "shown", "expected"),
    [
        ("foundry-prone.json", "Not counted: Prone (passing)", {"speed": 30}),
        ("foundry-jack-of-all-trades.json", "Survival +2", {"survival": 2}),
        ("foundry-diamond-soul.json", "save +7", {"save": 7}),
        ("foundry-small.json", "small, Mousefolk", {"size": "small"}),
        ("ddb-aura-minimum.json", "save +3", {"save": 3}),
        ("ddb-custom-save-proficiency.json", "save +5", {"save": 5}),
        ("roster-sep-line.csv", "medium, Con 12, 9 hp", {"con": 12, "max_hp": 9}),
    ],
)
async def test_a_file_gives_the_values_that_its_preview_shows(table, name, shown, expected):
    await table.party()
    card = await preview(table, name)
    assert shown in card
    await table.press(card, "Import")
    tam = await table.member("Tam")
    assert {field: getattr(tam, field) for field in expected} == expected


@pytest.mark.parametrize("members", [(), ("Tam", "Ida")])
async def test_modifiers_are_asked_about_and_a_blank_answer_takes_their_score(table, members):
    await table.party(*members)
    card = await preview(table, "roster-modifiers.csv")
    assert "2 looks like a modifier" in card and "Import" not in card.buttons and "column “STR”" in card
    answers = {"0-con": "15", "0-wis": "", "1-con": "", "1-wis": "3"}
    await table.press(await table.fill(await table.press(card, "Fill in"), **answers), "Import")
    assert [(m.con, m.wis) for m in (await table.journey()).members] == [(15, 12), (12, 3)]


async def test_the_preview_shows_the_size_that_a_race_gives(table):
    await table.party()
    assert "small, Halfling" in await send(table, "a.csv", "Name,Race,Con,HP\nMira,Halfling,14,9")


async def test_a_size_that_the_rules_lack_is_asked_for(table):
    await table.party()
    card = await send(table, "a.json", mousefolk(traits={"size": "grg"}))
    assert "“gargantuan” is none of" in card
    await table.press(await table.fill(await table.press(card, "Fill in"), **{"0-size": "huge"}), "Import")
    assert (await table.member("Tam")).size == "huge"


@pytest.mark.parametrize(("answer", "race"), [("elephant", "elephant"), ([], "Elephantine (homebrew)")])
async def test_a_doubtful_race_is_asked_about_and_the_rest_of_the_roster_is_kept(table, answer, race):
    await table.party()
    card = await send(table, "a.csv", "Name,Race,Con,HP\nMira,Halfling,14,9\nTam,Elephantine,12,9")
    assert "“Elephantine” may be elephant" in card
    await table.press(await table.fill(await table.press(card, "Fill in"), **{"1-race": answer}), "Import")
    assert [member.race for member in (await table.journey()).members] == ["Halfling", race]


async def test_one_answer_settles_a_doubtful_race_for_all_who_have_no_size_beside_it(table):
    await table.party()
    rows = "Name,Race,Size,Con,HP\nAda,Dworf,,9,9\nBo,Dworf,,9,9\nCy,Dworf,L,9,9\nDi,Halfing,,9,9"
    card = await send(table, "a.csv", rows)
    assert "I need 1 value" in card and "Halfing (read as halfling)" in card
    await table.press(await table.fill(await table.press(card, "Fill in"), **{"0-race": "dwarf"}), "Import")
    assert [member.race for member in (await table.journey()).members[:3]] == ["dwarf", "dwarf", "Dworf"]


async def test_a_doubtful_race_that_a_member_already_has_is_not_asked_about(table):
    await table.party()
    await table.press(await send(table, "a.csv", "Name,Race,Size,Con,HP\nTam,Elephantine,L,12,9"), "Import")
    await table.press(await send(table, "a.csv", "Name,Race,HP\nTam,Elephantine,15"), "Import")
    tam = await table.member("Tam")
    assert (tam.race, tam.size, tam.max_hp) == ("Elephantine", "large", 15)


async def test_a_players_export_updates_them_on_the_road_and_leaves_their_size(table):
    await table.party("Tam")
    await table.do("travel advance")
    card = await preview(table, "foundry-small.json", by="Tam")
    assert "race, size and traits stay" in card and "small" not in card
    await table.press(card, "Import", "Tam")
    tam = await table.member("Tam")
    assert (tam.level, tam.size) == (3, "medium")


async def test_an_update_asks_for_what_cannot_be_worked_out_and_a_blank_answer_keeps_it(table):
    await table.party("Tam")
    await table.do("party edit", who="Tam", survival=7)
    card = await send(table, "a.json", mousefolk(skills={"sur": {"bonuses": {"check": "1d4"}}}))
    assert "⚠️ Survival:" in card
    await table.press(await table.fill(await table.press(card, "Fill in"), **{"0-survival": ""}), "Import")
    tam = await table.member("Tam")
    assert (tam.level, tam.survival) == (3, 7)


async def test_a_curled_apostrophe_still_finds_its_member(table):
    await table.party()
    await table.press(await send(table, "a.csv", "Name,Con,HP\nK'thar,12,9"), "Import")
    await table.press(await send(table, "a.csv", "Name,Con,HP\nK’thar,12,15"), "Import")
    assert [(m.name, m.max_hp) for m in (await table.journey()).members] == [("K'thar", 15)]


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"%PDF-1.7", "is a PDF"),
        (b"\n<!DOCTYPE html><html><body>Tam</body></html>", "is a web page"),
        (b"https://www.dndbeyond.com/characters/1", "no header row"),
        (b'{"name": "Tam"}', "no character"),
    ],
)
async def test_a_file_that_is_not_recognised_is_told_how_to_get_one_that_is(table, data, kind):
    await table.party()
    seen = await table.refused("party import", kind, file=("Tam", data))
    assert "character-service.dndbeyond.com/character/v5/character/NUMBER" in seen
    assert "Export Data" in seen
