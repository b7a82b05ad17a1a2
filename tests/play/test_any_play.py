"""Properties of any sequence of actions, through the real write path."""

import asyncio
import itertools
import random
import tempfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.cards.card import Card
from bot.cards.journey import route, status, supplies, travel, weather
from bot.cards.journey.encounters import encounter_card
from bot.cards.journey.hauling import vehicles_card
from bot.cards.journey.spells import spells_card
from bot.cards.setup.settings_panel import panel
from bot.files.tables.read import read_tables
from bot.files.validate_save import flaws
from bot.play import service
from bot.play.call import Call
from bot.play.decide import decide
from bot.play.directions import ChooseDirection
from bot.play.documents import dump, load, load_events
from bot.play.encounter_tables import AddTables, NewTable
from bot.play.notes import WriteSecretNote
from bot.play.record import FORMAT, ButtonVersions, PartyRecord
from bot.play.undo import Undo
from bot.play.world import PartNeeded
from bot.rules import engine
from bot.rules.dice import KeyedDice
from bot.rules.events.journey import HazardTakenBack
from bot.rules.facts import PACES
from bot.rules.hexes import Cell, Direction, Hex, HexMap
from bot.rules.orders import (
    answers,
    courses,
    edits,
    encounters,
    hazards,
    health,
    members,
    pace,
    scenes,
    spells,
    survival,
    vehicles,
)
from bot.rules.orders import settings as arrangements
from bot.rules.orders import travel as marches
from bot.rules.orders.stats import Stats
from bot.rules.orders.weather import PinWeather
from bot.rules.refusal import Refusal
from bot.rules.rulebook import TOPICS
from bot.rules.rulebook.loading import tables_with
from bot.rules.state import Party
from bot.rules.state.encounters import ANYWHERE, Encounter, TableUse
from bot.store.migrate import migrate
from bot.store.store import Store
from tests.rules.caches import assert_fresh
from tests.rules.explorers import Redraw, any_cells
from tests.rules.random_play import FIFTH

GM, PLAYERS = 1, (2, 3, 4)
TERRAINS = st.sampled_from(sorted(tables_with("").terrains))
# The longest names, made of what takes most room once it is escaped.
NAMES = [f"{'*' * 58} {number}" for number in PLAYERS]
WHO = st.sampled_from([*NAMES, "all"])


def topics_from(*rule_sets):
    return st.fixed_dictionaries(dict.fromkeys(TOPICS[1:], st.sampled_from(rule_sets)))


# A party's settings, and the rule sets of its topics. All four sets share the examples between them.
RULES = st.one_of(
    *(
        st.tuples(
            st.fixed_dictionaries(
                {"rule_set": st.just(id), "edition": st.sampled_from(["3e", "5e", "adnd"])}
            ),
            topics_from("gritty", "simple"),
        )
        for id in ("gritty", "simple")
    ),
    *(st.tuples(st.just({"rule_set": id}), st.just({}) | topics_from(*FIFTH, "simple")) for id in FIFTH),
)


def recruits(crowd=0):
    own = [
        members.Recruit(Stats(name, 8 + 2 * user, 9 * user), "character", player=user)
        for name, user in zip(NAMES, PLAYERS, strict=True)
    ]
    return members.Enlist((*own, members.Recruit(Stats("_" * 60, 12, 25, race="mule"), "mount", crowd or 1)))


