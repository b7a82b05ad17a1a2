"""From rows as a file gave them to a table that can be rolled, with what its GM should know of it."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from bot.files.tables.markup import split_secrets
from bot.files.tables.ranges import Totals, count_as_dice
from bot.rules.formula import FORMULA, read_formula, ways_to_roll
from bot.rules.refusal import Refusal
from bot.rules.state.encounters import LONGEST_NOTE, LONGEST_ROW, MOST_ROWS, EncounterTable, Row, TableOutline
from bot.rules.travel.encounters.links import outline

ROWS_SAMPLED = 4
_DICE = re.compile(FORMULA)
_RANGED_COUNT = re.compile(r"^\d{1,3}[-–]\d{1,3}(?= [^\W\d])")  # as in "2-8 goblins"
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_BELL_CURVES = {(2, 20): "1d12+1d8", (11, 66): "d66", (111, 666): "d666"} | {
    (count, count * sides): f"{count}d{sides}" for count in (2, 3) for sides in (4, 6, 8, 12)
}

Range = tuple[int, int]


@dataclass(slots=True)
class WrittenRow:
    """A row as it was written. `where` is its place in the file, such as "Line 7"."""

    where: str
    totals: Totals | None
    text: str
    note: str = ""
    weight: int = 1  # if it has no totals


@dataclass(slots=True)
class WrittenTable:
    title: str = ""
    dice: str | None = None
    entries: list[WrittenRow] = field(default_factory=list)
    joined: list[int] = field(default_factory=list)  # lines that were taken for the rest of the row above
    # What its file has that was taken for no table, such as "the bullets from line 9".
    left_out: list[str] = field(default_factory=list)

    @property
    def is_rollable(self) -> bool:
        return bool(self.dice or self.entries[0].totals)

    def add(self, entry: WrittenRow) -> None:
        if len(self.entries) == MOST_ROWS:
            raise Refusal(f"{entry.where} is one too many: a table can have {MOST_ROWS:,} rows.")
        self.entries.append(entry)


@dataclass(frozen=True, slots=True)
class ReadTable:
    table: EncounterTable
    outline: TableOutline
    sample: list[Row]  # its first rows, and its last
    dice_guessed: bool
    gaps: list[Range]
    overlaps: list[Range]
    unreachable: list[Range]  # rows that its dice never roll
    joined: list[int]
    left_out: list[str]


def only_rollable(tables: list[WrittenTable]) -> list[WrittenTable]:
    """Return a document's tables that have dice or totals, if any has. Its others are not for rolling."""
    rollable = [table for table in tables if table.is_rollable]
    if not rollable:
        return tables
    rollable[0].left_out += [
        f"the table with no rolls that has “{table.entries[0].text[:30]}”"
        for table in tables
        if not table.is_rollable
    ]
    return rollable


def build(name: str, written: WrittenTable) -> ReadTable:
    entries = written.entries
    for entry in entries:
        entry.text = _RANGED_COUNT.sub(lambda count: count_as_dice(count[0]) or count[0], entry.text)
        _check_text(entry)
        entry.text, secret = split_secrets(entry.text)
        entry.note = " · ".join(filter(None, (secret, entry.note)))
    listed = entries[0].totals is None
    spans = _weighted(entries) if listed else _closed(entries, written.dice)
    dice = _dice_for(name, written.dice, spans + _open_ends(entries), listed)
    totals = ways_to_roll(dice)
    if listed and written.dice and len(totals) == spans[-1][1]:  # a bare list of 11 under "2d6"
        faces = list(totals)
        spans = [(faces[low - 1], faces[high - 1]) for low, high in spans]
    least, most = min(totals), max(totals)
    rows = []
    for (low, high), entry in zip(spans, entries, strict=True):
        opens = entry.totals or (low, high)
        low, high = (
            min(low, least) if opens[0] is None else low,
            max(high, most) if opens[1] is None else high,
        )
        rows.append(Row(low, high, entry.text, entry.note[:LONGEST_NOTE]))
    rows.sort(key=lambda row: row.low)
    covered = _times_covered(rows, totals)
    if not any(covered.values()):
        raise Refusal(f"{dice} cannot roll any row of {name}, whose first is {entries[0].where.lower()}.")
    return ReadTable(
        EncounterTable.of(dice, rows),
        outline(name, rows),
        rows if len(rows) <= ROWS_SAMPLED else [*rows[: ROWS_SAMPLED - 1], rows[-1]],
        dice_guessed=not listed and written.dice is None,
        gaps=_runs({total: not times for total, times in covered.items()}),
        overlaps=_runs({total: times > 1 for total, times in covered.items()}),
        unreachable=[(row.low, row.high) for row in rows if row.high < least or row.low > most],
        joined=written.joined,
        left_out=written.left_out,
    )


