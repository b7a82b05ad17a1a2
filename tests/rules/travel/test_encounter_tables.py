"""What a table gives: its rows at their stated frequencies, their dice, and the creatures in them."""

import math
import re
from collections import Counter
from itertools import product

import pytest

from bot.cards.journey.encounters import avrae_lines
from bot.rules.dice import KeyedDice
from bot.rules.formula import read_formula, ways_to_roll
from bot.rules.rulebook.loading import tables_with
from bot.rules.state.encounters import MOST_ROWS_IN_A_ROLL, EncounterTable, Row, TableOutline, TableUse
from bot.rules.travel.encounters.creatures import creatures_in, srd_name
from bot.rules.travel.encounters.drawing import draw
from bot.rules.travel.encounters.plurals import after_one
from bot.rules.travel.encounters.standard import built_in_tables, fitted, standard_for
from bot.rules.travel.encounters.uses import uses_for

DICE = KeyedDice("tables")
DRAWS = 4000


def table(dice, *rows):
    return EncounterTable.of(dice, [Row(*row) for row in rows])


def texts(rolled, others=None, draws=DRAWS):
    return Counter(draw("T", rolled, DICE, (n,), (others or {}).get).text for n in range(draws))


def fits(seen, weights):
    """Chi-squared at the 0.1% level, with Wilson and Hilferty's critical value."""
    scale, freedom = seen.total() / sum(weights.values()), len(weights) - 1
    statistic = sum((seen[text] - scale * weight) ** 2 / (scale * weight) for text, weight in weights.items())
    critical = freedom * (1 - 2 / (9 * freedom) + 3.09 * math.sqrt(2 / (9 * freedom))) ** 3
    return seen.keys() <= weights.keys() and statistic < critical


@pytest.mark.parametrize(("dice", "sides"), [("1d20", [20]), ("2d6", [6, 6]), ("1d12+1d8", [12, 8])])
def test_rows_come_up_as_often_as_the_dice_make_their_totals(dice, sides):
    ways = Counter(sum(faces) for faces in product(*(range(1, each + 1) for each in sides)))
    assert ways_to_roll(dice) == ways
    seen = texts(table(dice, *((total, total, f"row {total}") for total in ways)))
    assert fits(seen, {f"row {total}": count for total, count in ways.items()})
    assert fits(seen, {f"row {total}": 1 for total in ways}) == (len(sides) == 1)


def test_a_gap_is_rolled_again_and_rows_that_overlap_come_up_together():
    seen = texts(table("1d100", (1, 7, "a"), (6, 30, "b"), (81, 100, "c")))
    assert fits(seen, {"a": 5, "a; b": 2, "b": 23, "c": 20})


def test_the_dice_and_the_tables_in_a_row_are_rolled_fairly():
    others = {"Dead": table("1d4", (1, 1, "ghouls"), (2, 4, "zombies"))}
    seen = texts(table("1d2", (1, 1, "2d2 [[Dead]]"), (2, 2, "[[Nowhere]]")), others)
    counts = {
        f"{n} {kind}": ways * share
        for n, ways in ((2, 1), (3, 2), (4, 1))
        for kind, share in (("ghouls", 1), ("zombies", 3))
    }
    assert fits(seen, counts | {"Nowhere": 16})


@pytest.mark.parametrize(
    ("dice", "least", "most"), [("1d4 − 1", 0, 3), ("d% ", 1, 100), ("2d6 × 10", 20, 120), ("d6-d4", -3, 5)]
)
def test_dice_as_books_print_them(dice, least, most):
    rolled = {read_formula(dice.strip()).roll(DICE, (n,)) for n in range(1500)}
    assert (min(rolled), max(rolled)) == (least, most) and rolled == ways_to_roll(dice.strip()).keys()


def test_a_roll_ends_even_if_a_saved_world_was_edited_to_name_itself():
    endless = table("1d1", (1, 1, "x[[T]][[T]]"))
    (text,) = texts(endless, {"T": endless}, draws=1)
    assert text.count("x") == MOST_ROWS_IN_A_ROLL


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("7 zombies", ["zombie -n 7"]),
        ("3 hungry dire wolves and an ogre", ['"dire wolf" -n 3', "ogre"]),
        ("4 goblins riding two worgs", ["goblin -n 4", "worg -n 2"]),
        ("2 swarms of rats", ['"swarm of rats" -n 2']),
        ("Harpies ×3", ["harpy -n 3"]),
        ("3 jammer leeches", ['"jammer leech" -n 3']),
        ("30 kobolds", ["kobold -n 25", "kobold -n 5"]),
        ("A pit, 20 feet deep, with 40 gp in it", []),
        ("Wolf tracks by a guard tower", []),
        ("0 bandits", []),
        ("1 wolf circles the camp", ["wolf"]),
        ("3 snarks attack", ["snark -n 3"]),
    ],
)
def test_avraes_lines_add_the_creatures_and_nothing_else(text, lines):
    assert avrae_lines(creatures_in(text)) == [f"!i madd {line}" for line in lines]


@pytest.mark.parametrize(
    ("many", "one"),
    [
        (" wolves circle the camp", " wolf circles the camp"),
        (" **giant frogs** are waiting", " **giant frog** is waiting"),
        (" bandits ambush the party", " bandit ambushes the party"),
        (" ogres carry a sack", " ogre carries a sack"),
        (" wolves, hungry", " wolf, hungry"),
        (" goblins asleep", " goblin asleep"),
    ],
)
def test_after_a_count_of_one_the_verb_agrees_with_its_noun(many, one):
    assert after_one(many) == one


def test_every_terrain_has_its_own_table_with_beasts_and_other_things_in_any_weather():
    own = {id: standard_for(id, terrain) for id, terrain in tables_with("").terrains.items()}
    assert len(set(own.values())) == len(own) - 1  # the two rivers share one
    for each, hour, air in product(own.values(), ("day", "night"), ("warm", "cold")):
        holds = frozenset({hour, air})
        assert len(fitted(each, holds, True).rows) >= 2
        assert sum("**" not in row.text for row in fitted(each, holds, False).rows) >= 3


def test_every_creature_of_our_tables_is_the_srds_and_gets_its_line():
    for row in (row for each in built_in_tables().values() for row in each.rows):
        names = [srd_name(bold) for bold in re.findall(r"\*\*(.+?)\*\*", row.text)]
        drawn = draw("T", table("1d2", (1, 2, row.text), (3, 3, "**")), DICE, (), {}.get)
        assert [kind.name for kind in drawn.creatures] == names, row.text
        assert not re.search(r"\dd\d|\b1 \w+s\b", drawn.text)


def uses(*names, terrain=None, when=None, links=()):
    return uses_for(
        [TableOutline(name, 1, links if at == 0 else ()) for at, name in enumerate(names)], "", terrain, when
    )


def test_a_tables_name_says_where_it_is_used_unless_the_gm_does():
    assert uses("Desert Encounters") == [TableUse("desert")]
    assert uses("Desert Encounters", terrain="hills", when="day") == [TableUse("hills", "day")]
    assert uses("Odd things", "More") == [TableUse("anywhere"), None]
    assert uses("Marsh (night)", "Rivers", "Loot") == [TableUse("swamp", "night"), TableUse("river"), None]
    assert uses("Wilds", "Undead", terrain="forest", links=("undead",)) == [TableUse("forest"), None]
