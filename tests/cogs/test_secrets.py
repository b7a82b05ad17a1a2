"""Changing only what is secret changes nothing that a player can see."""

import random
import re

import pytest

from bot.rules.context.weather import outlook, weather_on
from bot.rules.dice import KeyedDice
from bot.rules.state import Front
from bot.workers import Worker

TERRAINS = ["desert", "forest", "arctic", "mountains", "road", "swamp"]
VIEWS = [
    ("party status", {}),
    ("party settings", {}),
    ("party export", {}),
    ("party export", {"what": "party"}),
    ("party export", {"what": "rules"}),
    ("survival supplies", {}),
    ("survival forage", {"method": "hunt"}),
    ("travel route", {}),
    ("travel schedule", {}),
    ("travel odds", {}),
    ("travel odds", {"push": 3}),
    ("weather now", {}),
    ("weather forecast", {"days": 14}),
    ("rules", {"topic": "weather"}),
    ("party watch", {}),
    ("privacy", {}),
    *(("travel journal", {"view": view}) for view in ("pages", "catch-up", "markdown", "json")),
]
SUGGESTIONS = [
    ("party edit", "who"),
    ("party edit", "mount"),
    ("party gear", "add"),
    ("travel terrain", "terrain"),
    ("encounter table", "show"),
]


async def play(table, luck):
    await table.party("Mira", "Tam", edition=luck.choice(["3e", "5e", "adnd"]))
    await table.do("weather climate", season=luck.choice(["summer", "winter"]))
    await table.do("travel route", legs=", ".join(f"{terrain} 30" for terrain in luck.sample(TERRAINS, 3)))
    for _ in range(luck.randint(0, 3)):
        await table.settle_checks(await table.do("travel advance", until="camp"))
    await table.do("travel hazard", roll=luck.randint(1, 20))


async def change_the_secrets(table, luck):
    await table.do("weather set", day="tomorrow", days=9, sky="blizzard", temperature=luck.randint(-60, 140))
    async with table.rigged() as record:
        party, rules = record.party, record.context().rules
        while True:  # another seed, from which the players make the same guess at tomorrow's temperature
            party.seed = str(luck.random())
            if outlook(party, rules, KeyedDice(party.seed))[0].warmth == party.journey.outlook[0].warmth:
                break
        party.journey.before_hazard.front = Front(9, 99, 99)
        weather, warmth = weather_on(party, rules), party.journey.front.warmth
        while True:  # another front, which brings the same weather today
            party.journey.front = Front(warmth, luck.randrange(100), luck.randrange(100))
            if weather_on(party, rules) == weather:
                break


async def all_that_a_player_sees(table):
    seen = {}
    for command, options in VIEWS:
        await table.do(command, by="Mira", **options)
        cards = [await table.whole(table.answer(), by="Mira")]
        if "Full status" in cards[0].offers:
            await table.press(cards[0], "Full status", by="Mira")
            cards.append(table.answer())
        seen[command, str(options)] = (
            [card.text for card in cards],
            [card.buttons for card in cards],
            [(f.description, await f.read()) for card in cards for f in card.files],
        )
    for command, option in SUGGESTIONS:
        seen[command, option] = await table.player("Mira").autocomplete(table.channel, command, option, "")
    return seen


@pytest.mark.parametrize("seed", range(4))
async def test_no_view_of_a_players_depends_on_a_secret(table, worker_in_process, seed):
    luck = random.Random(seed)
    await play(table, luck)
    table.bot.service.workers.pictures = Worker()
    before, forecast = await all_that_a_player_sees(table), await table.do("weather forecast")
    assert before["travel odds", "{}"][2] and before["party status", "{}"][2]  # they have their pictures

    await change_the_secrets(table, luck)
    assert (await table.do("weather forecast")).text != forecast.text
    assert await all_that_a_player_sees(table) == before


@pytest.mark.parametrize("seed", range(4))
async def test_no_public_card_of_an_order_depends_on_a_secret(table, seed):
    luck = random.Random(seed)
    await play(table, luck)
    before = await table.do("survival supplies", water=1, food=1)
    await table.do("travel undo")

    await change_the_secrets(table, luck)
    after = await table.do("survival supplies", water=1, food=1)
    assert "⚠️" in after and (after.text, after.buttons) == (before.text, before.buttons)


async def test_snow_that_the_gm_set_hides_how_warm_the_day_would_have_been(table):
    await table.party("Mira")
    await table.do("weather set", sky="snow")
    before = (await table.record()).public().party
    async with table.rigged() as record:
        record.party.journey.front = Front(9)
    assert (await table.record()).public().party == before


async def a_scheduled_game(table, seed, secret):
    """Play ticks into encounters. Only the tables, the secret notes and the lookout's success differ."""
    table.channel = table.guild.create_text_channel("road")
    await table.party("Mira", "Tam")
    async with table.rigged() as record:
        record.party.seed = str(seed)
    rows = "\n".join(f"{secret + 1}d6 {'orcs' if secret else 'elves'} of {n}" for n in range(3 + 20 * secret))
    await table.press(await table.do("encounter table", file=(f"t{secret}.txt", rows.encode())), "Add")
    await table.do("party watch", lookout="blind")
    await table.do("encounter checks", chance="100%", times="afternoon, night")
    await table.do("travel route", legs="forest 45")
    await table.do("travel schedule", at="every 1h", timezone="UTC", step="day")
    noticed = []
    for _ in range(3):
        await table.wait(hours=1, seconds=1)
        async with table.rigged() as record:
            for check in record.party.journey.checks:
                if check.challenge.blind:
                    record.party.journey.encounter.stealth = check.target = 1 if secret else 99
        await table.settle_checks(None)
        if encounter := (await table.journey()).encounter:
            noticed.append(len(encounter.noticed))
        await table.do("travel note", by="Tam", text="A secret " * (1 + 9 * secret), secret=True)
        for _ in range(1 + secret):
            await table.do("encounter roll")
        if len(noticed) < 2:
            await table.do("travel resume")
    await table.do("travel pause")
    cards = [(card.text, card.buttons, card.pings) for card in table.history()]
    seen = cards, await all_that_a_player_sees(table)
    await table.press(await table.do("party disband"), "Disband")
    return re.sub(r'<t:\d+|<#\d+|"anchor": \d+', "", repr(seen)), noticed  # real times, and the channel


@pytest.mark.parametrize("seed", range(2))
async def test_no_tick_view_or_odds_depend_on_an_encounter_a_blind_roll_or_a_secret_note(
    table, worker_in_process, seed
):
    plain, unnoticed = await a_scheduled_game(table, seed, secret=0)
    changed, noticed = await a_scheduled_game(table, seed, secret=1)
    assert all(told in plain for told in ("Something stirs", "rolls blind", "Encounters to expect"))
    assert sum(noticed) > sum(unnoticed) and changed == plain
