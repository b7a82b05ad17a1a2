"""Parties that the first release stored play on from where they stood.

That release wrote everything in fixtures/released-1, which is never rewritten: a backup with a party for each
case below, exports of some, one journal as Markdown, and the ids of the buttons on cards that it had posted.
Mira and Tam have Con 14 and 20 hit points unless a test says otherwise. These tests use only what users see.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

from bot.store.backup import restore
from bot.store.database import url_of
from bot.store.store import Store
from tests.released import posted_card, restart_on
from tests.stored import erase, everything_stored
from tests.tabletop import see
from tests.uploads import send

pytestmark = pytest.mark.usefixtures("worker_in_process", "released_ids")

RELEASED = Path(__file__).parent / "fixtures" / "released-1"
POSTED = json.loads((RELEASED / "posted.json").read_bytes())
HOURS_TO_BACKUP = 18.1  # from the start of the simulated clock


class Released:
    """The simulated server hands out the same ids each time, so these are the backup's own channels."""

    def __init__(self, table):
        self.table = table
        table.player("Mira"), table.player("Tam")
        self.channels = {name: table.guild.create_text_channel(name) for name in POSTED["channels"]}
        assert {name: channel.id for name, channel in self.channels.items()} == POSTED["channels"]

    async def visit(self, name):
        """Go to a party's channel, and return a message with the buttons of the card that was left there."""
        self.table.channel = self.channels[name]
        return await self.card(name) if name in POSTED["buttons"] else None

    async def card(self, name):
        return await posted_card(self.table, POSTED["buttons"][name])


@pytest.fixture
async def as_it_was(released, table, tmp_path):
    return await restart_on(table, url_of(shutil.copy(RELEASED / "backup.sqlite", tmp_path / "old.db")))


@pytest.fixture(params=["sqlite", "postgres"])
def other_url(request, tmp_path):
    return (
        url_of(tmp_path / "new.db") if request.param == "sqlite" else request.getfixturevalue("postgres_url")
    )


@pytest.fixture
async def restored(other_url, released, table):
    async with Store(other_url) as store:
        await restore(store, RELEASED / "backup.sqlite")
    await restart_on(table, other_url)


@pytest.fixture
async def released(table):
    released = Released(table)
    await table.wait(hours=HOURS_TO_BACKUP)
    return released


async def two_at_deaths_door(table, card):
    assert "Mira is at death's door" in await table.do("travel advance")
    card = await table.press(card, "Tam dies")
    assert "dies" in card and "Spare Mira" in card.buttons and "Spare Tam" not in card.buttons
    await table.press(card, "Spare Mira")
    assert "dead" in (status := await table.do("party status")) and "death's door" not in status


async def a_choice_of_shelter_from_extreme_cold(table, card):
    await table.press(card, "Shelter")
    card = await table.do("travel advance")
    assert "08:00 to 12:00" in card and "**6 miles**" in card and "Roll" not in card.buttons


async def checks_on_a_house_hazard_with_grants(table, card):
    """Ash fall is row 2 of 3: DC 13, or 3 damage and sickness. Mira has +3, and Tam has advantage."""
    card = await table.press(card, "Roll", by="Tam")
    assert (
        "Ash fall" in card
        and "DC 13" in card
        and "Mira (+3 from the GM)" in card
        and "Tam rolls **9** (of 8 and 9)" in card
    )
    card = await table.do("check", by="Mira", die=7)
    assert "❌ Mira rolls **7** + 2 Con + 3 GM = 12" in card and "takes **3**" in card and "is sick" in card
    assert "Navigation" in await table.do("travel advance")  # for the ash hides the way
    assert "**6 miles**" in await table.do("check", by="Mira", die=20)


async def a_drowning_scene_after_one_check(table, card):
    assert "DC 11" in await table.press(card, "Next round")
    card = await table.do("check", by="Mira", die=20)
    assert "**Mira** is rescued" in await table.press(card, "Rescue")


async def one_spared_from_thirst_and_one_sick(table, card):
    """There is still no water. Tam needs none, and fell sick on day 3 at 05:00."""
    assert "sick" in await table.do("party status")
    card = await table.press(card, "Go on")
    assert "to day 4, 04:00" in card and "takes" not in card and "death's door" not in card
    assert "sick" in await table.do("party status")
    await table.do("travel camp", hours=2)
    assert "sick" not in await table.do("party status")


