"""A catch-up tells a returning player what they missed."""

import re

import pytest

from bot.play import visits
from tests.uploads import exported, send


async def gather(table):
    await table.party("Mira", "Tam")
    await table.do("party edit", who="all", hp=90)
    await table.do("survival supplies", food=90)
    async with table.rigged() as record:
        record.party.settings.house = '{"travel": {"hazard_on": 0}}'


async def travel(table, days):
    for _ in range(days):
        await table.settle_checks(await table.do("travel advance", until="camp"))


async def catch_up(table, by="Mira"):
    """Return the text of every page."""
    card = await table.read("travel journal", by=by, view="catch-up")
    assert card.private
    return card.text


def under(text, heading):
    return text.split(f"__{heading}__")[1].split("\u200b")[0]


@pytest.mark.both_databases
async def test_four_days_away_are_told_day_by_day(table):
    await gather(table)
    await table.do("party add", name="Porter", con=14, hp=5)
    await table.do("travel route", legs="road 30 to Tor, road 900")
    await table.do("survival damage", who="Mira", amount=23)
    await table.do("party edit", by="Mira", away=True)
    await travel(table, 3)  # the second stops at Tor
    await table.press(await table.do("survival damage", who="Porter", amount=99), "Porter dies")
    await table.settle_checks(await table.do("travel push", hours=1))
    await travel(table, 1)
    await table.settle_checks(await table.do("travel hazard", roll=4))
    await table.do("survival damage", who="all", amount=11)
    await travel(table, 1)
    await table.do("party edit", by="Mira", away=False)

    text, journey = await catch_up(table), await table.journey()
    assert f"Day 1, 08:00 to day 4, 16:00\nThe party has covered **{journey.miles:g} miles**" in text
    assert f"**Mira** is at {journey.members[0].hp}/90 hp" in text
    assert all(line in text for line in (await table.do("survival supplies")).text.splitlines()[1:3])
    assert "Road · 24 miles" in under(text, "Day 1")
    assert "`10:00` 🏁 The party reaches Tor." in under(text, "Day 2")
    assert "**Porter** dies" in under(text, "Day 2")
    assert re.search(r"`17:00` \*\*Forced march.*\n. Mira rolls \*\*\d+\*\* \+ 2 Con", under(text, "Day 2"))
    assert "Disease-bearing vermin" in under(text, "Day 3")
    assert "\n**Mira** takes **11**" in under(text, "Day 3")  # and not as the result of the roll before it
    assert "Tam" not in text and "takes **23**" not in text
    assert await catch_up(table) == text


@pytest.mark.parametrize("says_so", [True, False])
@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("party edit", {"away": False}),
        ("party edit", {"rolls": "never"}),
        ("party gear", {"add": "desert gear"}),
        ("survival forage", {"method": "gather", "die": 20}),
    ],
)
async def test_acting_on_return_does_not_hide_what_was_missed(table, says_so, command, options):
    await gather(table)
    if says_so:
        await table.do("party edit", by="Mira", away=True)
    await travel(table, 1)
    await table.do("survival damage", who="Mira", amount=7)
    await travel(table, 3)
    await table.do("party edit", by="Mira", away=False)
    assert not (await table.do(command, by="Mira", **options)).private
    await table.settle_checks(await table.do("travel advance"))
    assert "takes **7**" in await catch_up(table)


async def test_a_roll_on_return_that_sets_days_going_does_not_hide_what_was_missed(table):
    await gather(table)
    await travel(table, 1)
    await table.do("survival damage", who="Mira", amount=7)
    await travel(table, 3)
    await table.do("survival supplies", water=50)
    await table.do("party edit", who="all", hp=900)
    await table.do("travel terrain", terrain="desert")
    await table.do("weather set", temperature=95, days=1)
    await table.do("travel camp", hours=60, shelter="open")
    returned = (await table.journey()).now
    assert not (await table.do("check", by="Mira")).private
    await table.do("party edit", who="all", rolls="never")
    await table.settle_checks(None)
    assert (await table.journey()).now > returned + 86_400
    assert "takes **7**" in await catch_up(table)


