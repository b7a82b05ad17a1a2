import re

import pytest

from bot.demo.camera import PHONE_SCREEN
from bot.odds import study, trial
from bot.odds.changes import GearForAll, NewSetting, order_for
from bot.rules.clock import HOUR, START
from bot.rules.orders.settings import Configure
from bot.workers import Worker
from cogs import odds
from tests.cogs.on_a_map import party_on
from tests.rules.explorers import cells_of, paint
from tests.stored import erase
from tests.tabletop import pages_of, see


@pytest.fixture(autouse=True)
def quick_odds(table, worker_in_process, monkeypatch):
    """Do the worker's jobs in this process, and fewer of them. The real worker has tests of its own."""
    table.bot.service.workers.pictures = Worker()
    monkeypatch.setattr(study, "RUNS", 60)


def headline(card):
    return re.search(r"on their feet: \*\*(.+?)\*\*", card.text)[1]


async def details(table, by="gm", **options):
    return await details_of(table, await table.do("travel odds", by=by, **options), by)


async def details_of(table, card, by="gm"):
    return await table.whole(await table.press(card, "Details", by=by), by)


async def obey(table, command, by="gm"):
    group, name, options = command.replace("`", "").split(" ", 2)
    typed = re.findall(r"(\w+):(.+?)(?= \w+:|$)", options)
    values = {key: int(value) if value.isdigit() else value for key, value in typed}
    return await table.do(f"{group} {name}", by=by, **values)


async def test_the_odds_are_public_honest_and_change_nothing(table):
    await table.party("Mira", "Tam")
    await table.do("travel route", legs="road 20")
    before = await table.document()
    card = await table.do("travel odds", by="Mira")
    assert not card.private and await table.document() == before
    assert headline(card) == "over 95%" and "Likely arrival: day 1" in card
    assert "60 runs" in card and "±13 points" in card
    whole = await table.press(card, "Details", by="Tam")
    assert whole.private and "Mira and Tam" in whole and "Encounters are not fought" in whole
    assert not re.search(r"\b(0|100)%", card.text + whole.text) and "⏳" not in card.text + whole.text
    assert card.files[0].description.startswith("Chart of supplies and risk")


async def test_the_odds_do_not_give_away_the_seed_or_the_pins(table):
    await table.party("Mira")
    await table.do("travel route", legs="desert 30")
    first = await table.do("travel odds", by="Mira")
    await table.do("weather set", temperature=140, day="2", days=9)
    async with table.rigged() as record:
        record.party.seed = "another"
    for asker in ("Mira", "gm"):
        assert (await details(table, by=asker)).text == (await details_of(table, first)).text
        again = await table.do("travel odds", by=asker)
        assert (again.text, await again.files[0].read()) == (first.text, await first.files[0].read())


@pytest.mark.parametrize("legs", ["underground 120", "arctic 80"])
async def test_the_command_in_a_piece_of_advice_gives_the_odds_that_it_promised(table, legs):
    await table.party("Mira")
    await table.do("party edit", who="Mira", hp=8)
    await table.do("survival supplies", food=99)
    await table.do("travel route", legs=legs)
    card = await table.do("travel odds")
    for command in re.findall(r": /(.+`)", (await details_of(table, card)).text.split("• ")[1]):
        await obey(table, command)
    promised = re.search(r"on their feet: .* → \*\*(.+?)\*\*", card.text)[1]
    was, promised, now = (
        int(re.search(r"\d+", text)[0])
        for text in (headline(card), promised, headline(await table.do("travel odds")))
    )
    assert now > was + 10 and abs(now - promised) <= 12


async def advised(table, legs, *names):
    await table.party(*names)
    await table.do("travel route", legs=legs)
    return await table.do("travel odds")


@pytest.mark.parametrize("legs", ["arctic 80", "desert 120", "underground 120"])
async def test_following_the_advice_does_what_its_commands_do_as_one_step_of_undo(table, legs):
    card = await advised(table, legs, "Mira", "Tam")
    before = (await table.record()).party
    commands = re.findall(r": /(.+`)", (await details_of(table, card)).text.split("• ")[1])
    await table.press(card, "Follow advice")
    followed = (await table.record()).party
    assert followed.journey != before.journey

    assert "follow the advice" in await table.do("travel undo")
    assert await table.journey() == before.journey
    async with table.rigged() as record:
        record.party = before
    for command in commands:
        await obey(table, command)
    typed = (await table.record()).party
    assert (typed.journey, typed.settings) == (followed.journey, followed.settings)