async def the_fourth_thirst_check_of_a_long_camp(table, card):
    """Both have 90 hit points. Mira passed the first three checks, and Tam failed them."""
    assert "DC 13, or 10d6" in await table.press(card, "Roll", by="Mira")
    await table.do("check", by="Tam", die=20)
    card = table.latest()
    assert "Day 4, 02:00 to 03:00" in card and "DC 14, or 15d6" in card


async def mixed_rules_in_metric_adnd(table, card):
    """Falling and thirst are simple. Mira is away, saves on 11, and has Tam as her stand-in."""
    card = await table.do("travel advance")
    assert "10:00 to 12:00" in card and "**9.7 km**" in card and "19 of 20 km to Ashford" in card
    assert "°C" in card and "on 50% rations" in card
    await table.do("survival immerse", who="Mira", temperature=2)
    card = await table.do("survival wait")
    assert card.pings == f"<@{table.player('Tam').id}>"
    assert "❌ Mira rolls **10**" in await table.do("check", by="Tam", die=10)
    assert "3d10" in await table.do("survival fall", who="Horse", feet=30)


EXPORTED = {
    "door": two_at_deaths_door,
    "shelter": a_choice_of_shelter_from_extreme_cold,
    "hazard": checks_on_a_house_hazard_with_grants,
    "drowning": a_drowning_scene_after_one_check,
    "spared": one_spared_from_thirst_and_one_sick,
    "thirst": the_fourth_thirst_check_of_a_long_camp,
    "mixed": mixed_rules_in_metric_adnd,
}


async def a_schedule_held_for_an_encounter(table, card):
    """The only hazard is an encounter, and it struck during a tick of one day."""
    told = len(table.channel.history())
    await table.wait(days=1)
    assert not any("miles" in see(later) for later in table.channel.history()[told:])
    await table.press(card, "Resume")
    await table.wait(days=1)
    assert any("Environment d2" in later for later in table.history()[told:])


async def a_ticks_card_not_yet_posted(table, card):
    posted = table.history()[0]
    assert "Day 1, 08:00 to 12:00" in posted and "**12 miles**" in posted and "Advance" in posted.buttons
    assert "Day 1, 12:00 to 16:00" in await table.press(posted, "Advance")
    assert sum("08:00 to 12:00" in card for card in table.history()) == 1


async def a_channel_that_refused_a_tick(table, card):
    def notices(name):
        seen = map(see, table.channel.history(viewer=table.player(name)))
        return sum(message.private and "Send Messages" in message for message in seen)

    await table.do("party status", by="Mira")
    assert "paused" in await table.do("party status")
    await table.do("travel resume")
    assert (notices("gm"), notices("Mira")) == (1, 0)
    assert sum("Day 1, 08:00 to 12:00" in card for card in table.history()) == 1


async def weather_pinned_in_secret(table, card):
    assert "−7 °F (Severe cold), blizzard" in await table.read("travel journal")
    assert "blizzard" in await table.do("weather forecast")
    journal = await table.read("travel journal", by="Mira")
    assert "**Tam** joins" in journal and "blizzard" not in journal
    assert "−7 °F" not in await table.do("weather forecast", by="Mira")


async def fifty_three_camps_of_an_hour(table, card):
    assert "day 3 at 12:00" in await table.do("travel undo")
    for _ in range(49):
        card = await table.do("travel undo")
    assert "day 1 at 11:00" in card
    assert "nothing to undo" in await table.do("travel undo")


REWORDED = {
    r"([✅❌] .*?) \*\*": r"\1 rolls **",
    r"\* subdual": "* subdual damage",
    r"(takes \*\*\d+\*\*)(?! subdual)": r"\1 damage",
    r"Animal, DC": "Animal check, DC",
    r"The GM's hazard:": "The GM calls for hazard",
    r"(d10: \*\*\d+\*\*, no hazard)": r"\1 (only on 1)",
    r"fall, 6d6: 3 3 3 5 1 6": "fall; 6d6: 3, 3, 3, 5, 1, 6",
}


async def a_journal_of_many_kinds_of_entry(table, card):
    journal = await table.do("travel journal", view="markdown")
    now, then = (await journal.files[0].read()).decode(), (RELEASED / "journal.md").read_text("utf-8")
    now = re.sub(r"`\d\d:\d\d` (?=Environment)", "", now)  # the release did not show this time
    for was, is_now in REWORDED.items():
        then = re.sub(was, is_now, then)
    assert re.findall("^- .*", now, re.MULTILINE) == re.findall("^- .*", then, re.MULTILINE)
    # The release headed each entry with the time at which it ended.
    moved = {
        "Day 1, 10:40 · advance the party": "Day 1, 08:00 · advance the party",
        "Day 2, 08:00 · make camp": "Day 1, 10:40 · make camp",
        "Day 2, 18:00 · order a push (undone)": "Day 2, 08:00 · order a push (undone)",
        "Day 2, 08:05 · move a scene on": "Day 2, 08:00 · move a scene on",
    }
    assert re.findall("^## (.*)", now, re.MULTILINE) == [
        moved.get(heading, heading) for heading in re.findall("^## (.*)", then, re.MULTILINE)
    ]
    assert "Environment d10" in await table.read("travel journal")


