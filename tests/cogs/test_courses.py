"""Travel on a map, through the cogs: courses, the picture, notes, getting lost, undo and votes."""

import pytest
from sqlalchemy import select

from bot.rules.hexes import Hex
from bot.store.tables import journal
from loopback.audit import ticks_in
from tests.cogs.on_a_map import DIRECTIONS, lead_astray, party_on, place_of
from tests.rules.explorers import cells_of, link, paint

pytestmark = pytest.mark.usefixtures("worker_in_process")


def plains():
    return cells_of("plains", 20, 20)


async def test_a_course_says_what_it_guesses_and_comes_with_the_picture(table):
    await party_on(table, plains())
    card = await table.do("travel go", to="SE 5")
    assert "A course to hex 1109: 5 hexes, 30 miles." in card and "it ends on day 2 at 10:00" in card
    assert "4 hexes of it are unknown, and guessed to be plains." in card
    assert table.answer().picture == "map.png" and DIRECTIONS not in card.menus
    assert "Plains, 24 miles, a guess, to hex 1109" in await table.do("travel route")


async def test_the_travel_card_has_the_picture_only_when_a_hex_was_reached(table):
    await party_on(table, plains(), miles=24)
    await table.do("travel go", to="S 2")
    asked = await table.do("travel advance")
    assert "a blind roll" in asked and table.answer().picture is None
    await table.press(asked, "Roll", by="Mira")
    assert table.latest().picture is None
    card = await table.do("travel advance")
    assert "🗺️ Hex 0607" in card and table.answer().picture == "map.png"
    assert "reached 0607" in await table.read("travel journal")


async def test_a_long_march_tells_its_blind_rolls_in_a_line_and_only_the_last_new_terrain(table):
    await party_on(table, paint(paint(plains(), "0608", "0610", terrain="forest"), "0612", terrain="swamp"))
    await table.do("travel go", to="S 6")
    card = await table.do("travel advance", until="arrival")
    assert "🎲 Mira makes 3 blind rolls for navigation" in card
    assert card.text.count("New terrain") == 1 and "New terrain: Swamp" in card
    assert (await table.press(card, "GM only")).text.count("✅") == 3


async def test_without_a_map_nothing_is_offered_and_the_commands_say_how_to_get_one(table):
    await table.party("Mira")
    card = await table.do("travel advance")
    assert "Map" not in card.offers and DIRECTIONS not in card.menus
    for command, options in (("travel go", {"to": "0101"}), ("map show", {}), ("map move", {"to": "0101"})):
        await table.refused(command, "has no map", **options)
    assert await table.gm.autocomplete(table.channel, "travel go", "to", "") == []


async def test_only_a_gm_sets_a_course_moves_the_party_or_sees_the_secret_map(table):
    await party_on(table, plains())
    for command, options in (("travel go", {"to": "N"}), ("map move", {"to": "0101"})):
        await table.refused(command, "Only a GM", by="Mira", **options)
    await table.refused("map show", "Only a GM", by="Mira", secret=True)
    shown = await table.do("map show", by="Mira")
    assert not shown.private and table.answer().picture == "map.png"
    assert (await table.do("map show", secret=True)).private and table.answer().picture == "map.png"


async def test_only_known_places_are_suggested_nearest_first(table):
    cells = paint(paint(plains(), "0610", name="Far Tor", revealed=True), "0605", name="Near Tor")
    await party_on(table, paint(cells, "0608", name="Old Tor", revealed=True))
    suggested = await table.gm.autocomplete(table.channel, "travel go", "to", "0607, tor")
    assert [choice["name"] for choice in suggested] == ["0607, Old Tor", "0607, Far Tor"]
    assert "Known places: Old Tor (0608) and Far Tor (0610)." in await table.do("map show")


async def test_a_note_reaches_the_gm_by_a_private_button(table):
    await party_on(table, paint(plains(), "0605", name="Tor", note="A *troll*\nand its @everyone"))
    await table.do("travel go", to="N 3")
    card = await table.do("travel advance", until="arrival")
    assert "reaches Tor" in card and "troll" not in card and card.buttons[:2] == ["GM only", "Go on"]
    note = await table.press(card, "GM only")
    assert note.private and "A \\*troll\\*" in note
    assert "Only a GM" in await table.press(card, "GM only", by="Mira")
    assert "troll" not in await table.read("travel journal", by="Mira")


async def test_the_gm_sees_that_the_party_is_lost_and_sets_it_right(table):
    await party_on(table, plains(), start="1010")
    await table.do("travel go", to="N 8")
    await lead_astray(table)
    assert "🗺️ Hex 1006" in await table.do("travel advance", until="camp")
    true = (await table.journey()).exploration.really_at
    secret = await table.do("map show", secret=True)
    assert f"It believes that it is in hex 1006, and is in {true}." in secret
    card = await table.press(secret, "Set the party right")
    assert (
        f"it came to hex {true}, not 1006" in card and not card.private and await place_of(table) == str(true)
    )
    assert "and knows it" in await table.do("map show", secret=True)
    await table.do("travel undo")
    assert await place_of(table) == "1006"


async def test_with_no_course_a_gm_moves_the_party_from_the_menu_and_a_player_votes(table):
    await party_on(table, paint(plains(), "0607", terrain="lake"), "Mira", "Tam")
    card = await table.do("party status")
    assert card.options(DIRECTIONS) == ["North", "Northeast", "Southeast", "Southwest", "Northwest"]
    assert "Only those with a character" in await table.press(
        await table.do("travel camp"), "North", by="Zed"
    )
    card = table.latest()
    await table.press(card, "Northeast", by="Mira")
    await table.press(card, "North", by="Tam")
    vote = await table.press(card, "North", by="Mira")
    assert "Votes: north 2. A GM makes the choice." in vote and await place_of(table) == "0606"
    moved = await table.press(vote, "Southeast")
    assert "🗺️ Hex 0707, with no course" in moved and "Votes" not in moved and DIRECTIONS in moved.menus
    assert "out of date" in await table.press(card, "North", by="Tam")


