"""Whichever value is changed in the save of a party with a world, it is refused or else it can be played.

A sample of the edits is tried, and with HARDTACK_EVERY_EDIT=1, all of them.
"""

import io
import json
import os
import random
import zipfile
from contextlib import suppress
from dataclasses import replace
from functools import cache, reduce
from itertools import product
from operator import getitem
from typing import get_args

import pytest
from pydantic import TypeAdapter

from bot.cards.card import Card
from bot.cards.journey import encounters, status, travel
from bot.cards.journey.courses import map_card, secret_map_card
from bot.cards.journey.hauling import vehicles_card
from bot.cards.journey.spells import spells_card
from bot.cards.world import calendar, encounter_tables
from bot.files.maps import read_map
from bot.files.saved_party import Restore, write_saved
from bot.files.saved_world import INDEX, PARTY, SavedWorld, write_world
from bot.files.tables.read import read_tables
from bot.files.upload import read_upload
from bot.play.call import Call
from bot.play.decide import decide
from bot.play.documents import load
from bot.play.encounter_tables import AddTables, NewTable
from bot.play.schedule.actions import Resume
from bot.play.world import PartyWorld, StoredParts, load_world
from bot.rules.calendars import Cycle, Season, Span
from bot.rules.calendars.known import HARPTOS
from bot.rules.context.map_views import party_view, secret_view
from bot.rules.hexes import Direction, Hex
from bot.rules.hexes.hex_map import FURTHEST_SIGHT
from bot.rules.hexes.hex_set import HexSet
from bot.rules.orders.answers import RollForRest
from bot.rules.orders.calendar import SetCalendar, SetDate
from bot.rules.orders.courses import GoOneHex, MoveParty, SetCourse, Vote
from bot.rules.orders.encounters import RollEncounter, SetChecks, SetWatches
from bot.rules.orders.hazards import DismissHazard, ForceHazard
from bot.rules.orders.maps import SetMap
from bot.rules.orders.settings import Configure
from bot.rules.orders.spells import Cast
from bot.rules.orders.travel import Advance, Camp, Push
from bot.rules.orders.vehicles import AddVehicles
from bot.rules.refusal import Refusal
from bot.rules.rulebook import rulebook
from bot.rules.state import PartySettings, Topic
from bot.rules.state.encounters import ANYWHERE, TableUse
from bot.rules.state.exploration import Straying
from bot.rules.state.world import World
from bot.rules.travel.courses.placing import join_the_map
from bot.rules.travel.routes.tokens import terrain_spellings
from tests.files.test_edited_files import CAST, GM, PLAYER, fits, new_party, no_standing_still  # noqa: F401
from tests.monkey.values import MAP, TABLES

SAMPLE = None if os.environ.get("HARDTACK_EVERY_EDIT") else 25
# What only a party with a world, spells or vehicles has. test_edited_files.py edits the rest.
FIELDS = {"exploration", "course", "encounter", "castings", "vehicles", "perishables", "spoiled", "watches"}
FIELDS |= {"encounter_checks", "days_later", "year", "season_day", "pace", "rows_met", "gathered_until"}
FIELDS |= {
    "rain_day",
    "exhaustion",
    "spells",
    "forbidden_spells",
    "waits_until",
    "blind",
    "load",
    "perception",
}
JOURNEY = PARTY, "party", "journey"
WIDE = ",".join(f"{column}:9999:1" for column in range(5000))
TALL = f"3:0:{'f' * 59_990}"


