import re

import pytest

from bot.cards.card import escape
from bot.delivery.command_links import CommandLinks

LINKS = CommandLinks({"party join": 1, "check": 2, "rules": 3})


def linked(card):
    return re.findall(r"</([a-z ]+):\d+>", card.message.embeds[0].description)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Use /party join.", "Use </party join:1>."),
        ("`/check die:12` or (/rules marks it)", "</check:2> `die:12` or (</rules:3> marks it)"),
        ("`!i madd /check` 3/check /checks /party nap", "`!i madd /check` 3/check /checks /party nap"),
    ],
)
def test_only_real_commands_are_linked(text, expected):
    assert LINKS.link(text) == expected


@pytest.mark.parametrize(
    "typed", ["/check", "`/check`", "a (/party join", "</check:2>", "\\/check", "*/check"]
)
def test_a_users_text_stays_text(typed):
    for text in (f"**{escape(typed)}** joins", escape(typed)):
        assert LINKS.link(text) == text


def test_commands_are_linked_only_while_there_is_room():
    text = LINKS.link("/check, " * 500)
    assert len(text) <= 4096 and text.startswith("</check:2>") and text.endswith(" /check, ")


async def test_refusals_help_and_cards_of_play_have_clickable_commands(table):
    assert "party create" in linked(await table.do("help"))
    await table.party()
    assert linked(await table.do("party edit", by="Mira", con=9)) == ["party join"]
    assert "party edit" in linked(await table.do("party add", name="Zib", con=9, hp=9, race="Xyzzy"))


async def test_a_name_like_a_command_is_linked_neither_on_a_card_nor_in_a_refusal(table):
    await table.party("Mira")
    assert linked(await table.do("party add", name="/party disband", con=9, hp=9)) == []
    refusal = await table.do("survival damage", by="Mira", who="disband", amount=1)
    assert "disband is not your character" in refusal and linked(refusal) == []
    assert linked(await table.do("survival damage", who="x /travel undo", amount=1)) == []


async def test_a_restart_keeps_the_ids_and_does_not_sync(table):
    before = (await table.do("help")).message.embeds[0].description
    sent = len(table.env.http_requests)
    await table.restart()
    assert (await table.do("help")).message.embeds[0].description == before and "</" in before
    assert not [request for request in table.env.http_requests[sent:] if request.path.endswith("/commands")]