def test_advice_of_settings_alone_is_no_step_of_undo():
    tents, night = NewSetting("tents", True), NewSetting("set_out", 20)
    assert order_for([tents, night]) == Configure({"tents": True, "set_out": 20})
    assert order_for([tents, GearForAll("desert-gear")]).undo_kind == "order"


async def test_only_a_gm_follows_the_advice_and_only_once(table):
    card = await advised(table, "desert 120", "Mira", "Tam")
    before = await table.document()
    assert "Only a GM" in await table.press(card, "Follow advice", by="Mira")
    assert await table.document() == before
    assert "may no longer hold" in await table.double_click(card, "Follow advice")
    assert "follow the advice" in await table.do("travel undo")
    assert "set the route" in await table.do("travel undo")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("travel camp", {"hours": 2}),
        ("travel route", {"legs": "road 10"}),
        ("survival supplies", {"water": 500}),
        ("party settings", {"units": "metric"}),
        ("party settings", {"rules": "5e-2024"}),
        ("party join", {"name": "Oskar", "con": 12, "hp": 9}),
        ("weather climate", {"season": "winter"}),
        ("travel schedule", {"at": "18:00", "timezone": "UTC"}),
    ],
)
async def test_advice_is_not_followed_once_the_party_has_changed(table, command, options):
    card = await advised(table, "desert 120", "Mira", "Tam")
    await table.do(command, **options)
    before = await table.document()
    assert "may no longer hold" in await table.press(card, "Follow advice")
    assert await table.document() == before


async def test_advice_outlasts_secrets_and_what_has_no_bearing_on_the_odds(table):
    card = await advised(table, "desert 120", "Mira", "Tam")
    await table.do("weather set", temperature=140, day="3")
    await table.do("party settings", name="Salt", deadline="12h")
    await table.do("party gm", user=table.player("Tam"))
    await table.do("party edit", who="Mira", rolls="never")
    assert "Water:" in await table.press(card, "Follow advice")


async def test_advice_does_not_pour_away_the_water_that_its_animals_bring(table):
    card = await table.press(await advised(table, "desert 60", "Mira", "Tam"), "Follow advice")
    brought, advised_amount = re.search(r"Water: ([\d.]+) → ([\d.]+)", card.text).groups()
    assert "camel" in card and float(advised_amount) >= float(brought)


async def winter_crossing(table):
    await table.party(edition="5e")
    for name, con, hp in (("Bran", 14, 28), ("Mira", 14, 24), ("Tam", 12, 18), ("Vanya", 10, 14)):
        await table.do("party join", by=name, name=name, con=con, hp=hp)
    await table.do("weather climate", season="winter")
    await table.do("travel route", legs="hills 36, mountains 36")


async def test_the_card_gives_the_price_of_pressing_on_and_puts_the_real_cure_first(table, monkeypatch):
    monkeypatch.setattr(study, "RUNS", 250)
    await winter_crossing(table)
    card = await details(table, by="Mira")
    assert "Assumes a GM advances until arrival and always goes on, with resting and sheltering" in card
    assert int(re.search(r"Someone dies: \D*(\d+)%", card.text)[1]) < 5
    assert 10 < int(re.search(r"Pressing on regardless.*someone dies (\d+)%", card.text)[1]) < 22
    first = card.text.split("• ")[1].splitlines()
    assert first[0] == "**Cold-weather gear for all**" and card.text.count("old-weather gear") == 1
    assert first[1].startswith(f"Everyone arrives on their feet: {headline(card)} → ")


async def test_pressing_on_is_not_mentioned_where_it_changes_nothing(table):
    await table.party("Mira")
    card = await details(table, route="road 20")
    assert "Assumes" in card and "Pressing on" not in card


async def test_a_player_can_use_just_the_commands_that_the_card_offers_to_players(table):
    await table.party("Mira")
    await table.do("party edit", who="Mira", hp=8)
    await table.do("survival supplies", food=1)
    await table.do("travel route", legs="arctic 80")
    card = await details(table, by="Mira")
    offers = re.findall(r"^(.*: )/(.+`)", card.text, re.MULTILINE)
    assert {who for who, _ in offers} == {"A GM: ", "Each player, or a GM for all: "}
    for who, command in offers:
        assert ("Only a GM" in await obey(table, command, by="Mira")) == (who == "A GM: ")