class Game:
    """A party and its world, with no database."""

    def __init__(self):
        self.document, self.world = new_party(), PartyWorld()

    def do(self, *actions, user=GM):
        for action in actions:
            with suppress(Refusal):
                call = Call(1, 1_800_000_000, user)
                decision = decide(self.document, call, action, travel.present, float("inf"), self.world)
                self.document = decision.document
                if decision.world:
                    self.world = replace(self.world, index=load_world(decision.world.document))
                for entry in decision.entries:
                    fits(Card.load(entry.post))
        return self

    def record(self):
        record = load(self.document)
        record.enter(self.world)
        return record

    def export(self):
        record = self.record()
        index = self.world.index.having_discovered([record.party.journey.published_discoveries])
        packed = {id: self.world.parts.packed[id] for id in index.parts}
        return write_world(SavedWorld(index, packed), write_saved(record))


def equipped():
    land = read_map(terrain_spellings(rulebook(PartySettings())), *MAP).land()
    tables = [NewTable(each.table, each.outline, None) for each in read_tables(*TABLES)]
    tables[0] = replace(tables[0], use=TableUse(ANYWHERE))
    seasons = Season("Wet", 0, (20_000, 60_000)), Season("Dry", 100, (10_000, 70_000))
    spans = Span("Long", 90), Span("Leap", 1, (Cycle(4),)), Span("Short", 20)
    game = Game().do(
        Configure({}, dict.fromkeys(get_args(Topic), "5e-2024")),
        CAST,
        SetMap(replace(land, start=Hex(3, 3)), None),
    )
    game.do(SetCalendar(replace(HARPTOS, spans=spans, seasons=seasons)), AddTables(tables, ()))
    game.do(Cast("goodberry", daily=True, who="Mira"), AddVehicles("rowboat"), SetWatches("Mira, Guard 1"))
    return game


def moment(name):
    game = equipped()
    if name == "voting":
        return game.do(AddVehicles("cart"), RollEncounter()).do(Vote(Direction(2)), user=PLAYER)
    game.do(SetCourse("0706, 0305"), Push(1), RollForRest())
    return game.do(SetChecks("100%"), SetWatches(lookout="blind"), Camp(30))


@cache
def files_of(name):
    """Return a save's documents by their names, with every field that has its default."""
    game = moment(name)
    with zipfile.ZipFile(io.BytesIO(game.export())) as archive:
        files = {name.removeprefix("parts/"): json.loads(archive.read(name)) for name in archive.namelist()}
    record = game.record()
    if name == "lost":
        exploration = record.party.journey.exploration
        exploration.discoveries = replace(
            exploration.discoveries, straying=Straying(exploration.at, "2", "3")
        )
        exploration.at, exploration.trail, exploration.veer = exploration.at.step(Direction(2)), "2", 1
    files[PARTY] = json.loads(write_saved(record))
    files[INDEX]["value"] = TypeAdapter(World).dump_python(load_world(json.dumps(files[INDEX])), mode="json")
    return files


def paths(node, path=()):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node[:2]):
        yield (*path, key)
        if isinstance(value, dict | list):
            yield from paths(value, (*path, key))


def other_values(key, value):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, list):
        return [[], value[1:], value * 2, [*value, 99], [*value, "x"]]
    if isinstance(value, dict):
        return [None, {}, {"99": 1}]
    if isinstance(value, str):
        hexes = [WIDE, TALL, "900:2900:1"] if key in ("seen", "entered") else []
        return ["", "*" * 60, "ocean", "0" * 40, "3" * 200, value[::-1], value * 2, *hexes]
    return [0, -1, 0.1, 9, 999, -999, 10**6, 10**11, -(10**11)]


def edits(files):
    for path in paths(files):
        if len(path) > 1 and (path[0] != PARTY or FIELDS.intersection(path)):
            was = reduce(getitem, path, files)
            yield from ((path, value) for value in other_values(path[-1], was) if value != was)


def zipped(files, path, value):
    """Return a save with one value changed. A part that is changed gets the id that it should then have."""
    files = json.loads(json.dumps(files))
    reduce(getitem, path[:-1], files)[path[-1]] = value
    texts = {name: json.dumps(document) for name, document in files.items()}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in texts.keys() - {INDEX, PARTY}:
            id = StoredParts().keep(texts[name].encode())
            archive.writestr(f"{id}.json", texts[name])
            for other in (INDEX, PARTY):
                texts[other] = texts[other].replace(name.removesuffix(".json"), id)
        for name in (INDEX, PARTY):
            archive.writestr(name, texts[name])
    return file.getvalue()


