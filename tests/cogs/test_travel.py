import pytest

from bot.play.record import UNDO_LEVELS
from tests.moments import when


async def now(table):
    return when((await table.journey()).now)


async def test_the_usual_loop_needs_only_buttons(table):
    await table.party("Mira")
    card = await table.press(await table.do("travel advance"), "Advance")
    card = await table.press(await table.press(card, "Push on"), "Roll", by="Mira")
    card = await table.press(card, "Camp")
    assert await now(table) == "day 2 at 08:00"
    assert (await table.press(card, "Status", by="Mira")).private
    await table.press(card, "Undo")
    assert await now(table) == "day 1 at 17:00"


async def test_a_double_clicked_advance_passes_one_period(table):
    await table.party("Mira")
    card = await table.do("travel advance")
    second = await table.double_click(card, "Advance")
    assert second.private and "out of date" in second
    assert await now(table) == "day 1 at 16:00"


async def test_hustle_terrain_and_camp(table):
    await table.party("Mira")
    assert "New terrain: Hills" in await table.do("travel terrain", terrain="Foothills")
    card = await table.do("travel hustle", hours=2)
    assert "hustle" in card and "**9 miles**" in card and "takes **1** subdual" in card
    assert "10:00 to 15:00 · Hills · camp" in await table.do("travel camp", hours=5, shelter="building")
    await table.refused("travel terrain", "Did you mean swamp", terrain="swomp")


async def test_a_route_shows_progress_and_sums_up_quiet_days(table):
    await table.party("Mira")
    assert "to Qasr Well, which has water · ends on day 3" in await table.do(
        "travel route", legs="road 24, forest 30 to Qasr Well"
    )
    card = await table.do("travel advance")
    assert "▰▱▱▱▱▱▱▱ 12 of 54 miles to Qasr Well" in card
    assert "Forest, 30 miles" in await table.do("travel route", by="Mira")
    card = await table.press(card, "To next stop")
    assert "Day 1, 12:00 to day 3, 13:20 · Road and Forest" in card and "reaches Qasr Well" in card
    await table.refused("travel advance", "nowhere to arrive", until="arrival")
    await table.refused("travel route", "“dezzert 9”", legs="road 5, dezzert 9")


async def test_the_card_says_when_the_water_runs_out_and_how_far_short(table):
    await table.party("Mira")
    card = await table.do("travel route", legs="desert 60 to Qasr Well")
    assert "Water runs out on day 3 at 08:00, 2.3 days short of Qasr Well" in card
    assert "Mira lacks desert gear" in card
    card = await table.do("travel route", legs="road 48, desert 60")
    assert "Dry country ahead (desert) takes 5 days, and water for it lasts 2 days" in card


async def test_a_long_order_stops_before_thirst_does_harm(table):
    await table.party("Mira", terrain="underground")
    await table.do("travel route", legs="cave 500")
    card = await table.do("travel advance", until="arrival")
    assert "Thirst is about to do harm" in card and "Thirst checks are due on day 6 at 23:00 for Mira" in card
    assert await now(table) == "day 6 at 19:00"
    assert "**Thirst:** Con check, DC 10" in await table.press(card, "Go on")


async def test_a_year_long_order_is_worked_out_away_from_the_write_lock(table):
    await table.party(terrain="jungle")
    await table.do("party add", name="Porter", con=14, hp=20, count=100, race="warforged")
    card = await table.do("travel camp", hours=365 * 24, shelter="building")
    assert "day 366" in card and table.bot.service.workers.orders._pool._processes


async def test_undo_restores_the_journey_exactly_and_cannot_fish_for_dice(table):
    await table.party("Mira")
    start = await table.journey()
    first = await table.press(await table.do("travel push", hours=11), "Roll", by="Mira")
    assert "Undone: order a push" in await table.do("travel undo")
    assert await table.journey() == start
    again = await table.press(await table.do("travel push", hours=11), "Roll", by="Mira")
    assert again.text == first.text


