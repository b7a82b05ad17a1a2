"""A card whose button has moved the game on loses its buttons, after the reply."""

import pytest

from tests.tabletop import see


def now(table, card):
    return next(see(m) for m in table.channel.history(viewer=table.gm) if m.id == card.message.id)


@pytest.fixture
async def card(table):
    await table.party("Mira")
    return await table.do("travel advance")


@pytest.mark.parametrize("label", ["Advance", "Push on", "Undo"])
async def test_the_reply_comes_first_and_the_old_card_keeps_its_words(table, card, label):
    sent = len(table.env.http_requests)
    newer = await table.press(card, label)
    assert [request.method for request in table.env.http_requests[sent:]] == ["POST", "PATCH"]
    assert (now(table, card).offers, now(table, card).text) == ([], card.text) and newer.buttons


async def test_a_private_card_keeps_them_and_they_are_refused(table, card):
    status = await table.press(card, "Status")
    await table.press(status, "Advance")
    assert "out of date" in await table.press(status, "Advance")


async def test_a_look_or_a_refusal_leaves_them(table, card):
    await table.press(card, "Status")
    assert (await table.press(card, "Advance", by="Mira")).private
    assert now(table, card).offers == card.offers


@pytest.mark.parametrize(("status", "code"), [(429, 30046), (400, 50083), (404, 10008)])
async def test_an_edit_that_discord_refuses_is_harmless(table, card, status, code):
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=status, code=code)
    assert "12:00 to 16:00" in await table.press(card, "Advance")
    assert not table.result.followups and "out of date" in await table.press(now(table, card), "Advance")