def _check_text(entry: WrittenRow) -> None:
    if not entry.text:
        raise Refusal(f"{entry.where} has a number and no encounter. Write one, or take the row out.")
    if len(entry.text) > LONGEST_ROW:
        raise Refusal(f"{entry.where} is too long: a row can have {LONGEST_ROW:,} characters.")
    for dice in _DICE.findall(entry.text):
        try:
            read_formula(dice)
        except ValueError as error:
            raise Refusal(f"{entry.where}: {error}.") from None


def _weighted(entries: list[WrittenRow]) -> list[Range]:
    spans, reached = [], 0
    for entry in entries:
        spans.append((reached + 1, reached + entry.weight))
        reached += entry.weight
    return spans


def _closed(entries: list[WrittenRow], dice: str | None) -> list[Range]:
    """Return each row's totals. A 0 or 00 that ends a range, or the table, is the die's highest face."""
    written = [entry.totals or Totals(0, 0) for entry in entries]
    highest = max(max(each.first, each.high or 0) for each in written)
    top = 100 if dice and _tidy(dice) == "1d100" else 10 ** len(str(highest))
    spans = []
    for at, (entry, each) in enumerate(zip(entries, written, strict=True)):
        low, high = each.first, each.first if each.high is None else each.high
        if high == 0 and (low or (at and highest == top - 1) or (at and at == len(entries) - 1)):
            low, high = low or top, top
        if low > high:
            raise Refusal(f"{entry.where} runs backwards, from {low} to {high}.")
        spans.append((low, high))
    return spans


def _open_ends(entries: list[WrittenRow]) -> list[Range]:
    """Return how far "4 or less" and "19+" are taken to reach, if the table names no dice."""
    ends = []
    for low, high in filter(None, (entry.totals for entry in entries)):
        if low is None:
            ends.append((1, 1))
        elif high is None:
            top = next((sides for sides in _USUAL_SIDES if sides >= low), low)
            ends.append((top, top))
    return ends


def _dice_for(name: str, stated: str | None, spans: list[Range], listed: bool) -> str:
    least, most = min(low for low, _ in spans), max(high for _, high in spans)
    dice = _flat(least, most)
    try:
        if stated:
            stated = _tidy(stated)
            totals = ways_to_roll(stated)
            if listed:
                return stated if len(totals) == most else dice
            if least == 0 and stated == f"1d{len(totals)}" and most < len(totals):  # 00 to 99
                return f"{stated}-1"
            return stated
        if not listed:
            dice = _BELL_CURVES.get((least, most), dice)
        if dice.startswith("d66") and any(set(str(end)) - set("123456") for span in spans for end in span):
            dice = _flat(least, most)
        ways_to_roll(dice)
    except ValueError as error:
        raise Refusal(f"The dice of {name} cannot be used: {error}.") from None
    return dice


def _flat(least: int, most: int) -> str:
    return f"1d{most - least + 1}{least - 1:+}".removesuffix("+0")


def _tidy(dice: str) -> str:
    dice = "".join(dice.lower().replace("−", "-").replace("%", "100").split())
    if re.fullmatch("1?d666?", dice):
        return dice.removeprefix("1") if dice[0] == "d" else dice
    return re.sub(r"d00\b", "d100", re.sub(r"(?<!\d)d", "1d", dice))


def _times_covered(rows: list[Row], totals: dict[int, int]) -> dict[int, int]:
    changes = sorted([(row.low, 1) for row in rows] + [(row.high + 1, -1) for row in rows], reverse=True)
    covered, times = {}, 0
    for total in totals:
        while changes and changes[-1][0] <= total:
            times += changes.pop()[1]
        covered[total] = times
    return covered


def _runs(flags: dict[int, bool]) -> list[Range]:
    runs = (list(run) for flagged, run in groupby(flags, flags.__getitem__) if flagged)
    return [(run[0], run[-1]) for run in runs]
