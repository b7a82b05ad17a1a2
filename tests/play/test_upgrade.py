"""Format 1 in its corners. tests/test_released_data.py plays on from whole parties that it wrote."""

import json

import pytest

from bot.cards.card import Card
from bot.cards.words.narration import narrate
from bot.files.saved_party import read_saved, write_saved
from bot.play import upgrade
from bot.play.call import Call
from bot.play.decide import decide
from bot.play.documents import BeyondBounds, DamagedParty, dump, dump_events, load, load_events
from bot.play.holds import Hold
from bot.rules.context import Context
from bot.rules.context.surroundings import surroundings
from bot.rules.context.weather import climates_along, weather_on
from bot.rules.dice import Amount, KeyedDice
from bot.rules.events.journey import HazardTakenBack
from bot.rules.events.members import Harmed
from bot.rules.facts import Cause
from bot.rules.orders.answers import GiveRuling, RollForRest
from bot.rules.refusal import Refusal
from bot.rules.rulebook import TOPICS, rulebook
from bot.rules.rulebook.house_rules import house_rules
from bot.rules.units import IMPERIAL

HOUR, START = 3600, 8 * 3600
INVISIBLE = "\u200b"


def party(*, body=(), member=(), settings=(), **journey):
    mira = {"id": 1, "name": "Mira", "con": 14, "max_hp": 90, "body": dict(body), **dict(member)}
    return {
        "name": "Old",
        "seed": "old",
        "gms": [7],
        "journey": {"members": [mira], **journey},
        "settings": dict(settings),
        "seats": {"1": {"owner": 8}},
        "last_member": 1,
    }


def document(old, **rest):
    return json.dumps({"format": 1, "party": old, "marks": {"entry": 5}, **rest})


def upgraded(old):
    """Return the party, which must be the same from a database as from a file, and can be saved as both."""
    record = load(document(old))
    assert load(dump(record)) == record
    assert read_saved({"hardtack": "party", "format": 1, "party": old}).party == record.party
    assert read_saved(json.loads(write_saved(record))).party == record.party
    return record.party


def play(old, order):
    decision = decide(document(old), Call(1, 0, 7), order, lambda content: "", float("inf"))
    return load(decision.document).party.journey, load_events(decision.entries[0].events)


def check(purpose, subject, roll, dc, number=0):
    keys = {"purpose": purpose, "subject": subject, "roll": roll, "dc": dc, "number": number}
    return {"member": 1, "title": "", **keys}


def test_the_present_format_does_not_go_through_the_upgrader(monkeypatch):
    stored = dump(load(document(party()))), dump_events([HazardTakenBack("rerolled")]), Card("A", "b").dump()
    for name in ("record", "events", "card"):
        monkeypatch.delattr(upgrade, name)
    assert load(stored[0]).party.name == "Old"
    assert (load_events(stored[1]), Card.load(stored[2])) == ([HazardTakenBack("rerolled")], Card("A", "b"))


@pytest.mark.parametrize("read", [load_events, Card.load])
def test_events_and_cards_from_a_later_format_are_not_guessed_at(read):
    with pytest.raises(upgrade.NewerFormat):
        read('{"format":999,"events":[],"card":{"title":"A","text":"b"}}')


@pytest.mark.parametrize(
    ("simple", "rule_set", "topics"),
    [((), "gritty", {}), (["thirst"], "gritty", {"thirst": "simple"}), (TOPICS, "simple", {})],
)
def test_simple_topics_become_a_rule_set_and_its_exceptions(simple, rule_set, topics):
    settings = upgraded(party(settings={"simple": simple})).settings
    assert (settings.rule_set, settings.topics) == (rule_set, topics)


def test_a_clock_keeps_the_checks_that_it_has_had():
    body = upgraded(party(body={"clocks": {"march": 10.5 * HOUR, "hunger": HOUR}})).journey.members[0].body
    assert (body.clocks, body.counts) == ({"march": 10.5 * HOUR, "hunger": HOUR}, {"march": 2})


@pytest.mark.parametrize(
    ("old", "edition"),
    [
        (check("ordeal", "march", "con", 11, 2), "3e"),
        (check("ordeal", "heat", "save", 15, 1), "adnd"),
        (check("hazard", "rockfall", "survival", 12, 6), "5e"),
        (check("navigation", "navigation", "survival", 10), "3e"),
        (check("capsize", "capsize", "survival", 12), "3e"),
    ],
)
def test_an_open_check_rolls_the_face_that_it_would_have(old, edition):
    waiting = party(checks=[old], rolled={f"1 {old['subject']}": 2}, settings={"edition": edition})
    assert upgraded(waiting).journey.checks[0].challenge.dc == old["dc"]
    rolled = play(waiting, RollForRest())[1][0]
    assert rolled.faces == KeyedDice("old").roll((START, f"1 {old['subject']}", 3), 1, 20)