async def test_the_directions_tell_what_the_party_knows_of_each_and_follow_its_boat(table):
    cells = paint(paint(plains(), "0607", terrain="lake"), "0605", terrain="forest", name="Tor")
    await party_on(table, link(cells, [Hex(6, 6), Hex(7, 6)]))

    def hints(card):
        return {option.label: option.description for option in card.menus[DIRECTIONS].options}

    known = hints(await table.do("party status"))
    assert (known["North"], known["Northeast"]) == ("Forest, to hex 0605", "Plains road, to hex 0706")
    await table.do("map hex", at="0605", reveal=True)
    await table.do("party vehicle", add="canoe")
    known = hints(await table.do("party status"))
    assert (known["North"], known["South"]) == ("Forest, to Tor in hex 0605", "Lake, to hex 0607")


async def test_a_vote_for_a_way_that_has_closed_since_its_card_is_refused(table):
    await party_on(table, plains())
    card = await table.do("party status")
    await table.do("map hex", at="0607", terrain="lake")
    assert "takes a boat" in await table.press(card, "South", by="Mira")


async def scheduled(table, cells=None, step="day"):
    await party_on(table, cells or plains(), "Mira", "Tam", "Oskar", start="1010")
    await table.do("travel schedule", at="18:00", timezone="UTC", step=step)
    await table.wait(hours=18, seconds=1)
    return table.latest()


async def test_a_schedule_asks_once_for_votes_and_holds_until_there_is_one(table):
    card = await scheduled(table)
    assert "nobody has voted" in card and table.player("Tam").mention in card.pings
    await table.wait(days=2)
    assert table.latest().message.id == card.message.id and not (await table.journey()).begun
    assert "The next tick follows the vote." in await table.press(card, "South", by="Tam")
    await table.wait(days=1)
    card = table.latest()
    assert "The party goes south, on one vote." in card and await place_of(table) == "1014"
    assert (
        card.picture == "map.png" and DIRECTIONS in card.menus and table.player("Mira").mention in card.pings
    )


async def test_a_march_that_ends_at_a_deadline_leaves_a_day_for_the_next_vote(table):
    await table.press(await scheduled(table), "North", by="Mira")
    async with table.rigged() as record:
        record.party.seed = "wm1"  # a hazard calls for a save at noon on the second day
    await table.wait(days=1)
    await table.press(table.latest(), "South", by="Mira")
    await table.wait(days=1)
    assert (await table.journey()).checks
    await table.wait(days=1)
    card = table.latest()
    assert "rolled automatically" in card and DIRECTIONS in card.menus
    assert table.gm.mention not in card.pings
    async with table.bot.store.read() as connection:
        assert sum(map(ticks_in, await connection.execute(select(journal)))) == 4  # one on each day


async def test_a_deadline_that_stands_for_a_tick_is_one_tick_though_it_has_two_cards(table):
    await table.press(await scheduled(table), "North", by="Mira")
    async with table.rigged() as record:
        record.party.seed = "wm1"  # as above
    await table.wait(days=1)
    await table.press(table.latest(), "South", by="Mira")
    await table.wait(days=1)
    await table.do("encounter checks", chance="6 in 6", times="afternoon")
    await table.wait(days=1)
    answered, stopped = table.history()[-2:]
    assert "rolled automatically" in answered and table.gm.mention in stopped.pings
    async with table.bot.store.read() as connection:
        assert sum(map(ticks_in, await connection.execute(select(journal)))) == 4  # one on each day


async def test_players_are_called_to_vote_when_a_gm_ends_a_hold_and_can_vote_from_the_map(table):
    card = await scheduled(table, paint(plains(), "1009", name="Tor"))
    await table.press(card, "North", by="Mira")
    await table.wait(days=1)
    assert table.latest().pings == table.gm.mention
    assert table.player("Tam").mention in (await table.press(table.latest(), "Resume")).pings
    assert not (await table.do("survival supplies", food=50)).pings
    assert "Votes: south 1" in await table.press(await table.do("map show", "Tam"), "South", by="Tam")


async def test_votes_carry_a_party_from_tick_to_tick_with_no_gm(table):
    await scheduled(table, step="period")
    for direction, place in (("North", "1008"), ("Southeast", "1209"), ("Southeast", "1410")):
        await table.press(table.latest(), direction, by="Mira")
        await table.wait(days=1)
        assert await place_of(table) == place


async def test_the_first_vote_cast_breaks_a_tie_and_that_of_a_player_who_left_does_not_count(table):
    card = await scheduled(table)
    for name, direction in (("Oskar", "North"), ("Tam", "South"), ("Mira", "North")):
        await table.press(card, direction, by=name)
    await table.confirm("party remove", by="Oskar")
    await table.wait(days=1)
    assert "goes south, with 1 of 2 votes. In a tie, the first vote cast decides." in table.latest()


async def test_a_voted_way_ends_at_the_shore_and_a_named_place_holds_the_schedule(table):
    card = await scheduled(table, paint(paint(plains(), "1013", terrain="ocean"), "1112", name="Tor"))
    await table.press(card, "South", by="Mira")
    await table.wait(days=1)
    assert "Ocean blocks the way at hex 1013" in table.latest() and await place_of(table) == "1012"
    await table.press(table.latest(), "Northeast", by="Mira")
    await table.wait(days=1)
    assert "reaches Tor" in table.latest() and "Resume" in table.latest().buttons
