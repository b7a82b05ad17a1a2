"""/party import shows what it read, asks for what it could not, and changes nothing until told to."""

import json

import discord
import pytest

from bot.delivery import pending
from bot.rules.orders.members import MOST_OWN_CHARACTERS
from tests.uploads import send

pytestmark = pytest.mark.usefixtures("worker_in_process")

MIRA = "Name,Race,Level,Con,Wis,HP\nMira,Halfling,3,14,12,9/20"


async def names(table):
    return [member.name for member in (await table.journey()).members]


async def test_the_numbers_are_shown_privately_and_applied_only_when_confirmed(table):
    await table.party()
    card = await send(table, "mira.csv", MIRA, by="Ann")
    assert card.private and "Halfling, level 3, Con 14, Wis 12, 9/20 hp" in card
    assert await names(table) == []

    assert not (await table.press(card, "Import", by="Ann")).private
    mira, party = await table.member("Mira"), (await table.record()).party
    assert (mira.kind, mira.size, mira.level, mira.hp, mira.max_hp) == ("character", "small", 3, 9, 20)
    assert party.seats[mira.id].owner == table.player("Ann").id

    before = await table.document()
    assert "already been confirmed" in await table.press(card, "Import", by="Ann")
    assert await table.document() == before


async def test_a_cancelled_import_cannot_be_confirmed(table):
    await table.party()
    card = await send(table, "mira.csv", MIRA)
    assert (await table.press(card, "Cancel")).buttons == []
    assert await names(table) == []


async def test_what_a_roster_lacks_is_asked_for_and_a_wrong_answer_can_be_put_right(table):
    await table.party()
    card = await send(table, "a.csv", "Name,Con,HP,Type\nTam,12,,NPC\nIda,11,7,Humanoid")
    assert "Import" not in card.buttons and "row 2 does not give it" in card and "“Humanoid”" in card
    answers = {"0-max_hp": "0", "1-kind": "mount"}
    assert "Max hp of Tam must be from 1" in await table.fill(await table.press(card, "Fill in"), **answers)
    card = await table.fill(await table.press(card, "Fill in"), **answers | {"0-max_hp": "13 hp"})
    await table.press(card, "Import")
    members = (await table.journey()).members
    assert [(member.max_hp, member.kind) for member in members] == [(13, "hireling"), (7, "mount")]


async def test_members_who_lack_a_number_can_be_left_out(table):
    await table.party()
    card = await table.press(await send(table, "a.csv", "Name,Con,HP\nTam,12,\nIda,11,7"), "Leave them out")
    assert "1 new, 1 left out" in card
    await table.press(card, "Import")
    assert await names(table) == ["Ida"]


async def test_a_character_files_number_that_is_out_of_range_is_asked_for(table):
    await table.party()
    abilities = {"con": {"total": 0}, "wis": {"total": 11}}
    attributes = {"hp": {"max": 30, "value": 30}, "savingThrows": {"fort": {"total": 1}}}
    golem = {"name": "Golem", "items": [], "system": {"abilities": abilities, "attributes": attributes}}
    card = await send(table, "golem.json", json.dumps(golem), player=table.player("Ann"))
    assert "⚠️ Con:" in card
    card = await table.fill(
        await table.press(card, "Fill in"),
        **{"0-con": "10", "0-level": "", "0-speed": "20", "0-survival": ""},
    )
    await table.press(card, "Import")
    golem = await table.member("Golem")
    assert (golem.con, golem.level, golem.speed, golem.save) == (10, 1, 20, 1)
    assert (await table.record()).party.seats[golem.id].owner == table.player("Ann").id


async def test_namesakes_are_numbered_and_the_same_file_then_updates_them(table):
    await table.party()
    roster = "Name,Con,HP,Qty\nGuard,12,{},\nguard,12,9,\nGuard 2,10,5,\nMule,13,22,2"
    await table.press(await send(table, "a.csv", roster.format(9)), "Import")
    card = await send(table, "a.csv", roster.format(15))
    assert "5 to update" in card
    await table.press(card, "Import")
    assert await names(table) == ["Guard 1", "guard 3", "Guard 2", "Mule 1", "Mule 2"]
    assert (await table.member("Guard 1")).max_hp == 15 and (await table.member("Mule 2")).kind == "pack"


async def test_a_player_on_the_road_updates_their_character_and_keeps_what_the_file_lacks(table):
    await table.party("Mira")
    await table.do("travel advance")
    await table.press(
        await send(table, "a.csv", "Name,Race,Level\nMIRA,Warforged,4", by="Mira"), "Import", "Mira"
    )
    mira = await table.member("Mira")
    assert (mira.level, mira.con, mira.max_hp, mira.tags) == (4, 14, 20, ())


