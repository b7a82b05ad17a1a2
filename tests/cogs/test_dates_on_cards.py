"""With a calendar, every card names days by it, and a month's name stays text."""

import re

import pytest

from bot.odds import study
from bot.workers import Worker

MONTH, ESCAPED = "*Thaw*", r"\*Thaw\*"
NUMBERED = re.compile(r"\bdays? \d", re.IGNORECASE)


@pytest.fixture
async def dated(table):
    table.bot.service.workers.pictures = Worker()
    await table.party("Mira", "Oskar")
    await table.do("calendar", kind=f"Frost 150, {MONTH} 200", date="10 Thaw 3")
    return table


async def test_every_card_of_a_journey_has_dates_in_place_of_numbered_days(dated):
    table = dated
    cards = [await table.do("travel route", legs="plains 60 to Ford, desert 90 to Well")]
    alt = cards[0].files[0].description
    assert "On 10 *Thaw* at 08:00" in alt and not NUMBERED.search(alt)
    cards.append(await table.do("weather set", sky="rain", day="12 thaw", days=2))
    await table.do("weather set", sky="rain", day="100 thaw")
    await table.do("survival cast", by="Mira", spell="goodberry")
    await table.do("encounter checks", chance="1%")
    for command in ("party status", "weather now", "weather forecast", "survival supplies"):
        cards.append(await table.do(command))
    cards.append(await table.do("encounter preview", days=3))
    cards.append(await table.do("travel advance", until="arrival"))
    cards.append(await table.press(cards[-1], "Details"))
    cards.append(await table.read("travel journal"))
    cards.append(await table.read("travel journal", by="Oskar", view="catch-up"))
    texts = [card.text for card in cards]
    texts.append((await (await table.do("travel journal", view="markdown")).files[0].read()).decode())
    texts.append((await table.do("travel undo")).text)
    for text in texts:
        assert ESCAPED in text and "Thaw" not in text.replace(ESCAPED, "") and not NUMBERED.search(text), text


async def test_a_day_of_weather_can_be_given_as_a_date_or_as_its_number(dated):
    for day in ("14 Thaw", "Thaw 15th", "7", "tomorrow"):
        await dated.do("weather set", sky="fog", day=day)
    assert sorted((await dated.record()).party.pins) == [2, 5, 6, 7]
    await dated.refused("weather set", "It is 10", sky="fog", day="9 Thaw 3")
    await dated.refused("weather set", "cannot read", sky="fog", day="9 Brumaire")


async def test_the_odds_and_their_chart_have_dates(dated, worker_in_process, monkeypatch):
    monkeypatch.setattr(study, "RUNS", 20)
    await dated.do("party settings", rules="5e-2024")
    await dated.do("travel route", legs="plains 250")
    for options in ({}, {"push": 2}):
        await dated.do("travel odds", **options)
        card = dated.answer()
        assert (
            ESCAPED in card
            and "Thaw" not in card.text.replace(ESCAPED, "")
            and not NUMBERED.search(card.text)
        )
        assert options or not NUMBERED.search((await dated.press(card, "Details")).text)
        assert options or f"from 10 {MONTH} to" in card.files[0].description
