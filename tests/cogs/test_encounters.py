"""An encounter is the GM's secret: its cards, its buttons, the watches and the preview."""

import re

import pytest

from bot.rules.clock import day_of, time_of

pytestmark = pytest.mark.usefixtures("worker_in_process")

SEE = "Encounter (GM)"


async def add_table(table, rows, name="swamp.txt", **options):
    preview = await table.do("encounter table", file=(name, rows.encode()), **options)
    return await table.press(preview, "Add")


async def a_nights_encounter(table, rows="7 zombies"):
    await table.party("Kara", "Tam", "Bo", "Mira")
    await add_table(table, rows, "beasts.txt")
    await table.do("encounter checks", chance="100%", times="night")
    return await table.do("travel camp")


async def test_players_read_that_something_stirs_and_the_gm_reads_what(table):
    card = await a_nights_encounter(table)
    watch = ["first", "second", "third", "fourth"].index(re.search(r"stirs in the (\w+) watch", card.text)[1])
    assert f"**{['Kara', 'Tam', 'Bo', 'Mira'][watch]}** is awake" in card and "zombie" not in card
    assert card.buttons[:2] == [SEE, "Go on"]
    assert "Only a GM" in await table.press(card, SEE, by="Kara")

    secret = await table.press(card, SEE)
    assert secret.private and secret.buttons == ["Reveal", "Reroll", "Skip"]
    assert all(part in secret for part in ("7 zombies", "Distance: ", "Noticed by", "`!i madd zombie -n 7`"))
    revealed = await table.press(secret, "Reveal")
    assert not revealed.private and "ft away: 7 zombies." in revealed and "Go on" in revealed.buttons
    assert "already been revealed" in await table.press(secret, "Skip")
    assert "08:00" in await table.press(revealed, "Go on")
    assert "is over" in await table.press(secret, "Reroll")


async def test_a_reroll_is_private_and_outdates_the_card_before_it(table):
    card = await a_nights_encounter(table, "\n".join(f"Thing number {n}" for n in range(500)))
    posted, first = len(table.history()), await table.press(card, SEE)
    second = await table.press(first, "Reroll")
    assert second.private and second.text != first.text and len(table.history()) == posted
    assert "out of date" in await table.press(first, "Reveal")
    assert re.search(r"Thing number \d+", second.text)[0] in await table.press(second, "Reveal")


async def test_skipping_goes_on_with_the_order_and_tells_nothing(table):
    secret = await table.press(await a_nights_encounter(table), SEE)
    card = await table.press(secret, "Skip")
    assert "comes to nothing" in card and time_of((await table.journey()).now) == "08:00"
    assert "zombie" not in await table.read("travel journal", by="Kara")
    assert "🔒 Encounter (Beasts" in await table.read("travel journal")


async def test_a_blind_lookout_rolls_and_only_the_gm_learns_if_they_noticed(table):
    await table.party("Kara", "Tam")
    await add_table(table, "A tinker", "odd.txt")
    await table.do("party watch", order="Tam", lookout="blind")
    await table.do("encounter checks", chance="1 in 1", times="night")
    asked = await table.do("travel camp")
    assert "blind" in asked and "DC" not in asked and str(table.player("Tam").id) in asked.pings
    await table.do("check", who="Tam", die=20)
    await table.do("travel undo")
    for die, noticed in ((20, "Tam"), (1, "nobody")):
        await table.do("travel camp")
        assert "Noticed" not in (card := await table.do("check", who="Tam", die=die))
        assert f"Noticed by: **{noticed}**" in await table.press(table.latest(), SEE), card
        await table.do("travel undo")


async def test_a_reroll_sets_the_lookout_against_the_new_creatures_stealth(table):
    await table.party("Kara", "Tam")
    await add_table(table, "A shade (Stealth +40)", "odd.txt")
    await table.do("party watch", order="Tam", lookout="blind")
    await table.do("encounter checks", chance="1 in 1", times="night")
    await table.do("travel camp")
    await add_table(table, "An ogre (Stealth -40)", "odd.txt")
    await table.do("encounter roll")
    await table.do("check", who="Tam", die=10)
    assert "Noticed by: **Tam**" in await table.press(table.latest(), SEE)
    assert "**Perception:** DC 1\n🔒 ✅ Tam" in await table.read("travel journal")
    await add_table(table, "A shade (Stealth +40)", "odd.txt")
    assert "Noticed by: **nobody**" in await table.do("encounter roll")


@pytest.mark.parametrize(
    ("date", "at_five_am", "at_seven_pm"),
    [(None, "Owl", "Hawk"), ("21 June", "Hawk", "Hawk"), ("21 Dec", "Owl", "Owl")],
)
async def test_night_follows_the_calendars_sun(table, date, at_five_am, at_seven_pm):
    await table.party("Kara")
    await add_table(table, "Day,Night\nHawk,Owl", "birds.csv")
    if date:
        await table.do("calendar", kind="Gregorian", date=date)
    await table.do("travel camp", hours=11)
    assert at_seven_pm in await table.do("encounter roll")
    await table.do("travel camp", hours=10)
    assert at_five_am in await table.do("encounter roll")


