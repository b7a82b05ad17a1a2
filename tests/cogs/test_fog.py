"""Nothing that a player can get depends on an unknown hex, or on whether the party is lost."""

import random

import pytest

from bot.rules.context.chart import Chart
from bot.rules.hexes import Cell, Hex
from tests.cogs.on_a_map import DIRECTIONS, party_on, redraw
from tests.rules.explorers import LANDS, any_cells, cells_of, link, paint

pytestmark = pytest.mark.usefixtures("worker_in_process")

VIEWS = [
    ("map show", {}),
    ("map show", {"whole": True}),
    ("map show", {"secret": True}),
    ("party status", {}),
    ("party export", {}),
    ("survival supplies", {}),
    ("travel route", {}),
    ("travel odds", {}),
    ("travel odds", {"route": "S 2"}),
    ("weather forecast", {}),
    *(("travel journal", {"view": view}) for view in ("pages", "markdown", "json")),
]


async def whole(card):
    files = [(file.description, await file.read()) for file in card.files]
    menus = {
        name: [(each.label, each.description) for each in menu.options] for name, menu in card.menus.items()
    }
    return card.text, card.buttons, menus, files


async def all_that_a_player_gets(table, channel=None):
    got = {}
    for command, options in VIEWS:
        await table.do(command, by="Mira", channel=channel, **options)
        got[command, str(options)] = await whole(await table.whole(table.answer(), by="Mira"))
    for command in ("travel go", "map move"):
        got[command] = await table.player("Mira").autocomplete(channel or table.channel, command, "to", "")
    assert got["map show", "{}"][3] and got["map show", "{'whole': True}"][3]  # they have their pictures
    return got


async def card_of_a_new_course(table, to):
    await table.do("travel go", to=to)
    card = await whole(table.answer())
    await table.do("travel undo")
    return card


def with_other_secrets(cells, chart, pick):
    """Repaint every unknown hex, rename every hex that was not entered, and rewrite every note."""
    changed = {}
    for at, cell in cells.items():
        if chart.get(at) is None:
            cell = Cell(pick.choice([*LANDS, "ocean"]), water=pick.choice([None, True, False]))
        if not chart.has_visited(at):
            cell = cell._replace(name=pick.choice(["", f"Secret {at}"]), site=pick.choice([None, "cave"]))
        changed[at] = cell._replace(note=pick.choice(["", "A dragon"]))
    unknown = [at for at in cells if chart.get(at) is None and chart.get(at.neighbours()[0]) is None]
    for at in pick.sample([at for at in unknown if at.row > 1], 20):
        link(changed, [at, at.neighbours()[0]], river=pick.random() < 0.5)
    return changed


@pytest.mark.parametrize("seed", range(3))
async def test_repainting_and_renaming_unknown_hexes_changes_nothing_for_a_player(table, seed):
    pick = random.Random(seed)
    cells = paint(any_cells(pick, 14, LANDS), "0707", "0708", "0808", "0913", name="Tor")
    await party_on(table, paint(cells, "0202", name="Far Keep", revealed=True), start="0707")
    await table.do("travel go", to=pick.choice(["1313", "Far Keep", "0113"]))
    for _ in range(seed + 1):
        await table.settle_checks(await table.do("travel advance", hours=3))
    courses = [await card_of_a_new_course(table, to) for to in ("1401", "clear")]
    assert DIRECTIONS in courses[1][2]
    before = await all_that_a_player_gets(table)
    await table.do("map show", secret=True)
    secret = await whole(table.answer())

    await redraw(table, with_other_secrets(cells, Chart((await table.record()).context()), pick))
    await table.do("map show", secret=True)
    assert await whole(table.answer()) != secret
    assert await all_that_a_player_gets(table) == before
    assert [await card_of_a_new_course(table, to) for to in ("1401", "clear")] == courses


async def test_a_lost_party_is_shown_all_that_one_on_course_is_and_shares_the_same(table):
    """Two parties in like worlds, with the same dice. One navigator always fails, and one never does."""
    got = []
    for name, survival in (("lost", -20), ("sure", 30)):
        table.channel, east = (table.guild.create_text_channel(f"{name}-{each}") for each in (1, 2))
        await party_on(table, cells_of("forest", 30, 30), start="1520")
        await table.do("party create", channel=east, world=str(table.channel.id))
        await table.do("party edit", who="Mira", survival=0)
        await table.do("travel go", to="N 12")
        cards = []
        for _ in range(3):  # a bonus is in no view once its check has been rolled
            await table.do("travel advance")
            async with table.rigged() as record:
                for check in record.party.journey.checks:
                    check.bonus = survival
            await table.settle_checks(None)
            cards.append(await whole(table.latest()))
        cards.append(await card_of_a_new_course(table, "clear"))
        exploration = (await table.journey()).exploration
        assert exploration.at == Hex(15, 16) and (exploration.really_at == exploration.at) == (name == "sure")
        got.append((cards, await all_that_a_player_gets(table), await all_that_a_player_gets(table, east)))
    assert got[0] == got[1]
