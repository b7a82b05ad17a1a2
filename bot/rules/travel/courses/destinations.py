"""Reading where a GM wants to go: hexes, places and directions, one after another."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from bot.rules.hexes import Direction, Hex, read_direction, read_hex
from bot.rules.hexes.cell import place_key
from bot.rules.refusal import Refusal
from bot.rules.state.route import MOST_GOALS
from bot.rules.words import LONGEST_NAME, folded, meant, nearest, require_short

_BETWEEN = re.compile(r"(?:[,;→]|-?>|\b(?:and )?then\b)|(?<=\b\d{4}) (?=\d{4}\b)")
_COUNT = r"(\d{1,4})(?: ?hex(?:es)?)?"
_BEARING = re.compile(rf"(?:{_COUNT} ?(?:to the )?)?([a-z][a-z. -]*?)(?: ?(?:for |x)?{_COUNT})?", re.ASCII)
_ACROSS = {"e": 1, "east": 1, "w": -1, "west": -1}
EXAMPLES = "Give a hex such as 0712, a known place, or a direction and a count such as NE 3."


@dataclass(frozen=True, slots=True)
class Waypoint:
    at: Hex
    straight: bool = False  # it was given as a direction, so it is not reached by the quickest way


def read_waypoints(typed: str, start: Hex, places: Mapping[Hex, str]) -> list[Waypoint]:
    """Read "0712", "Qasr Well", "NE 3", several of those in a row, or "Qasr Well via 0712"."""
    require_short(typed, "A course")
    names = _Names(places)
    if only := names.exactly(typed, start) or read_hex(typed):  # either may have a comma of its own
        return [Waypoint(only)]
    goal, _, via = folded(typed).partition(" via ")
    parts = [part.strip() for text in (via, goal) for part in _BETWEEN.split(text) if part.strip()]
    if not parts:
        raise Refusal(EXAMPLES)
    if len(parts) > MOST_GOALS:
        raise Refusal(f"A course can have at most {MOST_GOALS} waypoints.")
    found: list[Waypoint] = []
    for part in parts:
        found.append(_read_one(part, found[-1].at if found else start, names))
    return found


def _read_one(part: str, start: Hex, names: "_Names") -> Waypoint:
    bare = part.removeprefix("go ").removeprefix("to ")
    if at := names.exactly(part, start) or names.exactly(bare, start) or read_hex(bare):
        return Waypoint(at)
    if at := _end_of_bearing(bare, start):
        return Waypoint(at, straight=True)
    return Waypoint(names.roughly(bare, start))


def _end_of_bearing(part: str, start: Hex) -> Hex | None:
    if len(part) > LONGEST_NAME or (match := _BEARING.fullmatch(part)) is None or (match[1] and match[3]):
        return None
    count = int(match[1] or match[3] or 1)
    if (direction := read_direction(match[2])) is not None:
        return ahead(start, direction, count)
    across = _ACROSS.get(match[2])  # no side faces east or west, so the way zigzags
    return Hex(start.column + across * count, start.row) if across else None


def ahead(start: Hex, direction: Direction, count: int) -> Hex:
    """Return the hex that lies so many steps away in a straight line."""
    first = start.step(direction)
    across, down = first.column - start.column, first.slanted_row - start.slanted_row
    return Hex.slanted(start.column + across * count, start.slanted_row + down * count)


class _Names:
    """Places by name. Of several that share one, the nearest is meant."""

    def __init__(self, places: Mapping[Hex, str]) -> None:
        self._places = places
        self._hexes: dict[str, list[Hex]] = {}
        for at, name in places.items():
            self._hexes.setdefault(place_key(name), []).append(at)

    def exactly(self, typed: str, start: Hex) -> Hex | None:
        return min(self._hexes.get(place_key(typed), ()), key=start.distance, default=None)

    def roughly(self, typed: str, start: Hex) -> Hex:
        """Return the place that a slip of the fingers was meant for, or refuse with a suggestion."""
        if hexes := meant(place_key(typed), self._hexes):
            return min(hexes, key=start.distance)
        close = nearest(place_key(typed), self._hexes)
        hint = f"Did you mean {self._places[self._hexes[close][0]]}?" if close else EXAMPLES
        raise Refusal(f"The party knows no place called “{typed[:LONGEST_NAME]}”. {hint}")
