"""Eight days of a 5e hexcrawl: down a river by canoe, and on foot into the jungle."""

import pytest

from bot.play.documents import load_events
from bot.rules.clock import DAY, START, day_of
from bot.rules.context.chart import world_map
from bot.rules.events.exploring import FoundTheWay, Strayed
from bot.rules.events.journey import TimePassed
from bot.store import tables
from tests.campaigns.playing import players_roll, read_encounter

ENCOUNTERS = """\
01-20 2d6 zombies
21-45 1d4 giant wasps
46-70 A tiger
71-90 1d6 tribal warriors
91-00 A statue wrapped in vines"""
HEROES = [("Kara", 14, 31, 12), ("Tam", 12, 24, 10), ("Bo", 16, 38, 8), ("Mira", 13, 27, 13)]


def down_the_river_and_into_the_jungle(land):
    """Return the waypoints that a GM would read off their own map."""
    way = [land.start]
    while len(way) < 3 and (sides := land[way[-1]].rivers_out):
        way.append(way[-1].step(min(sides)))

    def jungle_on_the_way(goal):
        line = way[-1].line_to(goal)
        return sum(land.terrain(near) == "jungle" for at in line for near in at.within(1))

    goal = max((at for at in land if at.distance(way[-1]) == 12), key=jungle_on_the_way)
    return ", ".join(map(str, [*way[1:], goal]))


async def story_of(table):
    async with table.bot.store.read() as connection:
        rows = await connection.execute(tables.journal.select().order_by(tables.journal.c.number))
    return [event for row in rows for event in load_events(row.events)]


def longest_time_lost(story):
    """Return the longest that the party was in another hex than it believed, without knowing."""
    now, since, longest = START, None, 0
    for event in story:
        if isinstance(event, TimePassed):
            now = event.end
            longest = max(longest, now - (since or now))
        elif isinstance(event, Strayed | FoundTheWay):
            since = (since or now) if isinstance(event, Strayed) else None
    return longest


async def play_eight_days(table):
    """Return the GM's actions of set-up and of play, and the encounters that they read."""
    await table.do("party create", name="The Lantern Company", rules="5e-2014")
    for name, con, hp, wis in HEROES:
        await table.do("party join", by=name, name=name, con=con, hp=hp, wis=wis, level=4)
    await table.do("party gear", by="Mira", add="rain catcher")
    await table.do("map create", climate="tropical", miles=10)
    await table.do("party vehicle", add="2 canoes")
    form = await table.do("encounter table", terrain="jungle")  # one action, with the form that it opens
    await table.press(await table.fill(form, rows=ENCOUNTERS, terrain=["jungle"]), "Add")
    await table.do("encounter checks", chance="16+", times="morning, afternoon, night")
    set_up = table.actions["gm"]

    land = world_map((await table.record()).context())
    await table.do("travel go", to=down_the_river_and_into_the_jungle(land))
    await table.do("travel advance", until="arrival")
    met = []
    while (journey := await table.journey()).route_ahead and journey.now < START + 8 * DAY:
        card = await players_roll(table)
        if "Encounter (GM)" in card.buttons:
            met.append((await read_encounter(table, card)).text)
        await table.press(card, next(b for b in ("Shelter", "Go on", "To next stop") if b in card.buttons))
    return set_up, table.actions["gm"] - set_up, met


@pytest.mark.parametrize("seed", ["lantern 3", "lantern 6"])
async def test_an_encounter_costs_the_gm_one_action(table, seeded, worker_in_process, seed):
    seeded(seed)
    _, play, met = await play_eight_days(table)
    assert len(met) >= 8 and play <= len(met) + 6


async def test_eight_jungle_days_take_six_gm_actions_of_set_up_and_twenty_of_play(
    table, seeded, worker_in_process
):
    seeded("lantern 18")
    set_up, play, met = await play_eight_days(table)
    assert set_up <= 6 and play <= 20

    story = await story_of(table)
    spans = [event for event in story if isinstance(event, TimePassed) and day_of(event.start) <= 8]
    assert {span.terrain for span in spans} == {"River, downstream", "Jungle"}
    assert len({day_of(span.start) for span in spans if span.miles}) == 8
    assert longest_time_lost(story) >= DAY and any(isinstance(event, FoundTheWay) for event in story)
    assert sum("Jungle encounters" in text for text in met) >= 3
    assert "rain-catcher" in (await table.member("Mira")).tags
