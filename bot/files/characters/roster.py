"""A table with a row for each member, whichever kind of file it came in."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from bot.files.characters import cells
from bot.files.characters.columns import Header, find_header, unit_in
from bot.files.characters.modifiers import ABILITIES, lowest_score, modifiers_in
from bot.files.characters.sheet import ROSTER, STATS, Reading, Sheet, check_name
from bot.files.characters.talents import Talents, defence, names_in
from bot.files.decoding import LONGEST_TEXT, tidy
from bot.files.sheet_row import HEADER_WITHIN, SheetRow
from bot.rules.bounds import MOST_MEMBERS
from bot.rules.refusal import Refusal
from bot.rules.survival.checks import PASSIVE_FACE
from bot.rules.words import LONGEST_NAME

MAX_ROWS = 1000
MAX_TEXT = 1_000_000  # a workbook can show one long text in any number of cells

# What is left of a table that was copied from a chat: its code fence, and the rule under its header.
_DECORATION = re.compile(r"```\w*|[-:=_ ]*")
_UNITS_CELL = re.compile(r"[(\[][^\d]*[)\]]|ft|feet|m|met(er|re)s|-?")


def read_roster(rows: Iterable[SheetRow], other_tabs: Iterable[str] = ()) -> Reading:
    """Return a sheet for each member listed under the header."""
    filled = _filled(rows)
    top = list(islice(filled, HEADER_WITHIN))
    header = find_header(top)
    speed_unit = unit_in(_cell(header.row, header, "speed"))
    members: list[SheetRow] = []
    unread = [f"column “{heading[:30]}”" for heading in header.unread]
    for row in chain(top[top.index(header.row) + 1 :], filled):
        if not members and all(_UNITS_CELL.fullmatch(cell.casefold()) for cell in row.cells):
            speed_unit = unit_in(_cell(row, header, "speed")) or speed_unit
        elif _is_summary(row):
            unread.append(f"the totals in row {row.number}")
        elif row.cells != header.row.cells:
            members.append(row)
    if not members:
        raise Refusal(f"That roster has a header in row {header.row.number}, but nobody under it.")
    # One more than the limit is enough to be refused.
    sheets = _read_members(members[: MOST_MEMBERS + 1], header, speed_unit)
    return Reading(ROSTER, sheets, [*unread, *(f"the tab “{tidy(tab)[:30]}”" for tab in other_tabs)])


def _read_members(rows: list[SheetRow], header: Header, speed_unit: str) -> list[Sheet]:
    fields = [field for field in header.columns if field.removesuffix("_modifier") in ABILITIES]
    abilities = [{field: cells.plain(_cell(row, header, field)) for field in fields} for row in rows]
    sheets: list[Sheet] = []
    for row, modifiers in zip(rows, modifiers_in(abilities), strict=True):
        sheets.append(_read_member(row, header, speed_unit, modifiers))
        if sum(sheet.count for sheet in sheets) > MOST_MEMBERS:
            raise Refusal(f"Row {row.number} takes the roster past the limit of {MOST_MEMBERS} members.")
    return sheets


def _filled(rows: Iterable[SheetRow]) -> Iterator[SheetRow]:
    text = 0
    for seen, row in enumerate(rows, start=1):
        if seen > MAX_ROWS:
            raise Refusal(
                f"That file has over {MAX_ROWS:,} rows. A roster lists {MOST_MEMBERS} members at most."
            )
        text += sum(min(len(cell), LONGEST_TEXT) for cell in row.cells if cell)
        if text > MAX_TEXT:
            raise Refusal(f"That file has over {MAX_TEXT:,} characters in its cells. Save just the roster.")
        tidied = [tidy(cell) if cell else "" for cell in row.cells]
        if not all(_DECORATION.fullmatch(cell) for cell in tidied):
            yield SheetRow(row.number, tidied)


def _is_summary(row: SheetRow) -> bool:
    return cells.is_summary(next(cell for cell in row.cells if cell))


def _cell(row: SheetRow, header: Header, field: str) -> str:
    column = header.columns.get(field)
    return row.cells[column] if column is not None and column < len(row.cells) else ""


def _read_member(row: SheetRow, header: Header, speed_unit: str, modifiers: dict[str, int]) -> Sheet:
    place = f"Row {row.number}"
    if any(row.cells[len(header.row.cells) :]):
        raise Refusal(
            f"{place} has more cells than the header. Put quotes around any cell that holds a comma."
        )
    name = check_name(cells.from_text(_cell(row, header, "name")), place)
    numbers: dict[str, Any] = {}
    for field, stat in STATS.items():
        cell = _cell(row, header, field) or _cell(row, header, f"{field}_modifier")
        if field not in modifiers and (text := cells.plain(cell)):
            try:
                _merge(numbers, _read_cell(field, text, speed_unit))
            except cells.UnreadableCell as advice:
                raise Refusal(f'{place} ({name}) has "{cell[:40]}" for {stat.label}. {advice}') from advice
    if "level" not in numbers:
        # A class cell need not give a level: "Wizard" is a fine thing to find there.
        with suppress(cells.UnreadableCell):
            _merge(numbers, {"level": cells.level(cells.plain(_cell(row, header, "class")))})
    if "perception" not in numbers:
        with suppress(cells.UnreadableCell):
            passive = cells.whole(cells.plain(_cell(row, header, "passive_perception")))
            _merge(numbers, {"perception": passive - PASSIVE_FACE})
    essentials = (field for field in ("con", "max_hp") if field not in numbers)
    doubts = dict.fromkeys(essentials, f"row {row.number} does not give it")
    doubts |= {field: f"{number} looks like a modifier, not a score" for field, number in modifiers.items()}
    return Sheet(
        name,
        race=_word(_cell(row, header, "race")),
        kind=_word(_cell(row, header, "kind")),
        size=_word(_cell(row, header, "size")),
        talents=_talents(row, header),
        doubts=doubts,
        likely={field: lowest_score(number) for field, number in modifiers.items()},
        **numbers,
    )


def _talents(row: SheetRow, header: Header) -> Talents:
    resistances, features, spells = (
        names_in(_cell(row, header, field)) for field in ("resistances", "features", "spells")
    )
    return Talents((*map(defence, resistances), *features), spells, _word(_cell(row, header, "armour")))


def _word(cell: str) -> str:
    return cells.from_text(cell)[:LONGEST_NAME] if cells.plain(cell) else ""


def _read_cell(field: str, text: str, speed_unit: str) -> dict[str, int]:
    match field:
        case "level":
            return {field: cells.level(text)}
        case "con" | "wis":
            return {field: cells.score(text)}
        case "speed":
            return {field: cells.speed(text, speed_unit)}
        case "hp" | "max_hp":
            points = cells.hit_points(text)
            return {field: points[0]} if len(points) == 1 else {"hp": points[0], "max_hp": points[1]}
    return {field: cells.whole(text)}


def _merge(numbers: dict[str, int], found: dict[str, int]) -> None:
    """Add a cell's numbers to its row's, unless they are out of range or contradict them."""
    for field, value in found.items():
        stat = STATS[field]
        if value not in stat.bound:
            raise cells.UnreadableCell(f"{stat.label} must be from {stat.bound.least} to {stat.bound.most}.")
        if numbers.setdefault(field, value) != value:
            raise cells.UnreadableCell(
                f"Another column gives {stat.label} as {numbers[field]}. Make them agree."
            )
    if "hp" in numbers and "max_hp" in numbers and numbers["hp"] > numbers["max_hp"]:
        raise cells.UnreadableCell(f"Current hp cannot be above the maximum of {numbers['max_hp']}.")
