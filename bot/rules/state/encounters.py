"""What is stored of encounters: a world's tables, a party's checks and watches, and the one in hand."""

import zlib
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from bot.rules.bounds import MOST_MEMBERS, Adjustment, Bound, Natural, PartId, Text
from bot.rules.formula import ways_to_roll

MOST_TABLES, MOST_ROWS, MOST_DEPTH = 200, 1000, 10
MOST_ROWS_IN_A_ROLL = 200  # with those of the tables that they name
MOST_LINKS = 2000  # in a world
LONGEST_ROW, LONGEST_NOTE = 2000, 500
MOST_WATCHES = 8
MOST_CREATURES = 10  # kinds of them, in one encounter
ROWS_REMEMBERED = 6  # of Hardtack's own tables, so that the checks do not soon bring one again
ANYWHERE = "anywhere"

When = Literal["always", "day", "night"]
CheckTime = Literal["dawn", "morning", "day", "noon", "afternoon", "dusk", "evening", "night", "midnight"]
Lookout = Literal["passive", "blind"]

_Ids = Annotated[tuple[Natural, ...], Field(max_length=MOST_MEMBERS)]
_Note = Annotated[str, Field(max_length=LONGEST_NOTE)]


class Row(NamedTuple):
    """`text` may hold dice, **creatures** and [[other tables]]. The `note` is never revealed."""

    low: int
    high: int
    text: str
    note: str = ""


@dataclass(frozen=True)
class EncounterTable:
    """A part of a world. Its rows are one text, a line each, which is quick to store and send to a worker."""

    dice: Text
    lines: Annotated[str, Field(max_length=MOST_ROWS * (LONGEST_ROW + LONGEST_NOTE + 30))]

    @classmethod
    def of(cls, dice: str, rows: list[Row]) -> Self:
        return cls(dice, "\n".join("\t".join(map(str, row)) for row in rows))

    @cached_property
    def rows(self) -> list[Row]:
        cells = (line.split("\t") for line in self.lines.split("\n"))
        return [Row(int(low), int(high), text, note) for low, high, text, note in cells]

    @cached_property
    def chances(self) -> dict[int, int]:
        """The ways to roll each total that has a row. Any other total is rolled again."""
        found, reach, ahead = {}, None, sorted(self.rows, reverse=True)
        for total, ways in ways_to_roll(self.dice).items():
            while ahead and ahead[-1].low <= total:
                high = ahead.pop().high
                reach = high if reach is None else max(reach, high)
            if reach is not None and total <= reach:
                found[total] = ways
        return found

    @model_validator(mode="after")
    def _can_be_rolled(self) -> Self:
        if self.lines.count("\n") >= MOST_ROWS or not self.chances:
            raise ValueError(f"expected from 1 to {MOST_ROWS:,} rows that its dice can roll")
        return self


@dataclass(frozen=True, slots=True)
class TableOutline:
    """Enough of a table to check how tables name each other, without fetching any."""

    name: Text
    rows: Annotated[int, Bound(1, MOST_ROWS)]
    links: Annotated[tuple[Text, ...], Field(max_length=MOST_LINKS)] = ()  # names, which need not be tables'
    rows_at_once: Annotated[int, Bound(1, MOST_ROWS)] = 1  # more than 1 where rows overlap
    links_at_once: Natural = 0


@dataclass(frozen=True, slots=True)
class TableUse:
    """Where and when a table is rolled: a terrain's id or ANYWHERE."""

    terrain: Text
    when: When = "always"


@dataclass(frozen=True, slots=True)
class TableHeading:
    outline: TableOutline
    part: PartId
    use: TableUse | None = None  # with none, it is rolled only when another table names it

    @property
    def name(self) -> str:
        return self.outline.name


@dataclass(frozen=True, slots=True)
class EncounterChecks:
    """At each of the `times`, so many faces of a die bring an encounter."""

    faces: Annotated[int, Bound(1, 1000)]
    sides: Annotated[int, Bound(1, 1000)]
    times: Annotated[tuple[CheckTime, ...], Field(min_length=1, max_length=9)]


@dataclass(frozen=True, slots=True)
class Watches:
    """Who stands each watch, by their ids. With no `order` they are shared out."""

    order: Annotated[tuple[_Ids, ...], Field(max_length=MOST_WATCHES)] | None = None
    lookout: Lookout = "passive"


@dataclass(frozen=True, slots=True)
class Creatures:
    name: Text  # of one, as Avrae knows it
    count: Natural


@dataclass(frozen=True, slots=True)
class Drawn:
    """What a table gave. `text` is the `row` with its dice rolled, and the tables that it names."""

    table: Text = ""
    dice: Text = ""
    total: Annotated[int, Bound(-(10**13), 10**13)] = 0
    row: Annotated[str, Field(max_length=LONGEST_ROW)] = ""
    text: Annotated[str, Field(max_length=LONGEST_ROW)] = ""
    note: _Note = ""
    creatures: Annotated[tuple[Creatures, ...], Field(max_length=MOST_CREATURES)] = ()


@dataclass(slots=True)
class Encounter:
    """The encounter of this instant. Players know only that there is one, and only if it `stirred`."""

    stirred: bool = True  # or else a GM rolled it in private
    key: Text = ""  # of its dice
    rerolls: Natural = 0
    fauna: bool = False  # it should be a hostile animal
    suggested: Annotated[str, Field(max_length=1000)] = ""  # the creatures that the rules list for the place
    drawn: Drawn = field(default_factory=Drawn)
    feet: Natural = 0
    stealth: Adjustment = 0
    # By member, for those who are awake: their passive Perception, or what the lookout rolled.
    perception: Annotated[dict[Natural, int], Field(max_length=MOST_MEMBERS)] = field(default_factory=dict)
    revealed: bool = False

    @property
    def noticed(self) -> tuple[int, ...]:
        return tuple(member for member, total in self.perception.items() if total >= self.stealth)

    @property
    def id(self) -> int:
        """What a button carries, so that it acts only on the encounter that its card shows."""
        return zlib.crc32(repr((self.key, self.rerolls, self.drawn.text)).encode())

    def public(self) -> "Encounter | None":
        return Encounter() if self.stirred else None