def look_at(game):
    record = game.record()
    ctx = record.context(GM)
    cards = [draw(record, ctx) for draw in (status.status, calendar.today)]
    cards += [spells_card(record, ctx, 0), vehicles_card(record, ctx, 0), encounter_tables.listing(ctx, 0)]
    if ctx.journey.encounter:
        cards.append(encounters.encounter_card(ctx, ctx.journey.encounter))
    join_the_map(ctx)
    if ctx.journey.exploration:
        cards += [draw(record, ctx, whole=True) for draw in (map_card, secret_map_card)]
        assert all(view(ctx, whole=True).whole for view in (party_view, secret_view))
    for card in cards:
        fits(card)


def play(saved):
    game = Game().do(Restore(saved))
    assert load(game.document).party.seed == saved.party.seed
    look_at(game)
    game.do(RollForRest(), Resume(), SetChecks("off"), Advance(until="camp", unattended=True), RollForRest())
    game.do(ForceHazard(16), DismissHazard(), RollEncounter(), GoOneHex(Direction(3)), RollForRest())
    game.do(SetCourse("0404"), MoveParty(), Camp(24), SetDate("3 Long"))
    look_at(game)
    assert read_upload("party.zip", game.export()).party.journey == game.record().party.journey


@pytest.mark.parametrize("name", ["voting", "lost"])
def test_any_accepted_edit_of_a_saved_world_and_its_party_can_be_played(name):
    files = files_of(name)
    every = [edit for edit in edits(files) if name == "lost" or edit[0][0] == PARTY]
    accepted = 0
    for path, value in random.Random(0).sample(every, SAMPLE or len(every)):
        print(path, str(value)[:60])  # shown if it fails
        try:
            saved = read_upload("party.zip", zipped(files, path, value))
        except Refusal:
            continue
        accepted += 1
        play(saved)
    assert accepted


@pytest.mark.parametrize("hexes", [WIDE, TALL, "900:2900:1"], ids=["wide", "tall", "far"])
@pytest.mark.parametrize("key", ["seen", "entered"])
def test_discoveries_that_no_map_could_hold_are_refused(key, hexes):
    with pytest.raises(Refusal, match=r"discoveries.*fit on one map"):
        read_upload(
            "party.zip", zipped(files_of("lost"), (*JOURNEY, "exploration", "discoveries", key), hexes)
        )
    with pytest.raises(Refusal, match="saved world has been changed"):
        read_upload("party.zip", zipped(files_of("lost"), (INDEX, "value", "discoveries", key), hexes))


@pytest.mark.parametrize(("columns", "rows"), [(200, 200), (999, 40), (40, 999)])
def test_all_that_can_be_seen_from_the_largest_map_fits_on_it(columns, rows):
    seen = product(*(range(-FURTHEST_SIGHT, side + FURTHEST_SIGHT) for side in (columns, rows)))
    assert HexSet({}).plus(seen).fits_a_map_with([Hex(0, 0)])


def test_a_course_that_takes_unknown_hexes_for_a_terrain_that_the_rules_lack_is_refused():
    with pytest.raises(Refusal, match=r"fungus.*the party uses this"):
        read_upload("party.zip", zipped(files_of("lost"), (*JOURNEY, "route", "course", "guess"), "fungus"))


def test_a_party_that_strayed_from_further_away_than_it_could_have_is_refused():
    since = (*JOURNEY, "exploration", "discoveries", "straying", "since")
    with pytest.raises(Refusal, match=r"straying.*start near the party"):
        read_upload("party.zip", zipped(files_of("lost"), since, [-999, 3]))
