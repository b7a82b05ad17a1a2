"""What each column of a spreadsheet or a Markdown table holds."""

import re
from dataclasses import dataclass, field
from typing import Literal

from bot.files.tables.ranges import dice_in, rises, totals_in
from bot.rules.travel.encounters.uses import use_in_name
from bot.rules.words import words

Kind = Literal["totals", "low", "high", "text", "count", "weight", "place", "other"]

_NAMES: dict[Kind, str] = {
    "totals": "roll|rolls|die|dice|range|d|die roll|dice roll|roll range|roll result|percentile|die result",
    "low": "min|low|from|start|minimum|(?:roll|range) (?:min|low|start)|(?:min|low) (?:roll|range)",
    "high": "max|high|to|end|maximum|(?:roll|range) (?:max|high|end)|(?:max|high) (?:roll|range)",
    "count": "(?:number|no|num)(?: app(?:earing)?| enc(?:ountered)?)?|count|quantity|qty|amount|appearing",
    "weight": "weight|weighting|chance|frequency|probability",
    "text": r"(?:\w+ )?(?:encounter|monster|creature)s?(?: name)?|results?|events?|name|text|entry|outcome",
}
BLANKS = ("", "-", "–", "—", "--", "n/a", "N/A")


def kind_of(name: str) -> Kind:
    said = " ".join(words(name))
    if name in ("%", "#") or ((dice := dice_in(name)) and len(name) - len(dice) <= 12):
        return "totals"
    if said != "encounters" and len(said.split()) <= 3 and use_in_name(name, whole=True):
        return "place"
    return next((kind for kind, names in _NAMES.items() if re.fullmatch(names, said)), "other")


def is_header(cells: list[str]) -> bool:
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
    notes: list[int] = field(default_factory=list)
    name: str = ""  # of the terrain or the hour that heads it
    sparse: bool = False  # a row may belong to the others only


def layouts(header: list[str], rows: list[list[str]]) -> list[Layout]:
    """Return the tables in a grid, whose rows are all as wide as its header."""
    columns = [[cell for cell in column if cell not in BLANKS] for column in zip(*rows, strict=True)]
    kinds = [kind_of(name) if cells else None for name, cells in zip(header, columns, strict=True)]
    numeric = [bool(cells) and 2 * sum(bool(totals_in(c)) for c in cells) > len(cells) for cells in columns]

    def of_kind(*wanted: Kind) -> list[int]:
        return [at for at, kind in enumerate(kinds) if kind in wanted]

    totals = [at for at in of_kind("totals", "low") if numeric[at] or dice_in(header[at])]
    places = [at for at in of_kind("place") if numeric[at]]
    if not (totals or places):
        totals = [
            at for at in of_kind("other", "text") if numeric[at] and _counts_up(header[at], columns[at])
        ]
        totals = totals[:1] or [
            at for at in of_kind("count") if at == 0 and numeric[0] and _counts_up("", columns[0])
        ]
    rest = [at for at, kind in enumerate(kinds) if kind and at not in totals and at not in places]
    texts = [at for at in rest if kinds[at] not in ("count", "weight")]
    wordy = [at for at in texts if not numeric[at]] or texts
    if not wordy:
        return []

    def layout(totals_at: int | None, among: list[int], text: int | None = None) -> Layout:
        def first(kind: Kind) -> int | None:
            return next((at for at in among if kinds[at] == kind), None)

        own = [at for at in among if at in wordy] or wordy
        found = Layout(next((at for at in own if kinds[at] == "text"), own[0]) if text is None else text)
        found.totals, found.high, found.count = totals_at, first("high"), first("count")
        found.weight = first("weight") if totals_at is None else None
        found.notes = [at for at in among if at not in (found.text, found.high, found.count, found.weight)]
        return found

    found = []
    if places or (len(totals) > 1 and not any(totals[0] < at < totals[-1] for at in wordy)):
        named = [(at, layout(at, rest)) for at in places or totals]  # Day | Night | Encounter
    elif len(by_place := of_kind("place")) > 1:  # d12 | Forest | Swamp
        named = [(at, layout(next(iter(totals), None), [], at)) for at in by_place]
    else:  # one table, which may go on in more columns
        starts = [0, *totals[1:], len(header)]
        for number, at in enumerate(totals or [None]):
            found.append(
                layout(at, [other for other in rest if starts[number] <= other < starts[number + 1]])
            )
        return found
    for at, each in named:
        each.name, each.sparse = header[at], True
    return [each for _, each in named]


def _counts_up(name: str, cells: list[str]) -> bool:
    if re.match(r"(?i)(?:cr|xp|hp|hd|ac|level|page|challenge)\b", name):
        return False
    return rises([totals for totals in map(totals_in, cells) if totals])