@pytest.mark.parametrize(
    ("text", "because"),
    [
        ("Name,Con,HP\nA,10,5\nB,10,5", "a player's import is one character"),
        ("Name,Con,HP\nMira,3,1", "not your character"),
        ("Name,Con,HP,Kind\nBess,10,5,mount", "Only a GM"),
        ("Name,Con,HP\nAll,10,5", "means the whole party"),
        ("Name,Con,HP\nTam,51,5", "Row 2 (Tam)"),
    ],
)
async def test_a_player_imports_only_one_sound_character_of_their_own(table, text, because):
    await table.party("Mira")
    await table.refused("party import", because, by="Ann", file=("a.csv", text.encode()))


async def test_an_import_cannot_take_a_players_character_from_deaths_door(table):
    await table.party("Mira")
    await table.do("survival damage", who="Mira", amount=40)
    await table.refused("party import", "death's door", by="Mira", file=("a.csv", b"Name,HP\nMira,20/20"))


async def test_a_preview_made_in_safety_cannot_be_confirmed_at_deaths_door(table):
    await table.party("Mira")
    card = await send(table, "a.csv", "Name,HP\nMira,20/20", by="Mira")
    await table.do("survival damage", who="Mira", amount=40)
    assert "death's door" in await table.press(card, "Import", by="Mira")
    assert (await table.member("Mira")).hp == -20


async def test_an_import_does_not_change_the_numbers_of_an_open_check(table):
    await table.party("Mira")
    await table.do("travel push", hours=9)
    (before,) = (await table.journey()).checks
    await table.press(await send(table, "a.csv", "Name,Con\nMira,50", by="Mira"), "Import", by="Mira")
    assert (await table.member("Mira")).con == 50 and (await table.journey()).checks == [before]


async def test_a_player_on_the_road_cannot_import_another_size(table):
    await table.party("Mira")
    await table.do("travel advance")
    await table.refused(
        "party import", "only a GM", by="Mira", file=("a.csv", b"Name,Con,Size\nMira,14,tiny")
    )


async def test_a_character_who_left_on_the_road_is_imported_as_they_were_and_the_preview_says_so(table):
    await table.party("Mira", "Tam")
    await table.do("travel advance")
    before = await table.member("Mira")
    await table.confirm("party remove", by="Mira")
    card = await send(table, "a.csv", "Name,Race,Con,HP\nMira,Warforged,18,99", by="Mira")
    assert "comes back as they were" in card and "Warforged" not in card
    await table.press(card, "Import", by="Mira")
    assert await table.member("Mira") == before


async def test_a_player_imports_no_more_characters_than_they_could_join_with(table):
    await table.party()
    for number in range(MOST_OWN_CHARACTERS):
        card = await send(table, "a.csv", f"Name,Con,HP\nTam {number},10,5", by="Ann")
        await table.press(card, "Import", by="Ann")
    await table.refused("party import", "A player can bring", by="Ann", file=("a.csv", MIRA.encode()))


async def test_a_hundred_members_are_paged_with_nobody_lost_and_one_more_is_refused(table):
    await table.party()
    wanted = [f"{number:_>60}" for number in range(100)]
    card = await send(table, "a.csv", "Name,Con,HP\n" + "\n".join(f"{name},10,5" for name in wanted))
    card = await table.whole(card)
    assert all(name in card.text.replace("\\", "") for name in wanted)
    await table.press(card, "Import")
    assert await names(table) == wanted
    await table.refused("party import", "at most 100 members", file=("a.csv", MIRA.encode()))


async def test_an_oversized_file_is_refused_without_being_fetched(table, monkeypatch):
    await table.party()
    monkeypatch.delattr(discord.Attachment, "read")
    await table.refused("party import", "limit of 5 MB", file=("a.csv", b"x" * (5 * 2**20 + 1)))


async def test_an_import_does_not_outlive_its_time_a_newer_one_or_a_restart(table):
    await table.party()
    first, second = await send(table, "a.csv", MIRA), await send(table, "a.csv", MIRA)
    assert "Give the command again" in await table.press(first, "Import")
    await table.wait(seconds=pending.MINUTES * 60 + 1)
    assert "Give the command again" in await table.press(second, "Import")
    third = await send(table, "a.csv", MIRA)
    await table.restart()
    assert "Give the command again" in await table.press(third, "Import")
    assert await names(table) == []


async def test_the_oldest_import_makes_room_for_a_new_one(table, monkeypatch):
    monkeypatch.setattr(pending, "MOST_WAITING", 1)
    await table.restart()
    await table.party()
    oldest = await send(table, "a.csv", MIRA, by="Ann")
    await send(table, "a.csv", MIRA, by="Bo")
    assert "Give the command again" in await table.press(oldest, "Import", by="Ann")
