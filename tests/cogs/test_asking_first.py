"""What cannot be undone by whoever did it is asked about first."""

import pytest


@pytest.fixture
async def party(table):
    await table.party("Mira", "Oskar")
    await table.do("party edit", by="Mira", con=9)
    await table.do("party gm", user=table.player("Ann"))
    await table.do("travel schedule", at="18:00", timezone="UTC")
    await table.do("weather set", day="2", days=2, sky="fog")
    return table


@pytest.mark.parametrize(
    ("by", "command", "options", "lost", "done"),
    [
        ("Mira", "party remove", {}, "Mira", lambda record: len(record.party.journey.members) == 1),
        ("gm", "party gm", {"remove": True}, "another GM", lambda record: len(record.party.gms) == 1),
        ("gm", "travel schedule", {"clear": True}, "schedule", lambda record: not record.schedule),
        ("gm", "weather set", {"clear": True, "days": 9}, "2 days", lambda record: not record.party.pins),
        (
            "gm",
            "weather set",
            {"sky": "rain", "days": 9},
            "2 days",
            lambda record: len(record.party.pins) == 9,
        ),
        (
            "gm",
            "party edit",
            {"who": "all", "con": 5},
            "Mira and Oskar",
            lambda record: record.party.journey.members[0].con == 5,
        ),
    ],
)
async def test_nothing_is_lost_until_it_is_confirmed(party, by, command, options, lost, done):
    question = await party.refused(command, lost, by=by, **options)
    await party.press(question, question.buttons[0], by=by)
    assert done(await party.record())
    assert "run already" in await party.press(question, question.buttons[0], by=by)


@pytest.mark.parametrize("edition", ["3e", "adnd"])
async def test_saves_that_differ_are_asked_about_whether_they_are_bonuses_or_numbers_to_reach(table, edition):
    await table.party("Mira", "Oskar", edition=edition)
    await table.do("party edit", who="Mira", save=9)
    await table.refused("party edit", "Mira and Oskar would all get these stats", who="all", save=12)


async def test_it_is_asked_again_if_more_would_now_be_lost(party):
    question = await party.do("weather set", clear=True, days=9)
    await party.do("weather set", day="5", sky="rain")
    assert "3 days" in await party.press(question, "Go ahead")
    assert len((await party.record()).party.pins) == 3


async def test_what_would_be_refused_is_not_asked_about(table):
    await table.party()
    assert not (await table.refused("party gm", "needs a GM", remove=True)).buttons


async def test_replacing_a_party_lists_the_weather_and_the_handovers_that_would_be_lost(party):
    saved = await (await party.do("party export")).files[0].read()
    await party.do("weather set", day="7", sky="rain")
    await party.do("party edit", who="Mira", player=party.player("Ann"))
    preview = await party.do("party import", file=("party.json", saved))
    assert "weather set for day 7 " in preview
    assert "Mira goes from ann to their earlier player" in preview
    assert "Oskar goes" not in preview