async def test_a_party_with_no_table_check_or_calendar_sees_only_what_hazards_7_and_19_draw(table):
    await table.party("Kara", "Tam")
    await table.do("travel terrain", terrain="swamp")
    for _ in range(4):
        await table.settle_checks(await table.do("travel advance", until="camp"))
        await table.do("travel camp")
    cards = [*table.history(), await table.do("party status"), await table.read("travel journal")]
    assert not re.search(r"(?i)encounter|stirs|watch|lookout|calendar|sunrise|moon|🔒", repr(cards))
    assert "Day 5" in await table.do("party status")

    drew = []
    for roll in range(1, 21):
        card = await table.do("travel hazard", roll=roll)
        if "stirs" in card or SEE in card.offers:
            drew.append(roll)
        await table.do("travel undo")
    assert drew == [7, 19]


async def test_the_gms_own_roll_shows_nowhere_until_it_is_revealed(table):
    await table.party("Kara")
    await table.do("travel terrain", terrain="swamp")
    status, posted = await table.do("party status", by="Kara"), len(table.history())
    secret = await table.do("encounter roll")
    assert secret.private and "Swamp, " in secret and secret.buttons == ["Reveal", "Reroll"]
    assert len(table.history()) == posted
    after = await table.do("party status", by="Kara")
    assert (after.text, after.buttons) == (status.text, status.buttons)
    assert "ft away" in await table.press(secret, "Reveal")


async def test_watches_are_shown_to_anyone_and_set_by_a_gm(table):
    await table.party("Kara", "Tam", "Bo")
    await table.do("party add", name="Mule", con=13, hp=11)
    assert "**Second watch**, 00:40 to 03:20: Tam" in await table.do("party watch", by="Bo")
    assert "**First watch**, 22:00 to 02:00: Kara and Bo" in await table.do(
        "party watch", order="bo + kara, tam"
    )
    await table.refused("party watch", "Mule is an animal", order="Kara, Mule")
    assert "shared out" in await table.confirm("party watch", order="shared")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("encounter table", {}),
        ("encounter table", {"show": "all"}),
        ("encounter table", {"file": ("a.txt", b"wolves")}),
        ("encounter checks", {"chance": "16+"}),
        ("encounter roll", {}),
        ("encounter preview", {"days": 3}),
        ("party watch", {"order": "Kara"}),
    ],
)
async def test_a_player_is_refused(table, command, options):
    await table.party("Kara")
    await table.refused(command, "Only a GM", by="Kara", **options)


async def test_ten_days_of_play_match_their_preview(table):
    await table.party("Kara", "Tam")
    await table.do("survival supplies", food=500, water=500)
    await table.do("travel route", legs="forest 60, swamp 40, hills 200")
    await add_table(table, "\n".join(f"2d6 of kind {n}" for n in range(50)), "swamp.txt")
    await table.do("encounter checks", chance="1 in 3")
    async with table.rigged() as record:
        record.party.settings.house = '{"travel": {"hazard_on": 3}}'
    before, foreseen, day = await table.document(), [], 0
    lines = (await table.read("encounter preview", days=10)).text.splitlines()
    for line in lines:
        day = int(found[1]) if (found := re.match(r"\*\*Day (\d+)", line)) else day
        if found := re.match(r"`(\d\d:\d\d)` 👁️ (.*)", line):
            foreseen.append((day, found[1], found[2].replace("\\", "")))
    assert await table.document() == before and sum("⚠️" in line for line in lines) > 2

    played = {}
    while (journey := await table.journey()).now < 10 * 86_400 + 8 * 3600:
        if journey.encounter:
            played[day_of(journey.now), time_of(journey.now)] = journey.encounter.drawn.text
        if journey.checks:
            await table.do("check", who="all")
        elif journey.waiting:
            await table.press(table.latest(), "Shelter")
        else:
            await table.do("travel advance")
    assert len(played) >= 8 and list(played) == [each[:2] for each in foreseen]
    assert all(told.startswith(text) for text, (*_, told) in zip(played.values(), foreseen, strict=True))


async def test_a_schedule_holds_for_a_nights_encounter_and_tells_the_gm(table):
    await table.party("Kara", "Tam")
    await table.do("encounter checks", chance="100%", times="night")
    await table.do("travel schedule", at="every 1h", timezone="UTC", step="day")
    await table.wait(hours=2, seconds=1)
    card, stopped = table.latest(), (await table.journey()).now
    assert "Something stirs in the" in card and "schedule waits" in card and str(table.gm.id) in card.pings
    await table.wait(hours=5)
    assert (await table.journey()).now == stopped
    await table.press(await table.press(card, SEE), "Skip")
    skipped = (await table.journey()).now
    await table.wait(hours=1)
    assert stopped < skipped < (await table.journey()).now


async def test_the_odds_say_how_many_to_expect_only_once_checks_are_set(table):
    await table.party("Kara")
    await table.do("travel route", legs="road 20")
    await table.do("travel odds", by="Kara")
    assert "to expect" not in table.answer()
    await table.do("encounter checks", chance="50%", times="morning")
    await table.do("travel odds", by="Kara")
    assert 0.5 <= float(re.search(r"Encounters to expect: ([\d.]+)", table.answer().text)[1]) <= 0.7


async def test_watches_and_times_that_the_gm_typed_are_not_lost_unasked(table):
    await table.party("Mira", "Tam")
    await table.do("party watch", order="Tam, Mira")
    await table.do("encounter checks", chance="16+", times="dawn, dusk")
    await table.refused("party watch", "replaces the order", order="shared")
    await table.refused("encounter checks", "dawn and dusk", chance="off")
    await table.confirm("party watch", order="shared")
    await table.confirm("encounter checks", chance="off")
    party = (await table.record()).party
    assert (party.watches.order, party.encounter_checks) == (None, None)
