"""Parties, house rules and orders drawn at random, for the property tests. `pick` is a `random.Random`."""

from contextlib import suppress

from bot.rules.clock import HOUR
from bot.rules.dice import KeyedDice
from bot.rules.facts import PACES
from bot.rules.orders import (
    answers,
    edits,
    hazards,
    health,
    members,
    pace,
    scenes,
    settings,
    survival,
    travel,
)
from bot.rules.orders.stats import Stats
from bot.rules.orders.weather import PinWeather, SetClimate
from bot.rules.prompts import Ruling
from bot.rules.refusal import Refusal
from bot.rules.rulebook import TOPICS
from bot.rules.rulebook.house_rules import house_rules
from bot.rules.rulebook.loading import overlay, tables_with
from bot.rules.state import copy_of
from tests.rules.expedition import GM, Expedition

TERRAINS = list(tables_with("").terrains)
FIFTH = ["5e-2014", "5e-2024"]
NAMES = ["Ann", "Bob", "Cy"]
PLAYER = 2  # of Ann


def any_house_rules(pick):
    def one_of(*values):
        return pick.choice(values)

    def want():
        return {"grace": one_of("0s", "7h", "50h"), "interval": one_of("25min", "5h", "24h")}

    def added(during):
        consequence = one_of({"damage": "1d2", "subdual": True}, {"delay": "20min"}, {"spoil": 0.02})
        rule = {"name": "Added", "grace": one_of("0s", "3h", "30h"), "interval": one_of("2h", "7h")}
        return rule | during | consequence | {"roll": one_of("con", None), "tires": one_of(True, False)}

    changes = [
        {"travel": {"walking_day": one_of("5h", "10h", "15h"), "sleep": one_of("1h", "6h", "9h")}},
        {"travel": {"period": one_of("1h", "150min", "24h"), "slowed_speed": one_of(0.2, 0.75)}},
        {"supplies": {"hot_water": 3, "food": one_of(0, 0.7, 2), "short_ration": one_of(10, 33, 100)}},
        {"supplies": {"person_carries": one_of(0, 1.5, 40), "water": one_of(0.3, 2)}},
        {"vessels": {"boat": {"day": one_of("3h", "20h")}, "ship": {"day": one_of("12h", "24h")}}},
        {"recovery": {"tired_at": 1, "slowed_at": one_of(1, 2, 9), "subdual_per_level": one_of(0, 1, 5)}},
        {"recovery": {"halt": one_of("0s", "1h", "30h"), "exposure_reset": one_of("0s", "1h", "40h")}},
        {"weather": {"tents_ease": one_of(0, 2), "watches": [{"hour": 5, "share": 1}]}},
        {"winds": {"calm": {"speed": 0.9}}, "terrains": {"plains": {"open_sea": True, "water": False}}},
        {"traits": {"desert-bred": {"water_reserve": one_of("5h", "3d")}}},
        {"ordeals": {"march": {"grace": one_of("3h", "9h"), "interval": one_of("30min", "2h")}}},
        {"ordeals": {"blisters": added({"during": "walking"})}},
        {"ordeals": {"altitude": added({"during": "terrain", "terrains": pick.sample(TERRAINS, 5)})}},
        {"gritty": {"hunger": want()}, "simple": {"hunger": want()}},
        {"gritty": {"thirst": want() | {"grace_per_con": "13min"}}, "simple": {"thirst": want()}},
    ]
    house = {}
    for change in pick.sample(changes, one_of(0, 0, 1, 3, 6)):
        house = overlay(house, change)
    return house


def any_settings(pick, rule_set=None):
    """Under a 5e `rule_set`, some topics follow the other 5e set or `simple`. Otherwise there is a mix."""
    order = _any_settings(pick)
    if rule_set not in FIFTH:
        return order
    others = [*FIFTH, "simple"]
    topics = {
        topic: pick.choice(others) if id == "simple" else rule_set for topic, id in order.topics.items()
    }
    changes = order.changes | {"rule_set": rule_set, "edition": "5e"}
    return settings.Configure(changes, topics | {"falling": rule_set})


def _any_settings(pick):
    return settings.Configure(
        {
            "edition": pick.choice(["3e", "5e", "adnd"]),
            "set_out": pick.choice([8, 8, 0, 5, 20]),
            "period": pick.choice([None, None, HOUR, 3 * HOUR, 8 * HOUR]),
            "tents": pick.random() < 0.7,
            "vessel": pick.choice(["boat", "ship"]),
            "forage_below": pick.choice([0, 0, 2, 9]),
            "ration_below": pick.choice([0, 0, 2, 9]),
            "push_hours": pick.choice([0, 0, 1, 4, 8]),
            "rest_when_exhausted": pick.random() < 0.7,
            "shelter_from_weather": pick.random() < 0.7,
        },
        {topic: pick.choice(["gritty", "gritty", "simple"]) for topic in TOPICS},
    )


def any_route(pick, longest=60):
    legs = [
        f"{pick.choice(['', '', '', 'dry', 'watered'])} {pick.choice(TERRAINS)} "
        f"{pick.choice([pick.randint(1, longest), 12, 24])} {pick.choice(['', '', 'to Tor', 'to the well'])}"
        for _ in range(pick.randint(1, 4))
    ]
    return travel.SetRoute(", ".join(legs))