STORED = EXPORTED | {
    "queued": a_ticks_card_not_yet_posted,
    "refusing": a_channel_that_refused_a_tick,
    "secrets": weather_pinned_in_secret,
    "deep": fifty_three_camps_of_an_hour,
    "story": a_journal_of_many_kinds_of_entry,
    "held": a_schedule_held_for_an_encounter,  # last, since it lets days pass
}


@pytest.mark.parametrize("name", STORED)
async def test_a_stored_party_plays_on(as_it_was, released, table, name):
    await STORED[name](table, await released.visit(name))


async def test_every_party_of_a_restored_backup_plays_on(restored, released, table):
    for name, play_on in STORED.items():
        await play_on(table, await released.visit(name))


@pytest.mark.parametrize("name", EXPORTED)
async def test_an_exported_party_plays_on(released, table, name):
    await EXPORTED[name](table, await send(table, "party.json", (RELEASED / f"{name}.json").read_bytes()))


async def test_an_exported_schedule_comes_back_paused_and_still_held(released, table):
    card = await send(table, "party.json", (RELEASED / "held.json").read_bytes())
    assert "paused" in card and "encounter" in card
    await table.do("travel resume")
    assert "One day at 18:00 every day (UTC)" in await table.do("travel schedule")


@pytest.mark.parametrize(
    ("name", "label", "told"),
    [
        ("hazard", "Dismiss", "dismisses the hazard"),
        ("hazard", "Reroll hazard", "Hazard d3"),
        ("hazard", "Roll for the rest", "+ 3 GM ="),
        ("hazard", "Details", "Grey flakes thicken"),
        ("shelter", "Press on", "presses on"),
        ("door", "They all die", "**Mira and Tam**: each dies"),
        ("drowning", "Next check", "DC 11"),
        ("mixed", "To next stop", "reaches Ashford"),
        ("mixed", "Undo", "Undone: advance"),
        ("mixed", "Push on", "10:00 to 11:00"),
        ("mixed", "Camp", "to day 2, 06:00"),
        ("mixed", "Advance", "10:00 to 12:00"),
        ("mixed", "Status", "Horse"),
    ],
)
async def test_a_posted_button_still_does_what_it_says(as_it_was, released, table, name, label, told):
    answer = await table.press(await released.visit(name), label)
    assert told in answer and "out of date" not in answer


async def test_a_dismissed_house_hazard_leaves_nothing_behind(as_it_was, released, table):
    await table.press(await released.visit("hazard"), "Dismiss")
    assert "**12 miles**" in await table.do("travel advance")


async def test_a_posted_button_still_opens_the_form_for_ones_own_die(as_it_was, released, table):
    form = await table.press(await released.visit("thirst"), "I rolled my own", by="Mira")
    assert "✅ Mira rolls **11** + 2 Con = 13" in await table.fill(form, by="Mira", die0="11")


async def test_a_posted_button_goes_out_of_date_as_it_did(as_it_was, released, table):
    card = await released.visit("mixed")
    await table.do("travel advance")
    assert "out of date" in await table.press(card, "Advance")


async def test_a_posted_journal_page_still_turns(as_it_was, released, table):
    await released.visit("story")
    assert "in water at 35 °F" in await table.press(await released.card("story journal"), "Earlier")


async def test_an_old_journal_is_exported_with_todays_events(as_it_was, released, table):
    await released.visit("story")
    journal = json.loads(await (await table.do("travel journal", view="json")).files[0].read())
    kinds = {event["type"] for entry in journal["entries"] for event in entry["events"]}
    assert journal["hardtack_journal"] == 2 and kinds > {"time-passed", "rolled", "quoted", "quoted-of"}


async def test_a_player_is_erased_from_all_that_the_release_stored(as_it_was, released, table):
    assert "Tam" in everything_stored(as_it_was)
    assert "I hold nothing about you now" in await erase(table, "Tam")
    assert "Tam" not in everything_stored(as_it_was)
    await released.visit("deep")
    assert "day 3 at 12:00" in await table.do("travel undo")
