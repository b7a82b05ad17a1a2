import asyncio
import io
import zipfile
from dataclasses import replace

import pytest
from sqlalchemy import func, select

import cogs.worlds
from bot.files.saved_world import read_world
from bot.files.tables.read import read_tables
from bot.play import world as stored_worlds
from bot.play.call import Call
from bot.rules.bounds import MOST_GMS
from bot.rules.context.chart import Chart
from bot.rules.engine import Order
from bot.rules.hexes import Cell, Hex, HexMap
from bot.rules.state.encounters import (
    MOST_ROWS,
    MOST_TABLES,
    EncounterChecks,
    EncounterTable,
    Row,
    TableHeading,
    TableOutline,
    Watches,
)
from bot.rules.travel.courses.placing import place, put_new_map
from bot.rules.words import LONGEST_NAME
from bot.store import tables
from bot.store.backup import back_up, restore
from bot.store.database import url_of
from bot.store.store import Store
from tests.uploads import exported, send

LAND = HexMap.of(6, {Hex(x, y): Cell("plains") for x in range(1, 10) for y in range(1, 10)}, Hex(2, 2))
FAR = Hex(8, 8)


class Rig(Order):
    label = "set up"

    def __init__(self, change):
        self.change = change

    def apply(self, ctx):
        self.change(ctx)


async def rig(table, change, channel=None):
    await table.bot.service.act(Call((channel or table.channel).id, 0), Rig(change), lambda content: "")


async def mapped(table):
    await table.party("Mira", name="Grey Company", units="metric")
    await table.do("calendar", kind="Harptos", date="14 Mirtul 1492")
    await rig(table, lambda ctx: put_new_map(ctx, LAND))


async def knows(table, at, channel=None):
    record = await table.record(channel)

    async def look():
        return Chart(record.context()).get(at) is not None

    return await table.bot.service.with_parts((channel or table.channel).id, record.world.parts, look)


async def rows(store):
    async with store.read() as connection:
        counted = (tables.worlds, tables.world_parts, tables.world_parties)
        return [await connection.scalar(select(func.count()).select_from(each)) for each in counted]


async def disband(table, channel=None):
    asked = await table.do("party disband", channel=channel)
    await table.press(asked, "Disband")
    return asked


@pytest.fixture
def east(table):
    return table.guild.create_text_channel("east")


@pytest.fixture(autouse=True)
def nothing_cached(monkeypatch):
    monkeypatch.setattr(stored_worlds, "MOST_CACHED", 0)
    monkeypatch.setattr(stored_worlds, "_cache", stored_worlds._PartCache())


async def test_a_party_that_uses_no_world_stores_none(table):
    await table.party("Mira")
    await table.do("travel advance")
    assert await rows(table.bot.store) == [0, 0, 0]
    await table.refused("party export", "world is empty", what="world")


@pytest.mark.both_databases
@pytest.mark.parametrize("typed", ["grey company", "#road", "Grey Company in #road"])
async def test_a_second_party_starts_in_the_world_with_its_hosts_rules_and_date(table, east, typed):
    await mapped(table)
    await table.do("travel camp", hours=48)
    await table.do("party create", channel=east, world=typed)
    record = await table.record(east)
    assert record.world.index == (await table.record()).world.index
    assert record.party.settings.metric and record.party.journey.exploration.at == LAND.start
    assert "16 Mirtul 1492" in await table.do("calendar", channel=east)
    await table.do("travel camp", hours=24)
    assert "17 Mirtul" in await table.do("calendar")
    assert "16 Mirtul" in await table.do("calendar", channel=east)


async def test_a_second_party_starts_with_its_hosts_checks_and_lookout_but_its_own_watches(table, east):
    await table.party("Mira", "Tam")
    await table.do("encounter checks", chance="1 in 6", times="dusk")
    await table.do("party watch", order="Tam, Mira", lookout="blind")
    await table.do("party create", channel=east, world="road")
    party = (await table.record(east)).party
    assert party.encounter_checks == EncounterChecks(1, 6, ("dusk",))
    assert party.watches == Watches(None, "blind")


@pytest.mark.both_databases
async def test_parties_that_change_their_world_at_the_same_moment_lose_neither_change(table, east):
    await mapped(table)
    await table.do("party create", channel=east, world="road")

    def adding(name):
        (read,) = read_tables(name, name.encode())

        def add(ctx):
            heading = TableHeading(read.outline, ctx.parts.add(read.table))
            ctx.world = replace(ctx.world, tables=(*ctx.world.tables, heading))

        return add

    names = [f"Table {number}" for number in range(12)]
    for pair in zip(names[::2], names[1::2], strict=True):
        await asyncio.gather(rig(table, adding(pair[0])), rig(table, adding(pair[1]), east))
    for channel in (table.channel, east):
        assert {each.name for each in (await table.record(channel)).world.index.tables} == set(names)
    assert await rows(table.bot.store) == [1, 1 + len(names), 2]


