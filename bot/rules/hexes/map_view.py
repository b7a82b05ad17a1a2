"""What one reader is shown of a map. A picture is drawn from this and from nothing else."""

from dataclasses import dataclass, field

from bot.rules.hexes.geometry import Hex
from bot.rules.hexes.hex_map import HexMap
from bot.rules.units import IMPERIAL, METRIC

# The most that a picture which follows the party shows, to each side of it.
COLUMNS_AROUND = 4
ROWS_AROUND = 3


@dataclass(frozen=True, slots=True)
class MapView:
    # Only what the reader knows, as `HexMap.of(miles, known_cells)`. The rest is drawn as fog.
    # A cell's `note` is never drawn, but its hex is marked: leave notes out for players.
    land: HexMap
    party: Hex | None = None  # where it believes that it is
    trail: tuple[Hex, ...] = ()  # oldest first; a gap between two hexes is not drawn
    course: tuple[Hex, ...] = ()  # the hexes ahead, nearest first
    outside: frozenset[Hex] = frozenset()  # known to be off the map, so not fog
    title: str = ""
    terrain_names: dict[str, str] = field(default_factory=dict)  # by id, for the key
    metric: bool = False
    whole: bool = False  # show all of `land`, not only the hexes around the party
    band: int = 0  # show only so many rows by the party, with no heading or key
    centre: Hex | None = None  # show the hexes around this one instead

    # For the GM alone.
    secret: bool = False  # nothing is fog: what `land` lacks is off the map
    true_party: Hex | None = None
    true_trail: tuple[Hex, ...] = ()

    @property
    def focus(self) -> Hex | None:
        return self.centre or self.true_party or self.party

    def distance(self, hexes: int) -> str:
        return (METRIC if self.metric else IMPERIAL).distance.show(hexes * self.land.miles)

    def terrain_name(self, terrain: str) -> str:
        return self.terrain_names.get(terrain) or terrain.capitalize()


def hexes_in_picture(party: Hex) -> list[Hex]:
    """Return all the hexes that a picture which follows the party can show. Its view needs no others."""
    # It slides to leave out fog, so the party may be anywhere in it.
    columns, rows = 2 * COLUMNS_AROUND, 2 * ROWS_AROUND
    return [
        Hex(party.column + across, party.row + down)
        for across in range(-columns, columns + 1)
        for down in range(-rows, rows + 1)
    ]
