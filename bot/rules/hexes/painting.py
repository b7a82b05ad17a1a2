"""Painting hexes by hand: which ones were typed, and what becomes of them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, product
from typing import Literal

from bot.rules.hexes.cell import Cell, Site, place_key
from bot.rules.hexes.geometry import Direction, Hex, read_hex
from bot.rules.hexes.hex_map import HexMap
from bot.rules.hexes.links import lay_river, lay_road, lift_rivers, lift_roads, through
from bot.rules.refusal import Refusal
from bot.rules.words import LONGEST_NAME, folded

MOST_PAINTED = 2_000
HOW_TO_CHOOSE = "Give 0712, a place's name, a line such as 0712-0716, a block such as 0101:0505, or 0712+2."

_TWO_SHORT_NUMBERS = re.compile(r"\d{3}[ ,:]+\d{3}")  # 102, 304 is two hexes, and 102.304 is one
_AROUND = re.compile(r"(.+)\+(\d{1,2})")


@dataclass(frozen=True, slots=True)
class Brush:
    """What to change in each hex. None leaves a thing as it is, and empty text removes it."""

    terrain: str | None = None
    name: str | None = None
    note: str | None = None
    water: bool | None = None
    reveal: bool | None = None
    road: bool | None = None  # along the hexes, in their order
    river: bool | None = None
    site: Site | Literal["none"] | None = None


def read_hexes(typed: str, land: HexMap, here: Hex | None = None) -> list[Hex]:
    """Return the hexes in a list of numbers, names, lines, blocks and circles, in the order given."""
    known = {place_key(name): at for at, name in reversed(land.named().items())}
    known |= dict.fromkeys(("here", "party"), here) if here else {}
    hexes: Iterable[Hex]
    if not _TWO_SHORT_NUMBERS.fullmatch(typed) and (at := read_hex(typed)):
        hexes = [at]
    elif place_key(typed) in known and "+" not in typed:
        hexes = [known[place_key(typed)]]
    elif place_key(typed) in ("all", "everything"):
        hexes = land
    else:
        hexes = (at for part in _parts(typed) for at in _read_part(part, known))
    chosen = list(islice(hexes, MOST_PAINTED + 1))
    if len(chosen) > MOST_PAINTED:
        raise Refusal(f"I can take at most {MOST_PAINTED:,} hexes at once.")
    if not chosen:
        raise Refusal(f"Which hexes? {HOW_TO_CHOOSE}")
    return chosen


def _parts(typed: str) -> list[str]:
    text = re.sub(r" ?([-+:]) ?", r"\1", re.sub(r"[–—]| to ", "-", folded(typed)))
    return [part.strip() for part in re.split(r"[,;]| and |(?<=\d) (?=\d)", text) if part.strip()]


def _read_part(part: str, known: dict[str, Hex]) -> Iterator[Hex]:
    def one(text: str) -> Hex:
        if at := read_hex(text) or known.get(place_key(text)):
            return at
        raise Refusal(f"“{text[:LONGEST_NAME]}” is no hex or place. {HOW_TO_CHOOSE}")

    if around := _AROUND.fullmatch(part):
        yield from one(around[1]).within(int(around[2]))
    elif place_key(part) in known:
        yield known[place_key(part)]
    elif ":" in part:
        corners = zip(*map(one, part.split(":", 1)), strict=True)
        yield from map(Hex._make, product(*(range(min(ends), max(ends) + 1) for ends in corners)))
    else:
        stops = [one(stop) for stop in part.split("-")]
        _require_short(stops)
        yield from through(stops)


def _require_short(stops: list[Hex]) -> None:
    if sum(map(Hex.distance, stops, stops[1:])) > MOST_PAINTED:
        raise Refusal(f"A line can be at most {MOST_PAINTED:,} hexes long.")


def paint(land: HexMap, hexes: list[Hex], brush: Brush) -> dict[Hex, Cell]:
    """Return each cell that the brush changes. A terrain adds any hex that is not yet on the map."""
    lays_a_line = brush.road or brush.river
    if lays_a_line:
        if len(set(hexes)) < 2:
            raise Refusal(
                "A road or a river needs a line of hexes, such as 0712-0716. A river flows that way."
            )
        _require_short(hexes)
    chosen = [at for at in dict.fromkeys(hexes) if at in land or (brush.terrain and at.has_a_number)]
    if not chosen:
        raise Refusal(f"Hex {hexes[0]} is off the map. Give it a terrain to add it.")
    if brush.name and len(chosen) > 1:
        raise Refusal("Give a name to one hex at a time.")
    line = through(hexes) if lays_a_line else []
    touched = set(line)
    if brush.road is False or brush.river is False:  # a link is lifted from the hexes on both of its sides
        touched.update(near for at in chosen for near in at.neighbours())
    cells = {at: cell for at in sorted(touched) if (cell := land.get(at))}
    cells |= {at: _brushed(land.get(at) or _joined_to(land, at), brush) for at in chosen}
    for wanted, lay, lift in ((brush.road, lay_road, lift_roads), (brush.river, lay_river, lift_rivers)):
        if wanted:
            lay(cells, line)
        elif wanted is False:
            lift(cells, chosen)
    return {at: cell for at, cell in cells.items() if cell != land.get(at)}


def paint_typed(
    land: HexMap, typed: str, here: Hex | None, brush: Brush
) -> tuple[list[Hex], dict[Hex, Cell]]:
    """Return the hexes that were typed, and each cell that the brush changes. A worker may do this."""
    hexes = read_hexes(typed, land, here)
    return hexes, paint(land, hexes, brush)


def _joined_to(land: HexMap, at: Hex) -> Cell:
    """Return a cell for a hex that is being added, with the roads and rivers that led off the map to it."""
    around = {side: cell for side in Direction if (cell := land.get(at.step(side)))}
    return Cell(
        "",
        roads=frozenset(side for side, cell in around.items() if side.opposite in cell.roads),
        rivers_out=frozenset(side for side, cell in around.items() if side.opposite in cell.rivers_in),
        rivers_in=frozenset(side for side, cell in around.items() if side.opposite in cell.rivers_out),
    )


def _brushed(cell: Cell, brush: Brush) -> Cell:
    if brush.terrain not in (None, cell.terrain):
        cell = cell._replace(water=None)  # the GM's word was about the old terrain
    return cell._replace(
        terrain=brush.terrain or cell.terrain,
        name=cell.name if brush.name is None else brush.name,
        note=cell.note if brush.note is None else brush.note,
        water=cell.water if brush.water is None else brush.water,
        revealed=cell.revealed if brush.reveal is None else brush.reveal,
        site=None if brush.site == "none" else brush.site or cell.site,
    )