def any_supplies(pick, most=40):
    food, water = (pick.choice([0, pick.randint(1, most), pick.uniform(0, most)]) for _ in range(2))
    return survival.SetSupplies(food, water, False, *pick.choices([100, 100, 100, 75, 50, 25, 0], k=2))


def any_order(pick, rule_set=None):
    """Return an order and who gives it."""
    if rule_set in FIFTH and pick.random() < 0.2:
        exhaust = health.SetCondition(pick.choice(NAMES), exhaustion=pick.randint(0, 6))
        return pick.choice([exhaust, pace.SetPace(pick.choice(PACES)), pace.Gallop()]), GM
    who, hours = pick.choice([*NAMES, "all"]), pick.randint(1, 12)
    own = [members.Remove(), members.Enlist((_recruit(pick, "Ann", PLAYER),))]
    order = pick.choice(
        [
            *own,
            travel.Advance(unattended=pick.random() < 0.5),
            travel.Advance(until="camp", unattended=pick.random() < 0.5),
            travel.Push(hours),
            travel.Hustle(pick.randint(1, 3)),
            travel.Camp(pick.choice([None, hours, 40]), pick.choice([None, "open", "building"])),
            travel.GoOn(),
            travel.SetTerrain(pick.choice(TERRAINS)),
            any_route(pick),
            any_supplies(pick),
            any_settings(pick, rule_set),
            hazards.ForceHazard(pick.randint(1, 20)),
            pick.choice([hazards.RerollHazard(), hazards.DismissHazard()]),
            survival.Fall(10 * pick.randint(1, 3), who),
            survival.Forage(pick.choice(["hunt", "gather", "water"]), who),
            health.RecordDamage(pick.randint(1, 30), who, pick.random() < 0.7),
            health.Heal(pick.randint(1, 50), who),
            health.SetCondition(who, clock=pick.choice(["thirst", "hunger", "heat"]), hours=7.3 * hours),
            health.SetCondition(who, fatigue=pick.randint(0, 6), sick=pick.random() < 0.5),
            health.SetCondition(pick.choice(NAMES), dead=pick.random() < 0.3),
            scenes.StartScene(pick.choice(["under-water", "no-air", "cold-water"]), who, 30 + 4 * hours),
            edits.Edit(who, Stats(con=pick.randint(3, 20), max_hp=pick.randint(5, 90), speed=5 * hours)),
            edits.Edit(who, mount=pick.choice(["any", "none"])),
            edits.Outfit(who, pick.choice(["furs", "desert gear", "needs no food"])),
            PinWeather(pick.randint(-30, 130), pick.choice([None, "storm", "headwind"])),
            SetClimate(pick.choice(["auto", "arid", "subarctic"]), pick.choice(["summer", "winter"])),
        ]
    )
    return order, PLAYER if order in own else GM


def any_answer(pick, journey):
    """Return an order that answers what the clock is waiting for, if it is waiting."""
    if journey.checks:
        return pick.choice([answers.RollForRest(), answers.MissDeadline(tick_due=True)])
    if journey.waiting and isinstance(ruling := journey.asked[0], Ruling):
        return answers.GiveRuling(ruling.tag, pick.choice(ruling.choices))
    return pick.choice([scenes.Wait(), scenes.Rescue()]) if journey.in_scene else None


def any_party(pick, rule_set=None):
    """Return a party that has yet to set out, on real dice."""
    trip = Expedition(pick.choice(TERRAINS), KeyedDice(str(pick.random())), temperature=None)
    trip.order(settings.Configure({"house": house_rules(any_house_rules(pick))})).order(
        any_settings(pick, rule_set)
    )
    trip.order(SetClimate(season=pick.choice(["spring", "late spring", "summer", "winter"])))
    recruits = [_recruit(pick, "Ann", PLAYER), *(_recruit(pick, name) for name in NAMES[1:])]
    for animal in pick.sample(["Mule", "Horse", "Camel", "Dog"], pick.choice([0, 0, 1, 2])):
        kind = pick.choice(["mount", "pack"])
        recruits.append(members.Recruit(Stats(animal, 14, 30), kind, pick.randint(1, 3)))
    return trip.order(members.Enlist(tuple(recruits)))


def _recruit(pick, name, player=None):
    race = pick.choice(["human", "human", "halfling", "hellion", "warforged"])
    stats = Stats(name, pick.randint(6, 18), pick.choice([9, 30, 90]), level=pick.randint(1, 6), race=race)
    return members.Recruit(stats, "character", player=player)


def play_at_random(pick, trip, orders):
    """Give so many orders. As in the bot, a refusal throws away whatever its order had changed."""
    for _ in range(orders):
        answer = any_answer(pick, trip.journey)
        order, user = (
            (answer, GM) if answer and pick.random() < 0.8 else any_order(pick, trip.party.settings.rule_set)
        )
        party = copy_of(trip.party)
        with suppress(Refusal):
            party = trip.order(order, user).party
        trip.party = party
    return trip
