"""Flat-topped hexes, numbered column then row as in Text Mapper: odd columns stand half a hex higher."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from bot.rules.words import folded, words

HIGHEST_NUMBER = 999  # of a column or a row


class Direction(IntEnum):
    """A side of a hex, clockwise from the top."""

    N = 0
    NE = 1
    SE = 2
    S = 3
    SW = 4
    NW = 5

    @property
    def word(self) -> str:
        return ("north", "northeast", "southeast", "south", "southwest", "northwest")[self]

    @property
    def opposite(self) -> "Direction":
        return self.turned(3)

    def turned(self, sides: int) -> "Direction":
        """Return the direction so many sides to the right, or to the left if negative."""
        return DIRECTIONS[(self + sides) % 6]


DIRECTIONS = tuple(Direction)
# The change of column and of row in each direction: from an even column, and from an odd one.
_STEPS = (
    ((0, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)),
    ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 0), (-1, -1)),
)


class Hex(NamedTuple):
    column: int
    row: int

    def __str__(self) -> str:
        """Return "0712", or "107.12" where four digits will not do."""
        separator = "" if 0 <= self.column < 100 and 0 <= self.row < 100 else "."
        return f"{self.column:02}{separator}{self.row:02}"

    @property
    def has_a_number(self) -> bool:
        """Whether it could be typed, and so could be painted onto a map."""
        return min(self) >= 0 and max(self) <= HIGHEST_NUMBER

    def step(self, direction: Direction) -> "Hex":
        across, down = _STEPS[self.column % 2][direction]
        return Hex(self.column + across, self.row + down)

    def neighbours(self) -> list["Hex"]:
        """Return the six, in the order of `Direction`."""
        column, row = self
        return [Hex(column + across, row + down) for across, down in _STEPS[column % 2]]

    def direction_to(self, neighbour: "Hex") -> Direction:
        return DIRECTIONS[_STEPS[self.column % 2].index((neighbour[0] - self[0], neighbour[1] - self[1]))]

    def distance(self, other: "Hex") -> int:
        across, down = other.column - self.column, other.slanted_row - self.slanted_row
        return max(abs(across), abs(down), abs(across + down))

    def line_to(self, other: "Hex") -> list["Hex"]:
        """Return the straightest chain of neighbours from here to there, with both ends."""
        line = [self]
        end_x, end_y = other.centre

        def off_line(at: Hex) -> float:
            (x, y), (start_x, start_y) = at.centre, self.centre
            return round(abs((x - start_x) * (end_y - start_y) - (y - start_y) * (end_x - start_x)), 6)

        for left in reversed(range(self.distance(other))):
            line.append(min((at for at in line[-1].neighbours() if at.distance(other) == left), key=off_line))
        return line

    def within(self, steps: int) -> Iterator["Hex"]:
        """Yield this hex and all that are at most so many steps from it."""
        for across in range(-steps, steps + 1):
            for down in range(max(-steps, -steps - across), min(steps, steps - across) + 1):
                yield Hex.slanted(self.column + across, self.slanted_row + down)

    def shifted(self, start: "Hex", end: "Hex") -> "Hex":
        """Return the hex that lies from this one as `end` lies from `start`."""
        return Hex.slanted(
            self.column + end.column - start.column, self.slanted_row + end.slanted_row - start.slanted_row
        )

    @property
    def centre(self) -> tuple[float, float]:
        """How far east and south it lies, where neighbours are 1 apart."""
        return self.column * 0.75**0.5, self.row - self.column % 2 / 2

    @property
    def slanted_row(self) -> int:
        """Its row if rows ran southeast in straight lines, which makes steps add up (axial coordinates)."""
        return self.row - (self.column + 1) // 2

    @staticmethod
    def slanted(column: int, slanted_row: int) -> "Hex":
        return Hex(column, slanted_row + (column + 1) // 2)


_NUMBER = re.compile(
    r"(?:hex ?)?[#(\[]?(?:(\d{1,3}) ?[.,:/x ] ?(\d{1,3})|(\d\d?)(\d\d)|(\d{3})(\d{3}))[)\]]?", re.ASCII
)
_DIRECTION_WORDS = {word: side for side in Direction for word in (side.name.lower(), side.word)}


def read_hex(typed: str) -> Hex | None:
    """Return the hex in "0712", "07.12", "7, 12" or "107012", or in "712" as a spreadsheet leaves it."""
    match = _NUMBER.fullmatch(folded(typed))
    return Hex(*(int(number) for number in match.groups() if number)) if match else None


def read_direction(typed: str) -> Direction | None:
    """Return the direction in "NE", "north-east" or "North East"."""
    return _DIRECTION_WORDS.get("".join(words(typed)))
