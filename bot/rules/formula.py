"""Dice as encounter tables write them: 2d6, d12 + d8, 1d4 - 1, d%, 3d6 × 10, or d66."""

import math
import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, product

from bot.rules.dice import Dice, Key

MOST_DICE, MOST_SIDES, MOST_ADDED = 100, 10_000, 1_000_000
# A table's own dice have the chance of each total worked out, so they are smaller.
MOST_TOTALS, MOST_OUTCOMES = 10_000, 10**12

_DIE = r"\d*+[dD](?:\d++|%)"
FORMULA = rf"(?<![\w/]){_DIE}(?: ?[-+−] ?(?:{_DIE}|\d++(?![\w%])))*+(?: ?[x×*] ?\d++)?(?!\w)"
"""A pattern for dice within a text, without groups."""

_TERM = re.compile(r"([-+*]?)(\d*)(?:d(\d+))?")
_SPELLINGS = str.maketrans({"−": "-", "×": "*", "x": "*", "%": "100", " ": None})


@dataclass(frozen=True, slots=True)
class Formula:
    dice: tuple[int, ...]  # the sides of each, negative for one that is taken away
    plus: int = 0
    times: int = 1

    def roll(self, source: Dice, key: Key) -> int:
        total = self.plus
        for at, sides in enumerate(self.dice):
            face = source.roll((*key, at), 1, abs(sides))[0]
            total += face if sides > 0 else -face
        return total * self.times


@lru_cache(maxsize=1024)
def read_formula(text: str) -> Formula:
    """Read dice, or raise a ValueError that says what is wrong with them."""
    too_big = ValueError(
        f"{text[:30]} is too big: a roll has at most {MOST_DICE} dice of {MOST_SIDES:,} sides"
    )
    if len(text) > 100:
        raise too_big
    if not re.fullmatch(FORMULA, text):
        raise ValueError(f"“{text}” is not dice such as 1d20, 2d6 or d12+d8")
    dice: list[int] = []
    plus, times = 0, 1
    for sign, number, sides in _TERM.findall(text.lower().translate(_SPELLINGS)):
        direction = -1 if sign == "-" else 1
        if sides:
            count, faces = int(number or 1), 100 if sides == "00" else int(sides)
            if not (count and faces):
                raise ValueError(f"{text} has no faces to roll")
            if len(dice) + count > MOST_DICE or faces > MOST_SIDES:
                raise too_big
            dice += [direction * faces] * count
        elif sign == "*":
            times = int(number)
        elif number:
            plus += direction * int(number)
    if max(abs(plus), times) > MOST_ADDED:
        raise too_big
    return Formula(tuple(dice), plus, times)


@lru_cache(maxsize=64)
def ways_to_roll(text: str) -> dict[int, int]:
    """Return how many ways a table's dice have of making each total, lowest first. Do not change it."""
    if text in ("d66", "d666"):  # each d6 is one digit
        return {int("".join(digits)): 1 for digits in product("123456", repeat=len(text) - 1)}
    formula = read_formula(text)
    sides = [abs(each) for each in formula.dice]
    if sum(sides) > MOST_TOTALS or math.prod(sides) > MOST_OUTCOMES or not formula.times:
        raise ValueError(f"{text} is too big for a table's own dice")
    ways = [1]
    for faces in sides:  # each total is reached from the `faces` totals below it
        below = [0] * faces + list(accumulate(ways + [0] * (faces - 1)))
        ways = [below[at + faces] - below[at] for at in range(len(ways) + faces - 1)]
    least = formula.plus + sum(min(1, each) for each in formula.dice)
    return {(least + at) * formula.times: count for at, count in enumerate(ways)}
