"""Tables as lines of text: "01-07 2d6 zombies", or a bare list."""

import re
from itertools import pairwise

from bot.files.tables.aligned import HEADER_WITHIN
from bot.files.tables.building import WrittenRow, WrittenTable
from bot.files.tables.markup import without_markup
from bot.files.tables.ranges import Totals, dice_in, rises, split_lines
from bot.files.tables.wrapping import Line, unwrapped
from bot.rules.formula import FORMULA
from bot.rules.refusal import Refusal
from bot.rules.state.encounters import LONGEST_ROW

LATEST_START = 11  # the lowest total of d66

_BULLET = re.compile(r"^\s*+[-*+•·▪◦]\s+")
_LIST_MARK = re.compile(r"^\d{1,4}[.)] ")
_BORDER = re.compile(r"^\|(?!\|) ?| ?(?<!\|)\|$")  # not the marks of a ||spoiler||
_PADDED = re.compile(r"0\d\b")  # nobody counts "07 zombies"
_RULE = re.compile(r"[-=_*~\s,;|]*")
_TITLE = re.compile(
    r"(?i)(?!(?:re)?roll|no\b)[^.\[]{0,60}\b(?:encounters|table)\b[^.\]]{0,20}|encounter|result"
)
_COLUMN_NAMES = re.compile(
    rf"(?i)(?:dice: ?|roll )?(?:{FORMULA}|roll|die|dice|range)[\s:|,;]*"
    r"(?:(?:encounter|result|creature|monster|event)s?)?"
)


def read_lines(lines: list[Line], title: str, *, numbered_only: bool = False) -> list[WrittenTable]:
    """Return the tables in some lines. A title before numbers that start again begins another."""
    lines = _with_nested_as_notes(lines)
    filled = [(number, raw) for number, raw in lines if not _RULE.fullmatch(raw)]
    texts = [(number, without_markup(_BULLET.sub("", raw))) for number, raw in filled]
    bulleted = [text for text, (_, raw) in zip(texts, filled, strict=True) if _BULLET.match(raw)]
    names = next((text for _, text in texts[:HEADER_WITHIN] if _COLUMN_NAMES.fullmatch(text)), None)
    texts, joined = (texts, []) if numbered_only else unwrapped(texts, names)
    split = split_lines([text for _, text in texts])
    totals = [each[0] for each in split if each]
    ranged = any(each.low != each.high for each in totals)
    enough = len(totals) > 1 and (ranged or numbered_only or 2 * len(totals) >= len(texts))
    surely = any(_PADDED.match(text) for _, text in texts) or (
        ranged and _COLUMN_NAMES.fullmatch(texts[0][1])
    )
    if (enough or (ranged and len(texts) <= 2)) and (surely or _is_numbered(split)):
        tables = _numbered(texts, split, title, among_prose=numbered_only)
        tables[0].joined = joined
        return tables
    if len(bulleted) > 1:  # any other lines are a title, or prose
        above = [text for number, text in texts if number < bulleted[0][0]]
        return [_bare(bulleted, title or next(iter(above), ""))]
    return [] if numbered_only or not texts else [_bare(texts, title)]


def _with_nested_as_notes(lines: list[Line]) -> list[Line]:
    """Make each bullet that is indented under a row a spoiler in that row, and so the GM's note."""
    found: list[Line] = []
    parent = -1  # the latest line that is not empty
    for number, line in lines:
        if parent >= 0 and _BULLET.match(line) and _is_under_a_row(line, found[parent][1]):
            note = _BULLET.sub("", line).replace("|", "").strip()
            found[parent] = found[parent][0], f"{found[parent][1]} ||{note}||"
        else:
            parent = len(found) if line.strip() else parent
            found.append((number, line))
    return found


def _is_under_a_row(line: str, above: str) -> bool:
    """A bullet that ends in a colon, or has numbered rows under it, is their title."""
    if _indent(line) < _indent(above) + 2 or above.rstrip("* ").endswith(":") or len(above) > LONGEST_ROW:
        return False
    own, its = split_lines([without_markup(_BULLET.sub("", each)) for each in (line, above)])
    return bool(its or (_BULLET.match(above) and not own))


