"""Sets and chains of hexes as short text, since a party's document is read and written by every action."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from itertools import accumulate, pairwise
from operator import or_
from typing import Annotated

from pydantic import AfterValidator, Field

from bot.rules.hexes.geometry import DIRECTIONS, HIGHEST_NUMBER, Hex
from bot.rules.hexes.hex_map import FURTHEST_SIGHT, MOST_HEXES

LONGEST_CHAIN = 1000
_MARGIN = 2 * HIGHEST_NUMBER  # added to a row, so that none is negative, even beyond the map's edge
_COLUMN = r"-?[0-9]{1,4}:[0-9]{1,4}:[1-9a-f][0-9a-f]*"


def _numbered(at: Hex) -> Hex:
    if max(map(abs, at)) > HIGHEST_NUMBER:
        raise ValueError(f"expected a column and a row of at most {HIGHEST_NUMBER}")
    return at


StoredHex = Annotated[Hex, AfterValidator(_numbered)]
HexSetText = Annotated[str, Field(max_length=60_000, pattern=rf"^({_COLUMN}(,{_COLUMN})*)?$")]
# A chain of neighbours, as the digit of each step's `Direction`.
Sides = Annotated[str, Field(max_length=LONGEST_CHAIN, pattern=r"^[0-5]*$")]


def sides_of(chain: Iterable[Hex]) -> str:
    return "".join(str(int(at.direction_to(following))) for at, following in pairwise(chain))


def chain_from(start: Hex, sides: str) -> list[Hex]:
    """Return the start, and each hex that these steps lead to."""
    return list(accumulate(sides, lambda at, side: at.step(DIRECTIONS[int(side)]), initial=start))


def chain_to(end: Hex, sides: str) -> list[Hex]:
    """Return the hexes of a chain that has come to an end by these steps."""
    backwards = "".join(str((int(side) + 3) % 6) for side in reversed(sides))
    return chain_from(end, backwards)[::-1]


def _lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


class HexSet:
    """An unchanging set of hexes. Each column is a number, with a bit for each row."""

    __slots__ = ("_columns",)

    def __init__(self, columns: dict[int, int]) -> None:
        self._columns = columns

    @staticmethod
    @lru_cache(maxsize=256)
    def read(text: str) -> "HexSet":
        parts = (column.split(":") for column in text.split(",") if column)
        return HexSet({int(column): int(bits, 16) << int(shift) for column, shift, bits in parts})

    def __str__(self) -> str:
        """Return each column's number, how many of its low bits are clear, and the other bits."""
        shifts = {column: _lowest_bit(bits) for column, bits in sorted(self._columns.items())}
        return ",".join(f"{at}:{shift}:{self._columns[at] >> shift:x}" for at, shift in shifts.items())

    def __contains__(self, at: Hex) -> bool:
        return at[1] >= -_MARGIN and bool(self._columns.get(at[0], 0) >> (at[1] + _MARGIN) & 1)

    def __iter__(self) -> Iterator[Hex]:
        for column, bits in self._columns.items():
            digits = f"{bits:b}"[::-1]
            yield from (Hex(column, place - _MARGIN) for place, bit in enumerate(digits) if bit == "1")

    def fits_a_map_with(self, hexes: Iterable[Hex]) -> bool:
        """Return whether these hexes and its own could all be in sight from one map."""
        if not (columns := self.plus(hexes)._columns):
            return True
        rows = reduce(or_, columns.values())
        width, height = max(columns) - min(columns) + 1, rows.bit_length() - _lowest_bit(rows)
        width, height = (max(1, side - 2 * FURTHEST_SIGHT) for side in (width, height))
        # Twice, since a world can be put back to an earlier painting, and then be grown another way.
        return width * height <= 2 * MOST_HEXES and max(width, height) <= HIGHEST_NUMBER + 1

    def __or__(self, other: "HexSet") -> "HexSet":
        mine = self._columns
        return HexSet(mine | {column: bits | mine.get(column, 0) for column, bits in other._columns.items()})

    def plus(self, hexes: Iterable[Hex]) -> "HexSet":
        columns = dict(self._columns)
        for column, row in hexes:
            columns[column] = columns.get(column, 0) | 1 << (row + _MARGIN)
        return HexSet(columns)
