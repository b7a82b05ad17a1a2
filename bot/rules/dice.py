"""Dice expressions, and the two sources of their faces."""

import hashlib
import random
import re
import struct
from dataclasses import dataclass
from typing import Annotated, Literal, Protocol

from pydantic import AfterValidator

from bot.rules.bounds import Bound

MOST_DICE = 1000
MOST_OF_A_SMALL_AMOUNT = 50

Growth = Literal["flat", "steady", "cumulative", "doubling"]
Key = tuple[int | str, ...]


class Dice(Protocol):
    """A source of die faces. The key says which roll of the game this is."""

    def roll(self, key: Key, count: int, sides: int) -> list[int]: ...


class KeyedDice:
    """Faces fixed by a secret seed and the key, so neither click order nor undo can change a roll."""

    def __init__(self, seed: str) -> None:
        self._seed = seed

    def roll(self, key: Key, count: int, sides: int) -> list[int]:
        digest = hashlib.shake_256(repr((self._seed, key)).encode()).digest(8 * count)
        return [number % sides + 1 for number in struct.unpack(f">{count}Q", digest)]


class LooseDice:
    """Cheap faces, for journeys that are only imagined.

    Only the weather gives these a key. It has its own stream, so that two variants of a journey meet the
    same skies however their other rolls differ.
    """

    def __init__(self, seed: int) -> None:
        self._skies, self._rolls = random.Random(2 * seed).random, random.Random(2 * seed + 1).random

    def roll(self, key: Key, count: int, sides: int) -> list[int]:
        draw = self._skies if key else self._rolls
        if count == 1:
            return [int(draw() * sides) + 1]
        return [int(draw() * sides) + 1 for _ in range(count)]


class NoDice:
    """For a party that is only looked at. Its rolls are secret, so asking for one is a mistake."""

    def roll(self, key: Key, count: int, sides: int) -> list[int]:
        raise LookupError("Dice were rolled for a party that has no seed.")


@dataclass(frozen=True, slots=True)
class Amount:
    """Dice such as 2d6+1, or a fixed number."""

    count: Annotated[int, Bound(0, MOST_DICE)]
    sides: Annotated[int, Bound(1, 100)]
    plus: Annotated[int, Bound(0, 2**62)] = 0

    @classmethod
    def read(cls, text: object) -> "Amount":
        """Read "2d6", "d8+1" or "3"."""
        match = re.fullmatch(
            r"(?:(\d{0,3})d(\d{1,3}))?(?:(?:^|\+)(\d{1,3}))?", "".join(str(text).lower().split())
        )
        if not match or not match[0]:
            raise ValueError('expected dice such as "2d6" or "1d8+1", of at most 100d100')
        if match[2] is None:
            return cls(0, 1, int(match[3]))
        amount = cls(int(match[1] or 1), int(match[2]), int(match[3] or 0))
        if not (1 <= amount.count <= 100 and 1 <= amount.sides <= 100):
            raise ValueError("expected dice from 1d1 to 100d100")
        return amount

    def grown(self, growth: Growth, interval: int) -> "Amount":
        """Return the amount for the first, second, third… interval."""
        times = multiple(growth, interval)
        return Amount(min(self.count * times, MOST_DICE), self.sides, self.plus * times)

    @property
    def most(self) -> int:
        return self.count * self.sides + self.plus

    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        return f"{self.count}d{self.sides}" + (f"+{self.plus}" if self.plus else "")


def _small(amount: Amount) -> Amount:
    if amount.most > MOST_OF_A_SMALL_AMOUNT:
        raise ValueError(f"expected dice that come to at most {MOST_OF_A_SMALL_AMOUNT}")
    return amount


SMALL = AfterValidator(_small)  # for an amount of which each point is a round or a step to work out
SmallAmount = Annotated[Amount, SMALL]


def ability_modifier(score: float) -> int:
    """Return −1 for a score of 8 or 9, 0 for 10 or 11, and so on."""
    return int(score // 2) - 5


def multiple(growth: Growth, interval: int) -> int:
    """Return how many times the base damage an interval deals."""
    match growth:
        case "flat":
            return 1
        case "steady":
            return interval
        case "cumulative":  # 1, 3, 6, 10…: each interval adds one die more than the last did
            return interval * (interval + 1) // 2
        case "doubling":
            return 1 << min(interval - 1, 20)
