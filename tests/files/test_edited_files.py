"""Whatever is done to a house-rules file or a saved party, it is refused or else it can be played."""

import json
import random
from contextlib import suppress
from functools import cache
from itertools import product
from pathlib import Path

import pytest
import tomli_w

from bot.cards.card import Card
from bot.cards.handbook.pages import topic_card
from bot.cards.handbook.topics import CONTENTS
from bot.cards.journey import status, travel, weather
from bot.cards.journey.supplies import supplies_card
from bot.cards.setup.settings_panel import panel
from bot.files.saved_party import Restore, write_saved
from bot.files.upload import read_upload
from bot.play.call import Call
from bot.play.decide import decide
from bot.play.documents import dump, load
from bot.play.house_rules import AdoptRules
from bot.play.record import FORMAT, ButtonVersions, PartyRecord
from bot.play.schedule.actions import Resume, SetSchedule
from bot.rules.orders.answers import GiveRuling, RollForRest
from bot.rules.orders.hazards import DismissHazard, ForceHazard
from bot.rules.orders.members import Enlist, Recruit
from bot.rules.orders.scenes import Rescue, StartScene, Wait
from bot.rules.orders.settings import Configure
from bot.rules.orders.stats import Stats
from bot.rules.orders.survival import Fall, Forage
from bot.rules.orders.travel import Advance, Camp, Hustle, Push, SetRoute
from bot.rules.orders.weather import PinWeather
from bot.rules.refusal import Refusal
from bot.rules.rulebook.house_rules import rules_in_force
from bot.rules.state import Party
from bot.rules.travel import march

GM, PLAYER = 1, 2
RELEASED = Path(__file__).parents[1] / "fixtures" / "released-1"
SEEDS = range(20)
MOST_STEPS = 20_000
NUMBERS = [
    0,
    1,
    2,
    3,
    9,
    50,
    100,
    999,
    3599,
    86_400,
    10**9,
    10**12,
    10**30,
    -1,
    -9,
    -50,
    -200,
    0.001,
    0.01,
    0.5,
    1e-300,
]
TEXTS = [
    "",
    "*" * 60,
    "_" * 300,
    "ocean",
    "storm",
    "heat",
    "con",
    "each",
    "water",
    "hazard",
    "capsize",
    "scene",
    "push",
]
TIMES = ["0s", "1min", "1h", "16h", "24h", "3d", "365d"]
DICE = ["0", "1", "50", "999", "100d100+999"]
CAST = Enlist(
    (
        Recruit(Stats("Mira", 14, 200, race="halfling"), "character", player=PLAYER),
        Recruit(Stats("Guard", 10, 90), count=2),
        Recruit(Stats("Camel", 14, 90), "mount"),
    )
)
ROUTE = SetRoute("desert 6 to the oasis, ocean 20, arctic 5, forest road 8, cave 9")


@pytest.fixture(autouse=True)
def no_standing_still(monkeypatch):
    """Fail an order that takes step after step without the clock moving, instead of hanging."""
    step, last = march.step, {"now": None, "steps": 0}

    def counted(ctx, task):
        last["steps"] = last["steps"] + 1 if last["now"] == ctx.journey.now else 0
        last["now"] = ctx.journey.now
        assert last["steps"] < MOST_STEPS
        step(ctx, task)

    monkeypatch.setattr(march, "step", counted)


def fits(card):
    assert len(card.title) <= 256 and len(card.text) <= 4096 and len(card.buttons) <= 20
    assert all(0 < len(button.label) <= 80 and len(button.id) <= 100 for button in card.buttons)


def after(document, *actions):
    for action in actions:
        with suppress(Refusal):
            decision = decide(document, Call(1, 1_800_000_000, GM), action, travel.present, float("inf"))
            document = decision.document
            for entry in decision.entries:
                fits(Card.load(entry.post))
    return document


def new_party(seed="seed"):
    return dump(PartyRecord(FORMAT, Party("The party", seed, [GM]), ButtonVersions(1)))


