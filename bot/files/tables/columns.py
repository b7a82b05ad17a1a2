"""What each column of a spreadsheet or a Markdown table holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal

from bot.files.tables.ranges import count_as_dice, dice_in, rises, totals_in
from bot.rules.travel.encounters.uses import use_in_name
from bot.rules.words import words

ColumnKind = Literal["totals", "low", "high", "text", "count", "weight", "place", "group", "other"]

_NAMES: dict[ColumnKind, str] = {
    "totals": "roll|rolls|die|dice|range|d|die roll|dice roll|roll range|roll result|percentile|die result",
    "low": "min|low|from|start|minimum|(?:roll|range) (?:min|low|start)|(?:min|low) (?:roll|range)",
    "high": "max|high|to|end|maximum|(?:roll|range) (?:max|high|end)|(?:max|high) (?:roll|range)",
    "count": "(?:number|no|num)(?: app(?:earing)?| enc(?:ountered)?)?|count|quantity|qty|amount|appearing",
    "group": "terrain|habitat|biome|environment|region|table|table name",
    "weight": "weight|weighting|chance|frequency|probability",
    "text": r"(?:\w+ )?(?:encounter|monster|creature)s?(?: name)?|results?|events?|name|text|entry|outcome",
}
_STATISTIC = re.compile(r"(?i)(?:cr|xp|hp|hd|ac|level|page|challenge)\b")
_LEVELS = re.compile(r"(?i)(?:levels?|lvl|lv|tier|apl)\.? ?\d.*|\d+(?:st|nd|rd|th)\b.*")
_REMARKS = re.compile(r"(?i)(?:\w+ )?(?:notes?|descriptions?|details?|comments?|source|secrets?)")
BLANKS = ("", "-", "–", "—", "--", "n/a", "N/A")


def kind_of(name: str) -> ColumnKind:
    said = " ".join(words(name))
    if name in ("%", "#") or ((dice := dice_in(name)) and len(name) - len(dice) <= 12):
        return "totals"
    if said != "encounters" and len(said.split()) <= 3 and use_in_name(name, whole=True):
        return "place"
    return next((kind for kind, names in _NAMES.items() if re.fullmatch(names, said)), "other")


def is_header(cells: Sequence[str]) -> bool:
    """Tell whether a row names columns. One that has a number in it is data, or a preamble."""
    named = [cell for cell in cells if cell]
    if any(totals_in(cell) for cell in named) or max(map(len, named), default=0) > 60:
        return False
    kinds = [kind_of(cell) for cell in named]
    # In "Wolves, 2d4" the dice are a count.
    by_name = any(kind != "other" and not dice_in(cell) for kind, cell in zip(kinds, named, strict=True))
    return by_name or (kinds[:1] == ["totals"] and not re.match(r"\d*[dD]\d+ \w+$", named[0]))


@dataclass(slots=True)
class Layout:
    """The columns of one table, by their indices. A sheet may hold several tables side by side."""

    text: int
    totals: int | None = None
    high: int | None = None  # if the totals take two columns
    count: int | None = None
    weight: int | None = None
    group: int | None = None  # it names each row's table
    notes: list[int] = field(default_factory=list)
    name: str = ""  # of the terrain or the hour that heads it
    sparse: bool = False  # a row may belong to the others only


class _Columns:
    """A grid's columns, sorted by what their headers say and what they hold."""

    def __init__(self, header: Sequence[str], rows: list[list[str]]) -> None:
        self.header = header
        self.cells = [[cell for cell in column if cell not in BLANKS] for column in zip(*rows, strict=True)]
        self.numbers = [[each for each in map(totals_in, cells) if each] for cells in self.cells]
        self.kinds = {at: self._kind(at) for at, cells in enumerate(self.cells) if cells}
        self.totals = [at for at in self.of("totals", "low") if self.is_numeric(at) or dice_in(header[at])]
        self.places = [at for at in self.of("place") if self.is_numeric(at)]
        if not (self.totals or self.places):
            self.totals = self._unnamed_totals()
        self.rest = [at for at in self.kinds if at not in self.totals and at not in self.places]
        texts = [at for at in self.rest if self.kinds[at] not in ("count", "weight")]
        self.wordy = [at for at in texts if not self.is_numeric(at)] or texts

    def _kind(self, at: int) -> ColumnKind:
        name, cells = self.header[at], self.cells[at]
        counts = not name and any(map(dice_in, cells)) and all(map(count_as_dice, cells))
        return "count" if counts or (at and name == "#") else kind_of(name)

    def of(self, *wanted: ColumnKind) -> list[int]:
        return [at for at, kind in self.kinds.items() if kind in wanted]

    def is_numeric(self, at: int) -> bool:
        return 2 * len(self.numbers[at]) > len(self.cells[at])

    def _unnamed_totals(self) -> list[int]:
        """Return the rising columns that have ranges, or else the first that is no creature's statistic."""
        candidates = [at for at, kind in self.kinds.items() if kind in ("other", "text") or at == 0]
        rising = [at for at in candidates if self.is_numeric(at) and rises(self.numbers[at])]
        ranged = [at for at in rising if any(each.low != each.high for each in self.numbers[at])]
        return ranged or [at for at in rising if not _STATISTIC.match(self.header[at])][:1]

    def alternatives(self) -> list[int]:
        """Return the columns that are each a table. Beside two for terrains or levels, any name is one's."""
        known = [at for at in self.wordy if self.kinds[at] == "place" or _LEVELS.fullmatch(self.header[at])]
        others = [
            at for at in self.of("other") if self.header[at] and not _REMARKS.fullmatch(self.header[at])
        ]
        return [at for at in self.wordy if at in known or at in others] if len(known) > 1 else []

    def layout(self, totals: int | None, among: list[int], text: int | None = None) -> Layout:
        def first(kind: ColumnKind) -> int | None:
            return next((at for at in among if self.kinds[at] == kind), None)

        own = [at for at in among if at in self.wordy] or self.wordy
        if text is None:
            text = min(own, key=lambda at: (self.kinds[at] != "text", self.kinds[at] == "group"))
        found = Layout(
            text, totals, first("high"), first("count"), first("weight") if totals is None else None
        )
        # Where every row has totals of its own, a column of terrains is only a note.
        starts = [] if totals is None else [each.first for each in self.numbers[totals]]
        if first("group") != text and (totals is None or len(set(starts)) < len(starts)):
            found.group = first("group")
        found.notes = [
            at for at in among if at not in (text, found.high, found.count, found.weight, found.group)
        ]
        return found


def layouts(header: Sequence[str], rows: list[list[str]]) -> list[Layout]:
    """Return the tables in a grid, whose rows are all as wide as its header."""
    columns = _Columns(header, rows)
    totals, rest = columns.totals, columns.rest
    if not columns.wordy:
        return []
    adjacent = len(totals) > 1 and not any(totals[0] < at < totals[-1] for at in columns.wordy)
    if columns.places or adjacent:  # Day | Night | Encounter
        named = {at: columns.layout(at, rest) for at in columns.places or totals}
    elif alternatives := columns.alternatives():  # d12 | Forest | Swamp
        shared = [at for at in rest if at not in alternatives]
        named = {at: columns.layout(next(iter(totals), None), shared, at) for at in alternatives}
    elif totals:  # one table, which may go on in more columns
        bounds = pairwise([0, *totals[1:], len(header)])
        return [
            columns.layout(at, [other for other in rest if start <= other < end])
            for at, (start, end) in zip(totals, bounds, strict=True)
        ]
    else:
        return [columns.layout(None, rest)]
    return [replace(each, name=header[at], sparse=True) for at, each in named.items()]