async def test_a_button_from_an_undone_order_stays_stale(table):
    await table.party("Mira")
    old = await table.do("travel push", hours=9)
    await table.do("travel undo")
    await table.do("travel push", hours=9)
    assert "out of date" in await table.press(old, "Roll", by="Mira")


async def test_undo_into_a_paused_march_asks_again(table):
    await table.party("Mira")
    await table.press(await table.do("travel push", hours=9), "Details")
    await table.do("survival fall", feet=10, who="Mira")
    await table.do("check", by="Mira")
    card = await table.press(await table.do("travel undo"), "Undo anyway")
    assert "✅ Mira" in await table.press(card, "Roll", by="Mira")


async def test_undo_asks_first_if_later_changes_to_members_would_go(table):
    await table.party("Mira")
    await table.do("travel advance")
    await table.do("party join", by="Tam", name="Tam", con=10, hp=8)
    question = await table.refused("travel undo", "1 later change")
    await table.press(question, "Undo anyway")
    assert [member.name for member in (await table.journey()).members] == ["Mira"]
    assert "out of date" in await table.press(question, "Undo anyway")


async def test_undo_leaves_settings_and_gms_alone(table):
    await table.party("Mira")
    await table.do("travel advance")
    await table.do("party settings", units="metric")
    await table.do("party gm", user=table.player("Mira"))
    await table.do("travel undo", by="Mira")
    party = (await table.record()).party
    assert (party.settings.metric, len(party.gms), await now(table)) == (True, 2, "day 1 at 08:00")


async def test_undo_reaches_back_fifty_orders(table):
    await table.party("Mira")
    for _ in range(UNDO_LEVELS + 20):
        await table.do("travel camp", hours=1)
    for _ in range(UNDO_LEVELS):
        await table.do("travel undo")
    assert await now(table) == "day 2 at 04:00"
    await table.refused("travel undo", "nothing to undo")


async def test_the_journal_pages_back_marks_undos_and_hides_pins_from_players(table):
    await table.party("Mira")
    for _ in range(9):
        await table.do("travel advance")
    await table.do("weather set", day="9", sky="sandstorm")
    await table.do("travel undo")
    assert "sandstorm" in await table.do("travel journal")
    page = await table.do("travel journal", by="Mira")
    assert "advance the party (undone)" in page and "sandstorm" not in page
    whole = await table.whole(page, by="Mira")
    assert "**Mira** joins" in whole and "**Mira** joins" not in page and "sandstorm" not in whole


@pytest.mark.parametrize("view", ["markdown", "json"])
async def test_the_journal_is_a_file_in_which_names_stay_text_and_secrets_stay_out(table, view):
    await table.do("party create")
    await table.do("party join", by="Mira", name="**x**", con=10, hp=8)
    await table.do("weather set", day="9", sky="sandstorm")
    (file,) = (await table.do("travel journal", by="Mira", view=view)).files
    text = (await file.read()).decode()
    assert (r"\*\*x\*\*" if view == "markdown" else '"name": "**x**"') in text
    assert "sandstorm" not in text and (await table.record()).party.seed not in text


async def test_the_journal_is_shown_in_the_partys_present_units(table):
    await table.party("Mira")
    await table.do("travel route", legs="road 10")
    await table.do("survival fall", feet=10, who="Mira")
    await table.do("survival supplies", water=10)
    await table.do("party settings", units="metric")
    page = await table.read("travel journal")
    assert all(text in page for text in ("16.1 km in all", "A fall of 3 m", "→ 37.9 L", "9 m"))
    assert not any(unit in page for unit in (" miles", " ft", " gal", " lb"))


async def test_a_routes_card_names_the_words_that_change_nothing(table):
    await table.party("Mira")
    card = await table.do("travel route", legs="road 24 to Ashford and 18 miles of dense forest")
    assert "2 legs, 42 miles" in card and "These words change nothing: dense." in card
