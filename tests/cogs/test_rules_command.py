"""/rules tells the rule in force, and docs/rules.md tells the same of the standard ones."""

from pathlib import Path

import pytest

from bot.cards.handbook.manual import manual_pages
from bot.cards.handbook.topics import CONTENTS
from tests.uploads import send

pytestmark = pytest.mark.usefixtures("worker_in_process")


def test_the_manual_has_not_drifted_from_the_rules():
    for name, text in manual_pages().items():
        page = Path(__file__).parents[2] / "docs" / f"{name}.md"
        assert page.read_text(encoding="utf-8") == text, "run scripts/docs"


async def test_a_party_is_shown_only_the_rules_that_it_plays(table):
    await table.party()
    assert not {"Pace", "Exhaustion"} & set((await table.do("rules")).offers)
    assert "5e-20" not in manual_pages()["rules"]
    await table.do("party settings", rules="5e-2014")
    contents = await table.do("rules")
    assert {"Pace", "Exhaustion"} <= set(contents.offers) and "Fatigue" not in contents.offers
    assert "**2**: speed halved" in await table.press(contents, "Exhaustion")
    assert "DC 15" in await table.read("rules", topic="thirst")
    await table.do("party settings", rules="5e-2024")
    assert "DC 15" not in await table.read("rules", topic="thirst")
    assert "**Swamp**: at most slow" in await table.read("rules", topic="terrain")


async def test_every_topic_is_a_button_away_without_a_party_and_says_where_it_comes_from(table):
    card = await table.do("rules")
    assert card.private and "standard rules" in card
    for id, topic in CONTENTS.items():
        card = await table.press(card, id.capitalize())
        assert topic.title in card and "✏️" not in card
        assert any(origin in card for origin in ("*core*", "*SRD*", "*house default*"))
        card = await table.press(card, "All topics")


async def test_a_rule_is_told_in_the_partys_rule_set_edition_and_units(table):
    assert "**50 ft**: 15d6" in await table.read("rules", topic="falling")
    await table.party(rules="simple", units="metric", edition="adnd")
    falling = await table.read("rules", topic="Falls")
    assert "**15 m**: 5d10" in falling and "d6" not in falling
    checks = await table.read("rules", topic="saves")
    assert "must not exceed the Con score" in checks and "Fortitude" not in checks


async def test_what_house_rules_change_is_marked_and_nothing_else(table):
    await table.party()
    rules = '[terrains.forest]\nspeed = 0.9\n[terrains.ash]\nname = "**Ash** @everyone"\nspeed = 1'
    await table.press(await send(table, "h.toml", rules), "Apply")
    card = await table.read("rules", topic="terrain", by="Ann")
    assert "**Forest**: speed __90%__ ✏️" in card and "@everyone" not in card
    marked = [line for line in card.text.splitlines() if "✏️" in line and not line.startswith("✏️ *marks")]
    assert all("Forest" in line or "Ash" in line for line in marked)
    assert "✏️" not in await table.read("rules", topic="falling")


async def test_a_house_ordeal_is_suggested_and_explained_under_the_house_rule_set_that_has_it(table):
    await table.party()
    rules = """
        harsh.based_on = "gritty"
        harsh.altitude = { name = "Altitude", during = "terrain", terrains = ["mountains"], damage = "1d4" }
    """
    await table.press(await send(table, "h.toml", rules), "Apply")
    await table.do("party settings", rules="harsh")
    offered = await table.gm.autocomplete(table.channel, "rules", "topic", "alti")
    assert [choice["value"] for choice in offered] == ["Altitude"]
    card = await table.read("rules", topic="Altitude")
    assert "**Altitude** · *house rule*" in card and "with no roll: 1d4 damage" in card


async def test_topics_are_suggested_and_a_misspelt_one_gets_a_hint(table):
    offered = await table.gm.autocomplete(table.channel, "rules", "topic", "thi")
    assert [choice["value"] for choice in offered] == ["thirst"]
    await table.refused("rules", "Did you mean hazards?", topic="hassards")


async def test_a_topic_that_is_asked_for_by_another_word_opens_at_the_page_with_that_word(table):
    assert "camel" not in (await table.do("rules", topic="races")).text.lower()
    assert "**Camel**" in await table.do("rules", topic="camel")