def test_the_check_of_a_clock_set_to_a_year_is_within_the_bounds():
    house = json.dumps({"gritty": {"thirst": {"interval": "1min", "damage": "999"}}})
    number = 8722 * 60
    old = party(
        body={"clocks": {"thirst": 8760 * HOUR}},
        checks=[check("ordeal", "thirst", "con", 9 + number, number)],
        settings={"edition": "adnd", "house": house},
    )
    assert upgraded(old).journey.checks[0].modifiers[0].amount == 1 - number
    assert play(old, RollForRest())[0].members[0].body.subdual == {"thirst": 999 * number * (number + 1) // 2}


@pytest.mark.parametrize(
    ("said", "hold"),
    [
        ("Someone is exhausted.", Hold("exhausted")),
        ("One order covers at most 365 days.", Hold("too-many-days")),
        ("Everyone is in the water.", Hold("capsized")),
        ("Thirst is about to do harm.", Hold("want-ahead", "Thirst")),
        ("Cold is about to harm someone who has collapsed.", Hold("exposure-ahead", "Cold")),
        ("Typed into a file.", Hold("interrupted")),
    ],
)
def test_a_halt_keeps_its_reason_and_its_gms_are_not_told_again(said, hold):
    record = load(document(party(halt=said), held_for=said))
    stop = record.party.journey.stop
    assert Hold(stop.reason, stop.ordeal) == record.held_for == hold


def test_effects_know_their_causes():
    effects = [{"name": name, "until": START + HOUR} for name in ("Off course", "Rockfall", "Dropped")]
    causes = [effect.cause for effect in upgraded(party(effects=effects)).journey.effects]
    assert causes == [Cause("navigation"), Cause("rockfall", "Rockfall"), Cause("hazard", "Dropped")]


@pytest.mark.parametrize("name", ["Thirst", "Drought", INVISIBLE])
def test_sparing_a_member_suspends_what_harmed_them_whatever_it_was_called(name):
    old = party(
        body={"wounds": 200, "stage": 2, "clocks": {"hunger": HOUR, "thirst": 40 * HOUR}, "cause": name},
        dying=[1],
        ground={"terrain": "desert"},
        settings={"house": json.dumps({"gritty": {"thirst": {"name": name}}})},
    )
    assert play(old, GiveRuling("death", "spare"))[0].members[0].body.suspended == {"thirst"}


def test_invisible_names_are_replaced_wherever_they_were_accepted():
    house = {
        "terrains": {"ash": {"name": INVISIBLE, "speed": 1, "aliases": ["\u3164", "cinders"]}},
        "editions": {"3e": {"save_name": INVISIBLE}},
        "hazards": [{"name": INVISIBLE}],
    }
    new = upgraded(
        party(member={"name": "\u2800"}, settings={"house": json.dumps(house)}) | {"name": INVISIBLE}
    )
    tables = rulebook(new.settings).tables
    names = {new.name, tables.terrains["ash"].name, tables.editions["3e"].save_name, tables.hazards[0].name}
    assert (names, new.journey.members[0].name) == ({"Unnamed"}, "Unnamed 1")
    assert tables.terrains["ash"].aliases == ("cinders",)


def test_house_rules_are_stored_as_an_upload_of_them_would_be():
    changes = {"ordeals": {"march": {"name": "Slog", "grace": "6h", "roll": None, "damage": "1d4"}}}
    assert upgraded(party(settings={"house": json.dumps(changes)})).settings.house == house_rules(changes)


def test_what_only_an_edited_export_could_hold_is_brought_within_bounds():
    new = upgraded(party(member={"tags": ["aquatic"] * 300}, settings={"push_hours": 16, "forage_below": 99}))
    assert (new.settings.push_hours, new.settings.forage_below) == (8, 60)
    assert new.journey.members[0].tags == ("aquatic",)


@pytest.mark.parametrize(
    ("old", "key"),
    [
        (party(member={"con": 51}), "members[1].con"),
        (party(body={"spard": ""}), "Did you mean spared?"),
        (party(checks=[check("hazard", "x", "con", 9, 21)]), "checks[1].number"),
        (party(checks=[check("ordeal", "x", "con", 9, 1)]), "checks[1].subject"),
        (party(checks=[check("navigation", "", "survival", 9)], ground={"terrain": "moon"}), "terrains.moon"),
        (party(settings={"house": "[]"}), "settings.house"),
        (party(settings={"house": '{"travel":{"period":"1s"}}'}), "travel.period"),
    ],
)
def test_what_does_not_fit_its_format_is_damaged_and_a_file_is_told_where(old, key):
    with pytest.raises(DamagedParty):
        load(document(old))
    with pytest.raises(Refusal) as refusal:
        read_saved({"hardtack": "party", "format": 1, "party": old})
    assert key in str(refusal.value)


def test_a_file_that_would_take_long_to_upgrade_is_refused():
    checks, effects = [check("navigation", "", "survival", 9)] * 1000, [{"name": "A", "until": 10**6}] * 1000
    with pytest.raises(Refusal, match="fewer checks"):
        read_saved({"hardtack": "party", "format": 1, "party": party(checks=checks, effects=effects)})


def rolled(title, target, under=False):
    dice = {"faces": [3], "face": 3, "modifiers": [["earlier checks", -1]], "target": target, "under": under}
    return {"type": "rolled", "member": 1, "name": "M", "title": title, "passed": False, "by": "auto", **dice}


REWORDED = {
    " at -1": ", with a penalty of 1",
    "roll under Con at +2": "roll Con or less on a d20, with a penalty of 2",
}


@pytest.mark.parametrize(
    ("name", "terms", "target", "under", "against"),
    [
        ("Heat", "Fortitude save, DC 16, or 3d6 subdual", 16, False, ""),
        ("Heat", "Paralysis save at -1, or 3d6 subdual", 14, False, " against 14"),
        ("Thirst", "roll under Con at +2, or 6d6 subdual", 1, True, " against Con 1"),
        ("Storm", "Survival, DC 12, capsizing on a miss by 10", 12, False, ""),
        ("Finding water", "Survival, DC 10, at no risk", 10, False, ""),
        ("Ash: hot, or cold", "Con check, DC 9, or 3 damage and sickness", 9, False, ""),
    ],
)
def test_an_old_roll_tells_what_it_did(name, terms, target, under, against):
    events = load_events(json.dumps([rolled(f"{name}: {terms}", target, under)]))
    for was, now in REWORDED.items():
        terms = terms.replace(was, now)
    lines = [f"**{name}:** {terms}", f"❌ M rolls **3** − 1 earlier checks = 2{against}"]
    assert narrate(load_events(dump_events(events)), IMPERIAL, full=True) == lines


def test_old_damage_may_be_more_dice_than_a_gm_can_type():
    harm = {"cause": "Thirst", "dice": "1000d6+5000", "faces": [], "points": 9, "subdual": True}
    (event,) = load_events(
        json.dumps([{"type": "harmed", "member": 1, "name": "M", "halved_by": None, **harm}])
    )
    assert event.dice == Amount(1000, 6, 5000)


def test_a_dismissed_hazard_is_still_a_fact_that_a_catch_up_can_find():
    old = '[{"type":"noted","text":"The GM dismisses the hazard."}]'
    assert load_events(old) == [HazardTakenBack("dismissed")]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("death:9:8:2:1", "ruling:9:8:death:dies:2"),
        ("death:9:8:0:0", "ruling:9:8:death:spare:0"),
        ("shelter:9:8:1", "ruling:9:8:shelter:shelter:0"),
        ("shelter:9:8:0", "ruling:9:8:shelter:press-on:0"),
        ("roll:9:8", "roll:9:8"),
    ],
)
def test_a_queued_card_is_posted_with_todays_buttons(old, new):
    buttons = [{"label": "B", "id": old, "style": "danger"}]
    card = Card.load(
        json.dumps({"title": "T", "text": "x", "buttons": buttons, "pings": [8], "tone": "asking"})
    )
    assert (card.buttons[0].id, card.pings, card.tone, upgrade.button_id(new)) == (new, [8], "asking", new)