async def test_the_odds_follow_a_schedule_only_while_it_runs(table):
    await table.party("Mira")
    await table.do("party settings", push_hours=2)
    await table.do("travel route", legs="road 28")
    await table.do("travel schedule", at="6pm", timezone="Berlin")
    card = await details(table)
    assert "scheduled ticks of 4 h" in card and "2 h of forced march" in card and "arrival: day 1" in card
    await table.do("travel schedule", step="day")
    assert "scheduled ticks of a day" in await details(table)
    await table.do("travel pause")
    card = await details(table)
    assert "until arrival" in card and "forced march a day" not in card and "arrival: day 2" in card


async def test_the_card_says_who_may_be_left_behind(table):
    await table.party()
    await table.do("party add", name="Pip", con=14, hp=60, race="halfling", kind="character")
    await table.do("party add", name="Horse", con=14, hp=10, kind="mount", count=2)
    await table.do("travel route", legs="underground 60")
    await table.do("survival supplies", food=300, water=3)
    card = await details(table)
    assert int(re.search(r"Someone is left behind: \D*(\d+)%", card.text)[1]) > 70
    assert re.search(r"^Horse.*left behind", card.text, re.MULTILINE) and "not counted as dead" in card
    assert not re.search(r"^Pip.*left behind", card.text, re.MULTILINE)


async def test_an_arrival_that_few_live_to_see_is_not_called_likely(table):
    await table.party("Mira")
    await table.do("survival supplies", water=0.4)
    card = await table.do("travel odds", route="underground 36")
    assert "Arrival, if at all: day" in card and "Likely arrival" not in card
    assert "Water runs out: over 95%, about day 1 at 17:36" in card


async def test_a_typed_route_is_compared_with_the_partys_own(table):
    await table.party("Mira")
    await table.do("travel route", legs="desert 90")
    card = await table.do("travel odds", by="Mira", route="road 100 to **x**")
    assert "The other route is safer" in card and r"to \*\*x\*\*" in card
    assert (await table.journey()).route.miles == 90


async def test_a_party_with_no_route_can_try_one_out(table):
    await table.party("Mira")
    assert "Likely arrival: day 2" in await table.do("travel odds", route="road 36")
    assert (await table.journey()).route is None


async def test_only_a_gm_commits_to_a_push_and_only_once(table):
    await table.party("Mira")
    card = await table.do("travel odds", by="Mira", push=3)
    assert "Likely gain: 9 miles" in card and (await table.journey()).now == START
    assert "Only a GM" in await table.press(card, "Push on 3 h", by="Mira")
    assert "out of date" in await table.double_click(card, "Push on 3 h")
    assert (await table.journey()).now == START + 3 * HOUR


async def test_the_card_says_what_it_assumes_of_a_scene(table):
    await table.party("Mira")
    await table.do("survival drown", who="Mira")
    assert "rescued at once" in await table.do("travel odds", push=1)


async def test_every_one_of_a_hundred_members_can_be_read(table):
    await table.party()
    await table.do("party add", name="*" * 50, con=10, hp=9, count=100)
    card = await table.do("travel odds", push=9)
    assert "and 94 more" in card
    first = await table.press(card, "Every member", by="Mira")
    pages = [first, *map(see, table.result.followups)]
    assert all(page.private for page in pages)
    text = "\n".join(re.sub(r"^.*\n", "", page.text) for page in pages)
    ranges = re.findall(r"\\\*\s+(\d+)(?:–(\d+))?", text)
    assert sorted(n for first, last in ranges for n in range(int(first), int(last or first) + 1)) == list(
        range(1, 101)
    )


async def test_slow_work_shows_progress_and_then_the_odds_in_the_same_message(table, monkeypatch):
    monkeypatch.setattr(odds, "PROGRESS_EVERY", 0)
    await table.party("Mira")
    posts = len(table.history())
    card = await table.do("travel odds", push=1)
    assert "60 journeys played so far" in str(table.env.http_requests)
    assert "Likely gain" in card and len(table.history()) == posts + 1


async def test_a_question_that_has_no_answer_is_refused(table):
    await table.refused("travel odds", "no party")
    await table.party()
    await table.refused("travel odds", "no living members")
    await table.do("party add", name="Mira", con=10, hp=9)
    await table.refused("travel odds", "need a route")
    await table.refused("travel odds", "need a route", route="clear")
    await table.refused("travel odds", "Did you mean desert", route="dezzert 9")
    await table.refused("travel odds", "not both", route="road 9", push=1)
    await table.do("survival damage", who="Mira", amount=9)
    await table.refused("travel odds", "Nobody is on their feet", push=1)


