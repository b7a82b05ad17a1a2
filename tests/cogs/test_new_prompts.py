"""A new kind of prompt takes one class and one renderer."""

from dataclasses import dataclass

from bot.cards.journey.prompts import Asking, choice_button, render
from bot.rules.prompts import Ruling
from bot.rules.state import WHOLE
from bot.rules.travel import hazards


@dataclass(slots=True, kw_only=True)
class TollRuling(Ruling):
    tag, choices, unattended = "toll", ("pay", "refuse"), "pay"

    def settle(self, ctx, choice):
        if choice == "pay":
            ctx.journey.food.amount -= 3 * WHOLE


@render.register
def _toll(first: TollRuling, record, open_card):
    buttons = [
        choice_button(choice.title(), record, open_card, first, choice, "primary") for choice in first.choices
    ]
    return Asking(["A troll wants a toll."], buttons)


def meet_a_troll(ctx):
    ctx.journey.roll_due = False
    if not ctx.calm:
        ctx.ask(TollRuling())


async def test_it_stops_the_clock_survives_a_restart_and_is_answered_by_the_gm_alone(table, monkeypatch):
    monkeypatch.setattr(hazards, "roll_environment", meet_a_troll)
    await table.party("Mira")
    card = await table.do("travel advance")
    assert "A troll wants a toll." in card and card.buttons == ["Pay", "Refuse"]
    await table.refused("travel camp", "must first answer")

    await table.restart()
    assert "A troll wants a toll." in await table.do("party status")
    assert "Only a GM" in await table.press(card, "Pay", by="Mira")
    assert "08:00 to 12:00" in await table.press(card, "Pay")
    assert (await table.journey()).food.amount < 4 * WHOLE


async def test_a_tick_takes_its_unattended_choice(table, monkeypatch):
    monkeypatch.setattr(hazards, "roll_environment", meet_a_troll)
    await table.party("Mira")
    await table.do("travel schedule", at="every 6h", timezone="UTC")
    await table.wait(hours=6, seconds=1)
    journey = await table.journey()
    assert not journey.prompts and journey.food.amount < 4 * WHOLE
