"""Reads any supported file of characters. Run this in the worker: it loads the heavy libraries."""

import re
from itertools import chain, islice
from pathlib import PurePath

from bot.files.characters.columns import likeness, recognised
from bot.files.characters.dndbeyond import is_dndbeyond, read_dndbeyond
from bot.files.characters.foundry_d35e import is_d35e, read_d35e
from bot.files.characters.foundry_dnd5e import is_dnd5e, read_dnd5e
from bot.files.characters.roster import MAX_ROWS, read_roster
from bot.files.characters.sheet import ACCEPTED, Reading
from bot.files.decoding import is_zip, read_json, starts_as_json, text_of
from bot.files.delimited import delimited_rows
from bot.files.node import Node
from bot.files.sheet_row import HEADER_WITHIN, SheetRow
from bot.files.workbook import filled_rows, visible_tabs
from bot.rules.refusal import Refusal

_EXPORTS = (
    ("D&D Beyond", is_dndbeyond, read_dndbeyond),
    # D35E goes first, since its actors also have everything by which dnd5e's are known.
    ("Foundry D35E", is_d35e, read_d35e),
    ("Foundry dnd5e", is_dnd5e, read_dnd5e),
)
_WRAPPERS = ("data", "character", "actor")
_MARKUP = {
    r"(?i)\s*+(<(!doctype|!--|html|head|body|meta|table|pre)|From: <Saved by)": "a web page",
    r"\s*+<\?xml": "XML",
}


def read_characters(filename: str, data: bytes) -> Reading:
    """Return the characters in an uploaded file. Its content counts for more than its name."""
    if is_zip(data):
        return read_roster(*_roster_tab(data))
    text = text_of(data, ACCEPTED)
    for start, kind in _MARKUP.items():
        if re.match(start, text):
            raise Refusal(f"That file is {kind}. {ACCEPTED}")
    if PurePath(filename).suffix.lower() == ".json" or starts_as_json(text):
        return _read_export(Node(read_json(text)))
    return read_roster(delimited_rows(text, likeness))


def _roster_tab(data: bytes) -> tuple[list[SheetRow], list[str]]:
    """Return the filled rows of a workbook's first tab with a roster's header, and later tabs' names."""
    first: list[SheetRow] = []
    with visible_tabs(data, ACCEPTED) as tabs:
        for seen, table in enumerate(tabs.values(), start=1):
            top = list(islice(table, HEADER_WITHIN))
            if any(map(recognised, filled_rows(top))):
                return list(islice(filled_rows(chain(top, table)), MAX_ROWS + 1)), list(tabs)[seen:]
            first = first or list(filled_rows(top))
    return first, []  # for the refusal to say what its header lacks


def _read_export(document: Node) -> Reading:
    for character in (document, *(document[wrapper] for wrapper in _WRAPPERS)):
        for source, recognises, read in _EXPORTS:
            if recognises(character):
                return Reading(source, [read(character)])
    if document["success"].raw is False:
        raise Refusal(
            "That file is an error from D&D Beyond. Make the character public and download it again."
        )
    raise Refusal(f"I found no character in that file. {ACCEPTED}")