def play(document, luck):
    """Play a few days and draw the cards. At every turn, the party must export as a file that imports."""
    orders = [Advance(until="camp"), Advance(until="camp", unattended=True), Push(3), Hustle(2), Camp(60)]
    orders += [Forage("hunt", "Mira"), Fall(30, "all"), DismissHazard(), ForceHazard(luck.randint(1, 20))]
    orders += [ForceHazard(), StartScene("under-water", "Mira"), Wait(40), Resume()]
    answers = [RollForRest(), GiveRuling("death", "spare")]
    answers.append(GiveRuling("shelter", luck.choice(["shelter", "press-on"])))
    for order in luck.sample(orders, len(orders)):
        document = after(document, *answers, order)
        if luck.random() < 0.6:
            document = after(document, Wait(), Rescue())
        record = load(document)
        for draw in (status.status, supplies_card, panel, weather.now):
            fits(draw(record, record.context(GM)))
        yield record


def slots(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from slots(value)


def edit(document, luck, likely):
    """Change one value anywhere, mostly to an extreme of its own kind."""
    node, key = luck.choice([slot for slot in slots(document) if likely(*slot)])
    value = node[key]
    if isinstance(value, bool):
        node[key] = not value
    elif isinstance(value, list):
        node[key] = luck.choice([value[:1], value[1:], value * 2, value[::-1], []])
    elif isinstance(value, dict):
        node[key] = {name: inner for name, inner in value.items() if luck.random() < 0.8}
    elif isinstance(value, str):
        timed = value[:1].isdigit() and value[-1].isalpha()
        node[key] = luck.choice(TIMES if timed else DICE if value[:1].isdigit() else TEXTS)
    else:
        node[key] = luck.choice(NUMBERS if value is not None else NUMBERS + TEXTS)


def edited(document, luck, tries, read, likely=lambda node, key: True):
    """Return what is read once every one of many edits that is accepted has been kept, and how many were."""
    content, kept = read(document), 0
    for _ in range(tries):
        attempt = json.loads(json.dumps(document))
        edit(attempt, luck, likely)
        with suppress(Refusal):
            content, document, kept = read(attempt), attempt, kept + 1
    return content, kept


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_any_accepted_house_rules_can_be_played_explained_and_exported(seed):
    luck = random.Random(seed)
    rules, kept = edited(
        rules_in_force(""),
        luck,
        60,
        lambda tables: read_upload("h.toml", tomli_w.dumps(tables).encode()),
        lambda node, key: not isinstance(node[key], dict) and key not in ("land", "underground", "aliases"),
    )
    assert kept and rules.house
    topics = {"exposure": "gritty" if seed % 2 else "simple"}
    settings = Configure({"edition": luck.choice(["3e", "5e", "adnd"])}, topics)
    document = after(new_party(str(seed)), AdoptRules(rules.house), settings, CAST, ROUTE)
    assert load(document).party.settings.house == rules.house
    for record in play(document, luck):
        assert read_upload("party.json", write_saved(record)).party.journey == record.party.journey
    for topic in CONTENTS:
        fits(topic_card(record.party.settings, topic, 0))


@cache
def saves():
    start = after(new_party(), CAST, ROUTE, PinWeather(wind="storm", day=2), SetSchedule("6pm", "London"))
    moments = [(Push(10),), (Advance(), ForceHazard(1)), (ForceHazard(13),), (Fall(240, "all"),)]
    moments.append((StartScene("cold-water", "all", 35), Wait()))
    return [write_saved(load(after(start, *orders))) for orders in moments]


def released_saves():
    return [
        (RELEASED / f"{name}.json").read_bytes() for name in ("door", "hazard", "shelter", "thirst", "mixed")
    ]


@pytest.mark.parametrize(("files", "seed"), [*product([saves], SEEDS), *product([released_saves], SEEDS[:8])])
def test_any_accepted_edit_of_a_saved_party_can_be_played(files, seed):
    luck = random.Random(seed)
    saved, kept = edited(
        json.loads(luck.choice(files())),
        luck,
        40,
        lambda document: read_upload("party.json", json.dumps(document).encode()),
        lambda node, key: key != "hardtack",
    )
    document = after(new_party(), Restore(saved))
    assert kept and load(document).party.seed == saved.party.seed
    assert list(play(document, luck))
