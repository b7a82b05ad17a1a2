"""Menus, the offers under More…, and the picture that a card names."""

import asyncio

import pytest

from bot.cards import controls
from bot.cards.card import Button, Card, Menu, Option
from bot.cards.control import Control
from bot.cards.journey import additions
from bot.delivery.reply import DEFER_AFTER, Reply
from bot.pictures.jobs import Picture
from cogs.base import BaseCog, draws, handles_menu


@Control
def pack(bags: int) -> None: ...
@Control
def sketch(name: str) -> None: ...


class Packing(BaseCog):
    @handles_menu(pack)
    async def pack(self, interaction, chosen, bags):
        await Reply.to(interaction).send(Card("", f"{chosen} in {bags + 1} bags"), private=True)

    @draws(sketch)
    async def sketch(self, call, name):
        return Picture(f"{name}.png", b"\x89PNG", "A hill")


@pytest.fixture
async def card(table):
    Packing(table.bot.dispatcher)
    await table.party("Mira")
    return await table.do("travel advance")


def edits_of(table, card):
    path = f"/messages/{card.message.id}"
    return [sent for sent in table.env.http_requests if sent.method == "PATCH" and sent.path.endswith(path)]


async def test_a_menus_handler_gets_the_chosen_values_and_typed_arguments(table, card, monkeypatch):
    menu = Menu(
        "Pack",
        pack(2),
        [Option(name.title(), name, chosen=name == "oil") for name in ("oil", "rope")],
        most=9,
    )
    monkeypatch.setattr(additions, "OFFERS", [lambda record, ctx: [menu]])
    card = await table.do("travel advance")
    assert card.chosen("Pack") == ["Oil"]
    assert "['oil', 'rope'] in 3 bags" in await table.choose(card, "Oil", "Rope")


async def test_an_option_under_more_is_cleared_so_that_it_can_be_chosen_again(table, card):
    for times in (1, 2):
        assert "Foraging" in await table.choose(card, "Forage")
        assert len(edits_of(table, card)) == times
    assert table.latest().offers == card.offers and table.latest().text == card.text


async def test_an_option_under_more_can_open_a_form(table, card, monkeypatch):
    monkeypatch.setattr(additions, "OFFERS", [lambda *_: [Button("Enlist", controls.join(), more=True)]])
    form = await table.choose(await table.do("travel advance"), "Enlist", by="Tam")
    assert form.modal["title"] == "Join the party"


async def test_replies_and_ticks_both_get_their_picture_inside_the_card(table, card, monkeypatch):
    monkeypatch.setattr("bot.cards.journey.courses.picture_for", lambda events, card: sketch("hill"))
    await table.do("travel advance")
    replied = table.latest()
    await table.do("travel schedule", at="18:00", timezone="UTC")
    await table.wait(days=1)
    assert "Day 2" in table.latest()
    for seen in (replied, table.latest()):
        assert seen.picture == "hill.png" and seen.files[0].description == "A hill" and seen.buttons


async def test_a_tick_gets_its_picture_where_the_bot_cannot_read_history(table, card, monkeypatch):
    monkeypatch.setattr("bot.cards.journey.courses.picture_for", lambda events, card: sketch("hill"))
    await table.do("travel schedule", at="18:00", timezone="UTC")
    table.env.inject_error("GET", "/channels/*/messages/*", status=403, code=50001, times=99)
    await table.wait(days=1)
    assert "12:00 to 16:00" in table.latest() and table.latest().picture == "hill.png"


async def test_an_answer_that_follows_the_card_that_was_pressed_gets_the_picture(table, card):
    async def slow(interaction, page=None):
        Reply.to(interaction, in_place=True)
        await asyncio.sleep(DEFER_AFTER + 1)
        record = await table.record()
        await table.bot.dispatcher.answer(
            interaction, record, Card("", "A hill", picture=sketch("hill")), private=False
        )

    table.bot.dispatcher.handlers["status"] = controls.status, slow
    await table.player("gm").click(card.message, label="Status")
    await table.wait(seconds=DEFER_AFTER + 2)
    assert (table.now(card).picture, table.latest().picture) == (None, "hill.png")
