import json
from dataclasses import fields

import pytest
from pydantic import TypeAdapter, ValidationError

from bot.rules.orders.settings import changeable
from bot.rules.state import PartySettings
from tests.tabletop import entered, see


async def test_a_setting_is_changed_by_menus_and_the_table_is_told(table):
    await table.party("Mira")
    page = await table.choose(await table.do("party settings"), "Period")
    assert page.private and page.chosen("Period") == ["4 h"]
    panel = await table.choose(page, "2 h")
    assert "Period: 2 h" in panel and panel.message.id == page.message.id and "Period: 2 h" in table.latest()
    assert (await table.record()).party.settings.period == 7200


@pytest.mark.parametrize("units", ["imperial", "metric"])
async def test_every_setting_can_be_changed_in_the_panel_and_then_shows_as_chosen(table, units):
    await table.party("Mira", units=units)
    panel = await table.do("party settings")
    for setting in reversed(changeable().values()):
        page = await table.choose(panel, setting.name)
        if not (others := [o for o in page.options(setting.name) if o not in page.chosen(setting.name)]):
            panel = await table.press(page, "Back")
            continue
        other = "simple" if "simple" in others else others[0]
        page = await table.choose(await table.choose(page, other), setting.name)
        assert page.chosen(setting.name) == [other]
        panel = await table.press(page, "Back")


async def test_a_refused_choice_is_not_left_showing_as_chosen(table):
    await table.party("Mira", "Oskar")
    page = await table.choose(await table.do("party settings"), "Navigator")
    await table.do("party remove", who="Oskar")
    panel = await table.choose(page, "Oskar")
    assert "no longer on offer" in see(table.result.followups[0])
    assert panel.message.id == page.message.id and "Navigator: the best at Survival" in panel


async def test_a_player_reads_the_settings_and_cannot_choose_the_rules(table):
    welcome = await table.do("party create")
    assert (await table.do("party settings", by="Mira")).menus == {}
    assert "Only a GM" in await table.choose(welcome, "simple", by="Mira")


async def test_the_party_is_renamed_by_a_form(table):
    await table.party(name="Old")
    form = await table.choose(await table.do("party settings"), "Name")
    assert entered(form) == {"name": "Old"}
    await table.fill(form, name="New")
    assert (await table.record()).party.name == "New"


async def test_a_navigator_is_chosen_from_the_best_of_a_hundred(table):
    await table.party()
    await table.do("party add", name="Porter", con=10, hp=5, count=99)
    await table.do("party add", name="Best", con=10, hp=5, survival=7)
    page = await table.choose(await table.do("party settings"), "Navigator")
    await table.choose(page, "Best")
    assert "Navigator: Best" in table.now(page)


@pytest.mark.parametrize("wrong", [{"set_out": 24}, {"period": 60}, {"forage_below": -1}, {"round": -1}])
def test_a_settings_declaration_bounds_what_is_stored(wrong):
    assert wrong.keys() <= {field.name for field in fields(PartySettings)}
    with pytest.raises(ValidationError):
        TypeAdapter(PartySettings).validate_json(json.dumps(wrong))