def _indent(line: str) -> int:
    spaced = line.expandtabs(4)
    return len(spaced) - len(spaced.lstrip())


def _is_numbered(split: list[tuple[Totals, str] | None]) -> bool:
    """Tell "1 ogre, 2 wolves, 3 bats", a table, from "3 bats, 1 ogre, 2 wolves", a list."""
    runs: list[list[Totals]] = [[]]
    for each in split:
        if each:
            runs[-1].append(each[0])
        elif runs[-1]:
            runs.append([])
    longest = max(runs, key=len)
    every = [totals for run in runs for totals in run]
    if len(longest) < len(every) and all(each.low == each.high for each in every):
        # Unnumbered lines among single numbers: only an unbroken count shows that these are totals.
        steps = [b.first - a.first for a, b in pairwise(every)]
        return steps.count(1) >= 0.7 * len(steps)
    return rises(every) or (len(longest) > 1 and all(rises(run) for run in runs if run))


def _numbered(
    texts: list[Line], split: list[tuple[Totals, str] | None], title: str, *, among_prose: bool
) -> list[WrittenTable]:
    tables: list[WrittenTable] = []
    loose: list[Line] = []  # lines with no totals, since the last row
    last_line = 0
    for (number, text), row in zip(texts, split, strict=True):
        if row is None:
            if tables and not loose and number == last_line + 1 and _carries_on(text):
                tables[-1].entries[-1].text += f" {text}"
                last_line = number
            else:
                loose.append((number, text))
            continue
        if not tables or (loose and _starts_again(tables[-1], row[0])):
            tables.append(_headed([text for _, text in loose], "" if tables else title))
        else:
            _refuse_any(loose)
        tables[-1].add(WrittenRow(f"Line {number}", row[0], _BORDER.sub("", row[1].strip())))
        loose, last_line = [], number
    if loose and loose[0][0] == last_line + 1 and not among_prose:  # after an empty line it is a footnote
        _refuse_any(loose)
    return tables


def _carries_on(text: str) -> bool:
    """Tell whether a line is the rest of the one above, as text copied from a page is."""
    return bool(re.match(r"[(“\"]?[^\W\d_]+(?![\w-]*\d)", text)) and text.lstrip('(“"')[0].islower()


def _starts_again(table: WrittenTable, totals: Totals) -> bool:
    latest = table.entries[-1].totals
    return latest is not None and totals != Totals(0, 0) and totals.first <= min(latest.first, LATEST_START)


def _refuse_any(loose: list[Line]) -> None:
    for number, text in loose:
        if not _COLUMN_NAMES.fullmatch(text):  # a page break repeats them
            raise Refusal(
                f"Line {number}, “{text[:40]}”, does not start with a number or a range such as 01-07, "
                "as the others do."
            )


def _headed(above: list[str], title: str) -> WrittenTable:
    titles = [text for text in above if not _COLUMN_NAMES.fullmatch(text)]
    headings = [text for text in [title, *above] if len(text) <= 80 or _COLUMN_NAMES.fullmatch(text)]
    dice = next(filter(None, map(dice_in, reversed(headings))), None)
    return WrittenTable(title or next((text for text in titles if len(text) <= 80), ""), dice)


def _bare(texts: list[Line], title: str) -> WrittenTable:
    above = []
    for at, (number, text) in enumerate(texts[:-1][:2]):
        set_apart = at == 0 and [later - number for later, _ in texts[1:3]] == [2, 3]  # by an empty line
        if not (set_apart or text.endswith(":") or _COLUMN_NAMES.fullmatch(text) or _TITLE.fullmatch(text)):
            break
        above.append(text)
    table = _headed(above, title)
    for number, text in texts[len(above) :]:
        table.add(WrittenRow(f"Line {number}", None, _LIST_MARK.sub("", text)))
    return table
