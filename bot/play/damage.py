"""What can still be read from a stored party or journal entry that does not load."""

from typing import Any

from pydantic_core import from_json

from bot.play.documents import DamagedParty, load, load_events
from bot.play.record import PartyRecord
from bot.rules.events import Event


def load_if_sound(document: str) -> PartyRecord | None:
    """Return None for a damaged document. One from a newer version is refused, as anywhere else."""
    try:
        return load(document)
    except DamagedParty:
        return None


def _part_of_party(document: str, key: str) -> Any:
    try:
        return from_json(document, allow_partial=True)["party"][key]
    except (ValueError, TypeError, KeyError):
        return None


def gms_in(document: str) -> list[int]:
    """Return the GMs that a damaged document still names."""
    gms = _part_of_party(document, "gms")
    return [gm for gm in gms if isinstance(gm, int)] if isinstance(gms, list) else []


def name_in(document: str) -> str:
    return str(_part_of_party(document, "name") or "A damaged party")


def owners_in(document: str) -> dict[int, object]:
    """Return the player of each member, as far as a document still says."""
    seats = _part_of_party(document, "seats")
    if not isinstance(seats, dict):
        return {}
    return {
        int(id): seat["owner"]
        for id, seat in seats.items()
        if id.isdecimal() and isinstance(seat, dict) and "owner" in seat
    }


def events_if_sound(stored: str) -> list[Event] | None:
    """Return a journal entry's events, or None if it is damaged."""
    try:
        return load_events(stored)
    except ValueError:
        return None
