"""With the most members, the longest names and the longest house rules, Discord takes every card and form."""

import pytest

from bot.rules.bounds import MOST_MEMBERS
from bot.rules.words import LONGEST_NAME

LONGEST_ID = 40


def name(start):
    """Return a longest name, of marks that double when they are escaped."""
    return f"{start}".ljust(LONGEST_NAME - 1, "*") + "x"


def id(start):
    return f"{start}".ljust(LONGEST_ID, "x")


def rows(table, count, body):
    return "".join(
        f'[{table}.{id(f"{table}{n}")}]\nname = "{name(f"{table}{n}")}"\n{body}\n' for n in range(count)
    )


HOUSE = (
    rows("terrains", 30, "speed = 0.8\nsurvival = -5\nwater = false")
    + rows("gear", 30, "water = 0.5")
    + rows("spells", 30, "level = 1\nfood = 1")
    + "".join(f'[{id(f"set{n}")}]\nbased_on = "gritty"\nsummary = "{name(n)}"\n' for n in range(8))
)
NAMES = [name(number) for number in range(MOST_MEMBERS - 1)]
LOOKS = [
    "party status", "party settings", "party watch", "party vehicle", "survival supplies", "survival spells",
    "travel route", "travel journal", "weather now", "weather forecast", "encounter roll", "encounter table",
    "rules", "privacy",
]  # fmt: skip


@pytest.fixture
async def crowd(table, worker_in_process):
    await table.do("party create", name=name("party"))
    await table.do("party join", name=name("gm"), con=10, hp=2)
    roster = "name,con,hp\n" + "".join(f"{each},10,2\n" for each in NAMES)
    await table.press(await table.do("party import", file=("house.toml", HOUSE.encode())), "Apply")
    await table.press(await table.do("party import", file=("roster.csv", roster.encode())), "Import")
    await table.do("party watch", order=", ".join(" and ".join(NAMES[at : at + 7]) for at in range(0, 56, 7)))
    await table.do("travel route", legs=", ".join(f"{id(f'terrains{n}')} 1" for n in range(30)))
    assert len((await table.journey()).members) == MOST_MEMBERS
    return table


async def test_every_look_and_every_suggestion_fits(crowd):
    for command in LOOKS:
        seen = await crowd.do(command)
        assert getattr(seen, "modal", None) or "went wrong" not in seen, command
    await crowd.do("survival forage", method="hunt", who="all")
    await crowd.press(await crowd.do("party status"), "Outfit")
    panel = await crowd.do("party settings")
    for label in [label for menu in panel.menus for label in panel.options(menu)]:
        await crowd.choose(await crowd.do("party settings"), label)
    for command, option in (("party edit", "who"), ("party gear", "add"), ("survival cast", "spell")):
        assert len(await crowd.gm.autocomplete(crowd.channel, command, option, "")) == 25


async def test_the_cards_of_a_march_that_drops_everyone_fit(crowd):
    card = await crowd.do("travel advance", hours=8)
    await crowd.press(card, "I rolled my own")
    await crowd.press(await crowd.settle_checks(card), "Details")
    card = await crowd.do("survival fall", feet=500, who="all")
    assert "At death's door" in card
    await crowd.press(card, "They all die")
    await crowd.do("travel journal", view="catch-up")
    await crowd.do("travel journal")
