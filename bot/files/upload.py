"""Telling what an uploaded file holds, and reading it. This is a job for the worker."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import PurePath

from bot.files.characters.columns import likeness
from bot.files.characters.sheet import ACCEPTED, Reading
from bot.files.decoding import is_zip, read_json, starts_as_json, text_of
from bot.files.delimited import has_header
from bot.files.house_file import read_house_file
from bot.files.saved_party import DAMAGED, Saved, is_saved, read_saved
from bot.files.saved_world import SavedWorld, holds_a_world, read_world
from bot.rules.refusal import Refusal

# Each wrong value costs memory to describe. The largest party has about a third as many.
MOST_SAVED_VALUES = 50_000
MOST_SAVED_OBJECTS = 10_000  # an empty one is wrong once for each key that it lacks

# A [table] or a key = value, on the first line that is neither a comment nor a code fence.
_TOML_START = re.compile(r"\s*+((#|```)[^\n]*+\s*+)*+(\[\[?[\w.-]+\]\]?\s*+[\w#\[]|[\w.]+ *=)", re.ASCII)


@dataclass(frozen=True, slots=True)
class HouseRules:
    house: str


def read_upload(filename: str, data: bytes) -> Reading | HouseRules | Saved | SavedWorld:
    """Return the characters, house rules, whole party or world in a file."""
    if holds_a_world(data):
        world, party = read_world(data)
        return replace(_read_party(read_json(text_of(party, DAMAGED))), world=world) if party else world
    if not is_zip(data):
        text = text_of(data, ACCEPTED)
        # Notepad saves rules.toml as rules.toml.txt. A roster's title or `sep=` line can look like TOML.
        named_toml = ".toml" in PurePath(filename.lower()).suffixes
        if named_toml or (_TOML_START.match(text) and not has_header(text, likeness)):
            return HouseRules(read_house_file(data))
        if '"hardtack"' in text and starts_as_json(text) and is_saved(document := read_json(text)):
            return _read_party(document)
    # Imported here so that only the worker loads the spreadsheet library.
    from bot.files.characters.read import read_characters

    return read_characters(filename, data)


def _read_party(document: object) -> Saved:
    # Not counted in the file itself: its house rules are JSON inside a string, where any sign can be escaped.
    text = json.dumps(document)
    if text.count(",") > MOST_SAVED_VALUES or text.count("{") > MOST_SAVED_OBJECTS:
        raise Refusal("That file holds far more than the largest party does. Export it again.")
    if not is_saved(document):
        raise Refusal(f"{DAMAGED} Export it again.")
    return read_saved(document)