MARCHES = st.one_of(
    st.builds(marches.Advance, unattended=st.booleans()),
    st.builds(marches.Advance, until=st.sampled_from(["camp", "event", "arrival"]), unattended=st.booleans()),
    st.builds(marches.Push, st.integers(1, 14)),
    st.builds(marches.Hustle, st.integers(1, 6)),
    st.builds(marches.Camp, st.none() | st.integers(1, 120), st.sampled_from([None, "open", "building"])),
    st.builds(marches.GoOn),
    st.builds(pace.Gallop),
    st.builds(scenes.Wait, st.none() | st.integers(1, 40)),
)
ORDERS = st.one_of(
    st.builds(marches.SetTerrain, TERRAINS),
    st.builds(
        marches.SetRoute,
        st.lists(TERRAINS.map(f"{{}} 9 to {'#' * 55} well".format), min_size=1, max_size=9).map(", ".join),
    ),
    st.builds(survival.Fall, st.integers(1, 60), WHO),
    st.builds(survival.Forage, st.sampled_from(["hunt", "gather", "water"]), WHO),
    st.builds(
        survival.SetSupplies, st.floats(0, 9), st.floats(0, 9), water_ration=st.sampled_from([25, 100])
    ),
    st.builds(health.Heal, st.integers(1, 50), WHO),
    st.builds(
        health.SetCondition,
        WHO,
        clock=st.sampled_from(["thirst", "hunger", "heat"]),
        hours=st.floats(0, 200),
    ),
    st.builds(health.SetCondition, WHO, dead=st.booleans()),
    st.builds(
        scenes.StartScene, st.sampled_from(["under-water", "no-air", "cold-water"]), WHO, st.integers(30, 90)
    ),
    st.builds(scenes.Rescue),
    st.builds(pace.SetPace, st.sampled_from(PACES)),
    st.builds(health.SetCondition, WHO, exhaustion=st.integers(0, 6)),
    st.builds(members.Remove, st.sampled_from(NAMES)),
    st.builds(edits.Edit, WHO, st.builds(Stats, con=st.integers(1, 20), max_hp=st.integers(1, 90))),
    st.builds(edits.Edit, WHO, rolls=st.sampled_from(["once", "always", "never"])),
    st.builds(edits.Outfit, WHO, st.sampled_from(["furs", "desert gear", "aquatic"])),
    st.builds(
        PinWeather,
        st.integers(-40, 150),
        st.sampled_from([None, "storm"]),
        days=st.integers(1, 4),
    ),
    st.builds(
        arrangements.Configure,
        st.fixed_dictionaries(
            {
                "set_out": st.integers(0, 23),
                "vessel": st.sampled_from(["boat", "ship"]),
                "period": st.sampled_from([3600, 5 * 3600]),
            }
        ),
    ),
)


HEXES = st.builds(Hex, st.integers(1, 8), st.integers(1, 8))
SIDES = st.sampled_from(Direction)
CELLS = st.builds(
    Cell, TERRAINS, name=st.sampled_from(["", "#" * 60]), note=st.sampled_from(["", "*" * 1500])
)
NEW_MAPS = st.builds(
    lambda seed, miles, terrains: Redraw(HexMap.of(miles, any_cells(random.Random(seed), 8, terrains))),
    st.integers(0, 99),
    st.sampled_from([1, 6, 24]),
    st.lists(TERRAINS, min_size=1, max_size=3),
)
MAP_ORDERS = st.one_of(
    st.builds(courses.SetCourse, st.lists(HEXES.map(str), min_size=1, max_size=3).map(", ".join)),
    st.builds(courses.SetCourse, SIDES.map(lambda side: f"{side.name} 3")),
    st.builds(ChooseDirection, SIDES),
    st.builds(courses.MoveParty, st.none() | HEXES.map(str)),
    st.builds(Redraw, st.dictionaries(HEXES, CELLS, min_size=1, max_size=20)),
    st.builds(hazards.ForceHazard, st.just(16)),
)
SPELLS = st.sampled_from(sorted(tables_with("").spells))
VEHICLES = st.sampled_from(["cart", "wagon", "sled", "2 dogsleds", "30 canoes", "galley"])
AIDS = st.one_of(
    st.builds(spells.Cast, SPELLS, st.none() | st.integers(1, 9), st.none() | st.booleans(), WHO),
    st.builds(spells.Cast, SPELLS, daily=st.just(True), who=st.sampled_from(NAMES)),
    st.builds(spells.StopCasting, SPELLS),
    st.builds(spells.RuleOnSpell, SPELLS, st.booleans()),
    st.builds(
        edits.Outfit, WHO, st.sampled_from(["Forager", "rain catcher", "skis", "natural explorer swamp"])
    ),
    st.builds(edits.Edit, WHO, mount=st.sampled_from(["any", "none"])),
    st.builds(vehicles.AddVehicles, VEHICLES),
    st.builds(vehicles.RemoveVehicles, VEHICLES),
)