async def test_only_a_gm_of_a_world_on_this_server_can_start_a_party_in_it(table, east):
    await mapped(table)
    await table.refused(
        "party create", "not a GM of any party", by="Mira", channel=east, world="Grey Company"
    )
    await table.refused("party create", "no party of yours", channel=east, world="Red Company")
    assert await table.document(east) is None
    assert await table.player("Mira").autocomplete(east, "party create", "world", "") == []
    offered = await table.gm.autocomplete(east, "party create", "world", "")
    assert [choice["value"] for choice in offered] == ["Grey Company in #road"]

    abroad = table.env.create_guild()
    there = await abroad.add_member(table.gm.user).slash(
        abroad.create_text_channel("road"), "party create", world=str(table.channel.id)
    )
    assert there.ephemeral and "not a GM of any party" in there.response.embeds[0].description


async def test_a_world_can_be_shared_before_it_has_anything_in_it(table, east):
    await table.party()
    await table.do("party create", channel=east, world="road")
    await table.do("calendar", channel=east, kind="Gregorian", date="1 Jan 1900")
    assert "1 January 1900" in await table.do("calendar")
    assert "winter" in await table.do("weather now")


@pytest.mark.both_databases
async def test_a_world_keeps_a_disbanded_partys_discoveries_and_goes_with_its_last_party(table, east):
    await mapped(table)
    await table.do("party create", channel=east, world="road")
    assert not await knows(table, FAR)
    await rig(table, lambda ctx: place(ctx, FAR), east)
    assert "its world" not in await disband(table, east)
    assert await knows(table, FAR) and await rows(table.bot.store) == [1, 1, 1]
    assert "that goes too: a map and a calendar" in await disband(table)
    assert await rows(table.bot.store) == [0, 0, 0]


@pytest.mark.both_databases
async def test_a_part_that_is_replaced_is_deleted(table):
    await mapped(table)
    await rig(table, lambda ctx: put_new_map(ctx, replace(LAND, miles=10)))
    assert await rows(table.bot.store) == [1, 1, 1]


async def test_the_most_tables_of_ordinary_rows_fit_beside_the_largest_map_and_are_imported_again(
    table, worker_in_process
):
    def fill(ctx):
        put_new_map(ctx, HexMap.of(6, {Hex(1, 1): Cell("plains"), Hex(200, 200): Cell("plains")}, Hex(1, 1)))
        headings = []
        for number in range(MOST_TABLES):
            text = f"2d6 zombies shamble out of the reeds by the ford of fen {number}"
            rows = [Row(total, total, text) for total in range(1, MOST_ROWS + 1)]
            part = ctx.parts.add(EncounterTable.of("1d1000", rows))
            headings.append(TableHeading(TableOutline(f"Fen {number}", MOST_ROWS), part))
        ctx.world = replace(ctx.world, tables=tuple(headings))

    await table.party("Mira")
    await rig(table, fill)
    world, _ = read_world(await exported(table, "party"))
    assert (
        world.index.parts == (await table.record()).world.index.parts and len(world.parts) == MOST_TABLES + 1
    )


async def test_a_world_too_large_to_export_is_refused_whole(table, monkeypatch):
    await table.party("Mira")
    monkeypatch.setattr("bot.play.world_storage.MOST_PACKED", 10)
    before = await table.document()
    with pytest.raises(Exception, match=r"can hold 16 MB.*too large to export"):
        await rig(table, lambda ctx: put_new_map(ctx, LAND))
    assert (await table.document(), await rows(table.bot.store)) == (before, [0, 0, 0])


@pytest.mark.both_databases
async def test_a_backup_holds_the_worlds(table, tmp_path):
    await mapped(table)
    await back_up(table.bot.store, tmp_path / "copy.db")
    async with Store(url_of(tmp_path / "new.db")) as store:
        await restore(store, tmp_path / "copy.db")
        async with store.read() as restored, table.bot.store.read() as original:
            for each in (tables.worlds, tables.world_parts, tables.world_parties):
                assert (
                    (await restored.execute(select(each))).all()
                    == (await original.execute(select(each))).all()
                    != []
                )


async def test_an_exported_party_takes_its_world_and_what_others_discovered(table, east):
    await mapped(table)
    await table.do("party create", channel=east, world="road")
    await rig(table, lambda ctx: place(ctx, FAR), east)
    data, north = await exported(table, "party"), table.guild.create_text_channel("north")
    await table.do("party import", channel=north, file=("party.zip", data))
    assert "14 Mirtul 1492" in await table.do("calendar", channel=north)
    assert await knows(table, FAR, north) and not await knows(table, Hex(8, 2), north)
    assert not (await table.record(north)).world.is_shared


async def test_an_exported_world_is_unexplored_and_asks_before_it_replaces_another(table, east):
    await mapped(table)
    await rig(table, lambda ctx: place(ctx, FAR))
    await table.refused("party export", "Only a GM", by="Mira", what="world")
    data = await exported(table, "world")
    await table.do("party create", channel=east)
    await table.do("calendar", channel=east, kind="Gregorian")
    await table.refused("party import", "Only a GM", by="Mira", channel=east, file=("world.zip", data))
    asked = await table.do("party import", channel=east, file=("world.zip", data))
    assert "replaces" in asked and (await table.record(east)).world.index.map is None
    await table.press(asked, "Use this world")
    assert await knows(table, LAND.start, east) and not await knows(table, FAR, east)