async def test_a_journey_that_is_too_much_work_is_refused_with_what_to_ask_instead(table, monkeypatch):
    monkeypatch.setattr(trial, "JOURNEY_WORK", 300)
    await table.party("Mira")
    await table.refused("travel odds", "Ask about its first legs", route="road 900")
    assert "Likely arrival" in await table.do("travel odds", route="road 9")


async def test_a_full_queue_means_a_polite_private_refusal(table):
    await table.party("Mira")
    table.bot.service.workers.odds = Worker(places=0)
    await table.refused("travel odds", "try again in a minute", push=1)


async def test_first_figures_say_that_they_are_and_give_their_own_margin(table, monkeypatch):
    monkeypatch.setattr(study, "FIRST_RUNS", 20)
    await table.party("Mira")
    card = await table.do("travel odds", route="road 20")
    assert "20 runs so far, ±21 points" in str(table.env.http_requests)
    assert "60 runs" in card and "so far" not in card and "⏳" not in card


@pytest.mark.parametrize(
    ("rules", "legs", "typed", "how"),
    [
        ("gritty", "arctic 60", True, "/party gear"),
        ("5e-2024", "desert 120", True, "**Details** says how"),
        ("5e-2024", "desert 120", False, "Follow advice"),
        ("gritty", "road 24, desert 90 to Qasr Well, hills 30", False, "Follow advice"),
    ],
)
async def test_the_card_fits_a_phone_with_its_best_advice_and_its_chart(table, rules, legs, typed, how):
    await table.party("Bran", "Kara", "Mira", "Oskar", "Tam", "Vanya", rules=rules)
    if not typed:
        await table.do("travel route", legs=legs)
    card = await table.do("travel odds", **({"route": legs} if typed else {}))
    assert ("Follow advice" in card.buttons) is not typed
    assert "What would help most" in card and card.picture
    assert (how in card or how in card.buttons) and await table.photograph(of=card) <= PHONE_SCREEN
    async for page in pages_of(table, await table.press(card, "Details")):
        assert await table.photograph(of=page) <= PHONE_SCREEN
    assert "/party " in await table.press(card, "Details")
    assert "Advance" in (await table.press(card, "Status")).buttons


async def test_the_card_is_whole_before_details_is_and_is_not_edited_for_nothing(table, monkeypatch):
    cards_by_then, regardless = [], study.Study.regardless

    async def watched(self):
        cards_by_then.append((table.latest(), len(table.env.http_requests)))
        return await regardless(self)

    monkeypatch.setattr(study.Study, "regardless", watched)
    await table.party("Mira")
    card = await table.do("travel odds", route="arctic 60")
    [(early, requests)] = cards_by_then
    assert "What would help most" in early and early.picture
    assert (early.text, requests) == (card.text, len(table.env.http_requests))


async def test_details_are_of_the_cards_own_journeys_for_a_day(table):
    await table.party("Mira")
    card = await table.do("travel odds", route="road 20")
    await table.do("party add", name="Porter", con=10, hp=9)
    whole = await table.press(card, "Details", by="Mira")
    assert "Mira" in whole and "Porter" not in whole and "odds are from" not in whole
    await table.do("travel camp", hours=2)
    assert "These odds are from day 1 at 08:00" in await table.press(card, "Details")
    await table.wait(hours=25)
    assert "Ask /travel odds again" in await table.press(card, "Details")


async def test_on_a_map_the_other_route_can_be_a_hex_or_a_known_place(table):
    cells = paint(cells_of("plains"), "0604", name="Tor", revealed=True)
    await party_on(table, paint(cells, "0101", name="Lair"))
    before = await table.document()
    assert "Likely arrival: day 1" in await table.do("travel odds", by="Mira", route="tor")
    assert await table.document() == before
    await table.refused("travel odds", "knows no place called", by="Mira", route="Lair")
    await table.refused("travel odds", "off the map", by="Mira", route="4040")
    await table.do("travel go", to="Tor")
    for typed, miles in (("0610", 24), ("S 3", 18), ("road 9", 9)):
        assert f"**The other route**, {miles} miles" in await table.do("travel odds", by="Mira", route=typed)


async def test_erasing_a_player_erases_the_details_that_name_their_character(table):
    await table.party("Mira", "Tam")
    await table.do("travel route", legs="road 24")
    await table.do("travel odds")
    card = table.answer()
    assert "Mira" in await table.press(card, "Details")
    await erase(table, "Mira")
    assert "Mira" not in await table.press(card, "Details")
