"""Choosing a rule set: its edition, its species, mixed topics, and what becomes of harm."""

import pytest

from bot.rules.events.members import HarmConverted
from bot.rules.orders.health import RecordDamage, SetCondition
from bot.rules.orders.rule_sets import HarmWouldChange
from bot.rules.orders.settings import Configure
from bot.rules.orders.survival import Fall, SetSupplies
from bot.rules.orders.travel import Push
from bot.rules.refusal import Refusal
from tests.rules.expedition import Expedition, Loaded, alone

OLD, NEW = "5e-2014", "5e-2024"


def switch(rules, **how):
    return Configure({"rule_set": rules}, **how)


@pytest.mark.parametrize("rules", [OLD, NEW])
def test_a_5e_rule_set_implies_the_edition_and_refuses_another(rules):
    trip = Expedition().order(switch(rules))
    assert trip.party.settings.edition == "5e"
    with pytest.raises(Refusal, match="with the edition 5e, not 3e"):
        trip.order(Configure({"edition": "3e"}))
    assert trip.order(Configure({"rule_set": "gritty", "edition": "3e"})).party.settings.edition == "3e"


def test_the_edition_alone_still_plays_the_source_texts():
    trip, mira = alone(dice=Loaded(march=1), edition="5e")
    assert trip.order(Push(9)).dcs == [10] and (mira.body.subdual, mira.body.exhaustion) == ({"march": 1}, {})


@pytest.mark.parametrize(
    ("race", "old", "new"),
    [
        ("human", (30,), (30,)),
        ("hill dwarf", (25, "poison-resistant"), (30, "poison-resistant")),
        ("high elf", (30,), (30,)),
        ("wood elf", (35,), (35,)),
        ("rock gnome", (25,), (30,)),
        ("lightfoot halfling", (25,), (30,)),
        ("half-elf", (30,), (30,)),
        ("half-orc", (30,), (30,)),
        ("orc", (30,), (30,)),
        ("goliath", (30, "cold-resistant"), (35,)),
        ("tiefling", (30, "fire-resistant"), (30,)),
        ("Tiefling (Infernal)", (30, "fire-resistant"), (30, "fire-resistant")),
        ("abyssal tiefling", (30, "fire-resistant"), (30, "poison-resistant")),
        ("dragonborn", (30,), (30,)),
        ("Dragonborn, silver", (30, "cold-resistant"), (30, "cold-resistant")),
        ("gold dragonborn", (30, "fire-resistant"), (30, "fire-resistant")),
    ],
)
def test_a_species_has_the_speed_and_resistances_of_the_rule_set_in_force(race, old, new):
    trip = Expedition(rule_set=OLD)
    first = trip.add(race=race)
    assert (first.speed, *first.tags) == old
    second = trip.order(switch(NEW)).add("Second", race=race)
    assert (first.speed, *first.tags) == (second.speed, *second.tags) == new


def test_a_speed_of_a_members_own_outlasts_a_change_of_rule_set():
    trip = Expedition()
    monk, plain = trip.add(race="dwarf", speed=40), trip.add("Plain", race="dwarf")
    trip.order(switch(NEW))
    assert (monk.speed, plain.speed) == (40, 30)


def test_a_change_of_edition_brings_its_speeds_and_no_trait_that_a_gm_took_away():
    trip = Expedition()
    dwarf, goliath = trip.add(race="dwarf"), trip.add("Goliath", race="goliath")
    goliath.tags = ()
    trip.order(Configure({"edition": "5e"}))
    assert (dwarf.speed, goliath.tags) == (25, ())


@pytest.mark.parametrize(
    ("subdual", "fatigue", "level"), [(0, 2, 0), (0, 3, 1), (1, 0, 1), (0, 5, 2), (250, 0, 2), (600, 9, 2)]
)
def test_harm_becomes_exhaustion_once_the_gm_has_been_told_how(subdual, fatigue, level):
    trip, mira = alone()
    trip.order(RecordDamage(7, "Mira")).order(SetCondition("Mira", fatigue, subdual=subdual))
    with pytest.raises(HarmWouldChange) as asked:
        trip.order(switch(NEW))
    assert (trip.party.settings.rule_set, mira.body.fatigue) == ("gritty", fatigue)
    told = trip.order(switch(NEW, confirmed=True)).of(HarmConverted)
    assert told == asked.value.conversions == [HarmConverted(mira.id, "Mira", "exhaustion", level)]
    body = mira.body
    assert (sum(body.exhaustion.values()), body.subdual, body.fatigue, mira.hp) == (level, {}, 0, 493)


@pytest.mark.parametrize(("level", "points"), [(1, 3), (4, 5)])
def test_exhaustion_becomes_fatigue_points_and_stays_as_it_is_between_the_5e_sets(level, points):
    trip, mira = alone(rule_set=NEW)
    trip.order(SetCondition("Mira", exhaustion=level)).order(switch(OLD))
    assert sum(mira.body.exhaustion.values()) == level
    trip.order(switch("gritty", confirmed=True))
    assert (mira.body.exhaustion, mira.body.fatigue) == ({}, points)


@pytest.mark.parametrize(
    ("rules", "topic", "other"),
    [(NEW, "thirst", "gritty"), (OLD, "drowning", "gritty"), ("gritty", "hunger", OLD)],
)
def test_a_topic_whose_harm_the_rule_set_does_not_count_is_refused(rules, topic, other):
    with pytest.raises(Refusal, match=f"{other} rule for {topic} .* which {rules} does not count"):
        Expedition(rule_set=rules).order(Configure(topics={topic: other}))


def test_topics_mix_where_their_harm_is_counted():
    assert alone()[0].order(Configure(topics={"falling": NEW})).order(Fall(40, "Mira")).damage == ["4d6"]
    trip, mira = alone("underground", rule_set=NEW)
    trip.order(Configure(topics={"thirst": OLD, "hunger": "simple"})).order(SetSupplies(0, 0)).camp(72)
    assert (trip.damage, mira.body.exhaustion) == (["1d6"], {"thirst": 5})