async def test_a_save_that_replaces_a_party_leaves_its_world_unless_that_is_asked_for(table):
    await mapped(table)
    data = await exported(table, "party")
    await table.press(await table.do("calendar", kind="off"), "Remove it")
    await table.press(await send(table, "party.zip", data), "Replace the party")
    assert (await table.record()).world.index.calendar is None
    asked = await table.press(await send(table, "party.zip", data), "Import its world")
    await table.press(asked, "Use this world")
    assert "14 Mirtul" in await table.do("calendar")


def rezipped(data, change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in change({name: old.read(name) for name in old.namelist()}).items():
            new.writestr(name, content)
    return file.getvalue()


async def test_a_world_can_be_unpacked_and_zipped_again_but_not_damaged(table):
    await mapped(table)
    data = await exported(table, "world")
    in_a_folder = rezipped(data, lambda files: {f"world/{name}": text for name, text in files.items()})
    assert "a map" in await send(table, "Archive.zip", in_a_folder)
    spoilt = {
        "damaged": [
            data[:-30],
            rezipped(data, lambda files: {"world.json": files["world.json"]}),
            rezipped(
                data, lambda files: {name: text.replace(b"plains", b"forest") for name, text in files.items()}
            ),
            rezipped(data, lambda files: files | {"world.json": files["world.json"].replace(b":30", b":0")}),
        ],
        "unpacks to far more": [rezipped(data, lambda files: files | {"more": bytes(40_000_000)})],
    }
    for cause, files in spoilt.items():
        for file in files:
            await table.refused("party import", cause, file=("world.zip", file))


async def test_a_saved_worlds_tables_must_be_as_its_index_says(table):
    await table.party("Mira")
    rows = b"# Marsh\n1 a heron\n2 roll on [[Deep]]\n\n# Deep\n1 an eel\n"
    asked = await table.do("encounter table", file=("tables.md", rows))
    await table.press(asked, asked.buttons[0])
    data = await exported(table, "world")
    assert "2 encounter tables" in await send(table, "world.zip", data)

    def edited(old, new):
        return rezipped(data, lambda files: files | {"world.json": files["world.json"].replace(old, new)})

    await table.refused("party import", "damaged", file=("world.zip", edited(b'["Deep"]', b"[]")))
    circular = edited(b'"name":"Deep"', b'"name":"Shallow"')
    circular = rezipped(
        circular, lambda files: files | {"world.json": files["world.json"].replace(b'"Marsh"', b'"Deep"')}
    )
    await table.refused("party import", "names itself", file=("world.zip", circular))


async def test_the_last_gm_of_a_party_with_the_longest_name_is_offered_its_world(table, east):
    await table.party("Mira", name='"' * LONGEST_NAME)
    async with table.rigged() as record:
        record.party.seed = "\x01" * LONGEST_NAME
        record.party.gms = [2**63 - n for n in range(1, MOST_GMS)] + [table.player("Mira").id]
    assert len(await table.player("Mira").autocomplete(east, "party create", "world", "")) == 1


async def test_the_replys_clock_is_running_while_a_world_is_looked_for(table, east, monkeypatch):
    await table.party("Mira")
    running, look = [], cogs.worlds._worlds

    async def looking(dispatcher, interaction):
        running.append("reply" in interaction.extras)
        return await look(dispatcher, interaction)

    monkeypatch.setattr(cogs.worlds, "_worlds", looking)
    card = await table.do("party create", channel=east, world="road")
    assert running == [True] and not card.private


async def test_edited_saves_cannot_leave_a_world_more_discoveries_than_an_import_takes(table):
    def claim_columns_from(first):
        def edit(ctx):
            seen = ",".join(f"{column}:2000:{'f' * 19}" for column in range(first, first + 999))
            exploration = ctx.journey.exploration
            exploration.discoveries = replace(exploration.discoveries, seen=seen)
            assert exploration.discoveries.fit_a_map_with(exploration.at)

        return edit

    await mapped(table)
    for first in (-970, 0):
        channel = table.guild.create_text_channel(f"from {first}")
        await table.do("party create", channel=channel, world="road")
        await rig(table, claim_columns_from(first), channel)
        await disband(table, channel)
    assert (await table.record()).world.index.discoveries.fit_a_map_with()


async def test_a_gm_is_told_that_house_rules_do_not_reach_the_worlds_other_parties(
    table, east, worker_in_process
):
    await table.party("Mira")
    assert "other parties" not in await send(table, "h.toml", "travel.environment_die = 6")
    await table.do("party create", channel=east, world="road")
    assert "other parties" in await send(table, "h.toml", "travel.environment_die = 6")


async def test_a_typed_route_says_that_it_does_not_move_the_party_on_the_map(table, east):
    await mapped(table)
    assert "does not move the party on its map" in await table.do("travel route", legs="road 20")
    await table.do("travel go", to="0505")
    assert "does not move" not in await table.do("travel route")
    await table.do("party create", channel=east)
    assert "does not move" not in await table.do("travel route", channel=east, legs="road 20")
