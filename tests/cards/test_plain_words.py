"""Cards tell what a table needs, with no shorthand."""

import re

from tests.cards.test_phone_screen import day_on_the_road, roll_each


async def test_a_members_line_of_a_long_push_adds_up_their_rolls_in_details(table):
    await day_on_the_road(table)
    card = await roll_each(table, await table.do("travel push", hours=3))
    details = (await table.whole(await table.press(card, "Details"))).text
    rolls = re.findall(r"(.) Mira rolls .* = (\d+)", details)
    taken = sum(map(int, re.findall(r"Mira rolls .* takes \*\*(\d+)", details)))
    marks = " ".join(f"{mark}\u00a0{total}" for mark, total in rolls)
    assert (
        len(rolls) == 3 and f"**Mira:** {marks}, takes **{taken}**, {60 - taken} left before collapse" in card
    )
    assert "3 Con checks, DC 10, 11 and 12, at a risk of 1d6, 3d6 and 6d6 subdual damage" in card


async def test_harm_shows_what_each_has_left(table):
    await table.party("Mira", "Tam")
    assert "**Mira** takes **5** damage, down to 15 hp" in await table.do(
        "survival damage", amount=5, who="Mira"
    )
    assert "each takes **2** damage, down to 13 and 18 hp" in await table.do(
        "survival damage", amount=2, who="all"
    )


async def test_being_staggered_is_announced(table):
    await table.party("Mira")
    await table.do("survival condition", who="Mira", subdual=8)
    assert "staggered" not in await table.do("survival damage", amount=11, who="Mira")
    assert "down to 8 hp, is staggered" in await table.do("survival damage", amount=1, who="Mira")


async def test_several_days_each_have_a_line_with_their_weather(table):
    await table.party("Mira")
    await table.do("weather set", day="2", sky="rain", temperature=50)
    await table.do("travel route", legs="road 60")
    card = await table.do("travel advance", until="arrival")
    days = re.findall(r"^\*\*Day (\d)\*\* · (\d+) miles · (.*)", card.text, re.MULTILINE)
    assert [day[:2] for day in days] == [("1", "24"), ("2", "24"), ("3", "12")] and days[1][
        2
    ] == "50 °F, rain"


async def test_a_long_camp_has_each_days_own_weather(table):
    await table.party("Mira")
    await table.do("weather set", day="3", sky="rain", temperature=50)
    card = await table.do("travel camp", hours=96)
    assert "**Day 3** · no travel · 50 °F, rain" in card and card.text.count("rain") == 1


async def test_water_to_be_found_is_a_range_in_the_partys_units(table):
    await table.party("Mira", units="metric")
    await table.do("travel terrain", terrain="desert")
    assert "3.8 to 15.1 L of water" in await table.do("survival forage", method="water", by="Mira")


async def test_resuming_says_so_even_if_the_march_then_goes_on(table):
    await table.party("Mira")
    await table.do("travel route", legs="plains 2 to Inn, plains 40")
    await table.do("travel schedule", at="18:00", timezone="UTC")
    await table.wait(days=1)
    card = await table.press(table.latest(), "Resume")
    assert "The schedule is running again." in card and "to 12:00" in card


async def test_no_card_after_downtime_promises_a_tick_that_is_past(table):
    await table.party("Mira")
    await table.do("travel schedule", at="18:00", timezone="UTC")
    await table.do("travel hazard", roll=6)
    before = len(table.history())
    await table.restart(down_for=3 * 86_400)
    await table.wait(seconds=5)
    deadline, tick = table.history()[before:]
    assert "The next tick is due" in deadline and "<t:" not in deadline
    assert f"Next tick <t:{(await table.record()).next_tick}:R>" in tick