async def test_nothing_that_is_done_while_away_ends_the_absence(table):
    await gather(table)
    await table.do("party edit", by="Mira", away=True)
    await travel(table, 1)
    await table.do("survival damage", who="Mira", amount=7)
    await table.do("party edit", by="Mira", away=True, stand_in=table.player("Tam"))
    assert not (await table.do("survival forage", by="Mira", method="gather", die=20)).private
    await table.do("travel push", hours=1)
    assert not (await table.do("check", by="Tam")).private
    await table.do("party edit", by="Mira", away=False)
    await travel(table, 3)
    text = await catch_up(table)
    assert "takes **7**" in text and "Forced march" in text


async def test_an_absence_that_the_gm_marked_begins_when_the_player_fell_silent(table):
    await gather(table)
    await travel(table, 1)
    await table.do("survival damage", who="Mira", amount=7)
    await table.do("party edit", who="Mira", away=True)
    await travel(table, 2)
    assert "takes **7**" in await catch_up(table)


async def test_what_a_player_was_here_for_is_not_told_again(table):
    await gather(table)
    await travel(table, 1)
    await table.do("survival damage", who="Mira", amount=7)
    await table.do("travel push", hours=1)
    await table.do("check", by="Mira")
    await table.settle_checks(None)
    await travel(table, 2)
    await table.do("survival damage", who="Mira", amount=8)
    text = await catch_up(table)
    assert "takes **8**" in text and "takes **7**" not in text and "Day 1, 17:00 to day 3, 16:00" in text


async def test_what_was_undone_or_dismissed_is_not_told(table):
    await gather(table)
    await travel(table, 1)
    await table.do("survival damage", who="Mira", amount=7)
    await table.do("travel undo")
    card = await table.do("travel hazard", roll=4)
    await table.do("check", by="Mira")
    await table.do("party join", by="Oskar", name="Oskar", con=10, hp=10)
    assert "dismisses" in await table.press(card, "Dismiss")
    text = await catch_up(table)
    assert "**Oskar** joins" in text
    assert not re.search("takes|vermin|hazard|Undone", text), text


async def test_the_story_of_a_party_that_an_import_replaced_is_not_told(table, worker_in_process):
    await gather(table)
    saved = await exported(table, "party")
    await travel(table, 2)
    await table.do("survival damage", who="Mira", amount=7)
    card = await send(table, "party.json", saved)
    await table.press(card, card.buttons[0])
    await travel(table, 1)
    text = await catch_up(table)
    assert "is imported" in text and "takes" not in text and "__Day 2" not in text


async def test_a_long_absence_is_summed_up_with_the_latest_days_in_full(table):
    await gather(table)
    await table.do("party add", name="Porter", con=14, hp=5)
    await table.do("travel route", legs="road 24 to Tor, road 900")
    await table.do("party edit", by="Mira", away=True)
    await table.press(await table.do("survival damage", who="Porter", amount=99), "Porter dies")
    await table.settle_checks(await table.do("travel hazard", roll=20))
    for day in range(1, 12):
        await travel(table, 1)
        await table.do("survival damage", who="Mira", amount=day)
    text = await catch_up(table)
    short = under(text, "Days 1 to 4, in short")
    assert "Day 1: **Porter** dies\nDay 1: 🏁 The party reaches Tor." in short
    assert "Favourable conditions" in short and "**Mira** took 10 damage" in short
    assert all(f"takes **{day}**" in under(text, f"Day {day}") for day in range(5, 12))


async def test_quiet_days_share_a_line(table):
    await gather(table)
    await table.do("party edit", by="Mira", away=True)
    await travel(table, 3)
    assert re.findall("__.*", await catch_up(table)) == ["__Days 1 to 3__ · Plains · 72 miles"]


async def test_a_catch_up_says_when_it_does_not_reach_back_far_enough(table, monkeypatch):
    await gather(table)
    await travel(table, 5)
    assert "what came before" not in await catch_up(table)
    monkeypatch.setattr(visits, "REACH", 2)
    text = await catch_up(table)
    assert "what came before" in text and "Day 3, 16:00 to day 5, 16:00" in text


async def test_someone_with_no_character_is_told_the_partys_story(table):
    await gather(table)
    await table.do("travel route", legs="road 6 to Tor")
    await travel(table, 1)
    assert "🏁 The party reaches Tor" in await catch_up(table, by="Visitor")


async def test_an_open_check_is_pointed_out_to_its_player_alone(table):
    await gather(table)
    await table.do("travel push", hours=9)
    await table.do("check", by="Tam")
    assert "You have a check" in await catch_up(table)
    assert "You have a check" not in await catch_up(table, by="Tam")