# Every secret has this word, among the marks that take most room once they are escaped.
SECRET = "hushhush"
HIDDEN_TABLE = f"1-2 9d9 {SECRET} {'_~' * 900}\n2 [[{SECRET}]], 99 orcs\n# {SECRET}\n1-4 {SECRET} {'|' * 900}"
ENCOUNTER_ORDERS = st.one_of(
    st.builds(encounters.SetChecks, st.sampled_from(["100%", "1 in 3", "off"]), st.just("dawn, day, night")),
    st.builds(
        encounters.SetWatches,
        st.sampled_from(["shared", "none", ", ".join(NAMES)]),
        st.sampled_from(["blind", "passive"]),
    ),
    st.builds(hazards.ForceHazard, st.sampled_from([7, 19])),
    st.builds(encounters.RollEncounter),
    st.builds(WriteSecretNote, st.just(f"{SECRET} {'*' * 700}")),
)


def assert_fits(card):
    assert len(card.title) <= 256 and len(card.text) <= 4000 and len(card.buttons) <= 20
    assert all(len(button.label) <= 80 and len(button.id) <= 100 for button in card.buttons)
    assert len({button.id for button in card.buttons}) == len(card.buttons)


class InProcess:
    @property
    def orders(self):
        return self

    long_orders = orders

    async def run(self, asker, job, *arguments):
        self.used.clear()  # the first attempt was thrown away
        return job(*arguments)


