"""The map in words, for those who cannot see it. It has names in any script, as the picture cannot."""

from bot.pictures.map.frame import frame_for
from bot.pictures.map.land import contents
from bot.pictures.map.names import places_shown
from bot.rules.hexes import Direction, Hex, MapView
from bot.rules.words import listed

MOST_NAMED = 8


def describe(view: MapView) -> str:
    frame = frame_for(view)
    terrains = [view.terrain_name(terrain).lower() for terrain in contents(frame, view).terrains]
    parts = [f"Hex map of {listed(terrains) or 'unknown land'}, at {view.distance(1)} a hex."]
    if party := view.party:
        parts.append(f"The party is at {party}: {_ground(view, party)}.")
        around = (f"{side.word}, {_ground(view, party.step(side))}" for side in Direction)
        parts.append(f"Around it: {'; '.join(around)}.")
    if view.true_party not in (None, view.party):
        parts.append(f"It is lost, and truly at {view.true_party}.")
    if view.course:
        parts.append(f"Its course runs {view.distance(len(view.course))} to {view.course[-1]}.")
    places = places_shown(view, frame)
    if named := [f"{name} at {at}" for at in places if (name := view.land.name(at))]:
        parts.append(f"Places: {listed(named, MOST_NAMED)}.")
    return " ".join(parts)


def _ground(view: MapView, at: Hex) -> str:
    if not (cell := view.land.get(at)):
        return "the map's edge" if view.secret or at in view.outside else "unknown"
    ways = [way for way, sides in (("a road", cell.roads), ("a river", cell.rivers)) if sides]
    terrain = view.terrain_name(cell.terrain).lower()
    return f"{terrain} with {listed(ways)}" if ways else terrain
