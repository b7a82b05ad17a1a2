"""Rolling on a table: its row, the dice in that row, and the tables that the row names."""

import re
from bisect import bisect_left
from collections.abc import Callable
from itertools import accumulate

from bot.rules.dice import Dice, Key
from bot.rules.formula import FORMULA, read_formula
from bot.rules.state.encounters import (
    LONGEST_NOTE,
    LONGEST_ROW,
    MOST_CREATURES,
    MOST_DEPTH,
    MOST_ROWS_IN_A_ROLL,
    Drawn,
    EncounterTable,
    Row,
)
from bot.rules.travel.encounters.creatures import creatures_in
from bot.rules.travel.encounters.links import LINK, name_in
from bot.rules.travel.encounters.plurals import after_one
from bot.rules.words import clip

FindTable = Callable[[str], EncounterTable | None]

_TO_ROLL = re.compile(f"{LINK}|(?P<dice>{FORMULA})")


def draw(name: str, table: EncounterTable, dice: Dice, key: Key, find: FindTable) -> Drawn:
    """Roll on a table. Every row that has the total comes up, as in Foundry."""
    roll = _Roll(dice, key, find)
    total, rows = roll.pick(table)
    text = roll.fill(rows, depth=1)
    creatures = creatures_in(text, only_bold="**" in table.lines and not roll.followed_a_link)
    return Drawn(
        name,
        table.dice,
        total,
        _plain("; ".join(row.text for row in rows), LONGEST_ROW),
        _plain(text, LONGEST_ROW),
        _plain(" ".join(roll.notes), LONGEST_NOTE),
        tuple(creatures[:MOST_CREATURES]),
    )


def _plain(text: str, most: int) -> str:
    return clip(text.replace("**", ""), most)


class _Roll:
    def __init__(self, dice: Dice, key: Key, find: FindTable) -> None:
        self._dice, self._key, self._find = dice, key, find
        self._throws = 0
        self._rows_left = MOST_ROWS_IN_A_ROLL  # an import checks this, but a saved world may have been edited
        self.notes: list[str] = []
        self.followed_a_link = False

    def _next_key(self) -> Key:
        self._throws += 1
        return (*self._key, self._throws)

    def pick(self, table: EncounterTable) -> tuple[int, list[Row]]:
        """Choose among the totals that have rows, which comes to the same as rolling again on a gap."""
        ways = list(accumulate(table.chances.values()))
        (way,) = self._dice.roll(self._next_key(), 1, ways[-1])
        total = list(table.chances)[bisect_left(ways, way)]
        rows = [row for row in table.rows if row.low <= total <= row.high][: self._rows_left]
        self._rows_left -= len(rows)
        return total, rows

    def fill(self, rows: list[Row], depth: int) -> str:
        self.notes += [row.note for row in rows if row.note]
        return "; ".join(self._filled(row.text, depth) for row in rows)

    def _filled(self, text: str, depth: int) -> str:
        parts, done, rolled_one = [], 0, False
        for found in (*_TO_ROLL.finditer(text), None):
            between = text[done : found.start() if found else None]
            parts.append(after_one(between) if rolled_one else between)
            if found:
                parts.append(self._rolled(found, depth))
                done, rolled_one = found.end(), parts[-1] == "1"
        return "".join(parts)

    def _rolled(self, found: re.Match[str], depth: int) -> str:
        if self._throws > LONGEST_ROW:  # no more could be shown
            return found[0]
        if found["dice"]:
            try:
                return str(max(0, read_formula(found["dice"]).roll(self._dice, self._next_key())))
            except ValueError:
                return found[0]
        table = self._find(name_in(found)) if depth < MOST_DEPTH and self._rows_left else None
        if table is None:
            return found[0].replace("[[", "").replace("]]", "")
        self.followed_a_link = True
        return self.fill(self.pick(table)[1], depth + 1)
