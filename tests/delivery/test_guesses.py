import pickle

import pytest

from bot.rules.refusal import Doubt
from bot.rules.travel.routes import read_ground
from tests.rules.expedition import alone
from tests.tabletop import entered

GUESSES = "I meant…"


@pytest.mark.parametrize(
    ("command", "options", "guess", "result"),
    [
        ("travel terrain", {"terrain": "frst", "road": True}, "forest", "orest"),
        ("travel route", {"legs": "road 5, frst 18 to Inn, hills 2"}, "forest", "3 legs"),
        ("party gear", {"who": "all", "add": "mask, dsrt gr"}, "desert gear", "desert gear and mask"),
        ("party add", {"name": "Dwarg", "con": 9, "hp": 9, "race": "Dwarg"}, "dwarf", "**Dwarg** joins"),
        ("survival damage", {"who": "Bo", "amount": 3}, "Bobby", "**Bobby** takes **3**"),
        ("survival damage", {"who": "Bob, Boddie", "amount": 3}, "Bobby", "Bobby"),
        ("travel schedule", {"at": "18:00", "timezone": "Portland"}, "America/New_York", "York"),
        ("travel schedule", {"at": "18:00 Portland"}, "America/Los_Angeles", "Angeles"),
        ("rules", {"topic": "fllng"}, "falling", "Falling"),
        ("weather climate", {"climate": "xyzzy"}, "arid", "arid"),
    ],
)
async def test_choosing_a_guess_runs_the_command_with_it(table, command, options, guess, result):
    await table.party("Bob", "Bobby")
    refusal = await table.refused(command, "", **options)
    assert result in await table.choose(refusal, guess, menu=GUESSES)


async def test_a_guess_runs_once(table):
    await table.party("Bob", "Bobby")
    refusal = await table.do("survival damage", who="Bo", amount=3)
    await table.choose(refusal, "Bob")
    assert "run already" in await table.choose(refusal, "Bob")
    assert (await table.member("Bob")).hp == 17


async def test_a_guess_is_authorised_as_the_command_is(table):
    await table.party("Bob", "Bobby")
    refusal = await table.do("survival damage", by="Bob", who="Bo", amount=3)
    assert "not your character" in await table.choose(refusal, "Bobby", by="Bob")


async def test_two_doubts_are_settled_in_turn_and_the_chosen_player_is_kept(table):
    await table.party("Bob", "Bobby")
    refusal = await table.do("party edit", who="Bo", race="Dwarg", player=table.player("Ann"))
    await table.choose(await table.choose(refusal, "Bob"), "Dwarg (homebrew)")
    assert (await table.member("Bob")).race == "Dwarg (homebrew)"
    assert "played by ann" in await table.do("party status")


async def test_a_doubtful_word_in_a_form_gets_guesses_and_the_form_still_comes_back(table):
    form = await table.press(await table.do("party create"), "Join")
    refusal = await table.fill(form, name="Dwarg", con="99", hp="9", race="Dwarg")
    form = await table.press(await table.choose(refusal, "dwarf"), "Back to the form")
    assert entered(form) == {"name": "Dwarg", "con": "99", "hp": "9", "race": "dwarf"}


async def test_a_guess_after_a_restart_says_what_to_do(table):
    await table.party()
    refusal = await table.do("travel terrain", terrain="frst")
    await table.restart()
    assert "no longer have" in await table.choose(refusal, "forest")


def test_a_doubt_comes_back_from_a_worker_whole():
    with pytest.raises(Doubt) as raised:
        read_ground("frst", alone()[0].context().rules)
    doubt = pickle.loads(pickle.dumps(raised.value))
    assert (str(doubt), doubt.typed, doubt.guesses[0]) == (str(raised.value), "frst", "forest")
