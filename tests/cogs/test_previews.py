"""A confirmation does only what its preview showed. If the party has changed since, it asks again."""

import pytest

from tests.uploads import exported, send

pytestmark = pytest.mark.usefixtures("worker_in_process")

ROSTER = "Name,Con,HP\nTam,9,7\n"


async def asked_again(table, preview, label, by="gm"):
    before = await table.document()
    again = await table.press(preview, label, by)
    assert again.private and "has changed since I asked" in again and await table.document() == before
    return again


@pytest.mark.parametrize(
    ("command", "by", "options"),
    [
        ("party join", "Tam", {"name": "Tam", "con": 14, "hp": 20}),
        ("party edit", "Mira", {"rolls": "always"}),
        ("party settings", "gm", {"period": 2}),
        ("weather set", "gm", {"day": "3", "sky": "fog"}),
        ("travel schedule", "gm", {"at": "18:00", "timezone": "UTC"}),
    ],
)
async def test_replacing_a_party_asks_again_after_any_change(table, command, by, options):
    await table.party("Mira")
    preview = await send(table, "party.json", await exported(table, "party"))
    await table.do(command, by, **options)
    again = await asked_again(table, preview, "Replace the party")
    assert ("The file does not have Tam" in again) == (by == "Tam")
    assert "no longer have that preview" in await table.press(preview, "Replace the party")
    assert "is imported, with 1 member" in await table.press(again, "Replace the party")


async def test_disbanding_asks_again_once_someone_has_joined_since_the_question(table):
    await table.party("Mira")
    question = await table.do("party disband")
    await table.do("party join", by="Tam", name="Tam", con=14, hp=20)
    assert "has disbanded" in await table.press(await asked_again(table, question, "Disband"), "Disband")


async def test_house_rules_ask_again_if_others_came_into_force_and_list_what_would_now_go(table):
    await table.party("Mira")
    await table.do("party gm", user=table.player("Ann"))
    preview = await send(table, "mine.toml", "[foraging]\ndc = 12")
    await table.press(
        await send(table, "hers.toml", "[travel]\nenvironment_die = 6", by="Ann"), "Apply", "Ann"
    )
    again = await asked_again(table, preview, "Apply")
    assert "6 → 10" in again and "10 → 12" in again
    assert "New house rules" in await table.press(again, "Apply")


async def test_a_new_member_does_not_overwrite_a_namesake_who_joined_since_the_preview(table):
    await table.party()
    preview = await send(table, "roster.csv", ROSTER)
    await table.do("party join", by="Tam", name="Tam", con=14, hp=20)
    again = await asked_again(table, preview, "Import")
    assert "1 new" in preview and "1 to update" in again
    await table.press(again, "Import")
    assert (await table.member("Tam")).con == 9


@pytest.mark.parametrize("change", ["removed", "handed over"])
async def test_an_update_asks_again_if_its_member_has_gone_or_changed_hands(table, change):
    await table.party("Tam")
    preview = await send(table, "roster.csv", ROSTER)
    if change == "removed":
        await table.do("party remove", who="Tam")
    else:
        await table.do("party edit", who="Tam", player=table.player("Ann"))
    await asked_again(table, preview, "Import")


async def test_play_that_changes_nothing_in_a_preview_does_not_outdate_it(table):
    await table.party("Tam")
    preview = await send(table, "roster.csv", ROSTER, by="Tam")
    await table.do("party join", by="Mira", name="Mira", con=14, hp=20)
    await table.do("travel advance")
    await table.press(preview, "Import", by="Tam")
    assert (await table.member("Tam")).con == 9


async def test_a_preview_names_people_and_mentions_nobody(table):
    await table.party("Mira")
    assert "1 new, for odo." in await send(table, "roster.csv", ROSTER, player=table.player("Odo"))
    await table.do("party gm", user=table.player("Ann"))
    save = await exported(table, "party")
    assert "Its GMs will be gm and ann." in await send(table, "party.json", save)
    await table.do("party gm", user=table.player("Ann"), remove=True)
    assert "Its GMs will be gm and 1 whom I cannot name yet." in await send(table, "party.json", save)