def test_nothing_is_stored_that_could_not_be_read_back(caplog):
    record = load(document(party()))
    record.party.journey.members[0].name = "Mira" * 16
    with pytest.raises(BeyondBounds):
        dump(record)
    with pytest.raises(BeyondBounds):
        dump_events([Harmed(1, "Mira", Cause("fall"), Amount(1001, 6), [], 0)])
    assert "'members', 0, 'name'" in caplog.text and "Mira" not in caplog.text


@pytest.mark.parametrize(
    ("terrain", "chosen", "high"),
    [("jungle", None, 78), ("swamp", None, 40), ("desert", None, 77), ("jungle", "polar", -9)],
)
def test_the_weather_is_what_it_was(terrain, chosen, high):
    old = party(ground={"terrain": terrain}, miles=9, settings={"calendar": 13, "climate": chosen})
    new = upgraded(old)
    assert weather_on(new, rulebook(new.settings)).high == high
    assert not new.settings.climate_by_terrain


def test_a_route_that_was_laid_into_a_desert_still_leads_to_its_heat():
    legs = [{"ground": {"terrain": terrain}, "miles": 9} for terrain in ("plains", "desert")]
    new = upgraded(party(route={"legs": legs}, miles=9))
    terrains = rulebook(new.settings).tables.terrains
    assert climates_along(new, [terrains["plains"], terrains["desert"]]) == ["temperate", "arid"]


@pytest.mark.parametrize("degrees", [0, 110])
def test_a_hazards_heat_or_cold_goes_on(degrees):
    old = party(effects=[{"name": "Extreme", "until": START + HOUR, "temperature": degrees}])
    assert surroundings(Context(upgraded(old), KeyedDice("old"))).temperature == degrees


@pytest.mark.parametrize(("race", "tags"), [("dog", ("meat-eater",)), ("mule", ())])
def test_a_dog_no_longer_grazes(race, tags):
    assert upgraded(party(member={"kind": "pack", "race": race})).journey.members[0].tags == tags