class AnyPlay(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.runner = tempfile.TemporaryDirectory(), asyncio.Runner()
        self.store = Store(f"sqlite+aiosqlite:///{self.folder.name}/game.db")
        self.runner.run(migrate(self.store))
        self.service, self.interactions = service.PartyService(self.store, InProcess()), itertools.count(1000)
        self.used = self.service.workers.used = []
        self.keys, self.history = set(), []
        self.real_roll, self.real_seed = KeyedDice.roll, service.new_seed
        self.real_play, engine.play = engine.play, self.play_and_check_caches
        KeyedDice.roll = lambda dice, key, *rest: self.used.append(key) or self.real_roll(dice, key, *rest)

    def play_and_check_caches(self, ctx, order):
        try:
            self.real_play(ctx, order)
        except PartNeeded:
            self.used.clear()  # this attempt is thrown away, and made again with the part in hand
            raise
        assert_fresh(ctx)

    def teardown(self):
        engine.play = self.real_play
        KeyedDice.roll, service.new_seed = self.real_roll, self.real_seed
        self.runner.run(self.store.close())
        self.runner.close()
        self.folder.cleanup()

    def call(self, user=GM):
        return Call(1, 0, user, next(self.interactions))

    @property
    def journey(self):
        return self.record.party.journey

    @initialize(
        seed=st.text("abc", max_size=4),
        rules=RULES,
        metric=st.booleans(),
        terrain=TERRAINS,
        crowd=st.sampled_from([0, 0, 0, 97]),
    )
    def found(self, seed, rules, metric, terrain, crowd):
        changes, topics = rules
        service.new_seed = lambda: seed
        order = arrangements.CreateParty(
            arrangements.Configure(changes | {"metric": metric}, topics, "_" * 60), terrain
        )
        self.runner.run(self.service.create_party(self.call(), service.Place(1, None), order, travel.present))
        self.record = self.runner.run(self.service.read(1))
        self.act(recruits(crowd))

    def act(self, action, user=GM, rewinds=False):
        before = self.record
        self.used.clear()
        try:
            decision = self.runner.run(self.service.act(self.call(user), action, travel.present)).decision
        except Refusal:
            assert self.runner.run(self.service.read(1)) == before
            return False
        self.record = self.runner.run(self.service.read(1))
        for entry in decision.entries:
            assert_fits(Card.load(entry.post))
            assert entry.secret or isinstance(action, encounters.RevealEncounter) or SECRET not in entry.post
        if decision.entries[0].before:
            self.history.append((before.party.journey, set(self.keys), before.world.index))
        events = load_events(decision.entries[0].events)
        if rewinds or any(type(event) is HazardTakenBack for event in events):  # a forced one may replace one
            self.keys.clear()
        else:
            assert self.journey.now >= before.party.journey.now
        # The weather's keys are the day's, and are looked at again for each forecast.
        rolled = [key for key in self.used if isinstance(key[0], int)]
        assert len(set(rolled)) == len(rolled) and self.keys.isdisjoint(rolled)
        self.keys.update(rolled)
        return True

    @rule(order=MARCHES)
    def march(self, order):
        self.act(order)

    @rule(order=AIDS)
    def use_an_aid(self, order):
        self.act(order)

    @rule(order=ORDERS)
    def give_order(self, order):
        self.act(order)

    @rule(order=ENCOUNTER_ORDERS, march=MARCHES)
    def meet_encounters(self, order, march):
        if not self.record.world.index.tables:
            found = read_tables("wilds.txt", HIDDEN_TABLE.encode())
            uses = TableUse(ANYWHERE), None
            tables = [NewTable(each.table, each.outline, use) for each, use in zip(found, uses, strict=True)]
            assert self.act(AddTables(tables, ()))
            self.act(encounters.SetChecks("1 in 2"))
        self.act(order)
        self.act(march)

    @precondition(lambda self: self.journey.encounter)
    @rule(
        order=st.sampled_from(
            [encounters.RevealEncounter, encounters.RerollEncounter, encounters.SkipEncounter]
        )
    )
    def rule_on_an_encounter(self, order):
        assert_fits(encounter_card(self.record.context(GM), self.journey.encounter))
        assert not self.act(order(self.journey.encounter.id), PLAYERS[0])
        self.act(order(self.journey.encounter.id))

    @invariant()
    def the_public_view_holds_no_secret(self):
        """Forecasts, the odds and every player's view are drawn from it alone."""
        public = self.record.public()
        assert SECRET not in repr(public).lower() and public.party.journey.encounter in (None, Encounter())
        assert not any(check.target for check in public.party.journey.checks if check.challenge.blind)

    @rule(order=NEW_MAPS, goal=HEXES)
    def begin_on_a_map(self, order, goal):
        self.act(order)
        self.act(courses.SetCourse(str(goal)))

    @precondition(lambda self: self.journey.exploration)
    @rule(order=MAP_ORDERS, march=MARCHES, side=SIDES)
    def explore(self, order, march, side):
        self.act(ChooseDirection(side), PLAYERS[0])
        self.act(order)
        self.act(march)

    @invariant()
    def a_course_and_its_legs_are_as_long_and_could_be_imported(self):
        journey = self.journey
        if course := journey.course:
            ahead = sum(leg.miles for leg in journey.route.legs[journey.route.index :])
            assert ahead - course.behind == pytest.approx(len(course.sides) * course.miles)
        assert not [flaw for flaw in flaws(self.record.party, None) if "route" in flaw.path]

    @precondition(lambda self: not self.journey.waiting)
    @rule(rule_set=st.sampled_from(["gritty", "simple", *FIFTH]))
    def change_rule_set(self, rule_set):
        assert self.act(arrangements.Configure({"rule_set": rule_set}, confirmed=True))
        self.history.clear()  # undo still works, but fits the earlier journey to the new rules

    @invariant()
    def harm_is_of_the_kind_that_the_rules_count(self):
        levels = self.record.party.settings.rule_set in FIFTH
        for body in (member.body for member in self.journey.members):
            assert not ((body.subdual or body.fatigue) if levels else body.exhaustion)

    @precondition(lambda self: not self.journey.waiting)
    @rule(roll=st.integers(1, 20))
    def force_hazard(self, roll):
        self.act(hazards.ForceHazard(roll))

    @precondition(lambda self: self.journey.before_hazard)
    @rule(order=st.sampled_from([hazards.RerollHazard(), hazards.DismissHazard()]))
    def take_back_hazard(self, order):
        assert self.act(order, rewinds=True)

    @precondition(lambda self: self.journey.waiting)
    @rule(face=st.none() | st.integers(1, 20), yes=st.booleans(), last=st.booleans())
    def answer(self, face, yes, last):
        """Whatever the clock waits for, someone can give it."""
        journey = self.journey
        if journey.checks:
            roller = self.record.party.seats[journey.checks[-last].member].roller
            face = None if any(check.challenge.blind for check in journey.checks) else face
            assert (
                self.act(answers.RollForRest())
                if yes
                else self.act(answers.Roll((face,) if face else ()), roller)
            )
        else:
            ruling = journey.asked[0]
            assert self.act(answers.GiveRuling(ruling.tag, ruling.choices[yes], ruling.member if last else 0))

    @precondition(lambda self: self.history)
    @rule()
    def undo(self):
        journey, keys, world = self.history.pop()
        assert self.act(Undo(self.record.versions.entry), rewinds=True)
        if self.record.world.index == world:
            assert self.journey == journey
        else:  # the map is outside undo, so the journey is fitted to it
            assert (self.journey.now, self.journey.members) == (journey.now, journey.members)
        self.keys = keys

    @invariant()
    def supplies_are_never_negative_and_no_march_is_stuck(self):
        journey = self.journey
        assert journey.food.lasting >= 0 and journey.water.lasting >= 0
        assert journey.task is None or journey.waiting or journey.stop

    @invariant()
    def every_view_fits(self):
        record = self.record.public()
        ctx = record.context(GM)
        for draw in (status.status, supplies.supplies_card, spells_card, vehicles_card, panel, weather.now):
            assert_fits(draw(record, ctx))
        if self.journey.route and not self.journey.route.finished:
            assert_fits(route.route_card(record, ctx))


TestAnyPlay = AnyPlay.TestCase
TestAnyPlay.settings = settings(max_examples=50, stateful_step_count=40)


def after(document, user, order):
    return decide(document, Call(1, 0, user), order, lambda content: "", float("inf")).document


@settings(max_examples=60)
@given(
    seed=st.text("abc", max_size=5),
    terrain=st.sampled_from(["plains", "desert", "arctic"]),
    rules=RULES,
    orders=st.lists(
        st.builds(marches.Push, st.integers(9, 14)) | st.builds(hazards.ForceHazard, st.integers(1, 20)),
        min_size=1,
        max_size=3,
    ),
    shuffler=st.randoms(use_true_random=True),
)
def test_any_order_of_answers_gives_the_same_journey(seed, terrain, rules, orders, shuffler):
    """Each step starts from the stored text, so there is a save and a reload between answers."""

    def played(rolls, pick):
        document = dump(PartyRecord(FORMAT, Party("Test", seed, [GM]), ButtonVersions(1)))
        for order in (
            arrangements.Configure(*rules),
            marches.SetTerrain(terrain),
            recruits(),
            edits.Edit("all", Stats(max_hp=150), rolls=rolls),
        ):
            document = after(document, GM, order)
        for order in orders:
            if not load(document).context().marchers.able:
                break
            document = after(document, GM, order)
            while (journey := (record := load(document)).party.journey).waiting:
                if journey.checks:
                    document = after(
                        document, record.party.seats[pick(journey.checks).member].owner, answers.Roll()
                    )
                else:
                    ruling = journey.asked[0]
                    document = after(document, GM, answers.GiveRuling(ruling.tag, ruling.choices[0]))
        journey = load(document).party.journey
        journey.rolled_once, journey.before_hazard = (
            set(),
            None,
        )  # these say who was asked, which differs by mode
        return journey

    straight = played("never", None)
    assert played("once", shuffler.choice) == played("always", shuffler.choice) == straight
