"""The handbook's templates hold under any house rules."""

import re
import subprocess
import sys

import pytest

from bot.cards.card import escape
from bot.cards.handbook.pages import CHANGED, topic_card
from bot.cards.handbook.parts import write_topic
from bot.cards.handbook.topics import CONTENTS, find_topic
from bot.cards.handbook.view import RulesView
from bot.rules.rulebook.house_rules import house_rules
from bot.rules.state import PartySettings


def test_a_name_cannot_start_a_part_or_a_cell_or_run_as_a_template():
    name = "## A | {{ 6 * 7 }} \\| (core)"
    house = house_rules({"gear": {"odd": {"name": name, "water_reserve": "3h"}}})
    assert f"• **{escape(name)}**: goes without water for 3 h {CHANGED}" in page(house, "gear")
    # Here the name is in the prose, and not in a table.
    assert escape(name) in page(house, "supplies")


def test_a_rule_that_house_rules_switch_on_reads_as_a_sentence():
    house = house_rules({"travel": {"hazard_on": 3}})
    roll = write_topic("hazards", RulesView(PartySettings(house=house)))[0]
    assert "On 3 or less, a d" in roll.text


THIN_AIR = {"name": "Thin air", "terrains": ["hills", "mountains"], "during": "terrain", "condition": "dizzy"}
ADDED = {
    "conditions": {"dizzy": {"name": "dizzy", "lasts": "12h", "modifier": -2}},
    "ordeals": {"blisters": {"name": "Blisters", "during": "walking", "roll": "con", "delay": "1h"}},
    "harsh": {"based_on": "gritty", "thirst": {"dc": 13}, "altitude": THIN_AIR},
    "harsher": {"based_on": "harsh"},
}


@pytest.mark.parametrize(
    ("word", "heading", "text"),
    [
        (
            "thin air",
            "Thin air",
            "in: hills, mountains. At the end of each hour, with no roll: being dizzy",
        ),
        ("blisters", "Blisters", "a Con check, DC 10, then +1 each time. Failing brings 1 h lost."),
        ("dizzy", "Dizzy", "It lasts 12 h"),
        ("harsh", "Rule sets", "a GM can choose these"),
    ],
)
def test_what_house_rules_add_is_found_by_its_name_and_described(word, heading, text):
    view = RulesView(PartySettings("harsher", house=house_rules(ADDED)))
    (part,) = (part for part in write_topic(find_topic(word, view), view) if part.heading == heading)
    assert part.origin == "house rule" and text in part.text


def test_a_house_rule_set_is_marked_only_where_it_differs_from_the_standard_set_behind_it():
    settings = PartySettings("harsher", {"hunger": "simple"}, house=house_rules(ADDED))
    cards = {id: whole_topic(settings, id) for id in CONTENTS}
    assert "**Thirst, harsher** · *house rule*" in cards["thirst"]
    assert re.findall("__(.*?)__", cards["thirst"]) == ["13,"]
    assert "**Hunger, simple** · *core*" in cards["hunger"]
    marked = {id for id, text in cards.items() if CHANGED in text}
    assert marked == {"thirst", "terrain", "marching", "fatigue", "checks"}


def test_an_ordeal_of_a_rule_set_that_is_not_in_force_is_not_described():
    assert "Thin air" not in page(house_rules(ADDED), "terrain")


def test_every_row_has_a_cell_for_each_column_and_no_heading_comes_twice():
    for id in CONTENTS:
        parts = write_topic(id, RulesView(PartySettings(), everything=True))
        assert len({part.heading for part in parts}) == len(parts) > 0
        assert all(len(row) == len(part.columns) for part in parts for row in part.rows)


def test_starting_the_bot_does_not_load_the_template_engine(pytestconfig):
    check = "import sys, bot.app; sys.exit('jinja2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=pytestconfig.rootpath).returncode == 0


def page(house, topic):
    return whole_topic(PartySettings(house=house), topic)


def whole_topic(settings, topic):
    cards = [topic_card(settings, topic, 0)]
    while any(button.label == "Next" for button in cards[-1].buttons):
        cards.append(topic_card(settings, topic, len(cards)))
    return "\n".join(card.text for card in cards)
