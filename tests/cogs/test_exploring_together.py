"""Several parties on one map: each has its own place and undo, and all share what is discovered."""

import asyncio
from itertools import count

import pytest

from bot.cards.journey import travel
from bot.play.call import Call
from bot.rules.context.chart import Chart, world_map
from bot.rules.hexes import Cell, Direction, Hex, HexMap, read_hex
from bot.rules.orders.courses import GoOneHex
from tests.cogs.on_a_map import party_on, place_of, redraw
from tests.rules.explorers import cells_of, paint
from tests.tabletop import see

pytestmark = pytest.mark.usefixtures("worker_in_process")


async def another_party(table, name):
    channel = table.guild.create_text_channel(name)
    await table.do("party create", channel=channel, name=name, world=str(table.channel.id))
    await table.do("party add", channel=channel, name="Scout", con=14, hp=200, survival=30)
    return channel


async def knows(table, at, channel=None):
    return Chart((await table.record(channel)).context()).get(read_hex(at))


async def walk(table, to, channel=None):
    await table.do("travel go", channel=channel, to=to)
    await table.do("travel advance", channel=channel, until="arrival")


async def test_a_second_party_begins_at_the_start_and_can_go_to_what_the_first_has_found(table):
    await party_on(table, paint(cells_of("plains"), "0603", name="Tor"))
    await walk(table, "N 3")
    east = await another_party(table, "east")
    assert await place_of(table, east) == "0606"
    card = await table.do("travel go", channel=east, to="Tor")
    assert "A course to Tor: 3 hexes" in card and "unknown" not in card


async def test_undo_takes_back_a_partys_own_discoveries_and_nobody_elses(table):
    await party_on(table, cells_of("plains"))
    east = await another_party(table, "east")
    await walk(table, "N 4")
    await walk(table, "N 2, SE 2", east)
    assert await knows(table, "0601", east) and await knows(table, "0905")
    await table.do("travel undo")
    for channel in (None, east):
        assert not await knows(table, "0601", channel)
        assert await knows(table, "0603", channel) and await knows(table, "0905", channel)
    assert (await place_of(table), await place_of(table, east)) == ("0606", "0805")


async def test_a_map_that_another_party_replaces_is_not_mixed_with_the_old_even_by_undo(table):
    await party_on(table, cells_of("plains"))
    east = await another_party(table, "east")
    await walk(table, "N 4", east)
    await table.do("travel go", channel=east, to="S 9")
    await redraw(table, HexMap.of(10, cells_of("forest"), Hex(9, 9)))
    assert not await knows(table, "0603") and "in hex 0909" in await table.do("map show", channel=east)
    assert "in hex 0909. Its course is cleared." in await table.do("travel camp", channel=east)
    for _ in range(3):
        await table.do("travel undo", channel=east)
        journey = await table.journey(east)
        assert (str(journey.exploration.at), journey.course) == ("0909", None)
        assert not await knows(table, "0603", east)


async def test_undo_keeps_to_a_map_that_has_been_repainted_since(table):
    await party_on(table, cells_of("plains"))
    await walk(table, "N 2")
    await redraw(table, {Hex(6, 5): Cell("lake")})
    card = await table.do("travel undo")
    assert "Lake blocks the way at hex 0605. A new course goes round it, and is 6 miles longer." in card


@pytest.mark.both_databases
async def test_three_parties_explore_and_paint_at_once_with_nothing_lost(table):
    await party_on(table, cells_of("plains", 30, 30), start="1515", miles=1)
    await table.do("party edit", who="Mira", rolls="never")
    channels = [table.channel, await another_party(table, "east"), await another_party(table, "west")]
    ways, ids, steps = (Direction.N, Direction.SE, Direction.SW), count(10**6), 8

    async def play(channel, way, column):
        for step in range(steps):
            call = Call(channel.id, 0, table.gm.id, next(ids))
            await table.bot.service.act(call, GoOneHex(way), travel.present)
            if step % 4 == column % 4:
                await redraw(table, {Hex(column, step + 1): Cell("hills")}, channel)

    await asyncio.gather(*map(play, channels, ways, (1, 2, 3)))
    assert [await place_of(table, channel) for channel in channels] == ["1507", "2319", "0719"]
    for channel in channels:
        ctx = (await table.record(channel)).context()
        chart, land = Chart(ctx), world_map(ctx)
        for end in (Hex(15, 7), Hex(23, 19), Hex(7, 19)):
            assert all(map(chart.has_visited, Hex(15, 15).line_to(end)))
        assert sum(land.terrain(at) == "hills" for at in land) == 6


async def test_a_gm_is_told_where_the_other_parties_are_and_a_player_is_not(table):
    await party_on(table, cells_of("plains"))
    await walk(table, "N 2", await another_party(table, "Scouts"))
    assert "Scouts in hex 0604" in await table.do("map show", secret=True)
    assert "Scouts" not in await table.do("map show", by="Mira")


async def test_a_gm_is_told_of_a_terrain_that_their_partys_rules_lack(table):
    await party_on(table, cells_of("plains"))
    await redraw(table, {Hex(1, 1): Cell("salt-flats")})
    assert "salt-flats, which this party's rules lack" in await table.do("map show", secret=True)
    await table.do("party create", channel=table.guild.create_text_channel("east"), world="road")
    notice = see(table.result.followups[-1])
    assert notice.private and "plays those hexes as plains" in notice
