import pytest

from bot.rules.rulebook import rulebook
from bot.rules.state import PartySettings

RULE_SETS = rulebook(PartySettings()).tables.rule_sets


async def test_the_welcome_card_offers_each_rule_set_in_a_line_and_only_steps_that_can_be_taken(table):
    welcome = await table.do("party create")
    assert all(row.summary and f"**{id}:** {row.summary}" in welcome for id, row in RULE_SETS.items())
    assert welcome.options("Choose the rules…") == list(RULE_SETS)
    assert welcome.buttons == ["Join", "Set a route"]
    await table.choose(welcome, "simple")
    assert (await table.record()).party.settings.rule_set == "simple"
    assert "✅ **simple:**" in table.history()[0]


async def test_a_choice_of_rules_shows_on_the_card_with_the_first_request_and_the_table_is_then_told(table):
    welcome = await table.do("party create")
    sent = len(table.env.http_requests)
    await table.choose(welcome, "simple")
    first, second = table.env.http_requests[sent:]
    assert "✅ **simple:**" in str(first.json) and "Rules: simple" in str(second.json)


@pytest.mark.parametrize("player", ["gm", "Mira"])
async def test_a_gm_reaches_the_first_roll_by_buttons_alone(table, player):
    form = await table.press(await table.do("party create"), "Join", by=player)
    card = await table.fill(form, by=player, name="Mira", con="14", hp="20")
    card = await table.press(card, "Advance")
    assert (await table.journey()).begun
    for label in ("Advance", "Push on"):
        card = await table.press(card, label)
    await table.press(card, "Roll", by=player)
    assert not (await table.journey()).checks and card.buttons[0] == "Roll"


async def test_a_roster_is_imported_from_the_welcome_card(table):
    form = await table.press(await table.do("party create"), "Import a file")
    await table.press(await table.fill(form, file=("a.csv", b"name,con,hp\nTam,12,9\n")), "Import")
    assert (await table.member("Tam")).con == 12


async def test_animals_are_added_by_a_form(table):
    form = await table.press(await table.do("party create"), "Add hirelings or animals")
    await table.fill(form, name="Mule", kind="pack", count="2", con="13", hp="11")
    assert [(m.name, m.race) for m in (await table.journey()).members] == [
        ("Mule 1", "mule"),
        ("Mule 2", "mule"),
    ]
