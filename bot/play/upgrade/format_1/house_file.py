"""A file of rules from the first release: its export of every value, or a few lines that a GM wrote."""

import hashlib
import json
from typing import Any

from bot.play.upgrade.format_1.own_rows import standing_alone
from bot.rules.rulebook.loading import standard_tables

_STANDARD_HAZARDS = "75e898c0fcd5bebd27f7677e5f7b6bde21c73af72e3c215ffaa321cf9c55523b"


def house_file(written: dict[str, Any]) -> dict[str, Any]:
    """Return a file as it would be written today. Files have no format number, so this goes by content."""
    exported_since = written.keys() >= standard_tables().keys()
    return _without_standard_hazards(written if exported_since else standing_alone(written, _is_whole))


def _is_whole(table: str, id: str, row: dict[str, Any]) -> bool:
    """Return whether a row has all that a new one needed. Any other can only be a change to today's."""
    if table == "races":
        return "load" not in row and ("animal" in row or not standard_tables()[table][id].get("animal"))
    return "name" in row and (table != "terrains" or "speed" in row)


def _without_standard_hazards(written: dict[str, Any]) -> dict[str, Any]:
    """Leave out the hazards if the GM did not edit them, for then they meant the standard ones."""
    hazards = json.dumps(written.get("hazards"), sort_keys=True, default=str)
    if hashlib.sha256(hazards.encode()).hexdigest() != _STANDARD_HAZARDS:
        return written
    return {key: table for key, table in written.items() if key != "hazards"}
